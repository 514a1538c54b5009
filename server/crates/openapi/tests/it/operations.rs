//! Keys, effects, settings, and the report.

use std::collections::HashSet;

use serde_json::json;
use toolspec_server_action::{Effect, Settings};
use toolspec_server_openapi::{NoteKind, Options, import};

use crate::fixture::{document, keys, load, noted, one};

fn action_keys(ids: &[&str]) -> Vec<String> {
    let path = |id: &&str| format!("  '/p/{id}': {{get: {{operationId: '{id}'}}}}\n");
    let imported = load(&format!("paths:\n{}", ids.iter().map(path).collect::<String>()));
    imported.app.actions.iter().map(|action| action.key.to_string()).collect()
}

#[test]
fn keys_are_distinct_and_stay_the_same_when_operations_are_added() {
    let (long, longer) = ("x".repeat(90), "x".repeat(91));
    let ids = ["jobs/list", "jobs.list", "", &long];
    let before = action_keys(&ids);
    let after = action_keys(&[&["jobs_list", "jobs list", &longer][..], &ids].concat());
    assert_eq!((&after[3..], before[1].as_str()), (&before[..], "jobs.list"));
    assert_eq!(after.iter().collect::<HashSet<_>>().len(), 7);
    assert!(before[0].starts_with("jobs_list_") && before[2].starts_with("get_p_") && before[3].len() == 64);
}

#[test]
fn operations_that_share_an_id_keep_their_keys_when_reordered() {
    let key_of_get = |item: &str| {
        let actions = load(&format!("paths: {{/x: {{{item}}}}}")).app.actions;
        assert_ne!(actions[0].key, actions[1].key);
        actions.into_iter().find(|action| action.effect == Effect::Read).unwrap().key
    };
    let (get, delete) = ("get: {operationId: x}", "delete: {operationId: x}");
    assert_eq!(key_of_get(&format!("{get}, {delete}")), key_of_get(&format!("{delete}, {get}")));
}

#[test]
fn the_effect_comes_from_the_method_unless_a_gets_name_says_otherwise() {
    for (route, id, effect, idempotent) in [
        ("get /x", "listPets", Effect::Read, true),
        ("get /x", "getUpdate", Effect::Read, true),
        ("get /x", "repoPullRequest", Effect::Read, true),
        ("post /x", "a", Effect::Write, false),
        ("patch /x", "a", Effect::Write, false),
        ("put /x", "a", Effect::Write, true),
        ("delete /x", "a", Effect::Destructive, true),
        ("get /x", "auth.revoke", Effect::Destructive, false),
        ("get /x", "views_open", Effect::Destructive, false),
        ("get /auth.revoke", "", Effect::Destructive, false),
    ] {
        let imported = one(route, &format!("operationId: '{id}'"));
        let action = &imported.app.actions[0];
        assert_eq!((action.effect, action.idempotent), (effect, idempotent), "{route} {id}");
        let is_surprise = route.starts_with("get") && effect != Effect::Read;
        assert_eq!(noted(&imported, NoteKind::EffectChanged).len(), usize::from(is_surprise));
    }
}

#[test]
fn settings_correct_an_app_and_name_what_they_miss() {
    let mut app = one("post /search", "operationId: search").app;
    let settings = json!({
        "effects": { "search": "read", "gone": "write" },
        "auth": [{ "key": "staff", "type": "api_key", "name": "X-Key", "location": "header", "operatorProvided": true }],
        "errorWhen": { "path": "ok", "equals": false },
    });
    let unknown = app.apply(&serde_json::from_value::<Settings>(settings).unwrap());
    assert_eq!(unknown.iter().map(|action| action.0.as_str()).collect::<Vec<_>>(), ["gone"]);
    assert_eq!((app.actions[0].effect, app.actions[0].idempotent), (Effect::Read, true));
    assert!(app.auth_method("staff").unwrap().operator_provided && app.error_when.is_some());
}

const FLAWED: &str = "
paths:
  /fine/{id}:
    parameters: [{name: limit, in: query}, {name: stray, in: path}]
    get:
      parameters: [{name: limit, in: query, required: true}, {name: Host, in: header}, {name: odd, in: mind}]
    trace: {}
    put: {requestBody: {$ref: 'other.yaml#/Body'}}
    delete: {parameters: [{$ref: '#/loop'}]}
  /elsewhere: {$ref: 'other.yaml'}
  '@evil.test': {get: {}}
loop: {$ref: '#/loop'}
";

#[test]
fn what_cannot_be_mapped_is_reported_and_the_rest_imports() {
    let imported = load(FLAWED);
    let action = &imported.app.actions[0];
    assert_eq!((keys(action), action.params[0].required), (vec!["limit", "id"], true));
    assert_eq!(noted(&imported, NoteKind::ParameterSkipped), ["stray", "Host", "odd"]);
    assert_eq!(noted(&imported, NoteKind::Repaired), ["id"]);
    assert_eq!(noted(&imported, NoteKind::Unsupported), ["/elsewhere"]);
    let skipped = ["TRACE /fine/{id}", "PUT /fine/{id}", "DELETE /fine/{id}", "GET @evil.test"];
    assert_eq!(noted(&imported, NoteKind::OperationSkipped), skipped);
    let summary = imported.report.to_string();
    assert!(
        summary.starts_with("Imported 1 of 5 operations.") && summary.contains("bundle the files"),
        "{summary}"
    );
}

#[test]
fn progress_counts_every_operation() {
    let mut seen = Vec::new();
    import(document(FLAWED).as_bytes(), &Options::default(), |step| seen.push((step.done, step.total)))
        .unwrap();
    assert_eq!(seen, [(1, 5), (2, 5), (3, 5), (4, 5), (5, 5)]);
}

#[test]
fn the_title_is_one_sentence_and_the_description_keeps_the_rest() {
    let app = one("post /x", "summary: Create an issue. Dates lose their time., description: More.").app;
    assert_eq!(app.actions[0].title, "Create an issue");
    assert_eq!(app.actions[0].description, "Create an issue. Dates lose their time.\n\nMore.");
    assert_eq!(one("get /x", "operationId: listPets").app.actions[0].title, "List Pets");
}
