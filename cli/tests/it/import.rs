//! `toolspec import`.

use std::fs;

use serde_json::json;

use crate::Folder;

#[test]
fn our_own_listing_comes_back_through_a_file() {
    let folder = Folder::with_spec();
    let listed = folder.run("list").stdout;
    folder.write("tools.json", &listed);
    assert_eq!(folder.run("import tools.json --out again").stdout, "wrote 2 tools in 1 group to again\n");
    assert_eq!(folder.run("list --spec again").stdout, listed);
}

#[test]
fn a_difference_is_printed_and_the_spec_passes_its_check() {
    let folder = Folder::with_spec();
    let schema = json!({ "properties": { "name": { "type": "string", "pattern": "^(?!tmp)[a-z]+$" } } });
    folder.write("tools.json", &json!([{ "name": "make", "inputSchema": schema }]).to_string());
    let run = folder.run("import tools.json --out new/spec");
    assert!(
        run.stdout.contains("`^(?!tmp)[a-z]+$` is not enforced") && run.stdout.contains("make input.name"),
        "{run:?}"
    );
    assert_eq!((run.status, folder.run("check --spec-only --spec new/spec").status), (0, 0));
}

#[test]
fn a_folder_that_holds_a_spec_is_left_alone() {
    let folder = Folder::with_spec();
    folder.write("tools.json", r#"[{"name": "ping"}]"#);
    folder.write("other/Toolspec.YML", "format: 1");
    for (out, files) in [("spec", 2), ("other", 1)] {
        let run = folder.run(&format!("import tools.json --out {out}"));
        assert!(run.status == 2 && run.stderr.contains("overwrites nothing"), "{run:?}");
        assert_eq!(fs::read_dir(folder.0.path().join(out)).unwrap().count(), files);
    }
}

#[test]
fn a_source_without_tools_writes_nothing() {
    let folder = Folder::with_spec();
    folder.write("empty.json", "[]");
    for (source, cause) in [("empty.json", "has no tools"), ("gone.json", "cannot read gone.json")] {
        let run = folder.run(&format!("import {source} --out new"));
        assert!(run.status == 2 && run.stderr.contains(cause), "{run:?}");
        assert!(!folder.0.path().join("new").exists());
    }
}
