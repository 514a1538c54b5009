//! The schemas of actions, judged by what a validator accepts.

use jsonschema::draft202012::is_valid;
use serde_json::{Value, json};
use toolspec_server_action::{Reply, Secrets};
use toolspec_server_egress::{Response, StatusCode};
use toolspec_server_openapi::{Imported, NoteKind};

use crate::fixture::{keys, load, noted, one};

/// An action whose body is `#/S/Body`.
fn taking(schemas: Value) -> Imported {
    let body = "{content: {application/json: {schema: {$ref: '#/S/Body'}}}}";
    load(&format!("paths: {{/x: {{post: {{requestBody: {body}}}}}}}\nS: {schemas}"))
}

fn input(imported: &Imported) -> Value {
    imported.app.actions[0].input_schema.value()
}

#[test]
fn the_keywords_of_openapi_3_0_are_translated() {
    let imported = taking(json!({
        "Base": { "required": ["size"], "properties": { "size": { "type": "integer", "minimum": 0, "exclusiveMinimum": true } } },
        "Name": { "type": "string", "pattern": "^(?!tmp)[a-z]+$" },
        "Body": { "allOf": [{ "$ref": "#/S/Base" }, { "properties": {
            "size": { "maximum": 1e20 },
            "state": { "type": "string", "enum": ["on", 1], "nullable": true },
            "name": { "allOf": [{ "$ref": "#/S/Name" }], "nullable": true },
            "open": { "type": "object", "properties": { "a": {} }, "required": true, "maxLength": "x" },
        } }] },
    }));
    assert_eq!(keys(&imported.app.actions[0]), ["size", "state", "name", "open"]);
    let accepts = |field: &str, value: Value| {
        let mut params = json!({ "size": 1 });
        params[field] = value;
        is_valid(&input(&imported), &params)
    };
    assert!(accepts("size", json!(u64::MAX)) && !accepts("size", json!(0)) && !accepts("size", json!(1e21)));
    assert!(accepts("state", json!(null)) && accepts("state", json!("1")) && !accepts("state", json!("off")));
    assert!(accepts("name", json!(null)) && accepts("name", json!("a")) && !accepts("name", json!("tmpa")));
    assert!(accepts("open", json!({ "b": 1 })) && !accepts("other", json!(1)));
    assert!(!is_valid(&input(&imported), &json!({})));
}

#[test]
fn a_recursive_schema_is_named_and_holds_at_any_depth() {
    let n = json!({ "type": "object", "properties": { "next": { "$ref": "#/S/Body/properties/n" } } });
    let imported = taking(json!({ "Body": { "properties": { "n": n } } }));
    assert_eq!(input(&imported)["properties"]["n"], json!({ "$ref": "#/$defs/n" }));
    let chain = |end: Value| json!({ "n": (0..40).fold(end, |next, _| json!({ "next": next })) });
    assert!(is_valid(&input(&imported), &chain(json!({}))) && !is_valid(&input(&imported), &chain(json!(1))));
}

#[test]
fn a_parent_that_lists_its_subtypes_makes_no_endless_loop() {
    let imported = taking(json!({
        "Body": { "type": "object", "oneOf": [{ "$ref": "#/S/Cat" }] },
        "Cat": { "allOf": [{ "$ref": "#/S/Body" }, { "required": ["purr"] }] },
    }));
    assert!(!input(&imported)["$defs"].to_string().contains("$ref"), "{}", input(&imported));
    assert!(is_valid(&input(&imported), &json!({ "body": { "purr": 1 } })));
    assert!(!is_valid(&input(&imported), &json!({ "body": {} })));
}

#[test]
fn a_huge_web_of_schemas_gives_a_small_one_that_refuses_nothing_good() {
    let node = |n: usize| {
        let field = |k: usize| (format!("f{k}"), json!({ "$ref": format!("#/S/N{}", (n * 7 + k) % 600) }));
        json!({ "type": "object", "description": "d".repeat(200), "properties": (0..8).map(field).collect::<Value>() })
    };
    let mut schemas: Value = (0..600).map(|n| (format!("N{n}"), node(n))).collect();
    schemas["Body"] = node(1);
    let imported = taking(schemas);
    assert!(input(&imported).to_string().len() < 30_000);
    assert_eq!(noted(&imported, NoteKind::SchemaIncomplete), ["POST /x"]);
    assert!(is_valid(&input(&imported), &(0..30).fold(json!({}), |inner, _| json!({ "f3": inner }))));
    assert!(!is_valid(&input(&imported), &json!({ "f0": { "f1": 5 } })));
}

#[test]
fn a_long_chain_of_references_stays_shallow_enough_to_store() {
    let link = |n: usize| {
        (format!("N{n}"), json!({ "type": "array", "items": { "$ref": format!("#/S/N{}", n + 1) } }))
    };
    let mut schemas: Value = (0..500).map(link).collect();
    schemas["Body"] = json!({ "$ref": "#/S/N0" });
    assert!(input(&taking(schemas)).to_string().contains(r#""$comment":"cut""#));
}

#[test]
fn a_reference_that_leads_nowhere_is_reported_and_accepts_anything() {
    let imported = taking(json!({ "Body": { "properties": { "a": { "$ref": "pets.yaml#/Pet" } } } }));
    assert!(imported.report.notes[0].message.contains("pets.yaml#/Pet"));
    assert!(is_valid(&input(&imported), &json!({ "a": 1 })));
}

#[test]
fn a_bare_nullable_is_null_in_a_union_and_anything_elsewhere() {
    let bare = json!({ "nullable": true });
    let imported = taking(
        json!({ "Body": { "properties": { "any": bare, "n": { "anyOf": [{ "type": "integer" }, bare] } } } }),
    );
    assert!(is_valid(&input(&imported), &json!({ "any": "x", "n": null })));
    assert!(!is_valid(&input(&imported), &json!({ "n": "x" })));
}

#[test]
fn loosely_written_keywords_are_understood_or_reported() {
    let loose = json!({ "type": " Integer", "maximum": "100", "maxItems": 3.0 });
    let fields = json!({ "a": loose, "b": { "type": "integer", "default": "5" }, "c": { "type": "int" } });
    let imported = taking(json!({ "Body": { "properties": fields } }));
    let clean = json!({ "type": "integer", "maximum": 100, "maxItems": 3 });
    assert_eq!(
        input(&imported)["properties"],
        json!({ "a": clean, "b": { "type": "integer", "default": 5 }, "c": {} })
    );
    assert!(imported.report.notes[0].message.starts_with("`int` is not a JSON type"));
}

#[test]
fn a_reply_that_breaks_the_vendors_own_schema_is_passed_on() {
    let app = one("get /x", "responses: {200: {content: {application/json: {schema: {type: array}}}}}").app;
    let response =
        Response { status: StatusCode::OK, headers: Default::default(), body: r#"{"a":1}"#.into() };
    let reply = Reply::read(&response, &Secrets::default(), app.error_when.as_ref());
    assert!(!is_valid(&app.actions[0].output_schema.as_ref().unwrap().value(), &reply.body));
    assert_eq!((reply.body, reply.failure), (json!({ "a": 1 }), None));
}
