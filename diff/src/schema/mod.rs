//! Two JSON Schemas, compared by the values that they accept.
//!
//! Each subschema is spelled out as a union of [`form::Form`]s. Two forms of one type give findings, and
//! links to the pairs of subschemas inside them. The pairs make a graph, with cycles where the schemas
//! recurse, over which [`graph`] settles what got narrower or wider. Whatever is not proven to keep
//! every value counts as losing some.

mod bounds;
mod form;
mod graph;
mod keywords;
mod objects;

use serde_json::Value;
use toolspec_contract::schema;

use crate::change::{Impact, Subject};

/// Who writes the values.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Side {
    /// The client, so a narrower schema breaks it.
    Input,
    /// The server, so a wider schema breaks the client.
    Output,
}

/// What a change does to the set of valid values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Shift {
    Narrower,
    Wider,
    Both,
    Wording,
}

/// Subschemas that all apply to one value. With none, any value is valid.
type Schemas<'a> = Vec<&'a Value>;

/// What two forms differ in, and what lies inside them.
struct Findings<'a> {
    side: Side,
    found: Vec<Finding>,
    links: Vec<Link<'a>>,
}

struct Finding {
    shift: Shift,
    /// What it adds to the path.
    step: String,
    message: String,
}

struct Link<'a> {
    step: String,
    schemas: [Schemas<'a>; 2],
    /// Whether a change in there could shift the whole either way, as under `not`.
    is_opaque: bool,
}

impl Side {
    fn harmful(self) -> Shift {
        if self == Self::Input { Shift::Narrower } else { Shift::Wider }
    }

    fn harmless(self) -> Shift {
        if self == Self::Input { Shift::Wider } else { Shift::Narrower }
    }
}

impl Shift {
    fn of(narrower: bool, wider: bool) -> Option<Self> {
        match (narrower, wider) {
            (true, true) => Some(Self::Both),
            (true, false) => Some(Self::Narrower),
            (false, true) => Some(Self::Wider),
            (false, false) => None,
        }
    }

    fn includes(self, direction: Self) -> bool {
        self == direction || self == Self::Both
    }
}

impl<'a> Findings<'a> {
    fn new(side: Side) -> Self {
        Self { side, found: Vec::new(), links: Vec::new() }
    }

    fn add(&mut self, shift: Shift, message: impl Into<String>) {
        self.add_at("", shift, message);
    }

    fn add_at(&mut self, step: &str, shift: Shift, message: impl Into<String>) {
        self.found.push(Finding { shift, step: step.to_owned(), message: message.into() });
    }

    fn link(&mut self, step: &str, schemas: [Schemas<'a>; 2], is_opaque: bool) {
        if schemas.iter().any(|schemas| !schemas.is_empty()) {
            self.links.push(Link { step: step.to_owned(), schemas, is_opaque });
        }
    }
}

/// Logs each change from `old` to `new`, with paths that start at `root`.
pub(crate) fn compare(subject: &mut Subject, side: Side, root: &str, old: &Value, new: &Value) {
    if old == new {
        return;
    }
    let [old, new] = [old, new].map(|schema| upgraded(with_whole_numbers(schema)));
    for Finding { shift, step, message } in graph::findings(side, [&old, &new]) {
        let impact = match shift {
            Shift::Wording => Impact::Wording,
            _ => Impact::breaking_if(shift.includes(side.harmful())),
        };
        subject.add(impact, &format!("{root}{step}"), message);
    }
}

/// The schema in the words of 2020-12. Many SDKs still list draft 7.
fn upgraded(mut root: Value) -> Value {
    schema::walk_mut(&mut root, &mut |node| {
        let Value::Object(keywords) = node else { return };
        // Go writes an empty list as null.
        keywords.retain(|keyword, value| !value.is_null() || matches!(&**keyword, "default" | "const"));
        schema::upgrade(keywords);
        if let Some(Value::String(target)) = keywords.get_mut("$ref") {
            *target = with_prefix_items(target);
        }
    });
    root
}

/// A reference into a tuple follows it to its new keyword.
fn with_prefix_items(target: &str) -> String {
    let mut steps: Vec<_> = target.split('/').collect();
    for at in 1..steps.len() {
        if steps[at - 1] == "items" && steps[at].parse::<usize>().is_ok() {
            steps[at - 1] = "prefixItems";
        }
    }
    steps.join("/")
}

/// `1.0` and `1` are one number to JSON Schema.
fn with_whole_numbers(value: &Value) -> Value {
    match value {
        Value::Number(number) if number.is_f64() => {
            let whole = number.as_f64().filter(|float| float.fract() == 0.0 && float.abs() < i64::MAX as f64);
            whole.map_or_else(|| value.clone(), |whole| (whole as i64).into())
        }
        Value::Array(items) => items.iter().map(with_whole_numbers).collect(),
        Value::Object(map) => map.iter().map(|(key, item)| (key.clone(), with_whole_numbers(item))).collect(),
        _ => value.clone(),
    }
}
