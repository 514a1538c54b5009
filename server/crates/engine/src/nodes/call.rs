//! App actions, and `core.call` of Functions, Endpoints and Workflows.

use serde_json::{Value, json};
use toolspec_server_action::Effect;
use toolspec_server_calls::{Attempt, CallError, Ref, Work};
use toolspec_server_connections::SendError;
use toolspec_server_graph::{Outcome, StepError};
use toolspec_server_store::{Error, Json, Tx, sql};
use toolspec_server_workflows::{Live, WorkflowError, Workflows};

use super::{Fault, Local, Step, StepCall, refusal, silence};
use crate::preview::is_message;
use crate::run::{Record, lock_family};
use crate::{Dispatch, Engine, RunError, RunId, RunStatus, journal, start};

pub(super) fn step_error(error: CallError, idempotent: bool) -> StepError {
    let code = error.code();
    match &error {
        CallError::Refused { status, retry_after, .. } => refusal(code, &error, *status, *retry_after),
        CallError::Send(SendError::Transport { may_have_arrived, .. }) => {
            silence(code, &error, *may_have_arrived && !idempotent)
        }
        CallError::Send(SendError::Refresh(_) | SendError::Store(_)) | CallError::Store(_) => {
            StepError::passing(code, error)
        }
        _ => StepError::new(code, error),
    }
}

impl From<CallError> for Fault {
    fn from(error: CallError) -> Self {
        match error {
            CallError::Store(error) => error.into(),
            error => step_error(error, true).into(),
        }
    }
}

impl From<RunError> for Fault {
    fn from(error: RunError) -> Self {
        match error {
            RunError::Store(error) | RunError::Workflow(WorkflowError::Store(error)) => error.into(),
            RunError::Endpoint(error) => error.into(),
            error => StepError::new(error.code(), error).into(),
        }
    }
}

impl Engine {
    pub(super) async fn prepare_action(&self, run: &Record, call: StepCall) -> Result<Step, Fault> {
        let view = self.0.parts.calls.view_in(&call.actor, run.project_id.clone()).await?;
        let bound =
            view.choose_connection(Workflows::bind_action(&view, &call.kind, call.connection.as_deref())?)?;
        let (target, params) = (bound.reference(), call.params.as_object().cloned().unwrap_or_default());
        let work = Work { bound, params, overrides: None, idempotency_key: None };
        Ok(self.invocation(run, call, target, work, |output| output))
    }

    pub(super) async fn prepare_call(&self, run: &Record, call: StepCall) -> Result<Step, Fault> {
        let (target, mut input) = (call.text("ref").parse()?, call.object("input"));
        if let Some(live) = self.workflow_under(&call.actor, &target, &mut input).await? {
            return self.prepare_sub_run(run, &live, input.into(), call);
        }
        let parts = &self.0.parts;
        let (shelf, view) =
            (parts.definitions.shelf(&run.workspace_id).await?, parts.calls.view(&call.actor).await?);
        let Attempt { target, work } = shelf.attempt(&view, shelf.find(&call.actor, &target)?, input)?;
        Ok(self.invocation(run, call, target, work?, |output| json!({ "output": output })))
    }

    fn invocation(
        &self,
        run: &Record,
        mut call: StepCall,
        target: Ref,
        work: Work,
        shape: fn(Value) -> Value,
    ) -> Step {
        let action = work.bound.action();
        if run.simulated && action.effect != Effect::Read {
            for secret in action.params.iter().filter(|param| param.secret) {
                call.params.get_mut(&secret.key).into_iter().for_each(|value| *value = "[hidden]".into());
            }
            return call.record_plainly();
        }
        let (calls, idempotent) = (self.0.parts.calls.clone(), action.idempotent);
        Step::remote(idempotent, async move {
            let work = Ok(Work { idempotency_key: Some(call.idempotency_key), ..work });
            let (attempt, keeps_reply) = (Attempt { target, work }, !is_message(call.subject.as_deref()));
            let invocation = calls.invoke_keeping(&call.actor, attempt, keeps_reply).await;
            invocation.error.map_or(Ok(shape(invocation.output)), |error| Err(step_error(error, idempotent)))
        })
    }

    fn prepare_sub_run(
        &self,
        run: &Record,
        live: &Live,
        input: Value,
        call: StepCall,
    ) -> Result<Step, Fault> {
        let limit = self.0.limits.depth;
        if run.depth >= limit {
            return Err(StepError::new(
                "call_too_deep",
                format!("workflows call each other at most {limit} deep"),
            )
            .into());
        }
        let child = Record::called(live, live.entrance(), input)?;
        Ok(Step::Local(Local::SubRun(Box::new(Record {
            idempotency_key: Some(call.idempotency_key),
            subject: run.subject.clone(),
            private_to: child
                .private_to
                .clone()
                .filter(|_| !is_message(run.subject.as_deref()))
                .or_else(|| run.private_to.clone()),
            started_by: run.started_by.clone(),
            simulated: run.simulated,
            parent_id: Some(run.id.clone()),
            root_id: Some(run.root().clone()),
            depth: run.depth + 1,
            ..child
        }))))
    }

    /// A step has one sub-run. Another try goes on with it from its failed step, so its effects are not repeated.
    pub(super) async fn start_sub_run(
        &self,
        tx: &mut Tx,
        dispatch: &mut Dispatch,
        child: &Record,
    ) -> Result<RunId, Fault> {
        lock_family(tx, child.root()).await?;
        if let Some(key) = &child.idempotency_key
            && let Some(earlier) = start::keyed(&mut *tx, &child.workspace_id, key).await?
        {
            let is_reopened = self.reopen(tx, dispatch, &earlier).await?;
            let why = || {
                StepError::new(
                    "sub_run_failed",
                    format!("sub-run {earlier} has ended, and cannot be retried"),
                )
            };
            return if is_reopened { Ok(earlier) } else { Err(why().into()) };
        }
        let limit = self.0.limits.sub_runs;
        let counted =
            sql("UPDATE runs SET sub_runs = sub_runs + 1 WHERE id = $1 AND sub_runs < $2").bind(child.root());
        if counted.bind(limit).execute(&mut *tx).await? == 0 {
            return Err(StepError::new(
                "too_many_sub_runs",
                format!("a run has at most {limit} sub-runs, at any depth"),
            )
            .into());
        }
        self.enqueue(tx, dispatch, child.clone()).await?;
        Ok(child.id.clone())
    }

    pub(crate) async fn sub_run_outcome(&self, id: &RunId) -> Result<Option<Outcome>, Error> {
        type Ended = (RunStatus, Option<String>, Option<i64>, Option<Json<StepError>>);
        let query = sql("SELECT status, output, status_code, error FROM runs WHERE id = $1").bind(id);
        let result = match query.optional::<Ended>(self.store()).await? {
            Some((status, ..)) if !status.is_terminal() => return Ok(None),
            Some((_, Some(output), Some(status @ 400..), _)) => {
                let error =
                    StepError::new("sub_run_refused", format!("sub-run {id} answered {status}: {output}"));
                Err(StepError { status: status.try_into().ok(), ..error })
            }
            Some((_, Some(output), ..)) => {
                Ok(json!({ "runId": id, "output": journal::parse::<Value>(&output)? }))
            }
            // The code stays that of the cause, so a handler can tell `outcome_unknown` at any depth.
            Some((.., Some(Json(error)))) if error.message.starts_with("sub-run ") => Err(error),
            Some((.., Some(Json(error)))) => {
                Err(StepError { message: format!("sub-run {id}: {error}"), ..error })
            }
            _ => Err(StepError::new("sub_run_failed", format!("sub-run {id} is gone"))),
        };
        Ok(Some(result.into()))
    }
}
