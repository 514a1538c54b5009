//! An OpenAPI document: its app survives storing, and each action's request goes to the app's host.

use std::collections::HashSet;

use serde_json::{Map, Value, json};
use toolspec_contract::{Validator, schema};
use toolspec_server_action::{AppDefinition, BaseUrl, Call};
use toolspec_server_openapi::{Options, import};

use crate::repository::{as_seeds, contents, documents, within};

const BASE: &str = "https://api.example.com/";
const SMALL: [&str; 3] =
    ["fuzz/seeds/openapi", "server/src/demo/tasks.yaml", "server/tests/it/harness/tracker.yaml"];
const PATHS_A_DOCUMENT: usize = 15;

pub fn seeds() -> Vec<Vec<u8>> {
    let mut seeds = contents(&SMALL, None);
    for document in documents(&["examples/notes/generated/openapi.json"], Some("openapi")) {
        let paths = document["paths"].as_object().into_iter().flatten().take(PATHS_A_DOCUMENT);
        seeds.extend(as_seeds(paths.map(|(path, item)| excerpt(&document, path, item))));
    }
    seeds
}

/// A document with one path, and with what that refers to directly.
fn excerpt(document: &Value, path: &str, item: &Value) -> Value {
    let mut excerpt = json!({ "paths": { path: item } });
    let kept = ["openapi", "swagger", "servers", "host", "security", "securityDefinitions"];
    let kept = kept.into_iter().chain(["components/securitySchemes"]);
    let referred = within(item).into_iter().filter_map(|value| value["$ref"].as_str()?.strip_prefix("#/"));
    for pointer in kept.chain(referred).filter(|pointer| pointer.split('/').count() <= 3) {
        if let Some(value) = document.pointer(&format!("/{pointer}")) {
            *pointer.split('/').fold(&mut excerpt, |holder, key| &mut holder[key]) = value.clone();
        }
    }
    excerpt
}

pub fn run(bytes: &[u8]) -> bool {
    let Ok(imported) = import(bytes, &Options::default(), |_| {}) else { return false };
    let app = imported.app;
    let stored: AppDefinition = serde_json::from_str(&serde_json::to_string(&app).unwrap()).unwrap();
    assert_eq!(stored, app);
    assert_distinct(app.actions.iter().map(|action| action.key.as_str()));
    assert_distinct(app.auth.iter().map(|method| method.key.as_str()));

    let base: BaseUrl = BASE.parse().unwrap();
    for action in &app.actions {
        assert_distinct(action.params.iter().map(|param| param.key.as_str()));
        for schema in action.output_schema.iter().chain([&action.input_schema]) {
            // A pattern is in the app's own dialect. It is shown, and never compiled.
            let mut plain = schema.value();
            schema::walk_mut(&mut plain, &mut |node| {
                node.as_object_mut().and_then(|keywords| keywords.shift_remove("pattern"));
            });
            Validator::new(plain).unwrap_or_else(|error| panic!("{error} at {}: {schema:?}", error.pointer));
        }
        for value in [json!("a"), json!("/../@b?#\r\n"), json!([1, "é"]), json!({ "k": [null] })] {
            let params: Map<_, _> =
                action.params.iter().map(|one| (one.key.clone(), value.clone())).collect();
            if let Ok(request) = action.request(&Call { base_url: Some(&base), ..Call::new(&params) }) {
                assert!(request.url.as_str().starts_with(BASE), "{}", request.url);
            }
        }
    }
    true
}

#[track_caller]
fn assert_distinct<'a>(keys: impl Iterator<Item = &'a str>) {
    let mut seen = HashSet::new();
    keys.for_each(|key| assert!(seen.insert(key), "{key:?} is there twice"));
}
