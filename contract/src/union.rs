//! Which of a schema's alternatives a value may have been meant for. Repair and diagnosis both ask that
//! of a value that is not valid.

use serde_json::{Map, Value};

use crate::schema;

/// How many references and unions are followed at one place, which ends a cycle of them.
const MAX_INDIRECTION: usize = 16;

/// The schema that takes any value.
pub(crate) static ANYTHING: Value = Value::Bool(true);

/// The variants of `schema`, if it is a union.
pub(crate) fn variants(schema: &Value) -> Option<&[Value]> {
    schema.get("anyOf").or_else(|| schema.get("oneOf"))?.as_array().map(Vec::as_slice)
}

/// The plain schemas that `schemas` stand for, last first, with references followed and unions opened.
pub(crate) fn alternatives<'a>(
    root: &'a Value,
    schemas: impl IntoIterator<Item = &'a Value>,
) -> Vec<&'a Value> {
    let mut plain: Vec<&Value> = Vec::new();
    let mut pending: Vec<_> = schemas.into_iter().map(|schema| (schema, 0)).collect();
    while let Some((schema, depth)) = pending.pop() {
        if depth == MAX_INDIRECTION {
            return vec![&ANYTHING];
        } else if let Some(target) = schema::referent(schema, root) {
            pending.push((target, depth + 1));
        } else if let Some(branches) = variants(schema).filter(|_| schema.get("properties").is_none()) {
            pending.extend(branches.iter().map(|branch| (branch, depth + 1)));
        } else if !plain.iter().any(|seen| std::ptr::eq(*seen, schema)) {
            plain.push(schema);
        }
    }
    plain
}

/// Whether `fields` has, for each property with one possible value, that value or none.
pub(crate) fn tag_fits(object: &Value, fields: &Map<String, Value>) -> bool {
    object["properties"].as_object().into_iter().flatten().all(|(key, schema)| {
        match (schema["enum"].as_array().map(Vec::as_slice), fields.get(key)) {
            (Some([tag]), Some(Value::String(text))) if !tag.is_string() => {
                text.parse::<Value>().is_ok_and(|given| given == *tag)
            }
            (Some([tag]), Some(given)) => given == tag || given.is_null(),
            _ => true,
        }
    })
}

/// Whether `schema` takes some value of the JSON type `found`.
pub(crate) fn admits(schema: &Value, found: &str) -> bool {
    let covers = |name: &Value| name == found || (name == "number" && found == "integer");
    match (&schema["type"], &schema["enum"]) {
        (_, Value::Array(values)) => values.iter().any(|value| type_of(value) == found),
        (Value::Array(names), _) => names.iter().any(covers),
        (Value::Null, _) => *schema != false,
        (name, _) => covers(name),
    }
}

pub(crate) fn type_of(value: &Value) -> &'static str {
    match value {
        Value::Null => "null",
        Value::Bool(_) => "boolean",
        Value::Number(number) if number.as_f64().is_some_and(|number| number.fract() == 0.0) => "integer",
        Value::Number(_) => "number",
        Value::String(_) => "string",
        Value::Array(_) => "array",
        Value::Object(_) => "object",
    }
}
