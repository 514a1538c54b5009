//! Calls tools and routes with one key.

use reqwest::{Method, RequestBuilder};
use serde_json::{Value, json};

use super::PATIENCE;

/// An HTTP client that goes straight to the address that it is given.
pub fn http() -> reqwest::Client {
    // Only the first test to come here installs it.
    #[allow(deprecated, reason = "the tests speak no TLS, but reqwest needs a provider")]
    let _ = rustls::crypto::ring::default_provider().install_default();
    reqwest::Client::builder().no_proxy().tls_certs_only([]).timeout(PATIENCE).build().unwrap()
}

/// One field of each object in a list.
pub fn column(list: &Value, field: &str) -> Value {
    list.as_array().expect("a list").iter().map(|item| item[field].clone()).collect()
}

/// A listed tool's arguments, as `required optional?`.
pub fn signature(tool: &Value) -> String {
    let schema = &tool["inputSchema"];
    let is_required = |key: &str| schema["required"].as_array().is_some_and(|all| all.contains(&json!(key)));
    let shown = |key: &String| if is_required(key) { key.clone() } else { format!("{key}?") };
    schema["properties"].as_object().unwrap().keys().map(shown).collect::<Vec<_>>().join(" ")
}

/// The status and JSON body of an HTTP response.
#[derive(Debug)]
pub struct Reply {
    pub status: u16,
    pub body: Value,
}

impl Reply {
    pub async fn of(request: RequestBuilder) -> Self {
        let response = request.send().await.unwrap();
        Self { status: response.status().as_u16(), body: response.json().await.unwrap() }
    }

    /// The body of a success.
    #[track_caller]
    pub fn ok(self) -> Value {
        assert_eq!(self.status, 200, "{}", self.body);
        self.body
    }

    /// The status and code of a refusal, from a route or from a surface's JSON-RPC error.
    #[track_caller]
    pub fn refusal(&self) -> (u16, &str) {
        let error = &self.body["error"];
        let code = error["code"].as_str().or(error["data"]["code"].as_str());
        (self.status, code.unwrap_or_else(|| panic!("no refusal: {self:?}")))
    }
}

pub struct Client {
    http: reqwest::Client,
    /// The server's address, with no slash at the end.
    pub url: String,
    pub key: String,
}

impl Client {
    pub(super) fn new(url: &str, key: &str) -> Self {
        Self { http: http(), url: url.to_owned(), key: key.to_owned() }
    }

    /// A request with the key, to add to and send.
    pub fn request(&self, method: Method, path: &str) -> RequestBuilder {
        self.http.request(method, format!("{}{path}", self.url)).bearer_auth(&self.key)
    }

    pub async fn get(&self, path: &str) -> Reply {
        Reply::of(self.request(Method::GET, path)).await
    }

    pub async fn post(&self, path: &str, body: Value) -> Reply {
        Reply::of(self.request(Method::POST, path).json(&body)).await
    }

    pub async fn patch(&self, path: &str, body: Value) -> Reply {
        Reply::of(self.request(Method::PATCH, path).json(&body)).await
    }

    pub async fn delete(&self, path: &str) -> Reply {
        Reply::of(self.request(Method::DELETE, path)).await
    }

    /// Posts an object to a collection, and gives its id and its own path.
    pub async fn create(&self, collection: &str, body: Value) -> (String, String) {
        let id = self.post(collection, body).await.ok()["id"].as_str().expect("an id").to_owned();
        let path = format!("{collection}/{id}");
        (id, path)
    }

    /// A JSON-RPC request to the surface with this key in the spec.
    pub fn rpc(&self, surface: &str, method: &str, params: Value) -> RequestBuilder {
        let surface =
            toolspec_api::API.surfaces.iter().find(|known| known.key == surface).expect("a surface");
        self.request(Method::POST, surface.path)
            .header("MCP-Protocol-Version", "2025-11-25")
            .json(&json!({ "jsonrpc": "2.0", "id": 1, "method": method, "params": params }))
    }

    /// The tools that a surface lists.
    pub async fn tools(&self, surface: &str) -> Value {
        Reply::of(self.rpc(surface, "tools/list", json!({}))).await.ok()["result"]["tools"].take()
    }

    /// The whole reply to a tool call.
    pub async fn attempt(&self, surface: &str, tool: &str, arguments: Value) -> Reply {
        Reply::of(self.rpc(surface, "tools/call", json!({ "name": tool, "arguments": arguments }))).await
    }

    /// The structured result of a tool call that succeeds.
    pub async fn call(&self, surface: &str, tool: &str, arguments: Value) -> Value {
        let mut reply = self.attempt(surface, tool, arguments).await.ok();
        assert!(reply["result"].is_object() && reply["result"]["isError"] != true, "{tool}: {reply}");
        reply["result"]["structuredContent"].take()
    }

    /// The error envelope of a tool call that fails.
    pub async fn fail(&self, surface: &str, tool: &str, arguments: Value) -> Value {
        let reply = self.attempt(surface, tool, arguments).await.ok();
        assert_eq!(reply["result"]["isError"], true, "{tool}: {reply}");
        assert_eq!(reply["result"].get("structuredContent"), None);
        serde_json::from_str(reply["result"]["content"][0]["text"].as_str().unwrap()).unwrap()
    }

    /// Where the first fault is, in a tool call whose arguments are refused.
    pub async fn fault(&self, surface: &str, tool: &str, arguments: Value) -> String {
        let error = self.fail(surface, tool, arguments).await;
        error["faults"][0]["path"].as_str().unwrap_or_else(|| panic!("no fault: {error}")).to_owned()
    }
}
