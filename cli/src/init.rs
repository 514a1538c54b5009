//! `toolspec init`.

use std::path::{Path, PathBuf};

use anyhow::Context;
use toolspec_codegen::Project;
use toolspec_import::folder::{self, WriteError};
use toolspec_import::project::{Origin, Scaffold};

use crate::outcome::{self, Format, Outcome, counted};

#[derive(clap::Args)]
pub struct Args {
    /// The folder for the new project. The package is named after it
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Start from the tools of a tools/list dump or an MCP URL
    #[arg(long, value_name = "SOURCE")]
    from: Option<String>,
    /// Depend on the toolspec checkout, or the unpacked packages, in this folder
    #[arg(long, value_name = "DIR", group = "origin")]
    toolspec_path: Option<PathBuf>,
    /// Depend on the toolspec in this git repository
    #[arg(long, value_name = "URL", group = "origin")]
    toolspec_git: Option<String>,
    /// The commit of that repository
    #[arg(long, value_name = "REV", requires = "toolspec_git")]
    toolspec_rev: Option<String>,
    /// Depend on this version of toolspec from crates.io
    #[arg(long, value_name = "VERSION", group = "origin")]
    toolspec_version: Option<String>,
}

pub fn run(args: Args) -> anyhow::Result<Outcome> {
    let (root, spec, generated) = (&args.folder, args.folder.join("spec"), args.folder.join("generated"));
    let whole = root.canonicalize().unwrap_or_else(|_| root.clone());
    let scaffold = Scaffold::new(&whole.file_name().unwrap_or_default().to_string_lossy(), origin(&args)?);
    folder::ensure_no_spec(&spec)?;
    anyhow::ensure!(!generated.exists(), WriteError::Occupied(generated));
    let files = match &args.from {
        None => scaffold.starter(),
        Some(source) => {
            let imported = crate::import::convert(source, &scaffold.name, &spec)?;
            match &imported.checked {
                Ok(checked) => scaffold.around(&imported.files, &checked.model),
                Err(report) => return outcome::report(report, Format::Text),
            }
        }
    };
    folder::write_new(root, &files)?;
    let project = Project::open(&spec)?;
    project.generate()?;
    let (tools, root) = (counted(project.model.tools().len(), "tool"), root.display());
    let next = if args.from.is_some() { "Replace each `todo!()` in its src/, and start" } else { "Start" };
    outcome::print(&format!(
        "made {} with {tools} in {root}\n{next} it there with `cargo run`\n",
        scaffold.name
    ))?;
    Ok(Outcome::Fine)
}

/// What the flags name, or else the toolspec that this binary was built from.
fn origin(args: &Args) -> anyhow::Result<Origin> {
    let sources = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap_or(Path::new("."));
    let at = |folder: &Path| {
        Origin::at(folder).with_context(|| {
            format!(
                "{} holds no toolspec crates. Name them with --toolspec-path, --toolspec-git or --toolspec-version",
                folder.display()
            )
        })
    };
    if let Some(folder) = &args.toolspec_path {
        at(folder)
    } else if let Some(url) = &args.toolspec_git {
        Ok(Origin::Git { url: url.clone(), revision: args.toolspec_rev.clone() })
    } else if let Some(version) = &args.toolspec_version {
        Ok(Origin::Registry(version.clone()))
    } else if let Some(url) = option_env!("TOOLSPEC_BUILT_FROM_URL") {
        Ok(Origin::Git {
            url: url.to_owned(),
            revision: option_env!("TOOLSPEC_BUILT_FROM_REV").map(str::to_owned),
        })
    } else if sources.parent().is_some_and(|registries| registries.ends_with("registry/src")) {
        Ok(Origin::Registry(env!("CARGO_PKG_VERSION").to_owned()))
    } else {
        at(sources)
    }
}
