//! A key limited to refs, against every tool and route of the spec.

use serde_json::{Value, json};
use toolspec::Effect;
use toolspec_api::API;

use crate::harness::tracker::{World, assert_holds};
use crate::harness::{Reply, column};

#[tokio::test]
async fn a_key_limited_to_five_functions_has_those_and_nothing_else() {
    let (world, connection) = World::connected().await;
    let mut five = Vec::new();
    for _ in 0..5 {
        five.push(world.function("Report an issue", &connection).await);
    }
    let sixth = world.function("Hidden issue", &connection).await;
    let (endpoint, _) =
        world.create("/endpoints", json!({ "name": "Hidden issue", "target": five[0] })).await;
    let (project, _) = world.create("/projects", json!({ "name": "Hidden" })).await;
    let ran = world.post("/run", json!({ "ref": sixth, "params": { "what": "Hidden" } })).await.ok();
    let invocation = ran["invocationId"].as_str().unwrap();
    let key = world.client(&["--only", &five.join(",")]).await;

    let tools: Vec<_> = five.iter().map(|id| format!("fn__{id}")).collect();
    assert_eq!(key.generated_tools().await, tools);
    for tool in &tools {
        assert_eq!(key.call("main", tool, json!({ "what": "x" })).await["status"], "succeeded");
    }
    let found = key.call("main", "w6w_search_capabilities", json!({ "query": "issue" })).await;
    assert_eq!(column(&found["results"], "ref"), json!(five));
    assert_eq!(key.call("main", "w6w_list_apps", json!({})).await["apps"], json!([]));
    for tool in [format!("fn__{sixth}"), format!("ep__{endpoint}")] {
        let reply = key.attempt("main", &tool, json!({ "what": "x" })).await;
        assert!(reply.body["error"].is_object(), "{reply:?}");
    }
    let on_connection = format!("{connection}#createIssue");
    for other in [&sixth, &endpoint, &on_connection, "app:tracker#createIssue"] {
        for (tool, argument) in
            [("w6w_invoke", "ref"), ("w6w_describe", "ref"), ("w6w_check_health", "target")]
        {
            assert_eq!(
                key.fail("main", tool, json!({ argument: other })).await["httpStatus"],
                404,
                "{tool} {other}"
            );
        }
        assert_eq!(key.post("/run", json!({ "ref": other })).await.status, 404);
    }

    // Every other way in: each route with each id that the key was not given, and each listed tool.
    let hidden = [&sixth, &endpoint, &connection, &project, invocation, "tracker", "admin"];
    let tells =
        |body: &Value| ["Hidden", &sixth, &endpoint].iter().any(|word| body.to_string().contains(word));
    for operation in API.operations() {
        let Some(route) = &operation.route else { continue };
        for id in hidden {
            let segments =
                route.path.split('/').map(|segment| if segment.starts_with('{') { id } else { segment });
            let path = segments.collect::<Vec<_>>().join("/");
            let reply = Reply::of(key.request(route.method.parse().unwrap(), &path)).await;
            let is_list = route.method == "GET" && route.parameters().next().is_none();
            assert!(
                reply.status >= 400 && reply.status < 500 || is_list && !tells(&reply.body),
                "{path}: {reply:?}"
            );
            if operation.behavior.effect != Effect::Read
                && !operation.behavior.scopes.contains(&"executions:write")
            {
                assert_eq!(reply.status, 403, "{} {path}", route.method);
            }
        }
    }
    for surface in API.surfaces {
        for tool in key.tools(surface.key).await.as_array().unwrap() {
            let name = tool["name"].as_str().unwrap();
            let Some(operation) = API.operations().find(|operation| operation.name == name) else { continue };
            let runs = operation.behavior.scopes.contains(&"executions:write");
            assert!(
                operation.behavior.effect == Effect::Read || runs || name.starts_with("w6w_api_"),
                "{name}"
            );
            assert!(!tells(&key.attempt(surface.key, name, json!({})).await.body), "{name}");
        }
    }
    let read = json!({ "path": format!("/functions/{sixth}") });
    assert_eq!(key.fail("console", "w6w_api_get", read).await["status"], 404);
    let write =
        json!({ "method": "PATCH", "path": format!("/functions/{}", five[0]), "body": { "name": "Mine" } });
    assert_eq!(key.fail("console", "w6w_api_write", write).await["status"], 403);
}

#[tokio::test]
async fn a_key_limited_to_one_action_sees_that_action_of_its_app() {
    let (world, _) = World::connected().await;
    let key = world.client(&["--only", "app:tracker#listIssues"]).await;
    key.call("main", "w6w_invoke", json!({ "ref": "app:tracker#listIssues" })).await;
    let index = key.call("main", "w6w_describe", json!({ "ref": "app:tracker" })).await;
    assert_holds(&index["actions"], json!([{ "key": "listIssues" }]));
    let other = key.fail("main", "w6w_invoke", json!({ "ref": "app:tracker#purgeIssues" })).await;
    assert_eq!(other["code"], "unknown_action");
}

#[tokio::test]
async fn an_ambiguous_function_does_not_show_a_limited_key_the_connections_behind_it() {
    let (world, _) = World::connected().await;
    let function = world.function("Report", "app:tracker").await;
    world.connect("tracker").await;
    let key = world.client(&["--only", &function]).await;
    let failure = key.fail("main", &format!("fn__{function}"), json!({ "what": "x" })).await;
    assert_eq!(failure["code"], "ambiguous_connection");
    assert!(!failure.to_string().contains("conn_"), "{failure}");
}
