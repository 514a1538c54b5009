//! `POST /hooks/ID`. It needs the raw body and takes no API key, so it is no route of the spec.

use std::time::Duration;

use axum::Router;
use axum::body::to_bytes;
use axum::extract::{Path, Request};
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use axum::routing::post;
use serde_json::{Value, json};
use toolspec_server_engine::{RunError, Started};
use toolspec_server_graph::Builtin;
use toolspec_server_store::Timestamp;

use crate::delivery::Delivery;
use crate::webhook::{Hook, ROOT};
use crate::{Forgery, Signature, Triggers};

const BODY_PATIENCE: Duration = Duration::from_secs(30);

#[derive(Debug, thiserror::Error)]
enum Refusal {
    #[error("no active workflow has this webhook")]
    Unknown,
    #[error(transparent)]
    Forged(#[from] Forgery),
    #[error("the body must arrive whole, and be at most {0} bytes")]
    TooLarge(usize),
    #[error("the body did not arrive in time")]
    TooSlow,
    #[error("the event was not stored; send it again")]
    Failed(#[from] RunError),
}

impl Triggers {
    /// Takes webhooks whose bodies have up to `body_limit` bytes.
    pub fn router(&self, body_limit: usize) -> Router {
        let triggers = self.clone();
        let receive = async move |Path(address): Path<String>, request: Request| {
            answer(triggers.receive(&address, request, body_limit).await)
        };
        Router::new().route(&format!("{ROOT}/{{*address}}"), post(receive))
    }

    async fn receive(&self, address: &str, request: Request, limit: usize) -> Result<Started, Refusal> {
        let (id, in_url) = address.split_once('/').unwrap_or((address, ""));
        let hook = self.active_hook(id).await.map_err(RunError::from)?;
        let Hook { live, trigger, secret } = hook.ok_or(Refusal::Unknown)?;
        let node = live.plan.triggers().find(|node| node.source.id == trigger && node.is(Builtin::Webhook));
        let node = node.ok_or(Refusal::Unknown)?;

        let (head, body) = request.into_parts();
        let body = tokio::time::timeout(BODY_PATIENCE, to_bytes(body, limit)).await;
        let body = body.map_err(|_| Refusal::TooSlow)?.map_err(|_| Refusal::TooLarge(limit))?;
        Signature::of(&node.source).verify(&secret, in_url, &head.headers, &body, Timestamp::now())?;

        Ok(match (Delivery { node, secret: &secret, headers: &head.headers, body: &body }).firing() {
            (firing, None) => self.engine.fire(&live, firing).await?,
            (firing, Some(fault)) => self.engine.misfire(&live, firing, fault).await?,
        })
    }
}

fn answer(outcome: Result<Started, Refusal>) -> Response {
    let refusal = match outcome {
        Ok(run) => return reply(StatusCode::ACCEPTED, &json!({ "runId": run.id, "duplicate": !run.is_new })),
        Err(refusal) => refusal,
    };
    let (status, code) = match &refusal {
        Refusal::Unknown => (StatusCode::NOT_FOUND, "unknown_webhook"),
        Refusal::Forged(_) => (StatusCode::UNAUTHORIZED, "invalid_signature"),
        Refusal::TooLarge(_) => (StatusCode::PAYLOAD_TOO_LARGE, "body_too_large"),
        Refusal::TooSlow => (StatusCode::REQUEST_TIMEOUT, "body_too_slow"),
        Refusal::Failed(error) => {
            tracing::error!(%error, "a webhook's event was not stored");
            (StatusCode::INTERNAL_SERVER_ERROR, "internal")
        }
    };
    reply(status, &json!({ "error": { "code": code, "message": refusal.to_string() } }))
}

fn reply(status: StatusCode, body: &Value) -> Response {
    (status, [(CONTENT_TYPE, "application/json")], body.to_string()).into_response()
}
