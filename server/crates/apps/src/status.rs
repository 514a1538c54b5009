//! What a vendor's own status check reports.

use std::time::Duration;

use serde::Deserialize;
use toolspec_server_egress::{Error, Method, Request, Response};
use toolspec_server_store::{Timestamp, text_enum};

use crate::{App, Apps, StatusCheck};

const TIME_LIMIT: Duration = Duration::from_secs(3);
const KEPT_SECONDS: i64 = 30;
const MAX_COMPONENTS: usize = 50;
const MAX_TEXT: usize = 200;

text_enum! {
    /// Whether something works.
    pub enum HealthState {
        /// Nothing was measured.
        Unknown = "unknown",
        /// It works.
        Ok = "ok",
        /// It works in part.
        Degraded = "degraded",
        /// It does not work.
        Down = "down",
    }
}

/// The result of a status check. Its texts are a third party's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct VendorStatus {
    /// The verdict. `Unknown` when a status page could not be read.
    pub state: HealthState,
    /// When the check was made.
    pub checked_at: Timestamp,
    /// The vendor's summary, or why there is none.
    pub message: String,
    /// Up to 50 parts of the service, those in trouble first.
    pub components: Vec<Component>,
    /// The rate limit that the reply's headers state.
    pub quota: Option<Quota>,
}

/// One part of a vendor's service.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Component {
    /// Its name.
    pub name: String,
    /// Its state.
    pub state: HealthState,
}

/// A rate limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Quota {
    /// The requests allowed in a period.
    pub limit: i64,
    /// Those that are left.
    pub remaining: i64,
}

impl VendorStatus {
    /// How long ago the check was made.
    pub fn age_seconds(&self) -> i64 {
        (Timestamp::now().as_millisecond() - self.checked_at.as_millisecond()) / 1000
    }

    fn new(state: HealthState, message: &str) -> Self {
        Self {
            state,
            checked_at: Timestamp::now(),
            message: shorten(message),
            components: Vec::new(),
            quota: None,
        }
    }
}

#[derive(Deserialize)]
struct Summary {
    status: Overall,
    #[serde(default)]
    components: Vec<Part>,
}

#[derive(Deserialize)]
struct Overall {
    indicator: String,
    #[serde(default)]
    description: String,
}

#[derive(Deserialize)]
struct Part {
    name: String,
    status: String,
}

impl Apps {
    /// The app's status by its vendor, if it has a check. A result is kept for 30 s, concurrent callers
    /// share one check, and a check takes at most 3 s.
    pub async fn vendor_status(&self, app: &App) -> Option<VendorStatus> {
        let check = app.settings.status_check.as_ref()?;
        let mut kept = app.status.lock().await;
        if kept.as_ref().is_none_or(|status| status.age_seconds() >= KEPT_SECONDS) {
            let mut request = Request::new(Method::GET, check.url()?);
            (request.timeout, request.idempotent) = (Some(TIME_LIMIT), false);
            *kept = Some(match (check, self.client.send(&request).await) {
                (StatusCheck::Http { .. }, Ok(response)) => read_probe(&response),
                (StatusCheck::Statuspage { .. }, Ok(response)) => read_page(&response),
                (
                    StatusCheck::Http { .. },
                    Err(
                        error @ (Error::Unreachable { .. }
                        | Error::Interrupted { .. }
                        | Error::TimedOut { .. }),
                    ),
                ) => VendorStatus::new(HealthState::Down, &error.to_string()),
                (_, Err(error)) => VendorStatus::new(HealthState::Unknown, &error.to_string()),
            });
        }
        kept.clone()
    }
}

fn read_probe(response: &Response) -> VendorStatus {
    let state = match response.status.as_u16() {
        200..300 => HealthState::Ok,
        429 => HealthState::Degraded,
        500.. => HealthState::Down,
        _ => HealthState::Unknown,
    };
    let number = |name: &str| {
        let value = response.headers.get(format!("x-{name}")).or_else(|| response.headers.get(name))?;
        value.to_str().ok()?.parse().ok()
    };
    let quota = number("ratelimit-limit").zip(number("ratelimit-remaining"));
    VendorStatus {
        quota: quota.map(|(limit, remaining)| Quota { limit, remaining }),
        ..VendorStatus::new(state, &format!("the probe answered {}", response.status))
    }
}

fn read_page(response: &Response) -> VendorStatus {
    let summary =
        serde_json::from_slice::<Summary>(&response.body).ok().filter(|_| response.status.is_success());
    let Some(Summary { status, components: mut parts }) = summary else {
        let message = format!("the status page answered {}, with no Statuspage summary", response.status);
        return VendorStatus::new(HealthState::Unknown, &message);
    };
    parts.sort_by_key(|part| state_of(&part.status) == HealthState::Ok);
    let component = |part: &Part| Component { name: shorten(&part.name), state: state_of(&part.status) };
    VendorStatus {
        components: parts.iter().take(MAX_COMPONENTS).map(component).collect(),
        ..VendorStatus::new(state_of(&status.indicator), &status.description)
    }
}

/// Reads a page's indicator, or a component's status.
fn state_of(word: &str) -> HealthState {
    match word {
        "none" | "operational" => HealthState::Ok,
        "minor" | "major" | "maintenance" => HealthState::Degraded,
        "degraded_performance" | "partial_outage" | "under_maintenance" => HealthState::Degraded,
        "critical" | "major_outage" => HealthState::Down,
        _ => HealthState::Unknown,
    }
}

fn shorten(text: &str) -> String {
    text.chars().take(MAX_TEXT).collect()
}
