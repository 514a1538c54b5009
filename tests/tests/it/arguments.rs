//! What becomes of the arguments that clients and models really send.

use serde_json::{Value, json};

use crate::families::script;
use crate::fixture::Fixture;
use crate::mcp::{Client, text};

#[tokio::test]
async fn a_handler_tells_absent_from_null() {
    let fixture = Fixture::start().await;
    let cases = [
        (json!({ "id": "w1" }), "w1: Absent"),
        (json!({ "id": "w1", "projectId": null }), "w1: Null"),
        (json!({ "id": "w1", "projectId": "null" }), "w1: Value(\"null\")"),
    ];
    for (arguments, seen) in cases {
        assert_eq!(text(&fixture.modern().call("note_update", arguments).await, 0), seen);
    }
    let ownerless = json!({ "graph": { "nodes": [{ "status": "new" }] } });
    assert_eq!(fixture.modern().faults("echo", ownerless).await, ["graph.nodes[0].owner: is required"]);
}

#[tokio::test]
async fn a_null_or_no_arguments_at_all_get_the_defaults() {
    let fixture = Fixture::start().await;
    for client in fixture.clients() {
        for arguments in [json!({ "limit": null, "status": null }), json!({}), Value::Null] {
            assert_eq!(client.output("note_search", arguments).await, json!({ "limit": 20 }));
        }
        let bare = client.result("tools/call", json!({ "name": "note_search" })).await;
        assert_eq!(bare["structuredContent"], json!({ "limit": 20 }));
    }
}

#[tokio::test]
async fn empty_text_is_a_string_and_no_integer() {
    let fixture = Fixture::start().await;
    assert_eq!(
        fixture.modern().faults("note_search", json!({ "limit": "" })).await,
        [r#"limit: expected integer, got "": to give no value, omit the key"#]
    );
    assert_eq!(fixture.modern().output("note_search", json!({ "query": "" })).await["query"], "");
}

#[tokio::test]
async fn text_is_read_as_the_declared_type_unless_the_surface_says_no() {
    let fixture = Fixture::start().await;
    let (client, mangled) = (fixture.modern(), json!({ "limit": "30", "dryRun": "false" }));
    assert_eq!(client.output("note_search", mangled.clone()).await, json!({ "limit": 30, "dryRun": false }));
    assert_eq!(client.output("note_search", json!({ "limit": 30.0 })).await, json!({ "limit": 30 }));
    for limit in [json!("1.5"), json!("yes"), json!(true)] {
        let faults = client.faults("note_search", json!({ "limit": limit })).await;
        assert_eq!(faults, [format!("limit: expected integer, got {limit}")]);
    }
    let refused = Client { surface: "exact", ..client }.failure("note_search", mangled).await;
    assert_eq!(refused["code"], "bad_arguments");
    assert!(refused["message"].as_str().unwrap().starts_with("note_search was called wrongly: `limit`"));
}

#[tokio::test]
async fn json_text_is_parsed_once_for_an_object_and_never_for_a_string() {
    let fixture = Fixture::start().await;
    let (client, graph) = (fixture.modern(), r#"{"nodes":[]}"#);
    assert_eq!(
        client
            .output("echo", json!({ "graph": graph, "body": graph, "zip": "12345", "anything": graph }))
            .await,
        json!({ "graph": { "nodes": [] }, "body": graph, "zip": "12345", "anything": graph })
    );
    assert_eq!(client.faults("echo", json!({ "graph": "{}" })).await, ["graph.nodes: is required"]);
    let twice = json!({ "graph": json!(graph).to_string() });
    assert!(client.faults("echo", twice).await[0].starts_with("graph: expected object"));
}

#[tokio::test]
async fn large_integers_arrive_exact_or_are_refused() {
    let fixture = Fixture::start().await;
    let client = fixture.modern();
    for id in [json!(9007199254740993_i64), json!("9007199254740993")] {
        assert_eq!(client.output("echo", json!({ "id": id })).await["id"], 9007199254740993_i64);
    }
    assert_eq!(client.output("echo", json!({ "amount": 1e30 })).await["amount"], 1e30);
    for id in [json!(1e30), json!(u64::MAX)] {
        assert!(
            client.faults("echo", json!({ "numbers": [1, id] })).await[0]
                .starts_with("numbers[1]: expected an integer")
        );
    }
}

#[tokio::test]
async fn an_unknown_key_is_refused_at_any_depth_with_the_nearest() {
    let fixture = Fixture::start().await;
    let client = fixture.modern();
    assert_eq!(
        client.faults("note_search", json!({ "state": "failed" })).await,
        ["state: is not a known key (status?)"]
    );
    assert_eq!(
        client.faults("echo", json!({ "graph": { "nodes": [{ "state": "failed", "owner": null }] } })).await,
        ["graph.nodes[0].status: is required", "graph.nodes[0].state: is not a known key (status?)"]
    );
    assert_eq!(
        client.faults("letters", json!({ "a": 1 })).await,
        ["a: is not a known key: this object takes none"]
    );
}

#[tokio::test]
async fn a_key_on_the_discard_list_goes_no_further() {
    let fixture = Fixture::start().await;
    fixture.library.scripts.lock().unwrap().insert(script("open"));
    let arguments = json!({ "query": "a", "toolCallId": "c1" });
    assert_eq!(
        fixture.modern().output("note_search", arguments.clone()).await,
        json!({ "query": "a", "limit": 20 })
    );
    assert_eq!(fixture.modern().output("open", arguments).await, json!({ "query": "a" }));
}

#[tokio::test]
async fn every_fault_is_reported_with_its_path_before_the_handler_runs() {
    let fixture = Fixture::start().await;
    for client in fixture.clients() {
        assert_eq!(
            client.faults("note_search", json!({ "limit": 1000, "status": "faild", "tags": ["a", 1] })).await,
            [
                "limit: expected at most 100, got 1000",
                r#"status: expected one of "open", "failed", got "faild" (failed?)"#,
                "tags[1]: expected string, got 1",
            ]
        );
    }
}

#[tokio::test]
async fn lengths_count_characters() {
    let fixture = Fixture::start().await;
    let query = |length| json!({ "query": "🦀".repeat(length) });
    assert_eq!(fixture.modern().output("note_search", query(100)).await["query"], query(100)["query"]);
    assert_eq!(
        fixture.modern().faults("note_search", query(101)).await,
        ["query: expected a length of at most 100, got 101"]
    );
}

#[tokio::test]
async fn awkward_names_and_a_rust_type_keep_their_wire_form() {
    let fixture = Fixture::start().await;
    let arguments = json!({
        "awkward": { "type": "t", "self": "s", "crate": "c", "2fa": true, "x-id": 1, "marks": ["", "+1", "-1", "A", "a"] },
        "price": { "cents": 5, "currency": "EUR" },
    });
    assert_eq!(fixture.modern().output("echo", arguments.clone()).await, arguments);
}

#[tokio::test]
async fn invariant_4_tools_members_and_routes_enforce_what_is_listed() {
    let fixture = Fixture::start().await;
    let client = fixture.modern();
    let listed = client.listed("note_search").await;
    let twin = toolspec_tests::Script { inputs: listed["inputSchema"].clone(), ..script("twin") };
    fixture.library.scripts.lock().unwrap().insert(twin);
    assert_eq!(client.listed("twin").await["inputSchema"], listed["inputSchema"]);

    let schema = jsonschema::validator_for(&listed["inputSchema"]).unwrap();
    let values = [json!(0), json!(1), json!(100), json!(101), json!("open"), json!("x".repeat(101))];
    for key in ["limit", "status", "unknown"] {
        for value in &values {
            let arguments = json!({ key: value });
            let (fixed, member) = (
                client.call("note_search", arguments.clone()).await,
                client.call("twin", arguments.clone()).await,
            );
            let query = format!("/notes?{key}={}", value.to_string().trim_matches('"'));
            let routed = fixture.request("GET", &query).send().await;
            let accepted = [fixed["isError"] != true, member["isError"] != true, routed.status == 200];
            assert_eq!(accepted, [schema.is_valid(&arguments); 3], "{arguments}");
        }
    }

    let rule = "Give at most one of `query`, `pattern`";
    assert!(listed["description"].as_str().unwrap().contains(rule));
    assert_eq!(
        client.faults("note_search", json!({ "query": "a", "pattern": "b" })).await,
        [format!(": {rule}")]
    );
    assert!(fixture.request("GET", "/notes?query=a&pattern=b").send().await.text.contains(rule));
}
