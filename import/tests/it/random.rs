//! Seeded random schemas, and values that fit a schema or just miss it.

use fastrand::Rng;
use serde_json::{Value, json};

const KEYS: [&str; 6] = ["a", "b", "type", "x-id", "2fa", "children"];

fn pick(rng: &mut Rng, choices: Value) -> Value {
    rng.choice(choices.as_array().unwrap()).cloned().unwrap_or_default()
}

fn anything(rng: &mut Rng) -> Value {
    pick(
        rng,
        json!([null, true, false, 0, 1, -1, 2.5, 300, "", "a", "b", "tmp", [], ["a"], [1, 1], {}, { "a": 1 }]),
    )
}

/// A value that follows `schema`, but for a slip in one choice out of `care`.
pub fn value(rng: &mut Rng, root: &Value, schema: &Value, care: u32, depth: usize) -> Value {
    if depth > 8 || rng.u32(..care) == 0 {
        return anything(rng);
    }
    let below = |rng: &mut Rng, schema: &Value| value(rng, root, schema, care, depth + 1);
    let target = schema["$ref"].as_str().and_then(|pointer| root.pointer(pointer.strip_prefix('#')?));
    let variants = ["anyOf", "oneOf", "allOf"].iter().find_map(|keyword| schema[keyword].as_array());
    if let Some(inner) = target.or_else(|| rng.choice(variants.filter(|_| schema["properties"].is_null())?)) {
        return below(rng, inner);
    } else if let Some(fixed) = schema.get("const").or_else(|| rng.choice(schema["enum"].as_array()?)) {
        return fixed.clone();
    }
    let near = |rng: &mut Rng, keywords: &[&str]| {
        let bounds: Vec<_> = keywords.iter().filter_map(|keyword| schema[keyword].as_i64()).collect();
        let slip = if rng.u32(..care.min(4)) == 0 { rng.i64(-1..=1) } else { 0 };
        rng.choice(bounds).unwrap_or(2).saturating_add(slip)
    };
    let name =
        if schema["type"].is_array() { pick(rng, schema["type"].clone()) } else { schema["type"].clone() };
    match name.as_str().or(schema.get("properties").map(|_| "object")) {
        Some("null") => Value::Null,
        Some("boolean") => rng.bool().into(),
        Some("integer" | "number") => {
            near(rng, &["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"]).into()
        }
        Some("string") if schema.get("pattern").is_some() => {
            pick(rng, json!(["a", "ab", "0", "123e4567-e89b-12d3-a456-426614174000"]))
        }
        Some("string") => "é".repeat(near(rng, &["minLength", "maxLength"]).clamp(0, 2_000) as usize).into(),
        Some("array") => {
            (0..near(rng, &["minItems", "maxItems"]).min(30)).map(|_| below(rng, &schema["items"])).collect()
        }
        Some("object") => {
            let mut object = json!({});
            for (key, field) in schema["properties"].as_object().into_iter().flatten() {
                let is_required = schema["required"].as_array().is_some_and(|all| all.contains(&json!(key)));
                if if is_required { rng.u32(..care) > 0 } else { depth < 5 && rng.bool() } {
                    object[key] = below(rng, field);
                }
            }
            if rng.u32(..care.min(8)) == 0 {
                object["stranger"] = below(rng, &schema["additionalProperties"]);
            }
            object
        }
        _ => anything(rng),
    }
}

/// The schema of a tool's input.
pub fn input(rng: &mut Rng) -> Value {
    let mut root = object(rng, 0, false);
    root["$defs"] = json!({ "Tree": object(rng, 1, false), "Leaf": leaf(rng) });
    root
}

fn object(rng: &mut Rng, depth: usize, is_odd: bool) -> Value {
    let keys: Vec<_> = KEYS.into_iter().filter(|_| rng.u8(..5) < 2).collect();
    let mut object = json!({ "type": "object" });
    object["properties"] = keys.iter().map(|key| (*key, schema(rng, depth + 1))).collect();
    let (required, optional): (Vec<_>, Vec<_>) = keys.into_iter().partition(|_| rng.u8(..3) == 0);
    object["required"] = required.into();
    match (rng.u8(..8), &optional[..]) {
        (0..=2, _) => object["additionalProperties"] = false.into(),
        (3, _) if is_odd => object["additionalProperties"] = schema(rng, depth + 1),
        (4, [a, b, ..]) => {
            object[if rng.bool() { "oneOf" } else { "anyOf" }] =
                json!([{ "required": [a] }, { "required": [b] }])
        }
        (5, [a, b, ..]) => object["dependentRequired"] = json!({ *a: [b] }),
        (6, [a, b, ..]) => object["not"] = json!({ "required": [a, b] }),
        _ => {}
    }
    object
}

fn leaf(rng: &mut Rng) -> Value {
    pick(
        rng,
        json!([
            true, false, {}, { "type": "null" }, { "type": "boolean" }, { "type": "string" }, { "type": "object" },
            { "type": "string", "minLength": 1, "maxLength": 2.0 }, { "type": "string", "pattern": "^a" },
            { "type": "integer", "minimum": 0, "maximum": 255, "format": "uint8" }, { "type": "array" },
            { "type": "integer", "minimum": 5, "maximum": 1 }, { "type": "integer", "maximum": 1e30 },
            { "type": "number", "exclusiveMinimum": 0, "multipleOf": 0.5, "minLength": 3 }, { "minimum": 1 },
            { "type": ["string", "null"] }, { "type": ["string", "integer", "null"], "minLength": 1, "minimum": 1 },
            { "enum": ["a", "b", "a"] }, { "enum": ["a", null] }, { "type": "string", "enum": ["a", null, 1] },
            { "type": ["string", "null"], "enum": ["a", "tmp"], "maxLength": 1 }, { "enum": [1, "a"] }, { "enum": [] },
            { "type": "number", "enum": [0, 1] }, { "const": "a" }, { "const": true }, { "const": null },
            { "not": { "type": "string" } }, { "prefixItems": [{ "type": "string" }], "type": "array" },
        ]),
    )
}

fn schema(rng: &mut Rng, depth: usize) -> Value {
    let below = |rng: &mut Rng| schema(rng, depth + 1);
    let mut schema = match if depth > 3 { 0 } else { rng.u8(..14) } {
        0..=4 => leaf(rng),
        5 | 6 => object(rng, depth, true),
        7 => json!({ "type": "array", "items": below(rng), "maxItems": 2 }),
        8 => json!({ "$ref": pick(rng, json!(["#", "#/$defs/Tree", "#/$defs/Leaf"])) }),
        9 => json!({ "anyOf": [below(rng), { "type": "null" }] }),
        10 | 11 => json!({ *rng.choice(&["anyOf", "oneOf", "allOf"]).unwrap(): [below(rng), below(rng)] }),
        12 => json!({ "allOf": [{ "$ref": "#/$defs/Tree" }, object(rng, depth, true)] }),
        _ => {
            let variant = |tag| {
                let mut variant = object(rng, depth, false);
                variant["properties"]["kind"] = json!({ "const": tag });
                variant["required"].as_array_mut().unwrap().push("kind".into());
                variant
            };
            json!({ "oneOf": (["a", "b"].map(variant)) })
        }
    };
    if schema.is_object() && rng.u8(..4) == 0 {
        schema[if rng.bool() { "default" } else { "x-note" }] = anything(rng);
    }
    if schema.is_object() && rng.u8(..4) == 0 {
        schema["description"] = text(rng).into();
    }
    schema
}

/// Text made of what means something in YAML.
pub fn text(rng: &mut Rng) -> String {
    const PIECES: [&str; 28] = [
        "word",
        "longer words here",
        " ",
        " ",
        "  ",
        "\n",
        "\n\n",
        "\r\n",
        "\t",
        ": ",
        " #",
        "- ",
        "'",
        "\"",
        "\\",
        "{",
        "]",
        ",",
        "|",
        "---",
        "null",
        "1e3",
        "é",
        "\u{85}",
        "\u{a0}",
        "\u{feff}",
        "&a",
        "?",
    ];
    let (length, reach) = (*rng.choice(&[1, 3, 8, 60]).unwrap(), *rng.choice(&[5, 7, PIECES.len()]).unwrap());
    (0..length).map(|_| PIECES[rng.usize(..reach)]).collect()
}
