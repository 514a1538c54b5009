//! `serve`: every surface and route over HTTP, the work behind them, or both.

use std::convert::Infallible;
use std::io::{self, Write};
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::num::NonZeroU32;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use serde_json::json;
use tokio::net::TcpListener;
use tokio::sync::watch;
use toolspec::api::Api;
use toolspec_server_access::Token;
use toolspec_server_console::Console;
use toolspec_server_triggers::Gate;

use crate::monitoring::health;
use crate::settings::Settings;
use crate::{Caller, Platform, expiry};

/// After this, a flow tool on a stopping server answers with its run's id. It would otherwise be cut off.
const LAST_WAIT: Duration = Duration::from_secs(5);

#[derive(clap::Parser)]
pub(super) struct Serve {
    /// This process's share of the work
    #[arg(long, env = "TOOLSPEC_ROLE", value_enum, default_value_t = Role::All)]
    pub role: Role,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum Role {
    /// Both of the others
    All,
    /// Answers requests, and leaves the runs that they start to workers
    Api,
    /// Advances runs and does the timed work. It answers health checks alone
    Worker,
}

impl Serve {
    /// For a command line that names no command.
    pub fn from_environment() -> Self {
        clap::Parser::parse_from(["toolspec-server"])
    }
}

pub(super) async fn run(settings: &Settings, role: Role) -> anyhow::Result<()> {
    settings.oidc.check()?;
    // First of all, so that a start which cannot serve does not spend the first key.
    let listener = TcpListener::bind(&settings.listen).await.with_context(|| {
        format!("cannot listen on {} (choose another address with --listen HOST:PORT)", settings.listen)
    })?;
    let (address, metrics) = (listener.local_addr()?, settings.monitor.metrics_listener().await?);
    let (base, demo) = (base_url(settings, address), settings.demo().await?);
    settings
        .serving(base.parse()?, demo.as_ref(), async |platform, monitor| {
            let shutdown = toolspec::shutdown_signal()?;
            let server = settings.server(platform, monitor);
            if role != Role::Worker {
                match platform.access.bootstrap().await? {
                    Some(first) => welcome(server.api(), &base, &first.token)
                        .context("cannot print the first key (make another with `key create`)")?,
                    None => tracing::info!("clients need a key, and `key create` makes one"),
                }
            }
            if let Some(demo) = &demo {
                let summary = demo.install(platform).await.context("cannot set up the demo")?;
                writeln!(io::stdout(), "\n{summary}\n")?;
            }
            if let Some(metrics) = &metrics {
                writeln!(io::stdout(), "Metrics at http://{}/metrics", metrics.local_addr()?)?;
            }
            writeln!(io::stdout(), "Listening on http://{address}")?;
            let draining = watch::Sender::new(false);
            let health = health(platform.store.clone(), draining.subscribe());
            let stopping = async {
                shutdown.await;
                draining.send_replace(true);
                tokio::time::sleep(Duration::from_secs(settings.monitor.drain_delay.into())).await;
                platform.stopping.send_replace(true);
                platform.engine.end_waits_in(LAST_WAIT);
                tracing::info!("stopping once the running calls have ended");
            };
            let auditing = monitor.clone();
            let console = Console {
                url: platform.url.clone(),
                connections: platform.capabilities.connections.clone(),
                postbox: platform.postbox.clone(),
                access: platform.access.clone(),
                single_sign_on: settings.oidc.single_sign_on(),
                attempts: Default::default(),
                engine: platform.engine.clone(),
                audit: Box::new(move |entry| auditing.audit(entry)),
            };
            let pages =
                toolspec_server_pages::router(console, server.clone(), |actor| Arc::new(Caller(actor)));
            let gate = Gate::new(settings.body_limit.get(), settings.rate_limit);
            let senders = platform.triggers.router(&gate).merge(platform.trigger_instances.router(&gate));
            let (others, watching) = (health.clone().merge(pages).merge(senders), monitor.clone());
            let watched = move |request, next| watching.clone().around(request, next);
            let measuring = monitor.serve_metrics(metrics);
            let answering = async {
                match role {
                    Role::All | Role::Api => tokio::select! {
                        served = server.serve_wrapped(listener, others, watched, stopping) => served,
                        served = measuring => served,
                        never = platform.listings.run() => match never {},
                    },
                    Role::Worker => tokio::select! {
                        served = axum::serve(listener, health).into_future() => served,
                        served = measuring => served,
                        () = stopping => Ok(()),
                    },
                }
            };
            if role == Role::Api {
                return Ok(answering.await?);
            }
            let serving = async {
                let answered = tokio::select! {
                    answered = answering => answered,
                    never = background(settings, platform) => match never {},
                };
                platform.postbox.release().await;
                Ok(answered?)
            };
            settings.runs.working(platform, serving).await
        })
        .await
}

/// The work that no request starts. Every worker does it, and the store decides what happens once.
async fn background(settings: &Settings, platform: &Platform) -> Infallible {
    tokio::select! {
        never = platform.triggers.watch() => never,
        never = platform.trigger_instances.watch() => never,
        never = platform.postbox.watch() => never,
        never = expiry::run(platform, NonZeroU32::new(settings.retention_days)) => never,
    }
}

/// Where clients reach the server, with no slash at the end.
fn base_url(settings: &Settings, mut address: SocketAddr) -> String {
    if let Some(url) = &settings.public_url {
        return url.to_string().trim_end_matches('/').to_owned();
    }
    if address.ip().is_unspecified() {
        address.set_ip(if address.is_ipv4() {
            Ipv4Addr::LOCALHOST.into()
        } else {
            Ipv6Addr::LOCALHOST.into()
        });
    }
    format!("http://{address}")
}

fn welcome(api: &Api, base: &str, token: &Token) -> io::Result<()> {
    let token = token.expose();
    let mut out = io::stdout().lock();
    writeln!(out, "This is the administrator's key. Keep it: it is not shown again.\n\n  {token}\n")?;

    let offered: Vec<_> = api.surfaces.iter().filter(|surface| !surface.tools.is_empty()).collect();
    let Some((first, others)) = offered.split_first() else { return Ok(()) };
    let client = json!({
        "type": "http",
        "url": format!("{base}{}", first.path),
        "headers": { "Authorization": format!("Bearer {token}") },
    });
    let configuration = json!({ "mcpServers": { first.name: client } });
    writeln!(out, "Paste this into your MCP client's configuration:\n\n{configuration:#}\n")?;
    others.iter().try_for_each(|other| writeln!(out, "The key also opens {base}{}", other.path))
}
