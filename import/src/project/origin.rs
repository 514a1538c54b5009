//! Where a new project takes toolspec's crates from.

use std::path::{Path, PathBuf};

use serde_json::Value;

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// A source of toolspec's crates.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    /// A checkout of the repository.
    Checkout(PathBuf),
    /// A folder of unpacked packages, such as `toolspec-0.1.0`.
    Packages(PathBuf),
    /// A git repository.
    Git {
        /// Its URL.
        url: String,
        /// A commit. Without one, the head of its default branch.
        revision: Option<String>,
    },
    /// crates.io, at this version.
    Registry(String),
}

impl Origin {
    /// The checkout or the packages in `folder`, if it holds either.
    pub fn at(folder: &Path) -> Option<Self> {
        let folder = std::path::absolute(folder).ok()?;
        let origins = [Self::Checkout(folder.clone()), Self::Packages(folder)];
        origins.into_iter().find(|origin| {
            let holds =
                |package| origin.folder_of(package).is_some_and(|folder| folder.join("Cargo.toml").is_file());
            ["toolspec", "toolspec-codegen"].into_iter().all(holds)
        })
    }

    fn folder_of(&self, package: &str) -> Option<PathBuf> {
        match self {
            Self::Checkout(root) => Some(root.join(package.strip_prefix("toolspec-").unwrap_or("runtime"))),
            Self::Packages(root) => Some(root.join(format!("{package}-{VERSION}"))),
            Self::Git { .. } | Self::Registry(_) => None,
        }
    }

    /// The line of a manifest that depends on `package`.
    pub(super) fn dependency(&self, package: &str) -> String {
        // TOML's basic strings take JSON's escapes.
        let quoted = |text: &str| Value::from(text).to_string();
        let source = match self {
            Self::Registry(version) => quoted(version),
            Self::Git { url, revision: None } => format!("{{ git = {} }}", quoted(url)),
            Self::Git { url, revision: Some(revision) } => {
                format!("{{ git = {}, rev = {} }}", quoted(url), quoted(revision))
            }
            _ => format!(
                "{{ path = {} }}",
                quoted(&self.folder_of(package).unwrap_or_default().to_string_lossy())
            ),
        };
        format!("{package} = {source}")
    }

    /// Unpacked packages name each other by version alone, so a project must say where those are too.
    pub(super) fn patches(&self) -> String {
        let Self::Packages(_) = self else { return String::new() };
        let lines = ["toolspec-contract", "toolspec-macros"].map(|package| self.dependency(package));
        format!("\n[patch.crates-io]\n{}\n", lines.join("\n"))
    }
}
