//! A stored Function or Endpoint, and how it turns an input into its target's parameters.

use std::sync::{Arc, OnceLock};

use serde_json::{Map, Value};
use toolspec_contract::{Fault, Parameter, ParameterType, Validator, nearest};
use toolspec_server_access::Actor;
use toolspec_server_apps::AppKey;
use toolspec_server_calls::{CallError, Ref};
use toolspec_server_expression::{Scope, Template};
use toolspec_server_store::{Error, Timestamp};

use crate::Draft;

const MAX_FAULTS: usize = 20;

/// Which of the two a definition is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DefinitionKind {
    /// Its id starts with `fn_`.
    Function,
    /// Its id starts with `ep_`.
    Endpoint,
}

#[derive(sqlx::FromRow)]
pub(crate) struct Row {
    #[sqlx(try_from = "String")]
    pub(crate) id: Ref,
    /// Parsed only when the row has changed.
    draft: String,
    app_key: Option<AppKey>,
    pub(crate) revision: i64,
    created_at: Timestamp,
    updated_at: Timestamp,
}

/// A Function or an Endpoint. It never changes: an edit makes a new one.
#[derive(Debug)]
pub struct Definition {
    /// Its id, as a ref.
    pub reference: Ref,
    /// What its author wrote.
    pub draft: Draft,
    /// When it was made.
    pub created_at: Timestamp,
    /// When it last changed.
    pub updated_at: Timestamp,
    /// The app that the target named for its author.
    pub(crate) app: Option<AppKey>,
    pub(crate) revision: i64,
    id: String,
    template: OnceLock<Result<Option<Template>, toolspec_server_expression::Error>>,
    validator: OnceLock<Result<Validator, Fault>>,
}

impl Definition {
    pub(crate) fn new(row: Row) -> Result<Self, Error> {
        Ok(Self {
            id: row.id.to_string(),
            reference: row.id,
            draft: serde_json::from_str(&row.draft).map_err(|error| Error::Json(Arc::new(error)))?,
            created_at: row.created_at,
            updated_at: row.updated_at,
            app: row.app_key,
            revision: row.revision,
            template: OnceLock::new(),
            validator: OnceLock::new(),
        })
    }

    /// Its id.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// Which of the two it is.
    pub fn kind(&self) -> DefinitionKind {
        if matches!(self.reference, Ref::Function(_)) {
            DefinitionKind::Function
        } else {
            DefinitionKind::Endpoint
        }
    }

    /// The JSON Schema of its input.
    pub fn input_schema(&self) -> Value {
        Parameter::object_schema(&self.draft.inputs)
    }

    /// The target's parameters for this input.
    pub fn map(&self, actor: &Actor, input: Map<String, Value>) -> Result<Map<String, Value>, CallError> {
        let input = Value::Object(self.complete(input)?);
        // For a key that is limited to this definition, an enum or a bound is part of the limit.
        if actor.reach.refs().is_some() {
            let compile = || Validator::new(self.input_schema()).map_err(|error| Fault::new(error.message));
            let faults = self
                .validator
                .get_or_init(compile)
                .as_ref()
                .map_or_else(|fault| vec![fault.clone()], |one| one.faults(&input));
            if !faults.is_empty() {
                return Err(CallError::Input(faults));
            }
        }
        let params =
            match self.template.get_or_init(|| self.draft.template()).as_ref().map_err(Clone::clone)? {
                None => input,
                Some(template) => {
                    let absent =
                        self.draft.inputs.iter().filter(|declared| input.get(&declared.name).is_none());
                    let scope = absent
                        .fold(Scope::default(), |scope, declared| scope.without("input", &declared.name));
                    template.evaluate(&scope.with("input", &input))?
                }
            };
        Ok(if let Value::Object(params) = params { params } else { Map::new() })
    }

    /// Adds the defaults, and refuses what is missing or undeclared.
    fn complete(&self, mut given: Map<String, Value>) -> Result<Map<String, Value>, CallError> {
        let (mut input, mut faults) = (Map::new(), Vec::new());
        for declared in &self.draft.inputs {
            let value = given
                .swap_remove(&declared.name)
                .filter(|value| !value.is_null() || declared.kind == ParameterType::Any);
            match value.or_else(|| declared.default.clone()) {
                Some(value) => drop(input.insert(declared.name.clone(), value)),
                None if declared.required => faults.push(Fault::new("is required").under(&declared.name)),
                None => {}
            }
        }
        faults.extend(given.keys().take(MAX_FAULTS).map(|key| {
            Fault {
                did_you_mean: nearest(key, self.draft.inputs.iter().map(|declared| declared.name.as_str()))
                    .map(str::to_owned),
                ..Fault::new("is not a declared input").under(key)
            }
        }));
        if faults.is_empty() { Ok(input) } else { Err(CallError::Input(faults)) }
    }
}
