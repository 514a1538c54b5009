//! Finds the faults of an invalid value, at a cost that the size of the value bounds.
//!
//! The library collects the errors of every variant of a union, which takes exponential time on a
//! recursive one. So the walk is ours: it enters only the variant that was meant, stops at
//! [`MAX_FAULTS`], and asks the library about one level at a time.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex, PoisonError};

use serde_json::{Map, Value, json};

use crate::union::{self, admits, alternatives, tag_fits, type_of};
use crate::{Fault, schema, validator, wording};

/// The search ends with this many faults.
pub const MAX_FAULTS: usize = 100;

/// Keywords whose subschemas the walk enters, or that hold none in force.
const WALKED: [&str; 6] = ["$ref", "allOf", "anyOf", "oneOf", "$defs", "definitions"];

/// What of a subschema is asked about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Part {
    /// The keywords that bear on the value itself, and not on what it holds.
    Level,
    /// The type and the tag of each variant.
    Outline,
    /// All of it.
    Whole,
}

#[derive(Debug)]
struct Check {
    schema: Value,
    compiled: jsonschema::Validator,
}

/// A part of the subschema at an address.
type Key = (usize, Part);

/// The checks compiled so far. `None` for one that cannot stand alone.
#[derive(Debug, Default)]
pub(crate) struct Checks(Mutex<HashMap<Key, Option<Arc<Check>>>>);

impl Checks {
    /// The faults of `value`, which is known to break `root`. Every call passes the same, unmoved `root`.
    pub fn faults(&self, root: &Value, value: &Value) -> Vec<Fault> {
        let mut walk = Walk { checks: self, root, seen: HashSet::new(), faults: Vec::new() };
        walk.visit(root, value);
        if walk.faults.is_empty() {
            walk.faults.push(Fault::new("breaks a condition of its schema"));
        }
        walk.faults.truncate(MAX_FAULTS);
        walk.faults
    }
}

struct Walk<'a> {
    checks: &'a Checks,
    root: &'a Value,
    /// Each subschema that a reference has led to, with the value. It ends cycles and repeats.
    seen: HashSet<(usize, usize)>,
    faults: Vec<Fault>,
}

impl<'a> Walk<'a> {
    fn visit(&mut self, node: &'a Value, value: &Value) {
        if self.faults.len() >= MAX_FAULTS {
            return;
        }
        self.faults.extend(self.ask(node, Part::Level, value));
        if let Some(target) = schema::referent(node, self.root) {
            self.visit_once(target, value);
        }
        node["allOf"].as_array().into_iter().flatten().for_each(|part| self.visit(part, value));
        if let Some(variants) = union::variants(node) {
            self.visit_union(node, variants, value);
        }
        match value {
            Value::Array(items) => {
                if let Some(item) = inner(node, "items", "prefixItems") {
                    items.iter().enumerate().for_each(|(at, value)| self.enter(item, at, value));
                }
            }
            Value::Object(fields) => {
                let others = inner(node, "additionalProperties", "patternProperties");
                for (key, value) in fields {
                    if let Some(property) = node["properties"].get(key).or(others) {
                        self.enter(property, key, value);
                    }
                }
            }
            _ => {}
        }
    }

    fn visit_once(&mut self, node: &'a Value, value: &Value) {
        if self.seen.insert((address(node), address(value))) {
            self.visit(node, value);
        }
    }

    fn enter(&mut self, node: &'a Value, step: impl ToString, value: &Value) {
        let before = self.faults.len();
        self.visit(node, value);
        self.faults[before..].iter_mut().for_each(|fault| fault.path.0.insert(0, step.to_string()));
    }

    /// Enters the variant that the caller most likely meant: of those whose type and tag fit, the
    /// nearest.
    fn visit_union(&mut self, node: &'a Value, variants: &'a [Value], value: &Value) {
        let fits = |variant: &&Value| {
            admits(variant, type_of(value))
                && value.as_object().is_none_or(|fields| tag_fits(variant, fields))
        };
        let fitting = alternatives(self.root, variants).into_iter().rev().filter(fits);
        let ranked: Vec<_> = fitting.map(|one| (self.distance(one, value), one)).collect();
        let Some(&(_, meant)) = ranked.iter().min_by_key(|(faults, _)| *faults) else {
            return self.faults.extend(self.ask(node, Part::Outline, value));
        };
        let rivals: Vec<_> = ranked.iter().filter(|(faults, _)| *faults == 0).map(|(_, one)| *one).collect();
        let accepts = |one| self.check(one, Part::Whole).is_some_and(|check| check.compiled.is_valid(value));
        if rivals.len() < 2 || !rivals.into_iter().any(accepts) {
            self.visit_once(meant, value);
        }
    }

    /// How many faults `value` has at this level, and how many of its fields are of the wrong JSON type.
    fn distance(&self, variant: &Value, value: &Value) -> usize {
        let is_misfit = |(key, field): &(&String, &Value)| {
            let options = variant["properties"].get(key).map(|property| alternatives(self.root, [property]));
            options.is_some_and(|options| !options.iter().any(|option| admits(option, type_of(field))))
        };
        let misfits = value.as_object().into_iter().flatten().filter(is_misfit).count();
        self.ask(variant, Part::Level, value).len() + misfits
    }

    fn ask(&self, node: &Value, part: Part, value: &Value) -> Vec<Fault> {
        let Some(check) = self.check(node, part).filter(|check| !check.compiled.is_valid(value)) else {
            return Vec::new();
        };
        let errors: Vec<_> = check.compiled.iter_errors(value).take(MAX_FAULTS).collect();
        wording::explain(&errors, &check.schema, value)
    }

    fn check(&self, node: &Value, part: Part) -> Option<Arc<Check>> {
        let compile = || {
            let schema = match part {
                Part::Level => level(node),
                Part::Outline => outline(self.root, union::variants(node)?),
                Part::Whole => whole(self.root, node),
            };
            Some(Arc::new(Check { compiled: validator::compile(&schema).ok()?, schema }))
        };
        let mut checks = self.checks.0.lock().unwrap_or_else(PoisonError::into_inner);
        checks.entry((address(node), part)).or_insert_with(compile).clone()
    }
}

fn address(value: &Value) -> usize {
    std::ptr::from_ref(value).addr()
}

/// The schema under `keyword`, unless `rival` takes some of the values away from it.
fn inner<'a>(node: &'a Value, keyword: &str, rival: &str) -> Option<&'a Value> {
    node.get(keyword).filter(|schema| schema.is_object() && node.get(rival).is_none())
}

/// `node` without what the walk enters. If a reference remains, as under `not`, it does not compile, and
/// the faults at this level go unnamed.
fn level(node: &Value) -> Value {
    let Some(keywords) = node.as_object() else { return node.clone() };
    let items = inner(node, "items", "prefixItems").map(|_| "items");
    let others = inner(node, "additionalProperties", "patternProperties").map(|_| "additionalProperties");
    let kept = |keyword: &str| {
        !WALKED.contains(&keyword)
            && !keyword.starts_with("unevaluated")
            && ![items, others].contains(&Some(keyword))
    };
    let shallow = |(keyword, value): (&String, &Value)| match (keyword.as_str(), value) {
        ("properties", Value::Object(all)) => {
            (keyword.clone(), all.keys().map(|key| (key.clone(), true)).collect())
        }
        _ => (keyword.clone(), value.clone()),
    };
    keywords.iter().filter(|(keyword, _)| kept(keyword)).map(shallow).collect()
}

fn outline(root: &Value, variants: &[Value]) -> Value {
    let variant = |variant: &Value| {
        let properties = variant["properties"].as_object().into_iter().flatten();
        let tags =
            properties.filter(|(_, schema)| schema["enum"].as_array().is_some_and(|all| all.len() == 1));
        let tags: Map<_, _> =
            tags.map(|(key, schema)| (key.clone(), json!({ "enum": schema["enum"] }))).collect();
        let kept =
            ["type", "enum"].into_iter().filter_map(|keyword| Some((keyword, variant.get(keyword)?.clone())));
        kept.chain([("properties", tags.into())]).collect::<Value>()
    };
    json!({ "anyOf": alternatives(root, variants).into_iter().rev().map(variant).collect::<Vec<_>>() })
}

/// `node` as a schema of its own, with `root` inside for its references.
fn whole(root: &Value, node: &Value) -> Value {
    let [node, root] = [node, root].map(|part| {
        let mut part = part.clone();
        schema::rebase(&mut part, "/$defs/root");
        part
    });
    json!({ "allOf": [node], "$defs": { "root": root } })
}
