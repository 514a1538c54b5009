//! Walking a JSON Schema: where its subschemas stand, and where its references lead.

use percent_encoding::percent_decode_str;
use serde_json::{Map, Value, json};

use crate::Rule;

/// Keywords that hold a map of subschemas.
const MAPS: [&str; 5] = ["properties", "patternProperties", "dependentSchemas", "$defs", "definitions"];

/// Keywords that hold one subschema, or a list of them.
const PLACES: [&str; 15] = [
    "items",
    "prefixItems",
    "additionalItems",
    "unevaluatedItems",
    "contains",
    "additionalProperties",
    "unevaluatedProperties",
    "propertyNames",
    "anyOf",
    "oneOf",
    "allOf",
    "not",
    "if",
    "then",
    "else",
];

/// The direct subschemas of `schema`, each with the keyword that holds it. Values under `default`,
/// `enum` and the like are data, and are left out.
pub fn children(schema: &Value) -> Vec<(&str, &Value)> {
    let mut found = Vec::new();
    for (keyword, value) in schema.as_object().into_iter().flatten() {
        let keyword = keyword.as_str();
        match value {
            Value::Object(map) if MAPS.contains(&keyword) => {
                found.extend(map.values().map(|child| (keyword, child)))
            }
            Value::Array(list) if PLACES.contains(&keyword) => {
                found.extend(list.iter().map(|child| (keyword, child)))
            }
            _ if PLACES.contains(&keyword) => found.push((keyword, value)),
            _ => {}
        }
    }
    found
}

/// Calls `visit` on `schema`, and then on each subschema of what `visit` left there.
pub fn walk_mut(schema: &mut Value, visit: &mut dyn FnMut(&mut Value)) {
    visit(schema);
    for (keyword, value) in schema.as_object_mut().into_iter().flatten() {
        let keyword = keyword.as_str();
        match value {
            Value::Object(map) if MAPS.contains(&keyword) => {
                map.values_mut().for_each(|child| walk_mut(child, visit))
            }
            Value::Array(list) if PLACES.contains(&keyword) => {
                list.iter_mut().for_each(|child| walk_mut(child, visit))
            }
            _ if PLACES.contains(&keyword) => walk_mut(value, visit),
            _ => {}
        }
    }
}

/// Whether `names`, the value of `type` or `required`, is or holds `name`.
pub(crate) fn lists(names: &Value, name: &str) -> bool {
    names == name || names.as_array().is_some_and(|names| names.iter().any(|one| one == name))
}

/// The target of `schema`'s `$ref`, if it has one that points into `root`.
pub fn referent<'a>(schema: &Value, root: &'a Value) -> Option<&'a Value> {
    let fragment = schema.get("$ref")?.as_str()?.strip_prefix('#')?;
    root.pointer(&percent_decode_str(fragment).decode_utf8().ok()?)
}

/// Points the local references of `schema` at `pointer`, where it is about to be embedded.
pub fn rebase(schema: &mut Value, pointer: &str) {
    walk_mut(schema, &mut |node| {
        if let Some(Value::String(target)) = node.get_mut("$ref")
            && (target == "#" || target.starts_with("#/"))
        {
            target.insert_str(1, pointer);
        }
    });
}

/// Removes the private rules keyword at every depth.
pub fn strip_rules(schema: &mut Value) {
    walk_mut(schema, &mut |node| {
        if let Some(keywords) = node.as_object_mut() {
            keywords.shift_remove(Rule::KEYWORD);
        }
    });
}

/// Puts the keywords of one subschema from the words of older drafts into those of 2020-12.
pub fn upgrade(all: &mut Map<String, Value>) {
    for (flag, bound) in [("exclusiveMinimum", "minimum"), ("exclusiveMaximum", "maximum")] {
        if let Some(is_exclusive) = all.get(flag).and_then(Value::as_bool) {
            all.shift_remove(flag);
            let value = is_exclusive.then(|| all.shift_remove(bound)).flatten();
            all.extend(value.map(|value| (flag.to_owned(), value)));
        }
    }
    let rest = all.shift_remove("additionalItems");
    if all.get("items").is_some_and(Value::is_array) {
        let tuple = all.shift_remove("items").filter(|tuple| *tuple != json!([]));
        all.extend(tuple.map(|tuple| ("prefixItems".to_owned(), tuple)));
        all.extend(rest.map(|rest| ("items".to_owned(), rest)));
    }
    if let Some(Value::Object(needs)) = all.shift_remove("dependencies") {
        let (fields, schemas): (Map<_, _>, Map<_, _>) =
            needs.into_iter().partition(|(_, need)| need.is_array());
        for (keyword, needs) in [("dependentRequired", fields), ("dependentSchemas", schemas)] {
            all.extend((!needs.is_empty()).then(|| (keyword.to_owned(), needs.into())));
        }
    }
}
