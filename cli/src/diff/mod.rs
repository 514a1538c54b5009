//! `toolspec diff`.

mod git;
mod version;

use std::path::Path;

use anyhow::bail;
use serde::Serialize;
use serde_json::Value;
use toolspec_codegen::Model;
use toolspec_diff::{Aligned, Change, Impact, Kind};

use self::version::Version;
use crate::outcome::{self, Format, Outcome, printable};

#[derive(clap::Args)]
pub struct Args {
    /// A spec folder, a tools/list dump, an MCP URL, or a git revision (REV or REV:PATH)
    old: String,
    /// Any of the same [default: the --spec folder]
    new: Option<String>,
    /// The surface to compare with a listing [default: the one at the URL's path, or the first]
    #[arg(long, value_name = "NAME")]
    surface: Option<String>,
    /// How to print changes
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Serialize)]
struct Verdict<'a> {
    ok: bool,
    breaking: usize,
    compatible: usize,
    wording: usize,
    changes: &'a [Change],
}

pub fn run(spec: &Path, args: Args) -> anyhow::Result<Outcome> {
    let old = Version::named(&args.old, spec)?;
    let new = args.new.map_or_else(|| Version::in_folder(spec), |new| Version::named(&new, spec))?;
    let changes = compare(old, new, args.surface.as_deref())?;
    let count = |impact| changes.iter().filter(|change| change.impact == impact).count();
    let [breaking, compatible, wording] = [Impact::Breaking, Impact::Compatible, Impact::Wording].map(count);
    if args.format == Format::Json {
        outcome::print_json(&Verdict {
            ok: breaking == 0,
            breaking,
            compatible,
            wording,
            changes: &changes,
        })?;
    } else if changes.is_empty() {
        outcome::print("no changes\n")?;
    } else {
        let line = |change: &Change| {
            format!("{:<10}  {}\n", change.impact.to_string(), printable(&sentence(change)))
        };
        let counts =
            [(breaking, Impact::Breaking), (compatible, Impact::Compatible), (wording, Impact::Wording)];
        let counts =
            counts.iter().filter(|(count, _)| *count > 0).map(|(count, impact)| format!("{count} {impact}"));
        let lines: String = changes.iter().map(line).collect();
        outcome::print(&format!("{lines}\n{}\n", Vec::from_iter(counts).join(", ")))?;
    }
    Ok(if breaking == 0 { Outcome::Fine } else { Outcome::Findings })
}

fn sentence(Change { kind, name, path, message, .. }: &Change) -> String {
    let kind = if *kind == Kind::Tool { String::new() } else { kind.to_string() };
    let place: Vec<_> =
        [&kind, name, path].into_iter().map(String::as_str).filter(|part| !part.is_empty()).collect();
    format!("{}: {message}", place.join(" "))
}

fn compare(old: Version, new: Version, surface: Option<&str>) -> anyhow::Result<Vec<Change>> {
    use Version::{Absent, Listing, Spec};
    use toolspec_diff::{listings, specs};
    let align = |model: &Model, tools: &[Value], source: &str| -> anyhow::Result<Aligned> {
        Ok(toolspec_diff::align(model, crate::live::surface(model, surface, source)?, tools))
    };
    if surface.is_some() && !matches!((&old, &new), (Spec(_), Listing { .. }) | (Listing { .. }, Spec(_))) {
        bail!("--surface is for comparing a spec with a listing: leave it out");
    }
    Ok(match (old, new) {
        (Spec(old), Spec(new)) => specs(&old, &new),
        (Listing { tools: old, .. }, Listing { tools: new, .. }) => listings(&old, &new),
        (Spec(model), Listing { tools, source }) => {
            let Aligned { declared, listed, .. } = align(&model, &tools, &source)?;
            listings(&declared, &listed)
        }
        (Listing { tools, source }, Spec(model)) => {
            let Aligned { declared, listed, .. } = align(&model, &tools, &source)?;
            listings(&listed, &declared)
        }
        (Absent, Spec(new)) => specs(&emptied(&new), &new),
        (Spec(old), Absent) => specs(&old, &emptied(&old)),
        (Absent, Listing { tools, .. }) => listings(&[], &tools),
        (Listing { tools, .. }, Absent) => listings(&tools, &[]),
        (Absent, Absent) => bail!("neither revision has a spec. Name its folder with --spec"),
    })
}

fn emptied(model: &Model) -> Model {
    Model { surfaces: Vec::new(), groups: Vec::new(), families: Vec::new(), ..model.clone() }
}
