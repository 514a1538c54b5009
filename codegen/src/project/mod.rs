//! A spec together with what is generated beside it: finding drift, and mending it.

mod concerned;
mod regions;

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use crate::artifacts::{self, MODEL, REFERENCE, Wanted};
use crate::diagnostic::Findings;
use crate::source::{self, File, FileError, Links};
use crate::{Checked, Diagnostic, Error, Model, Report};

const GENERATED: &str = "generated";

/// A checked spec, and the folder that holds it, `generated/` and the hand-written docs.
#[derive(Clone, Debug)]
pub struct Project {
    /// What the spec declares.
    pub model: Model,
    /// The spec's warnings.
    pub warnings: Report,
    spec: PathBuf,
    root: PathBuf,
}

/// A file that [`Project::generate`] changed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Change {
    /// It was written.
    Written(PathBuf),
    /// It was removed, since the spec no longer yields it.
    Removed(PathBuf),
}

/// How the files on disk differ from the spec.
#[derive(Default)]
struct Survey {
    drift: Vec<Diagnostic>,
    /// What `generate` cannot mend.
    faults: Vec<Diagnostic>,
    writes: Vec<(PathBuf, String)>,
    orphans: Vec<PathBuf>,
    /// How the tools differ from those that were last generated.
    since: Option<String>,
}

impl Project {
    /// Reads and checks the spec in the folder `spec`.
    pub fn open(spec: impl AsRef<Path>) -> Result<Self, Error> {
        let spec = spec.as_ref();
        let Checked { model, warnings } = crate::load(spec)?;
        let root = spec.file_name().and(spec.parent()).map_or_else(|| spec.join(".."), Path::to_owned);
        Ok(Self { model, warnings, spec: spec.to_owned(), root })
    }

    /// Every changed, missing and orphaned file, and every stale or broken region. Empty if all is current.
    pub fn drift(&self) -> Result<Report, FileError> {
        let Survey { mut faults, drift, .. } = self.survey()?;
        faults.extend(drift);
        Ok(Report { diagnostics: faults })
    }

    /// Makes `generated/` and the marked regions current. It writes nothing if a region is broken.
    pub fn generate(&self) -> Result<Vec<Change>, Error> {
        let Survey { faults, writes, orphans, .. } = self.survey()?;
        if !faults.is_empty() {
            return Err(Report { diagnostics: faults }.into());
        }
        // Orphans go first: where case is ignored, one may be the same file as a renamed one.
        for path in &orphans {
            std::fs::remove_file(path).map_err(FileError::during("remove", path))?;
        }
        let writes = if orphans.is_empty() { writes } else { self.survey()?.writes };
        for (path, text) in &writes {
            artifacts::write_if_changed(path, text)?;
        }
        let written = writes.into_iter().map(|(path, _)| Change::Written(path));
        Ok(written.chain(orphans.into_iter().map(Change::Removed)).collect())
    }

    fn survey(&self) -> Result<Survey, FileError> {
        let mut survey = Survey::default();
        self.survey_generated(&mut survey)?;
        self.survey_pages(&mut survey)?;
        Ok(survey)
    }

    fn survey_generated(&self, survey: &mut Survey) -> Result<(), FileError> {
        let folder = self.root.join(GENERATED);
        let mut orphans = source::files_under(&folder, Links::Skip, |_| true)?;
        let is_ours = [MODEL, REFERENCE].iter().any(|name| orphans.contains_key(*name));
        for (name, text) in artifacts::render(&self.model, Wanted::Generated) {
            orphans.remove(&name);
            let path = folder.join(&name);
            let (code, state) =
                match read(&path)?.map(|bytes| encoding_rs::UTF_8.decode(&bytes).0.into_owned()) {
                    Some(old) if old == text || old.replace("\r\n", "\n") == text => continue,
                    Some(old) => {
                        let tools = concerned::describe(&old, &text);
                        survey.since = if name == MODEL { tools.clone() } else { survey.since.take() };
                        ("changed-file", out_of_date(tools))
                    }
                    None => ("missing-file", "is missing".to_owned()),
                };
            survey.drift.push(self.finding(code, &path, &state));
            survey.writes.push((path, text));
        }
        if !folder.exists() {
            survey.drift = vec![self.finding("missing-file", &folder, "is missing")];
        }
        for path in orphans.into_values() {
            let mut finding = self.finding("orphaned-file", &path, "is orphaned: the spec does not yield it");
            if is_ours {
                survey.drift.push(finding);
                survey.orphans.push(path);
            } else {
                finding.help =
                    Some("toolspec did not make this folder, and needs all of it: move the file".to_owned());
                survey.faults.push(finding);
            }
        }
        Ok(())
    }

    fn survey_pages(&self, survey: &mut Survey) -> Result<(), FileError> {
        let (mut files, mut broken, mut stale) = (Vec::new(), Findings::default(), Findings::default());
        for (name, path) in self.pages()? {
            let bytes = read(&path)?.unwrap_or_default();
            let text = String::from_utf8_lossy(&bytes).into_owned();
            if !text.contains(regions::SIGN) {
                continue;
            }
            let reference = format!("{}{GENERATED}/{REFERENCE}", "../".repeat(name.matches('/').count()));
            let mut mended = text.clone();
            let line_break = if text.contains("\r\n") { "\r\n" } else { "\n" };
            for region in
                regions::find(&self.model, files.len(), &text, &reference, &mut broken).into_iter().rev()
            {
                let old = text[region.content.clone()].replace("\r\n", "\n");
                if text.as_bytes() != bytes {
                    broken
                        .error("encoding", region.marker, "this page is not UTF-8 text")
                        .help("save it as UTF-8");
                } else if old != region.expected {
                    let state =
                        out_of_date(concerned::describe(&old, &region.expected).or(survey.since.clone()));
                    stale
                        .error("stale-region", region.marker, format!("this region of {name} {state}"))
                        .help(self.fix());
                    mended.replace_range(region.content, &region.expected.replace('\n', line_break));
                }
            }
            survey.writes.extend((mended != text).then(|| (path.clone(), mended)));
            files.push(File { name, shown: shown(&path), text, malformed: false });
        }
        survey.faults.extend(broken.into_report(&files).diagnostics);
        survey.drift.extend(stale.into_report(&files).diagnostics);
        Ok(())
    }

    /// The Markdown at the top of the project and under `docs/`, but for that of nested projects.
    fn pages(&self) -> Result<Vec<(String, PathBuf)>, FileError> {
        let top = self.root.join(".");
        let docs = top.join("docs");
        let is_foreign = |folder: &Path| {
            let signs = ["Cargo.toml", "spec/toolspec.yaml", "spec/toolspec.yml"];
            folder.ends_with("node_modules") || signs.iter().any(|sign| folder.join(sign).exists())
        };
        let files = source::files_under(&top, Links::Skip, |folder| {
            folder.starts_with(&docs) && !is_foreign(folder)
        })?;
        let pages = files.into_keys().filter(|name| source::has_extension(name, "md"));
        Ok(pages.map(|name| (name.clone(), self.root.join(name))).collect())
    }

    fn finding(&self, code: &'static str, path: &Path, state: &str) -> Diagnostic {
        Diagnostic::of_file(code, shown(path), format!("{} {state}", shown(path)), self.fix())
    }

    fn fix(&self) -> String {
        match self.spec == Path::new("spec") {
            true => "run `toolspec generate`".to_owned(),
            false => format!("run `toolspec generate --spec {}`", shown(&self.spec)),
        }
    }
}

/// Fails a test unless the spec in the folder `spec` passes its checks and everything generated from it
/// is current. Cargo runs tests in their package's folder.
///
/// ```no_run
/// toolspec_codegen::assert_current("spec");
/// ```
#[track_caller]
pub fn assert_current(spec: impl AsRef<Path>) {
    match Project::open(spec).and_then(|project| Ok(project.drift()?)) {
        Ok(drift) if drift.has_errors() => {
            // In a workspace, this is not the folder in which `cargo test` was typed.
            let folder = std::env::current_dir().unwrap_or_default();
            panic!(
                "the generated files are not current\n\n{drift}\n\nRun the command in {}\n",
                folder.display()
            )
        }
        Ok(_) => {}
        Err(error) => panic!("the spec does not pass `toolspec check`\n\n{error}\n"),
    }
}

fn out_of_date(tools: Option<String>) -> String {
    tools.map_or_else(|| "is out of date".to_owned(), |tools| format!("is out of date: the spec has {tools}"))
}

fn shown(path: &Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

fn read(path: &Path) -> Result<Option<Vec<u8>>, FileError> {
    match std::fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        read => read.map(Some).map_err(FileError::during("read", path)),
    }
}
