//! rmcp at its fastest: one router for all requests, a listing made once, no sessions, JSON replies.
//!
//! It serves the listing that it is given, so that both sides of a comparison list the same bytes. `echo`
//! is a typed tool, and the others answer with their arguments. rmcp validates nothing but serde's types.

use std::path::PathBuf;
use std::sync::Arc;

use axum::serve::ListenerExt;
use clap::Parser;
use rmcp::handler::server::router::tool::{ToolRoute, ToolRouter};
use rmcp::handler::server::wrapper::{Json, Parameters};
use rmcp::model::{JsonObject, ListToolsResult, PaginatedRequestParams, Tool};
use rmcp::service::RequestContext;
use rmcp::transport::streamable_http_server::session::never::NeverSessionManager;
use rmcp::transport::streamable_http_server::{StreamableHttpServerConfig, StreamableHttpService};
use rmcp::{ErrorData, RoleServer, ServerHandler, tool_handler};
use serde::{Deserialize, Serialize};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[derive(Parser)]
struct Arguments {
    /// The address to serve `/mcp` on.
    #[arg(long, value_name = "HOST:PORT")]
    listen: String,
    /// A `tools/list` result.
    #[arg(long, value_name = "FILE")]
    listing: PathBuf,
}

#[derive(Deserialize)]
struct Listing {
    tools: Vec<Tool>,
}

#[derive(Deserialize, Serialize, schemars::JsonSchema)]
struct Echo {
    text: String,
    count: u32,
    tags: Vec<String>,
}

#[derive(Clone)]
struct Peer {
    router: Arc<ToolRouter<Self>>,
    tools: Arc<[Tool]>,
}

#[tool_handler(router = self.router)]
impl ServerHandler for Peer {
    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        Ok(ListToolsResult::with_all_items(self.tools.to_vec()))
    }
}

#[tokio::main]
async fn main() -> anyhow::Result<()> {
    let arguments = Arguments::parse();
    let Listing { tools } = serde_json::from_slice(&std::fs::read(arguments.listing)?)?;
    let mut router = ToolRouter::new();
    for tool in tools.iter().cloned() {
        router.add_route(match &*tool.name {
            "echo" => ToolRoute::new(tool, |Parameters(record): Parameters<Echo>| Json(record)),
            _ => {
                ToolRoute::new(tool, |arguments: JsonObject| serde_json::Value::Object(arguments).to_string())
            }
        });
    }
    let peer = Peer { router: Arc::new(router), tools: tools.into() };
    let settings = StreamableHttpServerConfig::default()
        .with_legacy_session_mode(false)
        .with_json_response(true)
        .with_sse_keep_alive(None);
    let service = StreamableHttpService::new(
        move || Ok(peer.clone()),
        Arc::new(NeverSessionManager::default()),
        settings,
    );
    let listener = tokio::net::TcpListener::bind(arguments.listen).await?.tap_io(|stream| {
        let _ = stream.set_nodelay(true);
    });
    Ok(axum::serve(listener, axum::Router::new().route_service("/mcp", service)).await?)
}
