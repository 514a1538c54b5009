//! Self-contained JSON Schemas of bounded size, from a document's shared and recursive ones.
//!
//! A result may accept more than its source, where something was cut, but never less.

mod keywords;
mod plan;

use serde_json::{Map, Value, json};
use toolspec_server_action::Style;

pub(crate) use self::keywords::{DESCRIPTION_CHARS, is_small, json_type};
use self::plan::Plan;
use crate::argument::Argument;
use crate::document::{Document, Node};
use crate::report::Notes;

const MAX_PARTS: usize = 64;

/// Roughly how many bytes an input schema may take, so that a whole app stays within about 64 MiB.
pub(crate) fn budget(operations: usize) -> usize {
    ((48 << 20) / operations.max(1)).clamp(1 << 10, 24 << 10)
}

/// A schema, and all that it includes by `$ref` and `allOf`.
pub(crate) fn parts<'a>(document: Document<'a>, source: &'a Value) -> Vec<&'a Value> {
    let mut parts = vec![source];
    let mut next = 0;
    while let Some(&part) = parts.get(next) {
        let target = part["$ref"].as_str().and_then(|reference| document.target(reference));
        for included in target.into_iter().chain(part["allOf"].items()).take(MAX_PARTS) {
            if parts.len() < MAX_PARTS && !parts.iter().any(|known| std::ptr::eq(*known, included)) {
                parts.push(included);
            }
        }
        next += 1;
    }
    parts
}

/// Whether a schema is `readOnly`, or `writeOnly`.
pub(crate) fn is_marked(document: Document<'_>, source: &Value, mark: &str) -> bool {
    parts(document, source).iter().any(|part| part[mark].is_on())
}

pub(crate) fn input<'a>(
    document: Document<'a>,
    arguments: &[Argument<'a>],
    bytes: usize,
    notes: &mut Notes,
) -> Value {
    let described = arguments.iter().filter(|argument| argument.param.style != Style::File);
    let roots = described.flat_map(|argument| argument.schemas.iter().copied());
    let plan = Plan::new(document, roots, "readOnly", bytes, notes);
    if plan.is_cut {
        notes.add(
            crate::NoteKind::SchemaIncomplete,
            "the input schema is cut short; calls can still send everything",
        );
    }
    let mut properties = Map::new();
    for Argument { param, schemas } in arguments {
        let mut schema = match &schemas[..] {
            _ if param.style == Style::File && param.json_type.is_some() => {
                json!({ "type": "array", "items": file() })
            }
            _ if param.style == Style::File => file(),
            [] => json!({ "type": "string" }),
            [only] => plan.write(only),
            several => json!({ "allOf": several.iter().map(|source| plan.write(source)).collect::<Value>() }),
        };
        if !param.description.is_empty() {
            schema["description"] = param.description.as_str().into();
        }
        properties.insert(param.key.clone(), schema);
    }
    let required: Vec<_> = arguments.iter().filter(|a| a.param.required).map(|a| &a.param.key).collect();
    plan.finish(json!({ "type": "object", "properties": properties, "required": required, "additionalProperties": false }))
}

pub(crate) fn output<'a>(
    document: Document<'a>,
    source: &'a Value,
    bytes: usize,
    notes: &mut Notes,
) -> Value {
    let plan = Plan::new(document, [source].into_iter(), "writeOnly", bytes, notes);
    plan.finish(plan.write(source))
}

fn file() -> Value {
    let text = json!({ "type": "string" });
    let with = |content: &str| {
        let properties = json!({ content: text, "filename": text, "contentType": text });
        json!({ "type": "object", "properties": properties, "required": [content] })
    };
    json!({ "anyOf": [text, with("base64"), with("text")] })
}
