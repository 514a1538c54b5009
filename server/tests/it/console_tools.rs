//! The tools of `/mcp/console`.

use serde_json::json;
use toolspec_api::API;

use crate::harness::tracker::{Tracker, World, assert_holds, assert_texts, blocks};
use crate::harness::{Server, column};

#[tokio::test]
async fn a_model_finds_a_route_and_creates_reads_and_deletes_through_it() {
    let (world, _) = World::connected().await;
    let found = world.call("console", "w6w_api_search", json!({ "q": "create a function" })).await;
    let route = &found["routes"][0];
    assert_holds(route, json!({ "method": "POST", "path": "/functions", "access": "write" }));
    assert_texts(route, &["summary"]);
    let mut body = route["bodyExample"].clone();
    (body["target"], body["params"]) = (json!("app:tracker#listIssues"), json!({ "state": "open" }));

    let write = json!({ "method": "POST", "path": "/functions", "body": body });
    let (metadata, data) = blocks(&world.attempt("console", "w6w_api_write", write).await.ok());
    assert_eq!(metadata, json!({ "status": 200, "route": "POST /functions" }));
    let path = format!("/functions/{}", data["body"]["id"].as_str().unwrap());
    let rename = json!({ "method": "patch", "path": path, "body": r#"{"name": "Renamed"}"# });
    world.call("console", "w6w_api_write", rename).await;
    let read = world.call("console", "w6w_api_get", json!({ "path": path })).await;
    assert_holds(&read, json!({ "route": "GET /functions/{id}", "body": { "name": "Renamed" } }));
    world.call("console", "w6w_api_delete", json!({ "method": "DELETE", "path": path })).await;

    let gone = world.attempt("console", "w6w_api_get", json!({ "path": path })).await.ok();
    let (metadata, data) = blocks(&gone);
    assert_eq!((&gone["result"]["isError"], &metadata["status"]), (&json!(true), &json!(404)));
    assert_eq!(data["body"]["error"]["code"], "unknown_function");
}

#[tokio::test]
async fn the_index_is_the_specs_open_routes_that_the_key_may_call() {
    let server = Server::start().await;
    let search = async |filter| server.call("console", "w6w_api_search", filter).await["routes"].take();
    let open =
        API.operations().filter_map(|operation| operation.route.as_ref()).filter(|route| route.console);
    assert_eq!(
        column(&search(json!({})).await, "path"),
        json!(open.map(|route| route.path).collect::<Vec<_>>())
    );
    let reads = json!([{ "path": "/functions", "query": ["limit", "cursor"] }, { "pathParams": ["id"] }]);
    assert_holds(&search(json!({ "resource": "functions", "access": "read" })).await, reads);
    assert_eq!(search(json!({ "q": "Delete an endpoint" })).await[0]["path"], "/endpoints/{id}");
    for nonsense in ["zebra", "zq"] {
        assert_eq!(search(json!({ "q": nonsense })).await, json!([]));
    }

    let reader = server.client(&["--scope", "functions:read"]).await;
    let found = reader.call("console", "w6w_api_search", json!({})).await;
    assert_eq!(column(&found["routes"], "path"), json!(["/functions", "/functions/{id}"]));
    let write = json!({ "method": "POST", "path": "/projects", "body": { "name": "A" } });
    assert_eq!(reader.fail("console", "w6w_api_write", write).await["status"], 403);
}

#[tokio::test]
async fn each_refusal_has_its_code_and_changes_nothing() {
    let server = Server::start().await;
    let (_, path) = server.create("/projects", json!({ "name": "Kept" })).await;
    let odd = [
        "projects",
        "//projects",
        "/projects/",
        "/projects/../keys",
        "/%6Beys",
        "/projects/%2e%2e",
        "/projects/a%2Fb",
        "/projects?limit=1",
        "http://localhost/keys",
    ];
    let cases = [
        ("get", json!({ "path": "/nothing" }), "route_not_found"),
        ("get", json!({ "path": "/healthz" }), "route_not_found"),
        ("write", json!({ "method": "POST", "path": "/mcp" }), "route_not_found"),
        ("get", json!({ "path": "/keys" }), "route_excluded"),
        ("write", json!({ "method": "DELETE", "path": path }), "wrong_tool"),
        ("write", json!({ "method": "GET", "path": path }), "wrong_tool"),
        ("write", json!({ "method": "POST", "path": "/connections/conn_1/revoke" }), "wrong_tool"),
        ("delete", json!({ "method": "PATCH", "path": path, "body": { "name": "New" } }), "wrong_tool"),
        (
            "delete",
            json!({ "method": "DELETE", "path": path, "body": { "force": true } }),
            "body_not_allowed",
        ),
        (
            "delete",
            json!({ "method": "POST", "path": "/connections/conn_1/revoke", "body": [1] }),
            "body_not_allowed",
        ),
        ("get", json!({ "path": "/projects/{id}" }), "path_mismatch"),
        ("delete", json!({ "method": "DELETE", "path": path, "query": { "id": "prj_2" } }), "path_mismatch"),
        (
            "write",
            json!({ "method": "PATCH", "path": path, "body": { "id": "prj_2", "name": "New" } }),
            "path_mismatch",
        ),
    ];
    for (tool, arguments, code) in
        cases.into_iter().chain(odd.map(|path| ("get", json!({ "path": path }), "path_not_canonical")))
    {
        let error = server.fail("console", &format!("w6w_api_{tool}"), arguments.clone()).await;
        assert_eq!((&error["code"], &error["httpStatus"]), (&json!(code), &json!(400)), "{arguments}");
    }
    assert_eq!(server.get(&path).await.ok()["name"], "Kept");
}

#[tokio::test]
async fn no_tool_reaches_a_route_for_secrets_members_policies_or_running() {
    let server = Server::start().await;
    let mut excluded = 0;
    for operation in API.operations() {
        let Some(route) = &operation.route else { continue };
        let is_guarded = ["/keys", "/members", "/policies"].iter().any(|start| route.path.starts_with(start))
            || ["/run", "/connections/{id}/test", "/connections/{id}/link"].contains(&route.path)
            || [r#""credentials""#, r#""clientSecret""#].iter().any(|field| operation.input.contains(field));
        if !is_guarded {
            continue;
        }
        let call = json!({ "method": route.method, "path": route.path.replace(['{', '}'], "") });
        for tool in ["w6w_api_write", "w6w_api_delete"] {
            assert_eq!(server.fail("console", tool, call.clone()).await["code"], "route_excluded", "{call}");
        }
        excluded += 1;
    }
    assert!(excluded > 15, "{excluded}");
}

#[tokio::test]
async fn a_body_that_is_cut_says_how_to_narrow_it() {
    let world = World::with_flags(&["--result-limit", "1024"]).await;
    for _ in 0..3 {
        world.create("/endpoints", json!({ "name": "Long", "description": "a".repeat(500) })).await;
    }
    let cut = world.call("console", "w6w_api_get", json!({ "path": "/endpoints" })).await;
    assert_holds(&cut, json!({ "truncated": true, "narrowWith": ["limit", "cursor"] }));
    assert!(cut["body"].to_string().len() <= 1024);
    let page = world
        .call("console", "w6w_api_get", json!({ "path": "/endpoints", "query": { "limit": "1" } }))
        .await;
    assert_eq!((page.get("truncated"), column(&page["body"]["endpoints"], "name")), (None, json!(["Long"])));
}

#[tokio::test]
async fn a_guide_comes_with_a_live_example_where_there_is_one() {
    let (world, connection) = World::connected().await;
    for topic in ["functions", "endpoints", "expressions", "performance"] {
        let guide = world.call("console", "w6w_guide", json!({ "topic": topic })).await;
        assert_holds(&guide, json!({ "topic": topic, "kind": "none" }));
        assert_texts(&guide, &["guide", "note"]);
    }
    let id = world.function("Report", &connection).await;
    let topic = json!({ "topic": "functions" });
    let example = json!({ "kind": "example", "routeKey": "GET /functions", "status": 200, "body": { "functions": [{ "id": id }] } });
    assert_holds(&world.call("console", "w6w_guide", topic.clone()).await, example);
    let outsider = world.client(&["--scope", "tables:read"]).await;
    assert_holds(
        &outsider.call("console", "w6w_guide", topic).await,
        json!({ "kind": "error", "status": 403 }),
    );
    let unsupported = world.fail("console", "w6w_guide", json!({ "topic": "cooking" })).await;
    assert_holds(&unsupported, json!({ "code": "invalid_argument", "httpStatus": 400 }));
}

#[tokio::test]
async fn following_the_cursor_of_cut_pages_misses_no_item() {
    let world = World::with_flags(&["--result-limit", "1024"]).await;
    let mut made = Vec::new();
    for n in 0..30 {
        made.push(world.create("/projects", json!({ "name": format!("Project {n}") })).await.0);
    }
    let (mut seen, mut query) = (Vec::new(), json!({ "limit": "20" }));
    while query.get("cursor").is_none_or(|cursor| cursor.is_string()) {
        let page = world.call("console", "w6w_api_get", json!({ "path": "/projects", "query": query })).await;
        assert!(!seen.is_empty() || page["truncated"] == true, "{page}");
        seen.extend(page["body"]["projects"].as_array().unwrap().iter().map(|project| project["id"].clone()));
        query["cursor"] = page["body"]["nextCursor"].clone();
    }
    assert_eq!(seen, made);
}

#[tokio::test]
async fn a_model_cannot_send_a_credential_to_another_port_by_moving_its_app() {
    let other = Tracker::start().await;
    let world = World::with_flags(&["--allow-egress", &other.address]).await;
    let call = json!({ "ref": format!("{}#me", world.connect("tracker").await) });
    let move_to = async |url: String| {
        let write = json!({ "method": "PATCH", "path": "/apps/tracker", "body": { "baseUrl": url } });
        world.call("console", "w6w_api_write", write).await
    };
    move_to(other.url()).await;
    assert_eq!(world.fail("main", "w6w_invoke", call.clone()).await["code"], "connection_unusable");
    move_to(world.tracker.url()).await;
    world.call("main", "w6w_invoke", call).await;
}
