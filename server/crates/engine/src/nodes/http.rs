//! `http.request`. It is made into an action, so requests are built, guarded and scrubbed as any app's are.

use serde::Deserialize;
use serde_json::{Map, Value, json};
use toolspec_server_action::{
    Action, Body, BodyFormat, Call, Effect, HttpMethod, Location, MediaType, Overrides, Param, Reply, Route,
    Secrets, Style,
};
use toolspec_server_calls::Via;
use toolspec_server_connections::Outgoing;
use toolspec_server_egress::{Method, Url};
use toolspec_server_graph::StepError;

use super::call::step_error;
use super::{Fault, Step, StepCall, refusal, silence};
use crate::Engine;
use crate::run::Record;

fn invalid(why: impl ToString) -> StepError {
    StepError::new("param_invalid", why)
}

impl Engine {
    pub(super) async fn prepare_request(&self, run: &Record, call: StepCall) -> Result<Step, Fault> {
        let url = Url::parse(call.text("url")).map_err(|error| invalid(format!("url: {error}")))?;
        if !matches!(url.scheme(), "http" | "https") || !url.username().is_empty() || url.password().is_some()
        {
            return Err(invalid("url must be http or https, and hold no credential").into());
        }
        let held = match &call.connection {
            Some(id) => {
                let view = self.0.parts.calls.view_in(&call.actor, run.project_id.clone()).await?;
                Some(view.locate(&Via::Connection(id.as_str().into()))?)
            }
            None => None,
        };
        let path = match &held {
            None => Some(url.path()),
            Some((app, _)) => match &app.definition.base_url {
                Some(base) => path_under(base.as_url(), &url),
                None => {
                    let servers = app
                        .definition
                        .actions
                        .iter()
                        .filter_map(|action| action.route.server.as_ref()?.parse().ok());
                    servers.into_iter().any(|server: Url| server.origin() == url.origin()).then(|| url.path())
                }
            },
        };
        let path = path.ok_or_else(|| {
            StepError::new("host_mismatch", "the URL does not lie under the base URL of the connection's app")
        })?;
        let action = action(&call, &url, path)?;
        if run.simulated && action.effect != Effect::Read {
            return Ok(call.record(None, json!({ "status": 200, "headers": {}, "body": null })));
        }
        let (client, connections) = (self.0.parts.client.clone(), self.0.parts.connections.clone());
        Ok(Step::remote(action.idempotent, async move {
            let body = Some(call.params["body"].clone()).filter(|body| !body.is_null());
            let overrides = Overrides { body, query: call.object("query"), headers: call.object("headers") };
            let (params, overrides, idempotency_key) =
                (&Map::new(), Some(&overrides), Some(call.idempotency_key.as_str()));
            let reply = if let Some((app, connection)) = &held {
                let sent = connections.send(
                    Outgoing { app, action: &action, params, overrides, idempotency_key },
                    connection.as_ref(),
                );
                sent.await.map_err(|error| step_error(error.into(), action.idempotent))?
            } else {
                let request = action
                    .request(&Call { overrides, idempotency_key, ..Call::new(params) })
                    .map_err(invalid)?;
                let failed = |error: toolspec_server_egress::Error| {
                    silence(error.code(), &error, error.may_have_arrived() && !action.idempotent)
                };
                Reply::read(&client.send(&request).await.map_err(failed)?, &Secrets::default(), None)
            };
            let is_accepted = call.params["acceptStatus"]
                .as_array()
                .is_some_and(|listed| listed.contains(&reply.status.into()));
            match reply.failure.as_ref().filter(|_| !is_accepted) {
                None => Ok(json!({ "status": reply.status, "headers": reply.headers, "body": reply.body })),
                Some(message) => Err(refusal("http_error", message, reply.status, reply.retry_after())),
            }
        }))
    }
}

/// What follows `base` in the path of `url`.
fn path_under<'a>(base: &Url, url: &'a Url) -> Option<&'a str> {
    let rest = url.path().strip_prefix(base.path().trim_end_matches('/'))?;
    (base.origin() == url.origin() && (rest.is_empty() || rest.starts_with('/'))).then_some(rest)
}

/// How the body is written: as its `Content-Type` says. None stands for JSON.
fn body(call: &StepCall) -> Option<Body> {
    let headers = call.object("headers");
    let named = headers.iter().rfind(|(name, _)| name.eq_ignore_ascii_case("content-type"));
    let format = match named.and_then(|(_, value)| value.as_str()).map(MediaType::new) {
        _ if call.params["body"].is_string() => BodyFormat::Raw,
        named => match named.filter(|named| !named.is_json())?.essence() {
            "application/x-www-form-urlencoded" => BodyFormat::Form,
            "multipart/form-data" => BodyFormat::Multipart,
            "application/x-amz-json-1.0" | "application/x-amz-json-1.1" => BodyFormat::Json,
            _ => BodyFormat::Raw,
        },
    };
    let media_type = "text/plain; charset=utf-8".to_owned();
    Some(Body { format, media_type, always_sent: false, requires: Vec::new() })
}

/// An object in a form is written as in a query.
fn nested_field(format: BodyFormat, name: &str, value: &Value) -> Option<Param> {
    let is_nested = format == BodyFormat::Form && value.get(0).unwrap_or(value).is_object();
    is_nested.then(|| Param { style: Style::DeepObject, ..Param::new(name, Location::Field) })
}

fn action(call: &StepCall, url: &Url, path: &str) -> Result<Action, StepError> {
    let method = HttpMethod::deserialize(&call.params["method"]).map_err(invalid)?;
    let body = body(call);
    let fields = call.object("body");
    let params =
        fields.iter().filter_map(|(name, value)| nested_field(body.as_ref()?.format, name, value)).collect();
    Ok(Action {
        key: "request".to_owned().try_into().map_err(invalid)?,
        title: String::new(),
        description: String::new(),
        tags: Vec::new(),
        deprecated: false,
        effect: if Method::from(method).is_safe() { Effect::Read } else { Effect::Write },
        idempotent: Method::from(method).is_idempotent(),
        auth_optional: true,
        params,
        input_schema: Default::default(),
        output_schema: None,
        route: Route {
            method,
            server: Some(url.origin().ascii_serialization()),
            path: url.query().map_or_else(|| path.to_owned(), |query| format!("{path}?{query}")),
            accept: None,
            body,
            credential_slots: Vec::new(),
        },
    })
}
