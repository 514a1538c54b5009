//! Projects: named groups of a workspace's workflows, connections and triggers.

use toolspec_server_access::Actor;
use toolspec_server_store::{
    Error, InvalidText, Listed, Order, Page, Paging, Query, Store, Timestamp, check_text, id, sql,
};

const MAX_NAME: usize = 100;

id!(ProjectId, ProjectKind, "prj_");

/// A project. Names need not be unique.
#[derive(Clone, Debug, PartialEq, Eq, sqlx::FromRow)]
pub struct Project {
    /// Its id.
    pub id: ProjectId,
    /// Its name.
    pub name: String,
    /// When it was made.
    pub created_at: Timestamp,
    /// When it last changed.
    pub updated_at: Timestamp,
}

impl Listed for Project {
    type Kind = ProjectKind;

    fn id(&self) -> &ProjectId {
        &self.id
    }
}

/// The caller's workspace has no such project.
#[derive(Debug, thiserror::Error)]
#[error("there is no project {0}")]
pub struct UnknownProject(pub ProjectId);

/// Why [`Projects::create`] made nothing.
#[derive(Debug, thiserror::Error)]
pub enum CreateError {
    /// The name cannot be kept.
    #[error(transparent)]
    Name(#[from] InvalidText),
    /// The store failed.
    #[error(transparent)]
    Store(#[from] Error),
}

/// Why [`Projects::get`] found nothing.
#[derive(Debug, thiserror::Error)]
pub enum GetError {
    /// There is no such project.
    #[error(transparent)]
    Unknown(#[from] UnknownProject),
    /// The store failed.
    #[error(transparent)]
    Store(#[from] Error),
}

/// Why [`Projects::rename`] changed nothing.
#[derive(Debug, thiserror::Error)]
pub enum RenameError {
    /// There is no such project.
    #[error(transparent)]
    Unknown(#[from] UnknownProject),
    /// The name cannot be kept.
    #[error(transparent)]
    Name(#[from] InvalidText),
    /// The store failed.
    #[error(transparent)]
    Store(#[from] Error),
}

/// Why [`Projects::delete`] removed nothing.
#[derive(Debug, thiserror::Error)]
pub enum DeleteError {
    /// There is no such project.
    #[error(transparent)]
    Unknown(#[from] UnknownProject),
    /// Something still belongs to it.
    #[error("project {0} is not empty: move or delete what it holds first")]
    NotEmpty(ProjectId),
    /// The store failed.
    #[error(transparent)]
    Store(#[from] Error),
}

/// The projects of every workspace. Any member may change those of their own.
#[derive(Clone)]
pub struct Projects {
    store: Store,
}

impl Projects {
    /// The projects in this store.
    pub fn new(store: Store) -> Self {
        Self { store }
    }

    /// Makes a project.
    pub async fn create(&self, actor: &Actor, name: &str) -> Result<Project, CreateError> {
        check_text("name", name, MAX_NAME)?;
        let (id, now) = (ProjectId::generate(), Timestamp::now());
        sql("INSERT INTO projects (id, workspace_id, name, created_at, updated_at) VALUES ($1, $2, $3, $4, $4)")
            .bind(&id)
            .bind(&actor.workspace)
            .bind(name)
            .bind(now)
            .execute(&self.store)
            .await?;
        Ok(Project { id, name: name.to_owned(), created_at: now, updated_at: now })
    }

    /// The workspace's projects, oldest first.
    pub async fn list(&self, actor: &Actor, paging: &Paging<ProjectKind>) -> Result<Page<Project>, Error> {
        visible(actor).page(&self.store, Order::OldestFirst, paging).await
    }

    /// One project.
    pub async fn get(&self, actor: &Actor, id: &ProjectId) -> Result<Project, GetError> {
        let found = visible(actor).push(" AND id = ").push_bind(id).optional(&self.store).await?;
        Ok(found.ok_or_else(|| UnknownProject(id.clone()))?)
    }

    /// Renames a project.
    pub async fn rename(&self, actor: &Actor, id: &ProjectId, name: &str) -> Result<Project, RenameError> {
        check_text("name", name, MAX_NAME)?;
        let renamed = sql(
            "UPDATE projects SET name = $1, updated_at = $2 WHERE workspace_id = $3 AND id = $4 RETURNING *",
        )
        .bind(name)
        .bind(Timestamp::now())
        .bind(&actor.workspace)
        .bind(id)
        .returning(&self.store)
        .await?;
        Ok(renamed.ok_or_else(|| UnknownProject(id.clone()))?)
    }

    /// Deletes a project that nothing refers to. Whatever belongs to a project holds a foreign key to it,
    /// so the database decides, and no concurrent write can slip past.
    pub async fn delete(&self, actor: &Actor, id: &ProjectId) -> Result<(), DeleteError> {
        let delete =
            sql("DELETE FROM projects WHERE workspace_id = $1 AND id = $2").bind(&actor.workspace).bind(id);
        match delete.execute(&self.store).await {
            Ok(0) => Err(UnknownProject(id.clone()).into()),
            Ok(_) => Ok(()),
            Err(error) if error.is_foreign_key() => Err(DeleteError::NotEmpty(id.clone())),
            Err(error) => Err(error.into()),
        }
    }
}

fn visible(actor: &Actor) -> Query {
    sql("SELECT id, name, created_at, updated_at FROM projects WHERE workspace_id = $1")
        .bind(&actor.workspace)
}
