//! Turns a toolspec spec into Rust, JSON Schemas, listings, OpenAPI and docs.
//!
//! A project needs two calls. Its build.rs makes the Rust, and one test keeps the checked-in files current:
//!
//! ```no_run
//! toolspec_codegen::build("spec"); // in build.rs
//! toolspec_codegen::assert_current("spec"); // in a test
//! ```
//!
//! Underneath is a pipeline of pure steps: [`Sources`] are [`check()`]ed into a [`Model`], which
//! [`render`] turns into files through the emitters in [`emit`].
//!
//! ```
//! use toolspec_codegen::{Sources, Wanted, check, render};
//!
//! let mut sources = Sources::new("spec");
//! sources.insert("toolspec.yaml", "{ format: 1, surfaces: { main: { groups: [clock] } } }");
//! sources.insert("clock.yaml", "{ group: clock, tools: { clock.now: { effect: read, output: text } } }");
//! let files = render(&check(&sources)?.model, Wanted::Generated);
//! assert!(files["listings/main.json"].contains("clock_now"));
//! # Ok::<(), toolspec_codegen::Report>(())
//! ```

#![warn(missing_docs)]

mod artifacts;
mod build;
mod check;
mod diagnostic;
pub mod emit;
pub mod format;
pub mod model;
pub mod names;
mod project;
mod source;
mod yaml;

pub use artifacts::{Files, Wanted, render};
pub use build::build;
pub use diagnostic::{Diagnostic, Place, Report, Severity};
pub use model::Model;
pub use project::{Change, Project, assert_current};
pub use source::{FileError, Sources};

/// The version of the spec language that this crate reads.
pub const FORMAT: u64 = 1;

/// Why a spec could not be used.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A file could not be read or written.
    #[error(transparent)]
    File(#[from] FileError),
    /// The spec has errors.
    #[error(transparent)]
    Spec(#[from] Report),
}

/// A spec without errors.
#[derive(Clone, Debug)]
pub struct Checked {
    /// What it declares.
    pub model: Model,
    /// Its warnings.
    pub warnings: Report,
}

/// Checks a spec. The report of a failure holds every error, and the warnings too.
pub fn check(sources: &Sources) -> Result<Checked, Report> {
    match check::check(sources, check::Depth::Full) {
        (Some(model), warnings) => Ok(Checked { model, warnings }),
        (None, report) => Err(report),
    }
}

/// Reads and checks the spec in `folder`.
pub fn load(folder: impl AsRef<std::path::Path>) -> Result<Checked, Error> {
    Ok(check(&Sources::read(folder.as_ref())?)?)
}

/// Reads the spec in `folder` as a build does: without checking budgets, or looking for warnings.
pub fn load_model(folder: impl AsRef<std::path::Path>) -> Result<Model, Error> {
    Ok(check_model(&Sources::read(folder.as_ref())?)?)
}

/// Checks a spec as [`load_model`] does.
pub fn check_model(sources: &Sources) -> Result<Model, Report> {
    let (model, report) = check::check(sources, check::Depth::Build);
    model.ok_or(report)
}
