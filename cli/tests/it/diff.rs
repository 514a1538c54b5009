use std::process::Command;

use serde_json::json;

use crate::{Folder, NOTES};

impl Folder {
    fn git(&self, arguments: &str) {
        let identity =
            ["-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"];
        let output =
            Command::new("git").args(identity).args(arguments.split(' ')).current_dir(&self.0).output();
        assert!(output.as_ref().unwrap().status.success(), "{output:?}");
    }

    fn commit(&self) {
        self.git("add --all");
        self.git("commit --allow-empty -m step");
    }

    fn in_git() -> Self {
        let folder = Self::with_spec();
        folder.git("init");
        folder
    }

    fn raise_a_scope(&self) {
        self.write("spec/notes.yaml", &NOTES.replace("effect: read", "effect: read, scope: 'notes:write'"));
    }
}

#[test]
fn a_breaking_change_since_a_revision_fails_and_its_reverse_passes() {
    let folder = Folder::in_git();
    folder.commit();
    assert_eq!(folder.run("diff HEAD").stdout, "no changes\n");

    folder.raise_a_scope();
    let run = folder.run("diff HEAD");
    let text = "breaking    note_get scope: raised from notes:read to notes:write\n\n1 breaking\n";
    assert_eq!((run.status, run.stdout.as_str()), (1, text));

    folder.commit();
    assert_eq!(folder.run("diff HEAD~1:spec .").stdout, text);
    let run = folder.run("diff HEAD HEAD~1 --format json");
    let message = "lowered from notes:write to notes:read";
    let change = json!({ "impact": "compatible", "kind": "tool", "name": "note_get", "path": "scope", "message": message });
    let verdict = json!({ "ok": true, "breaking": 0, "compatible": 1, "wording": 0, "changes": [change] });
    assert_eq!((run.status, run.json()), (0, verdict));
}

#[test]
fn a_revision_from_before_the_spec_counts_as_empty() {
    let folder = Folder::in_git();
    let expect = |note: &str| {
        let run = folder.run("diff HEAD~1");
        assert!(
            run.status == 0 && run.stderr.contains(note) && run.stdout.contains("note_get: added"),
            "{run:?}"
        );
    };
    expect("HEAD~1 is before the first commit");
    folder.git("commit --allow-empty -m start");
    expect("HEAD~1 is before the first commit");
    folder.commit();
    expect("HEAD~1 has no spec in spec/");
    assert_eq!(folder.run("diff HEAD HEAD~1").status, 1);
}

#[test]
fn what_cannot_be_read_never_passes_as_empty() {
    let folder = Folder::in_git();
    folder.commit();
    folder.commit();
    folder.git("clone --no-local --depth=1 . shallow");
    folder.write("broken/toolspec.yaml", "format: 1\nsurfaces: 3\n");
    for (arguments, cause) in [
        ("diff mian", "`mian` is not a folder, a file, a URL or a git revision"),
        ("diff HEAD:tools.json", "HEAD has no tools.json"),
        ("diff HEAD~1 --spec shallow/spec", "shallow clone"),
        ("diff broken", "broken/toolspec.yaml:2"),
        ("diff HEAD HEAD~1 --spec elsewhere", "neither revision has a spec"),
    ] {
        let run = folder.run(arguments);
        assert!(run.status == 2 && run.stderr.contains(cause), "{run:?}");
    }
}

#[cfg(unix)]
#[test]
fn a_revision_is_read_as_its_folder_would_be() {
    let folder = Folder::in_git();
    std::fs::remove_file(folder.0.path().join("spec/notes.yaml")).unwrap();
    folder.write("shared/my nötes.YML", &format!("\u{feff}{}", NOTES.replace('\n', "\r\n")));
    folder.write("spec/.draft.yaml", "not: [a group");
    std::os::unix::fs::symlink("../shared", folder.0.path().join("spec/linked")).unwrap();
    folder.commit();
    let run = folder.run("diff HEAD");
    assert_eq!(run.stdout, "no changes\n", "{run:?}");
}

#[test]
fn a_listing_is_compared_with_a_surface_or_another_listing() {
    let folder = Folder::with_spec();
    folder.write("main.json", &folder.run("list").stdout);
    folder.write("reading.json", &folder.run("list --surface reading").stdout);
    assert_eq!(folder.run("diff main.json").stdout, "no changes\n");
    assert_eq!(folder.run("diff spec reading.json --surface reading").stdout, "no changes\n");
    let run = folder.run("diff main.json reading.json");
    assert_eq!((run.status, run.stdout.as_str()), (1, "breaking    note_add: removed\n\n1 breaking\n"));
}

#[test]
fn a_listings_control_characters_do_not_reach_the_terminal() {
    let folder = Folder::with_spec();
    folder.write("odd.json", &json!([{ "name": "a\u{1b}[2J\nb" }]).to_string());
    assert!(folder.run("diff odd.json").stdout.starts_with("breaking    a\\u{1b}[2J\\nb: removed\n"));
}
