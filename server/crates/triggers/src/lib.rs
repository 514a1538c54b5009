//! What starts a workflow when nobody calls it: a webhook, a schedule, a plugin's event or a broken
//! connection.
//!
//! Any number of processes may run these on one store. What must happen once is decided in the transaction
//! that stores the run.

mod breakage;
mod cron;
mod delivery;
mod endpoint;
mod gate;
mod instances;
mod listing;
mod signature;
mod webhook;

use std::convert::Infallible;
use std::time::Duration;

pub use gate::Gate;
pub use instances::{
    Delivery, DeliveryOutcome, Event, EventId, Instance, InstanceError, InstanceId, InstanceState, Instances,
    NewInstance, Subscription, SubscriptionId,
};
pub use listing::{Armed, ListingError};
pub use signature::{Forgery, Signature};
use toolspec_server_engine::Engine;
use toolspec_server_store::{Store, Timestamp};
use toolspec_server_vault::Vault;
pub use webhook::{SecretChange, Webhook, WebhookError};

/// The triggers of every workspace.
#[derive(Clone)]
pub struct Triggers {
    store: Store,
    vault: Vault,
    engine: Engine,
}

impl Triggers {
    /// The triggers of the workflows that `engine` runs.
    pub fn new(store: Store, vault: Vault, engine: Engine) -> Self {
        Self { store, vault, engine }
    }

    /// Fires schedules and reports broken connections, until it is dropped. A failure is logged, and the work
    /// is tried again a second later.
    pub async fn watch(&self) -> Infallible {
        let mut served_minute = None;
        loop {
            let now = Timestamp::now();
            let minute = Some(now.as_millisecond().div_euclid(60_000));
            if minute != served_minute {
                match self.fire_schedules(now).await {
                    Ok(_) => served_minute = minute,
                    Err(error) => tracing::warn!(%error, "schedules could not be fired"),
                }
            }
            if let Err(error) = self.report_breakages().await {
                tracing::warn!(%error, "broken connections could not be reported");
            }
            let to_next_second = 1000 - Timestamp::now().as_millisecond().rem_euclid(1000);
            tokio::time::sleep(Duration::from_millis(to_next_second.unsigned_abs())).await;
        }
    }
}
