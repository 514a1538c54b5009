//! `toolspec init`. `.ci/install` runs the projects of an installed toolspec against a real client.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::json;

use crate::Folder;

fn read(folder: &Folder, name: &str) -> String {
    fs::read_to_string(folder.0.path().join(name)).unwrap()
}

fn checkout() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

#[test]
fn a_new_project_is_current_and_depends_on_this_checkout() {
    let folder = Folder::with_spec();
    assert_eq!(folder.run("init My_Server").status, 0);
    assert_eq!(folder.run("check --deny-warnings --spec My_Server/spec").status, 0);
    assert!(read(&folder, "My_Server/README.md").contains("`greet`"));
    let manifest = read(&folder, "My_Server/Cargo.toml");
    assert!(manifest.contains("name = \"my-server\""), "{manifest}");
    assert!(
        manifest.contains(&format!("toolspec = {{ path = {} }}", json!(checkout().join("runtime")))),
        "{manifest}"
    );
}

#[test]
fn flags_choose_another_toolspec() {
    let folder = Folder::with_spec();
    folder.run("init a --toolspec-git https://example.com/toolspec --toolspec-rev abc");
    assert!(
        read(&folder, "a/Cargo.toml")
            .contains(r#"toolspec = { git = "https://example.com/toolspec", rev = "abc" }"#)
    );
    folder.run("init b --toolspec-version 0.2");
    assert!(read(&folder, "b/Cargo.toml").contains(r#"toolspec-codegen = "0.2""#));
    assert!(folder.run("init c --toolspec-path spec").stderr.contains("holds no toolspec crates"));
}

#[test]
fn a_folder_name_that_cargo_would_refuse_is_adapted() {
    let folder = Folder::with_spec();
    for name in ["toolspec", "2fa", "type"] {
        assert!(folder.run(&format!("init {name}")).stdout.starts_with(&format!("made mcp-{name} ")));
    }
}

#[test]
fn nothing_is_written_if_a_file_is_in_the_way() {
    let folder = Folder::with_spec();
    folder.write("old/src/main.rs", "// mine");
    let run = folder.run("init old");
    assert!(run.status == 2 && run.stderr.contains("main.rs exists"), "{run:?}");
    assert_eq!(fs::read_dir(folder.0.path().join("old")).unwrap().count(), 1);
}

#[test]
fn an_import_gets_a_handler_to_fill_for_each_tool() {
    let folder = Folder::with_spec();
    folder.write("tools.json", &folder.run("list").stdout);
    assert_eq!(folder.run("init new --from tools.json").status, 0);
    assert_eq!(folder.run("check --spec new/spec").status, 0);
    let handlers = read(&folder, "new/src/note.rs");
    assert!(
        handlers.contains("todo!(\"note_get\")") && handlers.contains("todo!(\"note_add\")"),
        "{handlers}"
    );
}

#[test]
fn the_projects_of_real_listings_compile_without_a_warning() {
    let Some(corpus) = std::env::var_os("TOOLSPEC_CORPUS") else { return };
    let folder = Folder::with_spec();
    let files = Path::new(&corpus).join("tools").read_dir().unwrap().flatten();
    let mut listings: Vec<_> = files.map(|file| fs::read_to_string(file.path()).unwrap()).collect();
    assert!(!listings.is_empty());
    // Names that generated handlers use too.
    let awkward = ["context", "self", "type", "2fa", "general_tools", "result", "app"];
    listings.push(json!(awkward.map(|name| json!({ "name": name }))).to_string());
    for (number, listing) in listings.iter().enumerate() {
        folder.write("tools.json", listing);
        assert_eq!(folder.run(&format!("init p{number} --from tools.json")).status, 0);
        let project = folder.0.path().join(format!("p{number}"));
        fs::copy(checkout().join("Cargo.lock"), project.join("Cargo.lock")).unwrap();
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["check", "--quiet", "--all-targets"]).current_dir(project);
        // The workspace has built most dependencies already, with this profile.
        cargo.env("CARGO_TARGET_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).join(".."));
        let output = cargo.env("CARGO_PROFILE_DEV_DEBUG", "false").output().unwrap();
        assert!(
            output.status.success() && output.stderr.is_empty(),
            "{}",
            String::from_utf8_lossy(&output.stderr)
        );
    }
}
