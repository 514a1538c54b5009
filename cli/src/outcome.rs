//! How a command ends: its findings, as text or JSON, and its exit status.

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use clap::ValueEnum;
use serde::Serialize;
use toolspec_codegen::{Diagnostic, Error, Report, Severity};

/// The end of a command that could do its work. One that could not gives an error, and exit status 2.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    Fine,
    Findings,
}

/// How findings are printed.
#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub enum Format {
    /// For people, on standard error
    #[default]
    Text,
    /// One JSON object, on standard output
    Json,
}

#[derive(Serialize)]
struct Verdict<'a> {
    ok: bool,
    errors: usize,
    warnings: usize,
    diagnostics: &'a [Diagnostic],
}

pub fn exit_code(result: anyhow::Result<Outcome>) -> ExitCode {
    match result {
        Ok(Outcome::Fine) => ExitCode::SUCCESS,
        Ok(Outcome::Findings) => ExitCode::from(1),
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::from(2)
        }
    }
}

/// Tells a spec's errors, which are findings, from a failure to read it at all.
pub fn or_findings<T>(result: Result<T, Error>) -> anyhow::Result<Result<T, Report>> {
    match result {
        Ok(value) => Ok(Ok(value)),
        Err(Error::Spec(report)) => Ok(Err(report)),
        Err(Error::File(error)) if error.is_missing_spec() => {
            anyhow::bail!("{error}. Run this at the top of a project, or name the folder with --spec DIR")
        }
        Err(Error::File(error)) => Err(error.into()),
    }
}

/// Prints `report`, and fails on any error in it.
pub fn report(report: &Report, format: Format) -> anyhow::Result<Outcome> {
    let (errors, warnings) = (report.count(Severity::Error), report.count(Severity::Warning));
    if format == Format::Json {
        print_json(&Verdict { ok: errors == 0, errors, warnings, diagnostics: &report.diagnostics })?;
    } else if errors + warnings > 0 {
        let color = io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none();
        let text = format!(
            "{}{}, {}\n",
            report.render(color),
            counted(errors, "error"),
            counted(warnings, "warning")
        );
        write(io::stderr(), &text)?;
    }
    Ok(if errors == 0 { Outcome::Fine } else { Outcome::Findings })
}

pub fn print_json(value: &impl Serialize) -> anyhow::Result<()> {
    Ok(print(&(serde_json::to_string_pretty(value)? + "\n"))?)
}

/// Writes to standard output.
pub fn print(text: &str) -> io::Result<()> {
    write(io::stdout(), text)
}

/// A reader that leaves early, such as `head`, is no fault.
fn write(mut stream: impl Write, text: &str) -> io::Result<()> {
    stream.write_all(text.as_bytes()).or_else(|error| match error.kind() {
        io::ErrorKind::BrokenPipe => Ok(()),
        _ => Err(error),
    })
}

/// Text from outside, with the control characters that would steer a terminal spelled out.
pub fn printable(text: &str) -> String {
    let spell = |one: char| if one.is_control() { one.escape_default().to_string() } else { one.to_string() };
    text.chars().map(spell).collect()
}

/// A number with its noun, such as "1 tool" or "2 tools".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Such as ", 2 resources, 1 prompt", to follow a count of tools. What there is none of is left out.
pub fn offers(resources: usize, prompts: usize) -> String {
    let counts = [(resources, "resource"), (prompts, "prompt")].into_iter().filter(|(count, _)| *count > 0);
    counts.map(|(count, noun)| format!(", {}", counted(count, noun))).collect()
}
