use toolspec::{Context, Error, FamilyHandler, Internal, Members, Object, Parameter};

use crate::api::families;
use crate::api::tasks::Task;
use crate::tasks::Tasks;

#[derive(toolspec::Member)]
#[member(family = families::Chores, description = format!("Puts {} on the list again.", self.name))]
pub struct Chore {
    #[member(id)]
    name: String,
    #[member(inputs)]
    inputs: Vec<Parameter>,
}

pub struct Chores {
    tasks: Tasks,
    members: Members<Chore>,
}

impl Chores {
    pub fn new(tasks: Tasks, names: &[&str]) -> Self {
        let mut members = Members::default();
        for name in names {
            members.insert(Chore { name: name.to_string(), inputs: Vec::new() });
        }
        Self { tasks, members }
    }
}

impl FamilyHandler<families::Chores> for Chores {
    type Member = Chore;

    async fn members(&self, _: &Context) -> Result<Members<Chore>, Internal> {
        Ok(self.members.clone())
    }

    async fn call(&self, _: &Context, chore: &Chore, _: Object) -> Result<Task, Error<families::Chores>> {
        Ok(self.tasks.add(chore.name.clone()))
    }
}
