//! Measures the engine alone, on a fresh store: an idle flow tool, runs a second, and long loops.
//! `TOOLSPEC_TEST_DATABASE_URL` chooses PostgreSQL.

use std::time::{Duration, Instant};

use futures_util::future::join_all;
use serde_json::{Value, json};
use toolspec_server_access::{Role, testing::actor};
use toolspec_server_capabilities::Capabilities;
use toolspec_server_egress::{Client, Guard};
use toolspec_server_engine::{Engine, Parts};
use toolspec_server_vault::Vault;
use toolspec_server_workflows::{NewWorkflow, Workflows};

const CALLERS: usize = 64;
const CALLS_EACH: usize = 100;

#[tokio::main]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (store, place) = toolspec_server_store::testing::fresh().await;
    let me = actor(&store, "bench", Role::Admin).await;
    let client = Client::new(Guard::new([]), <_>::default())?;
    let vault = Vault::open(&store, &place, Some(&"5a".repeat(32))).await?;
    let Capabilities { calls, definitions, connections, .. } =
        Capabilities::new(store.clone(), vault, client.clone());
    let workflows = Workflows::new(store.clone(), calls.clone(), definitions.clone(), <_>::default());
    let parts =
        Parts { store, workflows, calls, definitions, connections, client, model: None, extensions: vec![] };
    let engine = Engine::new(parts, <_>::default());
    let _worker = engine.work(256).await?;

    let set = |id, value| json!({ "id": id, "type": "core.set", "params": { "values": { "v": value } } });
    let each = json!({ "id": "a", "type": "core.foreach", "params": { "items": "{{ range(input.n) }}" } });
    let edge = |from, port, to| json!({ "from": from, "port": port, "to": to });
    for (name, a, b, body, edges) in [
        (
            "steps",
            set("a", "{{ input.n + 1 }}"),
            set("b", "{{ steps.a.v + 1 }}"),
            "{{ steps.b.v }}",
            [edge("a", "success", "b"), edge("b", "success", "c")],
        ),
        (
            "loop",
            each,
            set("b", "{{ steps.a.item }}"),
            "{{ steps.a.count + 2 }}",
            [edge("a", "each", "b"), edge("a", "success", "c")],
        ),
    ] {
        let tool = json!({ "name": name, "description": "Adds two.", "inputs": [{ "name": "n", "type": "integer" }] });
        let nodes = json!([{ "id": "in", "type": "trigger.tool", "params": tool }, a, b, { "id": "c", "type": "core.respond", "params": { "body": body } }]);
        let graph = serde_json::from_value(
            json!({ "nodes": nodes, "edges": [edge("in", "success", "a"), edges[0], edges[1]] }),
        )?;
        let id = engine.workflows().create(&me, NewWorkflow::named(name)).await?.id;
        engine.workflows().deploy(&me, &id, &graph).await?;
    }
    let call = async |name, n: usize| {
        let (began, input) = (Instant::now(), [("n".to_owned(), n.into())].into_iter().collect());
        let report = engine.call_tool(&me, name, input, Duration::from_secs(60)).await.expect("a run");
        assert_eq!(report.output, Some(Value::from(n + 2)));
        began.elapsed()
    };

    let mut times = Vec::new();
    for n in 0..200 {
        times.push(call("steps", n).await);
    }
    times.sort();
    println!("idle, three steps: median {:.1?}", times[times.len() / 2]);
    let began = Instant::now();
    join_all((0..CALLERS).map(async |_| {
        for n in 0..CALLS_EACH {
            call("steps", n).await;
        }
    }))
    .await;
    println!(
        "{CALLERS} callers: {:.0} runs a second",
        (CALLERS * CALLS_EACH) as f64 / began.elapsed().as_secs_f64()
    );
    for items in [1000, 10_000] {
        println!("a loop over {items}: {:.1?}", call("loop", items).await);
    }
    Ok(())
}
