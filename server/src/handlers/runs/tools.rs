//! The families `workflow` and `flow`: a tool for each active Workflow, and one for each `trigger.tool`.

use std::sync::Arc;
use std::time::{Duration, Instant};

use toolspec::{Error, FamilyHandler, Internal, Member, Members, Object, Progress};
use toolspec_api::calls::Outcome;
use toolspec_api::runs::FlowResult;
use toolspec_api::{errors, families};
use toolspec_server_access::Actor;
use toolspec_server_calls::Ref;
use toolspec_server_capabilities::Run;
use toolspec_server_engine::{Engine, Report, RunError, RunStatus};
use toolspec_server_graph::{FlowTool, Inputs};
use toolspec_server_workflows::{Live, Roster};

use super::report::{failure, shorten, state};
use super::{StartFault, launch};
use crate::Caller;
use crate::handlers::Context;
use crate::handlers::listings::Listings;

/// The first and the longest wait between two reports of progress. Each report reads the run's journal.
const PROGRESS_AFTER: [Duration; 2] = [Duration::from_millis(250), Duration::from_secs(2)];

pub(crate) struct Handler {
    engine: Engine,
    /// The most bytes of a response that a flow tool shows.
    result_bytes: usize,
    /// How long a flow tool waits for its run.
    patience: Duration,
    listings: Listings<Roster, Listing>,
}

/// A workspace's tools.
#[derive(Clone, Default)]
struct Listing {
    has_private: bool,
    workflows: Members<WorkflowTool>,
    flows: Members<Flow>,
}

#[derive(Member, PartialEq)]
#[member(family = families::Workflow, id = self.0.workflow.id, hints = self.0.hints(), inputs = self.0.input_schema())]
#[member(title = self.0.workflow.name.clone(), description = self.0.summary().to_owned())]
pub(crate) struct WorkflowTool(Arc<Live>);

#[derive(Member, PartialEq)]
#[member(family = families::Flow, id = self.declared().0.name, hints = self.0.hints(), inputs = self.schema())]
#[member(title = self.declared().0.title.clone(), description = self.declared().0.description.clone())]
pub(crate) struct Flow(Arc<Live>);

impl Flow {
    fn of(live: &Arc<Live>) -> Option<Self> {
        live.tool()?.1.inputs.as_ref().map(|_| Self(live.clone()))
    }

    fn declared(&self) -> (&FlowTool, &Inputs) {
        let declared = self.0.tool().and_then(|(tool, trigger)| Some((tool, trigger.inputs.as_ref()?)));
        declared.expect("a flow is made only of a workflow that declares one")
    }

    fn schema(&self) -> toolspec::Value {
        self.declared().1.schema().clone()
    }
}

impl Listing {
    fn after(&self, roster: &Roster) -> Self {
        Self {
            has_private: roster.all().any(|live| live.workflow.private_to().is_some()),
            workflows: self.workflows.renewed(roster.all().cloned().map(WorkflowTool)),
            flows: self.flows.renewed(roster.all().filter_map(Flow::of)),
        }
    }

    fn seen_by<M: Member>(&self, actor: &Actor, all: &Members<M>, live: fn(&M) -> &Live) -> Members<M> {
        if self.has_private || actor.reach.refs().is_some() {
            all.filter(|member| live(member).workflow.is_visible_to(actor))
        } else {
            all.clone()
        }
    }
}

impl Handler {
    pub fn new(engine: Engine, result_bytes: usize, patience: Duration) -> Self {
        Self { engine, result_bytes, patience, listings: Listings::default() }
    }

    /// Starts a flow tool's run and waits for it. A client that asks is told how many steps have finished.
    async fn follow(&self, cx: &Context, name: &str, input: Object) -> Result<Report, RunError> {
        let actor = cx.caller();
        if !cx.wants_progress() {
            return self.engine.call_tool(actor, name, input, self.patience).await;
        }
        let (began, [mut pause, longest]) = (Instant::now(), PROGRESS_AFTER);
        let left = || self.patience.saturating_sub(began.elapsed());
        let mut report = self.engine.call_tool(actor, name, input, pause.min(left())).await?;
        while !report.run.status.is_terminal() && !left().is_zero() && !self.engine.has_ended_waits() {
            let Report { run, completed_steps, .. } = self.engine.report(actor, &report.run.id).await?;
            // Branches and loops leave the total unknown.
            let done = Progress { done: completed_steps as f64, ..Progress::default() };
            cx.progress(done.saying(format!("Run {} is {}.", run.id, run.status)));
            pause = longest.min(pause * 2);
            report = self.engine.wait(actor, &run.id, pause.min(left())).await?;
        }
        Ok(report)
    }

    async fn listing(&self, actor: &Actor) -> Result<Listing, Internal> {
        let roster = self.engine.workflows().roster(&actor.workspace).await?;
        Ok(self.listings.of(&actor.workspace, &roster, |before| before.after(&roster)))
    }
}

impl FamilyHandler<families::Workflow, Caller> for Handler {
    type Member = WorkflowTool;

    async fn members(&self, cx: &Context) -> Result<Members<WorkflowTool>, Internal> {
        let listing = self.listing(cx.caller()).await?;
        Ok(listing.seen_by(cx.caller(), &listing.workflows, |tool| &tool.0))
    }

    async fn call(
        &self,
        cx: &Context,
        tool: &WorkflowTool,
        params: Object,
    ) -> Result<Outcome, Error<families::Workflow>> {
        let target = Ref::Workflow(tool.0.workflow.id.clone());
        let handle =
            launch(&self.engine, cx.caller(), &target, &mut Run { params, ..Run::default() }).await?;
        Ok(handle.ok_or_else(|| Internal::new("a Workflow's ref started nothing"))?)
    }
}

impl FamilyHandler<families::Flow, Caller> for Handler {
    type Member = Flow;

    async fn members(&self, cx: &Context) -> Result<Members<Flow>, Internal> {
        let listing = self.listing(cx.caller()).await?;
        Ok(listing.seen_by(cx.caller(), &listing.flows, |flow| &flow.0))
    }

    async fn call(
        &self,
        cx: &Context,
        flow: &Flow,
        input: Object,
    ) -> Result<FlowResult, Error<families::Flow>> {
        let report = self.follow(cx, &flow.declared().0.name, input).await;
        let Report { run, mut output, .. } =
            report.map_err(|error| StartFault::new(flow.0.workflow.id.as_str(), error))?;
        let run_id = run.id.into();
        if matches!(run.status, RunStatus::Failed | RunStatus::Canceled) {
            let error = run.error.map(|error| failure(error.0));
            return Err(errors::RunFailed { run_id, failed_step_id: run.failed_step, error }.into());
        }
        let cut = shorten(&mut output, self.result_bytes);
        let unfinished = || {
            "The run goes on. Call w6w_run_status with its runId, and do not call this tool again.".to_owned()
        };
        Ok(FlowResult {
            run_id,
            status: state(run.status),
            status_code: run.status_code,
            truncated: cut.is_some().then_some(true),
            note: if run.status.is_terminal() { cut } else { Some(unfinished()) },
            body: output,
        })
    }
}
