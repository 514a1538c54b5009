//! Random schemas and random edits, with the real validator as the judge.

use fastrand::Rng;
use serde_json::{Map, Value, json};
use toolspec_contract::Validator;
use toolspec_diff::{Impact, listings};

fn pick(rng: &mut Rng, choices: Value) -> Value {
    rng.choice(choices.as_array().unwrap()).unwrap().clone()
}

/// An object that is open to anything declares both of the fields, since declaring another there is the
/// one narrowing that counts as compatible.
fn schema(rng: &mut Rng, depth: u32) -> Value {
    let inner = |rng: &mut Rng| match rng.u8(..6) {
        0 => json!({ "$ref": "#/$defs/node" }),
        _ => schema(rng, depth - 1),
    };
    let mut schema = match rng.u8(..if depth == 0 { 4 } else { 11 }) {
        0 => pick(rng, json!([{}, { "type": "boolean" }, { "type": ["string", "null"] }, { "const": true }])),
        1 => json!({ "type": pick(rng, json!(["integer", "number", "string"])) }),
        2 => json!({ "enum": [scalar(rng), scalar(rng)] }),
        3 => json!({ "const": scalar(rng) }),
        4 => json!({ "type": "array", "items": inner(rng) }),
        5 | 6 => {
            let rest = pick(rng, json!([true, false, false, { "type": "string" }]));
            let mut fields = Map::new();
            for name in ["a", "b"] {
                if rest == true || rng.bool() {
                    fields.insert(name.into(), inner(rng));
                }
            }
            json!({ "type": "object", "properties": fields, "additionalProperties": rest })
        }
        7 => json!({ "not": schema(rng, depth - 1) }),
        choice => {
            json!({ ["anyOf", "oneOf", "allOf"][usize::from(choice - 8)]: [schema(rng, depth - 1), schema(rng, depth - 1)] })
        }
    };
    for _ in 0..rng.u8(..3) {
        constrain(rng, &mut schema);
    }
    schema
}

fn constrain(rng: &mut Rng, schema: &mut Value) {
    let (keyword, choices) = match rng.u8(..8) {
        0 | 1 => (
            pick(rng, json!(["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"])),
            json!([0, 1, 1.5, 2]),
        ),
        2 => (
            pick(rng, json!(["minLength", "maxLength", "minItems", "maxItems", "maxProperties"])),
            json!([0, 1, 2]),
        ),
        3 => (json!("multipleOf"), json!([1, 2, 4])),
        4 => (json!("pattern"), json!(["^a", "b$"])),
        5 => (json!("required"), json!([[], ["a"], ["a", "b"]])),
        6 => (json!("uniqueItems"), json!([true, false])),
        _ => (
            json!("x-rules"),
            json!([[{ "exactlyOne": ["a", "b"] }], [{ "atLeastOne": ["a", "b"] }], [{ "conflicts": ["a", "c"] }]]),
        ),
    };
    schema[keyword.as_str().unwrap()] = pick(rng, choices);
}

/// Replaces one subschema, or changes one of its constraints.
fn edit(rng: &mut Rng, root: &mut Value) {
    let mut count = 0;
    toolspec_contract::schema::walk_mut(root, &mut |_| count += 1);
    let (chosen, mut at) = (rng.usize(1..count), 0);
    toolspec_contract::schema::walk_mut(root, &mut |node| {
        if at == chosen && node.is_object() {
            match rng.u8(..4) {
                0 => *node = schema(rng, 1),
                1 => *node = json!({ "anyOf": [node.take(), schema(rng, 1)] }),
                2 => node
                    .as_object_mut()
                    .unwrap()
                    .retain(|key, _| key.ends_with("roperties") || key == "type" || rng.bool()),
                _ => constrain(rng, node),
            }
        }
        at += 1;
    });
}

fn scalar(rng: &mut Rng) -> Value {
    pick(rng, json!([null, true, false, 0, 1, 1.5, 2, 4, -1, "", "a", "b", "ab", "abc"]))
}

fn value(rng: &mut Rng, depth: u32) -> Value {
    match rng.u8(..if depth == 0 { 1 } else { 4 }) {
        0 | 1 => scalar(rng),
        2 => (0..rng.u8(..3)).map(|_| value(rng, depth - 1)).collect(),
        _ => {
            let names: Vec<_> = ["a", "b", "c"].into_iter().filter(|_| rng.bool()).collect();
            names.into_iter().map(|name| (name, value(rng, depth - 1))).collect()
        }
    }
}

#[test]
fn an_input_change_that_is_not_breaking_refuses_no_value_that_was_accepted() {
    let mut rng = Rng::with_seed(3);
    let values: Vec<_> = (0..400).map(|_| value(&mut rng, 3)).collect();
    let (mut harmless, mut refusing) = (0, 0);
    for _ in 0..4000 {
        let node = schema(&mut rng, 2);
        let old = json!({ "allOf": [schema(&mut rng, 2)], "$defs": { "node": { "type": "array", "items": node } } });
        let mut new = old.clone();
        edit(&mut rng, &mut new);
        let [before, after] = [&old, &new].map(|schema| Validator::new(schema.clone()).unwrap());
        let lost = values.iter().find(|value| before.is_valid(value) && !after.is_valid(value));
        let tool = |schema| [json!({ "name": "t", "inputSchema": schema })];
        let changes = listings(&tool(&old), &tool(&new));
        match changes.first().map(|change| change.impact) {
            Some(Impact::Breaking) => refusing += usize::from(lost.is_some()),
            impact => {
                assert_eq!(lost, None, "{old}\n{new}\n{changes:#?}");
                harmless += usize::from(impact.is_some());
            }
        }
    }
    assert!(harmless > 300 && refusing > 300, "{harmless} compatible, {refusing} rightly breaking");
}
