//! Connections that a whole workspace or one of its projects has.

use toolspec_server_access::Actor;
use toolspec_server_apps::{AppId, OwnerScope};
use toolspec_server_projects::{GetError, Projects};
use toolspec_server_store::Page;

use crate::{Connection, ConnectionError, Connections, NewConnection, ProjectId};

impl Connections {
    /// Makes a pending connection for the workspace or a project. One to a member's own app stays theirs.
    pub async fn request(
        &self,
        actor: &Actor,
        app: &AppId,
        auth_key: String,
        label: String,
        project: Option<ProjectId>,
    ) -> Result<Connection, ConnectionError> {
        let shared = self.apps.get(actor, app).await?.owner.scope() != OwnerScope::Member;
        let new = NewConnection {
            auth_key: Some(auth_key),
            label: Some(label),
            credentials: None,
            shared,
            project,
        };
        self.create(actor, app, new).await
    }

    /// The first 1,000 connections that `actor` can use in `project`, or outside any if that is None.
    pub async fn serving(
        &self,
        actor: &Actor,
        project: Option<&ProjectId>,
    ) -> Result<Page<Connection>, ConnectionError> {
        self.require_project(actor, project).await?;
        let (keyring, catalog) =
            (self.keyring(&actor.workspace).await?, self.apps.catalog(&actor.workspace).await?);
        let serving = keyring.by_id.values().filter(|held| held.serves(project));
        crate::manage::page(actor, &catalog, serving, Some(i64::MAX), None)
    }

    /// Refuses a project that is not of `actor`'s workspace.
    pub async fn require_project(
        &self,
        actor: &Actor,
        project: Option<&ProjectId>,
    ) -> Result<(), ConnectionError> {
        let Some(project) = project else { return Ok(()) };
        match Projects::new(self.store.clone()).get(actor, project).await {
            Ok(_) => Ok(()),
            Err(GetError::Unknown(unknown)) => Err(unknown.into()),
            Err(GetError::Store(error)) => Err(error.into()),
        }
    }
}
