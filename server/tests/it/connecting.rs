//! `w6w_connect_app`, and the routes for connections.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use reqwest::{Method, StatusCode};
use serde_json::{Value, json};

use crate::harness::tracker::{SECRET, World, assert_holds, assert_texts};
use crate::harness::{Reply, column, http};

const CONNECT: &str = "w6w_connect_app";

#[tokio::test]
async fn each_call_issues_a_fresh_link_to_a_page_of_the_server() {
    let world = World::start().await;
    let connect = async || world.call("main", CONNECT, json!({ "appId": "tracker" })).await;
    let (first, second) = (connect().await, connect().await);
    let expected = json!({
        "status": "link_issued", "app": { "id": "tracker", "displayName": "Issue Tracker" },
        "authKey": "token", "authType": "bearer", "connect": { "origin": world.url, "singleUse": true },
    });
    assert_holds(&first, expected);
    assert_texts(&first, &["guidance"]);
    assert_texts(&first["connect"], &["expiresAt"]);
    assert_eq!(first.get("existing"), None);
    assert_ne!(first["connect"]["url"], second["connect"]["url"]);
    let page = http().get(first["connect"]["url"].as_str().unwrap()).send().await.unwrap();
    assert!(page.error_for_status().unwrap().text().await.unwrap().contains("Issue Tracker"));

    let id = world.connect("tracker").await;
    assert_holds(&connect().await, json!({ "status": "already_connected", "existing": [{ "id": id }] }));
}

#[tokio::test]
async fn a_link_starts_with_the_public_url() {
    let world = World::with_flags(&["--public-url", "https://tools.example.com/team/"]).await;
    let link = world.call("main", CONNECT, json!({ "appId": "tracker" })).await["connect"].take();
    assert_eq!(link["origin"], "https://tools.example.com");
    assert!(link["url"].as_str().unwrap().starts_with("https://tools.example.com/team/console/connect/"));
}

#[tokio::test]
async fn a_method_that_only_an_operator_can_set_up_gets_no_link() {
    let world = World::start().await;
    let url = world.tracker.url();
    let oauth = json!({ "key": "sso", "type": "oauth2_code", "authorizationUrl": url, "tokenUrl": url });
    let shared = json!({ "key": "staff", "type": "bearer", "operatorProvided": true });
    world.patch("/apps/tracker", json!({ "auth": [oauth, shared] })).await.ok();
    let connect =
        async |key: &str| world.call("main", CONNECT, json!({ "appId": "tracker", "authKey": key })).await;

    let unavailable = json!({
        "status": "unavailable", "connect": null, "authType": "oauth2_code", "reason": "host_config_missing",
        "requiresHostConfig": ["clientId", "clientSecret", "redirectUri"], "fixableBy": "operator",
    });
    assert_holds(&connect("sso").await, unavailable.clone());
    assert_holds(&connect("staff").await, json!({ "status": "no_user_action", "connect": null }));

    let (path, client) =
        ("/apps/tracker/oauth-clients/sso", json!({ "clientId": "me", "clientSecret": SECRET }));
    assert_eq!(
        Reply::of(world.request(Method::PUT, path).json(&client)).await.ok()["oauthClients"],
        json!(["sso"])
    );
    assert_eq!(connect("sso").await["status"], "link_issued");
    world.delete(path).await.ok();
    assert_holds(&connect("sso").await, unavailable);

    for (arguments, code) in [
        (json!({ "appId": "tracker" }), "ambiguous_auth_method"),
        (json!({ "appId": "tracker", "authKey": "other" }), "unknown_auth_method"),
        (json!({ "appId": "absent" }), "unknown_app"),
        (json!({ "appId": "@w6w/http" }), "forbidden_internal_app"),
    ] {
        assert_eq!(world.fail("main", CONNECT, arguments).await["code"], code);
    }
}

#[tokio::test]
async fn a_connection_goes_through_its_states_under_one_id() {
    let world = World::start().await;
    let (id, _) = world.create("/apps/tracker/connections", json!({ "label": "Mine" })).await;
    let path = format!("/connections/{id}");
    let state = async || -> Value {
        world.call("main", "w6w_list_apps", json!({})).await["apps"][0]["connection"]["items"][0]["state"]
            .take()
    };
    let act = async |verb: &str| world.post(&format!("{path}/{verb}"), json!({})).await.ok();
    assert_eq!(state().await, "pending");
    assert_eq!(act("link").await["singleUse"], true);

    world.patch(&path, json!({ "credentials": { "token": "wrong one" } })).await.ok();
    assert_eq!(state().await, "connected");
    world.fail("main", "w6w_invoke", json!({ "ref": "app:tracker#me" })).await;
    assert_eq!(state().await, "needs_refresh");
    assert_holds(&act("test").await, json!({ "verdict": "rejected", "connection": { "lastTestOk": false } }));
    assert_eq!(state().await, "broken");
    world.patch(&path, json!({ "credentials": { "token": SECRET } })).await.ok();
    assert_holds(
        &act("test").await,
        json!({ "verdict": "passed", "message": null, "connection": { "label": "Mine" } }),
    );
    act("revoke").await;
    assert_eq!(state().await, "revoked");
    assert_eq!(world.delete(&path).await.ok(), json!({ "id": id, "deleted": true }));
    assert_eq!(world.get(&path).await.refusal(), (404, "unknown_connection"));
}

#[tokio::test]
async fn a_connection_is_private_until_it_is_shared_and_stays_its_owners() {
    let (world, id) = World::connected().await;
    let (member, path) = (world.client(&["--role", "member"]).await, format!("/connections/{id}"));
    let call = json!({ "ref": format!("{id}#me") });
    assert_eq!(member.fail("main", "w6w_invoke", call.clone()).await["code"], "unknown_connection");
    assert_eq!(member.get("/connections").await.ok(), json!({ "connections": [] }));

    world.patch(&path, json!({ "shared": true })).await.ok();
    member.call("main", "w6w_invoke", call).await;
    assert_eq!(
        column(&member.get("/connections?appId=tracker").await.ok()["connections"], "id"),
        json!([id])
    );
    assert_eq!(member.delete(&path).await.refusal(), (403, "not_owner"));
}

#[tokio::test]
async fn a_provider_that_stops_granting_fails_the_refresh_and_new_connections() {
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let address = listener.local_addr().unwrap().to_string();
    let granted = Arc::new(AtomicBool::new(false));
    let provider = axum::Router::new().fallback(async move || {
        let status =
            if granted.swap(true, Ordering::Relaxed) { StatusCode::BAD_GATEWAY } else { StatusCode::OK };
        let token = r#"{"access_token": "not-the-apps", "token_type": "bearer"}"#;
        (status, [("content-type", "application/json")], token)
    });
    tokio::spawn(axum::serve(listener, provider).into_future());
    let world = World::with_flags(&["--allow-egress", &address]).await;
    let method = json!({ "key": "token", "type": "oauth2_client_credentials", "tokenUrl": format!("http://{address}") });
    world.patch("/apps/tracker", json!({ "auth": [method] })).await.ok();
    let client = json!({ "credentials": { "clientId": "me", "clientSecret": "client-secret" } });
    world.post("/apps/tracker/connections", client.clone()).await.ok();

    let failure = world.fail("main", "w6w_invoke", json!({ "ref": "app:tracker#me" })).await;
    assert_holds(&failure, json!({ "code": "refresh_failed", "httpStatus": 502 }));
    assert_eq!(world.post("/apps/tracker/connections", client).await.refusal(), (502, "oauth_failed"));
}
