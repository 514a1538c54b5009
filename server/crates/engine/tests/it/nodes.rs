//! The nodes that act on the world.

use serde_json::{Value, json};
use toolspec_server_apps::Import;
use toolspec_server_connections::NewConnection;
use toolspec_server_functions::DefinitionKind;
use toolspec_server_graph::{ConnectionNeed, IssueCode};
use toolspec_server_tables::{NewTable, Tables};
use toolspec_server_workflows::Workflows;

use crate::world::{World, from, graph, having, node, respond, result, with};

#[tokio::test]
async fn a_request_is_sent_as_written_and_a_recorded_failure_does_not_stop_the_run() {
    let world = World::new().await;
    let nodes = json!([
        with(world.http("a", "POST", "/echo?x=1"), json!({ "query": { "q": "a&b" }, "body": { "n": null } })),
        with(world.http("b", "PUT", "/echo"), json!({ "body": "plain" })),
        with(world.http("c", "GET", "/missing"), json!({ "acceptStatus": [404] })),
        having(
            having(world.http("d", "GET", "/missing"), "onError", json!("continue-record")),
            "retry",
            json!({})
        ),
        respond([
            "{{ steps.a.body.uri }}",
            "{{ steps.a.body.body }}",
            "{{ steps.b.body.body }}",
            "{{ steps.c.status }}"
        ]),
    ]);
    let report = world.run(nodes, "in>a>b>c>d>out").await;
    assert_eq!(result(&report), json!(["/echo?x=1&q=a%26b", "{\"n\":null}", "plain", 404]));
    let recorded: Vec<_> =
        report.step_errors.iter().map(|(step, error)| (step.to_string(), error.status)).collect();
    assert_eq!((recorded, world.vendor.count("/missing")), (vec![("d".to_owned(), Some(404))], 2));
}

#[tokio::test]
async fn a_request_to_an_address_that_is_not_allowed_is_refused() {
    let (world, unlisted) = (World::new().await, crate::vendor::Vendor::start().await);
    let get = node("get", "http.request", json!({ "url": format!("http://{}/", unlisted.address) }));
    assert_eq!(
        (result(&world.run(json!([get]), "in>get").await), unlisted.count("/")),
        (json!("get: egress_refused"), 0)
    );
}

#[tokio::test]
async fn actions_functions_and_requests_run_on_a_connection_and_never_show_its_secret() {
    let world = World::new().await;
    let parameters =
        json!([{ "name": "q", "in": "query", "required": true, "schema": { "type": "string" } }]);
    let document = json!({
        "openapi": "3.1.0", "info": { "title": "Shop", "version": "1" },
        "paths": { "/find": { "get": { "operationId": "find", "parameters": parameters, "responses": {} } } },
        "security": [{ "token": [] }], "components": { "securitySchemes": { "token": { "type": "http", "scheme": "bearer" } } },
    });
    let (app, base_url) =
        ("shop".parse().unwrap(), format!("http://{}/api", world.vendor.address).parse().ok());
    let import = Import { base_url, ..Import::new("shop".parse().unwrap(), document.to_string()) };
    world.apps.apps.import(&world.admin, None, import).await.unwrap();
    let find = node("a", "shop#find", json!({ "q": "x" }));
    let unconnected =
        world.workflows().validate(&world.admin, &graph(json!([find]), "in>a"), None).await.unwrap();
    assert_eq!(unconnected.errors[0].code, IssueCode::MissingConnection);

    let new =
        NewConnection { credentials: Some(from(json!({ "token": "very-secret-token" }))), ..<_>::default() };
    let connection = json!(world.apps.connections.create(&world.admin, &app, new).await.unwrap().id);
    let draft = from(
        json!({ "name": "F", "description": "", "inputs": [], "target": "app:shop#find", "params": { "q": "f" } }),
    );
    let function =
        world.apps.definitions.create(&world.admin, DefinitionKind::Function, draft).await.unwrap();
    let nodes = json!([
        find,
        node("b", "core.call", json!({ "ref": function.id() })),
        having(world.http("c", "GET", "/api/raw"), "connection", connection.clone()),
        having(world.http("d", "GET", "/apis"), "connection", connection),
        respond([
            "{{ steps.a.uri }}",
            "{{ steps.b.output.uri }}",
            "{{ steps.c.body.uri }}",
            "{{ steps.c.body.auth is string }}",
            "{{ steps.d.error.code }}"
        ]),
    ]);
    let report = world.run(nodes, "in>a>b>c>d.error>out").await;
    assert_eq!(result(&report), json!(["/api/find?q=x", "/api/find?q=f", "/api/raw", true, "host_mismatch"]));
    assert!(!format!("{report:?}").contains("very-secret-token"));
}

#[tokio::test]
async fn a_body_is_encoded_as_its_content_type_says() {
    let world = World::new().await;
    let send = async |media_type: &str, body: Value| {
        let params = json!({ "headers": { "Content-TYPE": media_type }, "body": body });
        let nodes = json!([with(world.http("a", "POST", "/"), params), respond("{{ steps.a.body }}")]);
        result(&world.run(nodes, "in>a>out").await)
    };
    let form = "Application/X-WWW-Form-Urlencoded; charset=utf-8";
    let sent = send(form, json!({ "q": "a&b é", "tag": [1, 2], "to": { "id": 3 }, "none": null })).await;
    assert_eq!(
        (&sent["type"], &sent["body"]),
        (&json!(form), &json!("q=a%26b%20%C3%A9&tag=1&tag=2&to%5Bid%5D=3"))
    );
    assert_eq!(send(form, json!("a=1")).await["body"], "a=1");
    assert_eq!(send(form, json!([1])).await, "a: param_invalid");

    let sent =
        send("multipart/form-data", json!({ "n": 1, "doc": { "filename": "a.txt", "text": "hi" } })).await;
    let boundary = sent["type"].as_str().unwrap().strip_prefix("multipart/form-data; boundary=").unwrap();
    let parts = format!(
        "--{boundary}\r\nContent-Disposition: form-data; name=\"n\"\r\n\r\n1\r\n\
         --{boundary}\r\nContent-Disposition: form-data; name=\"doc\"; filename=\"a.txt\"\r\n\
         Content-Type: application/octet-stream\r\n\r\nhi\r\n--{boundary}--\r\n"
    );
    assert_eq!(sent["body"], parts);

    assert_eq!(send("application/vnd.api+json", json!({ "a": 1 })).await["body"], r#"{"a":1}"#);
    assert_eq!(send("image/png", json!({ "base64": "aGk=" })).await["body"], "hi");
    assert_eq!(send("text/xml", json!({ "a": 1 })).await, "a: param_invalid");
}

#[tokio::test]
async fn table_steps_keep_types_and_keys() {
    let world = World::new().await;
    let column = |key: &str, kind: &str| {
        from(json!({ "key": key, "label": key, "kind": kind, "is_key": key == "id" }))
    };
    let columns = vec![column("id", "integer"), column("sum", "decimal"), column("due", "date")];
    let tables = Tables::new(world.store.clone());
    let table =
        tables.create(&world.admin, NewTable { name: "Bills".into(), slug: None, columns }).await.unwrap().id;
    let step = |id: &str, kind: &str, params: Value| {
        with(node(id, &format!("table.{kind}"), json!({ "table": "bills" })), params)
    };
    let nodes = json!([
        step("a", "insert", json!({ "row": { "id": 1, "sum": "12.50" } })),
        step("b", "insert", json!({ "row": { "id": "1" } })),
        step("c", "upsert", json!({ "row": { "id": 1.0, "due": "2030-01-31" } })),
        step("d", "upsert", json!({ "row": { "id": 2, "sum": 3 } })),
        step("e", "update", json!({ "where": { "due": null }, "set": { "sum": 4 } })),
        step("f", "update", json!({ "where": { "id": 2 }, "set": { "due": "soon" } })),
        step("g", "find", json!({})),
        step("h", "delete", json!({ "where": { "sum": 12.5 } })),
        respond([
            "{{ steps.b.error.code }}",
            "{{ steps.f.error.code }}",
            "{{ steps.g.rows }}",
            "{{ steps.h.count }}"
        ]),
    ]);
    let rows = json!([{ "id": 1, "sum": 12.5, "due": "2030-01-31" }, { "id": 2, "sum": 4, "due": null }]);
    assert_eq!(
        result(&world.run(nodes, "in>a>b.error>c>d>e>f.error>g>h>out").await),
        json!(["duplicate_row", "invalid_row", rows, 1])
    );

    let me = &world.member;
    let added = tables.add_row(me, &table, &from(json!({ "id": 3 }))).await.unwrap();
    assert_eq!(
        tables.change_row(me, &table, &added.id, &from(json!({ "id": 2 }))).await.unwrap_err().code(),
        "duplicate_row"
    );
    tables.remove_row(me, &table, &added.id).await.unwrap();
    assert_eq!(tables.rows(me, &table, &<_>::default(), &<_>::default()).await.unwrap().items.len(), 1);
}

#[tokio::test]
async fn a_model_is_asked_again_after_a_429_or_a_malformed_answer_but_not_for_ever() {
    let world = World::new().await;
    let script = json!([
        429,
        "Sure!",
        "```json\n{\"sum\": \"12.5\"}\n```",
        "{\"label\":\"spam\"}",
        "{\"label\":\"bill\"}",
        " Dear all ",
        "a",
        "b",
        "c"
    ]);
    *world.vendor.script.lock().unwrap() = from(script);
    let fields =
        json!([{ "name": "sum", "type": "number", "required": true }, { "name": "due", "type": "string" }]);
    let classify = node("b", "ai.classify", json!({ "input": "text", "labels": ["bill", "other"] }));
    let nodes = json!([
        node("a", "ai.extract", json!({ "input": "text", "fields": fields })),
        classify,
        node("c", "ai.write", json!({ "instructions": "Greet." })),
        respond(["{{ steps.a }}", "{{ steps.b.label }}", "{{ steps.c.text }}"]),
    ]);
    let report = world.run(nodes, "in>a>b>c>out").await;
    assert_eq!(
        (result(&report), report.usage.prompt_tokens),
        (json!([{ "sum": 12.5, "due": null }, "bill", "Dear all"]), 50)
    );
    assert_eq!(result(&world.run(json!([classify]), "in>b").await), "b: model_answer_invalid");
}

#[tokio::test]
async fn only_a_whole_answer_of_a_model_is_used_and_only_a_passing_failure_is_tried_again() {
    let world = World::new().await;
    let reply = |status: u16, body: Value| json!({ "status": status, "body": body });
    let choice = |reason: &str, message: Value| {
        reply(200, json!({ "choices": [{ "finish_reason": reason, "message": message }] }))
    };
    let parts = json!([{ "type": "thinking", "text": "Hm." }, { "type": "text", "text": "Dear all" }]);
    let broke = reply(429, json!({ "error": { "code": "insufficient_quota", "message": "Pay." } }));
    let mut write = node("a", "ai.write", json!({ "instructions": "Greet." }));
    write["retry"] = json!({ "maxAttempts": 2, "delayMs": 1 });
    for (script, expected) in [
        (json!([choice("stop", json!({ "content": null, "refusal": "No." }))]), "a: model_refused"),
        (json!([choice("content_filter", json!({ "content": "Dear" }))]), "a: model_refused"),
        (json!([broke, broke, broke]), "a: model_error"),
        (json!([choice("length", json!({ "content": "Dear" })), "Dear all"]), "Dear all"),
        (json!([reply(200, json!({ "error": { "message": "Overloaded." } })), "Dear all"]), "Dear all"),
        (json!([choice("stop", json!({ "content": parts }))]), "Dear all"),
        (json!(["<think>Whom?</think>\nDear all"]), "Dear all"),
    ] {
        *world.vendor.script.lock().unwrap() = from(script.clone());
        let report = world.run(json!([write, respond("{{ steps.a.text }}")]), "in>a>out").await;
        let left = world.vendor.script.lock().unwrap().len();
        assert_eq!((result(&report), left), (json!(expected), 0), "{script}");
    }
}

#[tokio::test]
async fn a_failed_step_keeps_the_wait_that_the_app_asks_for() {
    let world = World::new().await;
    let document = json!({ "openapi": "3.1.0", "servers": [{ "url": format!("http://{}", world.vendor.address) }],
        "info": { "title": "Shop", "version": "1" }, "paths": { "/busy": { "post": { "operationId": "order" } } } });
    let import = Import::new("shop".parse().unwrap(), document.to_string());
    world.apps.apps.import(&world.admin, None, import).await.unwrap();
    for step in [node("a", "shop#order", json!({})), world.http("a", "POST", "/busy")] {
        let error = world.run(json!([step]), "in>a").await.run.error.unwrap();
        assert!(error.retry_after_ms > Some(86_400_000), "{error:?}");
    }
}

#[tokio::test]
async fn a_refusal_that_comes_with_a_success_status_is_not_tried_again() {
    let world = World::new().await;
    let document = json!({ "openapi": "3.1.0", "servers": [{ "url": format!("http://{}", world.vendor.address) }],
        "info": { "title": "Shop", "version": "1" }, "paths": { "/order": { "put": { "operationId": "order" } } } });
    let (apps, id) = (&world.apps.apps, "shop".parse().unwrap());
    apps.import(&world.admin, None, Import::new("shop".parse().unwrap(), document.to_string()))
        .await
        .unwrap();
    let failing = Some(from(json!({ "path": "uri" })));
    apps.change_settings(&world.admin, &id, |settings| settings.error_when = failing).await.unwrap();
    let mut step = node("a", "shop#order", json!({}));
    step["retry"] = json!({ "maxAttempts": 3, "delayMs": 1 });
    let error = world.run(json!([step]), "in>a").await.run.error.unwrap();
    assert_eq!((error.status, world.vendor.count("/order")), (Some(200), 1));
}

#[tokio::test]
async fn a_node_needs_a_connection_if_its_app_has_auth_and_marks_no_action_as_protected() {
    let world = World::new().await;
    let document = json!({ "openapi": "3.1.0", "servers": [{ "url": format!("http://{}", world.vendor.address) }],
        "info": { "title": "Shop", "version": "1" }, "paths": { "/order": { "put": { "operationId": "order" } } } });
    let mut import = Import::new("shop".parse().unwrap(), document.to_string());
    import.auth = vec!["bearer".parse().unwrap()];
    let app = world.apps.apps.import(&world.admin, None, import).await.unwrap().app;
    let node = Workflows::define_action(&app, app.action("order").unwrap());
    assert_eq!(node.connection, ConnectionNeed::Required);
}
