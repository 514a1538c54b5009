//! Undoes what clients and models commonly do to arguments. It runs only on a value that failed
//! validation, and changes a part only where no alternative of the schema takes it as it is.

use serde_json::Value;

use crate::schema::lists;
use crate::union::{ANYTHING, admits, alternatives, tag_fits, type_of};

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

fn property<'a>(object: &'a Value, key: &str) -> &'a Value {
    let others = || object.get("additionalProperties").filter(|_| object.get("patternProperties").is_none());
    object["properties"].get(key).or_else(others).unwrap_or(&ANYTHING)
}

fn item(list: &Value) -> &Value {
    list.get("items").filter(|_| list.get("prefixItems").is_none()).unwrap_or(&ANYTHING)
}

fn is_optional(object: &Value, key: &str) -> bool {
    !lists(&object["required"], key) && object["properties"].get(key).is_some()
}

fn admitted(options: &[&Value], found: &str) -> bool {
    options.iter().any(|option| admits(option, found))
}
