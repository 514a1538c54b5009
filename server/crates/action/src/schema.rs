//! The schemas that describe an action to its callers.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;

/// A JSON Schema, held as its text. A parsed one takes ten times the memory, and most are never shown.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Schema(Box<RawValue>);

impl Schema {
    /// The schema, parsed.
    pub fn value(&self) -> Value {
        let mut reader = serde_json::Deserializer::from_str(self.0.get());
        reader.disable_recursion_limit();
        Value::deserialize(&mut reader).expect("the text is that of a value")
    }

    /// Its size as JSON.
    pub fn bytes(&self) -> usize {
        self.0.get().len()
    }
}

impl From<Value> for Schema {
    fn from(value: Value) -> Self {
        Self(serde_json::value::to_raw_value(&value).expect("a value has a JSON form"))
    }
}

impl PartialEq for Schema {
    fn eq(&self, other: &Self) -> bool {
        self.0.get() == other.0.get()
    }
}
