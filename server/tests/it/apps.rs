//! Importing apps by command and by route, and their versions, settings and policy.

use reqwest::Method;
use serde_json::json;

use crate::harness::tracker::{DOCUMENT, World, assert_holds};
use crate::harness::{Reply, Server, column, run};

const FILE: &str = "tests/it/harness/tracker.yaml";

#[tokio::test]
async fn the_command_imports_beside_a_server_with_progress_and_a_report() {
    let world = World::start().await;
    let url = world.tracker.url();
    let arguments = ["app", "import", FILE, "--id", "hosted", "--base-url", &url, "--auth", "header:X-Key"];
    let output = world.site.command(&arguments).output().await.unwrap();
    let (report, progress) =
        (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap());
    assert!(report.starts_with("Imported 5 of 6 operations.\n- TRACE /debug"), "{report}{progress}");
    assert!(progress.contains("Read 6 of 6 operations"), "{progress}");

    let other = world.client(&["--workspace", "other"]).await;
    let app = json!({ "ownerScope": "global", "auth": [{ "key": "token" }, { "key": "X-Key", "location": "header" }] });
    assert_holds(&other.get("/apps/hosted").await.ok(), app);
    other.connect("hosted").await;
    other.call("main", "w6w_invoke", json!({ "ref": "app:hosted#me" })).await;
    assert_eq!(other.delete("/apps/hosted").await.refusal(), (403, "operator_required"));
    assert_eq!(other.get("/apps/tracker").await.refusal(), (404, "unknown_app"));
}

#[tokio::test]
async fn a_bad_import_says_what_is_wrong() {
    let server = Server::start().await;
    for (arguments, cause) in [
        (&["absent.yaml", "--id", "a"][..], "cannot read absent.yaml"),
        (&["Cargo.toml", "--id", "a"], "cannot import Cargo.toml"),
        (&[FILE, "--id", "a b"], "an app id has"),
        (&[FILE, "--id", "import"], "cannot be `import`"),
        (&[FILE, "--id", "a", "--import-limit", "100"], "more than 100 bytes"),
    ] {
        let refusal = run(server.site.command(&["app", "import"]).args(arguments)).await.unwrap_err();
        assert!(refusal.contains(cause), "{refusal}");
    }
    for (order, code) in [
        (json!({ "id": "a", "document": "{}" }), "document_invalid"),
        (json!({ "id": "@w6w/http", "document": DOCUMENT }), "invalid_argument"),
        (json!({ "id": "a", "document": DOCUMENT, "baseUrl": "example.com" }), "invalid_argument"),
    ] {
        assert_eq!(server.post("/apps/import", order).await.refusal(), (400, code));
    }
    assert_eq!(server.get("/apps").await.ok()["apps"], json!([]));
}

#[tokio::test]
async fn the_route_takes_a_document_past_the_usual_body_limit() {
    let server = Server::start().await;
    let document = format!(r#"{{"openapi":"3.1.0",{}"paths":{{"/a":{{"get":{{}}}}}}}}"#, " ".repeat(5 << 20));
    let app = server.post("/apps/import", json!({ "id": "large", "document": document })).await.ok();
    assert_holds(
        &app,
        json!({ "id": "large", "actionCount": 1, "report": { "operations": 1, "imported": 1 } }),
    );
}

#[tokio::test]
async fn settings_outlast_a_new_version_and_an_old_one_can_be_put_back() {
    let (world, connection) = World::connected().await;
    let tool = [format!("fn__{}", world.function("Report", &connection).await)];
    let settings = json!({ "displayName": "Ours", "effects": { "reply": "read" } });
    assert_holds(&world.patch("/apps/tracker", settings.clone()).await.ok()["settings"], settings);
    let renamed = DOCUMENT.replace("createIssue", "openIssue").replace("\"2.0\"", "\"3.0\"");
    let app = world.post("/apps/import", json!({ "id": "tracker", "document": renamed })).await.ok();
    let report = json!({ "notes": [{ "kind": "operation_skipped", "at": "TRACE /debug" }] });
    assert_holds(
        &app,
        json!({ "displayName": "Ours", "version": "3.0", "versionNumber": 2, "report": report }),
    );
    assert_eq!(world.generated_tools().await, [""; 0]);

    let versions = world.get("/apps/tracker/versions").await.ok();
    assert_eq!(column(&versions["versions"], "version"), json!(["3.0", "2.0"]));
    assert_eq!(
        world.post("/apps/tracker/versions/3/use", json!({})).await.refusal(),
        (404, "unknown_version")
    );
    world.post("/apps/tracker/versions/1/use", json!({})).await.ok();
    assert_eq!(world.generated_tools().await, tool);

    let unset = world.patch("/apps/tracker", json!({ "displayName": null })).await.ok();
    assert_holds(
        &unset,
        json!({ "displayName": "Issue Tracker", "settings": { "effects": { "reply": "read" } } }),
    );
    for wrong in
        [json!({ "effects": { "absent": "read" } }), json!({ "auth": [{ "key": "k", "type": "api_key" }] })]
    {
        assert_eq!(world.patch("/apps/tracker", wrong).await.refusal(), (400, "invalid_argument"));
    }
    assert_eq!(world.delete("/apps/tracker").await.refusal(), (409, "in_use"));
    world.import("spare").await;
    assert_eq!(world.delete("/apps/spare").await.ok(), json!({ "id": "spare", "deleted": true }));
}

#[tokio::test]
async fn a_roles_policy_keeps_an_app_from_it_even_behind_a_function() {
    let (world, connection) = World::connected().await;
    let function = world.function("Report", &connection).await;
    let member = world.client(&["--role", "member"]).await;
    let (path, policy) = ("/policies/member/apps", json!({ "allow": null, "deny": ["tracker"] }));
    assert_eq!(
        Reply::of(member.request(Method::PUT, path).json(&policy)).await.refusal(),
        (403, "admin_required")
    );
    assert_eq!(member.patch("/apps/tracker", json!({})).await.refusal(), (403, "admin_required"));
    Reply::of(world.request(Method::PUT, path).json(&policy)).await.ok();
    assert_eq!(world.get(path).await.ok(), policy);

    assert_eq!(member.call("main", "w6w_list_apps", json!({})).await["apps"], json!([]));
    for reference in ["app:tracker#me", &function] {
        assert_eq!(
            member.post("/run", json!({ "ref": reference })).await.refusal(),
            (403, "app_not_entitled")
        );
    }
    world.call("main", "w6w_invoke", json!({ "ref": "app:tracker#me" })).await;
}

#[tokio::test]
async fn a_document_past_a_limit_is_refused_and_nothing_is_imported() {
    let server = Server::start().await;
    let paths: serde_json::Map<_, _> = (0..50_001).map(|n| (format!("/{n}"), json!({ "get": {} }))).collect();
    let document = json!({ "openapi": "3.1.0", "info": { "title": "Vast" }, "paths": paths }).to_string();
    let reply = server.post("/apps/import", json!({ "id": "vast", "document": document })).await;
    assert_eq!(reply.refusal(), (413, "document_too_large"));
    assert_eq!(server.get("/apps/vast").await.refusal(), (404, "unknown_app"));
}
