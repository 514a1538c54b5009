//! What is wrong with a value, and where.

use std::fmt;

use serde::{Serialize, Serializer};

/// The most characters of the caller's own text that a message repeats.
const MAX_QUOTED: usize = 60;

/// A place inside a JSON value, shown as `graph.nodes[0].id`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Path(pub Vec<String>);

impl Path {
    pub(crate) fn join(&self, key: &str) -> Self {
        Self(self.0.iter().cloned().chain([key.to_owned()]).collect())
    }
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (position, step) in self.0.iter().enumerate() {
            if step.parse::<usize>().is_ok_and(|index| index.to_string() == *step) {
                write!(f, "[{step}]")?;
            } else {
                write!(f, "{}{}", if position == 0 { "" } else { "." }, shorten(step))?;
            }
        }
        Ok(())
    }
}

impl Serialize for Path {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// One thing that is wrong with a value.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Fault {
    /// Where it is. Empty for the value as a whole.
    pub path: Path,
    /// What was expected there.
    pub message: String,
    /// The nearest valid key or enum value.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub did_you_mean: Option<String>,
}

impl Fault {
    /// A fault of the value as a whole.
    pub fn new(message: impl Into<String>) -> Self {
        Self { path: Path::default(), message: message.into(), did_you_mean: None }
    }

    /// The same fault, as seen from the array or object that holds the value under `step`.
    #[must_use]
    pub fn under(mut self, step: impl ToString) -> Self {
        self.path.0.insert(0, step.to_string());
        self
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.path.0.is_empty() {
            write!(f, "`{}`: ", self.path)?;
        }
        f.write_str(&self.message)?;
        self.did_you_mean.iter().try_for_each(|nearest| write!(f, " (did you mean `{nearest}`?)"))
    }
}

impl std::error::Error for Fault {}

/// The candidate that `typed` most likely stands for, if any is close.
pub fn nearest<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = shorten(typed).to_lowercase();
    let scored = candidates.into_iter().map(|one| (strsim::jaro_winkler(&typed, &one.to_lowercase()), one));
    scored.filter(|(score, _)| *score >= 0.75).min_by(|a, b| b.0.total_cmp(&a.0)).map(|(_, one)| one)
}

pub(crate) fn shorten(text: &str) -> String {
    text.char_indices()
        .nth(MAX_QUOTED)
        .map_or_else(|| text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
}
