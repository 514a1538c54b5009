//! What the emitted schemas accept and refuse.

use serde_json::{Value, json};
use toolspec_codegen::emit::schema;
use toolspec_contract::{Validator, clients};

use crate::{library, listed, model};

/// Holds the field type `ty`, with `types` declared, to values that it must accept and refuse.
#[track_caller]
fn holds(types: &str, ty: &str, accepted: Value, refused: Value) {
    let model =
        model(&format!("types: {{ {types} }}\ntools: {{ a: {{ effect: read, input: {{ x: {ty} }} }} }}"));
    assert_eq!(clients::input_faults(&listed(&model)["inputSchema"]), [""; 0]);
    let validator = Validator::new(schema::of_named(&model, &model.tools()["a"].input)).unwrap();
    for (values, expected) in [(accepted, true), (refused, false)] {
        for value in values.as_array().unwrap() {
            assert_eq!(
                validator.is_valid(&json!({ "x": value })),
                expected,
                "{value} in {}",
                validator.schema()
            );
        }
    }
}

#[test]
fn null_is_accepted_exactly_where_a_type_is_nullable() {
    holds("", "string", json!(["a"]), json!([null]));
    holds("", "{ enum: [a], nullable: true }", json!(["a", null]), json!(["b"]));
    holds("", "{ oneOf: { a: string, b: integer }, nullable: true }", json!(["a", 1, null]), json!([true]));
    holds(
        "",
        "{ schema: { not: { type: [string, 'null'] } }, nullable: true }",
        json!([1, null]),
        json!(["a"]),
    );
    holds("E: { enum: [a], nullable: true }", "{ items: E }", json!([["a", null]]), json!([null]));
    holds(
        "L: { fields: { next: { type: L, nullable: true } } }",
        "L",
        json!([{ "next": { "next": null } }]),
        json!([null]),
    );
}

#[test]
fn an_integer_s_format_becomes_bounds() {
    holds("", "{ type: integer, format: uint8 }", json!([0, 255]), json!([-1, 256, 1.5]));
    holds("", "{ type: integer, format: int32, minimum: 5 }", json!([5]), json!([4, 2147483648_i64]));
    holds("", "{ type: integer, asString: true }", json!(["-9007199254740993"]), json!([1, "1.0", "01"]));
    holds("", "{ schema: { type: integer, format: uint8 } }", json!([255]), json!([256]));
}

#[test]
fn a_tagged_union_takes_each_variant_under_its_own_tag() {
    holds(
        "U: { tag: kind, oneOf: { leaf: {}, pair: Pair } }, Pair: { fields: { left: U } }",
        "U",
        json!([{ "kind": "leaf" }, { "kind": "pair", "left": { "kind": "leaf" } }]),
        json!([{}, { "kind": "leaf", "left": { "kind": "leaf" } }, { "kind": "pair", "left": {} }]),
    );
}

#[test]
fn included_fields_bring_their_rules_and_may_arrive_by_two_paths() {
    let optional = "{ type: integer, optional: true }";
    holds(
        &format!(
            "A: {{ fields: {{ a: {optional}, b: {optional} }}, rules: {{ requires: {{ a: b }} }} }}, B: {{ include: A }}"
        ),
        "{ include: [A, B], fields: { c: string } }",
        json!([{ "c": "" }, { "a": 1, "b": 2, "c": "" }]),
        json!([{ "a": 1, "c": "" }, { "c": "", "d": 1 }]),
    );
}

#[test]
fn rules_are_listed_as_sentences_and_not_as_keywords() {
    let tool = listed(&model(
        "types:
           Range:
             fields: { from: { type: integer, optional: true }, to: { type: integer, optional: true } }
             rules: { atLeastOne: [from, to] }
\ntools: { a: { effect: read, description: Reads., input: Range, output: { fields: { r: { type: Range, description: Own. } } } } }",
    ));
    assert_eq!(tool["description"], "Reads. Give at least one of `from`, `to`.");
    assert_eq!(
        tool["outputSchema"]["properties"]["r"]["description"],
        "Own. Give at least one of `from`, `to`."
    );
    assert!(!tool.to_string().contains("x-rules"));
}

#[test]
fn raw_schemas_keep_their_own_references_side_by_side() {
    let tree = |leaf| {
        format!("{{ schema: {{ anyOf: [{{ const: {leaf} }}, {{ type: array, items: {{ $ref: '#' }} }}] }} }}")
    };
    holds(
        "",
        &format!("{{ fields: {{ a: {}, b: {} }} }}", tree("1"), tree("2")),
        json!([{ "a": [[1]], "b": [[2]] }]),
        json!([{ "a": [[2]], "b": [[2]] }, { "a": [[1]], "b": [[1]] }]),
    );
    let narrowed =
        "{ schema: { $ref: '#/definitions/n', maximum: 5, definitions: { n: { minimum: 2, maximum: 9 } } } }";
    holds("", narrowed, json!([2, 5]), json!([1, 6]));
}

#[test]
fn a_type_without_recursion_is_listed_without_references() {
    let model = library();
    assert!(!listed(&model).to_string().contains("$ref"));
}

#[test]
fn a_root_union_is_one_flat_object_that_takes_every_variant() {
    let model = model(
        "tools:
           a:
             effect: read
             output:
               tag: kind
               oneOf:
                 text: { fields: { id: string, value: string, note: { type: string, untrusted: true } } }
                 count: { fields: { id: string, value: integer }, open: true }",
    );
    let schema = listed(&model)["outputSchema"].take();
    assert_eq!((&schema["type"], schema.get("anyOf")), (&json!("object"), None));
    assert_eq!(schema["required"], json!(["kind", "id", "value"]));
    let validator = Validator::new(schema).unwrap();
    assert!(
        validator
            .is_valid(&json!({ "kind": "text", "id": "1", "value": "a", "note": "b", "dataNotice": "c" }))
    );
    assert!(validator.is_valid(&json!({ "kind": "count", "id": "1", "value": 2, "note": 3 })));
    assert!(!validator.is_valid(&json!({ "kind": "other", "id": "1", "value": 2 })));
}
