//! Documents as people save them, and ones that can't be imported.

use serde_json::json;
use toolspec_server_openapi::{Options, import};

use crate::fixture::{document, load, load_with};

const YAML: &str = "openapi: 3.1.0
info:
  title: Café
  description: |
    Two
    lines
  x-apisguru-categories: [food]
paths:
  /x:
    get:
      parameters:
        - {name: n, in: query, schema: {enum: [yes, no, on], maximum: 100000000000000000000}}
      responses:
        200: {content: {application/json: {schema: {type: [string, 'null']}}}}
";

fn refusal(bytes: impl AsRef<[u8]>) -> String {
    import(bytes.as_ref(), &Options::default(), |_| {}).unwrap_err().to_string()
}

#[test]
fn json_and_yaml_give_the_same_app_however_they_are_saved() {
    let schema = json!({ "enum": ["yes", "no", "on"], "maximum": 1e20 });
    let reply = json!({ "content": { "application/json": { "schema": { "type": ["string", "null"] } } } });
    let get = json!({ "parameters": [{ "name": "n", "in": "query", "schema": schema }], "responses": { "200": reply } });
    let info = json!({ "title": "Café", "description": "Two\nlines", "x-apisguru-categories": ["food"] });
    let json =
        format!("{:#}", json!({ "openapi": "3.1.0", "info": info, "paths": { "/x": { "get": get } } }));

    let clean = load_with(YAML, &Options::default());
    assert_eq!((clean.app.title.as_str(), &clean.app.categories[..]), ("Café", &["food".to_owned()][..]));
    assert_eq!(clean.app.actions[0].input_schema.value()["properties"]["n"], schema);
    for text in [YAML, &json] {
        let windows = format!("\u{feff}\n\n{text}\n\n").replace('\n', "\r\n");
        let utf16: Vec<_> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [text.as_bytes(), windows.as_bytes(), &utf16] {
            assert_eq!(import(bytes, &Options::default(), |_| {}).unwrap(), clean);
        }
    }
}

#[test]
fn a_refusal_names_its_cause() {
    for (text, cause) in [
        ("", "no `openapi` or `swagger` field"),
        ("<html>Sign in</html>", "no `openapi` or `swagger` field"),
        ("openapi: 4.0.0", "version 4.0.0 is not supported"),
        ("openapi: 3.0.0\npaths: []", "no operations"),
        ("{\"openapi\": \"3.0.0\",\n\"paths\": {", "line 2"),
        ("openapi: 3.0.0\npaths: {}\npaths: {}", "line 3"),
        ("{\"paths\": {},\n\"paths\": {}}", "duplicate key `paths` at line 2"),
    ] {
        assert!(refusal(text).contains(cause), "{text}: {}", refusal(text));
    }
    assert!(refusal(b"info: caf\xe9").contains("save it as UTF-8"));
    let small = Options { max_bytes: Some(10), ..Options::default() };
    assert_eq!(import(YAML.as_bytes(), &small, |_| {}).unwrap_err().code(), "document_too_large");
}

#[test]
fn alias_bombs_and_endless_nesting_are_refused() {
    let levels = |leaf: &str, count: usize| {
        let level = |n: usize| format!("a{}: &a{} [{}]\n", n + 1, n + 1, format!("*a{n},").repeat(10));
        format!("a0: &a0 {leaf}\n{}", (0..count).map(level).collect::<String>())
    };
    let deep = format!("a: {}{}", "[".repeat(200), "]".repeat(200));
    for (rest, limit) in [
        (levels("x", 10), "1000000 nodes"),
        (levels(&"x".repeat(100_000), 4), "16 MiB"),
        (deep, "127 levels"),
    ] {
        let said = refusal(document(&rest));
        assert!(said.contains("can't be read as YAML") && said.contains(limit), "{said}");
    }
    assert!(refusal("{\"a\":".repeat(100_000)).contains("127 levels"));
}

#[test]
fn an_anchor_can_be_reused_by_every_operation() {
    let paths: String = (0..300).map(|n| format!("  /p{n}: {{get: {{<<: *shared}}}}\n")).collect();
    let app = load(&format!("x-shared: &shared {{summary: Same}}\npaths:\n{paths}")).app;
    assert_eq!(app.actions.iter().filter(|action| action.title == "Same").count(), 300);
}
