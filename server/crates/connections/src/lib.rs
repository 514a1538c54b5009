//! Connections: a member's credential for an app, sealed in the store. They are made from credentials or
//! through a single-use link, tested, and kept fresh.
//!
//! [`Connections::send`] puts a credential in a request, and takes it out of the reply. Only
//! [`Connections::token`] gives one out, for a mail server.

mod connection;
mod error;
mod keyring;
mod link;
mod manage;
mod oauth;
mod refresh;
mod scope;
mod send;
mod staged;
mod token;
mod verify;

use std::sync::Arc;

pub use connection::{Connection, ConnectionState, Credentials, Held};
pub use error::{ConnectionError, SendError};
pub use keyring::Keyring;
pub use link::{Connect, ConnectOutcome, Form, HOST_CONFIG_FIELDS, Link, LinkPage, SignIn};
pub use manage::{ConnectionChange, NewConnection};
pub use oauth::redirect_uri;
pub use send::Outgoing;
pub use staged::Staged;
pub use token::TokenRequest;
use toolspec_server_apps::Apps;
use toolspec_server_egress::Client;
pub use toolspec_server_projects::ProjectId;
use toolspec_server_store::{Mirror, Store, id};
use toolspec_server_vault::Vault;
pub use verify::{TestResult, Verdict};

id!(ConnectionId, ConnectionKind, "conn_");

/// The connections of every workspace. Make one for each process and clone it.
#[derive(Clone)]
pub struct Connections {
    store: Store,
    vault: Vault,
    client: Client,
    apps: Apps,
    keyrings: Arc<Mirror<Keyring>>,
}

impl Connections {
    /// The connections in this store.
    pub fn new(store: Store, vault: Vault, client: Client, apps: Apps) -> Self {
        let keyrings = Arc::new(Mirror::new(store.clone(), "connections"));
        Self { store, vault, client, apps, keyrings }
    }
}
