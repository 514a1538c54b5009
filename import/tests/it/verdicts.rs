//! The source's schema and the imported one take the same arguments, or a note says otherwise.

use fastrand::Rng;
use serde_json::{Value, json};
use toolspec_codegen::{Model, emit};
use toolspec_contract::Validator;

use crate::{import_input, model, random, text};

/// The validator that a server runs for `tool`.
pub fn enforced(model: &Model, tool: &str) -> Validator {
    Validator::new(emit::schema::of_named(model, &model.tools()[tool].input)).unwrap()
}

/// Compares verdicts on `rounds` generated arguments, and gives how many were invalid and valid.
pub fn compare(source: &Value, ours: &Validator, rng: &mut Rng, rounds: u32) -> Result<[usize; 2], Value> {
    let theirs = jsonschema::validator_for(source).unwrap();
    let mut counts = [0; 2];
    for round in 0..rounds {
        let arguments = random::value(rng, source, source, [4, 15, 1000][round as usize % 3], 0);
        let verdict = theirs.is_valid(&arguments);
        if arguments.is_object() && verdict != ours.is_valid(&arguments) {
            return Err(arguments);
        }
        counts[usize::from(verdict)] += usize::from(arguments.is_object());
    }
    Ok(counts)
}

#[test]
fn random_schemas_import_and_keep_their_verdicts() {
    let mut totals = [0; 2];
    for seed in 0..250 {
        let mut rng = Rng::with_seed(seed);
        let source = random::input(&mut rng);
        let imported = import_input(&source);
        assert!(
            imported.notes.iter().all(|note| !note.changes_verdict),
            "seed {seed}: {source}\n{}",
            text(&imported)
        );
        let counts = compare(&source, &enforced(model(&imported), "probe"), &mut rng, 90).unwrap_or_else(
            |arguments| panic!("seed {seed}: {arguments} under {source}\n{}", text(&imported)),
        );
        totals = [totals[0] + counts[0], totals[1] + counts[1]];
    }
    assert!(totals.iter().all(|count| *count > 3_000), "{totals:?}");
}

#[track_caller]
fn check(schema: Value, valid: Value, invalid: Value, difference: Option<&str>) {
    let imported = import_input(&schema);
    let (ours, shown) = (enforced(model(&imported), "probe"), text(&imported));
    assert!(ours.is_valid(&valid) && !ours.is_valid(&invalid), "{shown}");
    assert!(difference.map_or(!shown.contains("differs:"), |words| shown.contains(words)), "{shown}");
}

fn field(schema: Value) -> Value {
    json!({ "type": "object", "properties": { "n": schema } })
}

#[test]
fn an_object_stays_open_unless_it_is_closed() {
    let closed = json!({ "type": "object", "properties": {}, "additionalProperties": false });
    check(field(closed), json!({ "more": 1 }), json!({ "n": { "more": 1 } }), None);
}

#[test]
fn a_pointer_to_the_field_itself_becomes_a_named_and_boxed_type() {
    let schema = field(field(json!({ "$ref": "#/properties/n" })));
    check(schema.clone(), json!({ "n": { "n": { "n": {} } } }), json!({ "n": { "n": { "n": 1 } } }), None);
    assert!(
        emit::rust::emit(model(&import_input(&schema)))
            .values()
            .any(|file| file.contains("pub n: Option<Box<N>>"))
    );
}

#[test]
fn escaped_pointers_and_anchors_resolve() {
    for reference in ["#/definitions/a~1b%20c", "#count"] {
        let mut schema = field(json!({ "$ref": reference }));
        schema["definitions"] = json!({ "a/b c": { "$anchor": "count", "type": "integer" } });
        check(schema, json!({ "n": 1 }), json!({ "n": "1" }), None);
    }
}

#[test]
fn the_words_of_older_drafts_are_translated() {
    let bound = json!({ "type": "number", "minimum": 0, "exclusiveMinimum": true });
    check(field(bound), json!({ "n": 1 }), json!({ "n": 0 }), None);
    let tuple = json!({ "type": "array", "items": [{ "type": "string" }], "additionalItems": false });
    check(field(tuple), json!({ "n": ["a"] }), json!({ "n": ["a", "b"] }), None);
    let needs = json!({ "properties": { "a": {}, "b": {} }, "dependencies": { "a": ["b"] } });
    check(needs, json!({ "b": 1 }), json!({ "a": 1 }), None);
}

#[test]
fn a_root_that_is_a_reference_or_an_all_of_becomes_one_record() {
    let base = json!({ "type": "object", "properties": { "a": { "type": "string" } }, "required": ["a"] });
    let schema = json!({ "allOf": [{ "$ref": "#/$defs/Base" }, field(json!({ "type": "integer" }))], "$defs": { "Base": base } });
    check(schema, json!({ "a": "", "n": 1 }), json!({ "n": 1 }), None);
    check(json!({ "$ref": "#/$defs/Base", "$defs": { "Base": base } }), json!({ "a": "" }), json!({}), None);
}

#[test]
fn what_cannot_be_enforced_is_reported_with_its_place() {
    let lookahead = json!({ "type": "string", "pattern": "^(?!tmp)[a-z]+$" });
    let report = "Check it in the handler\n    probe input.n";
    check(field(lookahead.clone()), json!({ "n": "tmp" }), json!({ "n": 1 }), Some(report));
    check(
        field(lookahead),
        json!({ "n": "a" }),
        json!({ "n": 1 }),
        Some("`^(?!tmp)[a-z]+$` is not enforced"),
    );
    let remote = json!({ "type": "string", "$ref": "other.json" });
    check(field(remote), json!({ "n": "" }), json!({ "n": 1 }), Some("`other.json` cannot be followed"));
    let broken = json!({ "type": "string", "required": true });
    check(field(broken), json!({}), json!({ "n": 1 }), Some("`required: true` is not valid"));
    let mut conditional = field(json!({ "type": "integer" }));
    conditional["patternProperties"] = json!({ "^x": { "type": "string" } });
    conditional["additionalProperties"] = false.into();
    check(conditional, json!({ "x": "" }), json!({ "n": "" }), Some("`patternProperties` at the root"));
    let union = json!({ "oneOf": [field(json!({ "type": "integer" })), field(json!({ "type": "string" }))] });
    check(union, json!({ "n": "" }), json!({ "n": true }), Some("clients refuse `oneOf` at the root"));
}

#[test]
fn what_is_enforced_beyond_the_source_is_reported() {
    let (date, small) =
        (json!({ "type": "string", "format": "date" }), json!({ "type": "integer", "format": "uint8" }));
    check(field(date), json!({ "n": "2020-01-01" }), json!({ "n": "soon" }), Some("the format `date`"));
    check(field(small), json!({ "n": 255 }), json!({ "n": 256 }), Some("the format `uint8`"));
    let nullable = json!({ "type": "string", "nullable": true });
    check(field(nullable), json!({ "n": null }), json!({ "n": 1 }), Some("null is accepted"));
}

#[test]
fn references_that_multiply_or_loop_are_imported_all_the_same() {
    let link =
        |number: usize| json!({ "allOf": [{ "$ref": format!("#/$defs/T{number}") }], "type": "object" });
    let pair = |number: usize| {
        (format!("T{number}"), json!({ "properties": { "a": link(number + 1), "b": link(number + 1) } }))
    };
    let mut schema = field(link(0));
    schema["$defs"] = (0..30).map(pair).chain([("T30".to_owned(), json!({}))]).collect();
    check(schema, json!({ "n": { "a": {} } }), json!({ "n": { "a": 1 } }), None);
    let mut endless = field(json!({ "$ref": "#/properties/n" }));
    endless["required"] = json!(["n"]);
    check(endless, json!({ "n": 1 }), json!({}), Some("leads only to itself"));
}
