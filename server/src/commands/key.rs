//! `key create`: a key on the operator's authority.

use std::io::{self, Write};

use toolspec::Scope;
use toolspec_server_access::{Access, Email, KeyOrder, Reach, Role};

use crate::settings::Settings;

#[derive(clap::Subcommand)]
pub(super) enum Key {
    /// Prints a new key, and nothing else. Makes the store, workspace and member if they are missing
    Create(Create),
}

#[derive(clap::Args)]
pub(super) struct Create {
    /// A scope to give, such as projects:read. May be repeated [default: every scope]
    #[arg(long = "scope", value_name = "SCOPE", value_delimiter = ',')]
    scopes: Vec<Scope>,

    /// A ref to limit the key to. May be repeated [default: no limit]
    #[arg(long, value_name = "REF", value_delimiter = ',')]
    only: Vec<String>,

    /// The member whom the key acts as [default: the first administrator]
    #[arg(long, value_name = "EMAIL")]
    member: Option<Email>,

    /// The role of a new member [default: member]
    #[arg(long, value_name = "admin|member")]
    role: Option<Role>,

    /// The workspace [default: the first]
    #[arg(long, value_name = "NAME")]
    workspace: Option<String>,

    /// What the key is for, as lists of keys show it
    #[arg(long, value_name = "TEXT")]
    label: Option<String>,
}

impl Key {
    pub async fn run(self, settings: &Settings) -> anyhow::Result<()> {
        let Self::Create(Create { scopes, only, member, role, workspace, label }) = self;
        let scopes = (!scopes.is_empty()).then(|| scopes.into_iter().collect());
        let reach = if only.is_empty() { Reach::Everything } else { Reach::Only(only.into_iter().collect()) };
        let order = KeyOrder { workspace, member, role, scopes, reach, label };
        let issued =
            settings.with_store(async |store| Ok(Access::new(store.clone()).issue_key(order).await?)).await?;
        Ok(writeln!(io::stdout(), "{}", issued.token.expose())?)
    }
}
