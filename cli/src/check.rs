//! `toolspec check`.

use std::path::Path;

use toolspec_codegen::{Project, Severity};

use crate::outcome::{self, Format, Outcome, counted};

#[derive(clap::Args)]
pub struct Args {
    /// Stop after the spec
    #[arg(long)]
    spec_only: bool,
    /// Also compare a running server's listing with the spec. A token comes from TOOLSPEC_TOKEN
    #[arg(long, value_name = "URL")]
    live: Option<String>,
    /// The surface that the server should list [default: the one at the URL's path]
    #[arg(long, value_name = "NAME", requires = "live")]
    surface: Option<String>,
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
    let mut agreement = String::new();
    if let Some(url) = &args.live {
        let live = crate::live::compare(&project.model, url, args.surface.as_deref())?;
        report.diagnostics.extend(live.differences);
        agreement = format!("ok: {}\n", live.agreement);
    }
    let outcome = outcome::report(&report, args.format)?;
    if outcome == Outcome::Fine && args.format == Format::Text {
        let routes = project.model.operations().filter(|(_, one)| one.route.is_some()).count();
        let (tools, routes) = (counted(project.model.tools().len(), "tool"), counted(routes, "route"));
        let files = if args.spec_only { "" } else { ", and everything generated is current" };
        outcome::print(&format!("ok: {tools}, {routes}{files}\n{agreement}"))?;
    }
    Ok(outcome)
}
