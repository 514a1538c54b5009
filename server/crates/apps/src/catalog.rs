//! A workspace's apps in memory, so that a call parses nothing and asks the store for nothing.

use std::collections::HashMap;
use std::sync::{Arc, PoisonError, Weak};

use toolspec_server_access::{Actor, Role, WorkspaceId};
use toolspec_server_store::{Error, blocking, sql};

use crate::app::AppRow;
use crate::policy::POLICIES;
use crate::{App, AppError, AppId, AppKey, AppPolicy, Apps, Entitlement, OwnerScope};

/// How many definitions one query reads. Each may take megabytes.
const READ_TOGETHER: usize = 16;

/// The apps of one workspace, its members and the host, and its policies. It takes no account of a key's
/// limit to refs.
pub struct Catalog {
    /// By id, and among equal ids the nearest owner first.
    apps: Vec<Arc<App>>,
    by_key: HashMap<AppKey, Arc<App>>,
    pub(crate) policies: HashMap<Role, AppPolicy>,
}

impl Catalog {
    /// The apps that `actor` can name, by id. A member's own hides the workspace's of the same id, and
    /// that one the host's.
    pub fn visible<'a>(&'a self, actor: &Actor) -> impl Iterator<Item = &'a Arc<App>> {
        let namesakes = self.apps.chunk_by(|one, next| one.id == next.id);
        namesakes.filter_map(|apps| apps.iter().find(|app| app.is_visible_to(actor)))
    }

    /// The app that `id` names for `actor`.
    pub fn named(&self, actor: &Actor, id: &AppId) -> Result<&Arc<App>, AppError> {
        self.namesakes(id).find(|app| app.is_visible_to(actor)).ok_or_else(|| AppError::Unknown(id.clone()))
    }

    /// The apps with this id, whoever owns them, the nearest owner first.
    pub fn namesakes<'a, 'id>(&'a self, id: &'id AppId) -> impl Iterator<Item = &'a Arc<App>> + use<'a, 'id> {
        let from = self.apps.partition_point(|app| app.id < *id);
        self.apps[from..].iter().take_while(move |app| app.id == *id)
    }

    /// The app that a row refers to, whoever owns it.
    pub fn by_key(&self, key: &AppKey) -> Option<&Arc<App>> {
        self.by_key.get(key)
    }

    /// Why `actor` may run the app, if they may.
    pub fn entitlement(&self, actor: &Actor, app: &App) -> Result<Entitlement, AppError> {
        if app.owner.member_id.as_ref() == Some(&actor.member) {
            Ok(Entitlement::Owner)
        } else if self.policies.get(&actor.role).is_none_or(|policy| policy.admits(&app.id)) {
            Ok(Entitlement::Policy)
        } else {
            Err(AppError::NotEntitled(app.id.clone()))
        }
    }
}

impl Apps {
    /// A workspace's catalog. It is the same `Arc` until something in it changes.
    pub async fn catalog(&self, workspace: &WorkspaceId) -> Result<Arc<Catalog>, Error> {
        self.catalogs.read(workspace.as_str(), |_, _| self.load(workspace)).await
    }

    /// Makes the next [`Self::catalog`] ask the store, after a miss that another process may have filled.
    pub fn distrust(&self) {
        self.catalogs.distrust();
    }

    /// The app that `id` names for `actor`, entitled or not, even if another process has just imported it.
    /// A key limited to refs finds none here.
    pub async fn get(&self, actor: &Actor, id: &AppId) -> Result<Arc<App>, AppError> {
        if actor.reach.refs().is_some() {
            return Err(AppError::Unknown(id.clone()));
        }
        self.distrust();
        self.catalog(&actor.workspace).await?.named(actor, id).cloned()
    }

    async fn load(&self, workspace: &WorkspaceId) -> Result<Catalog, Error> {
        let rows: Vec<AppRow> = sql("SELECT * FROM apps WHERE workspace_id = $1 OR workspace_id IS NULL")
            .bind(workspace)
            .all(&self.store)
            .await?;
        let (mut apps, mut unread) = (Vec::with_capacity(rows.len()), Vec::new());
        for row in rows {
            match self.known(&row) {
                Some(app) => apps.push(app),
                None => unread.push(row),
            }
        }
        while !unread.is_empty() {
            apps.extend(self.read_apps(unread.split_off(unread.len().saturating_sub(READ_TOGETHER))).await?);
        }
        let distance =
            |app: &App| [OwnerScope::Member, OwnerScope::Workspace].map(|near| app.owner.scope() != near);
        apps.sort_by(|one, other| (&one.id, distance(one)).cmp(&(&other.id, distance(other))));
        Ok(Catalog {
            by_key: apps.iter().map(|app| (app.key.clone(), app.clone())).collect(),
            policies: POLICIES.read(&self.store, workspace).await?,
            apps,
        })
    }

    fn known(&self, row: &AppRow) -> Option<Arc<App>> {
        let loaded = self.loaded.lock().unwrap_or_else(PoisonError::into_inner);
        loaded.get(&row.id).and_then(Weak::upgrade).filter(|app| app.revision == row.revision)
    }

    /// The rows' apps, but for those that have been removed since.
    async fn read_apps(&self, rows: Vec<AppRow>) -> Result<Vec<Arc<App>>, Error> {
        let versions = rows.iter().fold(
            sql("SELECT app_key, definition FROM app_versions WHERE FALSE"),
            |query, row| {
                query.push(" OR app_key = ").push_bind(&row.id).push(" AND number = ").push_bind(row.version)
            },
        );
        let mut texts = HashMap::<AppKey, String>::from_iter(versions.all(&self.store).await?);
        let vault = self.vault.clone();
        let parse = move |row: AppRow| {
            let definition = serde_json::from_str(&texts.remove(&row.id)?);
            Some(definition.map(|definition| App::new(row, definition, &vault)))
        };
        let apps = blocking(move || rows.into_iter().filter_map(parse).collect::<Result<Vec<_>, _>>()).await;
        Ok(apps
            .map_err(|error| Error::Json(Arc::new(error)))?
            .into_iter()
            .map(|app| self.keep(app))
            .collect())
    }

    pub(crate) fn keep(&self, app: App) -> Arc<App> {
        let app = Arc::new(app);
        let mut loaded = self.loaded.lock().unwrap_or_else(PoisonError::into_inner);
        loaded.insert(app.key.clone(), Arc::downgrade(&app));
        app
    }
}
