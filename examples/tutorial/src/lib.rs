mod chores;
mod tasks;

use toolspec::{Server, Service, Tokens, User};

pub mod api {
    toolspec::include_api!();
}

#[derive(Service)]
#[service(api = api)]
struct App {
    tasks: tasks::Tasks,
    #[service(family)]
    chores: chores::Chores,
}

pub fn server(editor_token: &str, viewer_token: &str) -> Server {
    let tokens = Tokens::default()
        .with(editor_token, User::new("editor", "tasks:write".parse().unwrap()))
        .with(viewer_token, User::new("viewer", "tasks:read".parse().unwrap()));
    let tasks = tasks::Tasks::default();
    let chores = chores::Chores::new(tasks.clone(), &["laundry", "dishes"]);
    App { tasks, chores }.server(tokens).build()
}
