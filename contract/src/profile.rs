//! Vendors' strict dialects of JSON Schema. They contradict each other, so a surface opts in to one.

use serde::{Deserialize, Serialize};
use serde_json::Value;

/// The dialect in which a surface lists its input schemas.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Profile {
    /// What every common client accepts.
    #[default]
    Standard,
}

impl Profile {
    /// Rewrites an input schema in this dialect.
    pub fn apply(self, _schema: &mut Value) {}
}
