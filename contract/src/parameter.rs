//! Inputs declared at run time, as a flat list that is easy to store and to edit in a form.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Number, Value, json};

/// One declared input of a stored definition.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Parameter {
    /// The argument's key.
    pub name: String,
    /// What it holds.
    #[serde(rename = "type")]
    pub kind: ParameterType,
    /// Whether a call must give it. One with a default never has to be given.
    #[serde(default)]
    pub required: bool,
    /// What it means.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub description: Option<String>,
    /// The only values allowed.
    #[serde(rename = "enum", skip_serializing_if = "Option::is_none")]
    pub allowed: Option<Vec<Value>>,
    /// The value that absence stands for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub default: Option<Value>,
    /// The least number allowed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub minimum: Option<Number>,
    /// The greatest number allowed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub maximum: Option<Number>,
    /// The fewest characters allowed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub min_length: Option<u64>,
    /// The most characters allowed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_length: Option<u64>,
    /// The fewest items allowed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub min_items: Option<u64>,
    /// The most items allowed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_items: Option<u64>,
}

/// What a [`Parameter`] holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ParameterType {
    /// Text.
    #[default]
    String,
    /// A whole number.
    Integer,
    /// Any number.
    Number,
    /// True or false.
    Boolean,
    /// A list of any values.
    Array,
    /// An object with any keys.
    Object,
    /// Any JSON value.
    Any,
}

impl ParameterType {
    /// Its name in a declaration.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::String => "string",
            Self::Integer => "integer",
            Self::Number => "number",
            Self::Boolean => "boolean",
            Self::Array => "array",
            Self::Object => "object",
            Self::Any => "any",
        }
    }
}

impl Parameter {
    /// The schema of an object that has these parameters and no others.
    pub fn object_schema(parameters: &[Self]) -> Value {
        let properties: Map<_, _> = parameters.iter().map(|one| (one.name.clone(), one.schema())).collect();
        let needed = parameters.iter().filter(|one| one.required && one.default.is_none());
        let required: Vec<_> = needed.map(|one| one.name.as_str()).collect();
        let mut schema = json!({ "type": "object", "properties": properties, "additionalProperties": false });
        if !required.is_empty() {
            schema["required"] = required.into();
        }
        schema
    }

    /// The schema of this parameter's value.
    pub fn schema(&self) -> Value {
        // But for the name and `required`, the serialized fields are JSON Schema keywords already.
        let mut schema = json!(self);
        if let Some(keywords) = schema.as_object_mut() {
            keywords.retain(|keyword, _| keyword != "name" && keyword != "required");
            match self.kind {
                ParameterType::Any => keywords.shift_remove("type"),
                ParameterType::Array => keywords.insert("items".to_owned(), json!({})),
                ParameterType::Object => keywords.insert("properties".to_owned(), json!({})),
                _ => None,
            };
        }
        schema
    }
}
