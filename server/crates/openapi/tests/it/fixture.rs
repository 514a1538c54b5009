//! Small documents, and requests as text.

use serde_json::Value;
use toolspec_server_action::{Action, Auth, Call, Credential, Overrides, RequestError};
use toolspec_server_openapi::{Imported, NoteKind, Options, import};

/// An OpenAPI 3.0 document with these top-level fields.
pub fn document(rest: &str) -> String {
    format!("openapi: 3.0.3\nservers: [{{url: 'https://api.test'}}]\n{rest}")
}

pub fn load_with(text: &str, options: &Options) -> Imported {
    let imported = import(text.as_bytes(), options, |_| {}).unwrap();
    for action in &imported.app.actions {
        for schema in [&action.input_schema].into_iter().chain(&action.output_schema) {
            let schema = &schema.value();
            jsonschema::draft202012::new(schema).unwrap_or_else(|error| panic!("{error} in {schema}"));
        }
    }
    let stored = serde_json::to_string(&imported.app).unwrap();
    assert_eq!(imported.app, serde_json::from_str(&stored).unwrap());
    imported
}

pub fn load(rest: &str) -> Imported {
    load_with(&document(rest), &Options::default())
}

/// A document of one operation, such as `get /pets`.
pub fn one(route: &str, operation: &str) -> Imported {
    let (method, path) = route.split_once(' ').unwrap();
    load(&format!("paths:\n  '{path}':\n    {method}: {{{operation}}}"))
}

pub fn keys(action: &Action) -> Vec<&str> {
    action.params.iter().map(|param| param.key.as_str()).collect()
}

/// The parameter, or else the place, of each note of this kind.
pub fn noted(imported: &Imported, kind: NoteKind) -> Vec<&str> {
    let notes = imported.report.notes.iter().filter(|note| note.kind == kind);
    notes.map(|note| note.parameter.as_ref().unwrap_or(&note.at).as_str()).collect()
}

/// Calls the first action. `call` may hold `params`, `overrides`, and `auth` with `credential`.
pub fn try_call(imported: &Imported, call: Value) -> Result<String, RequestError> {
    let app = &imported.app;
    let params = call["params"].as_object().cloned().unwrap_or_default();
    let overrides: Option<Overrides> = serde_json::from_value(call["overrides"].clone()).unwrap();
    let credential: Option<Credential> = serde_json::from_value(call["credential"].clone()).unwrap();
    let scheme = call["auth"].as_str().map(|key| &app.auth_method(key).unwrap().scheme);
    let request = app.actions[0].request(&Call {
        base_url: app.base_url.as_ref(),
        overrides: overrides.as_ref(),
        auth: scheme.zip(credential.as_ref()).map(|(scheme, credential)| Auth { scheme, credential }),
        idempotency_key: call["idempotencyKey"].as_str(),
        ..Call::new(&params)
    })?;
    let mut headers: Vec<_> = request
        .headers
        .iter()
        .map(|(name, value)| format!("\n{name}: {}", String::from_utf8_lossy(value.as_bytes())))
        .collect();
    headers.sort();
    let url = request.url.as_str().trim_start_matches("https://api.test");
    let text =
        format!("{} {url}{}\n\n{}", request.method, headers.concat(), String::from_utf8_lossy(&request.body));
    Ok(text.trim_end().to_owned())
}

pub fn try_send(imported: &Imported, params: Value) -> Result<String, RequestError> {
    try_call(imported, serde_json::json!({ "params": params }))
}

pub fn send(imported: &Imported, params: Value) -> String {
    try_send(imported, params).unwrap()
}
