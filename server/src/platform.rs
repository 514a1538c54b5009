//! The platform's parts, each made once on one store.

use toolspec::{ServerBuilder, Service};
use toolspec_server_access::Access;
use toolspec_server_capabilities::Capabilities;
use toolspec_server_console::PublicUrl;
use toolspec_server_egress::Client;
use toolspec_server_feedback::Feedback;
use toolspec_server_projects::Projects;
use toolspec_server_store::Store;
use toolspec_server_tables::Tables;
use toolspec_server_vault::Vault;

use crate::caller::ApiKeys;
use crate::handlers::Handlers;

/// What a platform needs beside its store.
pub struct Setup {
    /// Seals the store's credentials.
    pub vault: Vault,
    /// Makes every outbound request.
    pub client: Client,
    /// Where people and clients reach the server.
    pub url: PublicUrl,
    /// The most bytes of an output that a tool shows.
    pub result_bytes: usize,
}

/// All that handlers and commands act through. Make one for each process: its parts hold caches.
pub struct Platform {
    /// The store under every part.
    pub store: Store,
    /// Workspaces, members and keys.
    pub access: Access,
    /// Apps, connections, calls, Functions and Endpoints.
    pub capabilities: Capabilities,
    /// Feedback.
    pub feedback: Feedback,
    /// Projects.
    pub projects: Projects,
    /// Data tables.
    pub tables: Tables,
    /// As in [`Setup`].
    pub url: PublicUrl,
    /// As in [`Setup`].
    pub result_bytes: usize,
}

impl Platform {
    /// The platform on this store.
    pub fn new(store: Store, Setup { vault, client, url, result_bytes }: Setup) -> Self {
        Self {
            capabilities: Capabilities::new(store.clone(), vault, client),
            access: Access::new(store.clone()),
            feedback: Feedback::new(store.clone()),
            projects: Projects::new(store.clone()),
            tables: Tables::new(store.clone()),
            store,
            url,
            result_bytes,
        }
    }

    /// Begins a server of every surface and route, behind API keys.
    pub fn server(&self) -> ServerBuilder {
        Handlers::new(self).server(ApiKeys(self.access.clone()))
    }
}
