//! The API key tools and routes.

use std::time::Duration;

use serde_json::json;

use crate::harness::{Server, column, in_time};

#[tokio::test]
async fn a_key_is_shown_once_and_a_revocation_holds_at_once() {
    let server = Server::start().await;
    let issued = server.post("/keys", json!({ "label": "Deploys" })).await.ok();
    let (id, holder) = (issued["id"].as_str().unwrap(), server.with_key(issued["token"].as_str().unwrap()));
    holder.get("/projects").await.ok();

    let revoked = server.call("workspace", "revoke_api_key", json!({ "apiKeyId": id })).await;
    assert_eq!(holder.get("/projects").await.refusal(), (401, "invalid_token"));
    assert_eq!(
        holder.attempt("workspace", "list_projects", json!({})).await.refusal(),
        (401, "invalid_token")
    );

    let listed = server.call("workspace", "list_api_keys", json!({})).await;
    assert_eq!(column(&listed["apiKeys"], "label"), json!(["First start", "Deploys"]));
    assert_eq!(column(&listed["apiKeys"], "revoked"), json!([false, true]));
    let read = server.get(&format!("/keys/{id}")).await.ok();
    assert!(read["createdAt"].is_string() && read["revokedAt"].is_string(), "{read}");
    for shown in [revoked, listed, read, server.get("/keys").await.ok()] {
        assert!(!shown.to_string().contains("tsk_"), "{shown}");
    }
}

#[tokio::test]
async fn a_key_that_another_process_revoked_stops_working() {
    let first = Server::start().await;
    let second = first.site.serve(&[]).await;
    let issued = first.post("/keys", json!({})).await.ok();
    let holder = second.with_key(issued["token"].as_str().unwrap());
    holder.get("/projects").await.ok();

    first.delete(&format!("/keys/{}", issued["id"].as_str().unwrap())).await.ok();
    in_time(async {
        while holder.get("/projects").await.status == 200 {
            tokio::time::sleep(Duration::from_millis(50)).await;
        }
    })
    .await;
    assert_eq!(holder.get("/projects").await.refusal(), (401, "invalid_token"));
    second.with_key(&first.key).get("/projects").await.ok();
}

#[tokio::test]
async fn a_key_cannot_make_a_stronger_one() {
    let server = Server::start().await;
    let holder = server.client(&["--scope", "keys:write", "--scope", "tables:read"]).await;
    assert_eq!(holder.post("/keys", json!({})).await.ok()["scopes"], json!(["keys:write", "tables:read"]));
    for scope in ["*", "tables:write"] {
        assert_eq!(
            holder.post("/keys", json!({ "scopes": [scope] })).await.refusal(),
            (403, "scope_not_held")
        );
    }
}

#[tokio::test]
async fn a_wrong_scope_or_ref_is_a_fault_of_its_argument() {
    let server = Server::start().await;
    for (field, value) in [("scopes", "tabels:read"), ("scopes", "no scope"), ("only", "no_ref")] {
        let reply = server.post("/keys", json!({ field: [value] })).await;
        assert_eq!(reply.refusal(), (400, "invalid_argument"));
        assert_eq!(reply.body["error"]["faults"][0]["path"], field);
    }
}

#[tokio::test]
async fn a_member_sees_and_revokes_only_their_own_keys() {
    let server = Server::start().await;
    let member = server.client(&["--role", "member", "--label", "Laptop"]).await;
    let own = member.call("workspace", "list_api_keys", json!({})).await;
    assert_eq!(column(&own["apiKeys"], "label"), json!(["Laptop"]));

    let all = server.get("/keys").await.ok();
    let path = format!("/keys/{}", all["apiKeys"][0]["id"].as_str().unwrap());
    assert_eq!(member.get(&path).await.refusal(), (404, "unknown_key"));
    assert_eq!(member.delete(&path).await.refusal(), (404, "unknown_key"));
    let as_admin = json!({ "memberId": all["apiKeys"][0]["memberId"] });
    assert_eq!(member.post("/keys", as_admin).await.refusal(), (403, "admin_required"));
}
