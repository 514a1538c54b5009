//! The call that a build script makes.

use std::path::{Path, PathBuf};

use crate::Error;
use crate::artifacts::{self, Wanted};

/// Turns the spec in `folder` into `$OUT_DIR/api.rs`. Call it from build.rs:
///
/// ```no_run
/// toolspec_codegen::build("spec");
/// ```
///
/// Cargo runs it again only when something in `folder` changes. If the spec has errors, it prints them
/// all and fails the build. Budgets and warnings do not bear on the code, so they are left to
/// `toolspec check` and [`assert_current`](crate::assert_current).
pub fn build(folder: impl AsRef<Path>) {
    let folder = folder.as_ref();
    println!("cargo::rerun-if-changed={}", folder.display());
    let Some(out_dir) = std::env::var_os("OUT_DIR").map(PathBuf::from) else {
        fail("error: OUT_DIR is not set: call `toolspec_codegen::build` from a build script");
    };
    match write_rust(folder, &out_dir) {
        Ok(()) => {}
        Err(Error::Spec(report)) => fail(&report.to_string()),
        Err(error) => fail(&format!("error: {error}")),
    }
}

fn write_rust(folder: &Path, out_dir: &Path) -> Result<(), Error> {
    for (path, text) in artifacts::render(&crate::load_model(folder)?, Wanted::Rust) {
        artifacts::write_if_changed(&out_dir.join(path), &text)?;
    }
    Ok(())
}

/// Ends the build script without the noise of a panic.
fn fail(message: &str) -> ! {
    eprintln!("{message}");
    std::process::exit(1)
}
