//! What an author writes of a definition, and the checks that it passes before it is saved.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use toolspec_contract::{Parameter, nearest};
use toolspec_server_calls::{FunctionId, Ref, WorkflowId};
use toolspec_server_expression::{Template, declaration_faults};
use toolspec_server_store::check_text;

use crate::{DefinitionError, DefinitionKind};

const MAX_NAME: usize = 200;
const MAX_DESCRIPTION: usize = 10_000;
const MAX_FAULTS: usize = 20;

/// The part of a definition that its author writes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Draft {
    /// Its title.
    pub name: String,
    /// What it does. May be empty.
    pub description: String,
    /// What callers pass.
    pub inputs: Vec<Parameter>,
    /// What it runs. Only an Endpoint may have none.
    pub target: Option<Ref>,
    /// The target's parameters, as expressions over `input`. Without them, the input is passed as it is.
    pub params: Option<Map<String, Value>>,
}

pub(crate) fn is_needed(input: &Parameter) -> bool {
    input.required && input.default.is_none()
}

impl Draft {
    pub(crate) fn function(&self) -> Option<&FunctionId> {
        if let Some(Ref::Function(id)) = &self.target { Some(id) } else { None }
    }

    /// The Workflow that it targets, if that is what it does.
    pub fn workflow(&self) -> Option<&WorkflowId> {
        if let Some(Ref::Workflow(id)) = &self.target { Some(id) } else { None }
    }

    pub(crate) fn runs_like(&self, other: &Self) -> bool {
        (&self.inputs, &self.target, &self.params) == (&other.inputs, &other.target, &other.params)
    }

    pub(crate) fn template(&self) -> Result<Option<Template>, toolspec_server_expression::Error> {
        self.params.clone().map(|params| Template::compile(&params.into())).transpose()
    }

    /// Checks all that needs no look at the target.
    pub(crate) fn check(&self, kind: DefinitionKind) -> Result<(), DefinitionError> {
        let mut faults = Vec::new();
        faults.extend(check_text("name", &self.name, MAX_NAME).err().map(|fault| fault.to_string()));
        if !self.description.trim().is_empty() {
            faults.extend(
                check_text("description", &self.description, MAX_DESCRIPTION)
                    .err()
                    .map(|fault| fault.to_string()),
            );
        }
        match (kind, &self.target) {
            (DefinitionKind::Function, Some(Ref::Action(_))) => {}
            (DefinitionKind::Function, _) => {
                faults.push("a Function's target is conn_ID#ACTION or app:APP#ACTION".into())
            }
            (_, Some(Ref::Endpoint(_))) => faults.push("an Endpoint cannot target another Endpoint".into()),
            _ => {}
        }
        faults.extend(declaration_faults(&self.inputs));
        let declared: BTreeSet<_> = self.inputs.iter().map(|input| input.name.as_str()).collect();
        match self.template() {
            Ok(template) => {
                faults.extend(
                    template.iter().flat_map(Template::names).filter_map(|name| name_fault(&name, &declared)),
                );
            }
            Err(error) => faults.push(error.to_string()),
        }
        refuse(faults)
    }

    /// Checks the keys of `params` against what the target takes: each key, and whether it is needed.
    pub(crate) fn check_params<'a>(
        &self,
        taken: impl Iterator<Item = (&'a str, bool)> + Clone,
    ) -> Result<(), DefinitionError> {
        let Some(params) = &self.params else { return Ok(()) };
        let keys = || taken.clone().map(|(key, _)| key);
        let unknown = params.keys().filter(|given| keys().all(|key| key != *given));
        let unknown =
            unknown.map(|given| format!("the target has no parameter `{given}`{}", hint(given, keys())));
        let missing = taken.clone().filter(|(key, needed)| *needed && !params.contains_key(*key));
        refuse(
            unknown
                .chain(missing.map(|(key, _)| format!("params must give `{key}`")))
                .take(MAX_FAULTS)
                .collect(),
        )
    }
}

fn refuse(mut faults: Vec<String>) -> Result<(), DefinitionError> {
    faults.truncate(MAX_FAULTS);
    if faults.is_empty() { Ok(()) } else { Err(DefinitionError::Invalid(faults)) }
}

fn hint<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    nearest(typed, known).map(|near| format!(" (did you mean `{near}`?)")).unwrap_or_default()
}

fn name_fault(name: &str, declared: &BTreeSet<&str>) -> Option<String> {
    let mut steps = name.split('.');
    match (steps.next(), steps.next()) {
        (Some("input"), Some(field)) if !declared.contains(field) => Some(format!(
            "params read `input.{field}`, which is not declared{}",
            hint(field, declared.iter().copied())
        )),
        (Some("input"), _) => None,
        _ => Some(format!("params read `{name}`, but expressions here can name only `input`")),
    }
}
