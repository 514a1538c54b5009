//! Templates: saving one adds a member to the family `saved`, and deleting it takes the member away.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex};

use toolspec::{Context, Error, FamilyHandler, Internal, Members, Object, Parameter};

use crate::api::errors::UnknownTemplate;
use crate::api::families::Saved;
use crate::api::notes::Note;
use crate::api::templates::*;
use crate::notes::Notebook;

#[derive(toolspec::Member)]
#[member(family = Saved, inputs = self.blanks(), description = format!("Writes the note: {}", self.text))]
pub struct Template {
    #[member(id)]
    name: String,
    text: String,
}

impl Template {
    fn blanks(&self) -> Vec<Parameter> {
        let names: BTreeSet<_> =
            self.text.split('{').skip(1).filter_map(|part| Some(part.split_once('}')?.0)).collect();
        names
            .into_iter()
            .map(|name| Parameter { name: name.to_owned(), required: true, ..Default::default() })
            .collect()
    }

    fn fill(&self, arguments: &Object) -> String {
        let mut parts = self.text.split('{');
        let mut text = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            let filled =
                part.split_once('}').and_then(|(name, rest)| Some([arguments.get(name)?.as_str()?, rest]));
            text.extend(filled.unwrap_or(["{", part]));
        }
        text
    }
}

pub struct Templates {
    notebook: Arc<Notebook>,
    saved: Mutex<Members<Template>>,
}

impl Templates {
    pub fn new(notebook: Arc<Notebook>) -> Self {
        Self { notebook, saved: Mutex::default() }
    }
}

impl TemplatesHandler for Templates {
    async fn template_save(&self, _: &Context, input: TemplateSave) -> Result<(), TemplateSaveError> {
        self.saved.lock().unwrap().insert(Template { name: input.name, text: input.text });
        Ok(())
    }

    async fn template_delete(&self, _: &Context, input: TemplateDelete) -> Result<(), TemplateDeleteError> {
        let existed = self.saved.lock().unwrap().remove(&input.name);
        if existed { Ok(()) } else { Err(UnknownTemplate { name: input.name }.into()) }
    }
}

impl FamilyHandler<Saved> for Templates {
    type Member = Template;

    async fn members(&self, _: &Context) -> Result<Members<Template>, Internal> {
        Ok(self.saved.lock().unwrap().clone())
    }

    async fn call(&self, _: &Context, template: &Template, arguments: Object) -> Result<Note, Error<Saved>> {
        Ok(self.notebook.write(template.fill(&arguments)))
    }
}
