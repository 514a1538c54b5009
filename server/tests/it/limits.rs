//! Requests past a limit get a clear answer, the server goes on, and flags move the limits.

use reqwest::Method;
use serde_json::json;

use crate::harness::{Client, Reply, Server, Site};

/// Sends `arguments`, as they are written, to `create_project` by its route and as a tool.
async fn send(client: &Client, arguments: &str) -> [Reply; 2] {
    let call = format!(
        r#"{{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{{"name":"create_project","arguments":{arguments}}}}}"#
    );
    let post = |path, body: String| {
        Reply::of(client.request(Method::POST, path).header("Content-Type", "application/json").body(body))
    };
    [post("/projects", arguments.to_owned()).await, post("/mcp/workspace", call).await]
}

fn five_mebibytes() -> String {
    format!(r#"{{"name":"Large"{}}}"#, " ".repeat(5 << 20))
}

fn nested(levels: usize) -> String {
    format!(r#"{{"name":{}{}}}"#, "[".repeat(levels), "]".repeat(levels))
}

#[tokio::test]
async fn a_large_or_deep_request_is_refused_and_the_server_goes_on() {
    let server = Server::start().await;
    for (arguments, refusal, limit) in [
        (five_mebibytes(), (413, "request_too_large"), "4194304"),
        (nested(10_000), (400, "nesting_too_deep"), "128"),
    ] {
        for reply in send(&server, &arguments).await {
            assert_eq!(reply.refusal(), refusal);
            assert!(reply.body["error"]["message"].as_str().unwrap().contains(limit), "{reply:?}");
        }
        assert_eq!(server.call("workspace", "list_projects", json!({})).await, json!({ "projects": [] }));
    }
}

#[tokio::test]
async fn flags_raise_the_body_and_depth_limits() {
    let server = Site::new().await.serve(&["--body-limit", "6000000", "serve", "--depth-limit", "250"]).await;
    let [by_route, by_tool] = send(&server, &five_mebibytes()).await;
    assert_eq!(by_route.ok()["name"], "Large");
    assert_eq!(by_tool.ok()["result"]["structuredContent"]["name"], "Large");
    let [by_route, _] = send(&server, &nested(240)).await;
    assert_eq!(by_route.refusal(), (400, "invalid_argument"));
}

#[tokio::test]
async fn the_rate_limit_counts_each_key_apart() {
    let server = Site::new().await.serve(&["--rate-limit", "1"]).await;
    let other = server.client(&[]).await;
    let mut reply = server.get("/projects").await;
    for _ in 0..100 {
        if reply.status == 200 {
            reply = server.get("/projects").await;
        }
    }
    assert_eq!(reply.refusal(), (429, "rate_limited"));
    other.get("/projects").await.ok();
}
