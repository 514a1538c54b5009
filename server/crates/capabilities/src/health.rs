//! A target's health: the workspace's own calls, and the vendor's check, side by side.

use std::sync::Arc;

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
    /// The state by one signal alone: the calls if there were any, or else the vendor.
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
        let mut apps = Vec::new();
        if let Some((app, connection)) = self.app_under(actor, subject).await? {
            let (calls, vendor) = tokio::join!(
                self.calls.health(&actor.workspace, &app.key, days),
                self.apps.vendor_status(&app)
            );
            apps.push(AppHealth {
                calls: calls?,
                vendor,
                connection: connection.map(|held| held.summary(&app)),
                app,
            });
        }
        let (state, basis, oldest_measurement_at) = match apps.first() {
            Some(AppHealth { calls, .. }) if calls.state != HealthState::Unknown => {
                (calls.state, Basis::YourCalls, calls.last_call_at)
            }
            Some(AppHealth { vendor: Some(vendor), .. }) if vendor.state != HealthState::Unknown => {
                (vendor.state, Basis::Vendor, Some(vendor.checked_at))
            }
            _ => (HealthState::Unknown, Basis::None, None),
        };
        Ok(HealthReport { measured_at: Timestamp::now(), state, basis, oldest_measurement_at, apps })
    }

    async fn app_under(
        &self,
        actor: &Actor,
        subject: &Subject,
    ) -> Result<Option<(Arc<App>, Option<Arc<Held>>)>, CallError> {
        match subject {
            Subject::App(via) => self.calls.view_for(actor, via).await?.locate(via).map(Some),
            Subject::Target(Ref::Action(action)) => {
                let bound = self.calls.view_for(actor, &action.via).await?.find(action, None)?;
                Ok(Some((bound.app, bound.connection)))
            }
            Subject::Target(reference) => {
                let roster = self.roster(&actor.workspace).await?;
                let target = roster.shelf.action_of(roster.shelf.find(actor, reference)?);
                Ok(target.and_then(|(app, _)| roster.catalog.by_key(app)).map(|app| (app.clone(), None)))
            }
        }
    }
}
