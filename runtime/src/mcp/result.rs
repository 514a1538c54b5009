//! A tool's reply or failure as a `CallToolResult`.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::{Value, json};
use toolspec_contract::{DATA_LABEL, DATA_LABEL_FIELD};

use super::Revision;
use super::fields::{self, Field};
use super::listing::WRAPPER;
use crate::api::Output;
use crate::tool::Tool;
use crate::wiring::Reply;
use crate::{Content, Failure, Object, ResourceBody, json};

/// Appends the result's fields, and leaves its object open.
pub(super) fn write(out: &mut Vec<u8>, tool: &Tool, outcome: &Result<Reply, Failure>, revision: Revision) {
    out.extend_from_slice(br#"{"content":"#);
    match outcome {
        Ok(Reply::Json(output)) => structured(out, tool, output, revision),
        Ok(Reply::Text(text)) => texts(out, &[text]),
        Ok(Reply::Content(content)) => {
            json::write(
                out,
                &content.iter().map(|one| block(one, revision.has_resource_links())).collect::<Vec<_>>(),
            );
        }
        Ok(Reply::Offered(_)) => unreachable!("a resource or a prompt is no tool"),
        Err(failure) => {
            let envelope: Object =
                [("ok".to_owned(), false.into())].into_iter().chain(failure.envelope()).collect();
            let text = json::to_bytes(&envelope);
            fenced(out, &fields::split(&text), failure.untrusted());
            out.extend_from_slice(br#","isError":true"#);
        }
    }
}

fn structured(out: &mut Vec<u8>, tool: &Tool, output: &[u8], revision: Revision) {
    let behavior = tool.behavior;
    let is_wrapped = matches!(behavior.output, Output::Value(_)) && !revision.is_modern();
    let wrapped = |output: &[u8]| [b"{\"", WRAPPER.as_bytes(), b"\":", output, b"}"].concat();
    if (behavior.untrusted.is_empty() && behavior.error_when.is_none()) || !output.starts_with(b"{") {
        return if is_wrapped { mirrored(out, &wrapped(output)) } else { mirrored(out, output) };
    }
    let fields = fields::split(output);
    let label = fenced(out, &fields, behavior.untrusted);
    let tested = behavior.error_when.and_then(|(name, _)| fields.iter().find(|field| field.name == name));
    if tested.is_some_and(|field| tool.signals_error(&json::parse_own(field.value))) {
        return out.extend_from_slice(br#","isError":true"#);
    }
    out.extend_from_slice(br#","structuredContent":"#);
    // The label comes first, so that a model reads it before the data.
    let labelled = label.map(|label| {
        [b"{\"", DATA_LABEL_FIELD.as_bytes(), b"\":", &json::to_bytes(&label), b",", &output[1..]].concat()
    });
    let output = labelled.as_deref().unwrap_or(output);
    if is_wrapped { out.extend(wrapped(output)) } else { out.extend_from_slice(output) }
}

/// The output as text, and again as `structuredContent`.
fn mirrored(out: &mut Vec<u8>, output: &[u8]) {
    texts(out, &[json::as_text(output)]);
    out.extend_from_slice(br#","structuredContent":"#);
    out.extend_from_slice(output);
}

/// Writes the server's own fields as one block and, if there are any, the untrusted ones as a second.
/// Gives the second's label.
fn fenced(out: &mut Vec<u8>, all: &[Field<'_>], untrusted: &[&str]) -> Option<String> {
    let (data, own): (Vec<&Field<'_>>, Vec<&Field<'_>>) =
        all.iter().partition(|field| untrusted.contains(&&*field.name) && field.value != "null");
    let own = fields::join(&own);
    if data.is_empty() {
        texts(out, &[json::as_text(&own)]);
        return None;
    }
    let names: Vec<&str> = data.iter().map(|field| &*field.name).collect();
    let label = format!("The content of `{}` {DATA_LABEL}", names.join("` and `"));
    let data = fields::join(&data);
    let data = json::as_text(&data);
    // The data is one line, and the fence is longer than any run of backticks in it.
    let mut fence = "```".to_owned();
    if memchr::memmem::find(data.as_bytes(), b"```").is_some() {
        fence = "`".repeat(data.split(|character| character != '`').map(str::len).max().unwrap_or(0) + 1);
    }
    let block = [label.as_str(), "\n", &fence, "json\n", data, "\n", &fence].concat();
    texts(out, &[json::as_text(&own), &block]);
    Some(label)
}

fn texts(out: &mut Vec<u8>, texts: &[&str]) {
    for (position, text) in texts.iter().enumerate() {
        out.push(if position == 0 { b'[' } else { b',' });
        out.extend_from_slice(br#"{"type":"text","text":"#);
        json::write_text(out, text);
        out.push(b'}');
    }
    out.push(b']');
}

/// Content as the newest revision writes it, which is also its form over a route.
pub(crate) fn blocks(content: &[Content]) -> Vec<Value> {
    content.iter().map(|one| block(one, true)).collect()
}

pub(super) fn block(content: &Content, has_links: bool) -> Value {
    let media = |kind, data, mime_type| json!({ "type": kind, "data": BASE64_STANDARD.encode(data), "mimeType": mime_type });
    match content {
        Content::Text(text) => json!({ "type": "text", "text": text }),
        Content::Image { data, mime_type } => media("image", data, mime_type),
        Content::Audio { data, mime_type } => media("audio", data, mime_type),
        Content::Resource { uri, mime_type, body } => {
            json!({ "type": "resource", "resource": document(uri, mime_type.as_deref(), body) })
        }
        Content::Link { uri, name, mime_type } if has_links => {
            typed(json!({ "type": "resource_link", "uri": uri, "name": name }), mime_type.as_deref())
        }
        Content::Link { uri, name, .. } => json!({ "type": "text", "text": format!("{name}: {uri}") }),
    }
}

/// What a resource holds, whether it is read or embedded.
pub(super) fn document(uri: &str, mime_type: Option<&str>, body: &ResourceBody) -> Value {
    let document = match body {
        ResourceBody::Text(text) => json!({ "uri": uri, "text": text }),
        ResourceBody::Blob(bytes) => json!({ "uri": uri, "blob": BASE64_STANDARD.encode(bytes) }),
    };
    typed(document, mime_type)
}

fn typed(mut value: Value, mime_type: Option<&str>) -> Value {
    if let Some(mime_type) = mime_type {
        value["mimeType"] = mime_type.into();
    }
    value
}
