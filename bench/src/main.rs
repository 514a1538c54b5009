//! The server that the benchmarks measure: the runtime's ordinary path with validation on, but with no
//! key and no rate limit.

mod tools;

use clap::Parser;
use toolspec::{Anonymous, Server, Service};

mod api {
    toolspec::include_api!();
}

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[derive(Parser)]
struct Arguments {
    /// The address to serve `/mcp` on.
    #[arg(long, value_name = "HOST:PORT", default_value = "127.0.0.1:8080")]
    listen: String,
}

#[derive(Service)]
#[service(api = api)]
struct App {
    #[service(group = echo, group = issues, group = releases, group = milestones, group = runbooks)]
    #[service(group = incidents, group = reviews, group = deployments, group = dashboards)]
    tools: tools::Tools,
}

fn server() -> Server {
    App { tools: tools::Tools }.server(Anonymous).rate_limit(0).build()
}

#[tokio::main]
async fn main() -> std::io::Result<()> {
    server().serve(tokio::net::TcpListener::bind(Arguments::parse().listen).await?).await
}

#[tokio::test]
async fn echo_answers_with_its_record_and_refuses_one_out_of_bounds() {
    assert_eq!(toolspec::testing::run_examples(&server(), None).await, 1);
    let client = toolspec::testing::Client::new(&server(), "main", None);
    assert_eq!(client.tools().await.unwrap().len(), 65);
    let refusal = client.call("echo", serde_json::json!({ "text": "", "count": 101, "tags": [] })).await;
    assert_eq!(refusal.unwrap_err().code(), "invalid_argument");
}
