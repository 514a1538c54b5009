//! MCP's methods, for both eras and every transport. The wire format lives under this module alone.

mod listing;
mod message;
mod result;
mod revision;
mod rpc;

use std::sync::Arc;

pub(crate) use listing::Entries;
pub(crate) use message::{Incoming, Message, Request};
pub(crate) use result::blocks;
pub(crate) use revision::{Mirrors, Revision};
pub(crate) use rpc::{Answer, RpcError};
use serde_json::{Value, json};
use toolspec_contract::BuiltIn;

use crate::api::Surface;
use crate::context::Call;
use crate::engine::Endpoint;
use crate::wiring::Reply;
use crate::{Object, json};

/// What a surface puts on its results, made once.
pub(crate) struct Stamp {
    server_info: Value,
    /// The fields that end every modern result.
    modern_tail: Vec<u8>,
    last_listing: listing::LastListing,
}

impl Stamp {
    pub fn new(surface: &Surface, version: &str) -> Self {
        let server_info = json!({ "name": surface.name, "version": version });
        let meta = json!({ "io.modelcontextprotocol/serverInfo": server_info });
        let modern_tail = format!(r#","resultType":"complete","_meta":{meta}"#).into_bytes();
        Self { server_info, modern_tail, last_listing: Default::default() }
    }

    /// Closes a result object that has at least one field.
    fn close(&self, out: &mut Vec<u8>, revision: Revision) {
        if revision.is_modern() {
            out.extend_from_slice(&self.modern_tail);
        }
        out.push(b'}');
    }
}

/// Answers one request.
pub(crate) async fn answer(
    call: &Arc<Call>,
    endpoint: &Endpoint,
    mut request: Box<Request>,
    revision: Revision,
) -> Answer {
    let Request { id, method, params } = &mut *request;
    let answered = match (method.as_str(), revision.is_modern()) {
        ("tools/call", _) => {
            call_tool(call, endpoint, id, &params.name, params.arguments.take(), revision).await
        }
        ("tools/list", _) if params.cursor.is_null() || params.cursor == "" => {
            listing::list(call, endpoint, id, revision).await
        }
        ("tools/list", _) => {
            Err(invalid_params("This server lists every tool on one page, and issues no cursor."))
        }
        ("server/discover", true) => {
            let result =
                json!({ "supportedVersions": Revision::names(), "ttlMs": 3_600_000, "cacheScope": "public" });
            Ok(opening(endpoint, id, result, revision))
        }
        ("initialize", false) => {
            let agreed = Revision::negotiate(params.protocol_version.as_str());
            let result =
                json!({ "protocolVersion": agreed.name(), "serverInfo": endpoint.stamp.server_info });
            Ok(opening(endpoint, id, result, agreed))
        }
        ("ping", false) => Ok(Answer::result(id, 0, |out| out.extend_from_slice(b"{}"))),
        (_, modern) => {
            let message =
                format!("This server has no method {:.100} in revision {}.", method, revision.name());
            Err(RpcError::new(rpc::METHOD_NOT_FOUND, message).with_status(if modern { 404 } else { 200 }))
        }
    };
    answered.unwrap_or_else(|error| error.answer(Some(id)))
}

/// Answers the messages of a batch in turn, with one array. `None` if none of them is a request.
pub(crate) async fn answer_batch(
    call: &Arc<Call>,
    endpoint: &Endpoint,
    messages: Vec<Message>,
    revision: Revision,
) -> Option<Answer> {
    if !revision.has_batches() {
        let message = format!("Revision {} has no batches: send one message at a time.", revision.name());
        return Some(RpcError::new(rpc::INVALID_REQUEST, message).answer(None));
    }
    let mut bodies = Vec::new();
    for (position, message) in messages.into_iter().enumerate() {
        let answered = match message {
            // The transport has counted the first against the rate limit.
            Message::Request(request) => {
                match (position > 0).then(|| call.engine.rate.admit(&*call.caller)) {
                    Some(Err(wait)) => {
                        RpcError::from(crate::limits::rate_limited(wait)).answer(Some(&request.id))
                    }
                    _ => answer(call, endpoint, request, revision).await,
                }
            }
            Message::Invalid(answer) => answer,
            Message::Cancelled(_) | Message::Ignored => continue,
        };
        bodies.push(answered.body.concat());
    }
    (!bodies.is_empty()).then(|| Answer::new([&b"["[..], &bodies.join(&b','), b"]"].concat()))
}

/// The result of `initialize` or `server/discover`, from the fields that only it has.
fn opening(endpoint: &Endpoint, id: &Value, mut result: Value, revision: Revision) -> Answer {
    result["capabilities"] = json!({ "tools": {} });
    if let Some(instructions) = endpoint.surface.instructions {
        result["instructions"] = instructions.into();
    }
    Answer::result(id, 0, |out| {
        json::write(out, &result);
        out.pop();
        endpoint.stamp.close(out, revision);
    })
}

async fn call_tool(
    call: &Arc<Call>,
    endpoint: &Endpoint,
    id: &Value,
    name: &Value,
    arguments: Value,
    revision: Revision,
) -> Result<Answer, RpcError> {
    let name = name.as_str().ok_or_else(|| invalid_params("params.name must be the name of a tool."))?;
    let Some(tool) = call.engine.find(call, endpoint, name).await? else {
        return Err(invalid_params(format!(
            "There is no tool {name:.100}. Call tools/list for the ones that exist."
        )));
    };
    let arguments = if arguments.is_null() { Object::new().into() } else { arguments };
    let outcome = call.engine.run(call, &tool, arguments, &endpoint.surface.arguments).await;
    let size = match &outcome {
        // A client answers this refusal by asking for more scopes, so it must see it as a status.
        Err(failure) if failure.code() == BuiltIn::INSUFFICIENT_SCOPE.code => {
            return Err(failure.clone().into());
        }
        Ok(Reply::Json(output)) => json::escaped_capacity(output.len()),
        _ => 0,
    };
    Ok(Answer::result(id, size, |out| {
        result::write(out, &tool, &outcome, revision);
        endpoint.stamp.close(out, revision);
    }))
}

fn invalid_params(message: impl Into<String>) -> RpcError {
    RpcError::new(rpc::INVALID_PARAMS, message).with_status(200)
}
