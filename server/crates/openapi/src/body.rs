//! An operation's body as arguments: one for each field of an object, or one for the whole.

use std::collections::HashSet;

use indexmap::IndexMap;
use serde_json::Value;
use toolspec_server_action::{Body, BodyFormat, Location, MediaType, Style};

use crate::argument::{Argument, set_style};
use crate::document::{Document, Node};
use crate::operation::Operation;
use crate::report::Notes;
use crate::{NoteKind, schema};

const FORM: &str = "application/x-www-form-urlencoded";
const MULTIPART: &str = "multipart/form-data";
const MAX_FIELDS: usize = 250;

/// Adds the body's arguments. `parameter` is Swagger 2's `in: body`; its form fields are among the
/// `arguments` already. The `requires` of the result are names in HTTP, not keys yet.
pub(crate) fn read<'a>(
    operation: &Operation<'a>,
    parameter: Option<&'a Value>,
    arguments: &mut Vec<Argument<'a>>,
    notes: &mut Notes,
) -> Result<Option<Body>, String> {
    let document = operation.document;
    let consumes = || operation.inherited("consumes").texts();
    if arguments.iter().any(|argument| argument.param.location == Location::Field) {
        if let Some(node) = parameter.or(operation.node.get("requestBody")) {
            notes.on_parameter(
                NoteKind::ParameterSkipped,
                &node["name"].prose(200),
                "a body can't go with form fields",
            );
        }
        let mut is_multipart = consumes().any(|name| format_of(name) == BodyFormat::Multipart)
            && consumes().all(|name| format_of(name) != BodyFormat::Form);
        for argument in arguments.iter_mut().filter(|argument| argument.param.location == Location::Field) {
            is_multipart |= mark_file(document, argument);
        }
        let media_type = if is_multipart { MULTIPART } else { FORM };
        let format = format_of(media_type);
        return Ok(Some(Body {
            format,
            media_type: media_type.into(),
            always_sent: !is_multipart,
            requires: vec![],
        }));
    }

    let (node, media_type, media) = match (parameter, operation.node.get("requestBody")) {
        (Some(node), _) => {
            // A body parameter is never a form, though its document may consume those elsewhere.
            let usable =
                consumes().filter(|name| matches!(format_of(name), BodyFormat::Json | BodyFormat::Raw));
            (node, usable.min_by_key(|name| preference(name)).unwrap_or("application/json"), node)
        }
        (None, Some(node)) => {
            let node = document.resolve(node)?;
            let Some((name, media)) = node["content"].entries().min_by_key(|(name, _)| preference(name))
            else {
                return Ok(None);
            };
            (node, name.as_str(), media)
        }
        (None, None) => return Ok(None),
    };
    let source = &media["schema"];
    let format = match format_of(media_type) {
        _ if is_file(document, source) => BodyFormat::Raw,
        format => format,
    };
    let media_type = match format {
        _ if !media_type.contains('*') => media_type,
        BodyFormat::Json => "application/json",
        _ => "application/octet-stream",
    };
    // Documents forget `required: true` far more often than they mean a body to be optional.
    let is_optional = node["required"].flag() == Some(false);
    let mut body = Body { format, media_type: media_type.into(), always_sent: false, requires: Vec::new() };

    let Some(fields) = fields(document, source).filter(|_| format != BodyFormat::Raw) else {
        let mut whole = Argument::new(document, "body", Location::Body, vec![source]);
        whole.param.required = node["required"].is_on();
        if node["description"].is_string() {
            whole.param.description = node["description"].prose(schema::DESCRIPTION_CHARS);
        }
        if format == BodyFormat::Raw {
            (whole.param.style, whole.param.json_type) = (Style::File, None);
        }
        arguments.push(whole);
        return Ok(Some(body));
    };
    body.always_sent = node["required"].is_on() || (!is_optional && operation.method.starts_with('P'));
    for mut field in fields {
        let encoding = &media["encoding"][&field.param.name];
        if format != BodyFormat::Json {
            let declared = encoding["contentType"].as_str().filter(|name| !name.contains(['*', ',']));
            field.param.media_type = declared.map(str::to_owned);
            if declared.is_some_and(|name| MediaType::new(name).is_json()) {
                field.param.style = Style::Json;
            }
            if let Err(why) = set_style(&mut field.param, encoding) {
                notes.on_parameter(
                    NoteKind::Repaired,
                    &field.param.name,
                    format!("sent as a plain field: {why}"),
                );
            }
        }
        if format == BodyFormat::Multipart {
            mark_file(document, &mut field);
        }
        if is_optional && std::mem::take(&mut field.param.required) {
            body.requires.push(field.param.name.clone());
        }
        arguments.push(field);
    }
    Ok(Some(body))
}

fn format_of(name: &str) -> BodyFormat {
    let media_type = MediaType::new(name);
    match media_type.essence() {
        FORM => BodyFormat::Form,
        MULTIPART => BodyFormat::Multipart,
        essence if essence == "*/*" || media_type.is_json() => BodyFormat::Json,
        _ => BodyFormat::Raw,
    }
}

/// Lower is better.
pub(crate) fn preference(name: &str) -> (BodyFormat, bool) {
    (format_of(name), MediaType::new(name).essence() != "application/json")
}

fn is_file(document: Document<'_>, source: &Value) -> bool {
    let is_bytes = |part: &&Value| {
        part["type"] == "file"
            || part["format"] == "binary"
            || (part["contentMediaType"].is_string() && part["contentEncoding"].is_null())
    };
    schema::parts(document, source).iter().any(is_bytes)
}

fn mark_file(document: Document<'_>, argument: &mut Argument<'_>) -> bool {
    let holds_files = |source: &&Value| {
        is_file(document, source)
            || document.resolve(source).is_ok_and(|list| is_file(document, &list["items"]))
    };
    let found = argument.schemas.iter().any(holds_files);
    if found {
        argument.param.style = Style::File;
        argument.param.json_type.take_if(|name| name != "array");
    }
    found
}

/// The writable fields of a schema that is plainly an object with known fields.
fn fields<'a>(document: Document<'a>, source: &'a Value) -> Option<Vec<Argument<'a>>> {
    let mut found = IndexMap::<&str, Vec<&Value>>::new();
    let mut required = HashSet::new();
    for part in schema::parts(document, source) {
        let has_choices = ["oneOf", "anyOf"].iter().any(|keyword| part.get(keyword).is_some());
        let is_broken = part["$ref"].as_str().is_some_and(|reference| document.target(reference).is_none());
        if has_choices || is_broken || part["type"].texts().any(|name| name != "object" && name != "null") {
            return None;
        }
        for (name, field) in part["properties"].entries().take(MAX_FIELDS + 1) {
            found.entry(name).or_default().push(field);
        }
        required.extend(part["required"].texts().take(MAX_FIELDS + 1));
    }
    if found.is_empty() || found.len() > MAX_FIELDS || required.iter().any(|name| !found.contains_key(name)) {
        return None;
    }
    found.retain(|_, schemas| !schemas.iter().any(|field| schema::is_marked(document, field, "readOnly")));
    let argument = |(name, schemas)| {
        let mut argument = Argument::new(document, name, Location::Field, schemas);
        argument.param.required = required.contains(name);
        argument
    };
    Some(found.into_iter().map(argument).collect())
}
