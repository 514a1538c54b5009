//! `toolspec list`.

use crate::{Folder, ROOT};

#[test]
fn list_prints_the_first_surface_or_the_named_one() {
    let folder = Folder::with_spec();
    let names = |arguments| -> Vec<_> {
        folder.run(arguments).json()["tools"]
            .as_array()
            .unwrap()
            .iter()
            .map(|tool| tool["name"].clone())
            .collect()
    };
    assert_eq!(names("list"), ["note_get", "note_add"]);
    assert_eq!(names("list --surface reading"), ["note_get"]);
}

#[test]
fn sizes_are_the_bytes_that_a_budget_counts_and_show_even_when_it_is_passed() {
    let folder = Folder::with_spec();
    let bytes = folder.run("list").json().to_string().len();
    let with_budget = |bytes| {
        folder.write(
            "spec/toolspec.yaml",
            &ROOT.replace("[notes]", &format!("[notes], budget: {{ bytes: {bytes} }}")),
        );
        folder.run("check --spec-only").status
    };
    assert_eq!((with_budget(bytes), with_budget(bytes - 1)), (0, 1));
    assert_eq!(folder.run("list --sizes --format json").json()["bytes"], bytes);
    assert!(folder.run("list --sizes").stdout.lines().next().unwrap().ends_with("note_add"));
}
