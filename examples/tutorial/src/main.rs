use std::env;

use tokio::net::TcpListener;

#[tokio::main]
async fn main() -> std::io::Result<()> {
    let editor = env::var("EDITOR_TOKEN").expect("set EDITOR_TOKEN");
    let viewer = env::var("VIEWER_TOKEN").expect("set VIEWER_TOKEN");
    let listener = TcpListener::bind(env::args().nth(1).as_deref().unwrap_or("127.0.0.1:8080")).await?;
    println!("Serving http://{}/mcp", listener.local_addr()?);
    tasks::server(&editor, &viewer).serve(listener).await
}
