//! The one way in which a worker writes to a run.

use std::time::Instant;

use serde_json::{Value, json};
use toolspec_server_graph::{Builtin, Ending, Entry, StepError};
use toolspec_server_store::{Claim, Error, Job, JobId, Json, Query, Timestamp, Tx, sql};
use toolspec_server_tables::NewRow;

use super::{Halt, pause_after, persist};
use crate::run::{Record, lock_family};
use crate::spans::RunSpan;
use crate::{Dispatch, Engine, Report, Run, RunStatus, journal};

/// A worker's hold on a run, and what it has yet to write.
pub(super) struct Lease {
    pub(super) engine: Engine,
    claim: Claim,
    pub(super) run: Record,
    /// When the worker made room for the run. What was committed before then holds for its steps.
    pub(super) since: Instant,
    pub(super) unsaved: String,
    /// The size of the whole journal.
    pub(super) bytes: usize,
    pub(super) gathered: Gathered,
    span: Option<RunSpan>,
}

/// The rows of inserts that count as done, and will commit with their entries. Nothing outside the run's
/// memory relies on them before that, so if one is refused the run goes back to the first, as after a crash.
#[derive(Default)]
pub(super) struct Gathered {
    rows: Vec<NewRow>,
    /// How much of `unsaved` came before the first.
    from: usize,
    /// Once that has happened, each insert commits alone, which shows the one at fault.
    pub(super) was_refused: bool,
}

/// What becomes of the run with a commit.
pub(super) enum Then {
    GoOn,
    /// It gives up its worker until then, or until it is woken.
    Wait(Option<Timestamp>),
    /// The worker is stopping.
    HandBack,
    End(End),
}

pub(super) struct End {
    at: Timestamp,
    output: Option<String>,
    status_code: Option<i64>,
    error: Option<StepError>,
    step: Option<String>,
}

impl End {
    pub(super) fn failure(step: Option<String>, error: StepError) -> Self {
        Self { at: Timestamp::now(), output: None, status_code: None, error: Some(error), step }
    }

    fn status(&self) -> RunStatus {
        if self.error.is_some() { RunStatus::Failed } else { RunStatus::Succeeded }
    }

    /// What a read of the ended run would give. None for a run about something, such as a message, since the
    /// store decides who may still see that.
    fn report(&self, run: &Record) -> Option<Report> {
        let run = run.subject.is_none().then(|| Run {
            id: run.id.clone(),
            workflow_id: run.workflow_id.clone(),
            workflow_name: run.workflow_name.clone(),
            version_id: run.version_id.clone(),
            trigger_type: run.trigger_type.clone(),
            subject: None,
            parent_id: run.parent_id.clone(),
            simulated: run.simulated,
            status: self.status(),
            attempt: run.attempt,
            status_code: self.status_code,
            error: self.error.clone().map(Json),
            failed_step: self.step.clone(),
            created_at: run.created_at,
            started_at: run.started_at,
            finished_at: Some(self.at),
        })?;
        Report::without_steps(run, self.output.as_deref(), false).ok()
    }
}

impl From<Ending> for End {
    fn from(ending: Ending) -> Self {
        match ending {
            Ending::Succeeded { output, status_code } => Self {
                at: Timestamp::now(),
                output: Some(output.to_string()),
                status_code: status_code.map(i64::from),
                error: None,
                step: None,
            },
            Ending::Failed(step, error) => Self::failure(Some(step.to_string()), error),
        }
    }
}

impl Lease {
    pub(super) fn new(engine: Engine, claim: Claim, run: Record, since: Instant) -> Self {
        let (span, unsaved) = (engine.span_of(&run), String::new());
        Self { engine, claim, run, since, unsaved, bytes: 0, gathered: Gathered::default(), span }
    }

    pub(super) fn add(&mut self, entry: &Entry) {
        let line = journal::line(entry);
        self.bytes += line.len();
        self.unsaved += &line;
    }

    pub(super) async fn end(&mut self, end: End) -> Result<(), Halt> {
        self.save(&Then::End(end)).await.map(drop)
    }

    /// False if the run has changed hands, or was woken while it was about to wait.
    pub(super) async fn save(&mut self, then: &Then) -> Result<bool, Halt> {
        if let Ok(is_saved) = self.offer(then).await? {
            return Ok(is_saved);
        }
        self.gathered.was_refused = true;
        Err(if persist!(self.try_save(&Then::GoOn))? { Halt::Rewound } else { Halt::Lost })
    }

    /// Commits until the store answers. If that is a refusal of a row, the rows are dropped, and so are the
    /// entries from the first one's on.
    pub(super) async fn offer(&mut self, then: &Then) -> Result<Result<bool, Error>, Halt> {
        loop {
            match self.try_save(then).await {
                Ok(is_saved) => return Ok(Ok(is_saved)),
                Err(error) if self.has_rows() && (error.is_duplicate() || error.is_foreign_key()) => {
                    self.bytes -= self.unsaved.drain(self.gathered.from..).as_str().len();
                    self.gathered.rows.clear();
                    return Ok(Err(error));
                }
                Err(error) => pause_after(error).await?,
            }
        }
    }

    pub(super) fn has_rows(&self) -> bool {
        !self.gathered.rows.is_empty()
    }

    /// Call it before adding the insert's entry.
    pub(super) fn gather(&mut self, row: NewRow) {
        if !self.has_rows() {
            self.gathered.from = self.unsaved.len();
        }
        self.gathered.rows.push(row);
    }

    async fn try_save(&mut self, then: &Then) -> Result<bool, Error> {
        let (engine, mut dispatch) = (self.engine.clone(), Dispatch::default());
        let Then::End(end) = then else {
            return self.write(engine.store().begin().await?, dispatch, "", then).await;
        };
        let watchers = match end.error {
            Some(_) => engine.failure_watchers(&self.run).await?,
            None => Vec::new(),
        };
        let mut tx = engine.store().begin().await?;
        if let Some(parent) = &self.run.parent_id {
            lock_family(&mut tx, self.run.root()).await?;
            engine.wake(&mut tx, &mut dispatch, parent).await?;
        }
        for (live, trigger) in watchers {
            let firing = crate::Firing {
                key: Some(format!("{} {}", self.run.id, self.run.attempt)),
                // The error may quote a message, so this run is held to the same rules.
                subject: self.run.subject.clone().filter(|subject| crate::preview::is_message(Some(subject))),
                private_to: self.run.private_to.clone(),
                ..crate::Firing::new(&trigger, self.failure_input(end))
            };
            engine.fire_in(&mut tx, &mut dispatch, &live, firing).await?;
        }
        self.write(tx, dispatch, "", then).await
    }

    fn failure_input(&self, end: &End) -> Value {
        let Record { id, workflow_id, workflow_name, .. } = &self.run;
        json!({
            "kind": "run", "id": id, "error": end.error,
            "workflowId": workflow_id, "workflowName": workflow_name, "failedStepId": end.step,
        })
    }

    /// Adds the unsaved entries and `more` to `tx` and commits it, or rolls all of it back if the run is not
    /// as this worker left it.
    pub(super) async fn write(
        &mut self,
        mut tx: Tx,
        dispatch: Dispatch,
        more: &str,
        then: &Then,
    ) -> Result<bool, Error> {
        let (engine, run) = (&self.engine, &self.run);
        let page = [&self.unsaved, more].concat();
        let pages = run.pages + i64::from(!page.is_empty());
        let due = match then {
            Then::Wait(due) => *due,
            Then::HandBack => Some(Timestamp::now()),
            Then::GoOn | Then::End(_) => None,
        };
        let next_job = due.map(|due| (JobId::generate(), due));
        let job_id = next_job.as_ref().map(|(id, _)| id);

        let update =
            sql("UPDATE runs SET pages = $1").bind(pages).bind(&run.id).bind(run.epoch).bind(run.pages);
        let leave = |update: Query, status: RunStatus| {
            update.push(", recovering = FALSE, status = $5, job_id = $6").bind(status).bind(job_id)
        };
        let update = match then {
            Then::GoOn => update,
            Then::Wait(_) => leave(update, RunStatus::Waiting),
            Then::HandBack => leave(update, RunStatus::Queued),
            Then::End(end) => leave(update, end.status())
                .push(", output = $7, status_code = $8, error = $9, failed_step = $10, finished_at = $11")
                .bind(&end.output)
                .bind(end.status_code)
                .bind(end.error.as_ref().map(Json))
                .bind(&end.step)
                .bind(end.at),
        };
        let mut update = update.push(" WHERE id = $2 AND epoch = $3 AND pages = $4 AND status = 'running'");
        if let Then::Wait(_) = then {
            update = update.push(" AND wakes = ").push_bind(run.wakes);
        }
        tx.require(update)?;
        NewRow::add_all(&mut tx, &self.gathered.rows)?;
        if !page.is_empty() {
            journal::append(&mut tx, &run.id, run.pages, &page)?;
        }
        if !matches!(then, Then::GoOn) {
            tx.defer(engine.0.queue.removal(&self.claim.id))?;
        }
        if let Some((id, due)) = &next_job {
            let job = Job { id, lane: run.workspace_id.as_str(), subject: run.id.as_str() };
            tx.defer(engine.0.queue.addition(job, *due))?;
        }
        match engine.commit(tx, dispatch).await {
            Err(Error::Unmatched) => return Ok(false),
            committed => committed?,
        }
        let end = if let Then::End(end) = then { Some(end) } else { None };
        if let Some(span) = &mut self.span {
            span.record(&page, end.and_then(|end| end.error.as_ref()));
        }
        if let Some(end) = end {
            engine.0.backlog.count_end(end.error.is_some());
            engine.0.signals.run_ended(&run.id, || end.report(run));
        }
        if next_job
            .is_some_and(|(_, due)| due.as_millisecond() / 1000 <= Timestamp::now().as_millisecond() / 1000)
        {
            engine.0.signals.job_added();
        }
        self.run.pages = pages;
        self.bytes += more.len();
        self.unsaved.clear();
        self.gathered.rows.clear();
        Ok(true)
    }
}

impl Engine {
    /// The `trigger.failure` nodes that this run's failure fires. A run that one started fires none, so
    /// failures cannot feed each other.
    async fn failure_watchers(
        &self,
        run: &Record,
    ) -> Result<Vec<(std::sync::Arc<toolspec_server_workflows::Live>, String)>, Error> {
        if run.simulated || run.parent_id.is_some() || run.trigger_type == Builtin::Failure.as_str() {
            return Ok(Vec::new());
        }
        let mut watchers = Vec::new();
        for live in self.workflows().roster(&run.workspace_id).await?.all() {
            let may_see = run.private_to.as_ref().is_none_or(|member| *member == live.publisher.member_id);
            for trigger in live.triggers().filter(|node| may_see && node.is(Builtin::Failure)) {
                let params = &trigger.source.params;
                let is_watched = match params.get("workflows").and_then(Value::as_array) {
                    Some(ids) => ids.iter().any(|id| id == run.workflow_id.as_str()),
                    None => live.workflow.id != run.workflow_id,
                };
                if is_watched && params.get("of").and_then(Value::as_str).is_none_or(|of| of == "run") {
                    watchers.push((live.clone(), trigger.source.id.clone()));
                }
            }
        }
        Ok(watchers)
    }
}
