//! `toolspec list`.

use std::cmp::Reverse;
use std::path::Path;

use anyhow::anyhow;
use serde::Serialize;
use toolspec_codegen::Model;
use toolspec_codegen::emit::listing::{self, Listing};
use toolspec_codegen::model::Surface;

use crate::outcome::{self, Format, Outcome, counted};

#[derive(clap::Args)]
pub struct Args {
    /// The surface to list [default: the first]
    #[arg(long, value_name = "NAME")]
    surface: Option<String>,
    /// Print the bytes that each tool takes, largest first
    #[arg(long)]
    sizes: bool,
    /// How to print sizes and findings
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Serialize)]
struct Sizes<'a> {
    bytes: usize,
    tools: Vec<Size<'a>>,
}

#[derive(Serialize)]
struct Size<'a> {
    name: &'a str,
    bytes: usize,
}

pub fn run(spec: &Path, args: Args) -> anyhow::Result<Outcome> {
    // A spec that is over its budget must still list: that is how its owner finds what to cut.
    let model = match outcome::or_findings(toolspec_codegen::load_model(spec))? {
        Ok(model) => model,
        Err(report) => return outcome::report(&report, args.format),
    };
    let surface = surface(&model, args.surface.as_deref())?;
    let listing = listing::of(&model, surface);
    match (args.sizes, args.format) {
        (false, _) => outcome::print_json(&listing)?,
        (true, Format::Json) => outcome::print_json(&sizes(&listing))?,
        (true, Format::Text) => {
            let Sizes { bytes, tools } = sizes(&listing);
            let rows: String =
                tools.iter().map(|tool| format!("{:>8}  {}\n", tool.bytes, tool.name)).collect();
            let budget =
                surface.budget.bytes.map(|limit| format!(", of a budget of {limit}")).unwrap_or_default();
            outcome::print(&format!(
                "{rows}{bytes:>8}  bytes in total for {}{budget}\n",
                counted(tools.len(), "tool")
            ))?;
        }
    }
    Ok(Outcome::Fine)
}

/// The surface that `--surface` names, or else the first.
pub fn surface<'a>(model: &'a Model, key: Option<&str>) -> anyhow::Result<&'a Surface> {
    model.surfaces.iter().find(|surface| key.is_none_or(|key| surface.key == key)).ok_or_else(|| {
        let keys: Vec<_> = model.surfaces.iter().map(|surface| surface.key.as_str()).collect();
        anyhow!(
            "the spec has no surface `{}`: expected one of `{}`",
            key.unwrap_or_default(),
            keys.join("`, `")
        )
    })
}

fn sizes(listing: &Listing) -> Sizes<'_> {
    let mut tools: Vec<_> =
        listing.tools.iter().map(|tool| Size { name: &tool.name, bytes: listing::size(tool) }).collect();
    tools.sort_by_key(|tool| Reverse(tool.bytes));
    Sizes { bytes: listing::size(listing), tools }
}
