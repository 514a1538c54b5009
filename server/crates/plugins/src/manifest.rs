//! A plugin's manifest, its checks, and the app that it stands for.

use std::collections::HashSet;

use serde::Deserialize;
use serde_json::{Value, json};
use toolspec_contract::{Parameter, ParameterType};
use toolspec_server_action::{
    Action, ActionKey, AppDefinition, AuthMethod, Body, BodyFormat, Effect, HttpMethod, Location, Param,
    Route, TriggerDefinition,
};
use toolspec_server_apps::AppId;
use toolspec_server_expression::declaration_faults;
use toolspec_server_store::check_text;

use crate::Visibility;
use crate::plugin::open_schema;

/// The body of an unregister call. A register call adds where events go.
const IDENTITY_FIELDS: [&str; 4] = ["registrationId", "instanceId", "trigger", "config"];
const URL_FIELD: &str = "ingestionUrl";
const SECRET_FIELD: &str = "ingestionSecret";

/// One version of a plugin, as its author describes it.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Manifest {
    id: String,
    version: String,
    name: String,
    description: String,
    pub(crate) visibility: Visibility,
    base_url: String,
    connection_types: Vec<Value>,
    bricks: Vec<Brick>,
    triggers: Vec<Trigger>,
}

/// What bricks and triggers both declare.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Heading {
    key: String,
    title: Option<String>,
    description: String,
    needs_connection: Option<bool>,
}

#[derive(Debug, Deserialize)]
struct Brick {
    #[serde(flatten)]
    heading: Heading,
    effect: Effect,
    idempotent: Option<bool>,
    method: HttpMethod,
    path: String,
    inputs: Vec<Parameter>,
    outputs: Option<Vec<Parameter>>,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Trigger {
    #[serde(flatten)]
    heading: Heading,
    register_path: String,
    unregister_path: String,
    config: Vec<Parameter>,
    event: Vec<Parameter>,
}

/// What is wrong with a manifest.
#[derive(Debug, thiserror::Error)]
#[error("{at}: {why}")]
pub struct ManifestFault {
    /// Where, as in `bricks[0].path`.
    pub at: String,
    /// What.
    pub why: String,
}

fn fault(at: &str, why: impl ToString) -> ManifestFault {
    ManifestFault { at: at.to_owned(), why: why.to_string() }
}

/// Converts each entry of the list `name`. No two may have the same key.
fn each<T, U>(
    name: &str,
    entries: Vec<T>,
    key: fn(&U) -> &str,
    convert: impl Fn(T) -> Result<U, ManifestFault>,
) -> Result<Vec<U>, ManifestFault> {
    let mut keys = HashSet::new();
    let mut checked = |entry| match convert(entry)? {
        converted if keys.insert(key(&converted).to_owned()) => Ok(converted),
        _ => Err(fault("key", "an earlier entry has this key")),
    };
    let located = |(index, entry)| {
        checked(entry).map_err(|ManifestFault { at, why }| fault(&format!("{name}[{index}].{at}"), why))
    };
    entries.into_iter().enumerate().map(located).collect()
}

fn check_declarations(at: &str, declared: &[Parameter]) -> Result<(), ManifestFault> {
    declaration_faults(declared).into_iter().next().map_or(Ok(()), |why| Err(fault(at, why)))
}

impl Manifest {
    pub(crate) fn into_app(self) -> Result<(AppId, AppDefinition), ManifestFault> {
        let id = self.id.parse().map_err(|why| fault("id", why))?;
        for (at, text, max) in [("version", &self.version, 64), ("name", &self.name, 120)] {
            check_text(at, text, max).map_err(|text| fault(at, text.fault))?;
        }
        let method = |entry| AuthMethod::deserialize(entry).map_err(|why| fault("type", why));
        let auth = each("connectionTypes", self.connection_types, |method: &AuthMethod| &method.key, method)?;
        let connects = !auth.is_empty();
        let definition = AppDefinition {
            title: self.name,
            description: self.description,
            version: self.version,
            base_url: Some(self.base_url.parse().map_err(|why| fault("baseUrl", why))?),
            auth,
            actions: each(
                "bricks",
                self.bricks,
                |one: &Action| one.key.as_str(),
                |one| one.define(connects),
            )?,
            triggers: each(
                "triggers",
                self.triggers,
                |one: &TriggerDefinition| one.key.as_str(),
                |one| one.define(connects),
            )?,
            ..AppDefinition::default()
        };
        Ok((id, definition))
    }
}

impl Heading {
    /// A call that writes, with no schemas yet. `at` is the field that holds its path.
    fn action(
        &self,
        connects: bool,
        method: HttpMethod,
        (at, path): (&str, &str),
        params: Vec<Param>,
    ) -> Result<Action, ManifestFault> {
        if self.needs_connection == Some(true) && !connects {
            return Err(fault("needsConnection", "cannot be true while the plugin has no connection type"));
        }
        let fill = |path: String, param: &Param| path.replace(&format!("{{{}}}", param.name), "x");
        let filled =
            params.iter().filter(|param| param.location == Location::Path).fold(path.to_owned(), fill);
        let is_plain = |character: char| character.is_ascii_graphic() && !"{}?#\\".contains(character);
        if !filled.starts_with('/')
            || !filled.chars().all(is_plain)
            || filled.split('/').any(|step| step == "..")
        {
            return Err(fault(
                at,
                "must be a path under baseUrl such as /notes/{id}, where each {name} is a required input",
            ));
        }
        let body = has_body(method).then(|| Body {
            format: BodyFormat::Json,
            media_type: "application/json".to_owned(),
            always_sent: true,
            requires: Vec::new(),
        });
        let accept = Some("application/json".to_owned());
        Ok(Action {
            key: ActionKey::try_from(self.key.clone()).map_err(|why| fault("key", why))?,
            title: self.title.clone().unwrap_or_else(|| self.key.clone()),
            description: self.description.clone(),
            tags: Vec::new(),
            deprecated: false,
            effect: Effect::Write,
            idempotent: false,
            auth_optional: !self.needs_connection.unwrap_or(connects),
            params,
            input_schema: Default::default(),
            output_schema: None,
            route: Route {
                method,
                server: None,
                path: path.to_owned(),
                accept,
                body,
                credential_slots: Vec::new(),
            },
        })
    }
}

fn has_body(method: HttpMethod) -> bool {
    matches!(method, HttpMethod::Post | HttpMethod::Put | HttpMethod::Patch)
}

impl Brick {
    fn define(self, connects: bool) -> Result<Action, ManifestFault> {
        check_declarations("inputs", &self.inputs)?;
        check_declarations("outputs", self.outputs.as_deref().unwrap_or_default())?;
        let params = self.inputs.iter().map(|input| self.param(input)).collect();
        Ok(Action {
            effect: self.effect,
            idempotent: self.idempotent.unwrap_or(self.method.is_idempotent_with(self.effect)),
            input_schema: Parameter::object_schema(&self.inputs).into(),
            output_schema: self.outputs.as_deref().map(|fields| open_schema(fields).into()),
            ..self.heading.action(connects, self.method, ("path", &self.path), params)?
        })
    }

    fn param(&self, input: &Parameter) -> Param {
        let location = if input.required && self.path.contains(&format!("{{{}}}", input.name)) {
            Location::Path
        } else if has_body(self.method) {
            Location::Field
        } else {
            Location::Query
        };
        Param {
            json_type: json!(input.kind)
                .as_str()
                .filter(|_| input.kind != ParameterType::Any)
                .map(str::to_owned),
            description: input.description.clone().unwrap_or_default(),
            required: input.required && input.default.is_none(),
            fallback: input.default.clone(),
            ..Param::new(&input.name, location)
        }
    }
}

impl Trigger {
    fn define(self, connects: bool) -> Result<TriggerDefinition, ManifestFault> {
        check_declarations("config", &self.config)?;
        check_declarations("event", &self.event)?;
        let call = |path, further: &[&str]| {
            let field =
                |name: &&str| Param { secret: *name == SECRET_FIELD, ..Param::new(*name, Location::Field) };
            let params = IDENTITY_FIELDS.iter().chain(further).map(field).collect();
            self.heading.action(connects, HttpMethod::Post, path, params)
        };
        let register = call(("registerPath", self.register_path.as_str()), &[URL_FIELD, SECRET_FIELD])?;
        Ok(TriggerDefinition {
            unregister: call(("unregisterPath", self.unregister_path.as_str()), &[])?,
            key: register.key.clone(),
            title: register.title.clone(),
            description: register.description.clone(),
            config: self.config,
            event: self.event,
            register,
        })
    }
}
