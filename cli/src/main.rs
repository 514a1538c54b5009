//! The `toolspec` command. Each subcommand has a file of its own.

mod check;
mod completions;
mod diff;
mod docs;
mod generate;
mod import;
mod init;
mod list;
mod live;
mod outcome;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

/// Keeps an MCP server's code, schemas and docs true to one spec.
///
/// Exit status: 0 if all is well, 1 for findings, 2 for wrong usage.
#[derive(Parser)]
#[command(name = "toolspec", version)]
struct Cli {
    /// The spec's folder
    #[arg(long, global = true, value_name = "DIR", default_value = "spec")]
    spec: PathBuf,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Check the spec, then that generated files and marked regions are current
    Check(check::Args),
    /// Write generated/ beside the spec, and the marked regions of hand-written docs
    Generate(generate::Args),
    /// Print a surface's tools/list result
    List(list::Args),
    /// Make a working server project
    Init(init::Args),
    /// Turn a tools/list dump or a live MCP server into a spec
    Import(import::Args),
    /// Compare two specs, listings or git revisions, and fail on a breaking change
    Diff(diff::Args),
    /// Write a static HTML reference with search
    Docs(docs::Args),
    /// Print a shell's completion script
    Completions(completions::Args),
}

fn main() -> ExitCode {
    let Cli { spec, command } = Cli::parse();
    outcome::exit_code(match command {
        Command::Check(args) => check::run(&spec, args),
        Command::Generate(args) => generate::run(&spec, args),
        Command::List(args) => list::run(&spec, args),
        Command::Init(args) => init::run(args),
        Command::Import(args) => import::run(args),
        Command::Diff(args) => diff::run(&spec, args),
        Command::Docs(args) => docs::run(&spec, args),
        Command::Completions(args) => completions::run(Cli::command(), args),
    })
}
