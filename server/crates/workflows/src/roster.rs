//! A workspace's active workflows in memory, for listings, triggers and starts.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use toolspec_server_access::{Actor, MemberId, Role, WorkspaceId};
use toolspec_server_graph::{Graph, NodePolicy};
use toolspec_server_store::{Changed, Error, Json, sql};

use crate::catalogue::POLICIES;
use crate::{Live, Principal, VersionId, Workflow, WorkflowError, WorkflowId, Workflows};

const GRAPHS_AT_ONCE: usize = 100;

/// Every active workflow of one workspace. An unchanged one is the same `Arc` on the next roster.
#[derive(Debug, Default)]
pub struct Roster {
    active: BTreeMap<WorkflowId, Arc<Live>>,
    tools: HashMap<String, Arc<Live>>,
    policies: HashMap<Role, NodePolicy>,
}

impl Roster {
    /// All of them, oldest first.
    pub fn all(&self) -> impl Iterator<Item = &Arc<Live>> {
        self.active.values()
    }

    /// Those that `actor` sees.
    pub fn visible<'a>(&'a self, actor: &'a Actor) -> impl Iterator<Item = &'a Arc<Live>> {
        self.all().filter(|live| live.workflow.is_visible_to(actor))
    }

    /// Those that a member's mail can start: they published them, with an email trigger.
    pub fn watching_mail<'a>(&'a self, member: &'a MemberId) -> impl Iterator<Item = &'a Arc<Live>> {
        self.all()
            .filter(move |live| live.publisher.member_id == *member && live.mail_triggers().next().is_some())
    }

    /// The one with this id, whoever sees it.
    pub fn get(&self, id: &WorkflowId) -> Option<&Arc<Live>> {
        self.active.get(id)
    }

    /// The one whose flow tool has this name, if `actor` sees it.
    pub fn tool(&self, actor: &Actor, name: &str) -> Option<&Arc<Live>> {
        self.tools.get(name).filter(|live| live.workflow.is_visible_to(actor))
    }

    /// A role's node policy.
    pub fn policy(&self, role: Role) -> NodePolicy {
        self.policies.get(&role).cloned().unwrap_or_default()
    }
}

#[derive(sqlx::FromRow)]
struct Row {
    #[sqlx(flatten)]
    workflow: Workflow,
    #[sqlx(flatten)]
    publisher: Principal,
    version: VersionId,
}

impl Workflows {
    /// A workspace's active workflows. It is the same `Arc` until a workflow changes, and usually costs no
    /// query. Another process's change shows within a second.
    pub async fn roster(&self, workspace: &WorkspaceId) -> Result<Arc<Roster>, Error> {
        let load = |before: Option<_>, changed| self.load(workspace, before.unwrap_or_default(), changed);
        self.rosters.read(workspace.as_str(), load).await
    }

    /// The workflow with this id if `actor` can run it, or why they cannot.
    pub async fn live(&self, actor: &Actor, id: &WorkflowId) -> Result<Arc<Live>, WorkflowError> {
        let find =
            |roster: Arc<Roster>| roster.get(id).filter(|live| live.workflow.is_visible_to(actor)).cloned();
        if let Some(live) = find(self.roster(&actor.workspace).await?) {
            return Ok(live);
        }
        let workflow = self.get(actor, id).await?;
        // Another process may just have published it.
        self.rosters.distrust();
        find(self.roster(&actor.workspace).await?)
            .ok_or(WorkflowError::NotActive(workflow.id, workflow.status))
    }

    /// The workspaces that have an active workflow.
    pub async fn active_workspaces(&self) -> Result<Vec<WorkspaceId>, Error> {
        let query = sql("SELECT DISTINCT workspace_id FROM workflows WHERE status = 'published'");
        Ok(query.all(&self.store).await?.into_iter().map(|(id,)| id).collect())
    }

    async fn load(
        &self,
        workspace: &WorkspaceId,
        before: Arc<Roster>,
        changed: Changed,
    ) -> Result<Roster, Error> {
        let rows = sql("SELECT w.*, v.id AS version, v.member_id, v.key_id FROM workflows w
             JOIN workflow_versions v ON v.id = w.live_id WHERE w.workspace_id = $1 AND w.status = 'published'");
        let (mut active, mut edited) = (changed.kept(&before.active), Vec::new());
        for row in changed.narrow(rows.bind(workspace), "w.id").all::<Row>(&self.store).await? {
            match before.get(&row.workflow.id) {
                Some(known) if known.workflow == row.workflow && known.publisher == row.publisher => {
                    active.insert(row.workflow.id, known.clone());
                }
                _ => edited.push(row),
            }
        }
        while !edited.is_empty() {
            let lives =
                self.read_lives(edited.split_off(edited.len().saturating_sub(GRAPHS_AT_ONCE))).await?;
            active.extend(lives.into_iter().map(|live| (live.workflow.id.clone(), Arc::new(live))));
        }
        let policies = POLICIES.read(&self.store, workspace).await?;
        let tools = active.values().filter_map(|live| Some((live.tool()?.0.name.clone(), live.clone())));
        Ok(Roster { tools: tools.collect(), active, policies })
    }

    /// One whose triggers do not compile is logged and left out.
    async fn read_lives(&self, rows: Vec<Row>) -> Result<Vec<Live>, Error> {
        let query = sql("SELECT id, graph FROM workflow_versions WHERE id IN ");
        let graphs = query.push_list(rows.iter().map(|row| &row.version)).all(&self.store).await?;
        let graphs = HashMap::<VersionId, Json<Graph>>::from_iter(graphs);
        let live = |Row { workflow, publisher, version }| {
            Live::new(workflow, version.clone(), publisher, &graphs.get(&version)?.0)
                .map_err(WorkflowError::Invalid)
                .inspect_err(
                    |error| tracing::error!(%error, %version, "a published workflow cannot be loaded"),
                )
                .ok()
        };
        Ok(rows.into_iter().filter_map(live).collect())
    }
}
