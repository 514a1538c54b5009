//! Workflows as targets: their interface, and the apps that they come down to.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use serde_json::json;
use toolspec_contract::Effect;
use toolspec_server_access::Actor;
use toolspec_server_apps::App;
use toolspec_server_calls::{CallError, Ref, Via, View, WorkflowId};
use toolspec_server_workflows::{Live, Status, Workflow, WorkflowError};

use crate::{Capabilities, Description, ParamInfo, Roster};

impl Capabilities {
    /// A workflow that `actor` sees, with its live version if it is active.
    async fn workflow(
        &self,
        actor: &Actor,
        id: &WorkflowId,
    ) -> Result<(Workflow, Option<Arc<Live>>), CallError> {
        let found = match self.workflows.live(actor, id).await {
            Err(WorkflowError::NotActive(..)) => self.workflows.get(actor, id).await.map(|idle| (idle, None)),
            found => found.map(|live| (live.workflow.clone(), Some(live))),
        };
        found.map_err(|error| match error {
            WorkflowError::Store(error) => error.into(),
            _ => CallError::UnknownTarget(Ref::Workflow(id.clone())),
        })
    }

    pub(crate) async fn describe_workflow(
        &self,
        actor: &Actor,
        id: &WorkflowId,
    ) -> Result<Description, CallError> {
        let (workflow, live) = self.workflow(actor, id).await?;
        let inputs = live.as_ref().and_then(|live| live.inputs());
        let description = Description {
            reference: Ref::Workflow(workflow.id),
            is_async: true,
            app: None,
            title: workflow.name,
            description: workflow.description,
            params: inputs.iter().flat_map(|inputs| &inputs.declared).map(ParamInfo::from).collect(),
            input_schema: live
                .as_ref()
                .map_or_else(|| json!({ "type": "object" }), |live| live.input_schema()),
            output_schema: None,
            hints: Effect::Destructive.into(),
            idempotent_declared: false,
            connections: None,
            warnings: vec![match workflow.status {
                Status::Draft => "it has never been published, so it cannot run".to_owned(),
                status => format!("it is {status}, so it cannot run"),
            }],
        };
        Ok(if live.is_some() { description.leading_to(live.as_ref()) } else { description })
    }

    /// The apps under a Function, an Endpoint or a Workflow that `actor` sees.
    pub(crate) async fn apps_behind(&self, actor: &Actor, target: &Ref) -> Result<Vec<Arc<App>>, CallError> {
        match target {
            Ref::Workflow(id) => drop(self.workflow(actor, id).await?),
            _ => drop(self.definitions.get(actor, target).await?),
        }
        let (roster, view) = (self.roster(&actor.workspace).await?, self.calls.view(actor).await?);
        Ok(roster.apps_behind(&view, target.clone()))
    }
}

impl Description {
    /// The same, for a target that starts this workflow.
    pub(crate) fn leading_to(self, live: Option<&Arc<Live>>) -> Self {
        let idle = || "its Workflow is not active, so it cannot run".to_owned();
        Self {
            is_async: true,
            hints: live.map_or(self.hints, |live| live.hints()),
            idempotent_declared: live.is_some_and(|live| live.hints().idempotent),
            warnings: live.is_none().then(idle).into_iter().collect(),
            ..self
        }
    }
}

impl Roster {
    /// The apps that a target may call, by id, through any depth of Workflows that the member sees.
    pub(crate) fn apps_behind(&self, view: &View<'_>, target: Ref) -> Vec<Arc<App>> {
        let (mut apps, mut seen, mut pending) = (BTreeMap::new(), HashSet::new(), vec![target]);
        while let Some(target) = pending.pop() {
            if !seen.insert(target.clone()) {
                continue;
            }
            let mut found = Vec::new();
            match &target {
                Ref::Action(action) => {
                    let Via::App(id) = &action.via else { continue };
                    found.extend(self.catalog.named(view.actor, id).ok().cloned());
                }
                Ref::Workflow(id) => {
                    let is_seen = |live: &&Arc<Live>| {
                        live.workflow.private_to().is_none_or(|owner| *owner == view.actor.member)
                    };
                    let Some(live) = self.workflows.get(id).filter(is_seen) else { continue };
                    pending.extend(live.callees.iter().cloned());
                    let named = live.connections.iter().map(|id| Via::Connection(id.as_str().into()));
                    found.extend(named.filter_map(|via| view.locate(&via).ok()).map(|(app, _)| app));
                }
                Ref::Function(_) | Ref::Endpoint(_) => {
                    let Some(definition) = self.shelf.get(&target) else { continue };
                    pending.extend(definition.draft.workflow().cloned().map(Ref::Workflow));
                    found.extend(
                        self.shelf
                            .action_of(definition)
                            .and_then(|(app, _)| self.catalog.by_key(app))
                            .cloned(),
                    );
                }
            }
            apps.extend(found.into_iter().map(|app| ((app.id.to_string(), app.key.to_string()), app)));
        }
        apps.into_values().collect()
    }
}
