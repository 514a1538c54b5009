//! The nodes that act on the world. Each is first prepared, which finds out what it would do and how
//! safely, and only then performed.

mod ai;
mod call;
mod http;
mod table;

use std::sync::Arc;
use std::time::Duration;

pub use ai::Model;
use futures_util::future::BoxFuture;
use serde_json::{Value, json};
pub(crate) use table::{KnownTables, row_fault};
use toolspec_contract::Effect;
use toolspec_server_access::Actor;
use toolspec_server_graph::{Awaited, Builtin, NodeKind, Outcome, Recorded, StepError, StepKey};
use toolspec_server_store::{Error, Timestamp, Tx};
use toolspec_server_tables::NewRow;

use crate::approvals::Question;
use crate::run::Record;
use crate::{Dispatch, Engine, RunId};

/// Performs types of node that another part of the server defines.
pub trait Extension: Send + Sync {
    /// Whether it performs the type `kind`.
    fn performs(&self, kind: &str) -> bool;

    /// Performs one try of a step. The node's definition decides whether it gets a start record, and
    /// whether a simulated run makes it.
    fn perform(self: Arc<Self>, call: StepCall) -> BoxFuture<'static, Result<Value, StepError>>;
}

/// One try of a step.
#[derive(Clone, Debug)]
pub struct StepCall {
    /// Whom it acts for.
    pub actor: Actor,
    /// Its run.
    pub run: RunId,
    /// What that run is about.
    pub subject: Option<String>,
    /// Its node's type.
    pub kind: String,
    /// The connection that its node names.
    pub connection: Option<String>,
    /// An object of its parameters.
    pub params: Value,
    /// The same on every try of this step, and on no other step.
    pub idempotency_key: String,
}

impl StepCall {
    fn text(&self, key: &str) -> &str {
        self.params[key].as_str().unwrap_or_default()
    }

    fn object(&self, key: &str) -> serde_json::Map<String, Value> {
        self.params[key].as_object().cloned().unwrap_or_default()
    }

    /// What a simulated run does instead of an effect.
    fn record(self, port: Option<&str>, output: Value) -> Step {
        let recorded = Some(Recorded { kind: self.kind, params: self.params });
        Step::Done(Outcome { recorded, port: port.map(str::to_owned), ..Ok(output).into() })
    }

    fn record_plainly(self) -> Step {
        self.record(None, json!({ "simulated": true }))
    }
}

/// A prepared step.
pub(crate) enum Step {
    Done(Outcome),
    /// It adds this row and gives this output, unless the store refuses the row.
    Row(Box<NewRow>, Value),
    /// It changes only the store.
    Local(Local),
    /// It reaches outside. Nothing happens until `work` is polled.
    Remote {
        idempotent: bool,
        work: BoxFuture<'static, Outcome>,
    },
}

impl Step {
    fn remote(idempotent: bool, work: impl Future<Output = impl Into<Outcome>> + Send + 'static) -> Self {
        Self::Remote { idempotent, work: Box::pin(async move { work.await.into() }) }
    }
}

pub(crate) enum Local {
    Table(Box<table::Write>),
    Approval(Question),
    SubRun(Box<Record>),
}

/// What came of a [`Local`] step.
pub(crate) enum Stored {
    Done(Value),
    Waits(Awaited, Option<Timestamp>),
}

/// A failure of the step, or of the store, which is not the step's and is tried again.
pub(crate) enum Fault {
    Step(StepError),
    Store(Error),
}

impl From<StepError> for Fault {
    fn from(error: StepError) -> Self {
        Self::Step(error)
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        match error {
            Error::Nul | Error::Json(_) => Self::Step(StepError::new("param_invalid", error)),
            error => Self::Store(error),
        }
    }
}

/// A failure that came with this HTTP status. Only those that may pass are retried.
fn refusal(code: &str, message: impl ToString, status: u16, retry_after: Option<Duration>) -> StepError {
    StepError {
        status: Some(status),
        retryable: status >= 500 || matches!(status, 408 | 409 | 423 | 425 | 429),
        retry_after_ms: retry_after.map(|wait| wait.as_millis().try_into().unwrap_or(u64::MAX)),
        ..StepError::new(code, message)
    }
}

/// A request that got no answer. If it may have arrived and is not safe to repeat, nobody knows its outcome.
fn silence(code: &str, message: impl std::fmt::Display, may_have_acted: bool) -> StepError {
    match code {
        _ if may_have_acted => {
            StepError::passing("outcome_unknown", format!("{message}; it may or may not have taken effect"))
        }
        "egress_refused" | "reply_too_large" => StepError::new(code, message),
        _ => StepError::passing(code, message),
    }
}

impl Engine {
    pub(crate) async fn prepare(&self, run: &Record, mut call: StepCall) -> Result<Step, Fault> {
        let workflows = self.workflows();
        if !workflows.roster(&run.workspace_id).await?.policy(call.actor.role).admits(&call.kind) {
            return Err(StepError::new(
                "node_forbidden",
                format!("the publisher's role may not use {}", call.kind),
            )
            .into());
        }
        match NodeKind::of(&call.kind) {
            NodeKind::Action => self.prepare_action(run, call).await,
            NodeKind::Builtin(Builtin::Call) => self.prepare_call(run, call).await,
            NodeKind::Builtin(Builtin::Http) => self.prepare_request(run, call).await,
            NodeKind::Builtin(Builtin::Approval) => self.prepare_approval(run, call).await,
            NodeKind::Builtin(ai @ (Builtin::Classify | Builtin::Extract | Builtin::Compose)) => {
                Ok(self.prepare_ai(ai, &call)?)
            }
            NodeKind::Builtin(table) => self.prepare_table(table, run, call).await,
            NodeKind::Extension => {
                let performer =
                    self.0.parts.extensions.iter().find(|extension| extension.performs(&call.kind));
                let Some((definition, performer)) = workflows.extension(&call.kind).zip(performer.cloned())
                else {
                    return Err(StepError::new(
                        "unknown_node_type",
                        format!("this server has no {}", call.kind),
                    )
                    .into());
                };
                definition
                    .accept(&mut call.params)
                    .map_err(|faults| StepError::of_faults("param_invalid", &faults))?;
                if run.simulated && definition.effect != Effect::Read {
                    return Ok(call.record_plainly());
                }
                Ok(Step::remote(definition.idempotent, async move { performer.perform(call).await }))
            }
        }
    }

    /// After an error, `tx` must be dropped.
    pub(crate) async fn perform(
        &self,
        tx: &mut Tx,
        dispatch: &mut Dispatch,
        run: &Record,
        step: &StepKey,
        local: &Local,
    ) -> Result<Stored, Fault> {
        Ok(match local {
            Local::Table(write) => Stored::Done(write.perform(tx).await?),
            Local::Approval(question) => Stored::Waits(
                Awaited::Approval(question.ask(tx, &run.id, step).await?.into()),
                Some(question.expires_at),
            ),
            Local::SubRun(child) => {
                Stored::Waits(Awaited::Run(self.start_sub_run(tx, dispatch, child).await?.into()), None)
            }
        })
    }

    async fn prepare_approval(&self, run: &Record, mut call: StepCall) -> Result<Step, Fault> {
        let address = call.text("approver");
        let approver = self.workflows().member_at(&run.workspace_id, address).await?;
        let approver = approver.ok_or_else(|| {
            StepError::new("unknown_member", format!("no member has the address `{address}`"))
        })?;
        if run.simulated {
            return Ok(call.record(Some("approved"), json!({ "decision": "approved", "comment": null })));
        }
        let patience = Duration::from_millis(call.params["expiresInMs"].as_f64().unwrap_or_default() as u64);
        Ok(Step::Local(Local::Approval(Question {
            approver,
            title: call.text("title").to_owned(),
            details: call.params["details"].take(),
            expires_at: (jiff::Timestamp::now() + patience).into(),
        })))
    }
}
