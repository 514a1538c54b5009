//! Two families, whose members a test adds and removes while the server runs.

use std::sync::{Arc, Mutex};

use toolspec::{
    Context, Error, FamilyHandler, Hints, Internal, Map, Member, Members, Object, Parameter, Value,
};

use crate::api::families::{Drafts, Scripts};

#[derive(Member)]
#[member(family = Scripts)]
pub struct Script {
    #[member(id)]
    pub id: String,
    #[member(description)]
    pub description: String,
    #[member(inputs)]
    pub inputs: Value,
    #[member(hints)]
    pub hints: Option<Hints>,
}

#[derive(Member)]
#[member(family = Drafts, title = format!("Draft {}", self.number))]
pub struct Draft {
    #[member(id)]
    pub number: u32,
    #[member(inputs)]
    pub inputs: Vec<Parameter>,
}

#[derive(Clone, Default)]
pub struct Library {
    pub scripts: Arc<Mutex<Members<Script>>>,
    pub drafts: Arc<Mutex<Members<Draft>>>,
}

impl FamilyHandler<Scripts> for Library {
    type Member = Script;

    async fn members(&self, _: &Context) -> Result<Members<Script>, Internal> {
        Ok(self.scripts.lock().unwrap().clone())
    }

    async fn call(&self, _: &Context, _: &Script, arguments: Object) -> Result<Map<Value>, Error<Scripts>> {
        Ok(arguments.into_iter().collect())
    }
}

impl FamilyHandler<Drafts> for Library {
    type Member = Draft;

    async fn members(&self, _: &Context) -> Result<Members<Draft>, Internal> {
        Ok(self.drafts.lock().unwrap().clone())
    }

    async fn call(&self, _: &Context, draft: &Draft, _: Object) -> Result<String, Error<Drafts>> {
        Ok(format!("draft {}", draft.number))
    }
}
