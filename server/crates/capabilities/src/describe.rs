//! The declared interface of a target, and the index of an app's actions.

use std::sync::Arc;

use serde_json::Value;
use toolspec_contract::{Effect, Hints, Parameter};
use toolspec_server_access::Actor;
use toolspec_server_action::{Action, BaseUrl, Param, Schema};
use toolspec_server_apps::App;
use toolspec_server_calls::{Bound, CallError, Ref, Subject, Via, View, hints_of};
use toolspec_server_connections::Connection;

use crate::Capabilities;

/// The answer to a description.
#[derive(Debug)]
pub enum Described {
    /// Of one target.
    Target(Box<Description>),
    /// Of an app as a whole.
    App(ActionIndex),
}

/// What a target takes and gives.
#[derive(Debug)]
pub struct Description {
    /// The target.
    pub reference: Ref,
    /// Whether running it gives a run to follow, and no result.
    pub is_async: bool,
    /// An action's app.
    pub app: Option<Arc<App>>,
    /// Its title.
    pub title: String,
    /// What it does.
    pub description: String,
    /// What it takes.
    pub params: Vec<ParamInfo>,
    /// The same, as a JSON Schema.
    pub input_schema: Value,
    /// The schema of its output, if that is declared.
    pub output_schema: Option<Value>,
    /// Its hints.
    pub hints: Hints,
    /// Whether `hints.idempotent` rests on the method or a setting, and is not the default.
    pub idempotent_declared: bool,
    /// For an action, the caller's connections that could run it.
    pub connections: Option<Vec<Candidate>>,
    /// What stands in the way of a call.
    pub warnings: Vec<String>,
}

/// One parameter of a target.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParamInfo {
    /// Its key.
    pub name: String,
    /// Its JSON type, if it has just one.
    pub json_type: Option<String>,
    /// Whether a call must give it.
    pub required: bool,
    /// What it means. May be empty.
    pub description: String,
    /// Whether it holds a password or the like.
    pub secret: bool,
}

/// A connection, and the ref that runs an action on it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Candidate {
    /// The ref.
    pub reference: Ref,
    /// The connection.
    pub connection: Connection,
}

/// An app's actions, as far as the caller's key reaches.
#[derive(Debug)]
pub struct ActionIndex {
    /// How the app was named. [`Via::action`] gives each action's ref.
    pub via: Via,
    /// The app.
    pub app: Arc<App>,
    /// The caller's connections to it.
    pub connections: Vec<Connection>,
    positions: Vec<usize>,
}

impl ActionIndex {
    /// The actions, in their document's order.
    pub fn actions(&self) -> impl ExactSizeIterator<Item = &Action> {
        self.positions.iter().map(|at| &self.app.definition.actions[*at])
    }
}

impl From<&Param> for ParamInfo {
    fn from(param: &Param) -> Self {
        Self {
            name: param.key.clone(),
            json_type: param.json_type.clone(),
            required: param.required && param.fallback.is_none(),
            description: param.description.clone(),
            secret: param.secret,
        }
    }
}

impl From<&Parameter> for ParamInfo {
    fn from(input: &Parameter) -> Self {
        Self {
            name: input.name.clone(),
            json_type: input.schema()["type"].as_str().map(str::to_owned),
            required: input.required && input.default.is_none(),
            description: input.description.clone().unwrap_or_default(),
            secret: false,
        }
    }
}

impl Capabilities {
    /// Describes a target or an app. It runs nothing.
    pub async fn describe(&self, actor: &Actor, subject: &Subject) -> Result<Described, CallError> {
        let description = match subject {
            Subject::App(via) => {
                let view = self.calls.view_for(actor, via).await?;
                let (app, named) = view.locate(via)?;
                let actions = app.definition.actions.iter().enumerate();
                let reached = actions.filter(|(_, action)| match &named {
                    Some(held) => view.reaches(&app, &action.key, Some(held)),
                    None => view.offers(&app, &action.key),
                });
                let positions = reached.map(|(at, _)| at).collect();
                let connections = view.connections(&app).map(|held| held.summary(&app)).collect();
                return Ok(Described::App(ActionIndex { via: via.clone(), app, connections, positions }));
            }
            Subject::Target(Ref::Action(reference)) => {
                let view = self.calls.view_for(actor, &reference.via).await?;
                let bound = view.find(reference, None)?;
                let action = bound.action();
                Description {
                    reference: bound.reference(),
                    is_async: false,
                    app: Some(bound.app.clone()),
                    title: action.title.clone(),
                    description: action.description.clone(),
                    params: action.params.iter().map(ParamInfo::from).collect(),
                    input_schema: action.input_schema.value(),
                    output_schema: action.output_schema.as_ref().map(Schema::value),
                    hints: hints_of(action),
                    idempotent_declared: is_idempotence_declared(&bound),
                    connections: Some(candidates(&view, &bound.app, action)),
                    warnings: warnings(&view, &bound),
                }
            }
            Subject::Target(Ref::Workflow(id)) => self.describe_workflow(actor, id).await?,
            Subject::Target(reference) => {
                let (shelf, view) =
                    (self.definitions.shelf(&actor.workspace).await?, self.calls.view(actor).await?);
                let definition = shelf.find(actor, reference)?;
                let bound = shelf.bind(&view, definition);
                let action = bound.as_ref().ok().map(Bound::action);
                let description = Description {
                    reference: reference.clone(),
                    is_async: false,
                    app: None,
                    title: definition.draft.name.clone(),
                    description: definition.draft.description.clone(),
                    params: definition.draft.inputs.iter().map(ParamInfo::from).collect(),
                    input_schema: definition.input_schema(),
                    output_schema: action.and_then(|action| action.output_schema.as_ref().map(Schema::value)),
                    hints: action.map_or(Effect::Destructive.into(), hints_of),
                    idempotent_declared: bound.as_ref().is_ok_and(is_idempotence_declared),
                    connections: None,
                    warnings: bound
                        .as_ref()
                        .map_or_else(|error| vec![error.to_string()], |bound| warnings(&view, bound)),
                };
                match definition.draft.workflow() {
                    Some(_) => description
                        .leading_to(self.roster(&actor.workspace).await?.workflow_under(definition)),
                    None => description,
                }
            }
        };
        Ok(Described::Target(Box::new(description)))
    }
}

/// The caller's connections that their key may run `action` on, in any state.
pub(crate) fn candidates(view: &View<'_>, app: &App, action: &Action) -> Vec<Candidate> {
    let reached = view.connections(app).filter(|held| view.reaches(app, &action.key, Some(held)));
    let candidate = |connection: Connection| Candidate {
        reference: Via::Connection(connection.id.clone()).action(&action.key),
        connection,
    };
    reached.map(|held| candidate(held.summary(app))).collect()
}

fn is_idempotence_declared(bound: &Bound) -> bool {
    bound.action().idempotent || bound.app.settings.effects.contains_key(&bound.action().key)
}

fn warnings(view: &View<'_>, bound: &Bound) -> Vec<String> {
    let (app, action) = (&bound.app, bound.action());
    let mut warnings = Vec::new();
    if action.deprecated {
        warnings.push("its vendor has deprecated the action".to_owned());
    }
    if BaseUrl::choose(app.definition.base_url.as_ref(), action.route.server.as_deref()).is_none() {
        warnings.push("the app has no base URL; set one in its settings".to_owned());
    }
    let state = bound.connection.as_ref().map(|held| held.state(app)).filter(|state| !state.is_usable());
    warnings.extend(state.map(|state| format!("the connection is {state}; connect the app again")));
    warnings.extend(view.choose_connection(bound.clone()).err().map(|error| error.to_string()));
    warnings
}
