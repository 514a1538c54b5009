//! Routes: an operation called by method and path, over HTTP or in process.

use std::collections::BTreeMap;
use std::sync::Arc;

use indexmap::IndexMap;
use percent_encoding::percent_decode_str;
use serde_json::{Value, json};
use toolspec_contract::{BuiltIn, Fault};

use crate::api::{Api, ArgumentPolicy, Operation, Route};
use crate::context::Call;
use crate::wiring::Reply;
use crate::{Failure, Object, json, mcp};

/// An operation that has a route.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Routed {
    /// Its position in [`Api::operations`].
    at: usize,
    operation: &'static Operation,
    pub route: &'static Route,
}

/// The routes, by the pattern of their path.
pub(crate) struct RouteTable {
    pub patterns: BTreeMap<String, Vec<Routed>>,
    matcher: matchit::Router<Vec<Routed>>,
}

impl RouteTable {
    pub fn new(api: &'static Api) -> Self {
        let mut patterns = BTreeMap::<_, Vec<_>>::new();
        for (at, operation) in api.operations().enumerate() {
            if let Some(route) = &operation.route {
                patterns.entry(pattern(route)).or_default().push(Routed { at, operation, route });
            }
        }
        let mut matcher = matchit::Router::new();
        for (pattern, routes) in &patterns {
            matcher
                .insert(pattern, routes.clone())
                .expect("the generator checks that no two routes conflict");
        }
        Self { patterns, matcher }
    }
}

/// The path with its parameters named by position, since a field's name need not suit a router.
fn pattern(route: &Route) -> String {
    let segment = |(at, text): (usize, &str)| {
        if text.starts_with('{') { format!("{{p{at}}}") } else { text.to_owned() }
    };
    route.path.split('/').enumerate().map(segment).collect::<Vec<_>>().join("/")
}

/// A route, with the values that a path gives its parameters.
#[derive(Clone, Debug)]
pub struct RouteMatch {
    routed: Routed,
    parameters: Vec<(String, String)>,
}

impl RouteMatch {
    /// Reads the parameters from a `path` that is known to match.
    pub(crate) fn new(routed: Routed, path: &str) -> Result<Self, Failure> {
        let mut parameters = Vec::new();
        for (declared, given) in routed.route.path.split('/').zip(path.split('/')) {
            if let Some(name) = declared.strip_prefix('{').and_then(|name| name.strip_suffix('}')) {
                let value = percent_decode_str(given)
                    .decode_utf8()
                    .map_err(|_| unreadable("the path is not UTF-8."))?;
                parameters.push((name.to_owned(), value.into_owned()));
            }
        }
        Ok(Self { routed, parameters })
    }

    /// The operation behind the route.
    pub fn operation(&self) -> &'static Operation {
        self.routed.operation
    }

    /// The route.
    pub fn route(&self) -> &'static Route {
        self.routed.route
    }
}

/// What a route answers with.
#[derive(Clone, Debug)]
pub struct RouteReply {
    /// The HTTP status.
    pub status: u16,
    /// The body: JSON, or plain text for `output: text`.
    pub body: Vec<u8>,
    /// Whether the body is JSON.
    pub is_json: bool,
}

impl From<Reply> for RouteReply {
    fn from(reply: Reply) -> Self {
        let (body, is_json) = match reply {
            Reply::Json(body) => (body, true),
            Reply::Text(text) => (text.into_bytes(), false),
            Reply::Content(blocks) => (json::to_bytes(&json!({ "content": mcp::blocks(&blocks) })), true),
            Reply::Offered(_) => unreachable!("a resource or a prompt has no route"),
        };
        Self { status: 200, body, is_json }
    }
}

impl From<&Failure> for RouteReply {
    fn from(failure: &Failure) -> Self {
        Self {
            status: failure.status(),
            body: json::to_bytes(&json!({ "error": failure.envelope() })),
            is_json: true,
        }
    }
}

/// The server's routes, as one caller has them.
#[derive(Clone, Copy)]
pub struct Routes<'a>(&'a Arc<Call>);

impl<'a> Routes<'a> {
    pub(crate) fn new(call: &'a Arc<Call>) -> Self {
        Self(call)
    }

    /// The routes that the caller may call, in the spec's order. See [`Route::console`] for those that a
    /// tool should leave alone.
    pub fn permitted(self) -> impl Iterator<Item = (&'static Operation, &'static Route)> + 'a {
        let all = self.0.engine.api.operations().zip(&self.0.engine.operations);
        let permitted = all.filter(move |(_, tool)| tool.permits(&*self.0.caller).is_ok());
        permitted.filter_map(|(operation, _)| Some((operation, operation.route.as_ref()?)))
    }

    /// The route that a method and a percent-encoded path lead to, as over HTTP.
    pub fn find(self, method: &str, path: &str) -> Option<RouteMatch> {
        let routes = self.0.engine.routes.matcher.at(path).ok()?.value;
        RouteMatch::new(*routes.iter().find(|routed| routed.route.method == method)?, path).ok()
    }

    /// Calls a route, with the checks and the answer that it has over HTTP.
    pub async fn call(
        self,
        target: RouteMatch,
        query: Vec<(String, String)>,
        body: Option<Value>,
    ) -> RouteReply {
        // A call of its own, so that a handler which gives up on it is not cancelled with it.
        let call = Call::new(self.0.engine.clone(), self.0.caller.clone());
        let outcome = Routes(&call).run(target, query, body).await;
        outcome.map_or_else(|failure| (&failure).into(), RouteReply::from)
    }

    pub(crate) async fn run(
        self,
        target: RouteMatch,
        query: Vec<(String, String)>,
        body: Option<Value>,
    ) -> Result<Reply, Failure> {
        let engine = &self.0.engine;
        let tool = &engine.operations[target.routed.at];
        if tool.permits(&*self.0.caller).is_err() {
            // The engine refuses before it reads any argument, and its observer hears of that.
            return engine.run(self.0, tool, Value::Null, &ArgumentPolicy::DEFAULT).await;
        }
        let invalid = |fault| Failure::invalid(&ArgumentPolicy::DEFAULT, &tool.name, &[fault]);
        let mut arguments = match body {
            None => Object::new(),
            Some(Value::Object(fields)) => fields,
            Some(_) => return Err(invalid(Fault::new("the body must be a JSON object"))),
        };
        let validator = tool.input();
        for (key, texts) in grouped(target.parameters).into_iter().chain(grouped(query)) {
            let value = validator.read_parameter(&key, texts);
            if *arguments.entry(&key).or_insert_with(|| value.clone()) != value {
                return Err(invalid(Fault::new("is given twice, with different values").under(key)));
            }
        }
        engine.run(self.0, tool, arguments.into(), &ArgumentPolicy::DEFAULT).await
    }
}

fn grouped(pairs: Vec<(String, String)>) -> IndexMap<String, Vec<String>> {
    let mut groups = IndexMap::<_, Vec<_>>::new();
    pairs.into_iter().for_each(|(key, value)| groups.entry(key).or_default().push(value));
    groups
}

pub(crate) fn unreadable(reason: &str) -> Failure {
    Failure::built_in(BuiltIn::INVALID_REQUEST, &[("reason", &reason)])
}
