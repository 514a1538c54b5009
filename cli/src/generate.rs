//! `toolspec generate`.

use std::path::Path;

use toolspec_codegen::{Change, Project};

use crate::outcome::{self, Format, Outcome};

#[derive(clap::Args)]
pub struct Args {
    /// How to print findings
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub fn run(spec: &Path, args: Args) -> anyhow::Result<Outcome> {
    let generated = Project::open(spec).and_then(|project| Ok((project.generate()?, project.warnings)));
    let (changes, warnings) = match outcome::or_findings(generated)? {
        Ok(generated) => generated,
        Err(report) => return outcome::report(&report, args.format),
    };
    if args.format == Format::Text {
        let lines = changes.iter().map(|change| match change {
            Change::Written(path) => format!("wrote {}\n", path.display()),
            Change::Removed(path) => format!("removed {}\n", path.display()),
        });
        outcome::print(&if changes.is_empty() {
            "everything is current\n".to_owned()
        } else {
            lines.collect()
        })?;
    }
    outcome::report(&warnings, args.format)
}
