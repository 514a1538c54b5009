//! Reading runs, and waiting for them.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use serde_json::Value;
use tokio::time::{Instant, timeout_at};
use toolspec_server_access::Actor;
use toolspec_server_graph::{Entry, Event, Finish, StepError, StepKey, StepStatus, Usage};
use toolspec_server_store::{Error, JobId, Order, Page, Paging, Query, Timestamp};
use toolspec_server_workflows::{WorkflowError, WorkflowId};

use crate::run::visible;
use crate::signals::Watch;
use crate::{Engine, Run, RunError, RunId, RunKind, RunStatus, journal};

const MAX_LISTED: usize = 1000;
/// Most journals have one page, which saves a query if it comes with the run.
const WITH_ONLY_PAGE: &str = ", output, recovering, job_id, pages,
     (SELECT entries FROM run_journal WHERE run_id = runs.id AND page = 0 AND runs.pages = 1) AS only_page";
const WITHOUT_PAGE: &str = ", output, recovering, job_id, pages, NULL AS only_page";

/// How a run is going.
#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    /// The run.
    pub run: Run,
    /// Its output, once it has succeeded.
    pub output: Option<Value>,
    /// Whether its worker died, and it is being resumed from its journal. It holds until the run next waits
    /// or ends.
    pub will_retry: bool,
    /// How many steps have finished, skipped ones included.
    pub completed_steps: usize,
    /// The latest 1,000 of them, in the order in which they finished.
    pub steps: Vec<StepReport>,
    /// The first 1,000 failures that it recorded and carried on from.
    pub step_errors: Vec<(StepKey, StepError)>,
    /// The tokens of its AI steps, over all tries.
    pub usage: Usage,
}

/// A finished step.
#[derive(Clone, Debug, PartialEq)]
pub struct StepReport {
    /// Which one.
    pub step: StepKey,
    /// When it finished.
    pub finished_at: Timestamp,
    /// How.
    pub finish: Finish,
    /// Whether its output or effect was cut down to a preview, in a run about mail.
    pub is_previewed: bool,
}

impl Report {
    pub(crate) fn without_steps(run: Run, output: Option<&str>, will_retry: bool) -> Result<Self, Error> {
        Ok(Self {
            run,
            output: output.map(journal::parse).transpose()?,
            will_retry,
            completed_steps: 0,
            steps: Vec::new(),
            step_errors: Vec::new(),
            usage: Usage::default(),
        })
    }

    /// When to look again. None once the run has ended.
    pub fn poll_after_ms(&self) -> Option<u64> {
        match self.run.status {
            status if status.is_terminal() => None,
            RunStatus::Waiting => Some(5000),
            _ => Some(if self.will_retry { 2000 } else { 500 }),
        }
    }
}

/// Which runs a list covers.
#[derive(Clone, Debug, Default)]
pub struct RunFilter {
    /// Those of this workflow.
    pub workflow: Option<WorkflowId>,
    /// Those that stand so.
    pub status: Option<RunStatus>,
    /// Only simulated ones, or only real ones.
    pub simulated: Option<bool>,
}

#[derive(sqlx::FromRow)]
struct Row {
    #[sqlx(flatten)]
    run: Run,
    output: Option<String>,
    recovering: bool,
    job_id: Option<JobId>,
    #[sqlx(flatten)]
    journal: Journal,
}

/// What a run's row says of its journal.
#[derive(sqlx::FromRow)]
struct Journal {
    pages: i64,
    only_page: Option<String>,
}

impl Engine {
    /// A run with its finished steps.
    pub async fn report(&self, actor: &Actor, id: &RunId) -> Result<Report, RunError> {
        let (report, journal) = self.read_run(actor, id, WITH_ONLY_PAGE).await?;
        self.with_steps(report, journal).await
    }

    /// The same, once the run has ended, `patience` is up or `interrupt` has come.
    pub async fn report_at_end(
        &self,
        actor: &Actor,
        id: &RunId,
        patience: Duration,
        interrupt: impl Future<Output = ()>,
    ) -> Result<Report, RunError> {
        let (report, journal) = self.read_run(actor, id, WITH_ONLY_PAGE).await?;
        if report.run.status.is_terminal() {
            return self.with_steps(report, journal).await;
        }
        // Boxed, so that the read of an ended run does not carry this future.
        Box::pin(async {
            tokio::select! {
                waited = self.wait(actor, id, patience) => drop(waited?),
                () = interrupt => {}
            }
            self.report(actor, id).await
        })
        .await
    }

    async fn with_steps(&self, mut report: Report, journal: Journal) -> Result<Report, RunError> {
        let id = report.run.id.clone();
        let mut steps = VecDeque::<StepReport>::new();
        let mut fatal = 0;
        let is_fatal = |finish: &Finish| finish.status == StepStatus::Failed && finish.port.is_none();
        let take = |entry: Entry| match entry.event {
            Event::Finished(finish) => {
                report.usage += finish.usage.unwrap_or_default();
                report.completed_steps += 1;
                fatal += usize::from(is_fatal(&finish));
                if let Some(error) =
                    finish.error.clone().filter(|_| finish.noted && report.step_errors.len() < MAX_LISTED)
                {
                    report.step_errors.push((entry.step.clone(), error));
                }
                steps.drain(..steps.len().saturating_sub(MAX_LISTED - 1));
                steps.push_back(StepReport {
                    step: entry.step,
                    finished_at: entry.at,
                    finish: *finish,
                    is_previewed: false,
                });
            }
            Event::Retrying { usage, .. } => report.usage += usage.unwrap_or_default(),
            Event::Reopened => {
                report.completed_steps -= std::mem::take(&mut fatal);
                steps.retain(|step| !is_fatal(&step.finish));
            }
            _ => {}
        };
        match journal.only_page {
            Some(page) => journal::read_page(&page, take)?,
            None => drop(journal::read(self.store(), &id, journal.pages, take).await?),
        }
        Ok(self.veil(Report { steps: steps.into(), ..report }).await?)
    }

    /// Waits up to `patience` for a run to end, and reports it either way, without its steps. It reads the
    /// store only when it is told of a change.
    pub async fn wait(&self, actor: &Actor, id: &RunId, patience: Duration) -> Result<Report, RunError> {
        let watch = self.0.signals.watch_end(id);
        match self.outline(actor, id).await? {
            report if report.run.status.is_terminal() => Ok(self.veil(report).await?),
            _ => self.watch_until_end(actor, id, watch, patience).await,
        }
    }

    /// Cuts the patience of every wait, now or later, to `left` from now. For a process that is stopping.
    pub fn end_waits_in(&self, left: Duration) {
        let hurry = self.0.hurry.clone();
        tokio::spawn(async move {
            tokio::time::sleep(left).await;
            hurry.cancel();
        });
    }

    /// Whether the time given to [`Self::end_waits_in`] is up, so that every wait returns at once.
    pub fn has_ended_waits(&self) -> bool {
        self.0.hurry.is_cancelled()
    }

    /// The runs that `actor` sees, newest first.
    pub async fn list(
        &self,
        actor: &Actor,
        filter: &RunFilter,
        paging: &Paging<RunKind>,
    ) -> Result<Page<Run>, Error> {
        // Each case is written as its indexes are. The halves keep a member from passing over others' runs.
        let halves = match (&filter.workflow, filter.status) {
            _ if actor.reach.refs().is_some() => None,
            (Some(_), Some(RunStatus::Succeeded | RunStatus::Failed)) => {
                Some([" AND COALESCE(private_to, '') = ''", " AND COALESCE(private_to, '') = $2"])
            }
            (_, None | Some(RunStatus::Succeeded)) => {
                Some([" AND private_to IS NULL", " AND private_to = $2"])
            }
            (_, Some(_)) => None,
        };
        let page = |half| self.page(visible(actor, "").push(half), filter, paging);
        let Some([shared, own]) = halves else { return page("").await };
        let (shared, own) = tokio::try_join!(page(shared), page(own))?;
        Ok(paging.merge(shared, own))
    }

    /// The same, but a mistyped id does not pass for a workflow that has never run.
    pub async fn history(
        &self,
        actor: &Actor,
        filter: &RunFilter,
        paging: &Paging<RunKind>,
    ) -> Result<Page<Run>, WorkflowError> {
        let page = self.list(actor, filter, paging).await?;
        if let Some(workflow) = filter.workflow.as_ref().filter(|_| page.items.is_empty()) {
            self.workflows().get(actor, workflow).await?;
        }
        Ok(page)
    }

    async fn page(
        &self,
        mut query: Query,
        filter: &RunFilter,
        paging: &Paging<RunKind>,
    ) -> Result<Page<Run>, Error> {
        if let Some(workflow) = &filter.workflow {
            query = query.push(" AND workflow_id = ").push_bind(workflow);
        }
        if let Some(status) = filter.status {
            // The status implies these, and the indexes need them.
            query = query.push(match status {
                RunStatus::Succeeded if filter.workflow.is_some() => {
                    " AND CAST(error IS NULL AS INTEGER) = 1"
                }
                RunStatus::Failed if filter.workflow.is_some() => " AND CAST(error IS NULL AS INTEGER) = 0",
                RunStatus::Failed => " AND error IS NOT NULL",
                RunStatus::Canceled => " AND error IS NOT NULL AND failed_step IS NULL",
                _ => "",
            });
            query = query.push(" AND status = '").push(status.as_str()).push("'");
        }
        if let Some(simulated) = filter.simulated {
            query = query.push(if simulated { " AND simulated = TRUE" } else { " AND NOT simulated" });
        }
        let mut page: Page<Run> = query.page(self.store(), Order::NewestFirstIndexed, paging).await?;
        page.items.iter_mut().for_each(Run::veil);
        Ok(page)
    }

    pub(crate) async fn watch_until_end(
        &self,
        actor: &Actor,
        id: &RunId,
        mut watch: Watch,
        patience: Duration,
    ) -> Result<Report, RunError> {
        let deadline = Instant::now() + patience;
        loop {
            let changed = self.0.hurry.run_until_cancelled(watch.changed());
            let is_late = match timeout_at(deadline, changed).await {
                Ok(Some(Some(report))) => return Ok(Arc::unwrap_or_clone(report)),
                Ok(Some(None)) => false,
                Ok(None) | Err(_) => true,
            };
            let report = self.outline(actor, id).await?;
            if is_late || report.run.status.is_terminal() {
                return Ok(self.veil(report).await?);
            }
        }
    }

    /// A run without its steps.
    pub(crate) async fn outline(&self, actor: &Actor, id: &RunId) -> Result<Report, RunError> {
        Ok(self.read_run(actor, id, WITHOUT_PAGE).await?.0)
    }

    async fn read_run(
        &self,
        actor: &Actor,
        id: &RunId,
        columns: &'static str,
    ) -> Result<(Report, Journal), RunError> {
        let read = async || {
            let query = visible(actor, columns).push(" AND id = ").push_bind(id);
            query.optional::<Row>(self.store()).await?.ok_or_else(|| RunError::Unknown(id.clone()))
        };
        let mut row = read().await?;
        if let Some(job) =
            row.job_id.clone().filter(|_| row.run.status == RunStatus::Running && !row.recovering)
            && !self.0.queue.is_attended(&job, self.0.limits.pulse).await?
        {
            // The job may simply have ended since the first read.
            row = read().await?;
            row.recovering |= row.job_id == Some(job);
        }
        Ok((Report::without_steps(row.run, row.output.as_deref(), row.recovering)?, row.journal))
    }
}
