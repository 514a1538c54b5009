//! From a service to a running server.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::extract::Request;
use axum::http::Uri;
use axum::response::Response;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::TcpListener;

use crate::api::Api;
use crate::engine::{AnyAuthenticate, Endpoint, Engine, Settings};
use crate::http::{self, Sites};
use crate::wiring::Wiring;
use crate::{Authenticate, Caller, Changes, Failure, Next, Observer, stdio};

/// A struct whose fields handle every group and family of a spec. Derive it.
pub trait Service: Send + Sync + Sized + 'static {
    /// What its handlers get from [`Context::caller`](crate::Context::caller).
    type Caller: Caller;

    #[doc(hidden)]
    fn wire(self: Arc<Self>) -> Wiring;

    /// Begins a server for this service. Pass [`Anonymous`](crate::Anonymous) to ask for no token.
    fn server(self, authenticator: impl Authenticate<Caller = Self::Caller>) -> ServerBuilder {
        ServerBuilder {
            wiring: Arc::new(self).wire(),
            authenticator: Box::new(authenticator),
            sites: Sites::default(),
            settings: Settings::default(),
        }
    }
}

/// A server's settings.
#[must_use]
pub struct ServerBuilder {
    wiring: Wiring,
    authenticator: Box<dyn AnyAuthenticate>,
    sites: Sites,
    settings: Settings,
}

impl ServerBuilder {
    /// Requests a second for each caller: 1,000 by default, and 0 for no limit.
    pub fn rate_limit(mut self, per_second: u32) -> Self {
        self.settings.limits.requests_per_second = per_second;
        self
    }

    /// The largest request, in bytes: 4 MiB by default. A route's `bodyLimit` stands in its place.
    pub fn body_limit(mut self, bytes: usize) -> Self {
        self.settings.limits.body_bytes = bytes;
        self
    }

    /// How deep arguments may nest: 128 by default, and 250 at most.
    pub fn depth_limit(mut self, levels: usize) -> Self {
        self.settings.limits.depth = levels.min(250);
        self
    }

    /// How many subscriptions one caller may have open: 256 by default.
    pub fn subscription_limit(mut self, count: usize) -> Self {
        self.settings.limits.subscriptions = count;
        self
    }

    /// How often the token of a subscription is checked while nothing changes: every 30 seconds by default.
    pub fn subscription_recheck(mut self, every: Duration) -> Self {
        self.settings.limits.recheck = every;
        self
    }

    /// How long a request's head may take to arrive, and then its body: 620 seconds each by default. An idle
    /// connection is closed after as long.
    pub fn read_timeout(mut self, timeout: Duration) -> Self {
        self.settings.limits.read = timeout;
        self
    }

    /// How long a shutdown waits for running calls: 30 seconds by default.
    pub fn drain_timeout(mut self, timeout: Duration) -> Self {
        self.settings.limits.drain = timeout;
        self
    }

    /// Serves requests from web pages at the origin of `url`, and requests that a proxy addresses to its
    /// host. Loopback origins and hosts are always served.
    pub fn allow_origin(mut self, url: &Uri) -> Self {
        self.sites.allow(url);
        self
    }

    /// Whether a result that breaks its output schema becomes an internal error. By default it does in
    /// debug builds, and so in tests.
    pub fn check_outputs(mut self, check: bool) -> Self {
        self.settings.check_outputs = check;
        self
    }

    /// Has the server's clients hear what is announced on `changes`, which code that is made before the
    /// server can hold.
    pub fn changes(mut self, changes: Changes) -> Self {
        self.settings.changes = changes;
        self
    }

    /// The secret that signs the state of a call between its questions. By default it is random, so give
    /// one to servers that stand behind the same address, or whose calls should outlast a restart.
    pub fn state_key(mut self, key: [u8; 32]) -> Self {
        self.settings.seal.key = key;
        self
    }

    /// How long a client has to answer a round of questions: 15 minutes by default.
    pub fn state_lifetime(mut self, lifetime: Duration) -> Self {
        self.settings.seal.lifetime = lifetime;
        self
    }

    /// Has `observer` hear of every call.
    pub fn observer(mut self, observer: impl Observer) -> Self {
        self.settings.observer = Some(Box::new(observer));
        self
    }

    /// Gives `explain` the cause of each internal error, after it is logged. The caller gets the failure that it
    /// returns, if any. It suits what any call may meet, such as a full disk: declare that error as `global`.
    pub fn explain(mut self, explain: fn(&(dyn std::error::Error + 'static)) -> Option<Failure>) -> Self {
        self.settings.explain = explain;
        self
    }

    /// The server.
    pub fn build(self) -> Server {
        let engine = Engine::new(self.wiring, self.authenticator, self.settings);
        Server { engine: Arc::new(engine), sites: self.sites }
    }
}

/// A service, ready to serve over HTTP or stdio. Clones share their state.
#[derive(Clone)]
pub struct Server {
    pub(crate) engine: Arc<Engine>,
    sites: Sites,
}

impl Server {
    /// What the spec declares.
    pub fn api(&self) -> &'static Api {
        self.engine.api
    }

    /// Where to announce changes to its clients.
    pub fn changes(&self) -> &Changes {
        &self.engine.changes
    }

    /// Ends every subscription, now and from now on. An app that serves [`Self::router`] calls this as it
    /// shuts down, since their streams would stay open.
    pub fn end_subscriptions(&self) {
        self.engine.stopping.cancel();
    }

    /// Every surface and route, to merge or nest into an app of your own. It checks `Origin`, but cannot
    /// know the address that you bind: on loopback, use [`Self::serve_with`], which checks `Host` too.
    pub fn router(&self) -> Router {
        http::router(&self.engine, self.sites.clone())
    }

    /// Serves HTTP until Ctrl-C or SIGTERM, and then lets running calls finish.
    pub async fn serve(&self, listener: TcpListener) -> io::Result<()> {
        self.serve_with(listener, Router::new(), shutdown_signal()?).await
    }

    /// Serves HTTP, with `others` beside the spec's paths, until `shutdown` ends. It then takes no new
    /// request, and lets running calls finish.
    pub async fn serve_with(
        &self,
        listener: TcpListener,
        others: Router,
        shutdown: impl Future<Output = ()>,
    ) -> io::Result<()> {
        self.serve_wrapped(listener, others, |request, next| next.run(request), shutdown).await
    }

    /// As [`Self::serve_with`], with middleware. `around` gets every request, and passes it on to [`Next`].
    pub async fn serve_wrapped<F: Future<Output = Response> + Send + 'static>(
        &self,
        listener: TcpListener,
        others: Router,
        around: impl Fn(Request, Next) -> F + Clone + Send + Sync + 'static,
        shutdown: impl Future<Output = ()>,
    ) -> io::Result<()> {
        let mut sites = self.sites.clone();
        sites.check_host = listener.local_addr()?.ip().is_loopback();
        http::listen(&self.engine, sites, listener, others, around, shutdown).await;
        Ok(())
    }

    /// Serves the surface with this key on standard input and output, as the caller that `token` stands
    /// for. It returns when the input has ended and every call has been answered.
    pub async fn stdio(&self, surface: &str, token: Option<&str>) -> io::Result<()> {
        self.serve_lines(surface, token, tokio::io::stdin(), tokio::io::stdout()).await
    }

    /// As [`Self::stdio`], on any pair of streams.
    pub async fn serve_lines(
        &self,
        surface: &str,
        token: Option<&str>,
        input: impl AsyncRead + Unpin,
        output: impl AsyncWrite + Unpin,
    ) -> io::Result<()> {
        stdio::serve(self.engine.clone(), self.endpoint(surface)?.clone(), token, input, output).await
    }

    pub(crate) fn endpoint(&self, surface: &str) -> io::Result<&Arc<Endpoint>> {
        self.engine.endpoints.iter().find(|endpoint| endpoint.surface.key == surface).ok_or_else(|| {
            let known: Vec<_> = self.api().surfaces.iter().map(|surface| surface.key).collect();
            io::Error::new(
                io::ErrorKind::InvalidInput,
                format!("there is no surface {surface:?}: use one of {}", known.join(", ")),
            )
        })
    }
}

/// A future that ends on Ctrl-C or, on Unix, SIGTERM. The signals are caught from this call on.
pub fn shutdown_signal() -> io::Result<impl Future<Output = ()> + Send> {
    #[cfg(unix)]
    let (mut interrupt, mut terminate) = {
        use tokio::signal::unix::{SignalKind, signal};
        (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?)
    };
    #[cfg(windows)]
    let (mut interrupt, mut terminate) =
        (tokio::signal::windows::ctrl_c()?, tokio::signal::windows::ctrl_close()?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}
