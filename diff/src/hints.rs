//! Effects and hints. Clients approve calls by them, so a tool that promises less is a breaking change.

use serde_json::Value;
use toolspec_contract::{Effect, Hints};

use crate::change::{Impact, Subject, transition};

/// The keys of `annotations` that [`listed`] reads.
pub(crate) const KEYS: [&str; 4] = ["readOnlyHint", "destructiveHint", "idempotentHint", "openWorldHint"];

/// What a listing's annotations mean: the protocol has a default for each, and a read overrules two.
pub(crate) fn listed(annotations: &Value) -> Hints {
    let [read_only, destructive, idempotent, open_world] = KEYS.map(|key| annotations[key].as_bool());
    let read_only = read_only.unwrap_or(false);
    Hints {
        read_only,
        destructive: !read_only && destructive.unwrap_or(true),
        idempotent: read_only || idempotent.unwrap_or(false),
        open_world: open_world.unwrap_or(true),
    }
}

pub(crate) fn compare(subject: &mut Subject, old: Hints, new: Hints) {
    compare_effects(subject, effect(old), effect(new));
    if old.read_only && new.read_only {
        subject.value(Impact::Wording, "destructiveHint", old.destructive, new.destructive);
        subject.value(Impact::Wording, "idempotentHint", old.idempotent, new.idempotent);
    } else if !old.read_only && !new.read_only {
        subject.value(Impact::breaking_if(old.idempotent), "idempotentHint", old.idempotent, new.idempotent);
    }
    subject.value(Impact::breaking_if(new.open_world), "openWorldHint", old.open_world, new.open_world);
}

pub(crate) fn compare_effects(subject: &mut Subject, old: Effect, new: Effect) {
    if old != new {
        let message = transition(Some(old.as_str()), Some(new.as_str()));
        subject.add(Impact::breaking_if(new > old), "effect", message);
    }
}

fn effect(hints: Hints) -> Effect {
    match hints {
        Hints { read_only: true, .. } => Effect::Read,
        Hints { destructive: false, .. } => Effect::Write,
        _ => Effect::Destructive,
    }
}
