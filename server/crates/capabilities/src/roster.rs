//! The Functions and Endpoints that are ready to run, as a listing of tools needs them.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, PoisonError, RwLock};

use toolspec_contract::Hints;
use toolspec_server_access::WorkspaceId;
use toolspec_server_apps::Catalog;
use toolspec_server_calls::hints_of;
use toolspec_server_functions::{Definition, Shelf};
use toolspec_server_store::Error;

use crate::Capabilities;

/// A definition whose target comes down to an action that exists.
#[derive(Clone, Debug)]
pub struct Ready {
    /// The definition.
    pub definition: Arc<Definition>,
    /// The action's hints.
    pub hints: Hints,
}

/// Equal when a listing would show no difference. This compares no text.
impl PartialEq for Ready {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.definition, &other.definition) && self.hints == other.hints
    }
}

/// What one workspace has ready. A key limited to refs has only the entries that its reach allows.
pub struct Roster {
    entries: BTreeMap<String, Ready>,
    pub(crate) shelf: Arc<Shelf>,
    pub(crate) catalog: Arc<Catalog>,
}

pub(crate) type Rosters = RwLock<HashMap<WorkspaceId, Arc<Roster>>>;

impl Roster {
    /// Endpoints, then Functions, each oldest first.
    pub fn iter(&self) -> impl Iterator<Item = &Ready> {
        self.entries.values()
    }

    /// The entry with this id.
    pub fn get(&self, id: &str) -> Option<&Ready> {
        self.entries.get(id)
    }

    fn new(shelf: Arc<Shelf>, catalog: Arc<Catalog>) -> Self {
        let entry = |definition: &Arc<Definition>| {
            let (app, target) = shelf.action_of(definition)?;
            let hints = hints_of(catalog.by_key(app)?.action(target.action.as_str())?);
            Some((definition.id().to_owned(), Ready { definition: definition.clone(), hints }))
        };
        Self { entries: shelf.all().filter_map(entry).collect(), shelf, catalog }
    }
}

impl Capabilities {
    /// A workspace's roster. It is the same `Arc` until a definition or an app changes, which shows at once
    /// in this process and within a second in others.
    pub async fn roster(&self, workspace: &WorkspaceId) -> Result<Arc<Roster>, Error> {
        let (shelf, catalog) =
            (self.definitions.shelf(workspace).await?, self.apps.catalog(workspace).await?);
        let known = self.rosters.read().unwrap_or_else(PoisonError::into_inner).get(workspace).cloned();
        let current =
            known.filter(|known| Arc::ptr_eq(&known.shelf, &shelf) && Arc::ptr_eq(&known.catalog, &catalog));
        Ok(current.unwrap_or_else(|| {
            let roster = Arc::new(Roster::new(shelf, catalog));
            self.rosters
                .write()
                .unwrap_or_else(PoisonError::into_inner)
                .insert(workspace.clone(), roster.clone());
            roster
        }))
    }
}
