//! The keywords of one schema that hold no other schema, in JSON Schema 2020-12. A keyword whose
//! value is of the wrong type is left out, so the result is always a valid schema.

use indexmap::IndexSet;
use serde_json::{Map, Number, Value};

use crate::document::Node;

pub(crate) const DESCRIPTION_CHARS: usize = 600;
const ENUM_BYTES: usize = 6000;
const VALUE_DEPTH: usize = 8;

pub(crate) fn json_type(name: &str) -> Option<&'static str> {
    ["string", "integer", "number", "boolean", "array", "object", "null"]
        .into_iter()
        .find(|known| known.eq_ignore_ascii_case(name.trim()))
}

pub(crate) fn is_small(value: &Value) -> bool {
    weigh(value, 300).is_some()
}

/// About the length of the value as JSON, or `None` as soon as that passes `limit` or it nests deeply.
pub(super) fn weigh(value: &Value, limit: usize) -> Option<usize> {
    weigh_within(value, limit, VALUE_DEPTH)
}

fn weigh_within(value: &Value, limit: usize, depth: usize) -> Option<usize> {
    let add =
        |sum: usize, item| Some(sum + weigh_within(item, limit.checked_sub(sum)?, depth.checked_sub(1)?)?);
    let weight = match value {
        Value::String(text) => text.len() + 3,
        Value::Array(items) => items.iter().try_fold(3, add)?,
        Value::Object(entries) => {
            entries.iter().try_fold(3, |sum, (key, item)| add(sum + key.len() + 3, item))?
        }
        _ => 6,
    };
    (weight <= limit).then_some(weight)
}

/// Generators write the null arm of a union as `nullable: true` and nothing else.
pub(super) fn is_null_arm(source: &Value) -> bool {
    is_nullable(source) && source.entries().nth(1).is_none()
}

pub(super) fn is_nullable(source: &Value) -> bool {
    source["nullable"].is_on() || source["x-nullable"].is_on()
}

pub(super) fn types(source: &Value) -> Option<Value> {
    let mut names: IndexSet<_> = source["type"].texts().take(20).filter_map(json_type).collect();
    if is_nullable(source) && !names.is_empty() {
        names.insert("null");
    }
    match names.len() {
        0 => None,
        1 => Some(names[0].into()),
        _ => Some(names.into_iter().collect()),
    }
}

pub(super) fn translate(source: &Value) -> Map<String, Value> {
    let mut schema = Map::from_iter(types(source).map(|types| ("type".to_owned(), types)));
    for (keyword, value) in source.entries().take(100) {
        let keyword = match keyword.as_str() {
            "minimum" if source["exclusiveMinimum"].is_on() => "exclusiveMinimum",
            "maximum" if source["exclusiveMaximum"].is_on() => "exclusiveMaximum",
            "example" if !value.is_object() => "examples",
            other => other,
        };
        schema.extend(read(source, keyword, value).map(|value| (keyword.to_owned(), value)));
    }
    schema
}

fn read(source: &Value, keyword: &str, value: &Value) -> Option<Value> {
    let each = |items: &[Value]| items.iter().map(|item| as_declared(source, item)).collect();
    match keyword {
        "description" => value.is_string().then(|| value.prose(DESCRIPTION_CHARS).into()),
        "minimum" | "maximum" | "exclusiveMinimum" | "exclusiveMaximum" => number(value),
        "multipleOf" => number(value).filter(|step| step.as_f64() > Some(0.0)),
        "minLength" | "maxLength" | "minItems" | "maxItems" | "minProperties" | "maxProperties" => {
            number(value).filter(Value::is_u64)
        }
        "uniqueItems" | "deprecated" => value.is_on().then_some(Value::Bool(true)),
        "format" | "pattern" | "contentEncoding" => {
            value.as_str().filter(|text| text.len() <= 2000).map(Value::from)
        }
        "default" | "const" => is_small(value).then(|| as_declared(source, value)),
        "examples" if !is_small(value) || value.is_object() => None,
        "examples" if source.get("examples") == Some(value) && value.is_array() => Some(each(value.items())),
        "examples" => Some(each(std::slice::from_ref(value))),
        "enum" if !value.items().is_empty() && weigh(value, ENUM_BYTES).is_some() => {
            let null = (is_nullable(source) && !value.items().contains(&Value::Null)).then_some(Value::Null);
            Some(each(&[value.items(), null.as_slice()].concat()))
        }
        _ => None,
    }
}

/// A number, also when it is written as `"100"` or `100.0`.
fn number(value: &Value) -> Option<Value> {
    let number: Number = value.prose(40).parse().ok()?;
    let whole = number.as_f64().filter(|float| number.is_f64() && float.fract() == 0.0 && float.abs() < 1e15);
    Some(whole.map_or(number.into(), |whole| (whole as i64).into()))
}

/// Quotes come and go in hand-written documents: `enum: [1, 2]` is common under `type: string`.
fn as_declared(source: &Value, value: &Value) -> Value {
    let converted = match source["type"].as_str() {
        Some("string") if value.is_number() || value.is_boolean() => Some(value.to_string().into()),
        Some("integer" | "number") => number(value),
        Some("boolean") => value.flag().map(Value::Bool),
        _ => None,
    };
    converted.unwrap_or_else(|| value.clone())
}
