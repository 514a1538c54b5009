//! `toolspec check` and `toolspec generate`.

use serde_json::json;

use crate::{Folder, NOTES};

#[test]
fn check_fails_until_generate_has_run_and_again_after_an_edit() {
    let folder = Folder::with_spec();
    assert_eq!((folder.run("check").status, folder.run("check --spec-only").status), (1, 0));
    assert!(folder.run("generate").stdout.contains("wrote generated/openapi.json"));
    assert_eq!(folder.run("check").status, 0);

    folder.write("spec/notes.yaml", &NOTES.replace("Reads a note.", "Shows a note."));
    let run = folder.run("check");
    assert_eq!(run.status, 1);
    for expected in ["generated/listings/main.json", "`note_get`", "run `toolspec generate`"] {
        assert!(run.stderr.contains(expected), "{run:?}");
    }
}

#[test]
fn generated_files_go_beside_a_spec_that_stands_elsewhere() {
    let folder = Folder::with_spec();
    folder.write("api/v2/toolspec.yml", "format: 1\nsurfaces: { main: {} }");
    assert!(folder.run("generate --spec api/v2/").stdout.contains("wrote api/generated/model.json"));
    assert_eq!(folder.run("--spec api/v2 check").status, 0);
}

#[test]
fn findings_as_json_give_each_error_its_place() {
    let folder = Folder::with_spec();
    folder.write("spec/notes.yaml", &NOTES.replace("string", "strng"));
    let run = folder.run("check --format json");
    let verdict = run.json();
    assert_eq!((run.status, &verdict["ok"], &verdict["errors"]), (1, &json!(false), &json!(3)));
    let first = &verdict["diagnostics"][0];
    assert_eq!(
        [&first["file"], &first["line"], &first["column"]],
        [&json!("spec/notes.yaml"), &json!(3), &json!(70)]
    );
    assert_eq!(first["help"], "did you mean `string`?");
    assert_eq!((folder.run("generate").status, folder.run("list").status), (1, 1));
}

#[test]
fn a_warning_fails_the_check_only_on_request() {
    let folder = Folder::with_spec();
    folder.write("spec/notes.yaml", &NOTES.replace("description: Reads a note.,", ""));
    let run = folder.run("check --spec-only");
    assert!(run.status == 0 && run.stderr.contains("warning[missing-description]"), "{run:?}");
    assert_eq!(folder.run("check --spec-only --deny-warnings").status, 1);
}

#[test]
fn wrong_usage_is_status_two() {
    let folder = Folder::with_spec();
    for arguments in ["", "check --fast", "check --spec nowhere", "list --surface nowhere"] {
        assert_eq!(folder.run(arguments).status, 2, "{arguments}");
    }
}

#[test]
fn a_command_outside_a_project_says_how_to_find_the_spec() {
    let folder = Folder(tempfile::tempdir().unwrap());
    for command in ["check", "generate", "list", "docs --out site"] {
        let run = folder.run(command);
        assert!(run.status == 2 && run.stderr.contains("--spec DIR"), "{command}: {run:?}");
    }
}
