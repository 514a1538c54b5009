//! Finds out whether cargo fetched these sources from git, so that `toolspec init` can depend on the same commit.

use std::fs::read_to_string;
use std::path::{Path, PathBuf};

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let package = std::env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from);
    if let Some((url, revision)) = package.as_deref().and_then(Path::parent).and_then(fetched_from) {
        println!("cargo::rustc-env=TOOLSPEC_BUILT_FROM_URL={url}");
        println!("cargo::rustc-env=TOOLSPEC_BUILT_FROM_REV={revision}");
    }
}

/// Cargo fetches into `git/db/NAME` and checks out into `git/checkouts/NAME/REV`. It tells a build script
/// of neither, but the record of the fetch ends with the URL.
fn fetched_from(checkout: &Path) -> Option<(String, String)> {
    let repository = checkout.parent()?;
    let checkouts = repository.parent().filter(|folder| folder.ends_with("git/checkouts"))?;
    let fetched =
        read_to_string(checkouts.with_file_name("db").join(repository.file_name()?).join("FETCH_HEAD"))
            .ok()?;
    let url = fetched.lines().next()?.split_whitespace().last()?;
    let head = read_to_string(checkout.join(".git/HEAD")).ok()?;
    let revision = match head.trim().strip_prefix("ref: ") {
        Some(branch) => read_to_string(checkout.join(".git").join(branch)).ok()?,
        None => head,
    };
    Some((url.to_owned(), revision.trim().to_owned()))
}
