//! Workflows that are tools under names of their own.

use serde_json::{Value, json};
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};

use super::app::App;
use super::*;
use crate::harness::{Server, Site, column};

fn doubling(name: &str) -> Value {
    graph(json!([tool(name), respond(json!({ "twice": "{{ input.n * 2 }}" }))]), "in>out")
}

#[tokio::test]
async fn a_published_flow_is_listed_as_declared_and_answers_with_its_response() {
    let server = Server::start().await;
    let (id, _) = server.create("/workflows", json!({ "name": "Double", "graph": doubling("double") })).await;
    assert_eq!(listed(&server, "double").await, Value::Null);
    act(&server, &id, "publish").await.ok();
    let entry = listed(&server, "double").await;
    assert_eq!(entry["description"], "Works on a number.");
    assert_eq!(
        entry["inputSchema"]["properties"],
        json!({ "n": { "type": "integer", "description": "A number." } })
    );
    assert_eq!((&entry["inputSchema"]["required"], entry.get("title")), (&json!(["n"]), None));
    for surface in ["main", "console"] {
        let result = server.call(surface, "double", json!({ "n": 21 })).await;
        assert_eq!((&result["status_code"], &result["body"]), (&json!(200), &json!({ "twice": 42 })));
        assert_eq!(status(&server, result["runId"].as_str().unwrap()).await["status"], "succeeded");
    }
    for arguments in [json!({}), json!({ "n": "many" })] {
        assert_eq!(server.fail("main", "double", arguments).await["code"], "invalid_argument");
    }
    assert_eq!(server.get("/runs").await.ok()["runs"].as_array().unwrap().len(), 2);
    act(&server, &id, "pause").await.ok();
    assert_eq!(listed(&server, "double").await, Value::Null);
    assert!(server.attempt("main", "double", json!({ "n": 1 })).await.body["error"].is_object());
}

#[tokio::test]
async fn annotations_default_to_the_cautious_ones_and_an_edit_shows_in_the_next_listing() {
    let server = Server::start().await;
    let id = publish(&server, "Double", doubling("double")).await;
    let hints = |entry: &Value| {
        ["readOnlyHint", "destructiveHint", "idempotentHint", "openWorldHint"]
            .map(|hint| entry["annotations"][hint].as_bool().unwrap())
    };
    assert_eq!(hints(&listed(&server, "double").await), [false, true, false, true]);
    for (annotations, expected) in [
        (json!({ "readOnly": true, "openWorld": false }), [true, false, false, false]),
        (json!({ "title": "Twice", "destructive": false, "idempotent": true }), [false, false, true, true]),
    ] {
        let mut edited = doubling("double");
        edited["nodes"][0]["params"]["annotations"] = annotations.clone();
        edited["nodes"][0]["params"]["description"] = json!("Edited.");
        edited["nodes"][0]["params"]["inputs"][0]["maximum"] = json!(5);
        deploy(&server, &id, edited).await.ok();
        let entry = listed(&server, "double").await;
        assert_eq!(
            (hints(&entry), &entry["title"], &entry["description"]),
            (expected, &annotations["title"], &json!("Edited."))
        );
    }
    assert_eq!(server.fault("main", "double", json!({ "n": 6 })).await, "n");
}

#[tokio::test]
async fn a_status_from_400_on_is_an_error_that_carries_the_status_and_the_body() {
    let server = Server::start().await;
    let answer =
        node("out", "core.respond", json!({ "status_code": "{{ input.n }}", "body": "No such user." }));
    publish(&server, "Status", graph(json!([tool("answer"), answer]), "in>out")).await;
    for code in [200, 201, 399, 400, 403, 404, 500] {
        let result = server.attempt("main", "answer", json!({ "n": code })).await.ok()["result"].take();
        assert_eq!(result["isError"] == true, code >= 400, "{result}");
        let text = |block: usize| result["content"][block]["text"].as_str().unwrap();
        assert_eq!(serde_json::from_str::<Value>(text(0)).unwrap()["status_code"], code);
        assert!(text(1).contains("No such user."), "{result}");
    }
    let failed = server.fail("main", "answer", json!({ "n": 7 })).await;
    assert_eq!((&failed["code"], &failed["failedStepId"]), (&json!("run_failed"), &json!("out")));
    assert_eq!(status(&server, failed["runId"].as_str().unwrap()).await["status"], "failed");
}

#[tokio::test]
async fn publishing_refuses_a_missing_field_a_path_without_a_response_and_a_bad_or_taken_name() {
    let server = Server::start().await;
    publish(&server, "First", doubling("taken")).await;
    let (id, _) = server.create("/workflows", json!({ "name": "Second" })).await;
    let mut refused = vec![(
        graph(
            json!([tool("free"), node("a", "core.if", json!({ "condition": true })), respond(1)]),
            "in>a.true>out",
        ),
        "missing_response",
    )];
    refused.extend(
        ["taken", "w6w_invoke", "wf__mine", "two words", &"a".repeat(65)]
            .map(|name| (doubling(name), "invalid_tool_name")),
    );
    for field in ["name", "description", "inputs"] {
        let mut partial = doubling("free");
        partial["nodes"][0]["params"].as_object_mut().unwrap().remove(field);
        refused.push((partial, "missing_param"));
    }
    for (graph, code) in refused {
        let reply = deploy(&server, &id, graph).await;
        assert_eq!(reply.refusal(), (422, "invalid_workflow"));
        assert!(
            column(&reply.body["error"]["errors"], "code").as_array().unwrap().contains(&json!(code)),
            "{reply:?}"
        );
    }
}

#[tokio::test]
async fn a_slow_flow_hands_back_its_run_and_goes_on() {
    let (app, server) = App::with_server(&["--flow-wait", "1"]).await;
    publish(
        &server,
        "Slow",
        graph(json!([tool("slow"), app.request("a", "GET", "/held"), respond(1)]), "in>a>out"),
    )
    .await;
    let handle = server.call("main", "slow", json!({ "n": 1 })).await;
    assert_eq!(
        (&handle["status"], handle.get("body"), handle.get("status_code")),
        (&json!("running"), None, None)
    );
    assert!(handle["note"].as_str().unwrap().contains("w6w_run_status"));
    app.open.send_replace(true);
    assert_eq!(end(&server, handle["runId"].as_str().unwrap()).await["output"], 1);
    let help = crate::harness::run(&mut server.site.command(&["-h"])).await.unwrap();
    assert!(help.split("--flow-wait").nth(1).unwrap().split("--").next().unwrap().contains("[default: 60]"));
}

#[tokio::test]
async fn another_process_lists_and_runs_a_new_flow() {
    let site = Site::new().await;
    let (first, second) = (site.serve(&[]).await, site.serve(&[]).await);
    let other = second.with_key(&first.key);
    assert_eq!(listed(&other, "double").await, Value::Null);
    publish(&first, "Double", doubling("double")).await;
    eventually(async || listed(&other, "double").await.is_object().then_some(())).await;
    assert_eq!(other.call("main", "double", json!({ "n": 2 })).await["body"]["twice"], 4);
}

#[tokio::test]
async fn three_calls_at_once_over_stdio_get_three_answers_each_under_its_own_id() {
    let (app, mut server) = App::with_server(&[]).await;
    let nodes = json!([tool("double"), app.request("a", "GET", "/held"), respond("{{ input.n * 2 }}")]);
    publish(&server, "Double", graph(nodes, "in>a>out")).await;
    server.kill().await;
    let mut command = server.site.command(&["stdio", "--allow-egress", &app.address]);
    let piped = std::process::Stdio::piped;
    let mut process =
        command.env("TOOLSPEC_TOKEN", &server.key).stdin(piped()).stdout(piped()).spawn().unwrap();
    let mut input = process.stdin.take().unwrap();
    for n in 1..=3 {
        let call = json!({ "jsonrpc": "2.0", "id": n, "method": "tools/call", "params": { "name": "double", "arguments": { "n": n } } });
        input.write_all(format!("{call}\n").as_bytes()).await.unwrap();
    }
    drop(input);
    app.has_seen("/held", 3).await;
    app.open.send_replace(true);
    let (mut lines, mut answers) = (BufReader::new(process.stdout.take().unwrap()).lines(), Vec::new());
    while let Some(line) = in_time(lines.next_line()).await.unwrap() {
        let reply: Value = serde_json::from_str(&line).unwrap();
        answers.push((
            reply["id"].as_i64().unwrap(),
            reply["result"]["structuredContent"]["body"].as_i64().unwrap(),
        ));
    }
    answers.sort_unstable();
    assert_eq!(answers, [(1, 2), (2, 4), (3, 6)]);
    assert!(in_time(process.wait()).await.unwrap().success());
}

#[tokio::test]
async fn the_demo_has_a_flow_tool_that_works_also_after_a_restart() {
    let site = Site::new().await;
    let mut first = site.serve(&["--demo"]).await;
    first.kill().await;
    let server = site.serve(&["--demo"]).await;
    let result =
        server.with_key(&first.key).call("main", "plan_tasks", json!({ "titles": ["Wash", "Dry"] })).await;
    assert!(
        column(&result["body"], "title").as_array().unwrap().ends_with(&[json!("Wash"), json!("Dry")]),
        "{result}"
    );
}
