//! Looks up the stored objects that a document names, and hands the findings to the validator.

use std::sync::Arc;

use toolspec_server_access::{Actor, Email, MemberId, WorkspaceId};
use toolspec_server_calls::{CallError, Ref, Via, View};
use toolspec_server_graph::{Builtin, Graph, IssueCode, Node, NodeKind, Surroundings, Validation, validate};
use toolspec_server_store::{Error, sql};
use toolspec_server_tables::{Column, RowError, Table};

use crate::{WorkflowError, WorkflowId, Workflows};

type Objection = Option<(IssueCode, String)>;

/// A parameter whose text is known before a run.
fn fixed<'a>(node: &'a Node, key: &str) -> Option<&'a str> {
    node.params.get(key)?.as_str().filter(|text| !text.contains("{{") && !text.contains("{%"))
}

fn unknown(why: impl ToString) -> Objection {
    Some((IssueCode::UnknownReference, why.to_string()))
}

impl Workflows {
    /// Judges a document as publishing by `actor` would. `workflow` is the one that it is for, if any.
    pub async fn validate(
        &self,
        actor: &Actor,
        graph: &Graph,
        workflow: Option<&WorkflowId>,
    ) -> Result<Validation, Error> {
        Ok(validate(graph, &self.surroundings(actor, graph, workflow).await?))
    }

    /// What the validator is told about a document. It also gives each node's definition and ports.
    pub async fn surroundings(
        &self,
        actor: &Actor,
        graph: &Graph,
        workflow: Option<&WorkflowId>,
    ) -> Result<Surroundings, Error> {
        let mut surroundings = Surroundings {
            definitions: self.extensions(),
            policy: self.roster(&actor.workspace).await?.policy(actor.role),
            max_nodes: self.setup.max_nodes,
            ..Surroundings::default()
        };
        if graph.nodes.len() > surroundings.max_nodes {
            return Ok(surroundings);
        }
        let view = self.view_in(actor, workflow).await?;
        for node in &graph.nodes {
            let objection = match NodeKind::of(&node.kind) {
                NodeKind::Builtin(Builtin::Email) | NodeKind::Extension
                    if let Some(id) = fixed(node, "mailbox") =>
                {
                    let own = sql("SELECT 1 FROM mailboxes WHERE id = $1 AND member_id = $2");
                    let is_own =
                        own.bind(id.replace('\0', " ")).bind(&actor.member).exists(&self.store).await?;
                    if is_own {
                        None
                    } else {
                        unknown(format!("you have no mailbox `{id}`; give the id of one of your own"))
                    }
                }
                NodeKind::Action => survey_action(&view, node, &mut surroundings),
                NodeKind::Builtin(builtin) => self.survey(&view, builtin, node, workflow).await?,
                NodeKind::Extension => None,
            };
            surroundings.objections.extend(objection.map(|objection| (node.id.clone(), objection)));
        }
        Ok(surroundings)
    }

    /// The member of a workspace who has this address.
    pub async fn member_at(&self, workspace: &WorkspaceId, address: &str) -> Result<Option<MemberId>, Error> {
        let Ok(email) = address.parse::<Email>() else { return Ok(None) };
        let query =
            sql("SELECT id FROM members WHERE workspace_id = $1 AND email = $2 AND removed_at IS NULL");
        Ok(query.bind(workspace).bind(email.to_string()).optional(&self.store).await?.map(|(id,)| id))
    }

    /// What stands against a `table.*` node, if the table `slug` has these columns.
    pub fn survey_columns(node: &Node, slug: &str, columns: &[Column]) -> Option<(IssueCode, String)> {
        let objects = ["row", "where", "set"].into_iter().filter_map(|key| node.params.get(key)?.as_object());
        let stray = objects
            .flat_map(|cells| cells.keys())
            .find(|key| columns.iter().all(|column| column.key != **key));
        stray.and_then(|key| unknown(format!("{slug} has no column `{key}`")))
    }

    async fn survey(
        &self,
        view: &View<'_>,
        builtin: Builtin,
        node: &Node,
        own: Option<&WorkflowId>,
    ) -> Result<Objection, Error> {
        let actor = view.actor;
        Ok(match builtin {
            Builtin::Classify | Builtin::Extract | Builtin::Compose if !self.setup.has_model => Some((
                IssueCode::ModelNotConfigured,
                "this server has no model; an operator sets --model-url and --model".into(),
            )),
            Builtin::Http if let Some(id) = &node.connection => view
                .locate(&Via::Connection(id.as_str().into()))
                .err()
                .map(|error| (IssueCode::MissingConnection, error.to_string())),
            Builtin::Tool if let Some(name) = fixed(node, "name").filter(|name| !name.contains('\0')) => {
                let others =
                    sql("SELECT 1 FROM workflows WHERE workspace_id = $1 AND tool_name = $2 AND id <> $3");
                let others = others.bind(&actor.workspace).bind(name).bind(own.map_or("", |id| id.as_str()));
                let is_taken = self.setup.reserved_tools.contains(name) || others.exists(&self.store).await?;
                is_taken.then(|| (IssueCode::InvalidToolName, format!("another tool is named `{name}`")))
            }
            Builtin::Approval if let Some(address) = fixed(node, "approver") => {
                let member = self.member_at(&actor.workspace, address).await?;
                member.map_or_else(|| unknown(format!("no member has the address `{address}`")), |_| None)
            }
            Builtin::Call if let Some(target) = fixed(node, "ref") => match target.parse() {
                Ok(Ref::Workflow(id)) => match self.get(actor, &id).await {
                    Err(WorkflowError::Store(error)) => return Err(error),
                    found => found.err().and_then(unknown),
                },
                Ok(Ref::Action(_)) | Err(_) => unknown(
                    "`ref` is wf_ID, fn_ID or ep_ID; for an action, use a node of the type APP#ACTION",
                ),
                Ok(target) => self
                    .definitions
                    .shelf(&actor.workspace)
                    .await?
                    .find(actor, &target)
                    .err()
                    .and_then(unknown),
            },
            _ if builtin.as_str().starts_with("table.")
                && let Some(slug) = fixed(node, "table") =>
            {
                match Table::by_slug(&self.store, &actor.workspace, slug).await {
                    Ok(table) => Self::survey_columns(node, slug, &table.columns),
                    Err(RowError::Store(error)) => return Err(error),
                    Err(error) => unknown(error),
                }
            }
            _ => None,
        })
    }
}

fn survey_action(view: &View<'_>, node: &Node, surroundings: &mut Surroundings) -> Objection {
    let bound = match Workflows::bind_action(view, &node.kind, None) {
        Ok(bound) => bound,
        Err(CallError::InvalidRef) => return None,
        Err(error) if matches!(error.code(), "app_not_entitled" | "forbidden_internal_app") => {
            return Some((IssueCode::NodeForbidden, error.to_string()));
        }
        Err(error) => return Some((IssueCode::UnknownNodeType, error.to_string())),
    };
    surroundings
        .definitions
        .entry(node.kind.clone())
        .or_insert_with(|| Arc::new(Workflows::define_action(&bound.app, bound.action())));
    let connected = Workflows::bind_action(view, &node.kind, node.connection.as_deref());
    connected
        .and_then(|bound| view.choose_connection(bound))
        .err()
        .map(|error| (IssueCode::MissingConnection, error.to_string()))
}
