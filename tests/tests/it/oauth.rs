//! A server behind an OAuth provider, and what a web page gets from it.

#[allow(dead_code, reason = "the issuer's own tests use more of it")]
#[path = "../../../oauth/tests/it/provider.rs"]
mod provider;

use serde_json::json;
use tokio::sync::{Semaphore, mpsc};
use toolspec::Service;
use toolspec::oauth::OAuth;
use toolspec_tests::{App, Notes, Shapes, Shelf, Trials};

use self::provider::Provider;
use crate::fixture::{Fixture, listen};
use crate::http::Request;

/// As behind a proxy that serves it under a path.
const URL: &str = "https://notes.example.com/api";

#[tokio::test]
async fn a_refusal_leads_to_the_provider_and_its_token_opens_the_surface_that_it_names() {
    let (provider, (listener, port)) = (Provider::start().await, listen().await);
    let trials = Trials { gate: Semaphore::new(0).into(), events: mpsc::unbounded_channel().0 };
    let shelf = Shelf { trials: trials.clone(), loans: 0.into(), terms: <_>::default() };
    let app = App { notes: Notes { known: "n1" }, shapes: Shapes, shelf, trials, library: <_>::default() };
    let server = app.server(OAuth::new(provider.url.parse().unwrap(), URL)).build();
    tokio::spawn(async move { axum::serve(listener, server.router()).await });
    let search =
        json!({ "jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": { "name": "note_search" } });
    let call = |path| Request::new(port, "POST", path).json(&search);

    let place = "/.well-known/oauth-protected-resource/exact/mcp";
    let challenge =
        format!(r#"Bearer error="invalid_token", resource_metadata="{URL}{place}", scope="notes:read""#);
    assert_eq!(call("/exact/mcp").send().await.headers["www-authenticate"], challenge);
    let metadata = Request::new(port, "GET", place).send().await.json();
    assert_eq!(metadata["resource"], format!("{URL}/exact/mcp"));
    assert_eq!(metadata["authorization_servers"], json!([provider.url]));
    assert_eq!(metadata["scopes_supported"], json!(["notes:read"]));
    let open =
        Request::new(port, "GET", "/.well-known/oauth-protected-resource/open/mcp").send().await.json();
    assert_eq!(open["resource"], format!("{URL}/open/mcp"));
    assert_eq!(open.get("scopes_supported"), None);

    for (audience, scope, statuses) in [
        ("/exact/mcp", "openid notes:write", [200, 401, 401]),
        ("", "notes:read", [200; 3]),
        ("/", "other:read", [403; 3]),
        ("2", "notes:read", [401; 3]),
    ] {
        let token = provider.token(1, json!({ "aud": format!("{URL}{audience}"), "scope": scope }));
        let requests = [call("/exact/mcp"), call("/mcp"), Request::new(port, "GET", "/notes/n1")];
        for (request, status) in requests.into_iter().zip(statuses) {
            assert_eq!(request.token(&token).send().await.status, status, "{audience} {scope}");
        }
    }
}

#[tokio::test]
async fn a_preflight_needs_no_token_and_is_answered_for_allowed_origins_alone() {
    let site = "https://app.example.com";
    let fixture = Fixture::with("n1", |server| server.allow_origin(&site.parse().unwrap())).await;
    for (path, methods) in [("/mcp", "POST"), ("/notes/n1", "GET, PATCH, DELETE")] {
        let preflight = Request::new(fixture.port, "OPTIONS", path)
            .header("access-control-request-method", "POST")
            .header("access-control-request-headers", "authorization, mcp-param-region");
        let allowed = preflight.clone().header("origin", site).send().await;
        let granted = ["origin", "methods", "headers"]
            .map(|what| &allowed.headers[&format!("access-control-allow-{what}")]);
        assert_eq!(allowed.status, 204);
        assert_eq!(granted, [site, methods, "authorization, mcp-param-region"]);
        let refused = preflight.header("origin", "https://other.example.com").send().await;
        assert!(refused.status >= 400 && !refused.headers.contains_key("access-control-allow-origin"));
    }
    let stranger = Request::new(fixture.port, "POST", "/mcp").header("origin", site).send().await;
    assert_eq!((stranger.status, stranger.headers["access-control-allow-origin"].as_str()), (401, site));
    assert!(stranger.headers["access-control-expose-headers"].contains("www-authenticate"));
}
