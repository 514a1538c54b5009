//! A route over HTTP.

use std::sync::Arc;

use axum::body::Body;
use axum::extract::Request;
use axum::http::header::ALLOW;
use axum::http::request::Parts;
use axum::response::Response;
use serde_json::Value;
use toolspec_contract::BuiltIn;

use super::shield::Shield;
use super::{Gate, body, refuse, reply};
use crate::json::{self, Unreadable};
use crate::limits::Limits;
use crate::routes::{Routed, unreadable};
use crate::wiring::Reply;
use crate::{Failure, RouteMatch, Routes};

/// Serves whichever of `routes`, which share a path, has the request's method.
pub(super) async fn serve(
    gate: Arc<Gate>,
    routes: Arc<[Routed]>,
    request: Request,
    site: Result<(), Failure>,
) -> Response {
    let (head, body) = request.into_parts();
    let Some(routed) = routes.iter().find(|routed| routed.route.method == head.method) else {
        let mut response = refuse(&Failure::built_in(BuiltIn::METHOD_NOT_ALLOWED, &[]));
        let allowed = routes.iter().map(|routed| routed.route.method).collect::<Vec<_>>().join(", ");
        response.headers_mut().extend(allowed.try_into().ok().map(|allowed| (ALLOW, allowed)));
        return response;
    };
    if let Err(failure) = site {
        return refuse(&failure);
    }
    match run(&gate, *routed, &head, body).await {
        Ok(output) => reply(output.into(), None, head.headers),
        Err(failure) => refuse(&failure),
    }
}

async fn run(gate: &Gate, routed: Routed, head: &Parts, body: Body) -> Result<Reply, Failure> {
    let call = match gate.admit(&head.headers, None).await {
        Ok(call) => call,
        Err(failure) => {
            body::discard(body);
            return Err(failure);
        }
    };
    let target = RouteMatch::new(routed, head.uri.path())?;
    let query =
        form_urlencoded::parse(head.uri.query().unwrap_or_default().as_bytes()).into_owned().collect();
    let limits = &gate.engine.limits;
    let own_limit = routed.route.body_limit.and_then(|limit| usize::try_from(limit).ok());
    let body = parse(&body::read(body, own_limit.unwrap_or(limits.body_bytes), limits.read).await?, limits)?;
    Shield::new(&gate.engine.tasks, async move { Routes::new(&call).run(target, query, body).await }).await
}

fn parse(bytes: &[u8], limits: &Limits) -> Result<Option<Value>, Failure> {
    if bytes.trim_ascii().is_empty() {
        return Ok(None);
    }
    match json::parse(bytes, limits.depth) {
        Ok(value) | Err(Unreadable::Misshapen(value)) if json::depth(&value) <= limits.depth => {
            Ok(Some(value))
        }
        Err(Unreadable::Malformed(why)) => Err(unreadable(&format!("the body is not JSON: {why}."))),
        _ => Err(limits.too_deep()),
    }
}
