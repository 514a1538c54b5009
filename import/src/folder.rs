//! Writes new files into a folder, and never over an old one.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use toolspec_codegen::Files;

/// Why files were not written.
#[derive(Debug, thiserror::Error)]
pub enum WriteError {
    /// Something is in the way. Nothing was written.
    #[error("{} exists, and toolspec overwrites nothing. Name a new or empty folder", .0.display())]
    Occupied(PathBuf),
    /// The system refused.
    #[error("cannot write {}: {cause}", path.display())]
    File {
        /// The file or folder.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
}

/// Refuses a `folder` that holds any YAML file, since each would become a part of a spec that is put there.
pub fn ensure_no_spec(folder: &Path) -> Result<(), WriteError> {
    let is_yaml = |entry: &walkdir::DirEntry| {
        entry
            .path()
            .extension()
            .is_some_and(|end| end.eq_ignore_ascii_case("yaml") || end.eq_ignore_ascii_case("yml"))
    };
    let is_shown = |entry: &walkdir::DirEntry| !entry.file_name().as_encoded_bytes().starts_with(b".");
    let mut entries = walkdir::WalkDir::new(folder).min_depth(1).into_iter().filter_entry(is_shown).flatten();
    entries.find(is_yaml).map_or(Ok(()), |entry| Err(WriteError::Occupied(entry.into_path())))
}

/// Writes `files` under `folder`, unless one of them is there already.
pub fn write_new(folder: &Path, files: &Files) -> Result<(), WriteError> {
    if let Some(path) =
        files.keys().map(|name| folder.join(name)).find(|path| path.symlink_metadata().is_ok())
    {
        return Err(WriteError::Occupied(path));
    }
    for (name, text) in files {
        let path = folder.join(name);
        let written = fs::create_dir_all(path.parent().unwrap_or(folder))
            .and_then(|()| File::create_new(&path)?.write_all(text.as_bytes()));
        written.map_err(|cause| WriteError::File { path, cause })?;
    }
    Ok(())
}
