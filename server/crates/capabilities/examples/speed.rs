//! Times search, calls and the roster on the embedded store, with no transport in front. Run it with
//! `cargo run --release -p toolspec-server-capabilities --example speed`.

use std::error::Error;
use std::time::Instant;

use futures_util::future::try_join_all;
use serde_json::{Map, Value, json};
use toolspec_server_access::{Role, testing::actor};
use toolspec_server_apps::Import;
use toolspec_server_capabilities::{Capabilities, Run, Search};
use toolspec_server_egress::{Client, Guard, Limits};
use toolspec_server_functions::{DefinitionKind, Draft};
use toolspec_server_store::testing::TestLocation;
use toolspec_server_vault::Vault;

const VERBS: [&str; 5] = ["create", "list", "delete", "update", "send"];
const NOUNS: [&str; 7] = ["issue", "email", "invoice", "message", "repository", "customer", "file"];

fn document(app: usize) -> Value {
    let operation = |n: usize| {
        let (verb, noun) = (VERBS[n % 5], NOUNS[n % 7]);
        let rare: String = (1..40).map(|k| format!(" term{}", (app * 500 + n) * k % 9973)).collect();
        let get = json!({ "operationId": format!("op{n}"), "summary": format!("{verb} {noun} {n}"),
            "description": format!("Use this to {verb} the {noun} of a user.{rare}") });
        (format!("/p{n}"), json!({ "get": get }))
    };
    json!({ "openapi": "3.1.0", "paths": (0..500).map(operation).collect::<Map<_, _>>() })
}

#[tokio::main]
async fn main() -> Result<(), Box<dyn Error>> {
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await?;
    let address = listener.local_addr()?;
    tokio::spawn(axum::serve(listener, axum::Router::new().fallback(async || r#"{"id":1}"#)).into_future());
    let place = TestLocation::sqlite();
    let store = place.open().await;
    let client = Client::new(Guard::new([address.to_string().parse()?]), Limits::default())?;
    let server = Capabilities::new(store.clone(), Vault::open(&store, &place, None).await?, client);
    let admin = actor(&store, "speed", Role::Admin).await;
    for app in 0..40 {
        let base_url = Some(format!("http://{address}").parse()?);
        let order =
            Import { base_url, ..Import::new(format!("app{app}").parse()?, document(app).to_string()) };
        server.apps.import(&admin, None, order).await?;
    }

    let mut times = Vec::new();
    for n in 0..500 {
        let started = Instant::now();
        server
            .search(&admin, &Search::new(format!("{} an {} for a user", VERBS[n % 5], NOUNS[n % 7])))
            .await?;
        times.push(started.elapsed());
    }
    let first = times[0];
    times.sort();
    println!("search of 20,000 actions: first {first:?}, median {:?}, p95 {:?}", times[250], times[475]);

    let target = "app:app0#op0".parse()?;
    for callers in [1, 32] {
        let started = Instant::now();
        try_join_all((0..callers).map(|_| async {
            for _ in 0..3200 / callers {
                server.run(&admin, &target, Run::default()).await?.error.map_or(Ok(()), Err)?;
            }
            Ok::<_, Box<dyn Error>>(())
        }))
        .await?;
        println!(
            "recorded calls, {callers} at a time: {:.0} a second",
            3200.0 / started.elapsed().as_secs_f64()
        );
    }

    let draft = Draft { name: "f".into(), target: Some(target), ..Draft::default() };
    for (count, what) in [(1000, "after 1,000 new Functions"), (1, "after one more"), (0, "unchanged")] {
        try_join_all(
            (0..count).map(|_| server.definitions.create(&admin, DefinitionKind::Function, draft.clone())),
        )
        .await?;
        let started = Instant::now();
        server.roster(&admin.workspace).await?;
        println!("roster {what}: {:?}", started.elapsed());
    }
    Ok(())
}
