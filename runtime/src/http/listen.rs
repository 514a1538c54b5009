//! Accepting connections, and draining them at shutdown.
//!
//! `axum::serve` would do, but it sets no time limit on a request's head, and a surface's endpoint needs
//! nothing of the router that it would pass through.

use std::convert::Infallible;
use std::net::SocketAddr;
use std::pin::pin;
use std::sync::Arc;

use axum::Router;
use axum::body::Body;
use axum::extract::{ConnectInfo, Request};
use axum::response::Response;
use axum::serve::Listener;
use futures_util::FutureExt;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::io::BufWriter;
use tokio::net::{TcpListener, TcpStream};
use tokio_util::sync::CancellationToken;
use toolspec_contract::BuiltIn;
use tower_service::Service;

use super::{Gate, Sites, endpoint, refuse};
use crate::Failure;
use crate::engine::Engine;

/// A response up to this size is copied together, which costs less than a vectored write.
const GATHERED_BYTES: usize = 4 << 10;

/// The rest of a request's way, for the middleware of [`Server::serve_wrapped`](crate::Server::serve_wrapped).
#[derive(Clone)]
pub struct Next(Arc<Conversation>);

/// What the requests of one connection share.
struct Conversation {
    gate: Arc<Gate>,
    router: Router,
    peer: SocketAddr,
}

impl Next {
    /// Answers the request.
    pub async fn run(self, mut request: Request) -> Response {
        let Conversation { gate, router, peer } = &*self.0;
        match gate.engine.endpoints.iter().find(|endpoint| endpoint.surface.path == request.uri().path()) {
            Some(found) => {
                let serve = |request, site| endpoint::serve(gate, found, request, site);
                gate.around(Some(found.surface), request, serve).await
            }
            None => {
                request.extensions_mut().insert(ConnectInfo(*peer));
                let Ok(response) = router.clone().call(request).await;
                response
            }
        }
    }
}

/// Serves until `shutdown` ends, and then until the running calls have ended or their time is up.
pub(crate) async fn listen<F: Future<Output = Response> + Send + 'static>(
    engine: &Arc<Engine>,
    sites: Sites,
    mut listener: TcpListener,
    others: Router,
    around: impl Fn(Request, Next) -> F + Clone + Send + Sync + 'static,
    shutdown: impl Future<Output = ()>,
) {
    let not_found = || async { refuse(&Failure::built_in(BuiltIn::ROUTE_NOT_FOUND, &[])) };
    // `with_state` builds each handler now, rather than on each request.
    let router = super::router(engine, sites.clone()).merge(others).fallback(not_found).with_state(());
    let gate = Gate::new(engine, sites);
    let stopping = CancellationToken::new();
    let mut shutdown = pin!(shutdown);
    loop {
        tokio::select! {
            (stream, peer) = Listener::accept(&mut listener) => {
                let next = Next(Arc::new(Conversation { gate: gate.clone(), router: router.clone(), peer }));
                engine.tasks.spawn(converse(stream, around.clone(), next, stopping.child_token()));
            }
            () = &mut shutdown => break,
        }
    }
    drop(listener);
    stopping.cancel();
    engine.stopping.cancel();
    engine.tasks.close();
    if tokio::time::timeout(engine.limits.drain, engine.tasks.wait()).await.is_err() {
        tracing::warn!("stopping with calls still running");
    }
}

async fn converse<F: Future<Output = Response>>(
    stream: TcpStream,
    around: impl Fn(Request, Next) -> F,
    next: Next,
    stopping: CancellationToken,
) {
    // It fails only on a connection that is closed already.
    let _ = stream.set_nodelay(true);
    let service = service_fn(|request: hyper::Request<Incoming>| {
        around(request.map(Body::new), next.clone()).map(Ok::<_, Infallible>)
    });
    let mut settings = http1::Builder::new();
    settings.timer(TokioTimer::new()).header_read_timeout(next.0.gate.engine.limits.read);
    let stream = TokioIo::new(BufWriter::with_capacity(GATHERED_BYTES, stream));
    let mut connection = pin!(settings.serve_connection(stream, service));
    let ended = tokio::select! {
        biased;
        ended = connection.as_mut() => ended,
        () = stopping.cancelled() => {
            connection.as_mut().graceful_shutdown();
            connection.await
        }
    };
    if let Err(error) = ended {
        tracing::debug!("a connection ended: {error}");
    }
}
