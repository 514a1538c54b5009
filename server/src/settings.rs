//! The flags that every command takes, before or after its name. Each is also an environment variable.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use axum::http::Uri;
use clap::value_parser;
use toolspec::Server;
use toolspec_server_store::{Location, Store};

use crate::Platform;

#[derive(clap::Args)]
#[command(next_help_heading = "Settings")]
pub(crate) struct Settings {
    /// The data folder, which holds the embedded SQLite store
    #[arg(long, global = true, env = "TOOLSPEC_DATA", value_name = "DIR", default_value = "toolspec-data")]
    data: PathBuf,

    /// A PostgreSQL database to use in place of the embedded store
    #[arg(long, global = true, env = "TOOLSPEC_DATABASE", value_name = "URL", hide_env_values = true)]
    database: Option<String>,

    /// The address to serve on. Port 0 takes a free one
    #[arg(long, global = true, env = "TOOLSPEC_LISTEN", value_name = "HOST:PORT")]
    #[arg(default_value = "127.0.0.1:8080")]
    pub listen: String,

    /// The address that clients use, where a proxy stands in front
    #[arg(long, global = true, env = "TOOLSPEC_PUBLIC_URL", value_name = "URL", value_parser = public_url)]
    pub public_url: Option<Uri>,

    /// Requests a second for each key. 0 is no limit
    #[arg(long, global = true, env = "TOOLSPEC_RATE_LIMIT", value_name = "N", default_value = "1000")]
    rate_limit: u32,

    /// The largest request
    #[arg(long, global = true, env = "TOOLSPEC_BODY_LIMIT", value_name = "BYTES", default_value = "4194304")]
    body_limit: NonZeroUsize,

    /// How deep a request's JSON may nest, up to 250
    #[arg(long, global = true, env = "TOOLSPEC_DEPTH_LIMIT", value_name = "LEVELS", default_value = "128")]
    #[arg(value_parser = value_parser!(u8).range(1..=250))]
    depth_limit: u8,
}

impl Settings {
    /// Opens the store, making it if it is missing, for as long as `work` runs.
    pub async fn with_platform<T>(
        &self,
        work: impl AsyncFnOnce(&Platform) -> anyhow::Result<T>,
    ) -> anyhow::Result<T> {
        let location = match &self.database {
            Some(url) => Location::Postgres(url.clone()),
            None => Location::Folder(self.data.clone()),
        };
        let platform = Platform::new(Store::open(&location).await?);
        let outcome = work(&platform).await;
        platform.store.close().await;
        outcome
    }

    /// The platform's server, under these limits.
    pub fn server(&self, platform: &Platform) -> Server {
        let server = platform
            .server()
            .rate_limit(self.rate_limit)
            .body_limit(self.body_limit.get())
            .depth_limit(self.depth_limit.into());
        match &self.public_url {
            Some(url) => server.allow_origin(url).build(),
            None => server.build(),
        }
    }
}

fn public_url(text: &str) -> Result<Uri, &'static str> {
    let is_base = |url: &Uri| matches!(url.scheme_str(), Some("http" | "https")) && url.query().is_none();
    text.parse().ok().filter(is_base).ok_or("write it as https://HOST or http://HOST:PORT")
}
