//! Parts of the model in words, as Markdown, for the reference and for tables.

use serde_json::Value;

use super::markdown::{code, inline, type_anchor};
use crate::model::{Asked, Behavior, Field, Kind, Model, Question, ResourceForm, Shape, Type, Width};

/// What a resource holds, unless that is a value of its output type.
pub fn resource_form(form: ResourceForm) -> Option<&'static str> {
    match form {
        ResourceForm::Text => Some("text"),
        ResourceForm::Bytes => Some("bytes"),
        ResourceForm::Documents => Some("documents"),
        ResourceForm::Json => None,
    }
}

/// What a question asks of the client.
pub fn asked(question: &Question) -> &'static str {
    match question.asks {
        Asked::Form(_) => "a form",
        Asked::Url(_) => "a visit to a page",
        Asked::Sample { .. } => "an answer from its model",
        Asked::Roots => "its root folders",
    }
}

/// Who may call: the scopes, and the role.
pub fn access(behavior: &Behavior) -> String {
    let scopes: Vec<_> = behavior.scopes.iter().map(|scope| code(scope.as_str())).collect();
    let scopes = if scopes.is_empty() { "none".to_owned() } else { scopes.join(" or ") };
    behavior.role.iter().fold(scopes, |scopes, role| format!("{scopes}, with the role {}", code(role)))
}

/// The first sentence of a description.
pub fn summary(description: Option<&str>) -> String {
    let text = description.unwrap_or_default().split("\n\n").next().unwrap_or_default();
    let ends_here = |(at, _): &(usize, &str)| {
        let after = &text[at + 1..];
        after.starts_with(char::is_whitespace) && !after.trim_start().starts_with(char::is_lowercase)
    };
    inline(text.match_indices('.').find(ends_here).map_or(text, |(at, _)| &text[..=at]))
}

/// A type, with a link to each that has a section of its own.
pub fn type_of(model: &Model, ty: &Type) -> String {
    let text = match &ty.kind {
        Kind::String => "string".to_owned(),
        Kind::Integer(Width::I64) => "integer".to_owned(),
        Kind::Integer(width) => format!("integer ({})", width.format()),
        Kind::QuotedInteger(_) => "integer, as a string".to_owned(),
        Kind::Number => "number".to_owned(),
        Kind::Boolean => "boolean".to_owned(),
        Kind::Any => "any".to_owned(),
        Kind::Array(item) => format!("array of {}", nested(model, item)),
        Kind::Map(value) => format!("map of {}", nested(model, value)),
        Kind::Raw { schema, .. } => format!("JSON Schema {}", code(&schema.to_string())),
        Kind::Named(name) => match values(&model.types[name].shape).filter(|_| model.types[name].inline) {
            Some(values) => values,
            None => format!("[{}](#{})", inline(name), type_anchor(name)),
        },
    };
    if ty.nullable { format!("{text} or null") } else { text }
}

fn nested(model: &Model, ty: &Type) -> String {
    let (text, limits) = (type_of(model, ty), constraints(&ty.keywords));
    if limits.is_empty() && !ty.nullable { text } else { format!("({text} {limits})").replace(" )", ")") }
}

/// The values of an enum.
pub fn values(shape: &Shape) -> Option<String> {
    let values: Vec<Value> = match shape {
        Shape::StringEnum(values) => values.iter().map(|value| value.as_str().into()).collect(),
        Shape::IntegerEnum(values) => values.iter().map(|value| (*value).into()).collect(),
        _ => return None,
    };
    Some(values.iter().map(|value| code(&value.to_string())).collect::<Vec<_>>().join(", "))
}

/// Constraints, under their JSON Schema names.
pub fn constraints(keywords: &serde_json::Map<String, Value>) -> String {
    let one = |(keyword, value): (&String, &Value)| match value {
        Value::String(text) => code(&format!("{keyword}: {text}")),
        value => code(&format!("{keyword}: {value}")),
    };
    keywords.iter().map(one).collect::<Vec<_>>().join(" ")
}

/// Whether a field must be there.
pub fn presence(field: &Field) -> String {
    match &field.default {
        Some(default) => format!("default {}", code(&default.to_string())),
        None => if field.optional { "optional" } else { "required" }.to_owned(),
    }
}
