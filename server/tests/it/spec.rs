//! The spec against what is made from it, and against the platform.

use std::fs;

use toolspec::ToolError;
use toolspec_api::API;
use toolspec_api::errors::{StoreFull, StoreUnavailable};
use toolspec_server_access::SCOPE_DOMAINS;
use toolspec_server_store::Outage;
use toolspec_server_store::testing::fresh;

use crate::harness::platform_on;

#[test]
fn generated_files_and_marked_regions_are_current() {
    toolspec_codegen::assert_current("../spec");
}

#[test]
#[should_panic(expected = "generated/listings/workspace.json")]
fn a_stale_generated_file_is_named() {
    let project = tempfile::tempdir().unwrap();
    let spec = project.path().join("spec");
    fs::create_dir(&spec).unwrap();
    for file in fs::read_dir("../spec").unwrap().map(Result::unwrap) {
        fs::copy(file.path(), spec.join(file.file_name())).unwrap();
    }
    toolspec_codegen::Project::open(&spec).unwrap().generate().unwrap();
    let edited =
        fs::read_to_string("../spec/projects.yaml").unwrap().replace("maxLength: 100", "maxLength: 99");
    fs::write(spec.join("projects.yaml"), edited).unwrap();
    toolspec_codegen::assert_current(spec);
}

#[tokio::test]
async fn the_specs_examples_hold() {
    let (_store, place) = fresh().await;
    let platform = platform_on(&place).await;
    let first = platform.access.bootstrap().await.unwrap().unwrap();
    let ran = toolspec::testing::run_examples(&platform.server().build(), Some(first.token.expose())).await;
    assert_ne!(ran, 0);
}

#[test]
fn every_scope_in_the_spec_can_be_given_to_a_key() {
    let of_operations = API.operations().flat_map(|operation| operation.behavior.scopes);
    for scope in of_operations.chain(API.families.iter().flat_map(|family| family.behavior.scopes)) {
        let (domain, action) = scope.split_once(':').expect(scope);
        assert!(SCOPE_DOMAINS.contains(&domain) && ["read", "write"].contains(&action), "{scope}");
    }
}

/// Pages and webhooks answer without the API, so the store has a copy of these.
#[test]
fn an_outage_has_the_code_and_status_of_the_specs_error() {
    for (outage, declared) in [
        (Outage::Full, StoreFull {}.into_failure()),
        (Outage::Unavailable, StoreUnavailable { retry_after_seconds: 1 }.into_failure()),
    ] {
        assert_eq!(outage.code(), (declared.code(), declared.status()));
    }
}

#[test]
fn no_route_for_keys_or_members_is_open_to_console_tools() {
    let routes = API.operations().filter_map(|operation| operation.route.as_ref());
    let guarded: Vec<_> = routes
        .filter(|route| route.path.starts_with("/keys") || route.path.starts_with("/members"))
        .collect();
    assert!(!guarded.is_empty() && guarded.iter().all(|route| !route.console), "{guarded:#?}");
}

/// The lint `absent-tool` holds this for what a surface lists. It cannot know that the console shows routes.
#[test]
fn no_surface_names_a_tool_that_it_lacks() {
    let checked = toolspec_codegen::load("../spec").unwrap();
    assert!(checked.warnings.diagnostics.is_empty(), "{}", checked.warnings);
    let model = checked.model;
    let console = model.surfaces.iter().find(|surface| surface.key == "console").unwrap();
    let absent: Vec<_> =
        model.tools().into_keys().filter(|name| !console.tools.iter().any(|own| own == name)).collect();
    for (_, operation) in
        model.operations().filter(|(_, one)| one.route.as_ref().is_some_and(|route| route.console))
    {
        let errors = operation.behavior.errors.iter().map(|code| &model.errors[code]);
        for text in
            errors.flat_map(|error| [&error.message, &error.next_action]).chain(&operation.description)
        {
            let mut words = text.split(|one: char| !one.is_alphanumeric() && one != '_');
            assert_eq!(words.find(|word| absent.contains(word)), None, "{}: {text}", operation.name);
        }
    }
}
