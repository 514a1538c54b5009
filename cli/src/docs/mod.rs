//! `toolspec docs`: the reference as one HTML file, with its style and its script inside.

mod indexes;
mod operations;
mod page;
mod text;
mod types;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use crate::outcome::{self, Format, Outcome};

/// What marks a page as ours to replace.
const MARK: &str = r#"<meta name="generator" content="toolspec">"#;

#[derive(clap::Args)]
pub struct Args {
    /// The folder for index.html
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

pub fn run(spec: &Path, Args { out }: Args) -> anyhow::Result<Outcome> {
    let model = match outcome::or_findings(toolspec_codegen::load_model(spec))? {
        Ok(model) => model,
        Err(report) => return outcome::report(&report, Format::Text),
    };
    let file = out.join("index.html");
    let shown = file.display();
    let is_ours = !file.exists() || fs::read_to_string(&file).is_ok_and(|page| page.contains(MARK));
    ensure!(is_ours, "toolspec did not write {shown}. Remove it, or choose another folder");
    let written = fs::create_dir_all(&out).and_then(|()| fs::write(&file, page::of(&model).into_string()));
    written.with_context(|| format!("cannot write {shown}"))?;
    outcome::print(&format!("wrote {shown}\n"))?;
    Ok(Outcome::Fine)
}
