//! Gives a run its job inside a transaction, and hands it to a worker after the commit.

use std::sync::{Arc, PoisonError};

use tokio::sync::OwnedSemaphorePermit;
use toolspec_server_store::{Claim, Error, JobId, Timestamp, Tx, sql};

use crate::run::Record;
use crate::worker::Crew;
use crate::{Engine, RunId, RunStatus};

/// What is to follow a commit. If it is dropped instead, runs still go on, a few seconds later.
#[derive(Default)]
#[must_use = "call `Engine::commit`"]
pub struct Dispatch {
    claimed: Vec<(Seat, Claim, Option<Record>)>,
    queued: bool,
    pub(crate) changed: Vec<RunId>,
}

/// Room for one more run on this process's worker.
type Seat = (Arc<Crew>, OwnedSemaphorePermit);

impl Engine {
    /// Commits a transaction that started or woke runs, and sets them going.
    pub async fn commit(&self, tx: Tx, dispatch: Dispatch) -> Result<(), Error> {
        tx.commit().await?;
        for ((crew, permit), claim, record) in dispatch.claimed {
            crew.drive(self.clone(), permit, claim, record);
        }
        if dispatch.queued {
            self.0.signals.job_added();
        }
        dispatch.changed.iter().for_each(|id| self.0.signals.run_changed(id));
        Ok(())
    }

    /// Stores a new run with its job, unless its idempotency key is taken.
    pub(crate) async fn enqueue(
        &self,
        tx: &mut Tx,
        dispatch: &mut Dispatch,
        mut record: Record,
    ) -> Result<bool, Error> {
        let (job, seat) = (JobId::generate(), self.seat());
        record.epoch = seat.is_some().into();
        if !record.insert(tx, Ok(&job)).await? {
            return Ok(false);
        }
        self.push(tx, dispatch, &job, &record.id.clone(), seat, Some(record)).await.map(|()| true)
    }

    /// Gives a run that no worker holds a new job, due now.
    pub(crate) async fn requeue(
        &self,
        tx: &mut Tx,
        dispatch: &mut Dispatch,
        id: &RunId,
    ) -> Result<(), Error> {
        let job = JobId::generate();
        sql("UPDATE runs SET status = 'queued', job_id = $1 WHERE id = $2")
            .bind(&job)
            .bind(id)
            .execute(&mut *tx)
            .await?;
        self.push(tx, dispatch, &job, id, self.seat(), None).await
    }

    /// Tells a run that something it waits for has happened. False if it has ended.
    pub(crate) async fn wake(&self, tx: &mut Tx, dispatch: &mut Dispatch, id: &RunId) -> Result<bool, Error> {
        let woken = sql(
            "UPDATE runs SET wakes = wakes + 1 WHERE id = $1 AND finished_at IS NULL RETURNING status, job_id",
        );
        match woken.bind(id).optional::<(RunStatus, Option<JobId>)>(&mut *tx).await? {
            None => return Ok(false),
            Some((RunStatus::Waiting, delayed)) => {
                if let Some(job) = delayed {
                    self.0.queue.remove(tx, &job).await?;
                }
                self.requeue(tx, dispatch, id).await?;
            }
            Some(_) => dispatch.changed.push(id.clone()),
        }
        Ok(true)
    }

    fn seat(&self) -> Option<Seat> {
        let crew = self.0.crew.read().unwrap_or_else(PoisonError::into_inner).upgrade()?;
        let permit = Arc::clone(&crew.seats).try_acquire_owned().ok()?;
        Some((crew, permit))
    }

    async fn push(
        &self,
        tx: &mut Tx,
        dispatch: &mut Dispatch,
        job: &JobId,
        id: &RunId,
        seat: Option<Seat>,
        record: Option<Record>,
    ) -> Result<(), Error> {
        if let Some(seat) = seat {
            let claim = seat.0.claimant.push_claimed(tx, job, id.as_str()).await?;
            dispatch.claimed.push((seat, claim, record));
            return Ok(());
        }
        dispatch.queued = true;
        self.0.queue.push(tx, job, id.as_str(), Timestamp::now()).await
    }
}
