//! The triggers of a workspace's active workflows, in one list.

use std::sync::Arc;

use toolspec_server_access::Actor;
use toolspec_server_graph::{Builtin, Node, PlanNode};
use toolspec_server_store::{InvalidCursor, Page, Timestamp};
use toolspec_server_workflows::{Live, WorkflowError, WorkflowId, Workflows};

use crate::Triggers;

/// A trigger that can start its workflow when nobody calls it.
#[derive(Clone, Debug)]
pub struct Armed {
    /// Its workflow.
    pub workflow: WorkflowId,
    /// That workflow's name.
    pub name: String,
    /// Its node in the live version.
    pub node: Node,
    /// When a schedule is next due.
    pub next_at: Option<Timestamp>,
}

/// Why triggers were not listed.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message says what it means")]
pub enum ListingError {
    #[error(transparent)]
    Cursor(#[from] InvalidCursor),
    #[error(transparent)]
    Workflow(#[from] WorkflowError),
}

impl Triggers {
    /// A page of those of the workflows that `actor` sees, oldest workflow first.
    pub async fn armed(
        &self,
        actor: &Actor,
        limit: Option<i64>,
        cursor: Option<&str>,
    ) -> Result<Page<Armed>, ListingError> {
        Workflows::admit_author(actor)?;
        let roster = self.engine.workflows().roster(&actor.workspace).await.map_err(WorkflowError::from)?;
        let (called, now) = ([Builtin::Called, Builtin::Tool].map(Builtin::as_str), Timestamp::now());
        let all = roster.visible(actor).flat_map(|live| {
            let armed = live.triggers().filter(|node| !called.contains(&node.source.kind.as_str()));
            let key = |node: &PlanNode| [live.workflow.id.as_str(), &node.source.id].join(".");
            let mut keyed: Vec<_> = armed.map(|node| (key(node), live, node)).collect();
            keyed.sort_by(|one, other| one.0.cmp(&other.0));
            keyed
        });
        let armed = |(_, live, node): (String, &Arc<Live>, &PlanNode)| Armed {
            workflow: live.workflow.id.clone(),
            name: live.workflow.name.clone(),
            node: node.source.clone(),
            next_at: node.schedule.as_ref().and_then(|schedule| schedule.next_after(now)),
        };
        Ok(Page::of(all, |(key, ..)| key, limit, cursor)?.map(armed))
    }
}
