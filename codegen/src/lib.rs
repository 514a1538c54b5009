//! Turns a toolspec spec into Rust, JSON Schemas, listings, OpenAPI and docs.

#![warn(missing_docs)]

mod artifacts;
mod build;
mod check;
mod diagnostic;
pub mod emit;
pub mod format;
pub mod model;
pub mod names;
mod source;
mod yaml;

pub use artifacts::{Files, Wanted, render};
pub use build::build;
pub use diagnostic::{Diagnostic, Place, Report, Severity};
pub use model::Model;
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
