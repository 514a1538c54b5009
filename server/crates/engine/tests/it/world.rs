//! A server's parts on a fresh store, and short ways to write and run workflows.

use std::sync::Arc;
use std::time::Duration;

use serde_json::{Value, json};
use toolspec_server_access::testing::actor;
use toolspec_server_access::{Actor, Role};
use toolspec_server_capabilities::Capabilities;
use toolspec_server_egress::{Client, Guard};
use toolspec_server_engine::{Engine, Limits, Model, Order, Parts, Report, RunId, RunStatus, Worker};
use toolspec_server_graph::Graph;
use toolspec_server_store::testing::{self, TestLocation};
use toolspec_server_store::{Pulse, Store};
use toolspec_server_vault::Vault;
use toolspec_server_workflows::{NewWorkflow, Setup, WorkflowId, Workflows};

use crate::vendor::Vendor;

pub const PATIENCE: Duration = Duration::from_secs(90);

pub struct World {
    pub engine: Engine,
    pub worker: Option<Worker>,
    pub apps: Capabilities,
    pub admin: Actor,
    pub member: Actor,
    pub vendor: Arc<Vendor>,
    pub store: Store,
    pub place: TestLocation,
}

async fn assemble(store: Store, place: &TestLocation, vendor: &Vendor) -> (Engine, Capabilities) {
    let vault = Vault::open(&store, place, Some(&"5a".repeat(32))).await.unwrap();
    let client =
        Client::new(Guard::new([vendor.address.to_string().parse().unwrap()]), <_>::default()).unwrap();
    let apps = Capabilities::new(store.clone(), vault, client.clone());
    let (calls, definitions) = (apps.calls.clone(), apps.definitions.clone());
    let workflows = Workflows::new(
        store.clone(),
        calls.clone(),
        definitions.clone(),
        Setup { has_model: true, ..<_>::default() },
    );
    let url = format!("http://{}/v1", vendor.address).parse().unwrap();
    let model = Some(Model { url, name: "scripted".into(), key: None, client: client.clone() });
    let parts = Parts {
        store,
        workflows,
        calls,
        definitions,
        connections: apps.connections.clone(),
        client,
        model,
        extensions: vec![],
    };
    let pulse = Pulse { interval: Duration::from_millis(500), dead_after: Duration::from_secs(4) };
    (Engine::new(parts, Limits { pulse, ..Limits::default() }), apps)
}

impl World {
    pub async fn new() -> Self {
        let ((store, place), vendor) = (testing::fresh().await, Vendor::start().await);
        let (admin, member) =
            (actor(&store, "ours", Role::Admin).await, actor(&store, "ours", Role::Member).await);
        let (engine, apps) = assemble(store.clone(), &place, &vendor).await;
        Self {
            worker: Some(engine.work(64).await.unwrap()),
            engine,
            apps,
            admin,
            member,
            vendor,
            store,
            place,
        }
    }

    /// An engine that shares nothing with this one but the database.
    pub async fn other_process(&self) -> Engine {
        assemble(self.place.open().await, &self.place, &self.vendor).await.0
    }

    /// Abandons what is under way, as a crash would, and starts afresh.
    pub async fn restart(&mut self) {
        self.worker = None;
        self.engine = assemble(self.store.clone(), &self.place, &self.vendor).await.0;
        self.worker = Some(self.engine.work(64).await.unwrap());
    }

    pub fn workflows(&self) -> &Workflows {
        self.engine.workflows()
    }

    pub async fn shell(&self) -> WorkflowId {
        self.workflows()
            .create(&self.admin, NewWorkflow::named(WorkflowId::generate().as_str()))
            .await
            .unwrap()
            .id
    }

    pub async fn deploy(&self, id: &WorkflowId, nodes: Value, edges: &str) {
        let publication = self.workflows().deploy(&self.admin, id, &graph(nodes, edges)).await.unwrap();
        assert_eq!(publication.validation.to_string(), "");
    }

    pub async fn publish(&self, nodes: Value, edges: &str) -> WorkflowId {
        let id = self.shell().await;
        self.deploy(&id, nodes, edges).await;
        id
    }

    pub async fn start(&self, id: &WorkflowId, input: Value) -> RunId {
        self.engine
            .start(&self.admin, id, Order { input: from(input), idempotency_key: None })
            .await
            .unwrap()
            .id
    }

    pub async fn report(&self, run: &RunId) -> Report {
        self.engine.report(&self.admin, run).await.unwrap()
    }

    pub async fn until(&self, run: &RunId, holds: impl Fn(&Report) -> bool) {
        while !holds(&self.report(run).await) {
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
    }

    pub async fn until_waiting(&self, run: &RunId) {
        self.until(run, |report| report.run.status == RunStatus::Waiting || report.run.status.is_terminal())
            .await;
    }

    pub async fn end(&self, run: &RunId) -> Report {
        self.engine.wait(&self.admin, run, PATIENCE).await.unwrap();
        self.report(run).await
    }

    pub async fn run(&self, nodes: Value, edges: &str) -> Report {
        self.end(&self.start(&self.publish(nodes, edges).await, json!({})).await).await
    }

    pub fn http(&self, id: &str, method: &str, path: &str) -> Value {
        node(
            id,
            "http.request",
            json!({ "method": method, "url": format!("http://{}{path}", self.vendor.address) }),
        )
    }

    pub async fn approval(&self, params: Value) -> Value {
        let member = toolspec_server_access::Access::new(self.store.clone())
            .member(&self.admin, &self.member.member)
            .await;
        with(
            node("ask", "core.approval", json!({ "approver": member.unwrap().email, "title": "Pay?" })),
            params,
        )
    }
}

/// A run's output, or else the step and the code of its failure.
pub fn result(report: &Report) -> Value {
    let failure = || {
        let code = report.run.error.as_ref().map_or(report.run.status.as_str(), |error| &error.code);
        json!(format!("{}: {code}", report.run.failed_step.as_deref().unwrap_or("run")))
    };
    report.output.clone().unwrap_or_else(failure)
}

pub fn from<T: serde::de::DeserializeOwned>(value: Value) -> T {
    serde_json::from_value(value).unwrap()
}

/// A document with a `trigger.called` named `in`, unless a node has that id. `a.port>b>c` is two edges.
pub fn graph(nodes: Value, edges: &str) -> Graph {
    let mut nodes: Vec<Value> = from(nodes);
    if nodes.iter().all(|node| node["id"] != "in") {
        nodes.push(node("in", "trigger.called", json!({})));
    }
    let mut links = Vec::new();
    for chain in edges.split_whitespace() {
        let stops: Vec<_> =
            chain.split('>').map(|stop| stop.split_once('.').unwrap_or((stop, "success"))).collect();
        links.extend(
            stops.windows(2).map(|pair| json!({ "from": pair[0].0, "port": pair[0].1, "to": pair[1].0 })),
        );
    }
    from(json!({ "nodes": nodes, "edges": links }))
}

pub fn node(id: &str, kind: &str, params: Value) -> Value {
    json!({ "id": id, "type": kind, "params": params })
}

pub fn respond(body: impl Into<Value>) -> Value {
    node("out", "core.respond", json!({ "body": body.into() }))
}

/// The node with further parameters.
pub fn with(mut node: Value, params: Value) -> Value {
    node["params"].as_object_mut().unwrap().extend(from::<serde_json::Map<_, _>>(params));
    node
}

/// The node with a further setting.
pub fn having(mut node: Value, setting: &str, value: Value) -> Value {
    node[setting] = value;
    node
}
