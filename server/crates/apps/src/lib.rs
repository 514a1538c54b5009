//! The apps in the store: their versions, owners and settings, each role's policy, and their vendors'
//! status checks. Reads come from a [`Catalog`] in memory.

mod app;
mod catalog;
mod error;
mod import;
mod manage;
mod policy;
mod settings;
mod status;

use std::collections::HashMap;
use std::sync::{Arc, Mutex, Weak};

pub use app::{App, AppId, Owner, OwnerScope, host_of};
pub use catalog::Catalog;
pub use error::AppError;
pub use import::{Import, Installed};
pub use manage::Version;
pub use policy::{AppPolicy, Entitlement};
pub use settings::{AppSettings, ClientAuth, OauthClient, StatusCheck};
pub use status::{Component, HealthState, Quota, VendorStatus};
use toolspec_server_egress::Client;
pub use toolspec_server_openapi::{ImportError, Note, NoteKind, Progress, Report};
use toolspec_server_store::{Mirror, Store, id};
use toolspec_server_vault::Vault;

// Owners may give their apps the same `AppId`, so rows refer to an app by this.
id!(AppKey, AppKind, "app_");

/// The apps of every owner. Make one for each process and clone it: clones share what is loaded.
#[derive(Clone)]
pub struct Apps {
    store: Store,
    vault: Vault,
    client: Client,
    catalogs: Arc<Mirror<Catalog>>,
    /// Lets catalogs share an app, with each other and with their successors.
    loaded: Arc<Mutex<HashMap<AppKey, Weak<App>>>>,
}

impl Apps {
    /// The apps in this store. Status checks go out through `client`.
    pub fn new(store: Store, vault: Vault, client: Client) -> Self {
        let catalogs = Arc::new(Mirror::new(store.clone(), "apps"));
        Self { store, vault, client, catalogs, loaded: Arc::default() }
    }
}
