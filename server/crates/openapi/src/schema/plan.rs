//! Choosing which subschemas fit, shallowest first, and writing them out. One that is used once
//! goes in place, one that is used again goes in `$defs`, and one that doesn't fit keeps its type.

use std::collections::{HashMap, HashSet, VecDeque};

use indexmap::{IndexMap, IndexSet};
use serde_json::{Map, Value, json};

use super::{is_marked, keywords};
use crate::document::{Document, Node, clip, unresolved};
use crate::report::Notes;
use crate::{NoteKind, keys};

/// Keeps the result well inside the depth that JSON parsers accept.
const MAX_DEPTH: usize = 24;
/// What a subschema takes even when it is cut.
const STUB_BYTES: usize = 40;

/// A schema's identity is its place in the document.
type Id = *const Value;

/// How a subschema hangs from its parent.
#[derive(Clone, Copy)]
enum Link<'a> {
    Reference(&'a str),
    Property(&'a str),
    Single(&'static str),
    Listed(&'static str),
}

impl Link<'_> {
    fn applies_to_same_value(self) -> bool {
        matches!(self, Self::Reference(_) | Self::Listed("allOf" | "anyOf"))
    }
}

struct Kept<'a> {
    source: &'a Value,
    keywords: Map<String, Value>,
    children: Vec<(Link<'a>, &'a Value)>,
}

pub(super) struct Plan<'a> {
    document: Document<'a>,
    kept: IndexMap<Id, Kept<'a>>,
    shared: IndexMap<Id, String>,
    pub(super) is_cut: bool,
}

impl<'a> Plan<'a> {
    /// Properties that are marked `hidden` are left out.
    pub(super) fn new(
        document: Document<'a>,
        roots: impl Iterator<Item = &'a Value>,
        hidden: &str,
        mut bytes: usize,
        notes: &mut Notes,
    ) -> Self {
        let mut plan = Self { document, kept: IndexMap::new(), shared: IndexMap::new(), is_cut: false };
        let mut queue: VecDeque<_> = roots.map(|root| (root, 0, "")).collect();
        let mut uses = IndexMap::<Id, (usize, &str)>::new();
        let mut flaws = IndexSet::new();
        while let Some((source, depth, name)) = queue.pop_front() {
            let (count, known_name) = uses.entry(source).or_default();
            (*count, *known_name) = (*count + 1, name.max(known_name));
            if *count > 1 {
                continue;
            }
            let Some((kept, cost)) = plan.read(source, hidden, bytes).filter(|_| depth < MAX_DEPTH) else {
                plan.is_cut = true;
                continue;
            };
            bytes -= cost;
            let broken = source["$ref"].as_str().filter(|reference| document.target(reference).is_none());
            let unknown = source["type"].texts().take(20).find(|name| keywords::json_type(name).is_none());
            flaws.extend(broken.map(unresolved));
            flaws.extend(
                unknown.map(|name| format!("`{}` is not a JSON type, so it was left out", clip(name, 40))),
            );
            for &(link, child) in &kept.children {
                match link {
                    // A reference adds no level, so its target is as urgent as it was.
                    Link::Reference(name) => queue.push_front((child, depth + 1, name)),
                    _ => queue.push_back((child, depth + 1, "")),
                }
            }
            plan.kept.insert(source, kept);
        }
        for flaw in flaws {
            notes.add(NoteKind::SchemaIncomplete, flaw);
        }

        let mut finished = HashMap::new();
        for id in uses.keys() {
            plan.break_loops(*id, &mut finished);
        }
        let mut names = HashSet::new();
        for (id, (_, name)) in
            uses.into_iter().filter(|(id, (count, _))| *count > 1 && plan.kept.contains_key(id))
        {
            let stem = keys::stem(name.rsplit('/').next().unwrap_or_default(), 60);
            let mut candidates = [stem.clone()].into_iter().chain((2..).map(|n| format!("{stem}_{n}")));
            plan.shared.insert(id, candidates.find(|name| names.insert(name.clone())).unwrap_or_default());
        }
        plan
    }

    /// One schema without its subschemas, and its cost, if that is at most `bytes`.
    fn read(&self, source: &'a Value, hidden: &str, bytes: usize) -> Option<(Kept<'a>, usize)> {
        let mut keywords = keywords::translate(source);
        let is_hidden =
            |name: &str| source["properties"].get(name).is_some_and(|p| is_marked(self.document, p, hidden));
        let required: IndexSet<_> =
            source["required"].items().iter().take(bytes).filter_map(Value::as_str).collect();
        let required: Vec<_> = required.into_iter().filter(|name| !is_hidden(name)).collect();
        if !required.is_empty() {
            keywords.insert("required".into(), required.into());
        }
        // With `patternProperties` left out, this would refuse the keys that they admit.
        let additional =
            source.get("additionalProperties").filter(|_| source.get("patternProperties").is_none());
        if additional == Some(&Value::Bool(false)) {
            keywords.insert("additionalProperties".into(), false.into());
        }

        let reference = source["$ref"]
            .as_str()
            .and_then(|name| Some((Link::Reference(name), self.document.target(name)?)));
        let properties = source["properties"].entries().filter(|(name, _)| !is_hidden(name));
        let singles =
            [("items", source.get("items")), ("additionalProperties", additional)].into_iter().filter_map(
                |(keyword, child)| Some((Link::Single(keyword), child.filter(|child| child.is_object())?)),
            );
        // A cut arm of `oneOf` would match alongside the right one, and so refuse a good value.
        let choices = source.get("anyOf").unwrap_or(&source["oneOf"]);
        let lists =
            [("allOf", &source["allOf"]), ("anyOf", choices), ("prefixItems", &source["prefixItems"])]
                .into_iter()
                .flat_map(|(keyword, list)| {
                    list.items().iter().map(move |child| (Link::Listed(keyword), child))
                });
        let all = properties
            .map(|(name, child)| (Link::Property(name), child))
            .chain(singles)
            .chain(lists)
            .chain(reference);

        let mut cost = keywords
            .iter()
            .try_fold(0, |sum, (key, value)| Some(sum + key.len() + keywords::weigh(value, bytes)?))?;
        let mut children = Vec::new();
        for (link, child) in all {
            cost += STUB_BYTES + if let Link::Property(name) = link { name.len() } else { 0 };
            if cost > bytes {
                return None;
            }
            children.push((link, child));
        }
        (cost <= bytes).then_some((Kept { source, keywords, children }, cost))
    }

    /// A parent that lists its subtypes, each of which includes the parent, would send a validator
    /// round for ever on one value. The link that closes such a loop is dropped.
    fn break_loops(&mut self, id: Id, finished: &mut HashMap<Id, bool>) {
        let Some(kept) = self.kept.get_mut(&id).filter(|_| !finished.contains_key(&id)) else { return };
        finished.insert(id, false);
        let mut children = std::mem::take(&mut kept.children);
        children.retain(|&(link, child)| {
            !link.applies_to_same_value() || {
                self.break_loops(child, finished);
                finished.get(&(child as Id)) != Some(&false)
            }
        });
        self.kept[&id].children = children;
        finished.insert(id, true);
    }

    pub(super) fn write(&self, source: &'a Value) -> Value {
        let id: Id = source;
        match (self.shared.get(&id), self.kept.get(&id)) {
            (Some(name), _) => json!({ "$ref": format!("#/$defs/{name}") }),
            (None, Some(kept)) => self.write_in_place(kept),
            (None, None) => {
                let mut stub = json!({ "$comment": "cut" });
                let types = self.document.resolve(source).ok().and_then(keywords::types);
                if let Some(types) =
                    types.filter(|_| source.get("$ref").is_none() || !keywords::is_nullable(source))
                {
                    stub["type"] = types;
                }
                stub
            }
        }
    }

    fn write_in_place(&self, kept: &Kept<'a>) -> Value {
        let mut schema = Value::Object(kept.keywords.clone());
        for &(link, child) in &kept.children {
            let written = self.write(child);
            let only_described = || schema.entries().all(|(keyword, _)| keyword == "description");
            match link {
                Link::Property(name) => schema["properties"][name] = written,
                Link::Single(keyword) => schema[keyword] = written,
                Link::Listed("anyOf") if keywords::is_null_arm(child) => {
                    push(&mut schema["anyOf"], json!({ "type": "null" }))
                }
                Link::Listed(keyword) => push(&mut schema[keyword], written),
                Link::Reference(_) if only_described() => {
                    let description = schema["description"].take();
                    schema = written;
                    if !description.is_null() {
                        schema["description"] = description;
                    }
                }
                Link::Reference(_) => push(&mut schema["allOf"], written),
            }
        }
        // `null` in the schema's own type isn't enough when others apply to the value too.
        if keywords::is_nullable(kept.source)
            && kept.children.iter().any(|(link, _)| link.applies_to_same_value())
        {
            return json!({ "anyOf": [schema, { "type": "null" }] });
        }
        schema
    }

    /// Adds the shared schemas to the root.
    pub(super) fn finish(&self, mut root: Value) -> Value {
        for (id, name) in &self.shared {
            root["$defs"][name] = self.write_in_place(&self.kept[id]);
        }
        root
    }
}

fn push(list: &mut Value, item: Value) {
    match list {
        Value::Array(items) => items.push(item),
        _ => *list = vec![item].into(),
    }
}
