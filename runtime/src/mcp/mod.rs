//! MCP's methods, for both eras and every transport. The wire format lives under this module alone.

mod completion;
mod exchange;
mod fields;
mod inquiry;
mod listing;
mod message;
mod mirrors;
mod opening;
mod outlet;
mod paging;
mod peer;
mod prompts;
mod questions;
mod resources;
mod result;
mod revision;
mod rpc;
mod seal;
mod subscription;

use std::sync::Arc;

pub(crate) use exchange::Stamp;
use exchange::{Exchange, FIXED_LIST_MS, Outcome};
pub(crate) use inquiry::{Inquiry, unaskable};
pub(crate) use listing::Entries;
pub(crate) use message::{Incoming, Message, Request};
pub(crate) use mirrors::Mirrors;
pub(crate) use outlet::{Levels, Outlet};
pub(crate) use peer::Peer;
pub(crate) use result::blocks;
pub(crate) use revision::Revision;
pub(crate) use rpc::{Answer, RpcError};
pub(crate) use seal::Seal;
use serde_json::Value;
pub(crate) use subscription::{listen, listens, relay};
use toolspec_contract::BuiltIn;

use crate::api::Surface;
use crate::context::Call;
use crate::engine::Endpoint;
use crate::wiring::Reply;
use crate::{Object, json};

/// Answers one request. `mirrors` are the headers of a modern one that came over HTTP.
pub(crate) async fn answer(
    call: &Arc<Call>,
    endpoint: &Endpoint,
    mut request: Box<Request>,
    revision: Revision,
    mirrors: Option<Mirrors<'_>>,
) -> Answer {
    let arguments = match request.params.arguments.take() {
        Value::Null => Object::new().into(),
        given => given,
    };
    let exchange = Exchange { call, endpoint, request: &request, revision };
    let answered = match (request.method.as_str(), revision.is_modern()) {
        ("tools/call", _) => call_tool(&exchange, arguments, mirrors).await,
        ("tools/list", _) => listing::list(&exchange).await,
        ("server/discover", true) => Ok(opening::discover(&exchange)),
        ("initialize", false) => Ok(opening::initialize(&exchange)),
        ("ping", false) => Ok(exchange.empty()),
        // Boxed, so that the future of a tool's call stays small.
        _ => Box::pin(beyond_tools(&exchange, arguments)).await,
    };
    answered.unwrap_or_else(|error| error.answer(Some(&request.id)))
}

/// The methods that a surface has only if its spec gives it what they serve.
async fn beyond_tools(exchange: &Exchange<'_>, arguments: Value) -> Result<Answer, RpcError> {
    let Exchange { call, endpoint, request, revision } = exchange;
    let (has_resources, has_prompts) = (!endpoint.resources.is_empty(), !endpoint.prompts.is_empty());
    let subscriber = exchange.subscriber().filter(|_| endpoint.surface.notifies.resources);
    match (request.method.as_str(), subscriber) {
        ("resources/list", _) if has_resources => resources::list(exchange).await,
        ("resources/templates/list", _) if has_resources => resources::templates(exchange),
        ("resources/read", _) if has_resources => resources::read(exchange).await,
        ("resources/subscribe" | "resources/unsubscribe", Some(to)) => subscription::set(exchange, to).await,
        ("prompts/list", _) if has_prompts => prompts::list(exchange),
        ("prompts/get", _) if has_prompts => prompts::get(exchange, arguments).await,
        ("completion/complete", _) if has_resources || has_prompts => completion::complete(exchange).await,
        ("logging/setLevel", _) if endpoint.surface.logging && !revision.is_modern() => {
            let level = outlet::level(request.params.level.as_deref().unwrap_or(&Value::Null))?;
            call.engine.levels.set(&*call.caller, level);
            Ok(exchange.empty())
        }
        (method, _) => {
            let message = format!("This server has no method {method:.100} in revision {}.", revision.name());
            let status = if revision.is_modern() { 404 } else { 200 };
            Err(RpcError::new(rpc::METHOD_NOT_FOUND, message).with_status(status))
        }
    }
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
                    Some(Err(too_fast)) => {
                        RpcError::from(crate::limits::rate_limited(too_fast)).answer(Some(&request.id))
                    }
                    _ => answer(call, endpoint, request, revision, None).await,
                }
            }
            Message::Invalid(answer) => answer,
            Message::Cancelled(_) | Message::Response(_) | Message::Ignored => continue,
        };
        bodies.push(answered.body.concat());
    }
    (!bodies.is_empty()).then(|| Answer::new([&b"["[..], &bodies.join(&b','), b"]"].concat()))
}

async fn call_tool(
    exchange: &Exchange<'_>,
    arguments: Value,
    mirrors: Option<Mirrors<'_>>,
) -> Result<Answer, RpcError> {
    let &Exchange { call, endpoint, request, revision } = exchange;
    let name = request
        .params
        .name
        .as_str()
        .ok_or_else(|| invalid_params("params.name must be the name of a tool."))?;
    let Some(tool) = call.engine.find(call, endpoint, name).await? else {
        return Err(invalid_params(match call.engine.surface_with(call, name) {
            Some(Surface { key, path, .. }) => {
                format!("There is no tool {name} here. The surface `{key}` has it, at {path}.")
            }
            None => format!("There is no tool {name:.100}. Call tools/list for the ones that exist."),
        }));
    };
    let policy = &endpoint.surface.arguments;
    if let Some(mirrors) = mirrors {
        mirrors.check_arguments(tool.mirrored(policy.profile), &arguments)?;
    }
    let outcome = match exchange.run(&tool, arguments, policy).await {
        Ok(outcome) => outcome,
        Err(answer) => return Ok(answer),
    };
    let size = match &outcome {
        Err(failure) if failure.code() == BuiltIn::INSUFFICIENT_SCOPE.code => {
            return Err(RpcError::of_handler(failure.clone()));
        }
        Ok(Reply::Json(output)) => json::escaped_capacity(output.len()),
        _ => 0,
    };
    Ok(Answer::result(&request.id, size, |out| {
        result::write(out, &tool, &outcome, revision);
        endpoint.stamp.close(out, revision);
    }))
}

fn invalid_params(message: impl Into<String>) -> RpcError {
    RpcError::new(rpc::INVALID_PARAMS, message).with_status(200)
}
