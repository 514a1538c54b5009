//! Actors for tests of the crates above this one.

use toolspec_server_store::Store;

use crate::{Access, Actor, KeyOrder, Role};

/// A member of `workspace` with this role and every scope. The same arguments give the same member.
pub async fn actor(store: &Store, workspace: &str, role: Role) -> Actor {
    let access = Access::new(store.clone());
    let order = KeyOrder { workspace: Some(workspace.to_owned()), role: Some(role), ..KeyOrder::default() };
    let issued = access.issue_key(order).await.expect("a key");
    let actor = access.authenticate(issued.token.expose()).await.expect("a lookup");
    Actor::clone(&actor.expect("a new key is known"))
}
