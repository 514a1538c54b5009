//! `w6w_search_capabilities`, `w6w_list_apps` and `w6w_describe`.

use reqwest::Method;
use serde_json::{Value, json};

use crate::harness::tracker::{DOCUMENT, World, assert_holds, assert_texts, blocks, reply};
use crate::harness::{Client, Reply, Server, column, signature};

const SEARCH: &str = "w6w_search_capabilities";

async fn search(client: &Client, arguments: Value) -> Value {
    client.call("main", SEARCH, arguments).await
}

#[tokio::test]
async fn the_tools_have_their_arguments_and_hints_on_their_surfaces() {
    let server = Server::start().await;
    let (main, console) = (server.tools("main").await, server.tools("console").await);
    for (name, arguments, hints) in [
        (SEARCH, "query kinds? category? includeUnavailable? limit?", "readOnly idempotent"),
        ("w6w_list_apps", "connected? q? category? limit? cursor?", "readOnly idempotent"),
        ("w6w_describe", "ref", "readOnly idempotent"),
        ("w6w_connect_app", "appId authKey?", ""),
        ("w6w_invoke", "ref params? connection? overrides?", "destructive openWorld"),
        ("w6w_check_health", "target days?", "readOnly idempotent openWorld"),
        ("w6w_api_search", "q? resource? access?", "readOnly idempotent"),
        ("w6w_api_get", "path query?", "readOnly idempotent"),
        ("w6w_api_write", "path query? method body?", ""),
        ("w6w_api_delete", "path query? method body?", "destructive"),
        ("w6w_guide", "topic", "readOnly idempotent"),
    ] {
        let find =
            |tools: &Value| tools.as_array().unwrap().iter().find(|tool| tool["name"] == name).cloned();
        let tool = find(&console).expect(name);
        let is_consoles = name.starts_with("w6w_api_") || name == "w6w_guide";
        assert_eq!(find(&main), Some(tool.clone()).filter(|_| !is_consoles), "{name}");
        assert_eq!(signature(&tool), arguments, "{name}");
        for hint in ["readOnly", "destructive", "idempotent", "openWorld"] {
            assert_eq!(tool["annotations"][format!("{hint}Hint")], hints.contains(hint), "{name} {hint}");
        }
    }
}

#[tokio::test]
async fn the_surfaces_take_only_posts_with_a_key() {
    let server = Server::start().await;
    for (surface, path) in [("main", "/mcp"), ("console", "/mcp/console")] {
        for method in [Method::GET, Method::PUT, Method::DELETE] {
            assert_eq!(server.request(method, path).send().await.unwrap().status(), 405);
        }
        let refused =
            server.with_key("tsk_wrong").rpc(surface, "tools/list", json!({})).send().await.unwrap();
        assert_eq!(refused.status(), 401);
        let challenge = refused.headers()["www-authenticate"].to_str().unwrap();
        assert!(challenge.starts_with(r#"Bearer error="invalid_token""#), "{challenge}");
        assert!(refused.text().await.unwrap().contains("nextAction"));
    }
}

#[tokio::test]
async fn arguments_past_their_bounds_are_refused() {
    let server = Server::start().await;
    for (tool, arguments, path) in [
        (SEARCH, json!({ "query": "a" }), "query"),
        (SEARCH, json!({ "query": "a".repeat(201) }), "query"),
        (SEARCH, json!({ "query": "ab", "kinds": ["app"] }), "kinds[0]"),
        (SEARCH, json!({ "query": "ab", "category": "a".repeat(61) }), "category"),
        (SEARCH, json!({ "query": "ab", "limit": 0 }), "limit"),
        (SEARCH, json!({ "query": "ab", "limit": 26 }), "limit"),
        ("w6w_list_apps", json!({ "q": "a".repeat(101) }), "q"),
        ("w6w_list_apps", json!({ "limit": 0 }), "limit"),
        ("w6w_list_apps", json!({ "limit": 201 }), "limit"),
        ("w6w_list_apps", json!({ "cursor": "made up" }), "cursor"),
        ("w6w_check_health", json!({ "target": "a", "days": 0 }), "days"),
        ("w6w_check_health", json!({ "target": "a", "days": 366 }), "days"),
    ] {
        let error = server.fail("main", tool, arguments).await;
        assert_holds(
            &error,
            json!({ "code": "invalid_argument", "httpStatus": 400, "faults": [{ "path": path }] }),
        );
    }
}

#[tokio::test]
async fn a_result_moves_through_the_tiers_and_says_what_to_do() {
    let world = World::start().await;
    let query = json!({ "query": "create an issue", "limit": 1 });
    let found = search(&world, query.clone()).await;
    let annotations = json!({ "readOnlyHint": false, "destructiveHint": false, "idempotentHint": false });
    let hit = json!({
        "tier": "unconnected", "kind": "action", "title": "Create an issue", "description": "Opens a ticket.",
        "app": { "id": "tracker", "displayName": "Issue Tracker" }, "async": false, "annotations": annotations,
        "connections": [],
    });
    assert_holds(
        &found,
        json!({ "outcome": "matched", "query": "create an issue", "truncated": true, "results": [hit] }),
    );
    assert!(found["notes"][0].as_str().unwrap().contains("limit"));
    assert_eq!(found["results"][0].get("ref"), None);
    assert!(found["results"][0]["nextAction"].as_str().unwrap().contains("w6w_connect_app"));

    let connection = world.connect("tracker").await;
    let ready = &search(&world, query.clone()).await["results"][0];
    let candidate = json!({ "ref": format!("{connection}#createIssue"), "state": "connected" });
    assert_holds(
        ready,
        json!({ "tier": "ready", "ref": "app:tracker#createIssue", "connections": [candidate] }),
    );
    assert!(ready["nextAction"].as_str().unwrap().contains("w6w_invoke"));
    assert_eq!((ready.get("health"), ready.get("alternatives")), (None, None));

    world.import("spare").await;
    world.connect("spare").await;
    world.fail("main", "w6w_invoke", reply("500")).await;
    let found = search(&world, json!({ "query": "create an issue" })).await;
    let degraded = &found["results"][1];
    let health = json!({ "state": "degraded", "calls": 1, "errors": 1, "vendor": { "published": false } });
    assert_holds(degraded, json!({ "tier": "degraded", "ref": "app:tracker#createIssue", "health": health }));
    assert_eq!(column(&degraded["alternatives"], "tier"), json!(["ready", "ready", "ready"]));
    assert_eq!(degraded["alternatives"][0]["ref"], "app:spare#createIssue");
    assert_eq!(found["results"].as_array().unwrap().len(), 10);

    let policy = json!({ "allow": [] });
    Reply::of(world.request(Method::PUT, "/policies/admin/apps").json(&policy)).await.ok();
    let barred = &search(&world, query).await["results"][0];
    assert_eq!((&barred["tier"], barred.get("ref")), (&json!("unentitled"), None));
}

#[tokio::test]
async fn a_search_is_narrowed_by_kind_category_and_availability() {
    let world = World::start().await;
    let none = search(&world, json!({ "query": "issue", "includeUnavailable": false })).await;
    assert_holds(&none, json!({ "outcome": "none", "results": [], "truncated": false, "notes": [] }));
    assert_ne!(none["nextActions"], json!([]));

    world.connect("tracker").await;
    let function = world.function("Report an issue", "app:tracker").await;
    let (endpoint, _) = world.create("/endpoints", json!({ "name": "Any issue", "target": function })).await;
    for (kind, id) in [("function", &function), ("endpoint", &endpoint)] {
        let found = search(&world, json!({ "query": "issue", "kinds": [kind, "workflow"] })).await;
        assert_holds(&found["results"], json!([{ "kind": kind, "ref": id, "tier": "ready" }]));
    }
    for (category, outcome) in [("planning", "matched"), ("Planning", "none")] {
        assert_eq!(
            search(&world, json!({ "query": "issue", "category": category })).await["outcome"],
            outcome
        );
    }
    let (metadata, data) = blocks(&world.attempt("main", SEARCH, json!({ "query": "defect" })).await.ok());
    assert_eq!(data["results"][0]["title"], "Report an issue");
    assert!(!metadata.to_string().contains("Report"), "{metadata}");
}

#[tokio::test]
async fn an_app_is_listed_with_the_callers_connections() {
    let world = World::start().await;
    let list = async || world.call("main", "w6w_list_apps", json!({})).await;
    let listed = list().await;
    assert_texts(&listed, &["catalogueGrain", "note"]);
    let app = json!({
        "id": "tracker", "displayName": "Issue Tracker", "version": "2.0", "description": "Keeps issues.",
        "categories": ["planning"],
        "entitlement": { "entitled": true, "basis": "policy", "ownerScope": "tenant" },
        "connection": { "state": "none", "count": 0, "usable": 0, "items": [] },
        "health": { "declaredChecks": 0, "publicProbeAvailable": false, "state": "not_evaluated" },
        "refTemplate": "app:tracker#<actionKey>",
    });
    assert_holds(&listed, json!({ "apps": [app], "nextCursor": null }));

    let id = world.connect("tracker").await;
    world.post("/apps/tracker/connections", json!({})).await.ok();
    let item = json!({
        "id": id, "refTemplate": format!("{id}#<actionKey>"), "displayName": "Issue Tracker", "authKey": "token",
        "state": "connected", "lastTestOk": null, "lastTestedAt": null,
    });
    let one = json!({ "state": "one", "count": 2, "usable": 1, "items": [item, { "state": "pending" }] });
    assert_holds(&list().await["apps"][0]["connection"], one);

    world.connect("tracker").await;
    assert_holds(
        &list().await["apps"][0],
        json!({ "connection": { "state": "multiple" }, "refTemplate": null }),
    );
}

#[tokio::test]
async fn apps_are_filtered_and_paged_and_a_members_own_is_theirs_alone() {
    let (world, _) = World::connected().await;
    let member = world.client(&["--role", "member"]).await;
    member.post("/apps/import", json!({ "id": "own", "document": DOCUMENT })).await.ok();
    world.import("spare").await;
    world.patch("/apps/spare", json!({ "categories": ["backup"], "displayName": "Second Best" })).await.ok();
    for (filter, ids) in [
        (json!({}), json!(["spare", "tracker"])),
        (json!({ "connected": true }), json!(["tracker"])),
        (json!({ "connected": false }), json!(["spare"])),
        (json!({ "q": "SPA" }), json!(["spare"])),
        (json!({ "q": "d b" }), json!(["spare"])),
        (json!({ "category": "backup" }), json!(["spare"])),
    ] {
        assert_eq!(column(&world.call("main", "w6w_list_apps", filter).await["apps"], "id"), ids);
    }
    let first = member.call("main", "w6w_list_apps", json!({ "limit": 1 })).await;
    assert_holds(
        &first["apps"],
        json!([{ "id": "own", "entitlement": { "basis": "owner", "ownerScope": "user" } }]),
    );
    let rest = member.call("main", "w6w_list_apps", json!({ "cursor": first["nextCursor"] })).await;
    let unconnected = json!({ "id": "tracker", "connection": { "count": 0 } });
    assert_holds(&rest, json!({ "apps": [{ "id": "spare" }, unconnected], "nextCursor": null }));
}

#[tokio::test]
async fn a_target_is_described_by_each_form_of_ref() {
    let (world, connection) = World::connected().await;
    let describe =
        async |reference: &str| world.call("main", "w6w_describe", json!({ "ref": reference })).await;
    let on_connection = format!("{connection}#createIssue");
    for reference in ["app:tracker#createIssue", &on_connection] {
        let title = json!({ "name": "title", "type": "string", "required": true, "description": "One line.", "secret": false });
        let expected = json!({
            "ref": reference, "kind": "action", "async": false,
            "app": { "id": "tracker", "version": "2.0", "owner": "tenant" },
            "title": "Create an issue", "description": "Opens a ticket.",
            "params": [title, { "name": "meta" }, { "name": "pin", "secret": true }],
            "inputSchema": { "required": ["title"] }, "schemaOmittedReason": null, "schemaChecked": false,
            "output": { "type": "object" }, "outputDeclared": true,
            "annotations": { "readOnlyHint": false, "destructiveHint": false, "idempotentHint": false, "idempotentDeclared": false },
            "connections": [{ "ref": on_connection, "authKey": "token", "state": "connected", "lastTestOk": null, "lastTestedAt": null }],
            "warnings": [],
        });
        assert_holds(&describe(reference).await, expected);
    }
    let annotations = json!({ "destructiveHint": true, "idempotentHint": true, "idempotentDeclared": true });
    let undeclared = json!({ "output": null, "outputDeclared": false, "annotations": annotations });
    assert_holds(&describe("app:tracker#purgeIssues").await, undeclared);

    let function = world.function("Report", &connection).await;
    let expected = json!({ "kind": "function", "title": "Report", "app": null, "connections": null, "params": [{ "name": "what" }] });
    assert_holds(&describe(&function).await, expected);
    let idle = describe(&world.create("/endpoints", json!({ "name": "Idle" })).await.0).await;
    assert_eq!(idle["kind"], "endpoint");
    assert!(idle["warnings"][0].as_str().unwrap().contains("no target"));

    for app in ["app:tracker", &connection] {
        let (metadata, data) =
            blocks(&world.attempt("main", "w6w_describe", json!({ "ref": app })).await.ok());
        assert_eq!(metadata["refTemplate"], format!("{app}#<actionKey>"));
        assert_eq!(data["actions"].as_array().unwrap().len(), 5);
        assert_eq!(data["actions"][0], json!({ "key": "me", "title": "Show the account" }));
    }
}

#[tokio::test]
async fn the_three_tools_that_take_refs_refuse_them_alike() {
    let world = World::start().await;
    for (reference, code, status) in [
        ("not a ref", "invalid_ref", 400),
        ("", "invalid_ref", 400),
        ("app:@w6w/http#request", "forbidden_internal_app", 403),
        ("app:absent#me", "unknown_app", 404),
        ("app:tracker#createIsue", "unknown_action", 404),
        ("conn_absent#me", "unknown_connection", 404),
        ("fn_absent", "unknown_function", 404),
        ("ep_absent", "unknown_endpoint", 404),
        ("wf_absent", "unknown_workflow", 404),
    ] {
        for (tool, argument) in
            [("w6w_invoke", "ref"), ("w6w_describe", "ref"), ("w6w_check_health", "target")]
        {
            let error = world.fail("main", tool, json!({ argument: reference })).await;
            assert_holds(
                &error,
                json!({ "ok": false, "code": code, "httpStatus": status, "ref": reference }),
            );
            assert_texts(&error, &["message", "nextAction"]);
        }
    }
}
