//! Snapshots of each kind of finding. A file in `tests/findings` holds a spec's files, each under a `## NAME`
//! line, and then what is reported. `UPDATE_EXPECT=1` rewrites the reports.

use expect_test::expect_file;
use toolspec_codegen::{Sources, check};

use crate::ROOT;

const REPORT: &str = "## findings\n";

#[test]
fn each_mistake_is_reported_at_its_line_and_column() {
    let cases: Vec<_> = std::fs::read_dir("tests/findings").unwrap().collect();
    assert!(!cases.is_empty());
    for case in cases {
        let path = case.unwrap().path().canonicalize().unwrap();
        let text = std::fs::read_to_string(&path).unwrap();
        let (spec, _) = text.split_once(REPORT).unwrap();
        let mut sources = Sources::new("spec");
        sources.insert("toolspec.yaml", ROOT);
        for (name, content) in spec.split("## ").filter_map(|file| file.split_once('\n')) {
            sources.insert(name, content);
        }
        let report = check(&sources).map_or_else(|report| report, |checked| checked.warnings);
        assert!(!report.diagnostics.is_empty(), "{} has no finding", path.display());
        expect_file![path].assert_eq(&format!("{spec}{REPORT}{report}\n"));
    }
}

#[test]
fn a_folder_without_a_root_file_says_what_it_lacks() {
    let report = check(&Sources::new("elsewhere")).unwrap_err();
    assert!(report.to_string().contains("there is no toolspec.yaml in `elsewhere`"), "{report}");
}

#[test]
fn a_long_description_and_a_long_listing_are_warnings_that_can_be_allowed() {
    let tools: String =
        (0..129).map(|n| format!("  t{n}: {{ effect: read, description: d{n} }}\n")).collect();
    let group = format!("tools:\n{tools}  long: {{ effect: read, description: {} }}\n", "x".repeat(2049));
    let codes = |root: &str| {
        let warnings = check(&crate::sources(root, &group)).unwrap().warnings;
        warnings.diagnostics.iter().map(|warning| warning.code).collect::<Vec<_>>()
    };
    assert_eq!(codes(ROOT), ["long-description", "many-tools"]);
    assert_eq!(codes(&format!("{ROOT}allow: [many-tools]")), ["long-description"]);
}

#[test]
fn a_value_or_a_key_in_prose_is_not_taken_for_a_tool() {
    let hits = |tool: &str, field: &str| {
        let input = format!("{{ id: {{ type: string, description: {field:?} }} }}");
        let group =
            format!("tools:\n  get_page: {{ effect: read, description: {tool:?}, input: {input} }}\n");
        check(&crate::sources(ROOT, &group)).unwrap().warnings.diagnostics.len()
    };
    assert_eq!(hits("The theme to use ('dark_blue'), for one of (\"get_all\", \"get_one\").", "An id."), 0);
    assert_eq!(hits("Reads.", "As in #get_r1. The keys `parent` and `get_count` are optional."), 0);
    assert_eq!(hits("Slower than get_pages. Or use the 'find_page' tool.", "An id from `get_site`."), 3);
}
