//! The one validator: for calls at run time, and for a spec's defaults and examples.

use jsonschema::{Draft, Keyword, PatternOptions, ValidationError};
use serde::Deserialize;
use serde_json::Value;

use crate::diagnosis::Checks;
use crate::{Fault, Repair, Rule, repair};

/// A compiled JSON Schema (2020-12), with formats and [`Rule`]s enforced, patterns matched in linear
/// time, and no reference followed outside the schema.
#[derive(Debug)]
pub struct Validator {
    /// Boxed, since `checks` knows its parts by their addresses.
    schema: Box<Value>,
    compiled: jsonschema::Validator,
    checks: Checks,
}

/// A schema that cannot be compiled.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct InvalidSchema {
    /// Where in the schema the fault is, as a JSON pointer.
    pub pointer: String,
    /// What is wrong there.
    pub message: String,
}

impl Validator {
    /// Compiles `schema`.
    pub fn new(schema: Value) -> Result<Self, InvalidSchema> {
        Ok(Self { compiled: compile(&schema)?, schema: Box::new(schema), checks: Checks::default() })
    }

    /// The schema that was compiled.
    pub fn schema(&self) -> &Value {
        &self.schema
    }

    /// Whether `value` is valid as it stands.
    pub fn is_valid(&self, value: &Value) -> bool {
        self.compiled.is_valid(value)
    }

    /// The faults of `value` as it stands, up to [`MAX_FAULTS`](crate::MAX_FAULTS). Empty if it is valid.
    pub fn faults(&self, value: &Value) -> Vec<Fault> {
        if self.is_valid(value) { Vec::new() } else { self.checks.faults(&self.schema, value) }
    }

    /// Validates `value`. If it fails, undoes what clients commonly do to arguments, and validates again.
    pub fn accept(&self, value: &mut Value, repair: Repair) -> Result<(), Vec<Fault>> {
        if self.is_valid(value) {
            return Ok(());
        }
        repair::apply(&self.schema, value, repair);
        let faults = self.faults(value);
        if faults.is_empty() { Ok(()) } else { Err(faults) }
    }

    /// Reads the values of a path or query parameter as what the top-level property `key` takes. What
    /// cannot be read so stays text, for validation to refuse.
    pub fn read_parameter(&self, key: &str, texts: Vec<String>) -> Value {
        repair::from_text(&self.schema, key, texts)
    }
}

pub(crate) fn compile(schema: &Value) -> Result<jsonschema::Validator, InvalidSchema> {
    jsonschema::options()
        .with_draft(Draft::Draft202012)
        .offline()
        .should_validate_formats(true)
        .with_pattern_options(PatternOptions::regex())
        .with_keyword(Rule::KEYWORD, |_, rules, _| match Vec::deserialize(rules) {
            Ok(rules) => Ok(Box::new(Rules(rules))),
            Err(error) => Err(ValidationError::schema(error.to_string())),
        })
        .build(schema)
        .map_err(|error| InvalidSchema {
            pointer: error.instance_path().to_string(),
            message: error.to_string(),
        })
}

struct Rules(Vec<Rule>);

impl Rules {
    fn broken<'a>(&'a self, instance: &'a Value) -> impl Iterator<Item = &'a Rule> {
        self.0.iter().filter(move |rule| instance.as_object().is_some_and(|object| !rule.holds(object)))
    }
}

impl<'i> Keyword<'i> for Rules {
    fn validate(&self, instance: &'i Value) -> Result<(), ValidationError<'i>> {
        let broken: Vec<_> = self.broken(instance).map(Rule::to_string).collect();
        if broken.is_empty() { Ok(()) } else { Err(ValidationError::custom(broken.join(" "))) }
    }

    fn is_valid(&self, instance: &'i Value) -> bool {
        self.broken(instance).next().is_none()
    }
}
