//! Type expressions: everything that can stand where a type is expected.

use std::collections::HashSet;

use serde_json::{Map, Value};

use super::claims::Space;
use super::table::Table;
use super::{Checker, Names};
use crate::format::keys;
use crate::model::{Kind, Shape, Type, TypeDef, Union, Variant, Width};
use crate::names;
use crate::source::Span;
use crate::yaml::{Content, Entry, Node};

/// The types that need no declaration.
pub(super) const BUILT_IN: [&str; 8] =
    ["string", "integer", "number", "boolean", "array", "map", "object", "any"];

/// The keys that give a type its form, each with the words that `type` may hold beside it.
const FORMS: [(&str, &[&str]); 9] = [
    ("schema", &[]),
    ("rust", &[]),
    ("oneOf", &["object", "union"]),
    ("enum", &["string", "integer", "enum"]),
    ("fields", &["object"]),
    ("include", &["object"]),
    ("open", &["object"]),
    ("items", &["array"]),
    ("values", &["map", "object"]),
];

/// What a type is to be called, should it need a name.
#[derive(Clone, Copy)]
pub(super) enum Naming<'n> {
    Declared(&'n str),
    /// After its place: the parent's name, and a word for the step from there.
    Inline(&'n str, &'n str),
}

impl Naming<'_> {
    fn stem(self) -> String {
        match self {
            Self::Declared(name) => name.to_owned(),
            Self::Inline(parent, step) => format!("{parent} {step}"),
        }
    }
}

impl<'a> Checker<'a> {
    /// Makes the names of a file's types known, and returns those that are free.
    pub(super) fn declare_types(&mut self, file: Table<'a>) -> Vec<&'a Entry> {
        let entries = self.entries(file.get("types"), "types").iter();
        let declare = |entry: &&'a Entry| {
            let (name, span) = (entry.key.as_str(), entry.span);
            if BUILT_IN.contains(&name) || ["text", "content", "null"].contains(&name) {
                let finding = self.findings.error("bad-name", span, format!("`{name}` is a built-in type"));
                finding.help("a name with a capital letter is free");
                return false;
            }
            if self.plain_name(name, span, "a type") {
                self.claim(name, span, [(Space::RustItem, names::type_name(name))]);
            }
            self.declared.insert(name, span).is_none()
        };
        entries.filter(declare).collect()
    }

    pub(super) fn named_type(&mut self, entry: &'a Entry) {
        let table = self.type_table(&entry.value, "a type", keys::TYPE);
        // Only a use of a type can be null, so a nullable declaration is an alias of an inline type.
        let nullable = table.get("nullable").and_then(Node::boolean) == Some(true)
            || matches!(table.get("type"), Some(Node { content: Content::List(_), .. }))
            || Self::list(table.get("enum")).iter().any(Node::is_null);
        let naming =
            if nullable { Naming::Inline(&entry.key, "value") } else { Naming::Declared(&entry.key) };
        let mut ty = self.type_in(&entry.value, table, naming);
        let description = ty.description.take();
        if let Some(def) = self.model.types.get_mut(&entry.key) {
            (def.description, def.keywords, def.span) = (description, ty.keywords, entry.span);
        } else {
            self.define(entry.key.clone(), false, entry.span, Shape::Alias(ty)).description = description;
        }
    }

    pub(super) fn define(&mut self, name: String, inline: bool, span: Span, shape: Shape) -> &mut TypeDef {
        let (group, keywords) = (self.group.clone(), Map::new());
        let def = TypeDef { name: name.clone(), inline, group, description: None, shape, keywords, span };
        self.model.types.entry(name).insert_entry(def).into_mut()
    }

    pub(super) fn type_of(&mut self, node: &'a Node, naming: Naming) -> Type {
        let table = self.type_table(node, "a type", keys::TYPE);
        self.type_in(node, table, naming)
    }

    /// The keys of a type expression. A bare name has none.
    pub(super) fn type_table(&mut self, node: &'a Node, what: &str, keys: &[&str]) -> Table<'a> {
        let table = matches!(node.content, Content::Map(_)).then(|| self.table(node, what, keys));
        table.flatten().unwrap_or(Table { span: node.span, entries: &[] })
    }

    pub(super) fn type_in(&mut self, node: &'a Node, table: Table<'a>, naming: Naming) -> Type {
        let is_bare = !matches!(node.content, Content::Map(_));
        let mut words =
            self.texts(if is_bare { Some(node).filter(|node| !node.is_null()) } else { table.get("type") });
        let mut nullable = words.len() > 1 && words.extract_if(.., |(word, _)| *word == "null").count() > 0;
        if let Some((_, span)) = words.get(1) {
            let finding = self.findings.error("bad-type", *span, "a type has one name");
            finding.help("for a choice of types, write `oneOf`; for a list, `{ type: array, items: ... }`");
        }
        let kind = self.kind(words.first().copied(), table, naming, &mut nullable);
        let is_sound = kind.is_some();
        let mut ty = Type { span: node.span, ..Type::new(kind.unwrap_or(Kind::Any)) };
        ty.nullable = self.flag(table, "nullable").unwrap_or(false) || nullable;
        ty.description = self.prose(table, "description");
        if !is_sound {
            self.broken.insert(ty.span);
        } else if !table.is_empty() {
            self.keywords(table, &mut ty);
        }
        ty
    }

    fn kind(
        &mut self,
        word: Option<(&'a str, Span)>,
        table: Table<'a>,
        naming: Naming,
        nullable: &mut bool,
    ) -> Option<Kind> {
        let form = self.form(word, table)?;
        let shape = |this: &mut Self, build: &mut dyn FnMut(&mut Self, &str) -> Option<Shape>| {
            let name = match naming {
                Naming::Declared(name) => name.to_owned(),
                Naming::Inline(..) => this.coin(&[naming.stem()], table.span),
            };
            // The stand-in keeps a type ahead of its parts in the model.
            let inline = matches!(naming, Naming::Inline(..));
            this.define(name.clone(), inline, table.span, Shape::Alias(Type::new(Kind::Any)));
            this.model.types[&name].shape = build(this, &name)?;
            Some(Kind::Named(name))
        };
        let inner = |this: &mut Self, key, step| {
            Some(Box::new(this.type_of(table.get(key)?, Naming::Inline(&naming.stem(), step))))
        };
        match (form, word.map_or("", |(word, _)| word)) {
            ("schema" | "rust", _) => self.raw(table),
            ("oneOf", _) => shape(self, &mut |this, name| this.union(table, name)),
            ("enum", word) => shape(self, &mut |this, _| this.enumeration(table, word, nullable)),
            ("fields" | "include" | "open", _) => shape(self, &mut |this, name| {
                Some(Shape::Object(this.object(table, table.get("fields"), name)))
            }),
            ("items", _) | (_, "array") => inner(self, "items", "item").map(Kind::Array).or_else(|| {
                let finding = self.findings.error("missing-key", table.span, "an array needs `items`");
                finding.help("write `{ type: array, items: string }`, or `items: any`");
                None
            }),
            ("values", _) | (_, "map" | "object") => {
                Some(Kind::Map(inner(self, "values", "value").unwrap_or_else(|| Type::new(Kind::Any).into())))
            }
            (_, "string") => Some(Kind::String),
            (_, "integer") => self.integer(table),
            (_, "number") => Some(Kind::Number),
            (_, "boolean") => Some(Kind::Boolean),
            (_, "any") => Some(Kind::Any),
            (_, name) if self.declared.contains_key(name) => Some(Kind::Named(name.to_owned())),
            _ => {
                self.undeclared("unknown-type", "type", word?, Names::Types);
                None
            }
        }
    }

    /// The key that gives the type its form, or nothing if `type` alone does.
    fn form(&mut self, word: Option<(&str, Span)>, table: Table<'a>) -> Option<&'static str> {
        let mut given = FORMS.iter().filter_map(|(key, words)| Some((*key, *words, table.entry(key)?.span)));
        let Some((form, words, _)) = given.next() else {
            if word.is_none() {
                let finding = self.findings.error("missing-key", table.span, "this needs a type");
                finding.help("give it `type`, `fields`, `enum`, `oneOf`, `items`, `values` or `schema`");
            }
            return word.map(|_| "");
        };
        let family = |key| match key {
            "include" | "open" => "fields",
            "rust" => "schema",
            key => key,
        };
        if let Some((other, _, span)) = given.find(|(other, ..)| family(other) != family(form)) {
            self.findings
                .error("bad-type", span, format!("`{other}` cannot stand beside `{form}`"))
                .help("keep one");
        }
        if let Some((word, span)) = word.filter(|(word, _)| !words.contains(word)) {
            let finding =
                self.findings.error("bad-type", span, format!("`{form}` does not go with the type `{word}`"));
            finding.help(match family(form) {
                "fields" if self.declared.contains_key(word) => {
                    format!("to add to it, write `include: [{word}]`")
                }
                _ => format!("drop `type` or `{form}`"),
            });
        }
        Some(form)
    }

    fn integer(&mut self, table: Table<'a>) -> Option<Kind> {
        let width = match table.get("format") {
            Some(format) => self.choice(format, "integer format", &Width::FORMATS)?,
            None => Width::I64,
        };
        if self.flag(table, "asString") != Some(true) {
            return Some(Kind::Integer(width));
        }
        if !matches!(width, Width::I64 | Width::U64) {
            let finding =
                self.findings.error("bad-type", table.span, "only a 64-bit integer travels as a string");
            finding.help("drop `asString`, or use the format `int64` or `uint64`");
        }
        Some(Kind::QuotedInteger(width))
    }

    fn enumeration(&mut self, table: Table<'a>, word: &str, nullable: &mut bool) -> Option<Shape> {
        let listed = Self::list(table.get("enum"));
        let items: Vec<_> = listed.iter().filter(|item| !item.is_null()).collect();
        *nullable |= items.len() < listed.len();
        if items.is_empty() {
            self.findings.error("bad-type", table.span, "an enum needs at least one value");
        }
        let of_integers =
            word == "integer" || (word != "string" && items.iter().all(|item| item.number().is_some()));
        let mut seen = HashSet::new();
        let mut values = Vec::new();
        for item in &items {
            let value = if word == "string" { self.text(item)?.into() } else { item.to_json() };
            if !(if of_integers { value.is_i64() } else { value.is_string() }) {
                let message = "an enum holds only strings, or only integers";
                self.findings
                    .error("bad-type", item.span, message)
                    .help("put the value in quotes to make it a string");
            } else if !seen.insert(value.clone()) {
                self.findings.error("collision", item.span, format!("{value} is in this enum twice"));
            } else {
                values.push(value);
            }
        }
        match of_integers {
            _ if values.is_empty() => None,
            true => Some(Shape::IntegerEnum(values.iter().filter_map(Value::as_i64).collect())),
            false => {
                Some(Shape::StringEnum(values.iter().filter_map(Value::as_str).map(str::to_owned).collect()))
            }
        }
    }

    fn union(&mut self, table: Table<'a>, name: &str) -> Option<Shape> {
        let tag = table.get("tag").and_then(|tag| self.text(tag));
        let arms: Vec<(&str, &Node)> = match table.get("oneOf").map(|node| &node.content) {
            Some(Content::List(items)) if items.iter().all(|item| item.text().is_some()) => {
                items.iter().filter_map(|item| Some((item.text()?, item))).collect()
            }
            _ => {
                let entries = self.entries(table.get("oneOf"), "variants, each `name: Type`");
                entries.iter().map(|entry| (entry.key.as_str(), &entry.value)).collect()
            }
        };
        if arms.is_empty() {
            self.findings.error("bad-type", table.span, "a union needs at least one variant");
            return None;
        }
        let boolean = arms.iter().all(|(key, _)| matches!(*key, "true" | "false"));
        let mut seen = HashSet::new();
        let variants = arms.into_iter().map(|(key, node)| {
            if !seen.insert(key) {
                self.findings.error("collision", node.span, format!("`{key}` is in this union twice"));
            }
            let is_empty = node.is_null() || matches!(&node.content, Content::Map(keys) if keys.is_empty());
            let ty = match tag {
                Some(_) if is_empty => self.empty_object(&format!("{name} {key}"), node.span),
                _ => self.type_of(node, Naming::Inline(name, key)),
            };
            let tag_value = if boolean { Value::Bool(key == "true") } else { key.into() };
            Variant { name: key.to_owned(), tag_value, ty }
        });
        Some(Shape::Union(Union { variants: variants.collect(), tag: tag.map(str::to_owned) }))
    }

    pub(super) fn check_tagged_unions(&mut self) {
        for def in self.model.types.values() {
            let Shape::Union(Union { tag: Some(tag), variants }) = &def.shape else { continue };
            for Variant { name, ty, .. } in variants.iter().filter(|one| !self.broken.contains(&one.ty.span))
            {
                match self.model.shape(ty) {
                    Some(Shape::Object(object)) if !ty.nullable => {
                        if let Some(field) = object.fields.iter().find(|field| field.name == *tag) {
                            let message =
                                format!("the variant `{name}` has a field named as the tag, `{tag}`");
                            let finding = self.findings.error("bad-union", ty.span, message);
                            finding.first(field.span).help("drop the field: the union adds it");
                        }
                    }
                    _ => {
                        let message =
                            format!("the variant `{name}` must be an object, to hold the tag `{tag}`");
                        self.findings
                            .error("bad-union", ty.span, message)
                            .help("give it `fields`, or drop `tag`");
                    }
                }
            }
        }
    }
}
