//! What an import left out or changed.

use std::fmt;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use toolspec_server_action::ActionKey;

/// Every operation is an action or has an `OperationSkipped` note. Every parameter of an action's
/// operation is one of its `params` or has a note. `Display` gives a summary for a terminal.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Report {
    /// How many operations the document has.
    pub operations: usize,
    /// How many became actions.
    pub imported: usize,
    /// In the order that they came up.
    pub notes: Vec<Note>,
}

/// One thing that a person may want to check.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Note {
    /// What sort of thing it is.
    pub kind: NoteKind,
    /// Where it is: an operation, as `GET /pets`, or the name of another part of the document.
    pub at: String,
    /// The action that it bears on.
    pub action: Option<ActionKey>,
    /// The parameter that it bears on, by its name in the document.
    pub parameter: Option<String>,
    /// What happened, and what can be done.
    pub message: String,
}

/// The sorts of [`Note`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum NoteKind {
    /// An operation is not an action.
    OperationSkipped,
    /// A parameter can't be given.
    ParameterSkipped,
    /// A parameter is filled from the connection.
    CredentialParameter,
    /// A security scheme was left out, or is used in another way.
    Auth,
    /// An action's effect isn't the one that its method implies.
    EffectChanged,
    /// A schema says less than the document's.
    SchemaIncomplete,
    /// Calls need a base URL.
    BaseUrlMissing,
    /// A mistake in the document was worked around.
    Repaired,
    /// Webhooks, callbacks, and paths that can't be read.
    Unsupported,
}

impl Note {
    pub(crate) fn new(kind: NoteKind, at: impl Into<String>, message: impl Into<String>) -> Self {
        Self { kind, at: at.into(), action: None, parameter: None, message: message.into() }
    }
}

/// Adds the notes of one operation.
pub(crate) struct Notes {
    pub(crate) at: String,
    pub(crate) list: Vec<Note>,
}

impl Notes {
    pub(crate) fn add(&mut self, kind: NoteKind, message: impl Into<String>) {
        self.list.push(Note::new(kind, &self.at, message));
    }

    pub(crate) fn on_parameter(&mut self, kind: NoteKind, name: &str, message: impl Into<String>) {
        self.list.push(Note { parameter: Some(name.to_owned()), ..Note::new(kind, &self.at, message) });
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Imported {} of {} operations.", self.imported, self.operations)?;
        let mut groups = IndexMap::<_, Vec<_>>::new();
        for note in &self.notes {
            groups.entry((note.kind, &note.parameter, &note.message)).or_default().push(note.at.as_str());
        }
        for ((kind, parameter, message), places) in groups {
            let names_all = matches!(kind, NoteKind::OperationSkipped | NoteKind::EffectChanged);
            let shown = if names_all { places.len() } else { places.len().min(2) };
            let mut line = places[..shown].join(", ");
            line.extend((shown < places.len()).then(|| format!(" and {} more", places.len() - shown)));
            line.extend(parameter.as_ref().map(|name| format!(": `{name}`")));
            // The document's text must not drive the terminal.
            write!(f, "\n- {}", format!("{line}: {message}").replace(char::is_control, " "))?;
        }
        Ok(())
    }
}
