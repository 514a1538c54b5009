//! `trigger.failure` for connections.

use std::time::Duration;

use serde_json::json;
use toolspec_server_store::sql;

use super::{answering, newest_of, publish, runs};
use crate::harness::in_time;
use crate::harness::tracker::{SECRET, World};

#[tokio::test]
async fn a_connection_that_breaks_is_reported_once_each_time_to_those_who_see_it() {
    let (World { server, tracker: _tracker }, connection) = World::connected().await;
    let watcher = |of| answering("trigger.failure", json!({ "of": of }), json!("{{ input }}"));
    let colleague = server.client(&["--member", "colleague@example.com"]).await;
    let own = publish(&server, "Own", watcher("connection")).await;
    let theirs = publish(&colleague, "Theirs", watcher("connection")).await;
    let of_runs = publish(&server, "Of runs", watcher("run")).await;

    let (path, store) = (format!("/connections/{connection}"), server.site.open().await);
    for count in 1..=2 {
        server.patch(&path, json!({ "credentials": { "token": "withdrawn" } })).await.ok();
        server.post(&format!("{path}/test"), json!({})).await.ok();
        let input = newest_of(&server, &own, count).await["output"].take();
        let expected = json!(["connection", connection, "connection_unusable"]);
        assert_eq!(json!([input["kind"], input["id"], input["error"]["code"]]), expected);

        server.patch(&path, json!({ "credentials": { "token": SECRET } })).await.ok();
        in_time(async {
            while sql("SELECT 1 FROM reported_breakages").exists(&store).await.unwrap() {
                tokio::time::sleep(Duration::from_millis(50)).await;
            }
        })
        .await;
    }
    assert_eq!(runs(&server, &own).await.len(), 2);
    for (client, workflow) in [(&*server, &theirs), (&*server, &of_runs), (&colleague, &own)] {
        assert!(runs(client, workflow).await.is_empty());
    }
}
