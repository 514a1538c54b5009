//! Walking a JSON Schema: where its subschemas stand, and where its references lead.

use serde_json::Value;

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

/// The target of `schema`'s `$ref`, if it has one that points into `root`.
pub fn referent<'a>(schema: &Value, root: &'a Value) -> Option<&'a Value> {
    root.pointer(schema.get("$ref")?.as_str()?.strip_prefix('#')?)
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
