//! What callers see of a plugin. These types have no place for an address, so none can be shown.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use toolspec_contract::Parameter;
use toolspec_server_action::{Action, Effect, Schema, TriggerDefinition};
use toolspec_server_apps::{App, OwnerScope};
use toolspec_server_graph::{ConnectionNeed, NodeDefinition};

/// A list shows all the bricks of a plugin if they take no more than this many bytes.
const LISTED_BYTES: usize = 16 << 10;
/// The larger plugins of one page share this many, for their first bricks.
const SAMPLED_BYTES: usize = 256 << 10;
/// In a list, a larger schema of an output is left out.
const LISTED_OUTPUT_BYTES: usize = 2 << 10;
/// A brick's field names and short values.
const BRICK_FRAME_BYTES: usize = 130;

/// Who sees a plugin.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Visibility {
    /// Every workspace.
    Public,
    /// Its own workspace, or the member who imported it.
    Private,
}

/// A plugin.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Plugin {
    /// Its app's id, or `@w6w/` and the prefix of built-in nodes.
    pub id: String,
    /// Its display name.
    pub name: String,
    /// What it is for. May be empty.
    pub description: String,
    /// The version in use.
    pub version: String,
    /// Who sees it.
    pub visibility: Visibility,
    /// The ways to connect to it.
    pub connection_types: Vec<ConnectionType>,
    /// How many bricks it has.
    pub brick_count: usize,
    /// Its bricks. A list may show only the first.
    pub bricks: Vec<Brick>,
    /// The kinds of event that it can send.
    pub trigger_definitions: Vec<Trigger>,
}

/// One way to connect to a plugin.
#[derive(Debug, Serialize)]
pub struct ConnectionType {
    /// Its name in the plugin.
    pub key: String,
    /// The name of its scheme.
    #[serde(rename = "type")]
    pub kind: &'static str,
    /// Guidance for the person who connects. May be empty.
    pub description: String,
}

/// Something that a plugin can do.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Brick {
    /// Its name in the plugin.
    pub key: String,
    /// The `type` of a workflow's node that runs it.
    pub node_type: String,
    /// One short line.
    pub title: String,
    /// What it does. May be empty.
    pub description: String,
    /// What it does to the world.
    pub effect: Effect,
    /// Whether it cannot run without a connection.
    pub needs_connection: bool,
    /// The JSON Schema of its parameters.
    pub input_schema: Value,
    /// The JSON Schema of its output, if that is declared.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub output_schema: Option<Value>,
}

/// A kind of event that a plugin can send.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Trigger {
    /// `PLUGIN#KEY`.
    pub id: String,
    /// One short line.
    pub title: String,
    /// When it fires. May be empty.
    pub description: String,
    /// Whether an instance needs a connection.
    pub needs_connection: bool,
    /// The JSON Schema of an instance's config.
    pub config_schema: Value,
    /// The JSON Schema of an event's payload.
    pub event_schema: Value,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Extent {
    /// In a list, where a large plugin has this many bytes for its first bricks.
    Brief(usize),
    Whole,
}

impl Extent {
    /// For a page of these apps.
    pub(crate) fn of_page<'a>(apps: impl Iterator<Item = &'a App>) -> Self {
        let large = apps.filter(|app| is_large(app)).count();
        Self::Brief(LISTED_BYTES.min(SAMPLED_BYTES / large.max(1)))
    }
}

fn is_large(app: &App) -> bool {
    fitting(app, LISTED_BYTES) < app.definition.actions.len()
}

/// How many of an app's first bricks a list has room for in `bytes`.
fn fitting(app: &App, bytes: usize) -> usize {
    let spend =
        |left: &mut usize, action| left.checked_sub(listed_bytes(app, action)).map(|rest| *left = rest);
    app.definition.actions.iter().scan(bytes, spend).count()
}

/// The schema of an object that may have further fields.
pub(crate) fn open_schema(fields: &[Parameter]) -> Value {
    let mut schema = Parameter::object_schema(fields);
    schema["additionalProperties"] = true.into();
    schema
}

fn output_of(action: &Action, extent: Extent) -> Option<&Schema> {
    action
        .output_schema
        .as_ref()
        .filter(|schema| extent == Extent::Whole || schema.bytes() <= LISTED_OUTPUT_BYTES)
}

/// About what an action's brick takes in a list.
fn listed_bytes(app: &App, action: &Action) -> usize {
    let texts =
        [app.id.as_str(), action.key.as_str(), action.key.as_str(), &action.title, &action.description];
    let schemas = output_of(action, Extent::Brief(LISTED_BYTES)).into_iter().chain([&action.input_schema]);
    BRICK_FRAME_BYTES + texts.map(str::len).into_iter().chain(schemas.map(Schema::bytes)).sum::<usize>()
}

impl Plugin {
    pub(crate) fn of_app(app: &App, extent: Extent) -> Self {
        let definition = &app.definition;
        let shown = match extent {
            Extent::Brief(bytes) if is_large(app) => fitting(app, bytes),
            _ => definition.actions.len(),
        };
        let bricks = definition.actions[..shown].iter().map(|action| Brick::of_action(app, action, extent));
        let connection_types = definition.auth.iter().map(|method| ConnectionType {
            key: method.key.clone(),
            kind: method.scheme.kind(),
            description: method.description.clone(),
        });
        Self {
            id: app.id.to_string(),
            name: definition.title.clone(),
            description: definition.description.clone(),
            version: definition.version.clone(),
            visibility: if app.owner.scope() == OwnerScope::Host {
                Visibility::Public
            } else {
                Visibility::Private
            },
            connection_types: connection_types.collect(),
            brick_count: definition.actions.len(),
            bricks: bricks.collect(),
            trigger_definitions: definition
                .triggers
                .iter()
                .map(|trigger| Trigger::of(app, trigger))
                .collect(),
        }
    }

    pub(crate) fn built_in(id: &str, family: &str) -> Self {
        Self {
            id: id.to_owned(),
            name: family.to_owned(),
            description: format!("The built-in {family}.* nodes. They run only in workflows."),
            version: env!("CARGO_PKG_VERSION").to_owned(),
            visibility: Visibility::Public,
            connection_types: Vec::new(),
            brick_count: 0,
            bricks: Vec::new(),
            trigger_definitions: Vec::new(),
        }
    }
}

impl Brick {
    fn of_action(app: &App, action: &Action, extent: Extent) -> Self {
        Self {
            key: action.key.to_string(),
            node_type: format!("{}#{}", app.id, action.key),
            title: action.title.clone(),
            description: action.description.clone(),
            effect: action.effect,
            needs_connection: app.needs_connection(action),
            input_schema: action.input_schema.value(),
            output_schema: output_of(action, extent).map(Schema::value),
        }
    }

    pub(crate) fn of_node(key: &str, node: &NodeDefinition) -> Self {
        Self {
            key: key.to_owned(),
            node_type: node.kind.clone(),
            title: node.title.clone(),
            description: format!(
                "{} Ports: [{}]. Output: {}",
                node.description,
                node.ports.join(", "),
                node.output
            ),
            effect: match node.effect {
                toolspec_contract::Effect::Read => Effect::Read,
                toolspec_contract::Effect::Write => Effect::Write,
                toolspec_contract::Effect::Destructive => Effect::Destructive,
            },
            needs_connection: node.connection == ConnectionNeed::Required,
            input_schema: Parameter::object_schema(&node.params),
            output_schema: None,
        }
    }
}

impl Trigger {
    fn of(app: &App, trigger: &TriggerDefinition) -> Self {
        Self {
            id: format!("{}#{}", app.id, trigger.key),
            title: trigger.title.clone(),
            description: trigger.description.clone(),
            needs_connection: trigger.needs_connection(),
            config_schema: Parameter::object_schema(&trigger.config),
            event_schema: open_schema(&trigger.event),
        }
    }
}
