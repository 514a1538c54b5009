//! `toolspec-notes [--listen HOST:PORT | --stdio]`

use std::io;

use tokio::net::TcpListener;
use toolspec::{Anonymous, Service};
use toolspec_notes::App;

#[tokio::main]
async fn main() -> io::Result<()> {
    let server = App::default().server(Anonymous).build();
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let address = match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["--stdio"] => return server.stdio("main", None).await,
        ["--listen", address] => address,
        [] => "127.0.0.1:8080",
        _ => {
            eprintln!("usage: toolspec-notes [--listen HOST:PORT | --stdio]");
            std::process::exit(2);
        }
    };
    let listener = TcpListener::bind(address).await?;
    eprintln!("Serving http://{}/mcp", listener.local_addr()?);
    server.serve(listener).await
}
