//! The group `calls`, and the one way from a tool or a route to a target.

mod faults;

use toolspec::{Error, Internal, RaisedBy};
use toolspec_api::calls::*;
use toolspec_api::errors;
use toolspec_server_access::Actor;
use toolspec_server_action::{self as action, ReplyKind, cut};
use toolspec_server_calls::{self as calls, CallError, InvocationRecord, Ref};
use toolspec_server_capabilities::{self as capabilities, Capabilities};
use toolspec_server_engine::Engine;

use self::faults::{CallFault, unmade};
use super::Context;
use super::arguments::paging;
use super::runs::{StartFault, launch};
use super::shapes::{health_state, kind, same_variants};
use super::targets::TargetFault;
use crate::Caller;

const UNKEPT_MESSAGE: &str =
    "The message is not kept, since it may quote a mail. See the run that made this call.";

#[derive(Clone)]
pub(crate) struct Handler {
    pub capabilities: Capabilities,
    pub engine: Engine,
    /// The most bytes of an output that a tool shows.
    pub result_bytes: usize,
}

impl CallsHandler<Caller> for Handler {
    async fn invoke(&self, cx: &Context, input: RunRequest) -> Result<Outcome, InvokeError> {
        self.request(cx.caller(), input, Some(self.result_bytes)).await
    }

    async fn run(&self, cx: &Context, input: RunRequest) -> Result<Outcome, RunError> {
        self.request(cx.caller(), input, None).await
    }

    async fn page_invocations(
        &self,
        cx: &Context,
        input: PageInvocations,
    ) -> Result<InvocationList, PageInvocationsError> {
        let paging = paging(input.limit, input.cursor.as_deref())?;
        let page = self.capabilities.calls.invocations(cx.caller(), &paging).await.map_err(Internal::new)?;
        Ok(InvocationList {
            invocations: page.items.into_iter().map(to_record).collect(),
            next_cursor: page.next_cursor,
        })
    }

    async fn read_app_traffic(
        &self,
        cx: &Context,
        input: ReadAppTraffic,
    ) -> Result<AppTraffic, ReadAppTrafficError> {
        let fault = |error| TargetFault::new(&input.id, error);
        let app = input.id.parse().map_err(|_| fault(CallError::InvalidRef))?;
        let traffic = self.capabilities.calls.traffic(cx.caller(), app, input.days).await.map_err(fault)?;
        let span = |calls::Span { start, calls, errors, mean_ms, max_ms }| TrafficSpan {
            start: start.to_string(),
            calls,
            errors,
            mean_ms,
            max_ms,
        };
        Ok(AppTraffic {
            state: health_state(traffic.health.state),
            p95_ms: traffic.health.p95_ms,
            span_seconds: traffic.span_seconds,
            spans: traffic.spans.into_iter().map(span).collect(),
        })
    }

    async fn read_invocation(
        &self,
        cx: &Context,
        input: ReadInvocation,
    ) -> Result<Invocation, ReadInvocationError> {
        match self.capabilities.calls.invocation(cx.caller(), &input.id.as_str().into()).await {
            Ok(record) => Ok(to_record(record)),
            Err(CallError::UnknownInvocation(_)) => Err(errors::UnknownInvocation { id: input.id }.into()),
            Err(other) => Err(Internal::new(other).into()),
        }
    }
}

impl Handler {
    async fn request<Op>(
        &self,
        actor: &Actor,
        input: RunRequest,
        limit: Option<usize>,
    ) -> Result<Outcome, Error<Op>>
    where
        TargetFault: RaisedBy<Op>,
        CallFault: RaisedBy<Op>,
        StartFault: RaisedBy<Op>,
    {
        let target = input.r#ref.parse().map_err(|error| TargetFault::new(&input.r#ref, error))?;
        let run = capabilities::Run {
            params: input.params.into_iter().flatten().collect(),
            connection: input.connection.map(Into::into),
            overrides: input.overrides.map(|given| action::Overrides {
                body: given.body,
                query: given.query.into_iter().flatten().collect(),
                headers: given.headers.into_iter().flatten().collect(),
            }),
        };
        self.perform(actor, &target, run, limit).await
    }

    /// Runs a target, and cuts its output to `limit` bytes.
    pub(super) async fn perform<Op>(
        &self,
        actor: &Actor,
        target: &Ref,
        mut run: capabilities::Run,
        limit: Option<usize>,
    ) -> Result<Outcome, Error<Op>>
    where
        TargetFault: RaisedBy<Op>,
        CallFault: RaisedBy<Op>,
        StartFault: RaisedBy<Op>,
    {
        if let Some(handle) = launch(&self.engine, actor, target, &mut run).await? {
            return Ok(handle);
        }
        let mut call =
            self.capabilities.run(actor, target, run).await.map_err(|error| unmade(target, error))?;
        let note = limit.and_then(|limit| cut(&call.output, limit)).map(|cut| {
            call.output = cut.value;
            cut.note
        });
        if let Some(error) = call.error.take() {
            return Err(CallFault::new(call, error).into());
        }
        Ok(Outcome {
            resolved_ref: call.resolved_ref.to_string(),
            kind: kind(call.resolved_ref.kind()),
            status: OutcomeStatus::Succeeded,
            run_id: None,
            started_at: Some(call.started_at.to_string()),
            finished_at: Some(call.finished_at.to_string()),
            duration_ms: Some(call.duration_ms()),
            invocation_id: Some(call.id.into()),
            app_status: call.http_status.map(Into::into),
            output_kind: call.output_kind.map(output_kind),
            truncated: note.is_some().then_some(true),
            note,
            output: Some(call.output),
        })
    }
}

same_variants!(output_kind: ReplyKind => OutputKind, Json | Text | Html | Binary | Empty);
same_variants!(status: calls::InvocationStatus => InvocationStatus, Succeeded | Failed);

fn to_record(record: InvocationRecord) -> Invocation {
    let message = record.error_message.unwrap_or_else(|| UNKEPT_MESSAGE.to_owned());
    Invocation {
        id: record.id.into(),
        kind: kind(record.target.kind()),
        r#ref: record.target.into(),
        key_id: record.key_id.into(),
        status: status(record.status),
        app_status: record.http_status,
        error: record.error_code.map(|code| InvocationFailure { code, message }),
        started_at: record.started_at.to_string(),
        finished_at: record.finished_at.to_string(),
        duration_ms: record.finished_at.as_millisecond() - record.started_at.as_millisecond(),
        output: record.output.0,
        truncated: record.output_cut,
    }
}
