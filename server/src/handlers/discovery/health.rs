//! The result of `w6w_check_health`.

use toolspec_api::discovery::*;
use toolspec_server_apps::{self as apps, VendorStatus};
use toolspec_server_calls::Subject;
use toolspec_server_capabilities::{self as capabilities, Basis, HealthReport};

use crate::handlers::shapes::{connection, health_state, owner, same_variants};

const DAY_SECONDS: i64 = 86_400;

same_variants!(basis: Basis => HealthBasis, YourCalls | Vendor | None);

pub(super) fn to_api(subject: &Subject, days: i64, report: HealthReport) -> CheckHealthOutput {
    let now = report.measured_at;
    let window =
        Window { days, from: now.plus_seconds(-days * DAY_SECONDS).to_string(), to: now.to_string() };
    CheckHealthOutput {
        target: subject.to_string(),
        measured_at: now.to_string(),
        summary: HealthSummary {
            state: health_state(report.state),
            basis: basis(report.basis),
            oldest_measurement_at: report.oldest_measurement_at.map(|at| at.to_string()),
        },
        next_actions: next_actions(&report),
        apps: report.apps.into_iter().map(|health| app(health, &window)).collect(),
        window,
    }
}

fn app(health: capabilities::AppHealth, window: &Window) -> AppHealth {
    let capabilities::AppHealth { app, calls, .. } = health;
    AppHealth {
        app_id: app.id.to_string(),
        display_name: app.definition.title.clone(),
        // The first party's apps are the built-in ones, which no target names.
        party: Party::Third,
        owner: owner(&app),
        your_calls: YourCalls {
            state: health_state(calls.state),
            calls: calls.calls,
            errors: calls.errors,
            p95_ms: calls.p95_ms,
            last_call_at: calls.last_call_at.map(|at| at.to_string()),
            ongoing_outage_id: calls.ongoing_outage_id.map(Into::into),
            measured_over: window.clone(),
        },
        vendor: vendor(health.vendor),
        connection: health.connection.map(connection),
    }
}

pub(super) fn vendor(status: Option<VendorStatus>) -> VendorHealth {
    let status = status.as_ref();
    let component =
        |part: &apps::Component| VendorComponent { name: part.name.clone(), state: health_state(part.state) };
    VendorHealth {
        published: status.is_some(),
        state: status.map_or(HealthState::Unknown, |status| health_state(status.state)),
        checked_at: status.map(|status| status.checked_at.to_string()),
        age_seconds: status.map(VendorStatus::age_seconds),
        message: status.map(|status| status.message.clone()),
        components: status
            .filter(|status| !status.components.is_empty())
            .map(|status| status.components.iter().map(component).collect()),
        quota: status
            .and_then(|status| status.quota)
            .map(|quota| VendorQuota { limit: quota.limit, remaining: quota.remaining }),
    }
}

fn next_actions(report: &HealthReport) -> Vec<String> {
    let unusable = report.apps.iter().filter(|app| app.connection.iter().any(|one| !one.state.is_usable()));
    let reconnect = unusable.map(|health| format!("Call w6w_connect_app with the appId {}.", health.app.id));
    let advice = match report.state {
        apps::HealthState::Ok => "Call w6w_invoke.",
        apps::HealthState::Unknown => {
            "Nothing has been measured yet. A call with w6w_invoke would show how it goes."
        }
        apps::HealthState::Degraded | apps::HealthState::Down => {
            "Try later, or call w6w_search_capabilities for another way to do the job."
        }
    };
    reconnect.chain([advice.to_owned()]).collect()
}
