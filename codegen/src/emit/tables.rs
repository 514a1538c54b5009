//! Markdown tables of tools, routes, resources, prompts and errors, for the reference and for marked regions.
//!
//! `reference` is the path of the reference page, as seen from the page that holds the table.

use toolspec_contract::BuiltIn;

use super::markdown::{anchor, code, inline, table};
use super::words;
use crate::model::{ErrorDef, Operation, Prompt, Resource};

/// A table of tools.
pub fn tools<'a>(tools: impl IntoIterator<Item = &'a Operation>, reference: &str) -> String {
    let row = |tool: &Operation| {
        let effect = tool.behavior.effect.as_str().to_owned();
        [
            link(tool, reference),
            effect,
            words::access(&tool.behavior),
            words::summary(tool.description.as_deref()),
        ]
    };
    table(["Tool", "Effect", "Scope", "Description"], tools.into_iter().map(row))
}

/// A table of those of `operations` that have a route.
pub fn routes<'a>(operations: impl IntoIterator<Item = &'a Operation>, reference: &str) -> String {
    let row = |one: &Operation| {
        let route = one.route.as_ref().map(|route| code(&format!("{} {}", route.method, route.path)))?;
        Some([
            link(one, reference),
            route,
            words::access(&one.behavior),
            words::summary(one.description.as_deref()),
        ])
    };
    table(["Operation", "Route", "Scope", "Description"], operations.into_iter().filter_map(row))
}

/// A table of resources and templates.
pub fn resources<'a>(resources: impl IntoIterator<Item = &'a Resource>, reference: &str) -> String {
    let row = |Resource { operation, uri, .. }: &Resource| {
        let [name, scope, about] = offer(operation, reference);
        [name, code(uri), scope, about]
    };
    table(["Resource", "URI", "Scope", "Description"], resources.into_iter().map(row))
}

/// A table of prompts.
pub fn prompts<'a>(prompts: impl IntoIterator<Item = &'a Prompt>, reference: &str) -> String {
    table(["Prompt", "Scope", "Description"], prompts.into_iter().map(|one| offer(&one.operation, reference)))
}

fn offer(one: &Operation, reference: &str) -> [String; 3] {
    [link(one, reference), words::access(&one.behavior), words::summary(one.description.as_deref())]
}

/// A table of these errors, followed by these built-in ones.
pub fn errors<'a>(errors: impl IntoIterator<Item = &'a ErrorDef>, built_in: &[BuiltIn]) -> String {
    let row =
        |name, status: u16, message, next| [code(name), status.to_string(), inline(message), inline(next)];
    let declared =
        errors.into_iter().map(|error| row(&error.code, error.status, &error.message, &error.next_action));
    let built_in =
        built_in.iter().map(|error| row(error.code, error.status, error.message, error.next_action));
    table(["Code", "Status", "Message", "Next action"], declared.chain(built_in))
}

fn link(operation: &Operation, reference: &str) -> String {
    format!("[{}]({reference}#{})", code(&operation.name), anchor(&operation.key))
}
