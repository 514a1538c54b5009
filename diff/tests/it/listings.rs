use serde_json::{Value, json};
use toolspec_diff::Impact::{self, Breaking, Compatible, Wording};
use toolspec_diff::{Change, listings};

use crate::lines;

fn changes(key: &str, old: &Value, new: &Value) -> Vec<Change> {
    listings(&[json!({ "name": "t", key: old })], &[json!({ "name": "t", key: new })])
}

fn worst(key: &str, old: &Value, new: &Value) -> Option<Impact> {
    changes(key, old, new).first().map(|change| change.impact)
}

/// The verdicts as an input and as an output, each forwards and backwards.
fn verdicts(old: &Value, new: &Value) -> [Option<Impact>; 4] {
    let (input, output) = ("inputSchema", "outputSchema");
    [worst(input, old, new), worst(input, new, old), worst(output, old, new), worst(output, new, old)]
}

fn variant(tag: &str) -> Value {
    json!({ "type": "object", "properties": { "kind": { "const": tag } }, "required": ["kind"] })
}

fn tree(leaf: Value) -> Value {
    let node =
        json!({ "properties": { "leaf": leaf, "children": { "items": { "$ref": "#/$defs/a%20node" } } } });
    json!({ "$ref": "#/$defs/a%20node", "$defs": { "a node": node } })
}

#[test]
fn a_narrower_schema_breaks_as_an_input_and_a_wider_one_as_an_output() {
    let ruled = |rules| json!({ "properties": { "a": {}, "b": {} }, "x-rules": rules });
    for (wide, narrow) in [
        (json!({ "properties": { "a": {} } }), json!({ "properties": { "a": {} }, "required": ["a"] })),
        (json!({ "enum": ["a", "b"] }), json!({ "const": "a" })),
        (json!({ "type": "string" }), json!({ "enum": ["a"] })),
        (json!({ "type": "number" }), json!({ "type": "integer" })),
        (json!({}), json!({ "type": "string" })),
        (json!({ "type": ["string", "null"] }), json!({ "type": "string" })),
        (json!({ "maximum": 9_007_199_254_740_993_u64 }), json!({ "maximum": 9_007_199_254_740_992_u64 })),
        (json!({ "minimum": 0 }), json!({ "exclusiveMinimum": 0 })),
        (json!({ "multipleOf": 2 }), json!({ "multipleOf": 4 })),
        (json!({ "minLength": 1 }), json!({ "minLength": 2 })),
        (json!({}), json!({ "pattern": "^a" })),
        (json!({}), json!({ "format": "date" })),
        (json!({ "uniqueItems": false }), json!({ "uniqueItems": true })),
        (json!({ "items": {} }), json!({ "items": { "maxItems": 3 } })),
        (json!({ "additionalProperties": true }), json!({ "additionalProperties": false })),
        (json!({}), json!({ "additionalProperties": { "type": "string" } })),
        (json!({ "oneOf": [variant("a"), variant("b")] }), json!({ "oneOf": [variant("b")] })),
        (json!({ "anyOf": [{ "pattern": "a" }, { "pattern": "b" }] }), json!({ "pattern": "b" })),
        (json!({ "allOf": [{ "minimum": 1 }] }), json!({ "allOf": [{ "minimum": 1 }, { "maximum": 2 }] })),
        (tree(json!({ "type": "number" })), tree(json!({ "type": "integer" }))),
        (ruled(json!([{ "atLeastOne": ["a", "b"] }])), ruled(json!([{ "exactlyOne": ["a", "b"] }]))),
    ] {
        let expected = [Breaking, Compatible, Compatible, Breaking].map(Some);
        assert_eq!(verdicts(&wide, &narrow), expected, "{wide} to {narrow}");
    }
}

#[test]
fn what_cannot_be_classified_is_breaking_every_way() {
    let negated = |limit| json!({ "not": { "$ref": "#/$defs/a" }, "$defs": { "a": { "maximum": limit } } });
    let elsewhere = |ty| json!({ "$ref": "#a", "$defs": { "a": { "$anchor": "a", "type": ty } } });
    for (old, new) in [
        (json!({ "pattern": "^a" }), json!({ "pattern": "^b" })),
        (json!({ "type": "string" }), json!({ "type": "integer" })),
        (json!({ "default": 1 }), json!({ "default": 2 })),
        (json!({ "x-header": "a" }), json!({ "x-header": "b" })),
        (
            json!({ "oneOf": [{ "maximum": 1 }, { "minimum": 5 }] }),
            json!({ "oneOf": [{ "maximum": 6 }, { "minimum": 5 }] }),
        ),
        (json!({ "$ref": "#" }), json!({ "$ref": "#", "title": "Endless" })),
        (json!({ "type": "String" }), json!({ "type": "string" })),
        (negated(1), negated(2)),
        (elsewhere("string"), elsewhere("number")),
    ] {
        assert_eq!(verdicts(&old, &new), [Some(Breaking); 4], "{old} to {new}");
    }
}

#[test]
fn another_spelling_of_a_schema_is_no_change() {
    let only = |key: &str| json!({ "type": "object", "properties": { key: {} }, "required": [key], "additionalProperties": false });
    let unrolled = json!({ "properties": { "leaf": {}, "children": { "items": { "$ref": "#" } } } });
    for (old, new) in [
        (
            json!({ "enum": ["a", "b"] }),
            json!({ "oneOf": [{ "const": "b" }, { "type": "string", "const": "a" }] }),
        ),
        (
            json!({ "type": ["string", "null"], "description": "A name." }),
            json!({ "anyOf": [{ "type": "null" }, { "type": "string", "description": "A name." }] }),
        ),
        (json!({ "type": "integer", "minimum": 1.0 }), json!({ "type": "integer", "exclusiveMinimum": 0 })),
        (
            json!({ "required": ["a", "b"], "properties": {} }),
            json!({ "required": ["b", "a"], "minProperties": 0 }),
        ),
        (json!({ "anyOf": [variant("a"), variant("b")] }), json!({ "oneOf": [variant("b"), variant("a")] })),
        (tree(json!({})), unrolled),
        (json!({ "anyOf": [{ "not": {} }, { "type": "null" }] }), json!({ "type": "null" })),
        (
            json!({ "type": "integer", "format": "uint8" }),
            json!({ "type": "integer", "minimum": 0, "maximum": 255 }),
        ),
        (json!({ "oneOf": [only("a"), only("b")] }), json!({ "anyOf": [only("a"), only("b")] })),
    ] {
        assert_eq!(verdicts(&old, &new), [None; 4], "{old} to {new}");
    }
}

#[test]
fn a_field_may_come_but_not_go() {
    for is_open in [true, false] {
        let object = |fields| json!({ "properties": fields, "additionalProperties": is_open });
        let (old, new) = (object(json!({})), object(json!({ "a": { "type": "string" } })));
        assert_eq!(verdicts(&old, &new), [Compatible, Breaking, Compatible, Breaking].map(Some));
    }
}

#[test]
fn a_change_inside_recursion_is_reported_once_at_its_path() {
    let (old, new) =
        (tree(json!({ "maxLength": 9 })), tree(json!({ "maxLength": 5, "description": "Text." })));
    assert_eq!(
        lines(&changes("inputSchema", &old, &new)),
        [
            "breaking t input.leaf: maxLength changed from 9 to 5",
            "wording t input.leaf: description set to \"Text.\""
        ]
    );
}

#[test]
fn wording_under_any_keyword_is_only_wording() {
    let negated = |text| json!({ "not": { "description": text, "type": "string" } });
    assert_eq!(verdicts(&negated("Old."), &negated("New.")), [Some(Wording); 4]);
}

#[test]
fn a_schema_of_endless_combinations_is_given_up_as_breaking() {
    let choices = vec![json!({ "anyOf": [{ "minimum": 1 }, { "maximum": 0 }] }); 60];
    let found = changes("inputSchema", &json!({ "allOf": choices }), &json!({ "allOf": choices[1..] }));
    assert_eq!(
        lines(&found),
        ["breaking t input: a change in a schema of too many combinations, which cannot be classified"]
    );
}

#[test]
fn absent_hints_have_the_protocols_defaults() {
    let spelled = json!({ "readOnlyHint": false, "destructiveHint": true, "openWorldHint": true });
    assert_eq!(changes("annotations", &json!({}), &spelled), []);
    assert_eq!(
        lines(&changes("annotations", &json!({ "readOnlyHint": true }), &json!({}))),
        ["breaking t effect: changed from read to destructive"]
    );
}

#[test]
fn an_unknown_key_of_a_tool_is_not_passed_over() {
    assert_eq!(worst("execution", &json!({}), &json!({ "taskSupport": "required" })), Some(Breaking));
}

#[test]
fn an_older_draft_or_a_terser_spelling_of_a_schema_is_no_change() {
    let text = json!({ "type": "string" });
    for (old, new) in [
        (json!({ "minimum": 0, "exclusiveMinimum": true }), json!({ "exclusiveMinimum": 0 })),
        (
            json!({ "items": [text], "additionalItems": false }),
            json!({ "prefixItems": [text], "items": false }),
        ),
        (json!({ "items": [text, { "$ref": "#/items/0" }] }), json!({ "prefixItems": [text, text] })),
        (json!({ "type": "object", "required": null }), json!({ "type": "object" })),
        (json!({ "dependencies": { "a": ["b"] } }), json!({ "dependentRequired": { "a": ["b"] } })),
        (json!({ "required": ["a"] }), json!({ "properties": { "a": {} }, "required": ["a"] })),
    ] {
        assert_eq!(verdicts(&old, &new), [None; 4], "{old}");
    }
    assert_eq!(worst("inputSchema", &json!({}), &json!({ "type": "object", "properties": {} })), None);
}
