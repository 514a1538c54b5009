//! Auth methods, and where credentials go.

use serde_json::json;
use toolspec_server_action::AuthScheme;
use toolspec_server_openapi::{NoteKind, Options};

use crate::fixture::{document, keys, load, load_with, noted, try_call, try_send};

const SCHEMES: &str = "
paths: {/x: {get: {parameters: [{name: x-key, in: header, required: true}]}}}
components:
  securitySchemes:
    header: {type: apiKey, in: header, name: X-Key}
    query: {type: apiKey, in: query, name: key}
    cookie: {type: apiKey, in: cookie, name: sid}
    bearer: {type: http, scheme: Bearer}
    basic: {type: http, scheme: basic}
    digest: {type: http, scheme: digest}
    implicit: {type: oauth2, flows: {implicit: {authorizationUrl: 'https://id.test'}}}
    script: {type: oauth2, flows: {authorizationCode: {authorizationUrl: 'javascript:x', tokenUrl: /t}}}
    oauth:
      type: oauth2
      flows:
        clientCredentials: {tokenUrl: /token, scopes: {read: Read}}
        authorizationCode: {authorizationUrl: 'https://id.test/a', tokenUrl: /token}
";

#[test]
fn security_schemes_become_auth_methods_or_are_reported() {
    let imported = load(SCHEMES);
    let scheme = |key| imported.app.auth_method(key).map(|method| &method.scheme);
    let client = AuthScheme::Oauth2ClientCredentials {
        token_url: "https://api.test/token".into(),
        scopes: vec!["read".into()],
    };
    assert!(matches!(scheme("oauth"), Some(AuthScheme::Oauth2Code { .. })));
    assert_eq!(scheme("oauth_client_credentials"), Some(&client));
    assert_eq!((scheme("digest"), scheme("script")), (None, Some(&AuthScheme::Bearer)));
    assert_eq!(
        noted(&imported, NoteKind::Auth),
        ["digest", "implicit", "script"].map(|key| format!("security scheme {key}"))
    );
    assert_eq!(noted(&imported, NoteKind::CredentialParameter), ["x-key"]);
}

#[test]
fn auth_is_applied_after_overrides() {
    let imported = load(SCHEMES);
    let token = json!({ "token": "t+1\n" });
    let header = |name: &str, value: &str| json!({ "headers": { name: value } });
    for (auth, credential, overrides, expected) in [
        ("header", &json!({ "apiKey": "k" }), header("x-KEY", "mine"), "\nx-key: k"),
        ("query", &token, json!({ "query": { "key": ["mine", "too"] } }), "?key=t%2B1"),
        ("cookie", &token, header("Cookie", "sid=mine; a=1"), "\ncookie: a=1; sid=t+1"),
        ("bearer", &token, header("Authorization", "mine"), "\nauthorization: Bearer t+1"),
        ("oauth", &token, json!({ "headers": { "Authorization": null } }), "\nauthorization: Bearer t+1"),
        ("basic", &json!({ "username": "a", "password": "b" }), json!({}), "\nauthorization: Basic YTpi"),
    ] {
        let sent =
            try_call(&imported, json!({ "auth": auth, "credential": credential, "overrides": overrides }));
        assert_eq!(sent.unwrap(), format!("GET /x{expected}"));
    }
    let mismatched = try_call(&imported, json!({ "auth": "basic", "credential": token }));
    assert_eq!(mismatched.unwrap_err().code(), "credential_invalid");
}

#[test]
fn a_parameter_that_carries_the_token_is_filled_from_the_connection() {
    let options = Options { auth: vec!["bearer".parse().unwrap()], ..Options::default() };
    for (place, expected) in [("query", "/x?token=T"), ("header", "\ntoken: T"), ("formData", "\n\ntoken=T")]
    {
        let parameter =
            format!("{{name: token, in: {place}, required: true, description: Authentication token}}");
        let text =
            format!("swagger: '2.0'\nhost: api.test\npaths: {{/x: {{post: {{parameters: [{parameter}]}}}}}}");
        let imported = load_with(&text, &options);
        assert!(keys(&imported.app.actions[0]).is_empty());
        let overrides = json!({ "query": { "token": (place == "query").then_some("mine") } });
        let call = json!({ "auth": "bearer", "credential": { "token": "T" }, "overrides": overrides });
        let sent = try_call(&imported, call).unwrap();
        assert!(sent.contains(expected) && sent.contains("Bearer T") && !sent.contains("mine"), "{sent}");
        assert!(
            try_send(&imported, json!({ "token": "x" }))
                .unwrap_err()
                .to_string()
                .contains("from the connection")
        );
    }
}

#[test]
fn a_token_that_is_data_stays_a_parameter_unless_the_importer_names_it() {
    let text =
        document("paths: {/x: {get: {parameters: [{name: token, in: query, description: The next page}]}}}");
    let mut options = Options { auth: vec!["bearer".parse().unwrap()], ..Options::default() };
    assert_eq!(keys(&load_with(&text, &options).app.actions[0]), ["token"]);
    options.credential_params = Some(vec!["token".into()]);
    assert!(keys(&load_with(&text, &options).app.actions[0]).is_empty());
}

#[test]
fn an_authorization_parameter_without_a_scheme_becomes_an_auth_method() {
    let imported =
        load("paths: {/x: {get: {parameters: [{name: Authorization, in: header, required: true}]}}}");
    let sent = try_call(&imported, json!({ "auth": "authorization", "credential": { "apiKey": "Key 1" } }));
    assert_eq!(sent.unwrap(), "GET /x\nauthorization: Key 1");
}
