//! The same handlers over plain HTTP, and in process.

use axum::Router;
use axum::routing::get;
use serde_json::json;

use crate::fixture::{Fixture, ROOT, listen};
use crate::http::Request;
use crate::mcp::Client;

#[tokio::test]
async fn a_query_is_read_as_the_declared_types() {
    let fixture = Fixture::start().await;
    let cases = [
        ("limit=5&dryRun=true&query=1+%26+2", json!({ "limit": 5, "dryRun": true, "query": "1 & 2" })),
        ("query=5&tags=7", json!({ "limit": 20, "query": "5", "tags": ["7"] })),
        ("tags=a&tags=b", json!({ "limit": 20, "tags": ["a", "b"] })),
    ];
    for (query, seen) in cases {
        assert_eq!(fixture.request("GET", &format!("/notes?{query}")).send().await.json(), seen);
    }
}

#[tokio::test]
async fn a_path_and_a_body_make_one_input() {
    let fixture = Fixture::start().await;
    let response =
        fixture.request("PATCH", "/notes/a%2Fb%20c").body("\u{feff}{\"projectId\":null}\r\n").send().await;
    assert_eq!(
        (&*response.text, &*response.headers["content-type"]),
        ("a/b c: Null", "text/plain; charset=utf-8")
    );
    assert_eq!(
        fixture.request("PATCH", "/notes/5").json(&json!({ "id": "5" })).send().await.text,
        "5: Absent"
    );
}

#[tokio::test]
async fn each_failure_has_its_status_and_code() {
    let fixture = Fixture::start().await;
    let patch = fixture.request("PATCH", "/notes/n1");
    let cases = [
        (fixture.request("GET", "/notes/n0"), 404, "unknown_note"),
        (fixture.request("GET", "/nothing"), 404, "route_not_found"),
        (fixture.request("PUT", "/notes/n1"), 405, "method_not_allowed"),
        (fixture.request("GET", "/notes/%ff"), 400, "invalid_request"),
        (fixture.request("GET", "/notes?limit=1&limit=2"), 400, "invalid_argument"),
        (patch.clone().body("{"), 400, "invalid_request"),
        (patch.clone().body("[]"), 400, "invalid_argument"),
        (patch.clone().json(&json!({ "id": "another" })), 400, "invalid_argument"),
        (patch.json(&json!({ "projectId": "x".repeat(1000) })), 413, "request_too_large"),
    ];
    for (request, status, code) in cases {
        assert_eq!(request.send().await.refusal(), (status, code.into()));
    }
    assert_eq!(fixture.request("PUT", "/notes/n1").send().await.headers["allow"], "GET, PATCH, DELETE");
}

#[tokio::test]
async fn the_router_nests_in_another_app() {
    let fixture = Fixture::start().await;
    let app = Router::new().route("/", get(async || "home")).nest("/api/{tenant}", fixture.server.router());
    let (listener, port) = listen().await;
    tokio::spawn(axum::serve(listener, app).into_future());
    assert_eq!(Request::new(port, "GET", "/").send().await.text, "home");
    assert_eq!(Request::new(port, "GET", "/api/t1/notes/n1").token(ROOT).send().await.json()["id"], "n1");
    let ping = json!({ "jsonrpc": "2.0", "id": 1, "method": "ping" });
    assert_eq!(
        Request::new(port, "POST", "/api/t1/mcp").token(ROOT).json(&ping).send().await.json()["result"],
        json!({})
    );
}

#[tokio::test]
async fn a_route_in_process_answers_as_over_http_with_the_rights_of_the_caller() {
    let fixture = Fixture::start().await;
    for token in [ROOT, "notes:read"] {
        for (method, path) in
            [("GET", "/notes/n1"), ("GET", "/notes/n%200"), ("DELETE", "/notes/n1"), ("POST", "/crash")]
        {
            let client = Client { token, ..fixture.modern() };
            let over_http = fixture.request(method, path).token(token).send().await;
            assert_eq!(
                client.output("run_route", json!({ "method": method, "path": path })).await,
                json!({ "status": over_http.status, "body": over_http.text, "cancelled": false })
            );
        }
    }
}

#[tokio::test]
async fn a_handler_that_gives_up_on_a_route_is_not_cancelled_with_it() {
    let fixture = Fixture::start().await;
    let output = fixture
        .modern()
        .output("run_route", json!({ "method": "POST", "path": "/wait", "abandon": true }))
        .await;
    assert_eq!(output, json!({ "status": null, "body": "", "cancelled": false }));
}
