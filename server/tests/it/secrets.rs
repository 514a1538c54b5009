//! A credential is in no result, log or file, and the master key guards the store.

use std::fs;

use reqwest::Method;
use serde_json::json;

use crate::harness::tracker::{SECRET, Tracker, World, reply};
use crate::harness::{Reply, Server, Site, run};

#[tokio::test]
async fn a_planted_secret_comes_back_nowhere() {
    let (site, tracker, log) =
        (Site::new().await, Tracker::start().await, tempfile::NamedTempFile::new().unwrap());
    let mut command = site.command(&["--allow-egress", &tracker.address]);
    let server = site.launch(command.env("TOOLSPEC_LOG", "trace").stderr(log.reopen().unwrap())).await;
    let mut world = World { server, tracker };
    world.import("tracker").await;
    let connection = world.connect("tracker").await;
    let function = world.function("Report", &connection).await;

    let mut seen = Vec::new();
    for (tool, arguments) in [
        ("w6w_invoke", json!({ "ref": "app:tracker#me" })),
        ("w6w_invoke", reply("500")),
        ("w6w_invoke", reply("401")),
        (&format!("fn__{function}"), json!({ "what": "x" })),
        ("w6w_api_get", json!({ "path": "/invocations" })),
    ] {
        let answer = world.attempt("console", tool, arguments).await;
        assert!(answer.body.to_string().contains("[redacted]"), "{answer:?}");
        seen.push(answer);
    }
    for (tool, arguments) in [
        ("w6w_list_apps", json!({})),
        ("w6w_connect_app", json!({ "appId": "tracker" })),
        ("w6w_describe", json!({ "ref": connection })),
        ("w6w_check_health", json!({ "target": connection })),
        ("w6w_api_get", json!({ "path": "/connections" })),
    ] {
        seen.push(world.attempt("console", tool, arguments).await);
    }
    for credentials in [
        json!(SECRET),
        json!([SECRET]),
        json!({ "token": [SECRET] }),
        json!({ "tokn": SECRET }),
        json!({ SECRET: "" }),
        json!({ "token": format!("{SECRET}\nx") }),
        json!({ "username": "me", "password": SECRET }),
    ] {
        let body = json!({ "credentials": credentials });
        let path = format!("/connections/{connection}");
        for answer in
            [world.post("/apps/tracker/connections", body.clone()).await, world.patch(&path, body).await]
        {
            assert_eq!(answer.refusal(), (400, "invalid_argument"));
            seen.push(answer);
        }
    }
    let client = json!({ "clientId": "me", "clientSecret": [SECRET] });
    seen.push(Reply::of(world.request(Method::PUT, "/apps/tracker/oauth-clients/token").json(&client)).await);
    seen.push(world.post("/apps/tracker/connections", json!({ "token": SECRET })).await);
    seen.push(
        world.patch("/apps/tracker", json!({ "baseUrl": format!("http://me:{SECRET}@localhost") })).await,
    );
    for answer in seen {
        assert!(!answer.body.to_string().contains(SECRET), "{answer:?}");
    }

    let holds_secret = |path: &_| String::from_utf8_lossy(&fs::read(path).unwrap()).contains(SECRET);
    for file in site.folder().into_iter().flat_map(|folder| fs::read_dir(folder).unwrap()) {
        assert!(!holds_secret(&file.as_ref().unwrap().path()), "{file:?}");
    }
    world.terminate().await;
    world.server.exit().await;
    assert!(fs::read_to_string(log.path()).unwrap().contains("stopping"));
    assert!(!holds_secret(&log.path().to_owned()));
}

#[tokio::test]
async fn the_server_refuses_a_master_key_that_is_not_the_stores() {
    let server = Server::start().await;
    for (key, cause) in [("ab".repeat(32), "not this store's"), ("short".to_owned(), "64 hex digits")] {
        let refusal = run(server.site.command(&[]).env("TOOLSPEC_MASTER_KEY", &key)).await.unwrap_err();
        assert!(refusal.contains(cause) && !refusal.contains(&key), "{refusal}");
    }
}

#[tokio::test]
async fn an_echo_is_redacted_however_the_app_packs_it() {
    let (world, _) = World::connected().await;
    let output = async |how| world.call("main", "w6w_invoke", reply(how)).await["output"].take();
    assert_eq!(output("gzip").await, json!({ "seen": "Bearer [redacted]" }));
    assert_eq!(output("wrapped").await, "[redacted]");
    assert_eq!(output("shouted").await, "[redacted]");
    // `[redacted]`, and the last character's zero byte.
    assert_eq!(output("utf16").await["base64"], "W3JlZGFjdGVkXQA=");
}
