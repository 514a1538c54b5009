//! How calls and servers end: disconnects, cancellation, shutdown and panics.

use std::time::Duration;

use serde_json::json;
use tokio::io::AsyncWriteExt;
use tokio::net::TcpStream;
use toolspec_tests::Event;

use crate::fixture::{Fixture, ROOT, unless_stuck};
use crate::http::Connection;
use crate::mcp::{MODERN, REVISIONS, Transport, text};

/// A call of `wait` that has reached its handler.
async fn waiting(fixture: &Fixture, revision: &'static str) -> Connection {
    let client = fixture.client(revision, Transport::Http);
    let connection = client.post(&client.tool_call("wait", json!({}))).open().await;
    assert_eq!(fixture.next_event().await, Event::Started);
    connection
}

#[tokio::test]
async fn a_disconnect_cancels_a_modern_call_and_no_other() {
    let fixture = Fixture::start().await;
    for revision in &REVISIONS[..3] {
        waiting(&fixture, revision).await.leave().await;
        fixture.gate.add_permits(1);
        assert_eq!(fixture.next_event().await, Event::Finished);
    }
    let route = fixture.request("POST", "/wait").open().await;
    assert_eq!(fixture.next_event().await, Event::Started);
    route.leave().await;
    fixture.gate.add_permits(1);
    assert_eq!(fixture.next_event().await, Event::Finished);

    waiting(&fixture, MODERN).await.leave().await;
    assert_eq!(fixture.next_event().await, Event::Cancelled);
}

#[tokio::test]
async fn a_call_that_is_cancelled_over_stdio_stops_and_gets_no_answer() {
    let fixture = Fixture::start().await;
    let (server, call) = (fixture.server.clone(), fixture.modern().tool_call("wait", json!({})));
    let ((mut input, read), mut output) = (tokio::io::duplex(1024), Vec::new());
    let client = async move {
        input.write_all(format!("{call}\n").as_bytes()).await.unwrap();
        assert_eq!(fixture.next_event().await, Event::Started);
        let cancel =
            json!({ "jsonrpc": "2.0", "method": "notifications/cancelled", "params": { "requestId": 1 } });
        input.write_all(format!("{cancel}\n").as_bytes()).await.unwrap();
        assert_eq!(fixture.next_event().await, Event::Cancelled);
    };
    tokio::join!(server.serve_lines("main", Some(ROOT), read, &mut output), client).0.unwrap();
    assert_eq!(output, b"");
}

#[tokio::test]
async fn stdio_answers_a_bad_line_and_a_slow_call_before_it_ends() {
    let fixture = Fixture::start().await;
    let (server, call) = (fixture.server.clone(), fixture.modern().tool_call("wait", json!({})));
    let (input, mut output) = ([b"\xff\xfe\r\n\r\n", call.to_string().as_bytes()].concat(), Vec::new());
    let release = async {
        assert_eq!(fixture.next_event().await, Event::Started);
        fixture.gate.add_permits(1);
    };
    tokio::join!(server.serve_lines("main", Some(ROOT), &input[..], &mut output), release).0.unwrap();
    let replies: Vec<_> = str::from_utf8(&output).unwrap().lines().map(crate::http::read).collect();
    assert_eq!((replies.len(), &replies[0]["error"]["code"]), (2, &json!(-32700)));
    assert_eq!(text(&replies[1]["result"], 0), "finished");
}

#[tokio::test]
async fn a_shutdown_takes_no_new_request_and_waits_for_running_calls() {
    let mut fixture = Fixture::start().await;
    let connected = waiting(&fixture, MODERN).await;
    waiting(&fixture, REVISIONS[2]).await.leave().await;
    fixture.stop.take().unwrap().send(()).unwrap();
    unless_stuck(async { while TcpStream::connect(("127.0.0.1", fixture.port)).await.is_ok() {} }).await;

    fixture.gate.add_permits(1);
    assert_eq!(text(&connected.response().await.json()["result"], 0), "finished");
    tokio::task::yield_now().await;
    assert!(!fixture.serving.is_finished(), "the call whose client left is still running");
    fixture.gate.add_permits(1);
    unless_stuck(fixture.serving).await.unwrap().unwrap();
}

#[tokio::test]
async fn a_shutdown_gives_up_on_a_call_that_never_ends() {
    let mut fixture = Fixture::with("n1", |server| server.drain_timeout(Duration::ZERO)).await;
    let _connection = waiting(&fixture, MODERN).await;
    fixture.stop.take().unwrap().send(()).unwrap();
    unless_stuck(fixture.serving).await.unwrap().unwrap();
}

#[tokio::test]
async fn panics_and_internal_errors_are_masked_and_the_server_goes_on() {
    let fixture = Fixture::start().await;
    for client in fixture.clients() {
        for (tool, arguments) in [("crash", json!({})), ("note_get", json!({ "id": "unreadable" }))] {
            let failure = client.failure(tool, arguments).await;
            assert!(failure["code"] == "internal" && !failure.to_string().contains("secret"), "{failure}");
        }
    }
    assert_eq!(fixture.request("POST", "/crash").send().await.refusal(), (500, json!("internal")));
}

#[tokio::test]
async fn a_body_that_stops_halfway_is_refused_in_the_end() {
    let fixture = Fixture::with("n1", |server| server.read_timeout(Duration::from_secs(2))).await;
    let stalled = |path| fixture.request("POST", path).body("{").header("content-length", 2).send();
    let (call, route) = tokio::join!(stalled("/mcp"), stalled("/echo"));
    for response in [call, route] {
        assert_eq!(response.status, 400);
        assert!(response.text.contains("its body did not arrive within 2s."), "{response:?}");
    }
}
