//! Stored workflows: one draft, versions that never change, and a pointer to the live one.

mod catalogue;
mod error;
mod live;
mod manage;
mod roster;
mod scope;
mod survey;
mod versions;
mod workflow;

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

pub use error::WorkflowError;
pub use live::Live;
pub use manage::{Change, MAX_DESCRIPTION, NewWorkflow, ProjectFilter};
use quick_cache::sync::Cache;
pub use roster::Roster;
use toolspec_server_calls::Calls;
pub use toolspec_server_calls::{WorkflowId, WorkflowKind};
use toolspec_server_functions::Definitions;
use toolspec_server_graph::{NodeDefinition, Plan, Surroundings};
use toolspec_server_store::{Mirror, Store, id};
pub use versions::{Principal, Publication, Saved, Version, VersionSummary};
pub use workflow::{Status, Visibility, Workflow};

id!(VersionId, VersionKind, "ver_");

const CACHED_PLANS: usize = 500;

/// What a server adds to the built-in rules.
#[derive(Debug)]
pub struct Setup {
    /// Further types of node, such as those for mail.
    pub extensions: Vec<Arc<NodeDefinition>>,
    /// Whether AI nodes have a model to call.
    pub has_model: bool,
    /// The names of fixed tools, which no flow tool may take.
    pub reserved_tools: BTreeSet<String>,
    /// The most nodes in a document.
    pub max_nodes: usize,
}

impl Default for Setup {
    fn default() -> Self {
        let max_nodes = Surroundings::default().max_nodes;
        Self { extensions: Vec::new(), has_model: false, reserved_tools: BTreeSet::new(), max_nodes }
    }
}

/// The workflows of every workspace. Whoever sees one may change it. Make one for each process and clone it.
#[derive(Clone)]
pub struct Workflows {
    store: Store,
    calls: Calls,
    definitions: Definitions,
    setup: Arc<Setup>,
    rosters: Arc<Mirror<Roster>>,
    plans: Arc<Cache<VersionId, Arc<Plan>>>,
}

impl Workflows {
    /// The workflows in this store.
    pub fn new(store: Store, calls: Calls, definitions: Definitions, setup: Setup) -> Self {
        let rosters = Arc::new(Mirror::new(store.clone(), "workflows"));
        Self {
            store,
            calls,
            definitions,
            setup: Arc::new(setup),
            rosters,
            plans: Arc::new(Cache::new(CACHED_PLANS)),
        }
    }

    /// The definition of an extension's type.
    pub fn extension(&self, kind: &str) -> Option<&Arc<NodeDefinition>> {
        self.setup.extensions.iter().find(|definition| definition.kind == kind)
    }

    fn extensions(&self) -> HashMap<String, Arc<NodeDefinition>> {
        self.setup.extensions.iter().map(|definition| (definition.kind.clone(), definition.clone())).collect()
    }
}
