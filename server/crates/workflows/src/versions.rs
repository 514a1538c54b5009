//! Drafts, publishing and history.

use std::sync::Arc;

use toolspec_server_access::{Actor, KeyId, MemberId};
use toolspec_server_graph::{Graph, IssueCode, Node, Plan, Surroundings, Validation, validate};
use toolspec_server_store::{Error, Json, Target, Timestamp, Tx, sql};

use crate::{Status, VersionId, Workflow, WorkflowError, WorkflowId, Workflows, manage};

/// A draft that was replaced is kept this long, for whoever has just read it.
const GRACE_SECONDS: i64 = 3600;

/// Whom a run's steps act for: their connections and their role's policy apply.
#[derive(Clone, Debug, PartialEq, Eq, sqlx::FromRow)]
pub struct Principal {
    /// The member.
    pub member_id: MemberId,
    /// The key that records of their calls name.
    pub key_id: KeyId,
}

impl From<&Actor> for Principal {
    fn from(actor: &Actor) -> Self {
        Self { member_id: actor.member.clone(), key_id: actor.key.clone() }
    }
}

/// One entry of a workflow's history.
#[derive(Clone, Debug, PartialEq, Eq, sqlx::FromRow)]
pub struct VersionSummary {
    /// Its id.
    pub id: VersionId,
    /// Its place in the history, from 1. None for the draft.
    pub number: Option<i64>,
    /// Who published it, or else saved it.
    #[sqlx(flatten)]
    pub author: Principal,
    /// When it was saved.
    pub created_at: Timestamp,
    /// When it was published, if it was.
    pub published_at: Option<Timestamp>,
}

/// A version with its graph.
#[derive(Clone, Debug, PartialEq, sqlx::FromRow)]
pub struct Version {
    /// Its entry in the history.
    #[sqlx(flatten)]
    pub summary: VersionSummary,
    /// Its graph.
    pub graph: Json<Graph>,
}

/// A draft that was saved.
#[derive(Clone, Debug)]
pub struct Saved {
    /// Its id.
    pub version: VersionId,
    /// How publishing would judge it.
    pub validation: Validation,
}

/// What came of publishing.
#[derive(Clone, Debug)]
pub struct Publication {
    /// The live version. None if there were errors, and then nothing has changed.
    pub version: Option<VersionId>,
    /// The verdict.
    pub validation: Validation,
}

impl Workflows {
    /// Replaces the draft, also with a graph that is not valid.
    pub async fn save_draft(
        &self,
        actor: &Actor,
        id: &WorkflowId,
        graph: &Graph,
    ) -> Result<Saved, WorkflowError> {
        let validation = self.validate(actor, graph, Some(id)).await?;
        let (mut tx, mut workflow) = self.open(actor, id).await?;
        let version = self.write_draft(&mut tx, actor, &mut workflow, graph).await?;
        self.finish(tx, workflow).await?;
        Ok(Saved { version, validation })
    }

    /// Makes a document a flow tool, as [`Graph::declare_tool`] does. Nothing is stored.
    pub fn declare_tool(&self, graph: &mut Graph, params: serde_json::Map<String, serde_json::Value>) {
        graph.declare_tool(params, self.setup.max_nodes);
    }

    /// Makes the draft the live version if it is valid. From then on, runs act for `actor`.
    pub async fn publish(&self, actor: &Actor, id: &WorkflowId) -> Result<Publication, WorkflowError> {
        let draft = self.draft(actor, id).await?;
        self.deploy(actor, id, &draft.graph).await
    }

    /// Publishes `graph` if it is valid. A draft that was never published is kept in the history.
    pub async fn deploy(
        &self,
        actor: &Actor,
        id: &WorkflowId,
        graph: &Graph,
    ) -> Result<Publication, WorkflowError> {
        self.deploy_described(actor, id, graph, None).await
    }

    /// The same, and the workflow takes `description` along with the version.
    pub async fn deploy_described(
        &self,
        actor: &Actor,
        id: &WorkflowId,
        graph: &Graph,
        description: Option<String>,
    ) -> Result<Publication, WorkflowError> {
        if self.get(actor, id).await?.status == Status::Archived {
            return Err(WorkflowError::Archived(id.clone()));
        }
        let mut validation = self.validate(actor, graph, Some(id)).await?;
        if !validation.is_ok() {
            return Ok(Publication { version: None, validation });
        }
        let mut tx = self.begin(actor).await?;
        let version = match self.deploy_in(&mut tx, actor, id, graph).await {
            Err(taken @ WorkflowError::ToolNameTaken(_)) => {
                validation.add(IssueCode::InvalidToolName, None, taken.to_string());
                return Ok(Publication { version: None, validation });
            }
            deployed => deployed?,
        };
        if let Some(description) = description {
            self.edit_in(&mut tx, actor, id, |workflow| workflow.description = description).await?;
        }
        self.commit(tx).await?;
        Ok(Publication { version: Some(version), validation })
    }

    /// Publishes a graph that [`Self::validate`] has passed, in a transaction from [`Self::begin`].
    pub async fn deploy_in(
        &self,
        tx: &mut Tx,
        actor: &Actor,
        id: &WorkflowId,
        graph: &Graph,
    ) -> Result<VersionId, WorkflowError> {
        let mut workflow = manage::read(tx, actor, id).await?;
        if let Some(draft) = &workflow.draft_id {
            number(tx, id, draft).await?;
        }
        let version = self.write_draft(tx, actor, &mut workflow, graph).await?;
        number(tx, id, &version).await?;
        let now = Timestamp::now();
        sql("UPDATE workflow_versions SET published_at = COALESCE(published_at, $1), member_id = $2, key_id = $3 WHERE id = $4")
            .bind(now)
            .bind(&actor.member)
            .bind(&actor.key)
            .bind(&version)
            .execute(&mut *tx)
            .await?;
        // Schedules that go on unchanged keep a time that has come due and is yet to fire.
        let goes_on = match workflow.live_id.as_ref().filter(|_| workflow.status == Status::Published) {
            Some(live) => {
                let before = self.triggers_of(tx, live).await?;
                let after = self.plan_on(&mut *tx, &version).await?;
                after.triggers().filter(|new| new.schedule.is_some()).all(|new| {
                    before
                        .iter()
                        .flat_map(|plan| plan.triggers())
                        .any(|old| old.source.id == new.source.id && old.source.params == new.source.params)
                })
            }
            None => false,
        };
        if !goes_on {
            workflow.active_since = Some(now);
        }
        (workflow.status, workflow.live_id) = (Status::Published, Some(version.clone()));
        self.write(tx, &mut workflow).await?;
        Ok(version)
    }

    /// The draft, which is the live version until it is edited.
    pub async fn draft(&self, actor: &Actor, id: &WorkflowId) -> Result<Version, WorkflowError> {
        Self::admit_author(actor)?;
        let draft = self.get(actor, id).await?.draft_id.ok_or_else(|| WorkflowError::NoDraft(id.clone()))?;
        read(&self.store, &draft).await
    }

    /// One version of a workflow.
    pub async fn version(
        &self,
        actor: &Actor,
        id: &WorkflowId,
        version: &VersionId,
    ) -> Result<Version, WorkflowError> {
        Self::admit_author(actor)?;
        let query = sql("SELECT * FROM workflow_versions WHERE workflow_id = $1 AND id = $2");
        let found = query.bind(self.get(actor, id).await?.id).bind(version).optional(&self.store).await?;
        found.ok_or_else(|| WorkflowError::UnknownVersion(version.clone()))
    }

    /// The draft and the latest versions, newest first, `limit` at most.
    pub async fn history(
        &self,
        actor: &Actor,
        id: &WorkflowId,
        limit: u32,
    ) -> Result<Vec<VersionSummary>, WorkflowError> {
        let draft = self.get(actor, id).await?.draft_id;
        let query = sql("SELECT id, number, member_id, key_id, created_at, published_at FROM workflow_versions
             WHERE workflow_id = $1 AND (number IS NOT NULL OR id = $2) ORDER BY number DESC NULLS FIRST LIMIT $3");
        Ok(query.bind(id).bind(draft).bind(limit).all(&self.store).await?)
    }

    /// A version, compiled. It is usually in memory.
    pub async fn plan(&self, version: &VersionId) -> Result<Arc<Plan>, WorkflowError> {
        self.plan_on(&self.store, version).await
    }

    /// A version's nodes, even if it no longer compiles. They are usually in memory.
    pub async fn nodes(&self, version: &VersionId) -> Result<Vec<Node>, WorkflowError> {
        match self.plan(version).await {
            Err(WorkflowError::Invalid(_)) => Ok(read(&self.store, version).await?.graph.0.nodes),
            plan => Ok(plan?.nodes().iter().map(|node| node.source.clone()).collect()),
        }
    }

    /// Deletes replaced drafts, and the versions of deleted workflows, unless a run is on them.
    pub async fn expire_versions(&self) -> Result<u64, Error> {
        let unused = sql("DELETE FROM workflow_versions AS v WHERE created_at < $1
             AND NOT EXISTS (SELECT 1 FROM workflows w WHERE w.id = v.workflow_id AND (v.number IS NOT NULL OR w.draft_id = v.id))
             AND NOT EXISTS (SELECT 1 FROM runs r WHERE r.workflow_id = v.workflow_id AND r.version_id = v.id)");
        unused.bind(Timestamp::now().plus_seconds(-GRACE_SECONDS)).execute(&self.store).await
    }

    /// A plan with the triggers of a published version, if they compile. Its steps need not: rules grow stricter,
    /// and a workflow that breaks a new one must still be paused, edited and published again.
    pub(crate) async fn triggers_of(
        &self,
        tx: &mut Tx,
        version: &VersionId,
    ) -> Result<Option<Arc<Plan>>, WorkflowError> {
        let whole = self.plan_on(&mut *tx, version).await;
        if !matches!(whole, Err(WorkflowError::Invalid(_))) {
            return whole.map(Some);
        }
        Ok(Plan::of_triggers(&read(tx, version).await?.graph).ok().map(Arc::new))
    }

    async fn plan_on(
        &self,
        target: impl Into<Target<'_>>,
        version: &VersionId,
    ) -> Result<Arc<Plan>, WorkflowError> {
        if let Some(plan) = self.plans.get(version) {
            return Ok(plan);
        }
        let plan =
            Arc::new(Plan::compile(&read(target, version).await?.graph).map_err(WorkflowError::Invalid)?);
        self.plans.insert(version.clone(), plan.clone());
        Ok(plan)
    }

    /// Points the draft at this graph, which makes no new version if it is unchanged.
    pub(crate) async fn write_draft(
        &self,
        tx: &mut Tx,
        actor: &Actor,
        workflow: &mut Workflow,
        graph: &Graph,
    ) -> Result<VersionId, WorkflowError> {
        if workflow.status == Status::Archived {
            return Err(WorkflowError::Archived(workflow.id.clone()));
        }
        let max_nodes = self.setup.max_nodes;
        if graph.nodes.len() > max_nodes {
            return Err(WorkflowError::Invalid(validate(
                graph,
                &Surroundings { max_nodes, ..<_>::default() },
            )));
        }
        let same = sql("SELECT id FROM workflow_versions WHERE id IN ($1, $2) AND graph = $3");
        let same = same
            .bind(&workflow.draft_id)
            .bind(&workflow.live_id)
            .bind(Json(graph))
            .optional(&mut *tx)
            .await?;
        let version = same.clone().map_or_else(VersionId::generate, |(id,)| id);
        if same.is_none() {
            sql("INSERT INTO workflow_versions (id, workflow_id, graph, member_id, key_id, created_at) VALUES ($1, $2, $3, $4, $5, $6)")
                .bind(&version)
                .bind(&workflow.id)
                .bind(Json(graph))
                .bind(&actor.member)
                .bind(&actor.key)
                .bind(Timestamp::now())
                .execute(tx)
                .await?;
        }
        workflow.draft_id = Some(version.clone());
        Ok(version)
    }
}

async fn read(target: impl Into<Target<'_>>, version: &VersionId) -> Result<Version, WorkflowError> {
    let found = sql("SELECT * FROM workflow_versions WHERE id = $1").bind(version).optional(target).await?;
    found.ok_or_else(|| WorkflowError::UnknownVersion(version.clone()))
}

/// Gives a draft its place in the history.
async fn number(tx: &mut Tx, workflow: &WorkflowId, version: &VersionId) -> Result<u64, Error> {
    let update = sql("UPDATE workflow_versions
         SET number = (SELECT COALESCE(MAX(number), 0) + 1 FROM workflow_versions WHERE workflow_id = $1)
         WHERE id = $2 AND number IS NULL");
    update.bind(workflow).bind(version).execute(tx).await
}
