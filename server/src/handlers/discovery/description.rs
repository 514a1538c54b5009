//! The result of `w6w_describe`.

use toolspec_api::discovery::*;
use toolspec_server_action::Action;
use toolspec_server_apps::App;
use toolspec_server_capabilities::{self as capabilities, Description, ParamInfo};

use crate::handlers::shapes::{candidate, connection, kind, owner};

pub(super) fn to_api(described: capabilities::Described) -> Described {
    match described {
        capabilities::Described::Target(description) => Described::Target(target(*description)),
        capabilities::Described::App(actions) => Described::App(index(actions)),
    }
}

fn target(target: Description) -> TargetDescription {
    TargetDescription {
        kind: kind(target.reference.kind()),
        r#async: target.is_async,
        r#ref: target.reference.into(),
        app: target.app.as_deref().map(release),
        title: target.title,
        description: target.description,
        params: target.params.into_iter().map(param).collect(),
        input_schema: target.input_schema,
        schema_omitted_reason: None,
        schema_checked: false,
        output_declared: target.output_schema.is_some(),
        output: target.output_schema.unwrap_or_default(),
        annotations: DeclaredAnnotations {
            read_only_hint: target.hints.read_only,
            destructive_hint: target.hints.destructive,
            idempotent_hint: target.hints.idempotent,
            idempotent_declared: target.idempotent_declared,
        },
        connections: target.connections.map(|all| all.into_iter().map(candidate).collect()),
        warnings: target.warnings,
    }
}

fn index(index: capabilities::ActionIndex) -> ActionIndex {
    let entry = |action: &Action| IndexedAction { key: action.key.to_string(), title: action.title.clone() };
    ActionIndex {
        r#ref: index.via.to_string(),
        kind: IndexKind::App,
        ref_template: index.via.template(),
        app: release(&index.app),
        title: index.app.definition.title.clone(),
        description: index.app.definition.description.clone(),
        actions: index.actions().map(entry).collect(),
        connections: index.connections.into_iter().map(connection).collect(),
    }
}

fn release(app: &App) -> AppRelease {
    AppRelease { id: app.id.to_string(), version: app.definition.version.clone(), owner: owner(app) }
}

fn param(ParamInfo { name, json_type, required, description, secret }: ParamInfo) -> Param {
    Param { name, r#type: json_type, required, description, secret }
}
