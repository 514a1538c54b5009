//! A module for each group of the spec. A handler translates between the API's types and the platform's,
//! and holds no rule of its own.

mod arguments;
mod feedback;
mod keys;
mod members;
mod projects;
mod tables;

use crate::{Caller, Platform};

/// What a handler knows of its call.
type Context = toolspec::Context<Caller>;

#[derive(toolspec::Service)]
#[service(api = toolspec_api, caller = Caller)]
pub(crate) struct Handlers {
    feedback: feedback::Handler,
    keys: keys::Handler,
    members: members::Handler,
    projects: projects::Handler,
    tables: tables::Handler,
}

impl Handlers {
    pub fn new(platform: &Platform) -> Self {
        Self {
            feedback: feedback::Handler(platform.feedback.clone()),
            keys: keys::Handler(platform.access.clone()),
            members: members::Handler(platform.access.clone()),
            projects: projects::Handler(platform.projects.clone()),
            tables: tables::Handler(platform.tables.clone()),
        }
    }
}
