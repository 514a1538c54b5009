//! Calls in process, for a caller whom the application has authenticated itself.

use std::sync::Arc;

use serde_json::{Value, json};
use toolspec::{Failure, Local, User};

use crate::fixture::Fixture;

fn reader(fixture: &Fixture) -> Result<Local, Failure> {
    fixture.server.acting_for(Arc::new(User::new("reader", "notes:read".parse().unwrap())))
}

#[tokio::test]
async fn a_local_call_is_held_to_scopes_schemas_and_limits() {
    let fixture = Fixture::with("n1", |server| server.body_limit(500).depth_limit(2).rate_limit(1)).await;
    let local = reader(&fixture).unwrap();
    let code = async |name, arguments| local.call(name, arguments).await.unwrap_err().code();
    assert_eq!(code("note_update", json!({ "id": "n1" })).await, "insufficient_scope");
    assert_eq!(code("note_get", json!({})).await, "invalid_argument");
    assert_eq!(code("note_get", json!({ "id": "n".repeat(500) })).await, "request_too_large");
    assert_eq!(code("note_get", json!({ "id": [[1]] })).await, "nesting_too_deep");
    assert!((0..100).any(|_| reader(&fixture).is_err_and(|failure| failure.code() == "rate_limited")));
}

#[tokio::test]
async fn a_local_listing_has_what_the_caller_may_use() {
    let fixture = Fixture::start().await;
    let (local, surface) = (reader(&fixture).unwrap(), fixture.server.api().surfaces[0].key);
    let listing = local.listing(surface).await.unwrap();
    let names: Vec<_> =
        listing.iter().map(|entry| serde_json::from_slice::<Value>(entry).unwrap()["name"].take()).collect();
    assert_eq!(names, ["note_search", "note_get", "echo", "run_route"]);
    assert_eq!(local.entry(surface, "note_get").await.unwrap().as_ref(), Some(&listing[1]));
    assert_eq!(local.entry(surface, "note_update").await.unwrap(), None);
    assert!(local.permitted("note_get").is_some() && local.permitted("note_update").is_none());
    assert_eq!(local.call_tool(surface, "no_such_tool", json!({})).await.unwrap(), None);
}
