use std::sync::{Arc, Mutex};

use toolspec::Context;

use crate::api::errors::UnknownTask;
use crate::api::tasks::*;

#[derive(Clone, Default)]
pub struct Tasks(Arc<Mutex<Vec<Task>>>);

impl Tasks {
    pub fn add(&self, title: String) -> Task {
        let mut tasks = self.0.lock().unwrap();
        let task = Task { id: tasks.len() as i64 + 1, title, done: false };
        tasks.push(task.clone());
        task
    }
}

impl TasksHandler for Tasks {
    async fn task_add(&self, _: &Context, input: TaskAdd) -> Result<Task, TaskAddError> {
        Ok(self.add(input.title))
    }

    async fn task_finish(&self, _: &Context, input: TaskFinish) -> Result<Task, TaskFinishError> {
        let mut tasks = self.0.lock().unwrap();
        let task = tasks.iter_mut().find(|task| task.id == input.id).ok_or(UnknownTask { id: input.id })?;
        task.done = true;
        Ok(task.clone())
    }

    async fn task_list(&self, _: &Context, input: TaskList) -> Result<TaskListOutput, TaskListError> {
        let tasks = self.0.lock().unwrap().iter().filter(|task| task.done == input.done).cloned().collect();
        Ok(TaskListOutput { tasks })
    }
}
