//! What the compiler and cargo make of a user's project.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::layers::workspace;

/// After a change to a message, run this with `TRYBUILD=overwrite` and read the difference.
#[test]
fn each_mistake_is_a_compile_error_that_names_its_cause() {
    trybuild::TestCases::new().compile_fail("tests/ui/*.rs");
}

const ROOT_FILE: &str = "format: 1\nsurfaces:\n  main: { name: outside, groups: [greetings] }\n";
const GROUP_FILE: &str = "group: greetings\ntools:\n  greet: { description: Greets., effect: read }\n";
/// Its service is public and its handler is not, which the derive must allow.
const MAIN: &str = "
pub mod api { toolspec::include_api!(); }
use api::greetings::*;
struct Greetings;
impl GreetingsHandler for Greetings {
    async fn greet(&self, _: &toolspec::Context, _: Greet) -> Result<(), GreetError> { Ok(()) }
}
#[derive(toolspec::Service)]
#[service(api = api)]
pub struct App { greetings: Greetings }
fn main() {}
";

/// A project outside the workspace, as a user would lay it out.
fn write_project(project: &Path) {
    let manifest = format!(
        "[package]\nname = 'outside'\nedition = '2024'\n[workspace]\n[profile.dev]\ndebug = false\n\
         [dependencies]\ntoolspec.path = '{root}/runtime'\n\
         [build-dependencies]\ntoolspec-codegen.path = '{root}/codegen'\n",
        root = workspace().display()
    );
    let files = [
        ("Cargo.toml", &*manifest),
        ("Cargo.lock", &fs::read_to_string(workspace().join("Cargo.lock")).unwrap()),
        ("build.rs", "fn main() { toolspec_codegen::build(\"spec\"); }"),
        ("spec/toolspec.yaml", ROOT_FILE),
        ("spec/greetings.yaml", GROUP_FILE),
        ("src/main.rs", MAIN),
    ];
    for (name, text) in files {
        fs::create_dir_all(project.join(name).parent().unwrap()).unwrap();
        fs::write(project.join(name), text).unwrap();
    }
}

#[test]
fn invariant_2_only_a_spec_edit_reruns_the_build_script_and_a_tool_with_no_handler_fails_the_build() {
    let scratch = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let project = tempfile::tempdir_in(scratch).unwrap();
    let project = project.path();
    write_project(project);
    let check = || {
        // trybuild's folder, where the generator's dependencies are built already.
        let target = scratch.with_file_name("tests").join("trybuild");
        let mut cargo = Command::new(env!("CARGO"));
        cargo.current_dir(project).args(["check", "--offline", "--verbose", "--color=never", "--target-dir"]);
        let output = cargo.arg(target).env("CARGO_INCREMENTAL", "0").output().unwrap();
        (output.status.success(), String::from_utf8(output.stderr).unwrap())
    };
    let ran_script = |log: &str| {
        log.lines().any(|line| line.contains("outside-") && line.ends_with("build-script-build`"))
    };

    let (passed, log) = check();
    assert!(passed && ran_script(&log), "{log}");
    let count = |folder: &str| project.join(folder).read_dir().unwrap().count();
    assert_eq!([count("."), count("spec"), count("src")], [5, 2, 1], "the build wrote into the project");

    fs::create_dir(project.join("generated")).unwrap();
    fs::write(project.join("generated/model.json"), "stale").unwrap();
    fs::write(project.join("src/main.rs"), format!("{MAIN}// An edit.\n")).unwrap();
    let (passed, log) = check();
    assert!(passed && !ran_script(&log), "{log}");

    let added = "  wave.goodbye: { description: Waves., effect: read }\n";
    fs::write(project.join("spec/greetings.yaml"), [GROUP_FILE, added].concat()).unwrap();
    let (passed, log) = check();
    assert!(!passed && log.contains("missing: `wave_goodbye`"), "{log}");
}
