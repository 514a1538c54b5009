//! JSON Schema's keywords: which constrain what, and which the spec language has words for.

use serde_json::{Map, Value};

/// One level of a schema.
pub(super) type Keywords = Map<String, Value>;

pub(super) const TYPES: [&str; 7] = ["string", "integer", "number", "boolean", "array", "object", "null"];
pub(super) const BOUNDS: [&str; 4] = ["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"];
/// The annotations that a spec keeps under the same name.
pub(super) const ANNOTATIONS: [&str; 3] = ["title", "deprecated", "examples"];

const GENERAL: [&str; 11] =
    ["type", "enum", "const", "$ref", "anyOf", "oneOf", "allOf", "not", "if", "then", "else"];

/// For a type: the keywords that a spec copies, those that give it its form, and those that only raw
/// schema can say.
pub(super) fn of_type(name: &str) -> [&'static [&'static str]; 3] {
    match name {
        "string" => [
            &["minLength", "maxLength", "pattern", "format", "contentEncoding", "contentMediaType"],
            &[],
            &[],
        ],
        "integer" | "number" => [
            &["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf", "format"],
            &[],
            &[],
        ],
        "array" => [
            &["minItems", "maxItems", "uniqueItems"],
            &["items"],
            &["prefixItems", "contains", "minContains", "maxContains", "unevaluatedItems"],
        ],
        "object" => [
            &["minProperties", "maxProperties"],
            &["properties", "required", "additionalProperties"],
            &[
                "patternProperties",
                "propertyNames",
                "dependentRequired",
                "dependentSchemas",
                "unevaluatedProperties",
            ],
        ],
        _ => [&[]; 3],
    }
}

/// Whether `keyword` has a say over values of the type `name`.
pub(super) fn applies(keyword: &str, name: &str) -> bool {
    GENERAL.contains(&keyword) || of_type(name).iter().any(|some| some.contains(&keyword))
}

pub(super) fn is_constraint(keyword: &str) -> bool {
    TYPES.iter().any(|name| applies(keyword, name))
}

/// The keywords of `schema` that can refuse a value.
pub(super) fn constraints(schema: &Value) -> impl Iterator<Item = &str> {
    schema
        .as_object()
        .into_iter()
        .flat_map(Map::keys)
        .map(String::as_str)
        .filter(|keyword| is_constraint(keyword))
}

/// One text, or a list of them.
pub(super) fn texts(value: &Value) -> Vec<&str> {
    let items = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
    items.iter().filter_map(Value::as_str).collect()
}

/// Whether `value` is of the kind that `keyword` takes.
pub(super) fn is_well_formed(keyword: &str, value: &Value) -> bool {
    let is_names = |value: &Value| value.as_array().is_some_and(|all| all.iter().all(Value::is_string));
    match keyword {
        "type" => {
            let names = texts(value);
            (value.is_string() || is_names(value))
                && !names.is_empty()
                && names.iter().all(|name| TYPES.contains(name))
        }
        "title" | "description" | "pattern" | "format" | "contentEncoding" | "contentMediaType" | "$ref" => {
            value.is_string()
        }
        "minLength" | "maxLength" | "minItems" | "maxItems" | "minContains" | "maxContains"
        | "minProperties" | "maxProperties" => {
            value.as_f64().is_some_and(|count| count >= 0.0 && count.fract() == 0.0)
        }
        "multipleOf" => value.as_f64() > Some(0.0),
        "uniqueItems" | "deprecated" | "readOnly" | "writeOnly" => value.is_boolean(),
        "enum" | "examples" => value.is_array(),
        "anyOf" | "oneOf" | "allOf" | "prefixItems" => value.as_array().is_some_and(|all| !all.is_empty()),
        "required" => is_names(value),
        "properties" | "patternProperties" | "dependentSchemas" => value.is_object(),
        "dependentRequired" => value.as_object().is_some_and(|all| all.values().all(is_names)),
        "const" => true,
        _ if BOUNDS.contains(&keyword) => value.is_number(),
        _ if is_constraint(keyword) => value.is_object() || value.is_boolean(),
        _ => true,
    }
}
