//! The single-use link by which a person connects an app, as the steps of a page.

use std::collections::BTreeSet;
use std::fmt;
use std::sync::Arc;

use sha2::{Digest, Sha256};
use toolspec_server_access::{Actor, MemberId, WorkspaceId};
use toolspec_server_action::{AuthMethod, AuthScheme};
use toolspec_server_apps::{App, AppId, AppKey};
use toolspec_server_egress::Url;
use toolspec_server_store::{Json, Timestamp, sql};
use toolspec_server_vault::random_token;

use crate::connection::Secret;
use crate::manage::{Entry, choose_method};
use crate::oauth::{Grant, authorize_url, redirect_of};
use crate::{
    Connection, ConnectionError, ConnectionId, ConnectionState, Connections, Credentials, TestResult, Verdict,
};

const LINK_SECONDS: i64 = 15 * 60;
const VERIFIER: &str = "PKCE verifier";

/// What an OAuth sign-in needs the host to have.
pub const HOST_CONFIG_FIELDS: [&str; 3] = ["clientId", "clientSecret", "redirectUri"];

/// The answer to a wish to connect an app.
#[derive(Debug)]
pub struct Connect {
    /// The app.
    pub app: Arc<App>,
    /// The auth method. None if the app has none.
    pub method: Option<AuthMethod>,
    /// What is to be done.
    pub outcome: ConnectOutcome,
    /// The caller's connections to the app.
    pub existing: Vec<Connection>,
}

/// What is to be done to connect an app.
#[derive(Debug)]
pub enum ConnectOutcome {
    /// A person opens this link.
    LinkIssued(Link),
    /// A connection works already. The link adds another.
    AlreadyConnected(Link),
    /// The method needs an OAuth client, and none is set.
    Unavailable,
    /// An operator provides the credential, or the app needs none.
    NoUserAction,
}

/// A link. Whoever has its token can use it, so `Debug` hides that.
pub struct Link {
    /// The secret part of the page's URL: 64 hex digits.
    pub token: String,
    /// When it stops working.
    pub expires_at: Timestamp,
}

impl fmt::Debug for Link {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Link").field("expires_at", &self.expires_at).finish_non_exhaustive()
    }
}

/// What a link's page shows.
#[derive(Debug)]
pub struct LinkPage {
    /// The app. Its `hosts` are where the credential will go.
    pub app: Arc<App>,
    /// The auth method.
    pub method: AuthMethod,
    /// What to ask for.
    pub form: Form,
    /// The name of the workspace that gets the connection.
    pub workspace: String,
    /// The address of the member who gets it.
    pub member: String,
    /// Whether the other members will be able to use it too.
    pub shared: bool,
    /// When the link stops working.
    pub expires_at: Timestamp,
}

/// What a link's page asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// `{token}`.
    Token,
    /// `{apiKey}`.
    ApiKey,
    /// `{username, password}`.
    Basic,
    /// `{clientId, clientSecret}`.
    Client,
    /// Nothing: submit without credentials.
    Confirm,
    /// Nothing: on submission, call [`Connections::start_sign_in`].
    SignIn,
}

/// A sign-in that has begun.
pub struct SignIn {
    /// Where to send the browser.
    pub url: Url,
    /// The `state` that the provider sends back. Keep it in a cookie too, and compare the two.
    pub state: String,
}

#[derive(sqlx::FromRow)]
struct LinkRow {
    token_hash: Vec<u8>,
    workspace_id: WorkspaceId,
    member_id: MemberId,
    app_key: AppKey,
    auth_key: String,
    hosts: Json<BTreeSet<String>>,
    connection_id: Option<ConnectionId>,
    verifier: Option<Vec<u8>>,
    expires_at: Timestamp,
    workspace: String,
    email: String,
    shared: Option<bool>,
}

impl Connections {
    /// Deletes the links that have run out, and counts them.
    pub async fn expire_links(&self) -> Result<u64, toolspec_server_store::Error> {
        sql("DELETE FROM connect_links WHERE expires_at < $1")
            .bind(Timestamp::now())
            .execute(&self.store)
            .await
    }

    /// Says how `actor` can connect an app. The link mends their connection that does not work, if they
    /// have one, so that whatever names it runs again.
    pub async fn connect(
        &self,
        actor: &Actor,
        app: &AppId,
        auth_key: Option<&str>,
    ) -> Result<Connect, ConnectionError> {
        let app = self.entitled_app(actor, app).await?;
        let keyring = self.latest(&actor.workspace).await?;
        let existing: Vec<_> =
            keyring.to(actor, &app).filter(|held| held.serves(None)).map(|held| held.summary(&app)).collect();
        if app.definition.auth.is_empty() && auth_key.is_none() {
            return Ok(Connect { app, method: None, outcome: ConnectOutcome::NoUserAction, existing });
        }
        let works = |one: &&Connection| one.state == ConnectionState::Connected;
        let in_use = existing.iter().find(works).map(|one| one.auth_key.as_str());
        let method = choose_method(&app, auth_key.or(in_use), None)?.clone();
        let outcome = if method.operator_provided {
            ConnectOutcome::NoUserAction
        } else if form_of(&app, &method) == Form::SignIn && app.oauth_client(&method).is_none() {
            ConnectOutcome::Unavailable
        } else {
            let alike = || existing.iter().filter(|one| one.auth_key == method.key);
            let ailing = alike().rfind(|one| !works(one) && one.owner == actor.member);
            let link = self.issue(actor, &app, &method, ailing.map(|one| &one.id)).await?;
            if alike().any(|one| works(&one)) {
                ConnectOutcome::AlreadyConnected(link)
            } else {
                ConnectOutcome::LinkIssued(link)
            }
        };
        Ok(Connect { app, method: Some(method), outcome, existing })
    }

    /// A link that completes this connection, or replaces its credential.
    pub async fn link_for(&self, actor: &Actor, id: &ConnectionId) -> Result<Link, ConnectionError> {
        let (held, app) = self.find_to_change(actor, id).await?;
        self.issue(actor, &app, choose_method(&app, Some(&held.row.auth_key), None)?, Some(id)).await
    }

    /// What a link's page shows. This spends nothing, so a preview or a scanner does no harm.
    pub async fn open_link(&self, token: &str) -> Result<LinkPage, ConnectionError> {
        let (link, app, method) = self.follow(token, false).await?;
        let form = form_of(&app, &method);
        Ok(LinkPage {
            app,
            method,
            form,
            workspace: link.workspace,
            member: link.email,
            shared: link.shared == Some(true),
            expires_at: link.expires_at,
        })
    }

    /// Who asked for the link that has this token, or the sign-in that has this `state`.
    pub async fn link_holder(&self, token: &str) -> Result<(WorkspaceId, MemberId), ConnectionError> {
        let query = sql("SELECT workspace_id, member_id FROM connect_links WHERE token_hash = $1");
        let holder: Option<(WorkspaceId, MemberId)> = query.bind(hash(token)).optional(&self.store).await?;
        holder.ok_or(ConnectionError::LinkGone)
    }

    /// Tests the credentials, stores them and spends the link. After an error the person can try again.
    pub async fn submit_link(
        &self,
        token: &str,
        credentials: Option<Credentials>,
        label: Option<&str>,
    ) -> Result<TestResult, ConnectionError> {
        let (link, app, method) = self.follow(token, false).await?;
        let secret = self.secret_of(&app, &method, credentials).await?;
        self.complete(link, &app, &method, &secret, label).await
    }

    /// Spends a link on an OAuth sign-in. `redirect` is the server's callback.
    pub async fn start_sign_in(&self, token: &str, callbacks: &Url) -> Result<SignIn, ConnectionError> {
        let (link, app, method) = self.follow(token, false).await?;
        let (state, verifier) = (random_token(), random_token());
        let url = authorize_url(&app, &method, &redirect_of(callbacks, &method)?, &state, &verifier)?;
        let spent = sql(
            "UPDATE connect_links SET token_hash = $1, verifier = $2, expires_at = $3 WHERE token_hash = $4",
        )
        .bind(hash(&state))
        .bind(self.vault.seal(VERIFIER, &verifier))
        .bind(Timestamp::now().plus_seconds(LINK_SECONDS))
        .bind(link.token_hash)
        .execute(&self.store)
        .await?;
        if spent == 0 { Err(ConnectionError::LinkGone) } else { Ok(SignIn { url, state }) }
    }

    /// Exchanges the provider's code, tests the token and stores it. A `state` works once.
    pub async fn finish_sign_in(
        &self,
        state: &str,
        code: &str,
        callbacks: &Url,
        arrived_at: &Url,
    ) -> Result<TestResult, ConnectionError> {
        let (mut link, app, method) = self.follow(state, true).await?;
        let verifier =
            link.verifier.as_ref().and_then(|sealed| self.vault.unseal::<String>(VERIFIER, sealed));
        // A provider that sees a code twice revokes what it gave for it, so a reload must not get that far.
        let state_hash = std::mem::replace(&mut link.token_hash, hash(&random_token()));
        let claim = sql("UPDATE connect_links SET token_hash = $1 WHERE token_hash = $2")
            .bind(&link.token_hash)
            .bind(state_hash);
        let is_first = claim.execute(&self.store).await? > 0;
        let verifier = verifier.filter(|_| is_first).ok_or(ConnectionError::LinkGone)?;
        let redirect = &redirect_of(callbacks, &method)?;
        if redirect != arrived_at {
            return Err(ConnectionError::Oauth(
                "the answer came from another provider than the app's".to_owned(),
            ));
        }
        let secret =
            self.obtain(&app, &method, None, Grant::Code { code, verifier: &verifier, redirect }).await?;
        self.complete(link, &app, &method, &secret, None).await
    }

    async fn issue(
        &self,
        actor: &Actor,
        app: &App,
        method: &AuthMethod,
        connection: Option<&ConnectionId>,
    ) -> Result<Link, ConnectionError> {
        let now = Timestamp::now();
        let link = Link { token: random_token(), expires_at: now.plus_seconds(LINK_SECONDS) };
        let mut tx = self.store.begin().await?;
        sql("INSERT INTO connect_links (token_hash, workspace_id, member_id, app_key, auth_key, hosts, connection_id, expires_at)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8)")
        .bind(hash(&link.token))
        .bind(&actor.workspace)
        .bind(&actor.member)
        .bind(&app.key)
        .bind(&method.key)
        .bind(Json(&app.hosts))
        .bind(connection)
        .bind(link.expires_at)
        .execute(&mut tx)
        .await?;
        tx.commit().await?;
        Ok(link)
    }

    /// A live link. It dies with its member, and when its app moves to hosts that the page did not show.
    async fn follow(
        &self,
        token: &str,
        signing_in: bool,
    ) -> Result<(LinkRow, Arc<App>, AuthMethod), ConnectionError> {
        let link: Option<LinkRow> =
            sql("SELECT l.*, w.name AS workspace, m.email, c.shared FROM connect_links l
             LEFT JOIN connections c ON c.id = l.connection_id
             JOIN members m ON m.id = l.member_id JOIN workspaces w ON w.id = l.workspace_id
             WHERE l.token_hash = $1 AND l.expires_at > $2 AND m.removed_at IS NULL")
            .bind(hash(token))
            .bind(Timestamp::now())
            .optional(&self.store)
            .await?;
        let link =
            link.filter(|link| link.verifier.is_some() == signing_in).ok_or(ConnectionError::LinkGone)?;
        self.apps.distrust();
        let catalog = self.apps.catalog(&link.workspace_id).await?;
        let app = catalog.by_key(&link.app_key).filter(|app| app.hosts.is_subset(&link.hosts));
        let found =
            app.and_then(|app| Some((app.clone(), app.definition.auth_method(&link.auth_key)?.clone())));
        found.map(|(app, method)| (link, app, method)).ok_or(ConnectionError::LinkGone)
    }

    async fn complete(
        &self,
        link: LinkRow,
        app: &Arc<App>,
        method: &AuthMethod,
        secret: &Secret,
        label: Option<&str>,
    ) -> Result<TestResult, ConnectionError> {
        let (verdict, message) = self.try_out(app, &method.scheme, secret).await;
        if verdict == Verdict::Rejected {
            return Err(ConnectionError::Rejected(message.unwrap_or_default()));
        }
        let mut tx = self.store.begin().await?;
        if sql("DELETE FROM connect_links WHERE token_hash = $1")
            .bind(&link.token_hash)
            .execute(&mut tx)
            .await?
            == 0
        {
            return Err(ConnectionError::LinkGone);
        }
        let entry = Entry {
            id: &link.connection_id.unwrap_or_else(ConnectionId::generate),
            workspace: &link.workspace_id,
            member: &link.member_id,
            app,
            auth_key: &method.key,
            label,
            shared: false,
            project: None,
            secret: Some(secret),
            test_ok: verdict.passed(),
        };
        Ok(TestResult { connection: self.save(tx, entry).await?, verdict, message })
    }
}

fn form_of(app: &App, method: &AuthMethod) -> Form {
    match method.scheme {
        AuthScheme::ApiKey { .. } => Form::ApiKey,
        AuthScheme::Bearer => Form::Token,
        AuthScheme::Basic => Form::Basic,
        AuthScheme::Oauth2Code { .. } => Form::SignIn,
        AuthScheme::Oauth2ClientCredentials { .. } => {
            app.oauth_client(method).map_or(Form::Client, |_| Form::Confirm)
        }
    }
}

fn hash(token: &str) -> Vec<u8> {
    Sha256::digest(token).to_vec()
}
