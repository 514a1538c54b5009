//! Tools that come and go while the server runs.

use serde_json::json;
use toolspec::{Effect, Parameter, ParameterType};
use toolspec_tests::{Draft, Script};

use crate::fixture::Fixture;
use crate::mcp::{Client, text};

/// A script that takes any arguments.
pub fn script(id: &str) -> Script {
    Script {
        id: id.to_owned(),
        description: "Runs.".to_owned(),
        inputs: json!({ "type": "object" }),
        hints: None,
    }
}

/// The names that follow the fixed tools.
async fn members(fixture: &Fixture) -> Vec<String> {
    fixture.modern().names().await.split_off(fixture.server.api().surfaces[0].tools.len())
}

async fn is_unknown(fixture: &Fixture, name: &str) -> bool {
    let client = fixture.modern();
    client.send(&client.tool_call(name, json!({})), 200).await["error"]["code"] == -32602
}

#[tokio::test]
async fn a_member_is_listed_and_callable_only_while_it_exists() {
    let fixture = Fixture::start().await;
    for client in fixture.clients() {
        fixture.library.scripts.lock().unwrap().insert(script("tidy"));
        assert_eq!(client.output("tidy", json!({ "a": [1] })).await, json!({ "a": [1] }));
        fixture.library.scripts.lock().unwrap().remove("tidy");
        assert!(members(&fixture).await.is_empty() && is_unknown(&fixture, "tidy").await);
    }
}

#[tokio::test]
async fn an_edit_shows_in_the_next_listing_and_is_enforced() {
    let fixture = Fixture::start().await;
    let client = fixture.modern();
    fixture.library.scripts.lock().unwrap().insert(script("tidy"));
    assert_eq!(client.output("tidy", json!({ "depth": 9 })).await, json!({ "depth": 9 }));
    assert_eq!(client.listed("tidy").await["annotations"]["destructiveHint"], false);

    let inputs = json!({ "type": "object", "properties": { "depth": { "type": "integer", "maximum": 3, "default": 1 } } });
    let hints = Some(Effect::Destructive.into());
    let edited = Script { description: "Edited.".into(), inputs: inputs.clone(), hints, ..script("tidy") };
    fixture.library.scripts.lock().unwrap().insert(edited);
    let listed = client.listed("tidy").await;
    assert_eq!((&listed["description"], &listed["inputSchema"]), (&json!("Edited."), &inputs));
    assert_eq!(listed["annotations"]["destructiveHint"], true);
    assert_eq!(client.faults("tidy", json!({ "depth": 9 })).await, ["depth: expected at most 3, got 9"]);
    assert_eq!(client.output("tidy", json!({})).await, json!({ "depth": 1 }));
}

#[tokio::test]
async fn declared_parameters_are_the_schema_of_a_member() {
    let fixture = Fixture::start().await;
    let count = Parameter {
        name: "count".into(),
        kind: ParameterType::Integer,
        required: true,
        ..Parameter::default()
    };
    fixture.library.drafts.lock().unwrap().insert(Draft { number: 7, inputs: vec![count] });
    let client = fixture.modern();
    assert_eq!(client.listed("draft_7").await["title"], "Draft 7");
    assert_eq!(text(&client.call("draft_7", json!({ "count": "2" })).await, 0), "draft 7");
    assert_eq!(client.faults("draft_7", json!({})).await, ["count: is required"]);
}

#[tokio::test]
async fn a_default_that_breaks_its_own_schema_never_reaches_the_handler() {
    let fixture = Fixture::start().await;
    let properties = json!({ "bad": { "type": "integer", "default": "one" }, "good": { "default": 1 } });
    let inputs = json!({ "type": "object", "properties": properties });
    fixture.library.scripts.lock().unwrap().insert(Script { inputs, ..script("tidy") });
    assert_eq!(fixture.modern().output("tidy", json!({})).await, json!({ "good": 1 }));
}

#[tokio::test]
async fn a_member_that_would_break_clients_is_left_out_and_the_rest_stands() {
    let fixture = Fixture::start().await;
    let properties = [
        json!({ "a": true }),
        json!({ "a b": {} }),
        json!({ "a": { "type": "array" } }),
        json!({ "a": { "pattern": "(" } }),
        json!({ "a": { "$ref": "#/nowhere" } }),
    ];
    let schemas =
        properties.into_iter().map(|properties| json!({ "type": "object", "properties": properties }));
    let schemas = schemas.chain([json!(7), json!({ "type": "object", "anyOf": [{}] })]);
    let mut broken: Vec<_> =
        schemas.enumerate().map(|(at, inputs)| Script { inputs, ..script(&format!("bad{at}")) }).collect();
    broken.extend(["two words", "1st", &"x".repeat(65)].map(script));
    let names: Vec<_> = broken.iter().map(|script| script.id.clone()).collect();
    *fixture.library.scripts.lock().unwrap() = broken.into_iter().chain([script("sound")]).collect();
    assert_eq!(members(&fixture).await, ["sound"]);
    for name in names {
        assert!(is_unknown(&fixture, &name).await, "{name}");
    }
}

#[tokio::test]
async fn a_member_whose_reference_a_profile_would_cut_is_left_out_under_that_profile() {
    let fixture = Fixture::start().await;
    let with_word_in = |place: &str| {
        let inputs = json!({
            "type": "object",
            "properties": { "word": { "$ref": format!("#/{place}/word") } },
            "required": ["word"],
            "additionalProperties": false,
            place: { "word": { "type": "string" } },
        });
        Script { inputs, ..script(place.trim_start_matches('$')) }
    };
    *fixture.library.scripts.lock().unwrap() =
        ["$defs", "definitions"].map(with_word_in).into_iter().collect();
    assert_eq!(members(&fixture).await, ["defs", "definitions"]);
    let strict = Client { surface: "strict", ..fixture.modern() };
    assert_eq!(strict.names().await, ["defs"]);
    assert_eq!(strict.output("defs", json!({ "word": "a" })).await, json!({ "word": "a" }));
}

#[tokio::test]
async fn a_name_that_two_tools_have_is_listed_once_and_calls_the_listed_one() {
    let fixture = Fixture::start().await;
    fixture.library.drafts.lock().unwrap().insert(Draft { number: 1, inputs: Vec::new() });
    *fixture.library.scripts.lock().unwrap() =
        ["letters", "draft_1", "draft_2"].map(script).into_iter().collect();
    assert_eq!(members(&fixture).await, ["draft_1", "draft_2"]);
    for (name, answer) in [("letters", r#"["a","b"]"#), ("draft_1", "draft 1"), ("draft_2", "{}")] {
        assert_eq!(text(&fixture.modern().call(name, json!({})).await, 0), answer);
    }
}

#[tokio::test]
async fn five_hundred_tools_come_on_one_page() {
    let fixture = Fixture::start().await;
    let names: Vec<_> = (0..500).map(|number| format!("script{number}")).collect();
    *fixture.library.scripts.lock().unwrap() = names.iter().map(|name| script(name)).collect();
    assert_eq!(members(&fixture).await, names);
    assert_eq!(fixture.modern().result("tools/list", json!({})).await.get("nextCursor"), None);
}

#[tokio::test]
async fn faults_are_found_through_all_of_and_references_in_the_schema_of_a_member() {
    let fixture = Fixture::start().await;
    let twice =
        json!({ "properties": { "next": { "$ref": "#/$defs/link" }, "size": { "type": "integer" } } });
    let inputs = json!({
        "type": "object",
        "properties": { "next": { "$ref": "#/$defs/link" }, "odd": { "not": { "$ref": "#/$defs/link" } } },
        "$defs": { "link": { "allOf": [twice, { "properties": { "next": { "$ref": "#/$defs/link" } } }] } },
    });
    fixture.library.scripts.lock().unwrap().insert(Script { inputs, ..script("chain") });
    let chain = (0..60).fold(json!({ "size": true }), |next, _| json!({ "next": next }));
    let fault = format!("{}size: expected integer, got true", "next.".repeat(60));
    assert_eq!(fixture.modern().faults("chain", chain).await, [fault]);
    assert_eq!(
        fixture.modern().faults("chain", json!({ "odd": {} })).await,
        [": breaks a condition of its schema"]
    );
}

#[tokio::test]
async fn faults_are_found_through_a_percent_encoded_reference() {
    let fixture = Fixture::start().await;
    let inputs = json!({
        "type": "object",
        "properties": { "page": { "$ref": "#/$defs/Page%3CNote%3E" } },
        "$defs": { "Page<Note>": { "type": "object", "properties": { "size": { "type": "integer" } } } },
    });
    fixture.library.scripts.lock().unwrap().insert(Script { inputs, ..script("pages") });
    let faults = fixture.modern().faults("pages", json!({ "page": { "size": true } })).await;
    assert_eq!(faults, ["page.size: expected integer, got true"]);
}
