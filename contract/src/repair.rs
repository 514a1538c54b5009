//! Undoes what clients and models commonly do to arguments. It runs only on a value that failed
//! validation, and changes a part only where no alternative of the schema takes it as it is.

use serde_json::{Map, Value};

use crate::schema;

/// How many references and unions are followed at one place, which ends a cycle of them.
const MAX_INDIRECTION: usize = 16;

/// The schema that takes any value.
static ANYTHING: Value = Value::Bool(true);

/// How much of a mangled value to repair.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Repair {
    /// A null in an optional field that is not nullable counts as absent.
    Nulls,
    /// Also, JSON text such as `"20"` or `"{}"` is parsed where the schema takes no string.
    NullsAndText,
}

pub(crate) fn apply(root: &Value, value: &mut Value, repair: Repair) {
    let parse = if repair == Repair::NullsAndText { Parse::Anything } else { Parse::Nothing };
    visit(root, &alternatives(root, [root]), value, parse);
}

/// Reads a path or query parameter as the value that the property `key` of `root` takes. A parameter
/// given several times, or once where only a list is taken, is a list.
pub(crate) fn from_text(root: &Value, key: &str, mut texts: Vec<String>) -> Value {
    let options = alternatives(root, [property(root, key)]);
    let parsed_list = |text: &str| text.starts_with('[') && serde_json::from_str::<Vec<Value>>(text).is_ok();
    let only_list = admitted(&options, "array") && !admitted(&options, "string");
    let is_list = texts.len() != 1 || (only_list && !parsed_list(&texts[0]));
    let mut value = if is_list { texts.into() } else { texts.swap_remove(0).into() };
    visit(root, &options, &mut value, Parse::Anything);
    value
}

/// What text may be parsed into. Inside parsed text no further level is opened, so nesting stays bounded.
#[derive(Clone, Copy, PartialEq)]
enum Parse {
    Nothing,
    Scalars,
    Anything,
}

fn visit(root: &Value, options: &[&Value], value: &mut Value, mut parse: Parse) {
    if let Value::String(text) = value
        && parse != Parse::Nothing
        && !admitted(options, "string")
        && let Ok(parsed) = serde_json::from_str::<Value>(text)
        && admitted(options, type_of(&parsed))
        && (parse == Parse::Anything || !(parsed.is_array() || parsed.is_object()))
    {
        *value = parsed;
        parse = Parse::Scalars;
    }
    match value {
        Value::Array(items) => {
            let lists = options.iter().filter(|option| admits(option, "array"));
            let options = alternatives(root, lists.map(|list| item(list)));
            items.iter_mut().for_each(|item| visit(root, &options, item, parse));
        }
        Value::Object(fields) => {
            let objects: Vec<_> =
                options.iter().filter(|one| admits(one, "object") && tag_fits(one, fields)).collect();
            fields.retain(|key, field| {
                let options = alternatives(root, objects.iter().map(|object| property(object, key)));
                visit(root, &options, field, parse);
                !field.is_null()
                    || admitted(&options, "null")
                    || !objects.iter().any(|one| is_optional(one, key))
            });
        }
        _ => {}
    }
}

/// The plain schemas that `schemas` stand for, last first, with references followed and unions opened.
pub(crate) fn alternatives<'a>(
    root: &'a Value,
    schemas: impl IntoIterator<Item = &'a Value>,
) -> Vec<&'a Value> {
    let mut plain: Vec<&Value> = Vec::new();
    let mut pending: Vec<_> = schemas.into_iter().map(|schema| (schema, 0)).collect();
    while let Some((schema, depth)) = pending.pop() {
        let branches = schema.get("anyOf").or_else(|| schema.get("oneOf")).and_then(Value::as_array);
        if depth == MAX_INDIRECTION {
            return vec![&ANYTHING];
        } else if let Some(target) = schema::referent(schema, root) {
            pending.push((target, depth + 1));
        } else if let Some(branches) = branches.filter(|_| schema.get("properties").is_none()) {
            pending.extend(branches.iter().map(|branch| (branch, depth + 1)));
        } else if !plain.iter().any(|seen| std::ptr::eq(*seen, schema)) {
            plain.push(schema);
        }
    }
    plain
}

fn property<'a>(object: &'a Value, key: &str) -> &'a Value {
    let others = || object.get("additionalProperties").filter(|_| object.get("patternProperties").is_none());
    object["properties"].get(key).or_else(others).unwrap_or(&ANYTHING)
}

fn item(list: &Value) -> &Value {
    list.get("items").filter(|_| list.get("prefixItems").is_none()).unwrap_or(&ANYTHING)
}

fn is_optional(object: &Value, key: &str) -> bool {
    let required = object["required"].as_array().is_some_and(|keys| keys.iter().any(|one| one == key));
    !required && object["properties"].get(key).is_some()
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

fn admitted(options: &[&Value], found: &str) -> bool {
    options.iter().any(|option| admits(option, found))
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
