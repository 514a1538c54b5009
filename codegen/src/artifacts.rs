//! The one pure function from a model to files. build.rs, `generate` and `check` all go through it.

use std::collections::BTreeMap;
use std::path::Path;

use crate::emit;
use crate::model::Model;
use crate::source::FileError;

/// Text files, by `/`-separated path.
pub type Files = BTreeMap<String, String>;

/// Which files to render.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    /// `api.rs`, for `OUT_DIR`.
    Rust,
}

/// Renders a model. The result is the same on every machine.
pub fn render(model: &Model, wanted: Wanted) -> Files {
    match wanted {
        Wanted::Rust => Files::from([("api.rs".to_owned(), emit::rust::emit(model))]),
    }
}

/// Leaves an equal file alone, so that nothing that depends on it is rebuilt.
pub(crate) fn write_if_changed(path: &Path, text: &str) -> Result<(), FileError> {
    if std::fs::read(path).is_ok_and(|old| old == text.as_bytes()) {
        return Ok(());
    }
    let folder = path.parent().map_or(Ok(()), std::fs::create_dir_all);
    folder.and_then(|()| std::fs::write(path, text)).map_err(FileError::during("write", path))
}
