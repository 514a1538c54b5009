//! The fixture service, running, with a token for each kind of caller.

use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use tokio::net::TcpListener;
use tokio::sync::{Semaphore, mpsc, oneshot};
use tokio::task::JoinHandle;
use toolspec::{Server, ServerBuilder, Service, Tokens, User};
use toolspec_tests::{App, Event, Library, Notes, Shapes, Trials};

use crate::http::Request;
use crate::mcp::{Client, MODERN, REVISIONS, Transport};

/// The token of a caller with every scope and role. Each other token is the scope that it holds.
pub const ROOT: &str = "root";

pub struct Fixture {
    pub server: Server,
    pub port: u16,
    pub library: Library,
    pub gate: Arc<Semaphore>,
    pub serving: JoinHandle<std::io::Result<()>>,
    pub stop: Option<oneshot::Sender<()>>,
    events: mpsc::UnboundedReceiver<Event>,
}

impl Fixture {
    pub async fn start() -> Self {
        Self::with("n1", |server| server).await
    }

    /// A server that has the note `known`, and the settings that `configure` gives it.
    pub async fn with(known: &'static str, configure: impl FnOnce(ServerBuilder) -> ServerBuilder) -> Self {
        let (library, gate, (sender, events)) =
            (Library::default(), Arc::new(Semaphore::new(0)), mpsc::unbounded_channel());
        let trials = Trials { gate: gate.clone(), events: sender };
        let app = App { notes: Notes { known }, shapes: Shapes, trials, library: library.clone() };
        let mut tokens = Tokens::default().with(ROOT, User::unrestricted(ROOT));
        for scope in ["*", "notes:*", "notes:write", "notes:read", "scripts:write", "other"] {
            tokens = tokens.with(scope, User::new(scope, scope.parse().unwrap()));
        }
        let server = configure(app.server(tokens)).build();
        let (listener, port) = listen().await;
        let ((stop, stopped), served) = (oneshot::channel(), server.clone());
        let shutdown = async { stopped.await.unwrap_or_default() };
        let serving = tokio::spawn(async move { served.serve_with(listener, Router::new(), shutdown).await });
        Self { server, port, library, gate, serving, stop: Some(stop), events }
    }

    pub fn request(&self, method: &str, path: &str) -> Request {
        Request::new(self.port, method, path).token(ROOT)
    }

    pub fn client(&self, revision: &'static str, transport: Transport) -> Client<'_> {
        Client { fixture: self, revision, transport, token: ROOT, surface: "main" }
    }

    pub fn modern(&self) -> Client<'_> {
        self.client(MODERN, Transport::Http)
    }

    /// A client of each revision on each transport.
    pub fn clients(&self) -> impl Iterator<Item = Client<'_>> {
        REVISIONS
            .into_iter()
            .flat_map(|revision| [Transport::Http, Transport::Stdio].map(|on| self.client(revision, on)))
    }

    pub async fn next_event(&mut self) -> Event {
        unless_stuck(self.events.recv()).await.unwrap()
    }
}

pub async fn listen() -> (TcpListener, u16) {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let port = listener.local_addr().unwrap().port();
    (listener, port)
}

/// Fails a test that would otherwise never end.
pub async fn unless_stuck<T>(work: impl Future<Output = T>) -> T {
    tokio::time::timeout(Duration::from_secs(120), work).await.expect("the server is stuck")
}
