//! A union at the root of an output, as the one flat object that clients can take.

use indexmap::{IndexMap, IndexSet};
use serde_json::{Value, json};

use super::schema::{Schema, object};

/// Turns a root union of objects into one object that takes every variant, since clients refuse a
/// combinator at the root.
pub(super) fn flatten(root: &mut Schema) {
    let mut variants = Vec::new();
    if root.contains_key("properties") || !collect_objects(root, root, &mut variants, 0) {
        return;
    }
    let mut choices: IndexMap<&String, Vec<&Value>> = IndexMap::new();
    for (name, choice) in variants.iter().filter_map(|one| one.get("properties")?.as_object()).flatten() {
        choices.entry(name).or_default().push(choice);
    }
    let is_open = |variant: &&Schema| variant.get("additionalProperties") != Some(&Value::Bool(false));
    let open: Vec<_> = variants.iter().copied().filter(is_open).collect();
    let properties = choices.iter().map(|(name, choices)| {
        let free =
            open.iter().any(|variant| variant.get("properties").and_then(|all| all.get(name)).is_none());
        ((*name).clone(), if free { json!({}) } else { any_of(choices) })
    });
    let requires = |variant: &Schema, name: &str| {
        variant.get("required").and_then(Value::as_array).is_some_and(|all| all.iter().any(|one| one == name))
    };
    let names = choices.keys().map(|name| name.as_str());
    let required = names.filter(|name| variants.iter().all(|variant| requires(variant, name))).collect();
    let mut flat = object(properties.collect(), required, !open.is_empty());
    root.retain(|keyword, _| matches!(keyword.as_str(), "title" | "description" | "deprecated" | "$defs"));
    flat.append(root);
    *root = flat;
}

/// Gathers the variants of `node` through unions and references. False if one is no object.
fn collect_objects<'a>(
    root: &'a Schema,
    node: &'a Schema,
    found: &mut Vec<&'a Schema>,
    depth: usize,
) -> bool {
    const MAX_DEPTH: usize = 8;
    const MAX_VARIANTS: usize = 10_000;
    if depth > 0 && node.get("type").is_some_and(|name| name == "object") {
        found.push(node);
        return !node.contains_key("patternProperties") && found.len() <= MAX_VARIANTS;
    }
    let name = node.get("$ref").and_then(Value::as_str).and_then(|target| target.strip_prefix("#/$defs/"));
    let target = name.and_then(|name| root.get("$defs")?.get(name)).map(std::slice::from_ref);
    let union = || node.get("anyOf").or_else(|| node.get("oneOf"))?.as_array().map(Vec::as_slice);
    let mut take =
        |one: &'a Value| one.as_object().is_some_and(|one| collect_objects(root, one, found, depth + 1));
    depth < MAX_DEPTH && target.or_else(union).is_some_and(|variants| variants.iter().all(&mut take))
}

/// One schema that takes what any of `choices` takes.
fn any_of(choices: &[&Value]) -> Value {
    let bare = |choice: &Value| {
        let mut bare = choice.as_object().cloned().unwrap_or_default();
        bare.shift_remove("description");
        bare
    };
    let distinct: IndexSet<Schema> = choices.iter().map(|choice| bare(choice)).collect();
    let kind = choices[0].get("type");
    let is_enum = |one: &Schema| one.len() == 2 && one.contains_key("enum") && one.get("type") == kind;
    if distinct.len() == 1 {
        choices[0].clone()
    } else if kind.is_some() && distinct.iter().all(is_enum) {
        let values: IndexSet<_> =
            distinct.iter().filter_map(|one| one["enum"].as_array()).flatten().collect();
        json!({ "type": kind, "enum": values })
    } else {
        json!({ "anyOf": choices.iter().collect::<IndexSet<_>>() })
    }
}
