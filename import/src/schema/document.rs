//! One source schema, made regular: JSON Schema 2020-12, every keyword well formed, and every reference
//! a number in a flat list of targets.

use std::collections::HashMap;

use heck::ToUpperCamelCase;
use indexmap::IndexSet;
use percent_encoding::percent_decode_str;
use serde_json::{Map, Value, json};
use toolspec_contract::{Rule, Validator, schema};

use super::keywords::{self, Keywords};
use crate::notes::Notes;

/// What a `$ref` points at.
pub(super) struct Target {
    /// Its key under `$defs`, or else the last word of its pointer.
    pub name: String,
    pub is_declared: bool,
    pub schema: Value,
}

pub(super) struct Document {
    pub root: Value,
    pub targets: Vec<Target>,
}

impl Document {
    pub fn new(source: &Value, place: &str, is_native: bool, notes: &mut Notes) -> Self {
        let dialect = source["$schema"].as_str().unwrap_or_default();
        let mut anchors = HashMap::new();
        find_anchors(source, &mut anchors);
        let mut reader = Reader {
            source,
            place,
            notes,
            anchors,
            references: IndexSet::new(),
            is_old: dialect.contains("draft-0"),
            derived_titles: !is_native && has_derived_titles(source),
        };
        let root = reader.read(source);
        let mut targets = Vec::new();
        while let Some(reference) = reader.references.get_index(targets.len()).cloned() {
            let schema = reader.read(reader.locate(&reference).unwrap_or(&Value::Bool(true)));
            let steps: Vec<_> = reference.split(['/', '#']).collect();
            let is_declared = matches!(steps[..], [.., "$defs" | "definitions", _]);
            let is_word = |step: &&&str| step.starts_with(char::is_alphabetic) && !schema_step(step);
            let name = if is_declared { steps.last() } else { steps.iter().rfind(is_word) };
            let name =
                name.map_or_else(|| "node".into(), |name| percent_decode_str(name).decode_utf8_lossy());
            targets.push(Target { name: name.into_owned(), is_declared, schema });
        }
        Self { root, targets }
    }

    /// The end of a chain of references that add no constraint. `None` if the chain is a loop.
    pub fn resolve<'a>(&'a self, mut schema: &'a Value) -> Option<&'a Value> {
        for _ in 0..=self.targets.len() {
            match target_of(schema).filter(|_| keywords::constraints(schema).count() == 1) {
                Some(index) => schema = &self.targets[index].schema,
                None => return Some(schema),
            }
        }
        None
    }

    /// `schema` with a `$defs` of its own, so that it can stand anywhere.
    pub fn standalone(&self, schema: &Value) -> Value {
        let (mut reached, mut names) = (IndexSet::new(), IndexSet::new());
        let mut relink = |schema: &Value, reached: &mut IndexSet<usize>| {
            let mut copy = schema.clone();
            schema::walk_mut(&mut copy, &mut |node| {
                let Some(index) = target_of(node) else { return };
                let (position, is_new) = reached.insert_full(index);
                if is_new {
                    let word =
                        self.targets[index].name.replace(|one: char| !one.is_ascii_alphanumeric(), "_");
                    let word = word.trim_start_matches(|one: char| !one.is_ascii_alphabetic());
                    if word.is_empty() || !names.insert(word.to_owned()) {
                        names.insert(format!("{word}-{position}"));
                    }
                }
                node["$ref"] = format!("#/$defs/{}", names[position]).into();
            });
            copy
        };
        let mut root = relink(schema, &mut reached);
        let mut bodies = Vec::new();
        while let Some(&index) = reached.get_index(bodies.len()) {
            bodies.push(relink(&self.targets[index].schema, &mut reached));
        }
        if !bodies.is_empty() {
            root["$defs"] = names.into_iter().zip(bodies).collect();
        }
        root
    }

    /// Those of `values` that `schema` takes.
    pub fn fitting(&self, schema: &Value, mut values: Vec<Value>) -> Vec<Value> {
        let validator = Validator::new(self.standalone(schema));
        values.retain(|value| validator.as_ref().is_ok_and(|validator| validator.is_valid(value)));
        values
    }
}

/// The position in [`Document::targets`] that `schema` refers to.
pub(super) fn target_of(schema: &Value) -> Option<usize> {
    schema.get("$ref")?.as_u64()?.try_into().ok()
}

fn schema_step(step: &str) -> bool {
    matches!(step, "items" | "properties" | "additionalProperties" | "anyOf" | "oneOf" | "allOf")
}

fn find_anchors<'a>(node: &'a Value, anchors: &mut HashMap<String, &'a Value>) {
    anchors.extend(node["$anchor"].as_str().map(|name| (format!("#{name}"), node)));
    anchors.extend(node["$id"].as_str().map(|id| (id.to_owned(), node)));
    schema::children(node).into_iter().for_each(|(_, child)| find_anchors(child, anchors));
}

fn restates(key: &str, schema: &Value) -> bool {
    let letters = |text: &str| text.to_upper_camel_case().to_lowercase();
    schema["title"].as_str().is_some_and(|title| letters(title) == letters(key))
}

/// Pydantic and schemars title everything after its name in the code, which tells a reader nothing.
fn has_derived_titles(root: &Value) -> bool {
    let fields = root["properties"].as_object().into_iter().flatten();
    let titled: Vec<_> = fields.filter(|(_, field)| field.get("title").is_some()).collect();
    let all_restate = titled.iter().all(|(key, field)| restates(key, field));
    let is_class =
        |title: &str| !title.contains(' ') && ["Arguments", "Output"].iter().any(|end| title.ends_with(end));
    root["$defs"].as_object().into_iter().flatten().any(|(name, def)| restates(name, def))
        || root.get("$schema").is_some()
        || root["title"].as_str().is_some_and(is_class)
        || (titled.len() > 1 && all_restate)
}

struct Reader<'a> {
    source: &'a Value,
    place: &'a str,
    notes: &'a mut Notes,
    anchors: HashMap<String, &'a Value>,
    references: IndexSet<String>,
    /// Whether it is draft 7 or older, where `$ref` hides the keywords beside it.
    is_old: bool,
    derived_titles: bool,
}

impl<'a> Reader<'a> {
    fn locate(&self, reference: &str) -> Option<&'a Value> {
        let own = self.source["$id"].as_str().and_then(|id| reference.strip_prefix(id)).unwrap_or(reference);
        let pointed = || self.source.pointer(&percent_decode_str(own.strip_prefix('#')?).decode_utf8().ok()?);
        self.anchors.get(reference).copied().or_else(pointed)
    }

    fn read(&mut self, schema: &Value) -> Value {
        let mut copy = schema.clone();
        if copy["title"].as_str().is_some_and(|title| !title.contains(' ')) {
            self.drop_title(&mut copy);
        }
        schema::walk_mut(&mut copy, &mut |node| {
            self.regularize(node, self.place);
            // The walk knows no names, so fields are done from here, where a note can name them.
            for (key, field) in
                node.get_mut("properties").and_then(Value::as_object_mut).into_iter().flatten()
            {
                self.regularize(field, &format!("{}.{key}", self.place));
                if restates(key, field) {
                    self.drop_title(field);
                }
            }
            if let Some(Value::String(reference)) = node.get("$ref") {
                node["$ref"] = self.references.insert_full(reference.clone()).0.into();
            }
        });
        copy
    }

    fn drop_title(&mut self, schema: &mut Value) {
        if let Some(keywords) = schema.as_object_mut().filter(|_| self.derived_titles) {
            keywords.shift_remove("title");
            self.notes.remark("", "titles that only repeat the name of a field or a class are left out");
        }
    }

    /// Rewrites one level. Doing it twice changes nothing.
    fn regularize(&mut self, node: &mut Value, place: &str) {
        let Value::Object(all) = node else {
            if !node.is_boolean() {
                self.notes.differs(place, format!("{node} is no schema, so any value is accepted"));
                *node = json!({});
            }
            return;
        };
        all.retain(|keyword, value| {
            let is_scaffold =
                ["$schema", "$id", "$anchor", "$defs", "definitions", "$comment"].contains(&&**keyword);
            !is_scaffold && (!value.is_null() || matches!(&**keyword, "default" | "const"))
        });
        if self.is_old && all.contains_key("$ref") {
            all.retain(|keyword, _| keyword == "$ref" || !keywords::is_constraint(keyword));
        }
        modernize(all);
        all.retain(|keyword, value| {
            let is_sound = keyword != Rule::KEYWORD && keywords::is_well_formed(keyword, value);
            if !is_sound {
                self.notes.differs(
                    place,
                    format!("`{keyword}: {value}` is not valid JSON Schema, and is left out"),
                );
            }
            is_sound
        });
        self.drop_unenforceable(all, place);
        if all.get("nullable") == Some(&Value::Bool(true)) {
            all.shift_remove("nullable");
            self.notes.differs(place, "OpenAPI's `nullable` is honoured, so null is accepted");
            let (mut outer, inner): (Keywords, Keywords) =
                std::mem::take(all).into_iter().partition(|(keyword, _)| !keywords::is_constraint(keyword));
            outer.insert("anyOf".into(), json!([inner, { "type": "null" }]));
            *all = outer;
        }
    }

    fn drop_unenforceable(&mut self, all: &mut Keywords, place: &str) {
        let is_unfit = |pattern: &&str| Validator::new(json!({ "pattern": pattern })).is_err();
        let unfit = |pattern: &str| {
            format!(
                "the pattern `{pattern}` is not enforced: it is malformed, or has lookaround or a \
                 backreference, which cannot match in linear time. Check it in the handler"
            )
        };
        if let Some(pattern) = all.get("pattern").and_then(Value::as_str).filter(is_unfit) {
            self.notes.differs(place, unfit(pattern));
            all.shift_remove("pattern");
        }
        let patterns =
            all.get("patternProperties").and_then(Value::as_object).into_iter().flat_map(Map::keys);
        if let Some(message) = patterns.map(String::as_str).find(is_unfit).map(unfit) {
            self.notes.differs(place, message);
            all.retain(|keyword, _| !matches!(&**keyword, "patternProperties" | "additionalProperties"));
        }
        for keyword in ["$ref", "$dynamicRef", "$recursiveRef"] {
            if let Some(reference) = all.get(keyword).and_then(Value::as_str)
                && (keyword != "$ref" || self.locate(reference).is_none())
            {
                self.notes.differs(
                    place,
                    format!("the reference `{reference}` cannot be followed, and is not enforced"),
                );
                all.shift_remove(keyword);
            }
        }
    }
}

/// Gives each keyword one spelling, and drops those that say nothing.
fn modernize(all: &mut Keywords) {
    schema::upgrade(all);
    if !all.contains_key("enum")
        && let Some(value) = all.shift_remove("const")
    {
        all.insert("enum".into(), json!([value]));
    }
    for keyword in ["required", "type"] {
        if let Some(Value::Array(names)) = all.get_mut(keyword) {
            *names = IndexSet::<Value>::from_iter(names.drain(..)).into_iter().collect();
        }
    }
    if all.get("propertyNames") == Some(&json!({ "type": "string" })) {
        all.shift_remove("propertyNames");
    }
}
