//! Changing and removing apps, and who may.

use std::sync::Arc;

use toolspec_server_access::{Actor, WorkspaceId};
use toolspec_server_action::Effect;
use toolspec_server_store::{Json, Timestamp, check_text, sql};

use crate::app::AppRow;
use crate::settings::oauth_urls;
use crate::{App, AppError, AppId, AppSettings, Apps, OauthClient, Owner, OwnerScope};

/// One import of an app.
#[derive(Clone, Debug, PartialEq, Eq, sqlx::FromRow)]
pub struct Version {
    /// Its place among the app's imports, from 1.
    pub number: i64,
    /// The version that its document states. May be empty.
    pub label: String,
    /// How many actions it has.
    pub actions: i64,
    /// When it was imported.
    pub created_at: Timestamp,
}

impl Apps {
    /// Changes an app's settings. `edit` gets the stored ones, so concurrent changes do not undo each other.
    pub async fn change_settings(
        &self,
        actor: &Actor,
        id: &AppId,
        edit: impl FnOnce(&mut AppSettings) + Send,
    ) -> Result<Arc<App>, AppError> {
        self.change(actor, id, |app, row| {
            let before = row.settings.0.clone();
            let settings = &mut row.settings.0;
            edit(settings);
            settings.check()?;
            let mut added = settings.effects.keys().filter(|key| !before.effects.contains_key(key));
            if let Some(key) = added.find(|key| app.action(key.as_str()).is_none()) {
                return Err(AppError::Settings(format!(
                    "`effects` names `{key}`, but the app has no such action"
                )));
            }
            let can_test = |key: &toolspec_server_action::ActionKey| {
                app.action(key.as_str()).is_some_and(|action| {
                    *settings.effects.get(key).unwrap_or(&action.effect) == Effect::Read
                        && action.params.iter().all(|param| !param.required)
                })
            };
            if settings.test_action != before.test_action && !settings.test_action.iter().all(can_test) {
                return Err(AppError::Settings(
                    "testAction must be a read that needs no parameter".to_owned(),
                ));
            }
            Ok(())
        })
        .await
    }

    /// Sets or removes the client of one of an app's OAuth methods.
    pub async fn set_oauth_client(
        &self,
        actor: &Actor,
        id: &AppId,
        auth_key: &str,
        client: Option<OauthClient>,
    ) -> Result<Arc<App>, AppError> {
        self.change(actor, id, |app, row| {
            let mut clients = row.clients(&self.vault);
            clients.remove(auth_key);
            if let Some(client) = client {
                let urls = app.definition.auth_method(auth_key).map(oauth_urls).unwrap_or_default();
                if urls.is_empty() {
                    return Err(AppError::Settings(format!("the app has no OAuth method `{auth_key}`")));
                }
                check_text("clientId", &client.client_id, 2000)
                    .map_err(|why| AppError::Settings(why.to_string()))?;
                clients.insert(auth_key.to_owned(), (urls, client));
            }
            row.oauth_clients = Some(self.vault.seal(row.id.as_str(), &clients));
            Ok(())
        })
        .await
    }

    /// An app's latest 1,000 versions, newest first. Numbers have no gaps, so the last tells of any more.
    pub async fn versions(&self, actor: &Actor, id: &AppId) -> Result<Vec<Version>, AppError> {
        let query = sql("SELECT number, label, actions, created_at FROM app_versions
             WHERE app_key = $1 ORDER BY number DESC LIMIT 1000");
        Ok(query.bind(&self.get(actor, id).await?.key).all(&self.store).await?)
    }

    /// Puts one of an app's versions in use.
    pub async fn use_version(&self, actor: &Actor, id: &AppId, number: i64) -> Result<Arc<App>, AppError> {
        let newest = self.versions(actor, id).await?.first().map_or(0, |version| version.number);
        self.change(actor, id, |_, row| {
            row.version = number;
            if (1..=newest).contains(&number) { Ok(()) } else { Err(AppError::UnknownVersion(number)) }
        })
        .await
    }

    /// Removes an app and all its versions, unless something rests on it.
    pub async fn remove(&self, actor: &Actor, id: &AppId) -> Result<(), AppError> {
        let app = self.get(actor, id).await?;
        self.require_manager(actor, &app.owner).await?;
        let mut tx = self.store.begin().await?;
        match sql("DELETE FROM apps WHERE id = $1").bind(&app.key).execute(&mut tx).await {
            Err(error) if error.is_foreign_key() => return Err(AppError::InUse(id.clone())),
            removed => removed?,
        };
        Ok(self.catalogs.commit(tx, app.owner.mirror_scope()).await?)
    }

    async fn change(
        &self,
        actor: &Actor,
        id: &AppId,
        edit: impl FnOnce(&App, &mut AppRow) -> Result<(), AppError>,
    ) -> Result<Arc<App>, AppError> {
        let app = self.get(actor, id).await?;
        self.require_manager(actor, &app.owner).await?;
        let mut tx = self.store.begin().await?;
        tx.lock(&format!("app {id}")).await?;
        let row = sql("SELECT * FROM apps WHERE id = $1").bind(&app.key).optional(&mut tx).await?;
        let mut row: AppRow = row.ok_or_else(|| AppError::Unknown(id.clone()))?;
        edit(&app, &mut row)?;
        sql("UPDATE apps SET version = $1, settings = $2, oauth_clients = $3, updated_at = $4,
             revision = revision + 1 WHERE id = $5")
        .bind(row.version)
        .bind(Json(&row.settings.0))
        .bind(&row.oauth_clients)
        .bind(Timestamp::now())
        .bind(&row.id)
        .execute(&mut tx)
        .await?;
        self.catalogs.commit(tx, app.owner.mirror_scope()).await?;
        self.get(actor, id).await
    }

    /// The first workspace is the one that the operator got a key for, so it speaks for the host.
    pub(crate) async fn require_manager(&self, actor: &Actor, owner: &Owner) -> Result<(), AppError> {
        match owner.scope() {
            OwnerScope::Member => Ok(()),
            OwnerScope::Workspace => Ok(actor.require_admin()?),
            OwnerScope::Host => {
                let (first,): (WorkspaceId,) =
                    sql("SELECT id FROM workspaces ORDER BY id LIMIT 1").one(&self.store).await?;
                if actor.is_admin() && first == actor.workspace { Ok(()) } else { Err(AppError::NotOperator) }
            }
        }
    }
}
