//! Findings about a spec or a project, and how they are shown: as rustc shows its own, or as JSON.

use std::fmt;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use serde::Serialize;

use crate::source::{File, Span};

/// The most findings that are drawn. A report's JSON holds them all.
const MAX_DRAWN: usize = 200;
/// The most characters of a line that a finding keeps on each side of its place.
const MAX_CONTEXT: usize = 200;

/// How much a finding matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// The check fails.
    Error,
    /// Worth fixing, but the check passes.
    Warning,
}

/// One finding.
#[derive(Clone, Debug, Serialize)]
pub struct Diagnostic {
    /// How much it matters.
    pub severity: Severity,
    /// Its kind, such as `unknown-type`.
    pub code: &'static str,
    /// What is wrong.
    pub message: String,
    /// Where.
    #[serde(flatten)]
    pub place: Place,
    /// What to do.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub help: Option<String>,
    /// The earlier place that it clashes with.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub first: Option<Place>,
}

/// A file, or a place in it.
#[derive(Clone, Debug, Serialize)]
pub struct Place {
    /// The file's path.
    pub file: String,
    /// The line, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    /// The column in characters, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub column: Option<usize>,
    /// The text of the line.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub snippet: Option<String>,
    #[serde(skip)]
    marked: std::ops::Range<usize>,
}

impl Diagnostic {
    /// An error about a whole file.
    pub fn of_file(code: &'static str, file: impl Into<String>, message: String, help: String) -> Self {
        let place = Place { file: file.into(), line: None, column: None, snippet: None, marked: 0..0 };
        Self { severity: Severity::Error, code, message, place, help: Some(help), first: None }
    }

    fn draw(&self, renderer: &Renderer) -> String {
        let level = if self.severity == Severity::Error { Level::ERROR } else { Level::WARNING };
        let mut group = Group::with_title(level.primary_title(&self.message).id(self.code));
        group = self.place.draw(group, AnnotationKind::Primary, None);
        if let Some(first) = &self.first {
            group = first.draw(group, AnnotationKind::Context, Some("the first one is here"));
        }
        if let Some(help) = &self.help {
            group = group.element(Level::HELP.message(printable(help)));
        }
        renderer.render(&[group])
    }
}

/// Help quotes the spec, whose control characters must not reach a terminal.
fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

impl Place {
    fn draw<'a>(&'a self, group: Group<'a>, kind: AnnotationKind, label: Option<&'a str>) -> Group<'a> {
        let (Some(line), Some(column), Some(snippet)) = (self.line, self.column, &self.snippet) else {
            return group.element(Origin::path(&self.file));
        };
        if snippet[..self.marked.start].chars().count() + 1 != column {
            // The start of a very long line was dropped, so a drawn snippet would give a wrong column.
            return group.element(Origin::path(&self.file).line(line).char_column(column));
        }
        let marked = kind.span(self.marked.clone()).label(label);
        group.element(Snippet::source(snippet).path(&self.file).line_start(line).annotation(marked))
    }
}

/// Every finding of one run.
#[derive(Clone, Debug, Default)]
pub struct Report {
    /// The findings, in the order of their files and lines.
    pub diagnostics: Vec<Diagnostic>,
}

impl Report {
    /// How many findings have this severity.
    pub fn count(&self, severity: Severity) -> usize {
        self.diagnostics.iter().filter(|one| one.severity == severity).count()
    }

    /// Whether any finding is an error.
    pub fn has_errors(&self) -> bool {
        self.count(Severity::Error) > 0
    }

    /// The findings as rustc would print them, with terminal colours if `color` is set.
    pub fn render(&self, color: bool) -> String {
        let renderer = if color { Renderer::styled() } else { Renderer::plain() };
        let mut shown: Vec<_> = self.diagnostics.iter().collect();
        shown.sort_by_key(|one| one.severity != Severity::Error);
        let mut text: String = shown.iter().take(MAX_DRAWN).map(|one| one.draw(&renderer) + "\n\n").collect();
        if shown.len() > MAX_DRAWN {
            text += &format!("... and {} more: `--format json` lists them all\n\n", shown.len() - MAX_DRAWN);
        }
        text
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.render(false).trim_end())
    }
}

impl std::error::Error for Report {}

/// A finding whose place is still a span.
pub(crate) struct Finding {
    pub severity: Severity,
    code: &'static str,
    message: String,
    span: Span,
    help: Option<String>,
    first: Option<Span>,
}

impl Finding {
    pub fn help(&mut self, help: impl Into<String>) -> &mut Self {
        self.help = Some(help.into());
        self
    }

    /// Adds a second way out to the help, if there is any.
    pub fn or(&mut self, help: &str) -> &mut Self {
        let help = match &self.help {
            Some(question) if question.ends_with('?') => format!("{question} Or {help}"),
            Some(advice) => format!("{advice}, or {help}"),
            None => help.to_owned(),
        };
        self.help(help)
    }

    pub fn first(&mut self, span: Span) -> &mut Self {
        self.first = Some(span);
        self
    }
}

/// Collects findings, so that one run reports them all.
#[derive(Default)]
pub(crate) struct Findings(Vec<Finding>);

impl Findings {
    pub fn error(&mut self, code: &'static str, span: Span, message: impl Into<String>) -> &mut Finding {
        let (severity, message) = (Severity::Error, message.into());
        self.0.push_mut(Finding { severity, code, message, span, help: None, first: None })
    }

    /// Reports that `typed` names no `what`, and suggests the nearest of `known`.
    pub fn unknown<'a>(
        &mut self,
        code: &'static str,
        span: Span,
        what: &str,
        typed: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) -> &mut Finding {
        // Each suggestion compares with every name, so a flood of errors gets none.
        let known: Vec<_> = if self.0.len() < MAX_DRAWN { known.into_iter().collect() } else { Vec::new() };
        let finding = self.error(code, span, format!("unknown {what} `{typed}`"));
        match toolspec_contract::nearest(typed, known.iter().copied()) {
            Some(nearest) => finding.help(format!("did you mean `{nearest}`?")),
            None if (1..=40).contains(&known.len()) => {
                finding.help(format!("expected one of `{}`", known.join("`, `")))
            }
            None => finding,
        }
    }

    pub fn has_errors(&self) -> bool {
        self.0.iter().any(|finding| finding.severity == Severity::Error)
    }

    pub fn into_report(mut self, files: &[File]) -> Report {
        self.0.sort_by(|a, b| (a.span, &a.message).cmp(&(b.span, &b.message)));
        // A shared type or a YAML alias is read once for each use.
        self.0.dedup_by(|a, b| a.span == b.span && a.message == b.message);
        let mut line_starts = vec![Vec::new(); files.len()];
        let mut place = |span: Span| {
            let (file, starts) = (&files[span.file], &mut line_starts[span.file]);
            if starts.is_empty() {
                starts.push(0);
                starts.extend(file.text.match_indices('\n').map(|(offset, _)| offset + 1));
            }
            locate(file, starts, span)
        };
        let diagnostics = self.0.into_iter().map(|finding| Diagnostic {
            severity: finding.severity,
            code: finding.code,
            message: finding.message,
            place: place(finding.span),
            help: finding.help,
            first: finding.first.map(&mut place),
        });
        Report { diagnostics: diagnostics.collect() }
    }
}

fn locate(file: &File, line_starts: &[usize], span: Span) -> Place {
    let text = &file.text;
    let start = text.floor_char_boundary(span.start);
    let line = line_starts.partition_point(|line_start| *line_start <= start);
    let line_end = line_starts.get(line).map_or(text.len(), |next| next - 1);
    let from = text.floor_char_boundary(start.saturating_sub(MAX_CONTEXT * 4).max(line_starts[line - 1]));
    let to = text.floor_char_boundary(line_end.min(start + MAX_CONTEXT));
    Place {
        file: file.shown.clone(),
        line: Some(line),
        column: Some(text[line_starts[line - 1]..start].chars().count() + 1),
        snippet: Some(text[from..to].to_owned()),
        marked: start - from..text.floor_char_boundary(span.end.clamp(start, to)) - from,
    }
}
