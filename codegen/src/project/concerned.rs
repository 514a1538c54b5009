//! Which tools a stale file is stale about, so that a report can name them.

use indexmap::{IndexMap, IndexSet};
use serde_json::Value;

/// The most tools that a message names for each kind of change.
const MAX_NAMED: usize = 12;

/// What a file says of each tool or route, by name.
type Parts = IndexMap<String, String>;

/// A clause such as "added `a`; changed `b`". `None` if no tool's part differs.
pub(super) fn describe(old: &str, new: &str) -> Option<String> {
    let (old, new) = (parts(old), parts(new));
    let added = new.keys().filter(|name| !old.contains_key(*name)).collect();
    let changed = new
        .iter()
        .filter(|(name, part)| old.get(*name).is_some_and(|old| old != *part))
        .map(|(name, _)| name);
    let removed = old.keys().filter(|name| !new.contains_key(*name)).collect();
    let kinds: [(_, IndexSet<_>); 3] =
        [("added", added), ("changed", changed.collect()), ("removed", removed)];
    let clauses = kinds.into_iter().filter(|(_, names)| !names.is_empty()).map(|(kind, names)| {
        let named: Vec<_> = names.iter().take(MAX_NAMED).map(|name| format!("`{name}`")).collect();
        let more = if names.len() > MAX_NAMED {
            format!(" and {} more", names.len() - MAX_NAMED)
        } else {
            String::new()
        };
        format!("{kind} {}{more}", named.join(", "))
    });
    Some(clauses.collect::<Vec<_>>().join("; ")).filter(|text| !text.is_empty())
}

fn parts(text: &str) -> Parts {
    let mut parts = Parts::new();
    match serde_json::from_str(text) {
        Ok(json) => json_parts(&json, &mut parts),
        Err(_) => markdown_parts(text, &mut parts),
    }
    parts
}

/// The entries of a listing, and the operations of the model or of an OpenAPI document.
fn json_parts(value: &Value, parts: &mut Parts) {
    let is_entry = value.get("inputSchema").is_some() || value.get("isTool").is_some();
    match (value.get(if is_entry { "name" } else { "operationId" }).and_then(Value::as_str), value) {
        (Some(name), _) => drop(parts.insert(name.to_owned(), value.to_string())),
        (_, Value::Array(items)) => items.iter().for_each(|item| json_parts(item, parts)),
        (_, Value::Object(members)) => members.values().for_each(|member| json_parts(member, parts)),
        _ => {}
    }
}

/// The rows of tables, and the sections of the reference.
fn markdown_parts(text: &str, parts: &mut Parts) {
    let mut section = None;
    for line in text.lines() {
        if line.starts_with('#') {
            section = line.starts_with("### <a id=\"tool-").then(|| line.split('`').nth(1)).flatten();
        }
        let row = line.strip_prefix("| [`").and_then(|rest| rest.split('`').next());
        if let Some(name) = row.or(section) {
            parts.entry(name.to_owned()).or_default().push_str(line);
        }
    }
}
