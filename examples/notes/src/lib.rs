//! Notes kept in memory, and a family of tools: one for each saved template.

mod notes;
mod templates;

use std::sync::Arc;

/// The types and traits that `spec/` gives.
pub mod api {
    toolspec::include_api!();
}

#[derive(toolspec::Service)]
#[service(api = api)]
pub struct App {
    notes: notes::Notes,
    #[service(group, family = saved)]
    templates: templates::Templates,
}

impl Default for App {
    fn default() -> Self {
        let notebook = Arc::<notes::Notebook>::default();
        Self { notes: notes::Notes(notebook.clone()), templates: templates::Templates::new(notebook) }
    }
}
