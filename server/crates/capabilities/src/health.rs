//! A target's health: the workspace's own calls, and the vendor's check, side by side.

use std::sync::Arc;

use futures_util::future::try_join_all;
use toolspec_server_access::Actor;
use toolspec_server_apps::{App, HealthState, VendorStatus};
use toolspec_server_calls::{CallError, CallHealth, Ref, Subject};
use toolspec_server_connections::{Connection, Held};
use toolspec_server_store::Timestamp;

use crate::Capabilities;

/// The health of all that lies under a target.
#[derive(Debug)]
pub struct HealthReport {
    /// When it was put together.
    pub measured_at: Timestamp,
    /// The worst state of an app, by one signal alone: its calls if there were any, or else its vendor.
    pub state: HealthState,
    /// Which signal that was.
    pub basis: Basis,
    /// When that signal was last measured.
    pub oldest_measurement_at: Option<Timestamp>,
    /// The apps. An Endpoint with no target has none.
    pub apps: Vec<AppHealth>,
}

/// The signal that a summary rests on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Basis {
    /// The workspace's own calls.
    YourCalls,
    /// The vendor's check.
    Vendor,
    /// Neither has a verdict.
    None,
}

/// The two signals of one app.
#[derive(Clone, Debug)]
pub struct AppHealth {
    /// The app.
    pub app: Arc<App>,
    /// How the workspace's calls have gone.
    pub calls: CallHealth,
    /// What the vendor's check reports, if the app has one.
    pub vendor: Option<VendorStatus>,
    /// The connection that the caller named, with its stored test result.
    pub connection: Option<Connection>,
}

impl Capabilities {
    /// The health of what `subject` names, with the calls of the last `days`.
    pub async fn check_health(
        &self,
        actor: &Actor,
        subject: &Subject,
        days: i64,
    ) -> Result<HealthReport, CallError> {
        let measure = |(app, connection): (Arc<App>, Option<Arc<Held>>)| async move {
            let (calls, vendor) = tokio::join!(
                self.calls.health(&actor.workspace, &app.key, days),
                self.apps.vendor_status(&app)
            );
            let connection = connection.map(|held| held.summary(&app));
            calls.map(|calls| AppHealth { calls, vendor, connection, app })
        };
        let measurements: Vec<_> = self.apps_under(actor, subject).await?.into_iter().map(measure).collect();
        let apps = try_join_all(measurements).await?;
        let gravity = |state| {
            [HealthState::Ok, HealthState::Degraded, HealthState::Down].iter().position(|one| *one == state)
        };
        let worst = apps.iter().filter_map(AppHealth::verdict).max_by_key(|(state, ..)| gravity(*state));
        let (state, basis, oldest_measurement_at) =
            worst.unwrap_or((HealthState::Unknown, Basis::None, None));
        Ok(HealthReport { measured_at: Timestamp::now(), state, basis, oldest_measurement_at, apps })
    }

    async fn apps_under(
        &self,
        actor: &Actor,
        subject: &Subject,
    ) -> Result<Vec<(Arc<App>, Option<Arc<Held>>)>, CallError> {
        match subject {
            Subject::App(via) => Ok(vec![self.calls.view_for(actor, via).await?.locate(via)?]),
            Subject::Target(Ref::Action(action)) => {
                let bound = self.calls.view_for(actor, &action.via).await?.find(action, None)?;
                Ok(vec![(bound.app, bound.connection)])
            }
            Subject::Target(reference) => {
                Ok(self.apps_behind(actor, reference).await?.into_iter().map(|app| (app, None)).collect())
            }
        }
    }
}

impl AppHealth {
    fn verdict(&self) -> Option<(HealthState, Basis, Option<Timestamp>)> {
        if self.calls.state != HealthState::Unknown {
            return Some((self.calls.state, Basis::YourCalls, self.calls.last_call_at));
        }
        let vendor = self.vendor.as_ref().filter(|vendor| vendor.state != HealthState::Unknown)?;
        Some((vendor.state, Basis::Vendor, Some(vendor.checked_at)))
    }
}
