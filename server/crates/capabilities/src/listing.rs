//! The apps that a caller may run, each with their connections.

use std::sync::Arc;

use toolspec_server_access::Actor;
use toolspec_server_apps::{App, Entitlement};
use toolspec_server_calls::CallError;
use toolspec_server_connections::Connection;
use toolspec_server_store::Page;

use crate::Capabilities;

/// Which apps to list.
#[derive(Clone, Debug, Default)]
pub struct AppFilter {
    /// Whether the caller has a usable connection.
    pub connected: Option<bool>,
    /// Part of the id or the display name, in any letter case.
    pub text: Option<String>,
    /// An exact category.
    pub category: Option<String>,
    /// The size of the page.
    pub limit: Option<i64>,
    /// The previous page's cursor.
    pub cursor: Option<String>,
}

/// An app that the caller may run.
#[derive(Clone, Debug)]
pub struct ListedApp {
    /// The app.
    pub app: Arc<App>,
    /// Why they may.
    pub entitlement: Entitlement,
    /// Their connections to it, in any state.
    pub connections: Vec<Connection>,
}

impl ListedApp {
    /// How many of the connections are usable.
    pub fn usable(&self) -> usize {
        self.connections.iter().filter(|connection| connection.state.is_usable()).count()
    }
}

impl Capabilities {
    /// The apps that `actor` may run, by id.
    pub async fn list_apps(&self, actor: &Actor, filter: &AppFilter) -> Result<Page<ListedApp>, CallError> {
        self.apps.distrust();
        let view = self.calls.view(actor).await?;
        let text = filter.text.as_deref().unwrap_or_default().to_lowercase();
        let listed = view
            .apps()
            .filter(|app| {
                [app.id.as_str(), &app.definition.title]
                    .iter()
                    .any(|name| name.to_lowercase().contains(&text))
            })
            .filter(|app| {
                filter.category.as_ref().is_none_or(|category| app.definition.categories.contains(category))
            })
            .filter_map(|app| {
                let entitlement = view.catalog.entitlement(actor, app).ok()?;
                let connections = view.connections(app).map(|held| held.summary(app)).collect();
                Some(ListedApp { app: app.clone(), entitlement, connections })
            })
            .filter(|listed| filter.connected.is_none_or(|connected| connected == (listed.usable() > 0)));
        Ok(Page::of(listed, |listed| listed.app.id.as_str(), filter.limit, filter.cursor.as_deref())?)
    }
}
