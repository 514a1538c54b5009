//! `trigger.failure` for connections. A breakage is reported once, and again only after it was mended.

use serde_json::json;
use toolspec_server_access::{MemberId, WorkspaceId};
use toolspec_server_connections::{ConnectionId, ConnectionState};
use toolspec_server_engine::{Dispatch, Firing};
use toolspec_server_graph::{Builtin, PlanNode, StepError};
use toolspec_server_store::{Error, sql};

use crate::Triggers;

/// Refused by its test, or revoked by its provider and not by a member.
const IS_BROKEN: &str = "(state = 'broken' OR (state = 'revoked' AND refresh_failed))";

#[derive(sqlx::FromRow)]
struct Breakage {
    id: ConnectionId,
    workspace_id: WorkspaceId,
    member_id: MemberId,
    shared: bool,
    label: String,
    state: ConnectionState,
}

fn watches_connections(node: &PlanNode) -> bool {
    node.is(Builtin::Failure) && node.source.params.get("of").is_some_and(|of| of == "connection")
}

impl Triggers {
    /// Fires the watchers of each connection that has broken since the last call, in any process.
    pub async fn report_breakages(&self) -> Result<(), Error> {
        let mended =
            sql("SELECT id FROM reported_breakages JOIN connections ON id = connection_id WHERE NOT ");
        for (id,) in mended.push(IS_BROKEN).all::<(ConnectionId,)>(&self.store).await? {
            sql("DELETE FROM reported_breakages WHERE connection_id = $1")
                .bind(id)
                .execute(&self.store)
                .await?;
        }
        let unreported = sql("SELECT id, workspace_id, member_id, shared, label, state FROM connections
             WHERE NOT EXISTS (SELECT 1 FROM reported_breakages WHERE connection_id = id) AND ");
        for breakage in unreported.push(IS_BROKEN).all(&self.store).await? {
            self.report(breakage).await?;
        }
        Ok(())
    }

    async fn report(&self, breakage: Breakage) -> Result<(), Error> {
        let Breakage { id, workspace_id, member_id, shared, label, state } = breakage;
        let roster = self.engine.workflows().roster(&workspace_id).await?;
        let (mut tx, mut dispatch) = (self.store.begin().await?, Dispatch::default());
        let claim =
            sql("INSERT INTO reported_breakages (connection_id) SELECT id FROM connections WHERE id = $1
             ON CONFLICT DO NOTHING");
        if claim.bind(&id).execute(&mut tx).await? == 0 {
            return Ok(());
        }
        let error =
            StepError::new("connection_unusable", format!("{label} is {state}; connect the app again"));
        let input = json!({ "kind": "connection", "id": id, "error": error });
        for live in roster.all().filter(|live| shared || live.publisher.member_id == member_id) {
            for node in live.triggers().filter(|node| watches_connections(node)) {
                let firing = Firing {
                    subject: Some(id.to_string()),
                    private_to: (!shared).then(|| member_id.clone()),
                    ..Firing::new(&node.source.id, input.clone())
                };
                self.engine.fire_in(&mut tx, &mut dispatch, live, firing).await?;
            }
        }
        self.engine.commit(tx, dispatch).await
    }
}
