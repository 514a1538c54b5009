//! An app's health in one workspace, computed from the records of its calls.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, PoisonError, RwLock};
use std::time::{Duration, Instant};

use toolspec_server_access::WorkspaceId;
use toolspec_server_apps::{AppKey, HealthState};
use toolspec_server_store::{Error, Query, Timestamp, sql};

use crate::{Calls, InvocationId};

/// The state rests on this many of the latest calls.
const RECENT: usize = 20;
const DOWN_AFTER: usize = 5;
/// The percentile is that of this many of the latest calls.
const TIMED: i64 = 1000;
const USUAL_DAYS: i64 = 30;
const DAY_SECONDS: i64 = 86_400;
/// How soon another process's calls show in [`Calls::troubles`].
const TRUST: Duration = Duration::from_millis(750);

/// How a workspace's calls to one app have gone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CallHealth {
    /// The verdict.
    pub state: HealthState,
    /// The calls in the window that were sent.
    pub calls: i64,
    /// Those that failed through no fault of their arguments.
    pub errors: i64,
    /// The 95th percentile of the time that the latest 1,000 took.
    pub p95_ms: Option<i64>,
    /// When the latest ended.
    pub last_call_at: Option<Timestamp>,
    /// While it is down: the first of the failures in a row.
    pub ongoing_outage_id: Option<InvocationId>,
    /// The start of the window.
    pub since: Timestamp,
}

/// The apps that are degraded or down, each with its health over 30 days.
pub type Troubles = HashMap<AppKey, CallHealth>;

#[derive(Default)]
pub(crate) struct Watch {
    /// Counts this process's calls that may have changed a verdict.
    generation: AtomicU64,
    known: RwLock<HashMap<WorkspaceId, Known>>,
}

struct Known {
    troubles: Arc<Troubles>,
    generation: u64,
    read_at: Instant,
}

impl Watch {
    pub(crate) fn note(&self, workspace: &WorkspaceId, app: &AppKey, failed: bool) {
        let known = self.known.read().unwrap_or_else(PoisonError::into_inner);
        if failed || known.get(workspace).is_some_and(|known| known.troubles.contains_key(app)) {
            self.generation.fetch_add(1, Ordering::SeqCst);
        }
    }

    fn trusted(&self, workspace: &WorkspaceId, generation: u64) -> Option<Arc<Troubles>> {
        let known = self.known.read().unwrap_or_else(PoisonError::into_inner);
        let known = known
            .get(workspace)
            .filter(|known| known.generation == generation && known.read_at.elapsed() < TRUST)?;
        Some(known.troubles.clone())
    }
}

impl Calls {
    /// The health of an app over the last `days`.
    pub async fn health(
        &self,
        workspace: &WorkspaceId,
        app: &AppKey,
        days: i64,
    ) -> Result<CallHealth, Error> {
        let since = Timestamp::now().plus_seconds(days.saturating_mul(-DAY_SECONDS));
        let window = |select: &'static str| -> Query {
            let from = " FROM invocations WHERE workspace_id = $1 AND app_key = $2 AND app_failed IS NOT NULL AND finished_at >= $3";
            sql(select).push(from).bind(workspace).bind(app).bind(since)
        };
        let newest_first = " ORDER BY finished_at DESC, id DESC LIMIT ";
        let latest: Vec<(bool, Timestamp, i64)> =
            window("SELECT app_failed, finished_at, finished_at - started_at")
                .push(newest_first)
                .push_bind(TIMED)
                .all(&self.store)
                .await?;
        let (calls, errors) =
            window("SELECT COUNT(*), COUNT(*) FILTER (WHERE app_failed)").one(&self.store).await?;
        let state = verdict(&latest.iter().take(RECENT).map(|(failed, ..)| *failed).collect::<Vec<_>>());

        let mut ongoing_outage_id = None;
        if state == HealthState::Down {
            let success =
                window("SELECT finished_at, id").push(" AND NOT app_failed").push(newest_first).push("1");
            let (at, id): (Timestamp, InvocationId) =
                success.optional(&self.store).await?.unwrap_or((since, "".into()));
            let first = window("SELECT id")
                .push(" AND (finished_at, id) > ($4, $5) ORDER BY finished_at, id LIMIT 1");
            ongoing_outage_id = first.bind(at).bind(id).optional(&self.store).await?.map(|(id,)| id);
        }
        let mut times: Vec<_> = latest.iter().map(|(.., time)| *time).collect();
        times.sort_unstable();
        let p95_ms = (times.len() * 95).div_ceil(100).checked_sub(1).map(|rank| times[rank]);
        let last_call_at = latest.first().map(|(_, at, _)| *at);
        Ok(CallHealth { state, calls, errors, p95_ms, last_call_at, ongoing_outage_id, since })
    }

    /// A workspace's apps that are in trouble. While nothing fails, this usually costs no query.
    pub async fn troubles(&self, workspace: &WorkspaceId) -> Result<Arc<Troubles>, Error> {
        let (generation, read_at) = (self.watch.generation.load(Ordering::SeqCst), Instant::now());
        if let Some(troubles) = self.watch.trusted(workspace, generation) {
            return Ok(troubles);
        }
        let suspects: Vec<(AppKey,)> =
            sql("SELECT a.id FROM apps a WHERE (a.workspace_id = $1 OR a.workspace_id IS NULL) AND EXISTS (
                 SELECT 1 FROM (
                     SELECT app_failed FROM invocations i
                     WHERE i.workspace_id = $1 AND i.app_key = a.id AND app_failed IS NOT NULL
                     ORDER BY finished_at DESC, i.id DESC LIMIT $2
                 ) recent WHERE app_failed)")
            .bind(workspace)
            .bind(RECENT as i64)
            .all(&self.store)
            .await?;
        let mut troubles = Troubles::new();
        for (app,) in suspects {
            let health = self.health(workspace, &app, USUAL_DAYS).await?;
            if matches!(health.state, HealthState::Degraded | HealthState::Down) {
                troubles.insert(app, health);
            }
        }
        let troubles = Arc::new(troubles);
        let known = Known { troubles: troubles.clone(), generation, read_at };
        self.watch.known.write().unwrap_or_else(PoisonError::into_inner).insert(workspace.clone(), known);
        Ok(troubles)
    }
}

/// `failed` holds the latest calls, newest first.
fn verdict(failed: &[bool]) -> HealthState {
    if failed.is_empty() {
        HealthState::Unknown
    } else if failed.iter().take_while(|failed| **failed).count() >= DOWN_AFTER {
        HealthState::Down
    } else if failed.iter().filter(|failed| **failed).count() * 5 >= failed.len() {
        HealthState::Degraded
    } else {
        HealthState::Ok
    }
}
