//! The project tools and routes.

use serde_json::json;
use toolspec_server_store::sql;

use crate::harness::{Server, column};

#[tokio::test]
async fn a_project_is_created_listed_renamed_and_deleted_by_tools() {
    let server = Server::start().await;
    assert_eq!(server.call("workspace", "list_projects", json!({})).await, json!({ "projects": [] }));
    let made = server.call("workspace", "create_project", json!({ "name": "Billing" })).await;
    assert_eq!(server.call("workspace", "list_projects", json!({})).await, json!({ "projects": [made] }));

    let id = &made["id"];
    let renamed = server.call("workspace", "rename_project", json!({ "id": id, "name": "Sales" })).await;
    assert_eq!((&renamed["id"], &renamed["name"]), (id, &json!("Sales")));
    assert_eq!(server.get("/projects").await.ok(), json!({ "projects": [renamed] }));

    let deleted = server.call("workspace", "delete_project", json!({ "id": id })).await;
    assert_eq!(deleted, json!({ "id": id, "deleted": true }));
    assert_eq!(
        server.fail("workspace", "delete_project", json!({ "id": id })).await["code"],
        "unknown_project"
    );
}

#[tokio::test]
async fn a_project_is_created_read_renamed_and_deleted_by_routes() {
    let server = Server::start().await;
    let (_, path) = server.create("/projects", json!({ "name": "Billing" })).await;
    server.patch(&path, json!({ "name": "Sales" })).await.ok();
    assert_eq!(server.get(&path).await.ok()["name"], "Sales");
    server.delete(&path).await.ok();
    assert_eq!(server.get(&path).await.refusal(), (404, "unknown_project"));
}

#[tokio::test]
async fn a_name_holds_up_to_100_characters_and_is_not_blank() {
    let server = Server::start().await;
    let longest = "🦀".repeat(100);
    let made = server.call("workspace", "create_project", json!({ "name": longest })).await;
    assert_eq!(made["name"], longest);
    for name in ["x".repeat(101).as_str(), "", "  ", "a\0b"] {
        assert_eq!(server.fault("workspace", "create_project", json!({ "name": name })).await, "name");
        let rename = json!({ "id": made["id"], "name": name });
        assert_eq!(server.fault("workspace", "rename_project", rename).await, "name");
    }
}

#[tokio::test]
async fn a_project_that_something_belongs_to_is_kept() {
    let server = Server::start().await;
    let (id, path) = server.create("/projects", json!({ "name": "Billing" })).await;
    // Whatever belongs to a project holds a foreign key to it.
    let store = server.site.open().await;
    sql("CREATE TABLE belongings (project_id TEXT REFERENCES projects (id))").execute(&store).await.unwrap();
    sql("INSERT INTO belongings VALUES ($1)").bind(&id).execute(&store).await.unwrap();

    let refusal = server.fail("workspace", "delete_project", json!({ "id": id })).await;
    assert_eq!((&refusal["code"], &refusal["httpStatus"]), (&json!("project_not_empty"), &json!(409)));
    assert_eq!(server.get(&path).await.ok()["name"], "Billing");
}

#[tokio::test]
async fn the_route_lists_in_pages_and_refuses_a_foreign_cursor() {
    let server = Server::start().await;
    for name in ["a", "b", "c"] {
        server.create("/projects", json!({ "name": name })).await;
    }
    let first = server.get("/projects?limit=2").await.ok();
    assert_eq!(column(&first["projects"], "name"), json!(["a", "b"]));
    let rest = server.get(&format!("/projects?cursor={}", first["nextCursor"].as_str().unwrap())).await.ok();
    assert_eq!((column(&rest["projects"], "name"), rest.get("nextCursor")), (json!(["c"]), None));
    assert_eq!(server.get("/projects?cursor=nonsense").await.refusal(), (400, "invalid_argument"));
}
