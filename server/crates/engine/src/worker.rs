//! The worker: it claims as many jobs as it has room for, and shows that it is alive.

use std::sync::{Arc, PoisonError};
use std::time::Duration;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::{sleep, timeout};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;
use toolspec_server_store::{Claim, Claimant, Error, Timestamp};

use crate::run::Record;
use crate::{Engine, driver};

const CLAIM_BATCH: usize = 64;
const PAUSE_AFTER_ERROR: Duration = Duration::from_millis(500);

/// This process's share of the work. Dropping it abandons its runs as a crash would.
pub struct Worker(Arc<Crew>);

pub(crate) struct Crew {
    pub(crate) claimant: Claimant,
    pub(crate) seats: Arc<Semaphore>,
    draining: CancellationToken,
    ended: CancellationToken,
    drivers: TaskTracker,
}

impl Engine {
    /// Starts a worker that advances up to `seats` runs at a time. A waiting run takes no seat.
    pub async fn work(&self, seats: usize) -> Result<Worker, Error> {
        let crew = Arc::new(Crew {
            claimant: self.0.queue.join(self.0.limits.pulse).await?,
            seats: Arc::new(Semaphore::new(seats.max(1))),
            draining: CancellationToken::new(),
            ended: CancellationToken::new(),
            drivers: TaskTracker::new(),
        });
        *self.0.crew.write().unwrap_or_else(PoisonError::into_inner) = Arc::downgrade(&crew);
        tokio::spawn(crew.ended.clone().run_until_cancelled_owned(Arc::clone(&crew).beat(self.clone())));
        crew.drivers
            .spawn(crew.ended.clone().run_until_cancelled_owned(Arc::clone(&crew).claim(self.clone())));
        Ok(Worker(crew))
    }
}

impl Worker {
    /// Starts no further step, gives those under way up to `grace`, and hands its runs back to the queue.
    pub async fn stop(self, grace: Duration) {
        self.0.seats.close();
        self.0.draining.cancel();
        self.0.drivers.close();
        let _ = timeout(grace, self.0.drivers.wait()).await;
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.0.seats.close();
        self.0.ended.cancel();
    }
}

impl Crew {
    pub(crate) fn drive(
        &self,
        engine: Engine,
        seat: OwnedSemaphorePermit,
        claim: Claim,
        record: Option<Record>,
    ) {
        let draining = self.draining.clone();
        self.drivers.spawn(self.ended.clone().run_until_cancelled_owned(async move {
            Box::pin(driver::drive(engine, claim, record, draining)).await;
            drop(seat);
        }));
    }

    async fn claim(self: Arc<Self>, engine: Engine) {
        while let Ok(first) = Arc::clone(&self.seats).acquire_owned().await {
            // Half of the free seats stay open to runs that start here meanwhile.
            let wanted = self.seats.available_permits().div_ceil(2).min(CLAIM_BATCH);
            let more = std::iter::from_fn(|| Arc::clone(&self.seats).try_acquire_owned().ok());
            let seats: Vec<_> = [first].into_iter().chain(more.take(wanted)).collect();
            let claims = match self.claimant.claim(seats.len()).await {
                Ok(claims) => claims,
                Err(Error::Closed) => return,
                Err(error) => {
                    tracing::warn!(%error, "jobs could not be claimed");
                    sleep(PAUSE_AFTER_ERROR).await;
                    continue;
                }
            };
            let may_have_more = claims.len() == seats.len();
            for (seat, claim) in seats.into_iter().zip(claims) {
                self.drive(engine.clone(), seat, claim, None);
            }
            if !may_have_more {
                // Delayed jobs come due on whole seconds.
                let next_second = 1002 - Timestamp::now().as_millisecond().rem_euclid(1000).unsigned_abs();
                let job = timeout(Duration::from_millis(next_second), engine.0.signals.next_job());
                let _ = self.draining.run_until_cancelled(job).await;
            }
        }
    }

    async fn beat(self: Arc<Self>, engine: Engine) {
        loop {
            match self.claimant.beat().await {
                Ok(0) => {}
                Ok(_) => engine.0.signals.job_added(),
                Err(Error::Closed) => return,
                Err(error) => tracing::warn!(%error, "the worker's heartbeat was not stored"),
            }
            sleep(engine.0.limits.pulse.interval).await;
        }
    }
}
