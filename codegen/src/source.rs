//! A spec's files, held in memory so that everything after reading them is a pure function.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

/// The most bytes that one file of a spec may hold.
const MAX_FILE_BYTES: u64 = 64 << 20;

/// A file or folder that could not be read or written.
#[derive(Debug, thiserror::Error)]
#[error("cannot {action} {}: {cause}", path.display())]
pub struct FileError {
    action: &'static str,
    path: PathBuf,
    cause: io::Error,
}

const READ_SPEC: &str = "read the spec folder";

impl FileError {
    /// Whether the spec's folder itself does not exist.
    pub fn is_missing_spec(&self) -> bool {
        self.action == READ_SPEC && self.cause.kind() == io::ErrorKind::NotFound
    }

    pub(crate) fn during(action: &'static str, path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self { action, path: path.to_owned(), cause }
    }
}

/// The files of one spec folder.
#[derive(Clone, Debug, Default)]
pub struct Sources {
    folder: String,
    files: BTreeMap<String, Vec<u8>>,
}

impl Sources {
    /// No files yet. Diagnostics show each path under `folder`.
    pub fn new(folder: impl Into<String>) -> Self {
        Self { folder: folder.into(), files: BTreeMap::new() }
    }

    /// Reads the YAML and JSON files in `folder` and below it, but for hidden ones.
    pub fn read(folder: &Path) -> Result<Self, FileError> {
        folder.read_dir().map_err(FileError::during(READ_SPEC, folder))?;
        let mut sources = Self::new(folder.to_string_lossy().replace('\\', "/"));
        for (name, path) in files_under(folder, Links::Follow, |_| true)? {
            if is_yaml(&name) || has_extension(&name, "json") {
                let read = path.metadata().and_then(|file| match file.len() {
                    ..=MAX_FILE_BYTES => std::fs::read(&path),
                    _ => Err(io::Error::other("it is over 64 MiB: split it into several files")),
                });
                sources.insert(name, read.map_err(FileError::during("read", &path))?);
            }
        }
        Ok(sources)
    }

    /// Adds a file, by its `/`-separated path inside the spec folder.
    pub fn insert(&mut self, path: impl Into<String>, bytes: impl Into<Vec<u8>>) {
        self.files.insert(path.into(), bytes.into());
    }

    pub(crate) fn folder(&self) -> &str {
        &self.folder
    }

    /// The files as text, in path order.
    pub(crate) fn decode(&self) -> Vec<File> {
        let decode = |(name, bytes): (&String, &Vec<u8>)| {
            let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
            let shown = format!("{}/{name}", self.folder.trim_end_matches('/'));
            File { name: name.clone(), shown, text: text.replace("\r\n", "\n"), malformed }
        };
        self.files.iter().map(decode).collect()
    }
}

/// One decoded file.
pub(crate) struct File {
    /// Its path inside the spec folder.
    pub name: String,
    /// Its path as diagnostics show it.
    pub shown: String,
    pub text: String,
    /// Whether some bytes were not text.
    pub malformed: bool,
}

/// A range of bytes in one of the decoded files.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Span {
    pub file: usize,
    pub start: usize,
    pub end: usize,
}

pub(crate) fn is_yaml(name: &str) -> bool {
    has_extension(name, "yaml") || has_extension(name, "yml")
}

pub(crate) fn has_extension(name: &str, extension: &str) -> bool {
    name.rsplit_once('.').is_some_and(|(_, found)| found.eq_ignore_ascii_case(extension))
}

/// What a walk does with symbolic links. One that leads to writing must skip them.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Links {
    Follow,
    Skip,
}

/// The files below `folder` that are not hidden, by `/`-separated relative path. Only subfolders that
/// `enter` allows are read.
pub(crate) fn files_under(
    folder: &Path,
    links: Links,
    enter: impl Fn(&Path) -> bool,
) -> Result<BTreeMap<String, PathBuf>, FileError> {
    let wanted = |entry: &walkdir::DirEntry| {
        let hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        !hidden && (!entry.file_type().is_dir() || enter(entry.path()))
    };
    let mut files = BTreeMap::new();
    for entry in WalkDir::new(folder)
        .min_depth(1)
        .follow_links(links == Links::Follow)
        .into_iter()
        .filter_entry(wanted)
    {
        match entry {
            Ok(entry) if entry.file_type().is_file() => {
                let relative = entry.path().strip_prefix(folder).unwrap_or(entry.path());
                let parts: Vec<_> = relative.iter().map(|part| part.to_string_lossy()).collect();
                files.insert(parts.join("/"), entry.into_path());
            }
            Ok(_) => {}
            // Editors leave dangling links as lock files, and these fail before the filter sees them.
            Err(error) if error.io_error().is_some_and(|cause| cause.kind() == io::ErrorKind::NotFound) => {}
            Err(error) => return Err(FileError::during("read", folder)(error.into())),
        }
    }
    Ok(files)
}
