//! A module for each group of the spec. A handler translates between the API's types and the platform's,
//! and holds no rule of its own.

mod apps;
mod arguments;
mod audit;
mod authoring;
mod calls;
mod catalog;
mod connections;
mod console;
mod definitions;
mod discovery;
mod executions;
mod feedback;
mod generated_tools;
mod instances;
mod keys;
mod listings;
mod mailboxes;
mod manual;
mod members;
mod orientation;
mod outages;
mod packs;
mod plugins;
mod postbox;
mod projects;
mod rows;
mod runs;
mod shapes;
mod tables;
mod targets;
mod trigger_instances;
mod triggers;
mod workflows;

pub(crate) use self::outages::explain;
use crate::{Caller, Platform};

/// What a handler knows of its call.
type Context = toolspec::Context<Caller>;

#[derive(toolspec::Service)]
#[service(api = toolspec_api, caller = Caller)]
pub(crate) struct Handlers {
    apps: apps::Handler,
    audit: audit::Handler,
    authoring: authoring::Handler,
    calls: calls::Handler,
    catalog: catalog::Handler,
    connections: connections::Handler,
    console: console::Handler,
    definitions: definitions::Handler,
    discovery: discovery::Handler,
    executions: executions::Handler,
    feedback: feedback::Handler,
    #[service(family = function, family = endpoint)]
    generated_tools: generated_tools::Handler,
    instances: instances::Handler,
    keys: keys::Handler,
    mailboxes: mailboxes::Handler,
    manual: manual::Handler,
    members: members::Handler,
    orientation: orientation::Handler,
    packs: packs::Handler,
    plugins: plugins::Handler,
    postbox: postbox::Handler,
    projects: projects::Handler,
    rows: rows::Handler,
    runs: runs::Handler,
    tables: tables::Handler,
    trigger_instances: trigger_instances::Handler,
    triggers: triggers::Handler,
    #[service(family = workflow, family = flow)]
    workflow_tools: runs::tools::Handler,
    workflows: workflows::Handler,
}

impl Handlers {
    pub fn new(platform: &Platform) -> Self {
        let Platform { capabilities, engine, result_bytes, .. } = platform;
        let calls = calls::Handler {
            capabilities: capabilities.clone(),
            engine: engine.clone(),
            result_bytes: *result_bytes,
        };
        Self {
            apps: apps::Handler(capabilities.apps.clone()),
            audit: audit::Handler(platform.audit.clone()),
            authoring: authoring::Handler(platform.authoring.clone()),
            generated_tools: generated_tools::Handler::new(calls.clone(), platform.listings.clone()),
            calls,
            catalog: catalog::Handler(platform.authoring.clone()),
            connections: connections::Handler {
                connections: capabilities.connections.clone(),
                url: platform.url.clone(),
            },
            console: console::Handler { result_bytes: *result_bytes },
            definitions: definitions::Handler(capabilities.definitions.clone()),
            discovery: discovery::Handler(capabilities.clone()),
            executions: executions::Handler {
                price: platform.model_price,
                authoring: platform.authoring.clone(),
                result_bytes: *result_bytes,
            },
            feedback: feedback::Handler(platform.feedback.clone()),
            instances: instances::Handler::new(platform),
            keys: keys::Handler(platform.access.clone()),
            mailboxes: mailboxes::Handler {
                mail: platform.mail.clone(),
                workflows: platform.workflows.clone(),
            },
            manual: manual::Handler { access: platform.access.clone(), result_bytes: *result_bytes },
            members: members::Handler(platform.access.clone()),
            orientation: orientation::Handler,
            packs: packs::Handler(platform.packs.clone()),
            plugins: plugins::Handler(platform.plugins.clone()),
            postbox: postbox::Handler {
                postbox: platform.postbox.clone(),
                mail: platform.mail.clone(),
                url: platform.url.clone(),
            },
            projects: projects::Handler(platform.projects.clone()),
            rows: rows::Handler(platform.tables.clone()),
            runs: runs::Handler { engine: engine.clone(), result_bytes: *result_bytes },
            tables: tables::Handler(platform.tables.clone()),
            trigger_instances: trigger_instances::Handler(platform.trigger_instances.clone()),
            triggers: triggers::Handler { triggers: platform.triggers.clone(), url: platform.url.clone() },
            workflow_tools: runs::tools::Handler::new(engine.clone(), *result_bytes, platform.flow_wait),
            workflows: workflows::Handler(platform.workflows.clone()),
        }
    }
}
