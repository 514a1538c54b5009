//! `--demo`.

use serde_json::json;

use crate::harness::tracker::assert_holds;
use crate::harness::{Site, column};

#[tokio::test]
async fn the_demo_works_at_once_and_again_after_a_restart() {
    let site = Site::new().await;
    let mut first = site.serve(&["--demo"]).await;
    let tools = first.generated_tools().await;
    let function = tools.iter().find(|name| name.starts_with("fn__")).unwrap();
    assert!(first.printed.contains(function), "{}", first.printed);
    let added = first.call("main", function, json!({ "what": "Water the plants" })).await;
    assert_eq!(added["output"], json!({ "id": 3, "title": "Water the plants", "done": false }));
    let found =
        first.call("main", "w6w_search_capabilities", json!({ "query": "list tasks", "limit": 1 })).await;
    assert_holds(&found["results"], json!([{ "tier": "ready", "ref": "app:demo-tasks#listTasks" }]));
    for (action, id) in [("completeTask", 3), ("deleteTask", 1)] {
        first
            .post("/run", json!({ "ref": format!("app:demo-tasks#{action}"), "params": { "id": id } }))
            .await
            .ok();
    }
    let listed = first.call("main", "w6w_invoke", json!({ "ref": "app:demo-tasks#listTasks" })).await;
    assert_eq!(column(&listed["output"], "done"), json!([false, true]));
    first.terminate().await;
    first.exit().await;

    let second = site.serve(&["--demo"]).await;
    let client = second.with_key(&first.key);
    assert_eq!(client.generated_tools().await, tools);
    assert_eq!(client.call("main", function, json!({ "what": "Again" })).await["output"]["title"], "Again");
    assert_holds(
        &client.get("/apps").await.ok()["apps"],
        json!([{ "connection": { "count": 1, "usable": 1 } }]),
    );
}
