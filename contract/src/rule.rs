//! Rules that tie an object's fields together.
//!
//! Clients refuse combinators at the root of a schema, so rules travel in a private keyword that is
//! enforced but not listed, and each is spelled out in the description.

use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

/// One rule. A field counts as given when its key is there, even if it holds an allowed null.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Rule {
    /// One of these fields, and no more.
    ExactlyOne(Vec<String>),
    /// One or more of these fields.
    AtLeastOne(Vec<String>),
    /// No more than one of these fields.
    Conflicts(Vec<String>),
    /// Giving `field` takes all of `needs` too.
    Requires {
        /// The field that brings the need.
        field: String,
        /// The fields that must come with it.
        needs: Vec<String>,
    },
}

impl Rule {
    /// The keyword under which an object's schema holds its rules, as a serialized list.
    pub const KEYWORD: &str = "x-rules";

    /// Whether `object` keeps the rule.
    pub fn holds(&self, object: &Map<String, Value>) -> bool {
        let given = |fields: &[String]| fields.iter().filter(|field| object.contains_key(*field)).count();
        match self {
            Self::ExactlyOne(fields) => given(fields) == 1,
            Self::AtLeastOne(fields) => given(fields) >= 1,
            Self::Conflicts(fields) => given(fields) <= 1,
            Self::Requires { field, needs } => !object.contains_key(field) || given(needs) == needs.len(),
        }
    }
}

/// The rule as a sentence, for descriptions and errors.
impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let list = |fields: &[String]| format!("`{}`", fields.join("`, `"));
        match self {
            Self::ExactlyOne(fields) => write!(f, "Give exactly one of {}.", list(fields)),
            Self::AtLeastOne(fields) => write!(f, "Give at least one of {}.", list(fields)),
            Self::Conflicts(fields) => write!(f, "Give at most one of {}.", list(fields)),
            Self::Requires { field, needs } => write!(f, "With `{field}`, also give {}.", list(needs)),
        }
    }
}
