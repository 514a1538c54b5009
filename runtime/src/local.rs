//! Calls in process, for a caller whom the application has authenticated in some way of its own.

use std::sync::Arc;

use bytes::Bytes;
use serde_json::Value;

use crate::api::{ArgumentPolicy, Operation};
use crate::context::Call;
use crate::engine::Endpoint;
use crate::tool::Tool;
use crate::wiring::Reply;
use crate::{Caller, Failure, Server, json, limits, mcp};

/// A server as one caller has it. Each call passes the checks that it would over HTTP, and goes on if its
/// future is dropped.
#[derive(Clone)]
pub struct Local {
    server: Server,
    caller: Arc<dyn Caller>,
}

impl Server {
    /// Acts for `caller`, who must be of the service's own caller type. It counts as one request against
    /// their rate, and fails if they are over it.
    pub fn acting_for(&self, caller: Arc<dyn Caller>) -> Result<Local, Failure> {
        self.engine.rate.admit(&*caller).map_err(limits::rate_limited)?;
        Ok(Local { server: self.clone(), caller })
    }
}

impl Local {
    /// The tool or route with this wire name, if the caller may use it.
    pub fn permitted(&self, name: &str) -> Option<&'static Operation> {
        let (operation, tool) = self.operation(name).ok()?;
        tool.permits(&*self.caller).is_ok().then_some(operation)
    }

    /// Calls the tool or route with this wire name. Text comes back as a JSON string, and content as an
    /// array of blocks.
    pub async fn call(&self, name: &str, arguments: Value) -> Result<Value, Failure> {
        let (operation, tool) = self.operation(name)?;
        let limit = operation.route.as_ref().and_then(|route| route.body_limit?.try_into().ok());
        self.run(tool.clone(), arguments, &ArgumentPolicy::DEFAULT, limit).await
    }

    /// The caller's listing of the surface with this key: each tool's entry, as the JSON that clients get.
    pub async fn listing(&self, surface: &str) -> Result<Vec<Bytes>, Failure> {
        let endpoint = self.endpoint(surface)?;
        let profile = endpoint.surface.arguments.profile;
        let entries = |tools: &[&Tool]| tools.iter().map(|tool| tool.entries(profile).latest()).collect();
        self.server.engine.visible(&self.begin(), endpoint, entries).await
    }

    /// One entry of that listing.
    pub async fn entry(&self, surface: &str, name: &str) -> Result<Option<Bytes>, Failure> {
        let endpoint = self.endpoint(surface)?;
        let tool = self.server.engine.find(&self.begin(), endpoint, name).await?;
        let tool = tool.filter(|tool| tool.permits(&*self.caller).is_ok());
        Ok(tool.map(|tool| tool.entries(endpoint.surface.arguments.profile).latest()))
    }

    /// Calls a tool of that surface, which may be a family's member. `None` if it has no such tool.
    pub async fn call_tool(
        &self,
        surface: &str,
        name: &str,
        arguments: Value,
    ) -> Result<Option<Value>, Failure> {
        let endpoint = self.endpoint(surface)?;
        let Some(tool) = self.server.engine.find(&self.begin(), endpoint, name).await? else {
            return Ok(None);
        };
        self.run(tool, arguments, &endpoint.surface.arguments, None).await.map(Some)
    }

    fn begin(&self) -> Arc<Call> {
        Call::new(self.server.engine.clone(), self.caller.clone())
    }

    fn operation(&self, name: &str) -> Result<(&'static Operation, &Arc<Tool>), Failure> {
        let mut all = self.server.api().operations().zip(&self.server.engine.operations);
        all.find(|(operation, _)| operation.name == name)
            .ok_or_else(|| Failure::internal(format!("there is no operation {name}")).logged("a local call"))
    }

    fn endpoint(&self, surface: &str) -> Result<&Endpoint, Failure> {
        let endpoint = self.server.endpoint(surface);
        Ok(endpoint.map_err(|error| Failure::internal(error.to_string()).logged("a local call"))?)
    }

    async fn run(
        &self,
        tool: Arc<Tool>,
        arguments: Value,
        policy: &'static ArgumentPolicy,
        limit: Option<usize>,
    ) -> Result<Value, Failure> {
        let allowed = &self.server.engine.limits;
        if json::depth(&arguments) > allowed.depth {
            return Err(allowed.too_deep());
        }
        let limit = limit.unwrap_or(allowed.body_bytes);
        if json::to_bytes(&arguments).len() > limit {
            return Err(limits::too_large(limit));
        }
        let call = self.begin();
        let running = async move { call.engine.run(&call, &tool, arguments, policy).await };
        let ended = self.server.engine.tasks.spawn(tracing::Instrument::in_current_span(running)).await;
        ended.map_err(|error| Failure::internal(error.to_string()))?.map(into_value)
    }
}

/// A reply as a caller in this process gets it.
pub(crate) fn into_value(reply: Reply) -> Value {
    match reply {
        Reply::Json(output) => json::parse_own(json::as_text(&output)),
        Reply::Text(text) => text.into(),
        Reply::Content(content) => mcp::blocks(&content).into(),
        Reply::Offered(_) => unreachable!("a resource or a prompt is no tool"),
    }
}
