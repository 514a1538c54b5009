//! Plugins. A manifest becomes an app, so its bricks are actions like any other. In turn every app, and every
//! family of built-in nodes, is shown as a plugin.

mod manifest;
mod plugin;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use manifest::{Manifest, ManifestFault};
pub use plugin::{Brick, ConnectionType, Plugin, Trigger, Visibility};
use toolspec_server_access::Actor;
use toolspec_server_apps::{AppError, AppId, Apps, OwnerScope};
use toolspec_server_store::{Error, InvalidCursor, Page};
use toolspec_server_workflows::Workflows;

use crate::plugin::Extent;

/// A refusal or failure of an operation on a plugin.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message says what it means")]
pub enum PluginError {
    #[error("there is no plugin {0}")]
    Unknown(String),
    #[error("{0} is public, so no workspace can delete it")]
    Public(String),
    #[error(transparent)]
    Manifest(#[from] ManifestFault),
    #[error(transparent)]
    App(#[from] AppError),
    #[error(transparent)]
    Cursor(#[from] InvalidCursor),
    #[error(transparent)]
    Store(#[from] Error),
}

/// The plugins of every workspace.
#[derive(Clone)]
pub struct Plugins {
    apps: Apps,
    workflows: Workflows,
}

impl Plugins {
    /// These apps, and the built-in nodes of these workflows.
    pub fn new(apps: Apps, workflows: Workflows) -> Self {
        Self { apps, workflows }
    }

    /// Installs a plugin, or a version of it, and puts that in use.
    pub async fn upload(&self, actor: &Actor, manifest: Manifest) -> Result<Plugin, PluginError> {
        let scope = match manifest.visibility {
            Visibility::Public => OwnerScope::Host,
            Visibility::Private => OwnerScope::Workspace,
        };
        let (id, definition) = manifest.into_app()?;
        Ok(Plugin::of_app(&*self.apps.release(actor, scope, id, definition).await?, Extent::Whole))
    }

    /// The plugins that `actor` may use, by id. One with many bricks shows only its first.
    pub async fn list(
        &self,
        actor: &Actor,
        limit: Option<i64>,
        cursor: Option<&str>,
    ) -> Result<Page<Plugin>, PluginError> {
        self.apps.distrust();
        let catalog = self.apps.catalog(&actor.workspace).await?;
        let mut built_in = self.built_in(actor).await?;
        let usable = catalog
            .visible(actor)
            .filter(|app| actor.reach.refs().is_none() && catalog.entitlement(actor, app).is_ok());
        let mut all: Vec<_> = usable.map(|app| (app.id.to_string(), Some(app))).collect();
        all.extend(built_in.keys().map(|id| (id.clone(), None)));
        all.sort_by(|one, other| one.0.cmp(&other.0));

        let Page { items, next_cursor } = Page::of(all, |(id, _)| id, limit, cursor)?;
        let extent = Extent::of_page(items.iter().filter_map(|(_, app)| app.map(Arc::as_ref)));
        let items = items.into_iter().filter_map(|(id, app)| match app {
            Some(app) => Some(Plugin::of_app(app, extent)),
            None => built_in.remove(&id),
        });
        Ok(Page { items: items.collect(), next_cursor })
    }

    /// One plugin, with all its bricks.
    pub async fn get(&self, actor: &Actor, id: &str) -> Result<Plugin, PluginError> {
        match self.built_in(actor).await?.remove(id) {
            Some(plugin) => Ok(plugin),
            None => Ok(Plugin::of_app(&*self.apps.get(actor, &app_id(id)?).await?, Extent::Whole)),
        }
    }

    /// Deletes a private plugin and all its versions, unless something rests on it.
    pub async fn delete(&self, actor: &Actor, id: &str) -> Result<(), PluginError> {
        let is_public = self.built_in(actor).await?.contains_key(id)
            || self.apps.get(actor, &app_id(id)?).await?.owner.scope() == OwnerScope::Host;
        if is_public {
            return Err(PluginError::Public(id.to_owned()));
        }
        Ok(self.apps.remove(actor, &app_id(id)?).await?)
    }

    /// The types of node that `actor`'s role may use, as a plugin for each prefix.
    async fn built_in(&self, actor: &Actor) -> Result<BTreeMap<String, Plugin>, Error> {
        let mut plugins = BTreeMap::new();
        for (node, _) in
            self.workflows.node_types(actor).await?.into_iter().filter(|(_, is_allowed)| *is_allowed)
        {
            let (family, key) = node.kind.split_once('.').unwrap_or((&node.kind, ""));
            let plugin =
                plugins.entry(format!("@w6w/{family}")).or_insert_with_key(|id| Plugin::built_in(id, family));
            plugin.bricks.push(Brick::of_node(key, node));
            plugin.brick_count += 1;
        }
        Ok(plugins)
    }
}

/// The app that a plugin's id names. One of the wrong form names none.
pub fn app_id(id: &str) -> Result<AppId, PluginError> {
    id.parse().map_err(|_| PluginError::Unknown(id.chars().take(200).collect()))
}
