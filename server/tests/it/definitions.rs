//! Functions and Endpoints: their routes, and their generated tools.

use serde_json::json;

use crate::harness::tracker::{World, assert_holds};

#[tokio::test]
async fn a_function_is_a_tool_on_both_surfaces_that_enforces_its_inputs() {
    let (world, connection) = World::connected().await;
    let id = world.function("Report a bug", &connection).await;
    let name = format!("fn__{id}");
    for surface in ["main", "console"] {
        let tools = world.tools(surface).await;
        let expected = json!({
            "name": name, "title": "Report a bug", "description": "Files a defect.",
            "inputSchema": { "properties": { "what": { "type": "string", "maxLength": 20 } }, "required": ["what"] },
            "annotations": { "readOnlyHint": false, "destructiveHint": false },
        });
        assert_holds(tools.as_array().unwrap().last().unwrap(), expected);
        let result = world.call(surface, &name, json!({ "what": "{{ 1 }}" })).await;
        let output = json!({ "body": { "title": "Bug: {{ 1 }}" } });
        assert_holds(
            &result,
            json!({ "resolvedRef": id, "kind": "function", "status": "succeeded", "output": output }),
        );
    }
    assert_eq!(world.fault("main", &name, json!({ "what": "a".repeat(21) })).await, "what");
    assert_eq!(world.fail("main", "w6w_invoke", json!({ "ref": id })).await["code"], "param_invalid");
    assert_eq!(world.client(&["--scope", "functions:read"]).await.generated_tools().await, [""; 0]);
    assert_eq!(world.client(&["--workspace", "other"]).await.generated_tools().await, [""; 0]);
}

#[tokio::test]
async fn an_edit_shows_in_the_very_next_listing() {
    let (world, connection) = World::connected().await;
    let (first, second) =
        (world.function("First", &connection).await, world.function("Second", &connection).await);
    let names = [format!("fn__{first}"), format!("fn__{second}")];
    assert_eq!(world.generated_tools().await, names);

    let inputs =
        json!([{ "name": "n", "type": "integer", "minimum": 1, "default": 9_007_199_254_740_993_i64 }]);
    let change = json!({ "description": "New.", "inputs": inputs, "target": "app:tracker#listIssues", "params": { "state": "{{ input.n }}" } });
    assert_holds(
        &world.patch(&format!("/functions/{first}"), change).await.ok(),
        json!({ "name": "First", "inputs": inputs }),
    );
    let tools = world.tools("main").await;
    let tool = tools.as_array().unwrap().iter().find(|tool| tool["name"] == names[0]).unwrap();
    let schema = json!({ "properties": { "n": { "minimum": 1 } } });
    assert_holds(
        tool,
        json!({ "description": "New.", "inputSchema": schema, "annotations": { "readOnlyHint": true } }),
    );
    assert_eq!(world.call("main", &names[0], json!({})).await["output"]["query"], "state=9007199254740993");
    assert_eq!(world.generated_tools().await, names);

    world.delete(&format!("/functions/{first}")).await.ok();
    assert_eq!(world.generated_tools().await, names[1..]);
}

#[tokio::test]
async fn an_endpoint_is_a_tool_while_it_has_a_target() {
    let (world, connection) = World::connected().await;
    let function = world.function("Report", &connection).await;
    let inputs = json!([{ "name": "what", "type": "string" }]);
    let (id, path) = world.create("/endpoints", json!({ "name": "Front", "inputs": inputs })).await;
    let (later, _) = world.create("/endpoints", json!({ "name": "Later", "target": "app:tracker#me" })).await;
    let names = [format!("fn__{function}"), format!("ep__{id}"), format!("ep__{later}")];
    assert!(!world.generated_tools().await.contains(&names[1]));
    assert_holds(
        &world.fail("main", "w6w_invoke", json!({ "ref": id })).await,
        json!({ "code": "no_target", "ref": id }),
    );

    world.patch(&path, json!({ "target": function })).await.ok();
    assert_eq!(world.generated_tools().await, names);
    let result = world.call("main", &names[1], json!({ "what": "x" })).await;
    assert_holds(&result, json!({ "kind": "endpoint", "output": { "body": { "title": "Bug: x" } } }));
    assert_eq!(world.delete(&format!("/functions/{function}")).await.refusal(), (409, "in_use"));

    world.patch(&path, json!({ "target": null })).await.ok();
    assert!(!world.generated_tools().await.contains(&names[1]));
    assert_holds(
        &world.get("/endpoints?limit=1").await.ok()["endpoints"],
        json!([{ "id": id, "target": null }]),
    );
    assert_eq!(world.delete(&format!("/functions/{id}")).await.refusal(), (404, "unknown_function"));
    world.delete(&path).await.ok();
    assert_eq!(world.get(&path).await.refusal(), (404, "unknown_endpoint"));
}

#[tokio::test]
async fn a_definition_that_could_not_run_is_refused_with_its_cause() {
    let (world, _) = World::connected().await;
    for (target, params, refusal, cause) in [
        ("nonsense", json!({}), (400, "invalid_ref"), "nonsense"),
        ("app:tracker#createIsue", json!({}), (404, "unknown_action"), "`createIssue`"),
        ("app:tracker#createIssue", json!({}), (400, "invalid_argument"), "`title`"),
        (
            "app:tracker#createIssue",
            json!({ "title": "{{ input.nope }}" }),
            (400, "invalid_argument"),
            "input.nope",
        ),
    ] {
        let reply =
            world.post("/functions", json!({ "name": "F", "target": target, "params": params })).await;
        assert_eq!(reply.refusal(), refusal);
        assert!(reply.body["error"]["message"].as_str().unwrap().contains(cause), "{reply:?}");
    }
    assert_eq!(world.get("/functions").await.ok(), json!({ "functions": [] }));

    let inputs = json!([{ "name": "due", "type": "string" }]);
    let params = json!({ "title": "by {{ input.due }}" });
    let draft =
        json!({ "name": "F", "inputs": inputs, "target": "app:tracker#createIssue", "params": params });
    let (id, _) = world.create("/functions", draft).await;
    assert_eq!(world.fail("main", &format!("fn__{id}"), json!({})).await["code"], "expression_failed");
}
