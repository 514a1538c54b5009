//! The feedback tools and routes.

use serde_json::json;

use crate::harness::{Server, column};

#[tokio::test]
async fn feedback_is_listed_newest_first_with_just_its_public_fields() {
    let server = Server::start().await;
    for title in ["older", "newer"] {
        server.call("workspace", "submit_feedback", json!({ "title": title, "body": "Text" })).await;
    }
    let listed = server.call("workspace", "list_feedback", json!({})).await;
    assert_eq!(column(&listed["feedback"], "title"), json!(["newer", "older"]));
    let fields: Vec<_> = listed["feedback"][0].as_object().unwrap().keys().collect();
    assert_eq!(fields, ["id", "title", "body", "status", "resolution", "created_at", "updated_at"]);
}

#[tokio::test]
async fn each_status_filters_the_list_and_shows_as_a_label() {
    let server = Server::start().await;
    let labels =
        [("open", "Open"), ("accepted", "Accepted"), ("rejected", "Rejected"), ("resolved", "Resolved")];
    for (status, _) in labels {
        let (_, path) = server.create("/feedback", json!({ "title": "Title", "body": "Text" })).await;
        server.post(&format!("{path}/resolve"), json!({ "status": status, "resolution": status })).await.ok();
    }
    for (status, label) in labels {
        let listed = server.call("workspace", "list_feedback", json!({ "status": status })).await;
        assert_eq!(column(&listed["feedback"], "status"), json!([label]));
        assert_eq!(column(&listed["feedback"], "resolution"), json!([status]));
        assert_eq!(server.get(&format!("/feedback?status={status}")).await.ok(), listed);
    }
    assert_eq!(server.fault("workspace", "list_feedback", json!({ "status": "closed" })).await, "status");
}

#[tokio::test]
async fn a_title_holds_120_characters_and_a_body_4000() {
    let server = Server::start().await;
    let report = |title, body| json!({ "title": "é".repeat(title), "body": "é".repeat(body) });
    server.call("workspace", "submit_feedback", report(120, 4000)).await;
    assert_eq!(server.fault("workspace", "submit_feedback", report(121, 1)).await, "title");
    assert_eq!(server.fault("workspace", "submit_feedback", report(1, 4001)).await, "body");
    assert_eq!(
        server.fault("workspace", "submit_feedback", json!({ "title": "a", "body": " " })).await,
        "body"
    );
}

#[tokio::test]
async fn a_list_that_is_cut_says_so_and_the_route_gives_the_rest() {
    let server = Server::start().await;
    for number in 0..=200 {
        server.create("/feedback", json!({ "title": number.to_string(), "body": "Text" })).await;
    }
    let cut = server.call("workspace", "list_feedback", json!({})).await;
    let rest = server.get(&format!("/feedback?cursor={}", cut["nextCursor"].as_str().unwrap())).await.ok();
    assert_eq!(column(&rest["feedback"], "title"), json!(["0"]));
}

#[tokio::test]
async fn only_an_administrator_resolves_or_deletes_feedback() {
    let server = Server::start().await;
    let member = server.client(&["--role", "member"]).await;
    let (_, path) = member.create("/feedback", json!({ "title": "Title", "body": "Text" })).await;
    let resolve = format!("{path}/resolve");
    assert_eq!(member.post(&resolve, json!({})).await.refusal(), (403, "admin_required"));
    assert_eq!(member.delete(&path).await.refusal(), (403, "admin_required"));

    server.post(&resolve, json!({})).await.ok();
    assert_eq!(member.get(&path).await.ok()["status"], "Resolved");
    server.delete(&path).await.ok();
    assert_eq!(member.get(&path).await.refusal(), (404, "unknown_feedback"));
}
