//! A failed call as the caller sees it, whatever the transport.

use std::error::Error;
use std::sync::Arc;

use serde_json::{Value, json};
use toolspec_contract::{BuiltIn, Fault, MAX_FAULTS};

use crate::api::{ArgumentPolicy, ErrorDefinition};
use crate::value::{Encode, Object, to_object};

/// The most characters of one field that a message repeats.
const MAX_INTERPOLATED: usize = 300;

/// Gives the failure that a caller is told of in place of an internal error with this cause.
pub(crate) type Explain = fn(&(dyn Error + 'static)) -> Option<Failure>;

/// A failed call: a code, a status, a message, what to do next, and the code's own fields.
#[derive(Clone, Debug)]
pub struct Failure(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    code: &'static str,
    status: u16,
    message: String,
    next_action: String,
    fields: Object,
    untrusted: &'static [&'static str],
    /// Why the server failed. It is logged, and never sent.
    cause: Option<Arc<dyn Error + Send + Sync>>,
    /// An argument that a handler refused. The handler does not know how its surface words that.
    refused: Option<Fault>,
}

impl Failure {
    /// The error code.
    pub fn code(&self) -> &'static str {
        self.0.code
    }

    /// The HTTP status.
    pub fn status(&self) -> u16 {
        self.0.status
    }

    /// What went wrong.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The code's own fields.
    pub fn fields(&self) -> &Object {
        &self.0.fields
    }

    /// The error with this definition and these fields. Generated code calls it.
    pub fn declared(definition: &'static ErrorDefinition, fields: &dyn Encode) -> Self {
        let fields = match to_object(fields) {
            Ok(fields) => fields,
            Err(fault) => return Self::unencodable(&fault),
        };
        Self(Box::new(Details {
            code: definition.code,
            status: definition.status,
            message: fill_from(definition.message, &fields),
            next_action: fill_from(definition.next_action, &fields),
            fields,
            untrusted: definition.untrusted,
            cause: None,
            refused: None,
        }))
    }

    pub(crate) fn built_in(error: BuiltIn, details: &[(&str, &dyn ToString)]) -> Self {
        let detail =
            |name: &str| details.iter().find(|(key, _)| *key == name).map(|(_, value)| value.to_string());
        Self(Box::new(Details {
            code: error.code,
            status: error.status,
            message: fill(error.message, detail),
            next_action: fill(error.next_action, detail),
            fields: Object::new(),
            untrusted: &[],
            cause: None,
            refused: None,
        }))
    }

    pub(crate) fn invalid(policy: &ArgumentPolicy, tool: &str, faults: &[Fault]) -> Self {
        let mut text = faults.iter().map(Fault::to_string).collect::<Vec<_>>().join("; ");
        if faults.len() >= MAX_FAULTS {
            text += "; and perhaps more";
        }
        let error = BuiltIn {
            code: policy.invalid_code,
            message: policy.invalid_message,
            ..BuiltIn::INVALID_ARGUMENT
        };
        Self::built_in(error, &[("tool", &tool), ("faults", &text)]).with("faults", json!(faults))
    }

    pub(crate) fn refused(fault: Fault) -> Self {
        let mut failure = Self::invalid(&ArgumentPolicy::DEFAULT, "this call", std::slice::from_ref(&fault));
        failure.0.refused = Some(fault);
        failure
    }

    /// A handler's failure, with the next action of `policy`, and a refused argument worded as it words every other.
    pub(crate) fn worded(mut self, policy: &ArgumentPolicy, tool: &str) -> Self {
        if let Some((_, action)) = policy.next_actions.iter().find(|(code, _)| *code == self.0.code) {
            self.0.next_action = fill_from(action, &self.0.fields);
        }
        self.0.refused.take().map_or(self, |fault| Self::invalid(policy, tool, &[fault]))
    }

    pub(crate) fn internal(cause: impl Into<Box<dyn Error + Send + Sync>>) -> Self {
        let mut failure = Self::built_in(BuiltIn::INTERNAL, &[]);
        failure.0.cause = Some(cause.into().into());
        failure
    }

    /// The handler gave a value that JSON cannot hold. The message names the field, which is no secret.
    pub(crate) fn unencodable(fault: &Fault) -> Self {
        let mut failure = Self::internal(format!("its result cannot be sent: {fault}"));
        failure.0.message = format!("The server made a result that it cannot send: {fault}.");
        failure
    }

    pub(crate) fn with(mut self, key: &str, value: impl Into<Value>) -> Self {
        self.0.fields.insert(key.to_owned(), value.into());
        self
    }

    /// Logs the cause of an internal error.
    pub(crate) fn logged(self, during: &str) -> Self {
        if let Some(cause) = &self.0.cause {
            let chain = std::iter::successors(Some(&**cause as &dyn Error), |error| Error::source(*error));
            let cause = chain.map(ToString::to_string).collect::<Vec<_>>().join(": ");
            tracing::error!("{during} failed: {cause}");
        }
        self
    }

    pub(crate) fn explained(self, explain: Explain) -> Self {
        self.0.cause.as_ref().and_then(|cause| explain(&**cause)).unwrap_or(self)
    }

    pub(crate) fn untrusted(&self) -> &'static [&'static str] {
        self.0.untrusted
    }

    /// The envelope's fields, followed by the code's own.
    pub(crate) fn envelope(&self) -> Object {
        let Details { code, status, message, next_action, fields, .. } = &*self.0;
        let head = [
            ("code", json!(code)),
            ("httpStatus", json!(status)),
            ("message", json!(message)),
            ("nextAction", json!(next_action)),
        ];
        head.into_iter().map(|(key, value)| (key.to_owned(), value)).chain(fields.clone()).collect()
    }
}

fn fill_from(template: &str, fields: &Object) -> String {
    fill(template, |name: &str| Some(fields.get(name).map(in_words).map(shortened).unwrap_or_default()))
}

/// Replaces each `{name}` in one pass, so that a value which holds braces stays text.
pub(crate) fn fill(template: &str, lookup: impl Fn(&str) -> Option<String>) -> String {
    let mut out = String::new();
    let mut rest = template;
    while let Some(start) = rest.find(['{', '}']) {
        let (before, brace) = rest.split_at(start);
        out += before;
        let placeholder = brace.strip_prefix('{').and_then(|inner| inner.split_once('}'));
        if brace.starts_with("{{") || brace.starts_with("}}") {
            out += &brace[..1];
            rest = &brace[2..];
        } else if let Some((value, after)) =
            placeholder.and_then(|(name, after)| Some((lookup(name)?, after)))
        {
            out += &value;
            rest = after;
        } else {
            out += &brace[..1];
            rest = &brace[1..];
        }
    }
    out + rest
}

pub(crate) fn in_words(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(in_words).collect::<Vec<_>>().join(", "),
        other => other.to_string(),
    }
}

fn shortened(text: String) -> String {
    match text.char_indices().nth(MAX_INTERPOLATED) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text,
    }
}
