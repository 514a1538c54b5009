//! A surface's `tools/list` result, built from the same entries that the runtime serves.

use serde::Serialize;
use toolspec_contract::{ListedTool, Profile};

use super::schema;
use crate::model::{Model, Operation, Surface};

/// A `tools/list` result: the fixed tools that a caller with every scope sees.
#[derive(Clone, Debug, Serialize)]
pub struct Listing {
    /// The tools, in the spec's order.
    pub tools: Vec<ListedTool>,
}

/// The listing of `surface`.
pub fn of(model: &Model, surface: &Surface) -> Listing {
    let tools = model.tools();
    Listing {
        tools: surface.tools.iter().map(|name| entry(model, tools[name.as_str()], surface.profile)).collect(),
    }
}

/// One tool, as a surface with this profile shows it.
pub fn entry(model: &Model, tool: &Operation, profile: Profile) -> ListedTool {
    let enforced = ListedTool {
        name: tool.name.clone(),
        title: tool.title.clone(),
        description: tool.description.clone(),
        input_schema: schema::of_named(model, &tool.input),
        output_schema: schema::output(model, &tool.behavior.output),
        annotations: tool.behavior.hints,
        meta: tool.behavior.meta.clone(),
    };
    enforced.shown(profile)
}

/// The bytes that a listing or one of its entries takes as compact JSON.
pub fn size(listed: &impl Serialize) -> usize {
    serde_json::to_vec(listed).map_or(0, |bytes| bytes.len())
}
