//! Uploading, listing and deleting plugins, and running their bricks.

use serde_json::{Value, json};

use super::rig::Rig;
use crate::harness::tracker::{DOCUMENT, assert_holds};
use crate::harness::{Client, column};

async fn plugin(client: &Client, id: &str) -> Value {
    let listed = client.tool("list_plugins", json!({})).await;
    listed["plugins"]
        .as_array()
        .unwrap()
        .iter()
        .find(|plugin| plugin["id"] == id)
        .cloned()
        .unwrap_or_default()
}

fn edited(mut manifest: Value, changes: Value) -> Value {
    manifest.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    manifest
}

#[tokio::test]
async fn the_list_has_contracts_and_definitions_but_no_endpoint() {
    let rig = Rig::start().await;
    let order =
        json!({ "id": "tracker", "document": DOCUMENT, "baseUrl": format!("http://{}", rig.address) });
    rig.post("/apps/import", order).await.ok();
    let expected = json!({
        "version": "1", "visibility": "private", "connectionTypes": [{ "key": "token", "type": "bearer" }], "brickCount": 2,
        "bricks": [
            { "nodeType": "probe#whoami", "effect": "read", "needsConnection": true },
            {
                "nodeType": "probe#echo", "needsConnection": false, "inputSchema": { "required": ["room"] },
                "outputSchema": { "properties": { "volume": { "type": "integer" } } },
            },
        ],
        "triggerDefinitions": [
            { "id": "probe#open", "needsConnection": false, "configSchema": { "properties": { "every": { "minimum": 1 } } } },
            { "id": "probe#guarded", "needsConnection": true, "eventSchema": { "required": ["n"] } },
        ],
    });
    assert_holds(&plugin(&rig, "probe").await, expected);
    let has = |plugin: Value, node: &str| {
        column(&plugin["bricks"], "nodeType").as_array().unwrap().contains(&json!(node))
    };
    assert!(has(plugin(&rig, "tracker").await, "tracker#createIssue"));
    assert!(has(plugin(&rig, "@w6w/core").await, "core.set"));

    let shown = [
        rig.attempt("workspace", "list_plugins", json!({})).await.ok(),
        rig.get("/plugins/probe").await.ok(),
    ];
    for part in [&*rig.address, "/execute", "/lifecycle"] {
        assert!(!json!(shown).to_string().contains(part), "{part}");
    }
}

#[tokio::test]
async fn a_plugin_with_many_bricks_is_cut_in_the_list_and_whole_on_its_route() {
    let rig = Rig::start().await;
    let bricks =
        Vec::from_iter((0..500).map(|n| json!({ "key": format!("b{n}"), "effect": "read", "path": "/b" })));
    rig.post("/plugins", edited(rig.manifest(), json!({ "version": "2", "bricks": bricks }))).await.ok();
    let listed = plugin(&rig, "probe").await;
    assert_eq!(listed["brickCount"], 500);
    assert!((1..500).contains(&listed["bricks"].as_array().unwrap().len()));
    assert_eq!(rig.get("/plugins/probe").await.ok()["bricks"].as_array().unwrap().len(), 500);
}

#[tokio::test]
async fn the_large_plugins_of_a_list_share_its_room_and_a_small_one_stays_whole() {
    let rig = Rig::start().await;
    let with_bricks = |id: &str, count: usize| {
        let brick = |n| json!({ "key": format!("b{n}"), "effect": "read", "path": "/b", "description": "x".repeat(800) });
        edited(rig.manifest(), json!({ "id": id, "bricks": Vec::from_iter((0..count).map(brick)) }))
    };
    rig.post("/plugins", with_bricks("small", 14)).await.ok();
    for number in 0..40 {
        rig.post("/plugins", with_bricks(&format!("large{number}"), 20)).await.ok();
    }
    let shown = async |id| plugin(&rig, id).await["bricks"].as_array().unwrap().len();
    assert_eq!((shown("small").await, shown("large0").await), (14, 6));
}

#[tokio::test]
async fn a_brick_is_a_target_of_invoke() {
    let rig = Rig::start().await;
    let ran =
        rig.call("main", "w6w_invoke", json!({ "ref": "app:probe#echo", "params": { "room": "a b" } })).await;
    assert_holds(&ran["output"], json!({ "uri": "/execute/a%20b", "volume": 3 }));
    let lifecycle = rig.fail("main", "w6w_invoke", json!({ "ref": "app:probe#open" })).await;
    assert_eq!(lifecycle["code"], "unknown_action");
}

#[tokio::test]
async fn a_public_plugin_is_seen_everywhere_and_deleted_nowhere_and_a_private_one_stays_at_home() {
    let rig = Rig::start().await;
    let public = edited(rig.manifest(), json!({ "id": "common", "visibility": "public" }));
    let (stranger, member) =
        (rig.client(&["--workspace", "Other"]).await, rig.client(&["--member", "m@example.com"]).await);
    assert_eq!(stranger.post("/plugins", public.clone()).await.refusal(), (403, "operator_required"));
    assert_eq!(member.post("/plugins", rig.manifest()).await.refusal(), (403, "admin_required"));
    rig.post("/plugins", public).await.ok();

    assert_eq!(plugin(&stranger, "common").await["visibility"], "public");
    assert_eq!(plugin(&stranger, "probe").await, Value::Null);
    assert_eq!(stranger.code("delete_plugin", json!({ "id": "probe" })).await, "unknown_plugin");
    assert_eq!(member.code("delete_plugin", json!({ "id": "probe" })).await, "admin_required");
    for id in ["common", "@w6w/core"] {
        assert_eq!(rig.code("delete_plugin", json!({ "id": id })).await, "plugin_is_public");
    }
}

#[tokio::test]
async fn a_version_never_changes_and_all_go_with_the_plugin_once_nothing_rests_on_it() {
    let rig = Rig::start().await;
    let renamed = edited(rig.manifest(), json!({ "name": "Sonde" }));
    assert_eq!(rig.post("/plugins", renamed.clone()).await.refusal(), (409, "version_taken"));
    let second = edited(renamed, json!({ "version": "2" }));
    rig.post("/plugins", second).await.ok();
    assert_holds(&plugin(&rig, "probe").await, json!({ "version": "2", "name": "Sonde" }));
    rig.post("/plugins", rig.manifest()).await.ok();
    assert_holds(&plugin(&rig, "probe").await, json!({ "version": "1", "name": "Probe" }));
    let versions = async || column(&rig.get("/apps/probe/versions").await.ok()["versions"], "version");
    assert_eq!(versions().await, json!(["2", "1"]));

    let (probe, instance) = (json!({ "id": "probe" }), rig.instance(None).await);
    assert_eq!(rig.code("delete_plugin", probe.clone()).await, "in_use");
    rig.tool("delete_trigger_instance", json!({ "id": instance })).await;
    let connection = rig.connection(None, "ann").await;
    assert_eq!(rig.code("delete_plugin", probe.clone()).await, "in_use");
    rig.delete(&format!("/connections/{connection}")).await.ok();
    assert_eq!(rig.tool("delete_plugin", probe).await, json!({ "id": "probe", "deleted": true }));
    assert_eq!(plugin(&rig, "probe").await, Value::Null);
    rig.post("/plugins", rig.manifest()).await.ok();
    assert_eq!(versions().await, json!(["1"]));
}

#[tokio::test]
async fn a_faulty_manifest_is_refused_with_the_place_of_its_fault() {
    let rig = Rig::start().await;
    let brick = |path| json!({ "key": "a", "effect": "read", "path": path });
    let twice = json!([{ "name": "a", "type": "string" }, { "name": "a", "type": "string" }]);
    for (changes, place) in [
        (json!({ "id": "@w6w/core" }), "id"),
        (json!({ "version": " " }), "version"),
        (json!({ "baseUrl": "ftp://example.com" }), "baseUrl"),
        (json!({ "bricks": [brick("/a"), brick("/b")] }), "bricks[1].key"),
        (json!({ "bricks": [brick("https://example.com/a")] }), "bricks[0].path"),
        (json!({ "bricks": [brick("/a/{undeclared}")] }), "bricks[0].path"),
        (json!({ "connectionTypes": [{ "key": "k", "type": "api_key" }] }), "connectionTypes[0].type"),
        (json!({ "connectionTypes": [] }), "triggers[1].needsConnection"),
        (
            json!({ "triggers": [{ "key": "t", "registerPath": "/a", "unregisterPath": "/b", "config": twice }] }),
            "triggers[0].config",
        ),
    ] {
        let refused =
            rig.post("/plugins", edited(edited(rig.manifest(), json!({ "version": "2" })), changes)).await;
        assert_eq!(
            (refused.status, &refused.body["error"]["faults"][0]["path"]),
            (400, &json!(place)),
            "{refused:?}"
        );
    }
    assert_eq!(plugin(&rig, "probe").await["version"], "1");
}
