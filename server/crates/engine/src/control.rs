//! Canceling, retrying and expiring runs.

use toolspec_server_access::Actor;
use toolspec_server_graph::{Entry, Event, StepError, StepKey};
use toolspec_server_store::{Error, JobId, Json, Timestamp, Tx, sql};

use crate::run::lock_family;
use crate::{Dispatch, Engine, Report, RunError, RunId, RunStatus, journal};

const EXPIRY_BATCH: i64 = 500;

impl Engine {
    /// Stops a run and its sub-runs. A request that is under way may still take effect. A run that has ended
    /// stays as it is.
    pub async fn cancel(&self, actor: &Actor, id: &RunId) -> Result<Report, RunError> {
        let run = self.outline(actor, id).await?.run;
        let (mut tx, mut dispatch) = (self.store().begin().await?, Dispatch::default());
        let root =
            sql("SELECT COALESCE(root_id, id) FROM runs WHERE id = $1").bind(id).optional(&mut tx).await?;
        lock_family(&mut tx, &root.map_or_else(|| id.clone(), |(root,)| root)).await?;
        let error = StepError::new("canceled", "the run was canceled");
        let mut pending = vec![id.clone()];
        while let Some(id) = pending.pop() {
            let canceled =
                sql("UPDATE runs SET status = 'canceled', epoch = epoch + 1, recovering = FALSE, error = $1,
                 finished_at = $2 WHERE id = $3 AND finished_at IS NULL RETURNING job_id");
            let canceled = canceled.bind(Json(&error)).bind(Timestamp::now()).bind(&id);
            let Some((job,)) = canceled.optional::<(Option<JobId>,)>(&mut tx).await? else { continue };
            if let Some(job) = job {
                sql("UPDATE runs SET job_id = NULL WHERE id = $1").bind(&id).execute(&mut tx).await?;
                tx.defer(self.0.queue.removal(&job))?;
            }
            let children = sql("SELECT id FROM runs WHERE parent_id = $1 AND finished_at IS NULL").bind(&id);
            pending.extend(children.all::<(RunId,)>(&mut tx).await?.into_iter().map(|(child,)| child));
            dispatch.changed.push(id);
        }
        if let Some(parent) = &run.parent_id {
            self.wake(&mut tx, &mut dispatch, parent).await?;
        }
        self.commit(tx, dispatch).await?;
        self.report(actor, id).await
    }

    /// Goes on with a failed run from the step that failed, on the same version. Finished steps stay so.
    pub async fn retry(&self, actor: &Actor, id: &RunId) -> Result<Report, RunError> {
        let run = self.outline(actor, id).await?.run;
        if run.parent_id.is_some() {
            return Err(RunError::NotRetryable(run.id, "it is a sub-run, so retry the run that called it"));
        }
        if run.status == RunStatus::Failed && run.failed_step.is_none() {
            return Err(RunError::NotRetryable(run.id, "no step failed, so start a new run"));
        }
        let (mut tx, mut dispatch) = (self.store().begin().await?, Dispatch::default());
        if !self.reopen(&mut tx, &mut dispatch, id).await? {
            return Err(RunError::NotFailed(run.id, run.status));
        }
        self.commit(tx, dispatch).await?;
        self.report(actor, id).await
    }

    /// Deletes the runs that ended before `instant`, and the versions that nothing needs. Counts the runs.
    /// A sub-run stays as long as the run at its head, which may yet read its outcome or go on with it.
    pub async fn expire(&self, instant: Timestamp) -> Result<u64, Error> {
        let mut total = 0;
        loop {
            // In batches, so that other writes get their turns.
            let mut tx = self.store().begin().await?;
            let old = sql("DELETE FROM runs WHERE finished_at < $2
                 AND id IN (SELECT id FROM runs AS ended WHERE id < $1 AND finished_at < $2
                     AND NOT EXISTS (SELECT 1 FROM runs AS head WHERE head.id = ended.root_id
                         AND (head.finished_at IS NULL OR head.finished_at >= $2))
                     LIMIT $3) RETURNING id");
            let old: Vec<(RunId,)> =
                old.bind(RunId::first_at(instant)).bind(instant).bind(EXPIRY_BATCH).all(&mut tx).await?;
            for delete in
                ["DELETE FROM run_journal WHERE run_id IN ", "DELETE FROM approvals WHERE run_id IN "]
            {
                sql(delete).push_list(old.iter().map(|(id,)| id)).execute(&mut tx).await?;
            }
            tx.commit().await?;
            total += old.len() as u64;
            if old.is_empty() {
                return self.workflows().expire_versions().await.map(|_| total);
            }
        }
    }

    /// False unless a step had failed the run.
    pub(crate) async fn reopen(
        &self,
        tx: &mut Tx,
        dispatch: &mut Dispatch,
        id: &RunId,
    ) -> Result<bool, Error> {
        let reopened = sql("UPDATE runs SET attempt = attempt + 1, pages = pages + 1, error = NULL, failed_step = NULL,
             finished_at = NULL WHERE id = $1 AND status = 'failed' AND failed_step IS NOT NULL RETURNING pages");
        let Some((pages,)) = reopened.bind(id).optional::<(i64,)>(&mut *tx).await? else { return Ok(false) };
        let step = StepKey { node: String::new(), passes: Vec::new() };
        journal::append(
            tx,
            id,
            pages - 1,
            &journal::line(&Entry { step, at: Timestamp::now(), event: Event::Reopened }),
        )?;
        self.requeue(tx, dispatch, id).await.map(|()| true)
    }
}
