//! Vendors' strict profiles.

use serde_json::{Value, json};
use toolspec_codegen::check;
use toolspec_codegen::emit::schema;
use toolspec_contract::{Repair, Validator};

use crate::{listed, sources};

const TOOL: &str = "
tools:
  a:
    effect: read
    input:
      name: { type: string, minLength: 1, format: uri, description: Who. }
      size: { enum: [1, 2], default: 1 }
      parent: { type: string, nullable: true }
      range: { optional: true, fields: { over: { type: number, exclusiveMinimum: 0, optional: true } } }
";

/// The listed schema and the enforced one.
fn schemas(profile: &str) -> (Value, Value) {
    let root = format!("format: 1\nsurfaces: {{ main: {{ groups: g, profile: {profile} }} }}");
    let model = check(&sources(&root, TOOL)).unwrap().model;
    (listed(&model)["inputSchema"].take(), schema::of_named(&model, &model.tools()["a"].input))
}

#[test]
fn openai_requires_every_field_and_takes_null_for_absence() {
    let (listed, enforced) = schemas("openai");
    let range = json!({
        "type": ["object", "null"],
        "properties": { "over": { "type": ["number", "null"], "exclusiveMinimum": 0 } },
        "required": ["over"],
        "additionalProperties": false,
    });
    let properties = json!({
        "name": { "type": "string", "description": "Who. (minLength: 1, format: \"uri\")" },
        "size": { "type": ["integer", "null"], "enum": [1, 2, null], "description": "(default: 1)" },
        "parent": { "type": ["string", "null"] },
        "range": range,
    });
    assert_eq!(listed["properties"], properties);
    assert_eq!(listed["required"], json!(["name", "size", "parent", "range"]));

    let mut call = json!({ "name": "a:b", "size": null, "parent": null, "range": { "over": null } });
    assert!(Validator::new(listed).unwrap().is_valid(&call));
    Validator::new(enforced).unwrap().accept(&mut call, Repair::Nulls).unwrap();
    assert_eq!(call, json!({ "name": "a:b", "parent": null, "range": {} }));
}

#[test]
fn gemini_gets_one_type_a_schema_and_only_the_keywords_that_it_knows() {
    let over = json!({ "type": "number", "description": "(exclusiveMinimum: 0)" });
    let properties = json!({
        "name": { "type": "string", "minLength": 1, "description": "Who. (format: \"uri\")" },
        "size": { "type": "integer", "default": 1, "description": "(enum: [1,2])" },
        "parent": { "anyOf": [{ "type": "string" }, { "type": "null" }] },
        "range": { "type": "object", "properties": { "over": over } },
    });
    let expected = json!({ "type": "object", "properties": properties, "required": ["name", "parent"] });
    assert_eq!(schemas("gemini").0, expected);
}
