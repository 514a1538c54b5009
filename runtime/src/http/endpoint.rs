//! A surface over Streamable HTTP: stateless, with each answer as one JSON body unless notifications
//! come before it.

use std::sync::Arc;

use axum::body::Body;
use axum::http::header::ALLOW;
use axum::http::{HeaderMap, HeaderValue, Method, StatusCode};
use axum::response::{IntoResponse, Response};
use toolspec_contract::BuiltIn;

use super::shield::Shield;
use super::{Gate, JSON, body, refuse, respond, stream};
use crate::Failure;
use crate::context::Call;
use crate::engine::Endpoint;
use crate::mcp::{self, Answer, Incoming, Message, Mirrors, Request, Revision, RpcError};

pub(super) async fn serve(
    gate: &Gate,
    endpoint: &Arc<Endpoint>,
    request: axum::extract::Request,
    site: Result<(), Failure>,
) -> Response {
    let (head, body) = request.into_parts();
    if let Err(failure) = site {
        return reject(failure);
    }
    if head.method != Method::POST {
        let mut response = reject(Failure::built_in(BuiltIn::METHOD_NOT_ALLOWED, &[]));
        response.headers_mut().insert(ALLOW, HeaderValue::from_static("POST"));
        return response;
    }
    // The body of a stranger is not read, so this refusal has no id to answer, and is not JSON-RPC.
    let call = match gate.admit(&head.headers, Some(endpoint.surface)).await {
        Ok(call) => call,
        Err(failure) => {
            body::discard(body);
            return refuse(&failure);
        }
    };
    let limits = &gate.engine.limits;
    let incoming = match body::read(body, limits.body_bytes, limits.read).await {
        Ok(bytes) => Incoming::parse(&bytes, limits),
        Err(failure) => return reject(failure),
    };
    let mirrors = Mirrors(&head.headers);
    let answer = match incoming {
        Incoming::One(Message::Request(mut request)) => {
            match settle(&call, endpoint, &mut request, mirrors) {
                Err(error) => error.answer(Some(&request.id)),
                // Only a modern client cancels by disconnecting.
                Ok((revision, false)) if revision.is_modern() => {
                    mcp::answer(&call, endpoint, request, revision, Some(mirrors)).await
                }
                Ok((revision, false)) => {
                    let endpoint = endpoint.clone();
                    let work = async move { mcp::answer(&call, &endpoint, request, revision, None).await };
                    Shield::new(&gate.engine.tasks, work).await
                }
                Ok((revision, true)) => {
                    let headers = revision.is_modern().then(|| head.headers.clone());
                    let work = || notifying(call.clone(), endpoint.clone(), request, revision, headers);
                    match stream::follow(&call, revision.is_modern(), work).await {
                        Ok(stream) => return stream,
                        Err(answer) => answer,
                    }
                }
            }
        }
        Incoming::One(Message::Invalid(answer)) => answer,
        Incoming::One(_) => return StatusCode::ACCEPTED.into_response(),
        Incoming::Batch(messages) => match Revision::of_header(mirrors.version()) {
            Err(error) => error.answer(None),
            Ok(revision) => {
                let endpoint = endpoint.clone();
                let work = async move { mcp::answer_batch(&call, &endpoint, messages, revision).await };
                match Shield::new(&gate.engine.tasks, work).await {
                    Some(answer) => answer,
                    None => return StatusCode::ACCEPTED.into_response(),
                }
            }
        },
    };
    send(answer, head.headers)
}

/// The revision of a request, and whether notifications may come before its answer.
fn settle(
    call: &Call,
    endpoint: &Endpoint,
    request: &mut Request,
    mirrors: Mirrors,
) -> Result<(Revision, bool), RpcError> {
    let revision = Revision::over_http(request, mirrors)?;
    let can_read = || stream::is_accepted(mirrors.0);
    let notifies = mcp::listens(request, revision, endpoint)
        || call.outlet.open(request, revision, endpoint.surface, can_read)?;
    Ok((revision, notifies))
}

/// Answers a request that may notify. Only a modern one has `headers`.
async fn notifying(
    call: Arc<Call>,
    endpoint: Arc<Endpoint>,
    request: Box<Request>,
    revision: Revision,
    headers: Option<HeaderMap>,
) -> Answer {
    match &headers {
        Some(headers) if mcp::listens(&request, revision, &endpoint) => {
            let authenticate = || call.engine.authenticate_at(super::bearer(headers), Some(endpoint.surface));
            Box::pin(mcp::listen(&call, &endpoint, request, authenticate, std::future::pending())).await
        }
        _ => mcp::answer(&call, &endpoint, request, revision, headers.as_ref().map(Mirrors)).await,
    }
}

fn reject(failure: Failure) -> Response {
    send(RpcError::from(failure).answer(None), HeaderMap::new())
}

fn send(answer: Answer, spent: HeaderMap) -> Response {
    respond(answer.status, JSON, Body::new(body::Parts(answer.body)), answer.refusal.as_ref(), spent)
}
