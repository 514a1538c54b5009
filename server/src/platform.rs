//! The platform's parts, each made once on one store.

use toolspec::{ServerBuilder, Service};
use toolspec_server_access::Access;
use toolspec_server_feedback::Feedback;
use toolspec_server_projects::Projects;
use toolspec_server_store::Store;
use toolspec_server_tables::Tables;

use crate::caller::ApiKeys;
use crate::handlers::Handlers;

/// All that handlers and commands act through. Make one for each process: its parts hold caches.
pub struct Platform {
    /// The store under every part.
    pub store: Store,
    /// Workspaces, members and keys.
    pub access: Access,
    /// Feedback.
    pub feedback: Feedback,
    /// Projects.
    pub projects: Projects,
    /// Data tables.
    pub tables: Tables,
}

impl Platform {
    /// The platform on this store.
    pub fn new(store: Store) -> Self {
        Self {
            access: Access::new(store.clone()),
            feedback: Feedback::new(store.clone()),
            projects: Projects::new(store.clone()),
            tables: Tables::new(store.clone()),
            store,
        }
    }

    /// Begins a server of every surface and route, behind API keys.
    pub fn server(&self) -> ServerBuilder {
        Handlers::new(self).server(ApiKeys(self.access.clone()))
    }
}
