//! The random specs that the build script made. That this module compiles is half of the test.

#![deny(warnings)]

use fastrand::Rng;
use serde_json::{Map, Value, json};
use toolspec::testing::Client;

type Seeded = (u64, fn() -> toolspec::Server);

include!(concat!(env!("OUT_DIR"), "/random.rs"));

const VALUES_PER_TOOL: usize = 40;

#[tokio::test]
async fn invariant_3_a_checked_spec_compiles_without_warnings_and_its_values_arrive_intact() {
    let (mut wanted, mut tried) = (0, 0);
    for (seed, server) in SPECS {
        let (server, mut rng) = (server(), Rng::with_seed(*seed));
        let client = Client::new(&server, "main", None);
        assert_eq!(client.tools().await.unwrap().len(), 6, "seed {seed}");
        for tool in server.api().operations() {
            let schema: Value = tool.input.parse().unwrap();
            let listed = jsonschema::validator_for(&schema).unwrap();
            wanted += VALUES_PER_TOOL;
            for given in (0..VALUES_PER_TOOL).filter_map(|_| sample(&mut rng, &schema, &schema, 0)) {
                assert!(listed.is_valid(&given), "seed {seed}: {given} was not drawn from {schema}");
                let echoed = client.call(tool.name, given.clone()).await;
                let echoed = echoed.unwrap_or_else(|failure| panic!("seed {seed}: {given} gave {failure:?}"));
                assert!(intact(&given, &echoed, &schema), "seed {seed}: {given} became {echoed}");
                tried += 1;
            }
        }
    }
    assert!(tried * 2 > wanted, "only {tried} of {wanted} values could be drawn");
}

/// A value that `schema` accepts, or none if the draw went too deep.
fn sample(rng: &mut Rng, root: &Value, schema: &Value, depth: usize) -> Option<Value> {
    if depth > 12 {
        return None;
    } else if let Some(target) = schema["$ref"].as_str() {
        return sample(rng, root, root.pointer(&target[1..]).unwrap(), depth);
    } else if let Some(variants) = schema["anyOf"].as_array() {
        let variant = rng.choice(variants)?;
        return sample(rng, root, variant, depth + 1);
    } else if let Some(values) = schema["enum"].as_array() {
        return rng.choice(values).cloned();
    }
    let kind = schema["type"].as_array().map_or(&schema["type"], |kinds| rng.choice(kinds).unwrap());
    let count = if depth < 4 { rng.usize(..3) } else { 0 };
    let anything = [json!(null), json!("20"), json!([1.5, { "a": null }]), json!(u64::MAX)];
    match kind.as_str() {
        None => rng.choice(anything),
        Some("null") => Some(Value::Null),
        Some("boolean") => Some(rng.bool().into()),
        Some("number") => {
            rng.choice([json!(0.1), json!(-3), json!(f64::MAX), json!(5e-324), json!(rng.clone().f64())])
        }
        Some("integer") => {
            let least = schema.get("minimum").cloned().unwrap_or(i64::MIN.into());
            let widest = if least == 0 { json!(u64::MAX) } else { json!(i64::MAX) };
            rng.choice([least, json!(20.0), schema.get("maximum").cloned().unwrap_or(widest)])
        }
        Some("string") if schema.get("pattern").is_some() => Some(rng.i64(0..).to_string().into()),
        Some("string") => {
            rng.choice(["", "null", "{\"a\":1}", "20", "\"\\\n\0", "größe 🦀"]).map(Value::from)
        }
        Some("array") => (0..count).map(|_| sample(rng, root, &schema["items"], depth + 1)).collect(),
        Some(_) => {
            let mut object = Map::new();
            let required = schema["required"].as_array().map_or(&[][..], Vec::as_slice);
            for (key, property) in schema["properties"].as_object()? {
                if required.iter().any(|one| one == key) || (depth < 4 && rng.bool()) {
                    object.insert(key.clone(), sample(rng, root, property, depth + 1)?);
                }
            }
            let others = &schema["additionalProperties"];
            for at in (0..count).filter(|_| *others != false) {
                object.insert(format!("other {at}"), sample(rng, root, others, depth + 1)?);
            }
            Some(object.into())
        }
    }
}

/// Whether `echoed` is `given`, with nothing added but defaults.
fn intact(given: &Value, echoed: &Value, schema: &Value) -> bool {
    match (given, echoed) {
        (Value::Object(given), Value::Object(echoed)) => {
            given.keys().all(|key| echoed.contains_key(key))
                && echoed.iter().all(|(key, echoed)| match given.get(key) {
                    Some(given) => intact(given, echoed, schema),
                    None => has_default(schema, key, echoed),
                })
        }
        (Value::Array(given), Value::Array(echoed)) => {
            given.len() == echoed.len() && given.iter().zip(echoed).all(|(a, b)| intact(a, b, schema))
        }
        (Value::Number(given), Value::Number(echoed)) if given.is_f64() || echoed.is_f64() => {
            given.as_f64() == echoed.as_f64()
        }
        _ => given == echoed,
    }
}

fn has_default(schema: &Value, key: &str, default: &Value) -> bool {
    match schema {
        Value::Object(keywords) => {
            schema[key].get("default") == Some(default)
                || keywords.values().any(|inner| has_default(inner, key, default))
        }
        Value::Array(variants) => variants.iter().any(|variant| has_default(variant, key, default)),
        _ => false,
    }
}
