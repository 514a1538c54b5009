//! Making, reading, changing and removing connections.

use std::sync::Arc;

use toolspec_server_access::{Actor, MemberId, WorkspaceId};
use toolspec_server_action::{AuthMethod, AuthScheme, Credential};
use toolspec_server_apps::{App, AppId, Catalog};
use toolspec_server_projects::UnknownProject;
use toolspec_server_store::{Error, Page, Timestamp, Tx, check_text, sql};

use crate::connection::{Row, Secret};
use crate::oauth::Grant;
use crate::{
    Connection, ConnectionError, ConnectionId, ConnectionState, Connections, Credentials, Held, ProjectId,
};

const MAX_LABEL: usize = 200;
const MAX_CREDENTIAL_BYTES: usize = 16 << 10;

/// A connection to make.
#[derive(Clone, Debug, Default)]
pub struct NewConnection {
    /// Its auth method. By default, the one that suits the credentials.
    pub auth_key: Option<String>,
    /// Its display name. By default, the app's.
    pub label: Option<String>,
    /// Without them it is pending, until a person completes it through [`Connections::link_for`].
    pub credentials: Option<Credentials>,
    /// Whether the whole workspace can use it. One of an operator-provided method always is.
    pub shared: bool,
    /// The only project that can use it. This never changes.
    pub project: Option<ProjectId>,
}

/// Changes to a connection. What is `None` stays.
#[derive(Clone, Debug, Default)]
pub struct ConnectionChange {
    /// Its display name.
    pub label: Option<String>,
    /// Whether the whole workspace can use it.
    pub shared: Option<bool>,
    /// New credentials, which make it connected and untested.
    pub credentials: Option<Credentials>,
}

/// A connection to insert, or to put a new secret in.
pub(crate) struct Entry<'a> {
    pub(crate) id: &'a ConnectionId,
    pub(crate) workspace: &'a WorkspaceId,
    pub(crate) member: &'a MemberId,
    pub(crate) app: &'a App,
    pub(crate) auth_key: &'a str,
    pub(crate) label: Option<&'a str>,
    pub(crate) shared: bool,
    pub(crate) project: Option<&'a ProjectId>,
    pub(crate) secret: Option<&'a Secret>,
    pub(crate) test_ok: Option<bool>,
}

impl Connections {
    /// Makes a connection. It is not tested: the only request is for a client's first token.
    pub async fn create(
        &self,
        actor: &Actor,
        app: &AppId,
        new: NewConnection,
    ) -> Result<Connection, ConnectionError> {
        let staged = self.stage(actor, app, new, None).await?;
        self.save(self.store.begin().await?, staged.entry()).await
    }

    /// The connections that `actor` can use, oldest first: all of them, or those to one app.
    pub async fn list(
        &self,
        actor: &Actor,
        app: Option<&AppId>,
        limit: Option<i64>,
        cursor: Option<&str>,
    ) -> Result<Page<Connection>, ConnectionError> {
        let (keyring, catalog) =
            (self.keyring(&actor.workspace).await?, self.apps.catalog(&actor.workspace).await?);
        let Some(id) = app else { return page(actor, &catalog, keyring.by_id.values(), limit, cursor) };
        let mut wanted: Vec<_> = catalog.namesakes(id).flat_map(|app| keyring.to(actor, app)).collect();
        wanted.sort_by_key(|held| held.id());
        page(actor, &catalog, wanted, limit, cursor)
    }

    /// One connection.
    pub async fn get(&self, actor: &Actor, id: &ConnectionId) -> Result<Connection, ConnectionError> {
        let (held, app) = self.find(actor, id).await?;
        Ok(held.summary(&app))
    }

    /// Changes a connection.
    pub async fn change(
        &self,
        actor: &Actor,
        id: &ConnectionId,
        change: ConnectionChange,
    ) -> Result<Connection, ConnectionError> {
        let (held, app) = self.find_to_change(actor, id).await?;
        check_label(change.label.as_deref())?;
        let mut update = sql("UPDATE connections SET label = COALESCE($1, label), shared = COALESCE($2, shared), updated_at = $3")
            .bind(change.label)
            .bind(change.shared)
            .bind(Timestamp::now());
        if change.credentials.is_some() {
            let method = choose_method(&app, Some(&held.row.auth_key), None)?;
            let secret = self.secret_of(&app, method, change.credentials).await?;
            update = update
                .push(", state = 'connected', last_test_ok = NULL, last_tested_at = NULL, refreshing_until = NULL, secret = ")
                .push_bind(self.vault.seal(id.as_str(), &secret));
        }
        let mut tx = self.store.begin().await?;
        // A trigger instance shows its events to the whole workspace.
        if change.shared == Some(false) {
            tx.lock(id.as_str()).await?;
            if sql("SELECT 1 FROM trigger_instances WHERE connection_id = $1")
                .bind(id)
                .exists(&mut tx)
                .await?
            {
                return Err(ConnectionError::InUse(id.clone()));
            }
        }
        update.push(" WHERE id = ").push_bind(id).execute(&mut tx).await?;
        self.keyrings.commit_one(tx, actor.workspace.as_str(), id.as_str()).await?;
        self.get(actor, id).await
    }

    /// Whether a connection is private. One that is not cannot become so before `tx` ends.
    pub async fn is_private_in(tx: &mut Tx, id: &ConnectionId) -> Result<bool, Error> {
        tx.lock(id.as_str()).await?;
        sql("SELECT 1 FROM connections WHERE id = $1 AND NOT shared").bind(id).exists(tx).await
    }

    /// Erases a connection's credential. Its id stays, so connecting again mends what names it.
    pub async fn revoke(&self, actor: &Actor, id: &ConnectionId) -> Result<Connection, ConnectionError> {
        self.find_to_change(actor, id).await?;
        let erase =
            sql("UPDATE connections SET state = 'revoked', secret = NULL, updated_at = $1 WHERE id = $2");
        self.write(&actor.workspace, id, erase.bind(Timestamp::now()).bind(id)).await?;
        self.get(actor, id).await
    }

    /// Removes a connection, whatever names it, unless a trigger instance rests on it.
    pub async fn remove(&self, actor: &Actor, id: &ConnectionId) -> Result<(), ConnectionError> {
        self.find_to_change(actor, id).await?;
        match self.write(&actor.workspace, id, sql("DELETE FROM connections WHERE id = $1").bind(id)).await {
            Err(error) if error.is_foreign_key() => Err(ConnectionError::InUse(id.clone())),
            removed => Ok(removed.map(drop)?),
        }
    }

    pub(crate) async fn entitled_app(&self, actor: &Actor, id: &AppId) -> Result<Arc<App>, ConnectionError> {
        let app = self.apps.get(actor, id).await?;
        self.apps.catalog(&actor.workspace).await?.entitlement(actor, &app)?;
        Ok(app)
    }

    pub(crate) async fn find(
        &self,
        actor: &Actor,
        id: &ConnectionId,
    ) -> Result<(Arc<Held>, Arc<App>), ConnectionError> {
        let (keyring, catalog) =
            (self.keyring(&actor.workspace).await?, self.apps.catalog(&actor.workspace).await?);
        let held = keyring.get(id).filter(|held| is_shown(actor, held));
        let found = held.and_then(|held| Some((held.clone(), catalog.by_key(held.app_key())?.clone())));
        found.ok_or_else(|| ConnectionError::Unknown(id.clone()))
    }

    pub(crate) async fn find_to_change(
        &self,
        actor: &Actor,
        id: &ConnectionId,
    ) -> Result<(Arc<Held>, Arc<App>), ConnectionError> {
        let (held, app) = self.find(actor, id).await?;
        if held.row.member_id == actor.member || actor.is_admin() {
            Ok((held, app))
        } else {
            Err(ConnectionError::NotOwner)
        }
    }

    /// What to seal for these credentials. With none, the client credentials grant uses the app's client.
    pub(crate) async fn secret_of(
        &self,
        app: &App,
        method: &AuthMethod,
        credentials: Option<Credentials>,
    ) -> Result<Secret, ConnectionError> {
        let takes_client = matches!(method.scheme, AuthScheme::Oauth2ClientCredentials { .. });
        let own = match credentials {
            Some(Credentials::Direct(credential))
                if credential.fits(&method.scheme) && is_sendable(&credential) =>
            {
                return Ok(Secret { credential, hosts: app.hosts.clone(), renewal: None });
            }
            Some(Credentials::Client(client)) if takes_client => Some(client),
            None if takes_client => None,
            _ => {
                return Err(ConnectionError::Misfit(match method.scheme {
                    AuthScheme::Basic => "{username, password}, with no colon in the username",
                    AuthScheme::ApiKey { .. } => "{apiKey}, on one line and at most 16 KiB",
                    AuthScheme::Oauth2ClientCredentials { .. } => "{clientId, clientSecret}",
                    _ => "{token}, on one line and at most 16 KiB",
                }));
            }
        };
        Ok(self.obtain(app, method, own, Grant::Client).await?)
    }

    /// Writes the entry, and commits.
    pub(crate) async fn save(&self, mut tx: Tx, entry: Entry<'_>) -> Result<Connection, ConnectionError> {
        check_label(entry.label)?;
        let row = match (self.upsert(&mut tx, &entry).await, entry.project) {
            (Err(error), Some(project)) if error.is_foreign_key() => {
                return Err(UnknownProject(project.clone()).into());
            }
            (row, _) => row?,
        };
        self.keyrings.commit_one(tx, entry.workspace.as_str(), entry.id.as_str()).await?;
        Ok(Held::new(row, &self.vault).summary(entry.app))
    }

    pub(crate) async fn upsert(&self, tx: &mut Tx, entry: &Entry<'_>) -> Result<Row, Error> {
        let now = Timestamp::now();
        sql(
            "INSERT INTO connections (id, workspace_id, member_id, shared, app_key, auth_key, label, state, secret,
                 last_test_ok, last_tested_at, created_at, updated_at, project_id)
             VALUES ($1, $2, $3, $4, $5, $6, COALESCE($7, $8), $9, $10, $11, $12, $13, $13, $14)
             ON CONFLICT (id) DO UPDATE SET label = COALESCE($7, connections.label), auth_key = $6, state = $9,
                 secret = $10, last_test_ok = $11, last_tested_at = $12, updated_at = $13, refreshing_until = NULL
             RETURNING *",
        )
        .bind(entry.id)
        .bind(entry.workspace)
        .bind(entry.member)
        .bind(entry.shared)
        .bind(&entry.app.key)
        .bind(entry.auth_key)
        .bind(entry.label)
        .bind(entry.app.definition.title.replace('\0', ""))
        .bind(entry.secret.map_or(ConnectionState::Pending, |_| ConnectionState::Connected))
        .bind(entry.secret.map(|secret| self.vault.seal(entry.id.as_str(), secret)))
        .bind(entry.test_ok)
        .bind(entry.test_ok.map(|_| now))
        .bind(now)
        .bind(entry.project)
        .one(tx)
        .await
    }
}

/// One page of those of `sorted` that `actor` sees.
pub(crate) fn page<'a>(
    actor: &Actor,
    catalog: &Catalog,
    sorted: impl IntoIterator<Item = &'a Arc<Held>>,
    limit: Option<i64>,
    cursor: Option<&str>,
) -> Result<Page<Connection>, ConnectionError> {
    let shown = sorted.into_iter().filter(|held| is_shown(actor, held));
    let with_apps = shown.filter_map(|held| Some((held, catalog.by_key(held.app_key())?)));
    Ok(Page::of(with_apps, |(held, _)| held.id().as_str(), limit, cursor)?
        .map(|(held, app)| held.summary(app)))
}

fn is_shown(actor: &Actor, held: &Held) -> bool {
    actor.reach.refs().is_none() && held.is_visible_to(actor)
}

pub(crate) fn check_label(label: Option<&str>) -> Result<(), ConnectionError> {
    Ok(label.map_or(Ok(()), |label| check_text("label", label, MAX_LABEL))?)
}

fn is_sendable(credential: &Credential) -> bool {
    match credential {
        Credential::Token { token } | Credential::ApiKey { api_key: token } => {
            token.len() <= MAX_CREDENTIAL_BYTES && !token.trim().contains(char::is_control)
        }
        Credential::Basic { username, password } => username.len() + password.len() <= MAX_CREDENTIAL_BYTES,
    }
}

/// The method named, or else the only one, or else the one that best suits the credentials.
pub(crate) fn choose_method<'a>(
    app: &'a App,
    key: Option<&str>,
    credentials: Option<&Credentials>,
) -> Result<&'a AuthMethod, ConnectionError> {
    let methods = &app.definition.auth;
    let keys = || methods.iter().map(|method| method.key.clone()).collect();
    if methods.is_empty() {
        return Err(ConnectionError::NoAuthMethod);
    }
    if let Some(key) = key {
        return app.definition.auth_method(key).ok_or_else(|| ConnectionError::UnknownAuthKey(keys()));
    }
    let suitability = |method: &AuthMethod| match (credentials, &method.scheme) {
        (Some(Credentials::Direct(Credential::Token { .. })), AuthScheme::Bearer)
        | (Some(Credentials::Direct(Credential::ApiKey { .. })), AuthScheme::ApiKey { .. })
        | (Some(Credentials::Client(_)), AuthScheme::Oauth2ClientCredentials { .. }) => 2,
        (Some(Credentials::Direct(credential)), scheme) if credential.fits(scheme) => 1,
        _ => 0,
    };
    let best = methods.iter().map(suitability).max();
    match methods.iter().filter(|method| Some(suitability(method)) == best).collect::<Vec<_>>()[..] {
        [only] => Ok(only),
        _ => Err(ConnectionError::AuthKeyRequired(keys())),
    }
}
