//! The member routes.

use serde_json::json;

use crate::harness::{Server, column};

#[tokio::test]
async fn a_member_is_added_given_a_key_promoted_and_removed() {
    let server = Server::start().await;
    let (id, path) = server.create("/members", json!({ "email": "Ops@Example.com" })).await;
    let issued = server.post("/keys", json!({ "memberId": id })).await.ok();
    assert_eq!(server.post("/keys", json!({ "memberId": id })).await.refusal(), (409, "member_has_key"));

    let member = server.with_key(issued["token"].as_str().unwrap());
    let listed = member.get("/members").await.ok();
    assert_eq!(column(&listed["members"], "email"), json!(["admin@localhost", "ops@example.com"]));
    let another = json!({ "email": "sales@example.com" });
    assert_eq!(member.post("/members", another.clone()).await.refusal(), (403, "admin_required"));
    assert_eq!(member.patch(&path, json!({ "role": "admin" })).await.refusal(), (403, "admin_required"));

    server.patch(&path, json!({ "role": "admin" })).await.ok();
    assert_eq!(member.get(&path).await.ok()["role"], "admin");
    member.post("/members", another).await.ok();

    assert_eq!(server.delete(&path).await.ok(), json!({ "id": id, "deleted": true }));
    assert_eq!(member.get("/members").await.refusal(), (401, "invalid_token"));
    assert_eq!(server.get(&path).await.refusal(), (404, "unknown_member"));
}

#[tokio::test]
async fn an_address_must_be_one_and_be_new() {
    let server = Server::start().await;
    let add = async |email| server.post("/members", json!({ "email": email })).await;
    assert_eq!(add("nobody").await.refusal(), (400, "invalid_argument"));
    assert_eq!(add("ADMIN@localhost").await.refusal(), (409, "member_exists"));
}

#[tokio::test]
async fn the_last_administrator_stays() {
    let server = Server::start().await;
    let path =
        format!("/members/{}", server.get("/members").await.ok()["members"][0]["id"].as_str().unwrap());
    assert_eq!(server.patch(&path, json!({ "role": "member" })).await.refusal(), (409, "last_admin"));
    assert_eq!(server.delete(&path).await.refusal(), (409, "last_admin"));
}
