//! Making, finding, renaming, pausing, archiving and deleting workflows.

use toolspec_server_access::Actor;
use toolspec_server_graph::Graph;
use toolspec_server_projects::{ProjectId, UnknownProject};
use toolspec_server_store::{Error, Order, Page, Paging, Target, Timestamp, Tx, check_text, sql};

use crate::workflow::visible;
use crate::{Status, Visibility, Workflow, WorkflowError, WorkflowId, WorkflowKind, Workflows};

const MAX_NAME: usize = 200;
/// The most characters in a description.
pub const MAX_DESCRIPTION: usize = 10_000;

/// A workflow to make.
#[derive(Clone, Debug)]
pub struct NewWorkflow {
    /// Its name.
    pub name: String,
    /// What it does. May be empty.
    pub description: String,
    /// Its project.
    pub project: Option<ProjectId>,
    /// Who sees it.
    pub visibility: Visibility,
    /// Its first draft, which need not be valid. Without one, it is an empty shell.
    pub graph: Option<Graph>,
}

impl NewWorkflow {
    /// A shared, empty shell.
    pub fn named(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            description: String::new(),
            project: None,
            visibility: Visibility::Shared,
            graph: None,
        }
    }
}

/// What to change of a workflow. What is None stays.
#[derive(Clone, Debug, Default)]
pub struct Change {
    /// Its name.
    pub name: Option<String>,
    /// Its description.
    pub description: Option<String>,
    /// Its project, or none.
    pub project: Option<Option<ProjectId>>,
    /// Who sees it. Earlier runs stay as they were.
    pub visibility: Option<Visibility>,
}

/// Which projects a list covers.
#[derive(Clone, Debug, Default)]
pub enum ProjectFilter {
    /// Every workflow.
    #[default]
    Any,
    /// Those in no project.
    None,
    /// Those in this one.
    Only(ProjectId),
}

fn fold(name: &str) -> String {
    name.trim().to_lowercase().replace('\0', " ")
}

impl Workflows {
    /// Makes a workflow. Nothing is published.
    pub async fn create(&self, actor: &Actor, new: NewWorkflow) -> Result<Workflow, WorkflowError> {
        let mut tx = self.begin(actor).await?;
        let workflow = self.create_in(&mut tx, actor, new).await?;
        self.commit(tx).await?;
        Ok(workflow)
    }

    /// The same, in a transaction from [`Self::begin`].
    pub async fn create_in(
        &self,
        tx: &mut Tx,
        actor: &Actor,
        new: NewWorkflow,
    ) -> Result<Workflow, WorkflowError> {
        let now = Timestamp::now();
        let mut workflow = Workflow {
            id: WorkflowId::generate(),
            workspace_id: actor.workspace.clone(),
            owner_id: actor.member.clone(),
            project_id: new.project,
            name: new.name,
            description: new.description,
            visibility: new.visibility,
            status: Status::Draft,
            draft_id: None,
            live_id: None,
            active_since: None,
            created_at: now,
            updated_at: now,
        };
        check(tx, &workflow, None).await?;
        if let Some(graph) = &new.graph {
            self.write_draft(tx, actor, &mut workflow, graph).await?;
        }
        self.write(tx, &mut workflow).await?;
        Ok(workflow)
    }

    /// The workflows that `actor` sees, oldest first.
    pub async fn list(
        &self,
        actor: &Actor,
        project: &ProjectFilter,
        include_archived: bool,
        paging: &Paging<WorkflowKind>,
    ) -> Result<Page<Workflow>, Error> {
        self.search(actor, "", project, include_archived, paging).await
    }

    /// Those of them that have `part` in their name, letter case aside.
    pub async fn search(
        &self,
        actor: &Actor,
        part: &str,
        project: &ProjectFilter,
        include_archived: bool,
        paging: &Paging<WorkflowKind>,
    ) -> Result<Page<Workflow>, Error> {
        let query = match project {
            ProjectFilter::Any => visible(actor),
            ProjectFilter::None => visible(actor).push(" AND project_id IS NULL"),
            ProjectFilter::Only(id) => visible(actor).push(" AND project_id = ").push_bind(id),
        };
        let query = query.push(if include_archived { "" } else { " AND status <> 'archived'" });
        let query = match fold(part) {
            part if part.is_empty() => query,
            part => query.push(" AND folded_name <> replace(folded_name, ").push_bind(part).push(", '')"),
        };
        query.page(&self.store, Order::OldestFirst, paging).await
    }

    /// One workflow.
    pub async fn get(&self, actor: &Actor, id: &WorkflowId) -> Result<Workflow, WorkflowError> {
        let found = visible(actor).push(" AND id = ").push_bind(id).optional(&self.store).await?;
        found.ok_or_else(|| WorkflowError::Unknown(id.to_string()))
    }

    /// The workflow of this name, letter case aside. A private one comes before a shared namesake.
    pub async fn named(&self, actor: &Actor, name: &str) -> Result<Workflow, WorkflowError> {
        let query =
            visible(actor).push(" AND folded_name = ").push_bind(fold(name)).push(" ORDER BY visibility");
        let found = query.optional(&self.store).await?;
        found.ok_or_else(|| WorkflowError::Unknown(format!("named {name:?}")))
    }

    /// Whether a workflow could be given the name that it has here.
    pub async fn check_name(&self, workflow: &Workflow) -> Result<(), WorkflowError> {
        check_text("name", &workflow.name, MAX_NAME)?;
        check_namesakes(&self.store, workflow).await
    }

    /// Changes what is not in a graph.
    pub async fn change(
        &self,
        actor: &Actor,
        id: &WorkflowId,
        change: Change,
    ) -> Result<Workflow, WorkflowError> {
        let (mut tx, mut workflow) = self.open(actor, id).await?;
        if change.visibility == Some(Visibility::Private) && workflow.owner_id != actor.member {
            return Err(WorkflowError::NotOwner);
        }
        let before = workflow.clone();
        workflow.name = change.name.unwrap_or(workflow.name);
        workflow.description = change.description.unwrap_or(workflow.description);
        workflow.project_id = change.project.unwrap_or(workflow.project_id);
        workflow.visibility = change.visibility.unwrap_or(workflow.visibility);
        check(&mut tx, &workflow, Some(&before)).await?;
        self.finish(tx, workflow).await
    }

    /// Edits a workflow in a transaction from [`Self::begin`], and gives it as it was before.
    pub async fn edit_in(
        &self,
        tx: &mut Tx,
        actor: &Actor,
        id: &WorkflowId,
        edit: impl FnOnce(&mut Workflow),
    ) -> Result<Workflow, WorkflowError> {
        let before = read(tx, actor, id).await?;
        let mut workflow = before.clone();
        edit(&mut workflow);
        check(tx, &workflow, Some(&before)).await?;
        self.write(tx, &mut workflow).await?;
        Ok(before)
    }

    /// Stops new runs from starting. It also restores an archived workflow, as paused or as a draft.
    pub async fn pause(&self, actor: &Actor, id: &WorkflowId) -> Result<Workflow, WorkflowError> {
        let (tx, mut workflow) = self.open(actor, id).await?;
        workflow.status = match (&workflow.live_id, workflow.status) {
            (Some(_), _) => Status::Paused,
            (None, Status::Archived) => Status::Draft,
            (None, _) => return Err(WorkflowError::NeverPublished(workflow.id)),
        };
        self.finish(tx, workflow).await
    }

    /// Makes a paused workflow active again, on its live version.
    pub async fn resume(&self, actor: &Actor, id: &WorkflowId) -> Result<Workflow, WorkflowError> {
        let (tx, mut workflow) = self.open(actor, id).await?;
        match workflow.status {
            Status::Archived => return Err(WorkflowError::Archived(workflow.id)),
            Status::Draft => return Err(WorkflowError::NeverPublished(workflow.id)),
            Status::Paused => {
                (workflow.status, workflow.active_since) = (Status::Published, Some(Timestamp::now()))
            }
            Status::Published => {}
        }
        self.finish(tx, workflow).await
    }

    /// Takes a workflow out of use and out of lists, and frees its tool's name.
    pub async fn archive(&self, actor: &Actor, id: &WorkflowId) -> Result<Workflow, WorkflowError> {
        let (tx, workflow) = self.open(actor, id).await?;
        self.finish(tx, Workflow { status: Status::Archived, ..workflow }).await
    }

    /// Deletes a workflow and frees its name. Its runs stay, and those under way finish.
    pub async fn delete(&self, actor: &Actor, id: &WorkflowId) -> Result<(), WorkflowError> {
        let (mut tx, _) = self.open(actor, id).await?;
        sql("DELETE FROM workflows WHERE id = $1").bind(id).execute(&mut tx).await?;
        Ok(self.rosters.commit_one(tx, actor.workspace.as_str(), id.as_str()).await?)
    }

    /// Refuses a key that is limited to refs. Graphs and verdicts on them name things beyond its reach.
    pub fn admit_author(actor: &Actor) -> Result<(), WorkflowError> {
        if actor.reach.refs().is_some() { Err(WorkflowError::LimitedKey) } else { Ok(()) }
    }

    /// Starts a transaction beside which no other changes the workspace's workflows. End it with
    /// [`Self::commit`].
    pub async fn begin(&self, actor: &Actor) -> Result<Tx, WorkflowError> {
        Self::admit_author(actor)?;
        let mut tx = self.store.begin().await?;
        tx.lock(&format!("workflows of {}", actor.workspace)).await?;
        Ok(tx)
    }

    /// Commits, and makes the change show at once in this process.
    pub async fn commit(&self, tx: Tx) -> Result<(), Error> {
        self.rosters.commit_announced(tx).await
    }

    pub(crate) async fn open(&self, actor: &Actor, id: &WorkflowId) -> Result<(Tx, Workflow), WorkflowError> {
        let mut tx = self.begin(actor).await?;
        let workflow = read(&mut tx, actor, id).await?;
        Ok((tx, workflow))
    }

    pub(crate) async fn finish(&self, mut tx: Tx, mut workflow: Workflow) -> Result<Workflow, WorkflowError> {
        self.write(&mut tx, &mut workflow).await?;
        self.commit(tx).await?;
        Ok(workflow)
    }

    pub(crate) async fn write(&self, tx: &mut Tx, workflow: &mut Workflow) -> Result<(), WorkflowError> {
        let tool = match workflow.live_id.as_ref().filter(|_| workflow.status != Status::Archived) {
            Some(live) => self
                .triggers_of(tx, live)
                .await?
                .and_then(|plan| plan.triggers().find_map(|node| Some(node.tool.as_ref()?.name.clone()))),
            None => None,
        };
        workflow.updated_at = Timestamp::now().max(workflow.updated_at);
        let write = sql("INSERT INTO workflows (id, workspace_id, owner_id, project_id, name, folded_name, description,
                 visibility, status, draft_id, live_id, tool_name, active_since, created_at, updated_at)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15)
             ON CONFLICT (id) DO UPDATE SET project_id = $4, name = $5, folded_name = $6, description = $7,
                 visibility = $8, status = $9, draft_id = $10, live_id = $11, tool_name = $12, active_since = $13,
                 updated_at = $15")
        .bind(&workflow.id)
        .bind(&workflow.workspace_id)
        .bind(&workflow.owner_id)
        .bind(&workflow.project_id)
        .bind(&workflow.name)
        .bind(fold(&workflow.name))
        .bind(&workflow.description)
        .bind(workflow.visibility)
        .bind(workflow.status)
        .bind(&workflow.draft_id)
        .bind(&workflow.live_id)
        .bind(&tool)
        .bind(workflow.active_since)
        .bind(workflow.created_at)
        .bind(workflow.updated_at);
        self.rosters.announce(tx, workflow.workspace_id.as_str(), workflow.id.as_str()).await?;
        match (write.execute(tx).await, &workflow.project_id) {
            (Err(error), _) if error.is_duplicate() => {
                Err(WorkflowError::ToolNameTaken(tool.unwrap_or_default()))
            }
            (Err(error), Some(project)) if error.is_foreign_key() => {
                Err(UnknownProject(project.clone()).into())
            }
            (written, _) => Ok(written.map(drop)?),
        }
    }
}

pub(crate) async fn read(tx: &mut Tx, actor: &Actor, id: &WorkflowId) -> Result<Workflow, WorkflowError> {
    let found = visible(actor).push(" AND id = ").push_bind(id).optional(tx).await?;
    found.ok_or_else(|| WorkflowError::Unknown(id.to_string()))
}

async fn check(tx: &mut Tx, workflow: &Workflow, before: Option<&Workflow>) -> Result<(), WorkflowError> {
    check_text("name", &workflow.name, MAX_NAME)?;
    if !workflow.description.is_empty() {
        check_text("description", &workflow.description, MAX_DESCRIPTION)?;
    }
    if let Some(project) = &workflow.project_id {
        let query = sql("SELECT 1 FROM projects WHERE workspace_id = $1 AND id = $2");
        if !query.bind(&workflow.workspace_id).bind(project).exists(&mut *tx).await? {
            return Err(UnknownProject(project.clone()).into());
        }
    }
    if before.is_some_and(|old| old.project_id != workflow.project_id) {
        let bound =
            sql("SELECT s.id FROM trigger_subscriptions s JOIN trigger_instances i ON i.id = instance_id
             WHERE workflow_id = $1 AND project_id IS NOT NULL ORDER BY s.id LIMIT 1");
        let bound: Option<(String,)> = bound.bind(&workflow.id).optional(&mut *tx).await?;
        if let Some((subscription,)) = bound {
            return Err(WorkflowError::Subscribed(subscription));
        }
    }
    // A private workflow may since have gained a shared namesake, which must not block other edits.
    if before
        .is_some_and(|old| fold(&old.name) == fold(&workflow.name) && old.visibility == workflow.visibility)
    {
        return Ok(());
    }
    check_namesakes(tx, workflow).await
}

async fn check_namesakes(target: impl Into<Target<'_>>, workflow: &Workflow) -> Result<(), WorkflowError> {
    let namesakes = sql("SELECT 1 FROM workflows WHERE workspace_id = $1 AND folded_name = $2 AND id <> $3
         AND (visibility = 'shared' OR owner_id = $4)");
    let namesakes = namesakes.bind(&workflow.workspace_id).bind(fold(&workflow.name)).bind(&workflow.id);
    match namesakes.bind(&workflow.owner_id).exists(target).await? {
        true => Err(WorkflowError::NameTaken(workflow.name.clone())),
        false => Ok(()),
    }
}
