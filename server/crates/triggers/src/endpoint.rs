//! `POST /hooks/ID`. It needs the raw body and takes no API key, so it is no route of the spec.

use axum::Router;
use axum::extract::{Path, Request};
use axum::routing::post;
use serde_json::{Value, json};
use toolspec_server_engine::RunError;
use toolspec_server_graph::Builtin;
use toolspec_server_store::Timestamp;

use crate::delivery::Delivery;
use crate::gate::{Refusal, answer};
use crate::webhook::{Hook, ROOT};
use crate::{Gate, Signature, Triggers};

impl Triggers {
    /// Takes the webhooks that `gate` lets through.
    pub fn router(&self, gate: &Gate) -> Router {
        let (triggers, gate) = (self.clone(), gate.clone());
        let receive = async move |Path(address): Path<String>, request: Request| {
            answer(triggers.receive(&address, request, &gate).await)
        };
        Router::new().route(&format!("{ROOT}/{{*address}}"), post(receive))
    }

    async fn receive(&self, address: &str, request: Request, gate: &Gate) -> Result<Value, Refusal> {
        let (id, in_url) = address.split_once('/').unwrap_or((address, ""));
        let hook = self.active_hook(id).await.map_err(RunError::from)?;
        let Hook { live, trigger, secret } = hook.ok_or(Refusal::UnknownWebhook)?;
        let node = live.triggers().find(|node| node.source.id == trigger && node.is(Builtin::Webhook));
        let node = node.ok_or(Refusal::UnknownWebhook)?;

        let (head, body) = request.into_parts();
        let body = gate.read(body).await?;
        Signature::of(&node.source).verify(&secret, in_url, &head.headers, &body, Timestamp::now())?;
        gate.count(id)?;

        let run = match (Delivery { node, secret: &secret, headers: &head.headers, body: &body }).firing() {
            (firing, None) => self.engine.fire(&live, firing).await?,
            (firing, Some(fault)) => self.engine.misfire(&live, firing, fault).await?,
        };
        Ok(json!({ "runId": run.id, "duplicate": !run.is_new }))
    }
}
