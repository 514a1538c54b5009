//! A tool as clients are told of it: its hints, and its entry in a listing.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::{Icon, Profile, schema};

/// What a call does to the world. It sets the hints and the default scope.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Effect {
    /// Changes nothing.
    Read,
    /// Creates or changes something, and loses nothing.
    Write,
    /// Deletes or overwrites something.
    Destructive,
}

impl Effect {
    /// Its name in a spec.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Read => "read",
            Self::Write => "write",
            Self::Destructive => "destructive",
        }
    }
}

/// The four hints that clients use to decide what to approve without asking.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hints {
    /// The tool changes nothing.
    #[serde(rename = "readOnlyHint")]
    pub read_only: bool,
    /// The tool may delete or overwrite.
    #[serde(rename = "destructiveHint")]
    pub destructive: bool,
    /// A repeated call has no further effect.
    #[serde(rename = "idempotentHint")]
    pub idempotent: bool,
    /// The tool reaches systems outside the server.
    #[serde(rename = "openWorldHint")]
    pub open_world: bool,
}

impl From<Effect> for Hints {
    /// Only a read is taken to be idempotent, and any tool may reach outside until it says otherwise.
    fn from(effect: Effect) -> Self {
        let read_only = effect == Effect::Read;
        Self {
            read_only,
            destructive: effect == Effect::Destructive,
            idempotent: read_only,
            open_world: true,
        }
    }
}

/// One entry of a `tools/list` result.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ListedTool {
    /// The name that clients call.
    pub name: String,
    /// A name for people.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    /// What the tool does, for the model.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub description: Option<String>,
    /// The schema of the arguments.
    pub input_schema: Value,
    /// The schema of a structured result.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub output_schema: Option<Value>,
    /// The hints.
    pub annotations: Hints,
    /// Its icons.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub icons: Vec<Icon>,
    /// The spec's `meta`.
    #[serde(rename = "_meta", skip_serializing_if = "Option::is_none")]
    pub meta: Option<Map<String, Value>>,
}

impl ListedTool {
    /// Turns the enforced schemas into the ones that a surface shows: without the private rules keyword,
    /// which the descriptions spell out, and in the surface's profile.
    #[must_use]
    pub fn shown(mut self, profile: Profile) -> Self {
        schema::strip_rules(&mut self.input_schema);
        profile.apply(&mut self.input_schema);
        if let Some(output) = &mut self.output_schema {
            schema::strip_rules(output);
        }
        self
    }
}
