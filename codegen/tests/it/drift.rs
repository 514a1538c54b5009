//! Finding and mending drift in a project on disk, and what a build script writes.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;
use toolspec_codegen::{Project, assert_current};

use crate::ROOT;

const README: &str = "We have <!-- toolspec:count tools -->0<!-- /toolspec --> tools.

<!-- toolspec:tools group=g -->
<!-- /toolspec -->
";

struct Folder(TempDir);

impl Folder {
    /// A project with one tool, and everything current.
    fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        folder.write("spec/toolspec.yaml", ROOT);
        folder.write("README.md", README);
        folder.tools(&["first"]);
        folder.project().generate().unwrap();
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn tools(&self, names: &[&str]) {
        let tool = |name: &&str| format!("  {name}: {{ effect: read, description: The {name}. }}\n");
        self.write(
            "spec/g.yaml",
            &format!("group: g\ntools:\n{}", names.iter().map(tool).collect::<String>()),
        );
    }

    fn project(&self) -> Project {
        Project::open(self.path("spec")).unwrap()
    }

    fn drift(&self) -> Vec<String> {
        let prefix = format!("{}/", self.0.path().display());
        let findings = self.project().drift().unwrap().diagnostics;
        findings.iter().map(|finding| finding.message.replace(&prefix, "")).collect()
    }
}

#[test]
fn a_tool_added_with_the_readme_left_alone_fails_and_names_the_file_and_the_tool() {
    let folder = Folder::new();
    assert_current(folder.path("spec"));
    folder.tools(&["first", "second"]);
    let expected = [
        "generated/listings/main.json is out of date: the spec has added `second`",
        "generated/model.json is out of date: the spec has added `second`",
        "generated/reference.md is out of date: the spec has added `second`",
        "generated/schemas/second.input.json is missing",
        "generated/schemas/second.output.json is missing",
        "this region of README.md is out of date: the spec has added `second`",
        "this region of README.md is out of date: the spec has added `second`",
    ];
    assert_eq!(folder.drift(), expected);
    let panic = std::panic::catch_unwind(|| assert_current(folder.path("spec"))).unwrap_err();
    let message = panic.downcast_ref::<String>().unwrap();
    assert!(message.contains("run `toolspec generate"));
    assert!(message.contains(&format!("Run the command in {}", env!("CARGO_MANIFEST_DIR"))), "{message}");

    folder.project().generate().unwrap();
    assert_eq!(folder.drift(), [""; 0]);
    assert!(
        folder
            .read("README.md")
            .starts_with("We have <!-- toolspec:count tools -->2<!-- /toolspec --> tools.")
    );
    assert_eq!(folder.project().generate().unwrap(), []);
}

#[test]
fn the_files_of_a_removed_tool_are_orphans_that_generate_removes() {
    let folder = Folder::new();
    folder.tools(&["other"]);
    assert!(
        folder
            .drift()
            .iter()
            .any(|finding| finding.starts_with("generated/schemas/first.input.json is orphaned"))
    );
    folder.project().generate().unwrap();
    assert!(!folder.path("generated/schemas/first.input.json").exists());
}

#[test]
fn a_generated_folder_that_another_tool_made_is_left_alone() {
    let folder = Folder::new();
    fs::remove_dir_all(folder.path("generated")).unwrap();
    folder.write("generated/api.pb.rs", "precious");
    assert!(folder.project().generate().unwrap_err().to_string().contains("api.pb.rs"));
    assert_eq!(folder.read("generated/api.pb.rs"), "precious");
}

#[test]
fn a_checkout_with_crlf_is_no_drift_and_a_page_keeps_its_line_breaks() {
    let folder = Folder::new();
    for name in ["README.md", "generated/model.json", "generated/reference.md"] {
        folder.write(name, &format!("\u{feff}{}", folder.read(name).replace('\n', "\r\n")));
    }
    assert_eq!(folder.drift(), [""; 0]);
    folder.tools(&["first", "second"]);
    folder.project().generate().unwrap();
    let page = folder.read("README.md");
    assert!(
        page.starts_with('\u{feff}') && page.contains("second") && !page.replace("\r\n", "").contains('\n')
    );
}

#[test]
fn regions_are_found_under_docs_but_not_in_code_or_in_other_projects() {
    let folder = Folder::new();
    let quoted =
        format!("````md\n```\n{README}````\n\n`<!-- toolspec:tools -->`\n\n    <!-- toolspec:errors -->\n");
    let untouched =
        [("GUIDE.md", quoted.as_str()), ("examples/a/README.md", README), ("docs/demo/README.md", README)];
    untouched.iter().for_each(|(name, text)| folder.write(name, text));
    folder.write("docs/demo/spec/toolspec.yaml", ROOT);
    folder.write("docs/guide/tools.md", README);
    folder.project().generate().unwrap();
    assert!(folder.read("docs/guide/tools.md").contains("(../../generated/reference.md#tool-first)"));
    untouched.iter().for_each(|(name, text)| assert_eq!(folder.read(name), *text));
}

#[test]
fn a_broken_region_is_reported_and_nothing_is_written() {
    let folder = Folder::new();
    let page = "<!-- toolspec:tools -->\nMy own text.\n\n<!-- toolspec:tools group=h --><!-- /toolspec -->\n";
    folder.write("README.md", page);
    assert_eq!(folder.drift(), ["this region is never closed", "unknown group `h`"]);
    assert!(folder.project().generate().is_err());
    assert_eq!(folder.read("README.md"), page);
}

/// The test runs itself again as the build script, since that reads its environment and may exit.
#[test]
fn a_build_script_writes_only_its_rust_and_only_when_that_changes() {
    if std::env::var_os("AS_BUILD_SCRIPT").is_some() {
        return toolspec_codegen::build("spec");
    }
    let folder = Folder::new();
    let build = || {
        let mut command = Command::new(std::env::current_exe().unwrap());
        command.args(["a_build_script_writes_only", "--nocapture"]).current_dir(folder.path(""));
        command.env("AS_BUILD_SCRIPT", "1").env("OUT_DIR", folder.path("out")).output().unwrap()
    };
    folder.tools(&["first", "second"]);
    let stale = folder.drift();
    let printed = String::from_utf8(build().stdout).unwrap();
    let directives: Vec<_> = printed.lines().filter_map(|line| Some(line.split_once("cargo:")?.1)).collect();
    assert_eq!(directives, [":rerun-if-changed=spec"]);
    let mut written = fs::read_dir(folder.path("out")).unwrap().map(|file| file.unwrap().path());
    assert!(written.all(|path| path.extension().unwrap() == "rs"));
    assert_eq!(folder.drift(), stale);
    assert!(folder.read("out/api.g.rs").contains("fn second("));

    let rust = fs::File::options().write(true).open(folder.path("out/api.rs")).unwrap();
    rust.set_modified(std::time::UNIX_EPOCH).unwrap();
    folder.write("spec/toolspec.yaml", &format!("# A comment.\n{ROOT}"));
    assert!(build().status.success());
    assert_eq!(rust.metadata().unwrap().modified().unwrap(), std::time::UNIX_EPOCH);

    folder.write("spec/g.yaml", "group: g\ntools: { a: { effect: reed } }");
    let failed = build();
    let complaint = String::from_utf8(failed.stderr).unwrap();
    assert!(
        !failed.status.success() && complaint.contains("spec/g.yaml:2:23") && !complaint.contains("panicked")
    );
}
