//! Checks one node against its definition.

use std::collections::HashSet;

use serde_json::Value;
use toolspec_contract::clients;

use crate::issue::suggestion;
use crate::{
    Builtin, ConnectionNeed, ERROR, Inputs, IssueCode, NodeDefinition, NodeKind, PlanNode, Surroundings,
    Validation,
};

const MAX_ATTEMPTS: u32 = 100;
/// The names of the generated tools start so.
const RESERVED_PREFIXES: [&str; 4] = ["w6w_", "fn__", "ep__", "wf__"];

pub(super) fn check(node: &PlanNode, surroundings: &Surroundings, found: &mut Validation) {
    let source = &node.source;
    let mut report = |code, message: String| found.add(code, Some(&source.id), message);
    let objection = surroundings.objections.get(&source.id);
    let Some(definition) = surroundings.definition(&source.kind) else {
        let (code, message) = objection.cloned().unwrap_or_else(|| {
            let known = Builtin::ALL.iter().map(|builtin| builtin.as_str());
            let hint =
                suggestion(&source.kind, known.chain(surroundings.definitions.keys().map(String::as_str)));
            (IssueCode::UnknownNodeType, format!("the catalogue has no type `{}`{hint}", source.kind))
        });
        return report(code, message);
    };
    let ports = surroundings.ports(source);
    for link in node.outgoing.iter().filter(|link| !ports.contains(&link.port)) {
        let listed = if ports.is_empty() { "none".to_owned() } else { ports.join(", ") };
        report(IssueCode::UnknownPort, format!("it has no port `{}`; its ports: {listed}", link.port));
    }
    if source.disabled {
        return;
    }
    if !surroundings.policy.admits(&source.kind) {
        report(
            IssueCode::NodeForbidden,
            format!("your role may not use {}; ask an administrator", source.kind),
        );
    }
    if let Some((code, message)) = objection {
        report(*code, message.clone());
    }
    if source.connection.is_some() && definition.connection == ConnectionNeed::None {
        report(IssueCode::InvalidParam, format!("{} takes no connection", source.kind));
    }
    if let Some(retry) = source.retry {
        let method = source.params.get("method").filter(|_| node.is(Builtin::Http));
        let is_safe =
            node.is(Builtin::Http) && method.is_none_or(|method| method != "POST" && method != "PATCH");
        if !(1..=MAX_ATTEMPTS).contains(&retry.max_attempts) {
            report(
                IssueCode::InvalidParam,
                format!("retry.maxAttempts must be between 1 and {MAX_ATTEMPTS}"),
            );
        } else if node.is_loop() {
            report(
                IssueCode::InvalidParam,
                "a loop is not retried: put `retry` on the steps of its body".into(),
            );
        } else if retry.max_attempts > 1 && !definition.idempotent && !is_safe {
            report(
                IssueCode::UnsafeRetry,
                "a retry may repeat its effect, unless the app honours Idempotency-Key".into(),
            );
        }
    }
    check_params(node, definition, &mut report);
    if let Some(why) = own_fault(node) {
        report(IssueCode::InvalidParam, why);
    }
    if let Some(tool) = node.tool.as_ref().filter(|_| source.params.contains_key("name")) {
        let reserved = RESERVED_PREFIXES.iter().find(|prefix| tool.name.starts_with(**prefix));
        let reserved =
            reserved.map(|prefix| format!("names that start with `{prefix}` are the server's own"));
        if let Some(why) = clients::name_fault(&tool.name).or(reserved) {
            report(IssueCode::InvalidToolName, why);
        }
    }
}

fn has_expression(value: &Value) -> bool {
    match value {
        Value::String(text) => text.contains("{{") || text.contains("{%"),
        Value::Array(items) => items.iter().any(has_expression),
        Value::Object(fields) => fields.values().any(has_expression),
        _ => false,
    }
}

fn check_params(node: &PlanNode, definition: &NodeDefinition, report: &mut impl FnMut(IssueCode, String)) {
    let given = &node.source.params;
    let names = || definition.params.iter().map(|param| param.name.as_str());
    for key in given.keys().filter(|key| names().all(|name| name != *key)).take(20) {
        report(IssueCode::UnknownParam, format!("it has no parameter `{key}`{}", suggestion(key, names())));
    }
    for param in definition.params.iter().filter(|param| param.required && !given.contains_key(&param.name)) {
        report(IssueCode::MissingParam, format!("it needs the parameter `{}`", param.name));
    }
    // An app is the judge of its own types, and an expression's result is checked when it is known.
    if node.kind != NodeKind::Action {
        let is_fixed = |value: &Value| node.is_trigger() || !(value.is_string() && has_expression(value));
        let fixed = given.iter().filter(|(key, value)| is_fixed(value) && names().any(|name| name == *key));
        let fixed: serde_json::Map<_, _> = fixed.map(|(key, value)| (key.clone(), value.clone())).collect();
        let faults = definition.accept(&mut fixed.clone().into()).err().into_iter().flatten();
        for fault in faults.filter(|fault| fault.path.0.first().is_some_and(|key| fixed.contains_key(key))) {
            report(IssueCode::InvalidParam, fault.to_string());
        }
    }
}

/// What a schema cannot say.
fn own_fault(node: &PlanNode) -> Option<String> {
    let NodeKind::Builtin(builtin) = node.kind else { return None };
    let given = &node.source.params;
    let fixed = |key| given.get(key).filter(|value| !has_expression(value));
    let unless = |holds: bool, why: &str| (!holds).then(|| why.to_owned());
    match builtin {
        Builtin::Tool => unless(fixed("description")?.as_str()?.trim() != "", "its description is blank"),
        Builtin::If => {
            let condition = fixed("condition")?;
            unless(
                crate::run::holds(condition).is_ok(),
                "its condition is plain text: put it between {{ and }}",
            )
        }
        Builtin::Wait if given.contains_key("ms") == given.contains_key("until") => {
            Some("give one of `ms` and `until`".to_owned())
        }
        Builtin::Wait => crate::run::instant(fixed("until")?.as_str()?).err().map(|error| error.message),
        Builtin::Switch => {
            let mut ports = HashSet::from(["default".to_owned(), ERROR.to_owned()]);
            let are_fixed = !has_expression(given.get("cases")?);
            let are_distinct = node.case_ports().into_iter().all(|port| ports.insert(port));
            unless(
                are_fixed && are_distinct,
                "its cases must be distinct fixed values, other than `default` and `error`",
            )
        }
        Builtin::Classify => {
            unless(fixed("labels")?.as_array()?.iter().all(Value::is_string), "its labels must be text")
        }
        Builtin::Extract => Inputs::parse(fixed("fields")?).err().map(|why| format!("fields: {why}")),
        _ => None,
    }
}
