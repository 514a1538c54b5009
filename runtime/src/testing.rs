//! For a project's tests: call a server in process, run the spec's examples, and hold a schema file to
//! its Rust type.

use std::path::Path;
use std::sync::Arc;

use serde::Serialize;
use serde_json::{Value, json};

use crate::api::{ArgumentPolicy, Example};
use crate::context::Call;
use crate::engine::Endpoint;
use crate::limits::Limits;
use crate::local::into_value;
use crate::mcp::{Incoming, Message, Revision, RpcError};
use crate::{Failure, Server, json, mcp};

/// Calls one surface in process, through the same checks as a client's calls.
pub struct Client {
    server: Server,
    endpoint: Arc<Endpoint>,
    token: Option<String>,
}

impl Client {
    /// A client of the surface with this key.
    ///
    /// # Panics
    /// If there is no such surface.
    pub fn new(server: &Server, surface: &str, token: Option<&str>) -> Self {
        let endpoint = server.endpoint(surface).unwrap_or_else(|error| panic!("{error}")).clone();
        Self { server: server.clone(), endpoint, token: token.map(str::to_owned) }
    }

    /// The names of the tools that this caller sees.
    pub async fn tools(&self) -> Result<Vec<String>, Failure> {
        let call = begin(&self.server, self.token.as_deref()).await?;
        call.engine
            .visible(&call, &self.endpoint, |tools| tools.iter().map(|tool| tool.name.clone()).collect())
            .await
    }

    /// Calls a tool. Text comes back as a JSON string, and content as an array of blocks.
    ///
    /// # Panics
    /// If the surface has no such tool.
    pub async fn call(&self, name: &str, arguments: Value) -> Result<Value, Failure> {
        let call = begin(&self.server, self.token.as_deref()).await?;
        let tool = call.engine.find(&call, &self.endpoint, name).await?;
        let tool = tool.unwrap_or_else(|| panic!("the surface has no tool {name}"));
        call.engine.run(&call, &tool, arguments, &self.endpoint.surface.arguments).await.map(into_value)
    }

    /// The result of any other request of the latest revision, such as `resources/read`, `prompts/get` or
    /// `completion/complete`, or else its JSON-RPC error. No notification comes through.
    pub async fn request(&self, method: &str, params: Value) -> Result<Value, Value> {
        let message =
            json::to_bytes(&json!({ "jsonrpc": "2.0", "id": 1, "method": method, "params": params }));
        let message = Incoming::parse(&message, &self.server.engine.limits);
        let answer = match (begin(&self.server, self.token.as_deref()).await, message) {
            (Err(failure), _) => RpcError::from(failure).answer(None),
            (Ok(call), Incoming::One(Message::Request(request))) => {
                mcp::answer(&call, &self.endpoint, request, Revision::V2026_07_28, None).await
            }
            (_, Incoming::One(Message::Invalid(answer))) => answer,
            _ => unreachable!("the message has an id and a method"),
        };
        let mut reply = json::parse_object(json::as_text(&answer.body.concat()));
        reply.shift_remove("result").ok_or_else(|| reply.shift_remove("error").unwrap_or_default())
    }
}

async fn begin(server: &Server, token: Option<&str>) -> Result<Arc<Call>, Failure> {
    Ok(Call::new(server.engine.clone(), server.engine.authenticate(token).await?))
}

/// Runs every `examples:` entry of the spec against `server`, in the spec's order, and gives their number.
///
/// An example with `error` must fail with that code. Any other must succeed, and its result must hold
/// all that its `output` holds.
///
/// # Panics
/// With every example that went otherwise.
pub async fn run_examples(server: &Server, token: Option<&str>) -> usize {
    let call = begin(server, token).await.expect("the token is valid");
    let (mut count, mut report) = (0, Vec::new());
    for (operation, tool) in server.api().operations().zip(&server.engine.operations) {
        for (position, example) in operation.examples.iter().enumerate() {
            let outcome = server
                .engine
                .run(&call, tool, json::parse_own(example.input), &ArgumentPolicy::DEFAULT)
                .await;
            let surprise = surprise(example, outcome.map(into_value));
            report
                .extend(surprise.map(|what| format!("{}, example {}: {what}", operation.name, position + 1)));
            count += 1;
        }
    }
    assert!(report.is_empty(), "the service differs from the spec's examples:\n{}", report.join("\n"));
    count
}

fn surprise(example: &Example, outcome: Result<Value, Failure>) -> Option<String> {
    match (outcome, example.error, example.output) {
        (Err(failure), Some(code), _) if failure.code() == code => None,
        (Err(failure), ..) => Some(format!("failed with {}: {}", failure.code(), failure.message())),
        (Ok(output), Some(code), _) => Some(format!("expected the error {code}, got {output}")),
        (Ok(output), None, Some(part)) if !holds(&output, &json::parse_own(part)) => {
            Some(format!("expected {part}, got {output}"))
        }
        (Ok(_), None, _) => None,
    }
}

/// Whether `whole` is `part`, but for further keys in its objects.
fn holds(whole: &Value, part: &Value) -> bool {
    match (whole, part) {
        (Value::Object(whole), Value::Object(part)) => {
            part.iter().all(|(key, part)| whole.get(key).is_some_and(|whole| holds(whole, part)))
        }
        (Value::Array(whole), Value::Array(part)) => {
            whole.len() == part.len() && whole.iter().zip(part).all(|(whole, part)| holds(whole, part))
        }
        (Value::Number(whole), Value::Number(part)) if whole.is_f64() || part.is_f64() => {
            whole.as_f64() == part.as_f64()
        }
        _ => whole == part,
    }
}

/// Holds the file that a spec's `schema:` names to the schema of its `rust:` type, such as
/// `schemars::schema_for!(Money)`. With `TOOLSPEC_UPDATE=1` in the environment, it writes the file.
///
/// # Panics
/// If the two differ.
#[track_caller]
pub fn assert_schema_file(schema: impl Serialize, file: impl AsRef<Path>) {
    let (expected, path) = (serde_json::to_value(schema).expect("a schema is JSON"), file.as_ref());
    if std::env::var_os("TOOLSPEC_UPDATE").is_some() {
        std::fs::write(path, format!("{expected:#}\n")).expect("the schema file can be written");
    }
    let saved =
        std::fs::read(path).ok().and_then(|bytes| json::parse::<Value>(&bytes, Limits::default().depth).ok());
    assert!(
        saved.as_ref() == Some(&expected),
        "{} is not the schema of its Rust type. Run this test with TOOLSPEC_UPDATE=1 to write:\n{expected:#}",
        path.display()
    );
}
