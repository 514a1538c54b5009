//! Table rows, over routes and from a workflow.

use serde_json::json;

use super::*;
use crate::harness::{Server, column};

#[tokio::test]
async fn routes_and_workflows_share_a_tables_rows() {
    let server = Server::start().await;
    let columns =
        json!([{ "key": "n", "type": "integer", "isKey": true }, { "key": "note", "type": "text" }]);
    let (_, table) = server.create("/tables", json!({ "name": "Numbers", "columns": columns })).await;
    let rows = format!("{table}/rows");
    let (_, row) = server.create(&rows, json!({ "cells": { "n": 1 } })).await;
    assert_eq!(server.post(&rows, json!({ "cells": { "n": 1 } })).await.refusal(), (409, "duplicate_row"));
    assert_eq!(server.post(&rows, json!({ "cells": { "n": "one" } })).await.refusal(), (400, "invalid_row"));
    assert_eq!(
        server.patch(&row, json!({ "cells": { "note": "odd" } })).await.ok()["cells"],
        json!({ "n": 1, "note": "odd" })
    );

    let insert = node("a", "table.insert", json!({ "table": "numbers", "row": { "n": 2 } }));
    outcome(&server, &publish(&server, "Insert", graph(json!([insert]), "in>a")).await, json!({})).await;
    let matching = server.get(&format!(r#"{rows}?where={{"n":2}}"#)).await.ok();
    assert_eq!(column(&matching["rows"], "cells"), json!([{ "n": 2, "note": null }]));
    assert!(server.get(&format!("{rows}?limit=1")).await.ok()["nextCursor"].is_string());

    assert_eq!(
        server.client(&["--workspace", "other"]).await.get(&row).await.refusal(),
        (404, "unknown_table")
    );
    server.delete(&row).await.ok();
    assert_eq!(server.get(&row).await.refusal(), (404, "unknown_row"));
}
