//! `toolspec check`.

use std::path::Path;

use toolspec_codegen::{Project, Severity};

use crate::outcome::{self, Format, Outcome, counted};

#[derive(clap::Args)]
pub struct Args {
    /// Stop after the spec
    #[arg(long)]
    spec_only: bool,
    /// Treat warnings as errors
    #[arg(long)]
    deny_warnings: bool,
    /// How to print findings
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub fn run(spec: &Path, args: Args) -> anyhow::Result<Outcome> {
    let project = match outcome::or_findings(Project::open(spec))? {
        Ok(project) => project,
        Err(report) => return outcome::report(&report, args.format),
    };
    let mut report = project.warnings.clone();
    if args.deny_warnings {
        report.diagnostics.iter_mut().for_each(|warning| warning.severity = Severity::Error);
    }
    if !args.spec_only {
        report.diagnostics.extend(project.drift()?.diagnostics);
    }
    let outcome = outcome::report(&report, args.format)?;
    if outcome == Outcome::Fine && args.format == Format::Text {
        let routes = project.model.operations().filter(|(_, one)| one.route.is_some()).count();
        let (tools, routes) = (counted(project.model.tools().len(), "tool"), counted(routes, "route"));
        let files = if args.spec_only { "" } else { ", and everything generated is current" };
        outcome::print(&format!("ok: {tools}, {routes}{files}\n"))?;
    }
    Ok(outcome)
}
