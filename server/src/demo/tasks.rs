//! The sample app: a to-do list in memory, as `tasks.yaml` describes it.

use std::collections::BTreeMap;
use std::sync::Arc;

use axum::Router;
use axum::extract::{Path, Request, State};
use axum::http::StatusCode;
use axum::http::header::{AUTHORIZATION, CONTENT_TYPE};
use axum::middleware::{Next, from_fn};
use axum::response::{IntoResponse, Response};
use axum::routing::{delete, get, post};
use serde::{Deserialize, Serialize};
use tokio::sync::Mutex;

/// No secret: the app's connect page states it.
pub(super) const TOKEN: &str = "demo-token";
pub(super) const DOCUMENT: &str = include_str!("tasks.yaml");

#[derive(Serialize)]
struct Task {
    id: u64,
    title: String,
    done: bool,
}

#[derive(Deserialize)]
struct NewTask {
    title: String,
}

#[derive(Serialize)]
struct Refusal<'a> {
    message: &'a str,
}

#[derive(Default)]
struct List {
    tasks: BTreeMap<u64, Task>,
    last_id: u64,
}

impl List {
    fn add(&mut self, title: String) -> &Task {
        self.last_id += 1;
        self.tasks.entry(self.last_id).or_insert(Task { id: self.last_id, title, done: false })
    }
}

type Shared = State<Arc<Mutex<List>>>;

pub(super) fn router() -> Router {
    let mut first = List::default();
    first.add("Try the demo".to_owned());
    first.add("Import an API of your own".to_owned());
    Router::new()
        .route("/tasks", get(list).post(create))
        .route("/tasks/{id}", delete(remove))
        .route("/tasks/{id}/complete", post(complete))
        .layer(from_fn(authenticate))
        .with_state(Arc::new(Mutex::new(first)))
}

async fn authenticate(request: Request, next: Next) -> Response {
    match request.headers().get(AUTHORIZATION) {
        Some(given) if *given == format!("Bearer {TOKEN}") => next.run(request).await,
        _ => refuse(StatusCode::UNAUTHORIZED, "that is not the sample app's token"),
    }
}

async fn list(State(list): Shared) -> Response {
    answer(list.lock().await.tasks.values().collect::<Vec<_>>())
}

async fn create(State(list): Shared, body: String) -> Response {
    match serde_json::from_str(&body) {
        Ok(NewTask { title }) => answer(list.lock().await.add(title)),
        Err(_) => refuse(StatusCode::BAD_REQUEST, "a task needs a title, as a string"),
    }
}

async fn complete(State(list): Shared, Path(id): Path<u64>) -> Response {
    list.lock().await.tasks.get_mut(&id).map_or_else(missing, |task| {
        task.done = true;
        answer(task)
    })
}

async fn remove(State(list): Shared, Path(id): Path<u64>) -> Response {
    list.lock().await.tasks.remove(&id).map_or_else(missing, answer)
}

fn missing() -> Response {
    refuse(StatusCode::NOT_FOUND, "there is no such task")
}

fn refuse(status: StatusCode, message: &str) -> Response {
    (status, answer(Refusal { message })).into_response()
}

fn answer(body: impl Serialize) -> Response {
    let text = serde_json::to_string(&body).expect("a task is plain data");
    ([(CONTENT_TYPE, "application/json")], text).into_response()
}
