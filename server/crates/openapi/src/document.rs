//! A parsed document: its dialect, its references, and lenient reading of its fields.

use percent_encoding::percent_decode_str;
use serde_json::Value;

use crate::ImportError;

const MAX_HOPS: usize = 32;

#[derive(Clone, Copy)]
pub(crate) struct Document<'a> {
    pub(crate) root: &'a Value,
    pub(crate) is_swagger: bool,
}

impl<'a> Document<'a> {
    pub(crate) fn new(root: &'a Value) -> Result<Self, ImportError> {
        let version = root.get("openapi").or(root.get("swagger")).ok_or(ImportError::NotOpenApi)?.prose(20);
        match version.split('.').take(2).collect::<Vec<_>>()[..] {
            ["2"] | ["2", "0"] => Ok(Self { root, is_swagger: true }),
            ["3"] | ["3", "0" | "1"] => Ok(Self { root, is_swagger: false }),
            _ => Err(ImportError::Version(version)),
        }
    }

    /// What one local reference points at.
    pub(crate) fn target(self, reference: &str) -> Option<&'a Value> {
        self.root.pointer(&percent_decode_str(reference.strip_prefix('#')?).decode_utf8().ok()?)
    }

    /// The node at the end of its chain of references, or why there is none.
    pub(crate) fn resolve(self, mut node: &'a Value) -> Result<&'a Value, String> {
        for _ in 0..MAX_HOPS {
            let Some(reference) = node["$ref"].as_str() else { return Ok(node) };
            node = self.target(reference).ok_or_else(|| unresolved(reference))?;
        }
        Err(format!("the reference `{}` leads in a circle", node["$ref"].prose(200)))
    }
}

pub(crate) fn unresolved(reference: &str) -> String {
    let shown = clip(reference, 200);
    if reference.starts_with('#') {
        format!("the reference `{shown}` points at nothing")
    } else {
        format!("the reference `{shown}` leads out of the document; bundle the files into one")
    }
}

pub(crate) fn clip(text: &str, chars: usize) -> String {
    let text = text.trim();
    match text.char_indices().nth(chars) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// Reads a field of the wrong type as an absent one.
pub(crate) trait Node {
    fn items(&self) -> &[Value];
    fn entries(&self) -> impl Iterator<Item = (&String, &Value)>;
    fn texts(&self) -> impl Iterator<Item = &str>;
    /// A scalar as text of at most about so many characters.
    fn prose(&self, chars: usize) -> String;
    /// Documents also write booleans in quotes.
    fn flag(&self) -> Option<bool>;
    fn is_on(&self) -> bool {
        self.flag() == Some(true)
    }
}

impl Node for Value {
    fn items(&self) -> &[Value] {
        self.as_array().map_or(&[], Vec::as_slice)
    }

    fn entries(&self) -> impl Iterator<Item = (&String, &Value)> {
        self.as_object().into_iter().flatten()
    }

    fn texts(&self) -> impl Iterator<Item = &str> {
        self.as_str().into_iter().chain(self.items().iter().filter_map(Value::as_str))
    }

    fn prose(&self, chars: usize) -> String {
        match self {
            Value::String(text) => clip(text, chars),
            Value::Number(_) | Value::Bool(_) => self.to_string(),
            _ => String::new(),
        }
    }

    fn flag(&self) -> Option<bool> {
        self.as_bool().or_else(|| self.as_str()?.to_ascii_lowercase().parse().ok())
    }
}
