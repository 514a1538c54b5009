//! Input that is very large or very deep. Work that grew exponentially with it would never end.

use serde_json::{Value, json};

use crate::fixture::Fixture;
use crate::mcp::{MODERN, Transport};

#[tokio::test]
async fn a_5_mib_request_is_refused_and_the_next_is_served() {
    let fixture = Fixture::start().await;
    let client = fixture.client(MODERN, Transport::Stdio);
    let arguments = json!({ "body": "x".repeat(5 << 20) });
    let (large, small) = (client.tool_call("echo", arguments.clone()), client.tool_call("echo", json!({})));
    for request in [
        client.post(&large),
        client.post(&large).chunked(),
        fixture.request("POST", "/echo").json(&arguments),
    ] {
        let response = request.send().await;
        assert!(
            response.status == 413 && response.text.contains("larger than 4194304 bytes"),
            "{response:?}"
        );
    }
    assert_eq!(client.post(&small).chunked().send().await.status, 200);
    let replies = client.session(format!("{large}\n{small}\n").as_bytes()).await;
    assert_eq!(replies[0]["error"]["data"]["code"], "request_too_large");
    assert_eq!((replies.len(), &replies[1]["result"]["structuredContent"]), (2, &json!({})));
}

#[tokio::test]
async fn json_nested_too_deep_is_refused_or_skipped_unread() {
    let fixture = Fixture::start().await;
    for depth in [129, 10_000] {
        for deep in
            ["[".repeat(depth) + &"]".repeat(depth), r#"{"a":"#.repeat(depth) + "1" + &"}".repeat(depth)]
        {
            for client in [Transport::Http, Transport::Stdio].map(|on| fixture.client(MODERN, on)) {
                for (place, status) in [("/params/arguments", 400), ("/params/_meta", 200), ("", 200)] {
                    let mut message = client.tool_call("echo", json!({}));
                    message.pointer_mut(place).unwrap()["anything"] = "DEEP".into();
                    let reply = client
                        .send_as(&message, message.to_string().replace("\"DEEP\"", &deep), status)
                        .await;
                    assert_eq!(
                        reply["error"]["data"]["code"] == "nesting_too_deep",
                        status == 400,
                        "{place}"
                    );
                }
            }
            let route = fixture.request("POST", "/echo").body(format!(r#"{{"anything":{deep}}}"#));
            assert_eq!(route.send().await.refusal(), (400, json!("nesting_too_deep")));
        }
    }
}

const DEPTH: usize = 120;

/// `leaf` under `DEPTH` levels of the recursive unions: tag first, tag last, and untagged.
fn nested(formula: Value, tree: Value) -> [Value; 3] {
    let nest =
        |leaf: &Value, level: fn(Value) -> Value| (0..DEPTH).fold(leaf.clone(), |inner, _| level(inner));
    [
        json!({ "formula": nest(&formula, |inner| json!({ "op": "multiply", "left": inner })) }),
        json!({ "formula": nest(&formula, |inner| json!({ "left": inner, "op": "multiply" })) }),
        json!({ "tree": nest(&tree, |inner| json!({ "child": inner, "name": 1 })) }),
    ]
}

#[tokio::test]
async fn a_deep_value_of_a_recursive_union_is_accepted_and_repaired() {
    let fixture = Fixture::start().await;
    let valid = nested(json!({ "op": "constant", "value": 7 }), json!(7));
    let mangled = nested(json!({ "op": "constant", "value": "7" }), json!("7"));
    for (valid, mangled) in valid.into_iter().zip(mangled) {
        assert_eq!(fixture.modern().output("echo", valid.clone()).await, valid);
        assert_eq!(fixture.modern().output("echo", mangled).await, valid);
    }
}

#[tokio::test]
async fn the_one_fault_deep_in_a_recursive_union_is_found() {
    let fixture = Fixture::start().await;
    let formula = format!(
        r#"formula{}.op: expected one of "add", "multiply", "constant", "sum", got "constnt" (constant?)"#,
        ".left".repeat(DEPTH)
    );
    let tree = format!("tree{}: expected integer or object, got true", ".child".repeat(DEPTH));
    let invalid = nested(json!({ "op": "constnt", "value": 7 }), json!(true));
    for (arguments, fault) in invalid.into_iter().zip([&formula, &formula, &tree]) {
        assert_eq!(fixture.modern().faults("echo", arguments).await, [fault.as_str()]);
    }
}

#[tokio::test]
async fn a_4_mib_array_of_bad_items_gets_its_first_faults() {
    let fixture = Fixture::start().await;
    let items = Value::from(vec![true; 830_000]);
    let cases = [
        (json!({ "numbers": items }), "numbers"),
        (json!({ "formula": { "op": "sum", "values": items } }), "formula.values"),
    ];
    for (arguments, path) in cases {
        let faults = fixture.modern().faults("echo", arguments).await;
        assert_eq!((faults.len(), &faults[99]), (100, &format!("{path}[99]: expected integer, got true")));
    }
}
