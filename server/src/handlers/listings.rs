//! What the families keep of each workspace between listings.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use toolspec_server_access::WorkspaceId;

/// Each workspace's listing `L`, with the roster `R` that it was made from.
pub(super) struct Listings<R, L>(Mutex<HashMap<WorkspaceId, (Arc<R>, L)>>);

impl<R, L> Default for Listings<R, L> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<R, L: Clone + Default> Listings<R, L> {
    /// The listing of `roster`. If that has changed, `renew` makes it from the one before.
    pub fn of(&self, workspace: &WorkspaceId, roster: &Arc<R>, renew: impl FnOnce(L) -> L) -> L {
        let lock = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let known = lock().get(workspace).cloned();
        match known {
            Some((source, listing)) if Arc::ptr_eq(&source, roster) => listing,
            stale => {
                let listing = renew(stale.map(|(_, listing)| listing).unwrap_or_default());
                lock().insert(workspace.clone(), (roster.clone(), listing.clone()));
                listing
            }
        }
    }
}
