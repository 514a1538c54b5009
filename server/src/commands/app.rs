//! `app import`: an OpenAPI document as one of the host's apps.

use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::Context;
use toolspec_server_action::{AuthMethod, BaseUrl};
use toolspec_server_apps::{self as apps, AppId, Installed, Progress};

use crate::settings::Settings;

#[derive(clap::Subcommand)]
pub(super) enum App {
    /// Imports an OpenAPI document as an app that every workspace sees, or as its next version
    Import(Import),
}

#[derive(clap::Args)]
pub(super) struct Import {
    /// OpenAPI 3 or Swagger 2, as JSON or YAML
    file: PathBuf,

    /// The app's name in refs
    #[arg(long)]
    id: AppId,

    /// Where calls go [default: the document's servers]
    #[arg(long, value_name = "URL")]
    base_url: Option<BaseUrl>,

    /// An auth method to add: bearer, basic, header:NAME, query:NAME or cookie:NAME. May be repeated
    #[arg(long, value_name = "KIND")]
    auth: Vec<AuthMethod>,

    /// A category, in place of the document's. May be repeated
    #[arg(long = "category", value_name = "NAME")]
    categories: Vec<String>,

    /// The largest document
    #[arg(long, env = "TOOLSPEC_IMPORT_LIMIT", value_name = "BYTES", default_value = "67108864")]
    import_limit: NonZeroUsize,
}

impl App {
    pub async fn run(self, settings: &Settings) -> anyhow::Result<()> {
        let Self::Import(Import { file, id, base_url, auth, categories, import_limit }) = self;
        // One byte past the limit is enough for the importer to refuse the rest unread.
        let (limit, mut document) = (import_limit.get(), Vec::new());
        File::open(&file)
            .and_then(|opened| opened.take((limit as u64).saturating_add(1)).read_to_end(&mut document))
            .with_context(|| format!("cannot read {}", file.display()))?;
        let categories = Some(categories).filter(|given| !given.is_empty());
        let order = apps::Import { id, document, base_url, auth, categories, max_bytes: Some(limit) };
        let Installed { app, report, warnings } = settings
            .with_platform(settings.url()?, None, async |platform| {
                let installed = platform.capabilities.apps.import_for_host(order, show).await;
                installed.with_context(|| format!("cannot import {}", file.display()))
            })
            .await?;

        let mut out = io::stdout().lock();
        writeln!(out, "{report}")?;
        warnings.iter().try_for_each(|warning| writeln!(out, "- {warning}"))?;
        let methods: Vec<_> = app.definition.auth.iter().map(|method| format!("{:?}", method.key)).collect();
        let methods =
            if methods.is_empty() { "none (add one with --auth)".into() } else { methods.join(", ") };
        Ok(writeln!(out, "Saved as version {} of {}. Auth methods: {methods}.", app.version_number, app.id)?)
    }
}

/// Reports each tenth of the work on standard error. A terminal shows them in one line.
fn show(Progress { done, total }: Progress) {
    let tenth = |done: usize| done * 10 / total.max(1);
    if tenth(done) != tenth(done.saturating_sub(1)) {
        let end = if done < total && io::stderr().is_terminal() { '\r' } else { '\n' };
        // No one is reading, which is no reason to stop.
        let _ = write!(io::stderr(), "Read {done} of {total} operations{end}");
    }
}
