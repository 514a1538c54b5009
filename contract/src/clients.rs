//! What MCP clients refuse. One bad tool often costs a client the whole list, so the generator holds
//! fixed tools to these limits and the runtime holds family members to them.

use serde_json::Value;

use crate::schema;

/// The longest tool name or argument key that every common client takes.
pub const MAX_NAME: usize = 64;

/// Says why clients would refuse `name` as a tool's name, if they would.
pub fn name_fault(name: &str) -> Option<String> {
    if !name.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_') {
        Some("a tool's name must start with a letter or `_`".to_owned())
    } else if !name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte)) {
        Some("a tool's name may hold only letters, digits, `_` and `-`".to_owned())
    } else if name.len() > MAX_NAME {
        Some(format!("a tool's name may have {MAX_NAME} characters, and this one has {}", name.len()))
    } else {
        None
    }
}

/// Says why clients would refuse `key` as the name of a top-level argument, if they would.
pub fn key_fault(key: &str) -> Option<String> {
    let plain = key.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_.-".contains(&byte));
    (!plain || !(1..=MAX_NAME).contains(&key.len())).then(|| {
        format!("the argument name {key:?} must be 1 to {MAX_NAME} letters, digits, `_`, `.` or `-`")
    })
}

/// Every reason why clients would refuse `input` as a tool's input schema.
pub fn input_faults(input: &Value) -> Vec<String> {
    let mut faults = Vec::new();
    let properties = input.get("properties").and_then(Value::as_object);
    if input["type"] != "object" || properties.is_none() {
        faults.push("an input schema must have `type: object` and `properties`".to_owned());
    }
    for combinator in ["oneOf", "anyOf", "allOf"] {
        if input.get(combinator).is_some() {
            faults.push(format!("an input schema may not have `{combinator}` at its root"));
        }
    }
    faults.extend(properties.into_iter().flatten().filter_map(|(key, _)| key_fault(key)));
    faults.extend(crate::Mirror::all(input).err());
    faults.extend(schema_faults(input));
    faults
}

/// Every reason why clients would refuse `schema`, wherever in a tool it stands.
pub fn schema_faults(schema: &Value) -> Vec<String> {
    let mut faults = Vec::new();
    if schema::lists(&schema["type"], "array") && schema.get("items").is_none() {
        faults.push("an array schema needs `items`".to_owned());
    }
    for (keyword, child) in schema::children(schema) {
        if child.is_boolean() && !keyword.starts_with("additional") && !keyword.starts_with("unevaluated") {
            faults.push(format!("`{keyword}` holds a boolean where clients need a schema object"));
        }
        faults.extend(schema_faults(child));
    }
    faults
}
