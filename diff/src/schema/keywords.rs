//! Two forms of one type, keyword by keyword.

use indexmap::{IndexMap, IndexSet};
use serde_json::Value;
use toolspec_contract::Rule;

use super::bounds::{self, BOUNDS};
use super::form::{Form, Type};
use super::{Findings, Schemas, Shift, objects};
use crate::change::{transition, unclassified};

/// What spelling a schema out as forms has dealt with, and what means nothing to a value.
const SETTLED: [&str; 14] = [
    "type",
    "enum",
    "const",
    "$ref",
    "allOf",
    "anyOf",
    "oneOf",
    "$defs",
    "definitions",
    "$schema",
    "$id",
    "$anchor",
    "$comment",
    "discriminator",
];
const ANNOTATIONS: [&str; 8] =
    ["description", "title", "examples", "example", "readOnly", "writeOnly", "deprecated", "default"];
/// Tests of a value that can only refuse more, each with the type that it is for.
const TESTS: [(&str, Type); 6] = [
    ("pattern", Type::String),
    ("format", Type::String),
    ("contentEncoding", Type::String),
    ("contentMediaType", Type::String),
    ("multipleOf", Type::Number),
    ("uniqueItems", Type::Array),
];
/// Keywords that give their neighbours another meaning.
const ENTANGLING: [&str; 3] = ["patternProperties", "unevaluatedProperties", "unevaluatedItems"];

/// Whether `keyword` may refuse a value that `type` and `enum` allow.
pub(super) fn constrains(keyword: &str) -> bool {
    !SETTLED.contains(&keyword) && !ANNOTATIONS.contains(&keyword)
}

pub(super) fn compare<'a>(findings: &mut Findings<'a>, old: &Form<'a>, new: &Form<'a>) {
    if let Some(shift) = Shift::of(new.is_integer && !old.is_integer, old.is_integer && !new.is_integer) {
        findings.add(shift, format!("type changed from {} to {}", old.type_name(), new.type_name()));
    }
    values(findings, old, new);
    bounds::compare(findings, old, new);
    tests(findings, old, new);
    match old.ty {
        Type::Object => objects::compare(findings, old, new),
        Type::Array => {
            let items = |form: &Form<'a>| form.all("items").filter(|items| !items.is_array()).collect();
            findings.link("[]", [items(old), items(new)], false);
        }
        _ => {}
    }
    if [old, new].iter().any(|form| ENTANGLING.iter().any(|keyword| form.all(keyword).next().is_some())) {
        findings.found.iter_mut().for_each(|finding| finding.shift = Shift::Both);
        findings.links.iter_mut().for_each(|link| link.is_opaque = true);
    }
    others(findings, old, new);
}

/// Compares what describes a value. The outermost schema that says something has the word.
pub(super) fn annotations(findings: &mut Findings, schemas: [&[&Value]; 2]) {
    for keyword in ANNOTATIONS {
        let [old, new] = schemas.map(|schemas| {
            let found = schemas.iter().find_map(|schema| schema.get(keyword));
            found.filter(|value| keyword == "default" || (*value != false && *value != ""))
        });
        let shift = match keyword {
            _ if old == new => continue,
            "default" if old.is_some() => findings.side.harmful(),
            "default" | "deprecated" => findings.side.harmless(),
            _ => Shift::Wording,
        };
        findings.add(shift, format!("{keyword} {}", transition(old, new)));
    }
}

fn values(findings: &mut Findings, old: &Form, new: &Form) {
    match (&old.values, &new.values) {
        (Some(old), Some(new)) => {
            for (values, shift, verb) in
                [(old - new, Shift::Narrower, "removed"), (new - old, Shift::Wider, "added")]
            {
                if !values.is_empty() {
                    let noun = if values.len() == 1 { "value" } else { "values" };
                    findings.add(shift, format!("enum {noun} {} {verb}", shown(&values)));
                }
            }
        }
        (None, Some(new)) => findings.add(Shift::Narrower, format!("limited to {}", shown(new))),
        (Some(old), None) => findings.add(Shift::Wider, format!("no longer limited to {}", shown(old))),
        (None, None) => {}
    }
}

fn shown(values: &IndexSet<&Value>) -> String {
    const MAX_SHOWN: usize = 10;
    let first: Vec<_> = values.iter().take(MAX_SHOWN).map(|value| value.to_string()).collect();
    match values.len() - first.len() {
        0 => first.join(", "),
        more => format!("{} and {more} more", first.join(", ")),
    }
}

fn tests(findings: &mut Findings, old: &Form, new: &Form) {
    for (keyword, ty) in TESTS {
        if ty != old.ty && (keyword, old.ty) != ("format", Type::Number) {
            continue;
        }
        let is_test = |test: &&Value| {
            *test != false && (keyword != "format" || (*test != "double" && bounds::width(test).is_none()))
        };
        let [old, new]: [IndexSet<_>; 2] = [old, new].map(|form| form.all(keyword).filter(is_test).collect());
        let implies = |held: &Value, wanted: &Value| match (held.as_u64(), wanted.as_u64()) {
            (Some(held), Some(wanted)) => held.is_multiple_of(wanted),
            _ => held == wanted,
        };
        let adds_to = |more: &IndexSet<&Value>, known: &IndexSet<&Value>| {
            more.iter().any(|wanted| !known.iter().any(|held| implies(held, wanted)))
        };
        if let Some(shift) = Shift::of(adds_to(&new, &old), adds_to(&old, &new)) {
            let [old, new] = [old, new].map(|tests| (!tests.is_empty()).then(|| shown(&tests)));
            findings.add(shift, format!("{keyword} {}", transition(old, new)));
        }
    }
}

/// The keywords that nothing else compares. They must stay as they are, but for wording.
fn others<'a>(findings: &mut Findings<'a>, old: &Form<'a>, new: &Form<'a>) {
    let [old, new] = [old, new].map(|form| {
        let mut found: IndexMap<&str, Schemas> = IndexMap::new();
        let all = form.parts.iter().filter_map(|part| part.as_object()).flatten();
        let unknown = all.filter(|(keyword, value)| !is_compared(form, keyword, value));
        let overlapping = form.overlapping.iter().map(|variants| ("oneOf", *variants));
        for (keyword, value) in unknown.map(|(keyword, value)| (keyword.as_str(), value)).chain(overlapping) {
            found.entry(keyword).or_default().push(value);
        }
        found
    });
    for keyword in old.keys().chain(new.keys()).copied().collect::<IndexSet<_>>() {
        let [before, after] = [&old, &new].map(|all| all.get(keyword).map_or(&[][..], Vec::as_slice));
        let mut pairs = before.iter().zip(after);
        if before.len() != after.len() || !pairs.all(|(old, new)| link_alike(findings, keyword, old, new)) {
            let message = format!("{keyword} {}", transition(before.first(), after.first()));
            findings.add(Shift::Both, unclassified(message));
        }
    }
}

fn is_compared(form: &Form, keyword: &str, value: &Value) -> bool {
    match keyword {
        "items" => !value.is_array(),
        "required" => value.is_array(),
        "properties" | "additionalProperties" | Rule::KEYWORD => true,
        // Some SDKs add this to every map, though a key is always a string.
        "propertyNames" => form.ty != Type::Object || *value == serde_json::json!({ "type": "string" }),
        _ if BOUNDS.iter().any(|(bound, _, twin)| *bound == keyword || *twin == Some(keyword)) => {
            value.is_number()
        }
        _ => !constrains(keyword) || TESTS.iter().any(|(test, _)| *test == keyword),
    }
}

/// Links the subschemas of two values of a keyword. False if they do not line up.
fn link_alike<'a>(findings: &mut Findings<'a>, keyword: &str, old: &'a Value, new: &'a Value) -> bool {
    let mut link = |step: &str, old: &'a Value, new: &'a Value| {
        let are_schemas = !old.is_array() && !new.is_array();
        if are_schemas {
            findings.link(&format!("({step})"), [vec![old], vec![new]], true);
        }
        are_schemas || old == new
    };
    match (keyword, old, new) {
        ("oneOf" | "prefixItems" | "items", Value::Array(old), Value::Array(new)) => {
            let mut pairs = old.iter().zip(new).enumerate();
            old.len() == new.len() && pairs.all(|(at, (old, new))| link(&format!("{keyword} {at}"), old, new))
        }
        (
            "patternProperties" | "dependentSchemas" | "dependencies",
            Value::Object(old),
            Value::Object(new),
        ) => {
            let mut link = |(key, old)| {
                new.get::<String>(key).is_some_and(|new| link(&format!("{keyword} {key}"), old, new))
            };
            old.len() == new.len() && old.iter().all(&mut link)
        }
        (
            "not"
            | "if"
            | "then"
            | "else"
            | "contains"
            | "propertyNames"
            | "additionalItems"
            | "contentSchema"
            | "unevaluatedItems"
            | "unevaluatedProperties",
            ..,
        ) => link(keyword, old, new),
        _ => old == new,
    }
}
