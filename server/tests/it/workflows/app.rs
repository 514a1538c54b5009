//! An app and a model on loopback, which note every request.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use axum::Router;
use axum::extract::State;
use axum::http::header::{AUTHORIZATION, CONTENT_TYPE};
use axum::http::{HeaderMap, StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};
use tokio::sync::watch;

use super::node;
use crate::harness::{Server, Site, in_time};

#[derive(Default)]
pub struct App {
    pub address: String,
    /// The path of each request.
    pub seen: watch::Sender<Vec<String>>,
    /// Until this is true, `/held` does not answer and `/flaky` fails.
    pub open: watch::Sender<bool>,
    /// The request to `/pay` that counts this down to zero is never answered.
    pub fuse: AtomicUsize,
    /// The paths of those requests.
    pub unanswered: watch::Sender<Vec<String>>,
}

impl App {
    pub async fn start() -> Arc<Self> {
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        let app = Arc::new(Self { address: listener.local_addr().unwrap().to_string(), ..Self::default() });
        tokio::spawn(
            axum::serve(listener, Router::new().fallback(answer).with_state(app.clone())).into_future(),
        );
        app
    }

    /// An app, and a new server that may call it.
    pub async fn with_server(flags: &[&str]) -> (Arc<Self>, Server) {
        let app = Self::start().await;
        let server = app.serve(&Site::new().await, flags).await;
        (app, server)
    }

    pub async fn serve(&self, site: &Site, flags: &[&str]) -> Server {
        site.serve(&[&["--allow-egress", &self.address, "--rate-limit", "0"], flags].concat()).await
    }

    /// A node that calls it.
    pub fn request(&self, id: &str, method: &str, path: &str) -> Value {
        node(id, "http.request", json!({ "method": method, "url": format!("http://{}{path}", self.address) }))
    }

    pub fn count(&self, path: &str) -> usize {
        self.seen.borrow().iter().filter(|seen| *seen == path).count()
    }

    pub async fn has_seen(&self, path: &str, count: usize) {
        let enough = |seen: &Vec<String>| seen.iter().filter(|seen| *seen == path).count() >= count;
        in_time(self.seen.subscribe().wait_for(enough)).await.unwrap();
    }
}

async fn answer(State(app): State<Arc<App>>, uri: Uri, headers: HeaderMap, body: String) -> Response {
    let path = uri.path();
    app.seen.send_modify(|seen| seen.push(path.to_owned()));
    let reply = |body: Value| ([(CONTENT_TYPE, "application/json")], body.to_string()).into_response();
    match path {
        "/held" => drop(app.open.subscribe().wait_for(|open| *open).await),
        "/flaky" if !*app.open.borrow() => return StatusCode::INTERNAL_SERVER_ERROR.into_response(),
        "/missing" | "/book/404" => return StatusCode::NOT_FOUND.into_response(),
        "/v1/chat/completions" => {
            let asked: Value = serde_json::from_str(&body).unwrap();
            let content = format!(
                "{} for {}",
                asked["model"].as_str().unwrap(),
                headers[AUTHORIZATION].to_str().unwrap().len()
            );
            let usage = json!({ "prompt_tokens": 11, "completion_tokens": 3 });
            return reply(json!({ "choices": [{ "message": { "content": content } }], "usage": usage }));
        }
        _ if path.starts_with("/pay")
            && app.fuse.fetch_update(Ordering::SeqCst, Ordering::SeqCst, |left| left.checked_sub(1))
                == Ok(1) =>
        {
            app.unanswered.send_modify(|paths| paths.push(path.to_owned()));
            std::future::pending().await
        }
        _ => {}
    }
    reply(json!({ "path": path }))
}
