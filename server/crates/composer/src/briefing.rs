//! What a model is told before a request: the rules, and what its author could use.

use serde_json::{Value, json};
use toolspec_server_access::Actor;
use toolspec_server_calls::View;
use toolspec_server_graph::{NodeDefinition, NodePolicy};
use toolspec_server_store::{Error, Paging};
use toolspec_server_workflows::{Workflow, WorkflowError, Workflows};

use crate::Composer;
use crate::ranking::closest;

const RULES: &str = include_str!("rules.md");
const MOST_ACTIONS: usize = 30;
/// Of tables, of targets, and of an action's parameters and connections.
const MOST_OTHERS: usize = 20;
/// Of a description that came with an app or a definition.
const MOST_CHARS: usize = 160;
const LARGEST_VERSION: usize = 32 << 10;

impl Composer {
    pub(crate) async fn briefing(
        &self,
        actor: &Actor,
        workflow: &Workflow,
        request: &str,
    ) -> Result<String, WorkflowError> {
        let workflows = &self.capabilities.workflows;
        let types = workflows.node_types(actor).await?;
        let types = types.into_iter().filter(|(_, allowed)| *allowed);
        let policy = workflows.roster(&actor.workspace).await?.policy(actor.role);
        let actions = actions(&workflows.view_in(actor, Some(&workflow.id)).await?, &policy, request);
        let live = match &workflow.live_id {
            Some(version) => Some(json!(workflows.version(actor, &workflow.id, version).await?.graph.0)),
            None => None,
        };
        let sections = [
            ("Node types", types.map(|(definition, _)| entry(definition, usize::MAX, usize::MAX)).collect()),
            ("App actions, which are node types too", actions),
            ("Tables", self.tables(actor, request).await?),
            ("Targets of core.call", self.targets(actor, workflow, request).await?),
            (
                "The version that your answer replaces",
                Vec::from_iter(live.filter(|graph| graph.to_string().len() <= LARGEST_VERSION)),
            ),
        ];
        let mut briefing = RULES.to_owned();
        for (title, entries) in sections.into_iter().filter(|(_, entries)| !entries.is_empty()) {
            briefing.extend(["\n## ", title, "\n"]);
            // A line of JSON each, so that no name or description can pose as a rule.
            briefing.extend(entries.iter().map(|entry| entry.to_string() + "\n"));
        }
        Ok(briefing)
    }

    async fn tables(&self, actor: &Actor, request: &str) -> Result<Vec<Value>, Error> {
        let all = self.tables.list(actor, &Paging::first(u32::MAX)).await?.items;
        let chosen = closest(all, request, MOST_OTHERS, |table| format!("{} {}", table.slug, table.name));
        let entries = chosen.into_iter().map(|table| {
            let columns = table.columns.iter();
            let columns =
                columns.map(|one| json!({ "name": one.key, "type": one.kind, "isKey": one.is_key }));
            json!({ "table": table.slug, "columns": columns.collect::<Value>() })
        });
        Ok(entries.collect())
    }

    async fn targets(&self, actor: &Actor, own: &Workflow, request: &str) -> Result<Vec<Value>, Error> {
        let target = |id: &str, name: &str, description: &str, inputs: Value| json!({ "ref": id, "name": name, "description": cut(description, MOST_CHARS), "inputs": inputs });
        let shelf = self.capabilities.definitions.shelf(&actor.workspace).await?;
        let definitions = shelf.visible(actor).filter(|one| one.draft.target.is_some());
        let definitions = definitions
            .map(|one| target(one.id(), &one.draft.name, &one.draft.description, json!(one.draft.inputs)));
        let roster = self.capabilities.workflows.roster(&actor.workspace).await?;
        let others = roster.visible(actor).filter(|live| live.workflow.id != own.id).map(|live| {
            let Workflow { id, name, description, .. } = &live.workflow;
            target(id.as_str(), name, description, json!(live.inputs().map(|inputs| &inputs.declared)))
        });
        let text = |entry: &Value| format!("{} {} {}", entry["ref"], entry["name"], entry["description"]);
        Ok(closest(definitions.chain(others).collect(), request, MOST_OTHERS, text))
    }
}

/// The actions that the caller could publish today.
fn actions(view: &View<'_>, policy: &NodePolicy, request: &str) -> Vec<Value> {
    let mut usable = Vec::new();
    for app in view.apps().filter(|app| view.catalog.entitlement(view.actor, app).is_ok()) {
        let is_connected = view.connections(app).any(|held| held.state(app).is_usable());
        let ready =
            app.definition.actions.iter().filter(|action| is_connected || !app.needs_connection(action));
        let typed = ready.map(|action| (format!("{}#{}", app.id, action.key.as_str()), app, action));
        usable.extend(typed.filter(|(kind, ..)| policy.admits(kind)));
    }
    let chosen = closest(usable, request, MOST_ACTIONS, |(kind, app, action)| {
        format!("{kind} {} {}", app.definition.title, action.title)
    });
    let entries = chosen.into_iter().map(|(_, app, action)| {
        let mut entry = entry(&Workflows::define_action(app, action), MOST_OTHERS, MOST_CHARS);
        let connections = view.connections(app).filter(|held| held.state(app).is_usable()).take(MOST_OTHERS);
        entry["connections"] =
            connections.map(|held| json!({ "id": held.id(), "label": held.label() })).collect();
        entry
    });
    entries.collect()
}

/// A type of node, with every required parameter and up to `optional` others.
fn entry(definition: &NodeDefinition, optional: usize, chars: usize) -> Value {
    let (required, others): (Vec<_>, Vec<_>) = definition.params.iter().partition(|param| param.required);
    let params = required.into_iter().chain(others.into_iter().take(optional)).map(|param| {
        let mut param = param.clone();
        param.description = param.description.map(|text| cut(&text, chars));
        json!(param)
    });
    json!({
        "type": definition.kind,
        "description": cut(&format!("{}: {}", definition.title, definition.description), chars),
        "params": params.collect::<Value>(),
        "ports": definition.ports,
        "output": definition.output,
    })
}

fn cut(text: &str, chars: usize) -> String {
    text.chars().take(chars).collect()
}
