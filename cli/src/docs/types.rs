//! Types and their fields. A type without a name is shown where it is used, and the others are linked.

use std::cell::RefCell;

use indexmap::IndexSet;
use maud::{Markup, html};
use serde_json::{Map, Value};
use toolspec_codegen::Model;
use toolspec_codegen::model::{Field, Kind, Shape, Type, TypeDef, Width};

use super::text::{Target, badge, joined, json, prose};

/// How far types are shown inside one another. Deeper ones get an entry of their own.
const MAX_DEPTH: usize = 3;

pub struct Types<'a> {
    model: &'a Model,
    /// The types that some link leads to.
    linked: RefCell<IndexSet<&'a str>>,
}

impl<'a> Types<'a> {
    pub fn new(model: &'a Model) -> Self {
        Self { model, linked: RefCell::default() }
    }

    /// An entry for each type that has been linked to, by name.
    pub fn entries(&self) -> Vec<Markup> {
        let mut entries = Vec::new();
        let next = |at| self.linked.borrow().get_index(at).copied();
        while let Some(name) = next(entries.len()) {
            let def = &self.model.types[name];
            let body = html! { (prose(def.description.as_deref())) (self.definition(def, 0)) };
            entries.push((name, Target::Type(name).entry(badge("type"), body)));
        }
        entries.sort_by_key(|(name, _)| *name);
        entries.into_iter().map(|(_, entry)| entry).collect()
    }

    /// An output: spelled out even if it has a name.
    pub fn whole(&self, ty: &'a Type) -> Markup {
        let def = ty.named().map(|name| &self.model.types[name]).filter(|def| !def.inline);
        let is_plain_record =
            def.is_none() && !ty.nullable && matches!(self.model.shape(ty), Some(Shape::Object(_)));
        html! {
            @if !is_plain_record { p.type { (self.name(ty, 0)) } }
            (self.details(ty, 0))
            @if let Some(def) = def { (self.definition(def, 1)) }
        }
    }

    pub fn definition(&self, def: &'a TypeDef, depth: usize) -> Markup {
        html! {
            @match &def.shape {
                Shape::Object(object) => {
                    (self.fields(&object.fields, depth))
                    @if object.fields.is_empty() && !object.open { p.note { "No fields." } }
                    @if object.open { p.note { "Other keys are allowed." } }
                    @for rule in &object.rules { div.note { (prose(Some(&rule.to_string()))) } }
                }
                Shape::StringEnum(values) => (choices(values.iter().map(|value| value.as_str().into()))),
                Shape::IntegerEnum(values) => (choices(values.iter().map(|&value| value.into()))),
                Shape::Alias(ty) => { p.type { (self.name(ty, depth)) } (self.details(ty, depth)) }
                Shape::Union(union) => {
                    p.note { "One of these" @if let Some(tag) = &union.tag { ", named by the field " code { (tag) } } ":" }
                    ul.fields { @for variant in &union.variants { (self.row(&variant.name, &variant.ty, html! {}, depth)) } }
                }
            }
            (limits(&def.keywords))
        }
    }

    pub fn fields(&self, fields: &'a [Field], depth: usize) -> Markup {
        let marks = |field: &Field| {
            html! {
                @if !field.optional { span.required { "required" } " " }
                @if let Some(default) = &field.default { span.note { "default " code { (default.to_string()) } } " " }
                @if field.untrusted { (badge("untrusted")) }
            }
        };
        html! {
            @if !fields.is_empty() {
                ul.fields { @for field in fields { (self.row(&field.name, &field.ty, marks(field), depth)) } }
            }
        }
    }

    fn row(&self, name: &str, ty: &'a Type, marks: Markup, depth: usize) -> Markup {
        html! {
            li {
                p.signature { code.name { (name) } " " span.type { (self.name(ty, depth + 1)) } " " (marks) }
                (self.details(ty, depth + 1))
            }
        }
    }

    fn in_place(&self, name: &str, depth: usize) -> Option<&'a TypeDef> {
        let is_enum = |def: &TypeDef| matches!(def.shape, Shape::StringEnum(_) | Shape::IntegerEnum(_));
        self.model.types.get(name).filter(|def| def.inline && (depth <= MAX_DEPTH || is_enum(def)))
    }

    fn name(&self, ty: &'a Type, depth: usize) -> Markup {
        let inner = |ty: &'a Type| html! { @if ty.nullable { "(" (self.name(ty, depth)) ")" } @else { (self.name(ty, depth)) } };
        if let Kind::Named(name) = &ty.kind
            && self.in_place(name, depth).is_none()
        {
            self.linked.borrow_mut().insert(name);
        }
        html! {
            @match &ty.kind {
                Kind::String => "string",
                Kind::Integer(Width::I64) => "integer",
                Kind::Integer(width) => { "integer (" (width.format()) ")" }
                Kind::QuotedInteger(_) => "integer, as a string",
                Kind::Number => "number",
                Kind::Boolean => "boolean",
                Kind::Any => "any",
                Kind::Raw { .. } => "JSON Schema",
                Kind::Array(items) => { "array of " (inner(items)) }
                Kind::Map(values) => { "map of " (inner(values)) }
                Kind::Named(name) => @match self.in_place(name, depth).map(|def| &def.shape) {
                    Some(Shape::Object(_)) => "object",
                    Some(Shape::StringEnum(_)) => "string",
                    Some(Shape::IntegerEnum(_)) => "integer",
                    Some(Shape::Union(_)) => "union",
                    Some(Shape::Alias(_)) => {}
                    None => (Target::Type(name)),
                },
            }
            @if ty.nullable { " or null" }
        }
    }

    /// All that there is to say of a use of a type, beyond its name.
    fn details(&self, ty: &'a Type, depth: usize) -> Markup {
        let own = match &ty.kind {
            Kind::Named(name) => self.model.types[name].description.as_deref(),
            _ => None,
        };
        html! {
            (prose(ty.description.as_deref().or(own)))
            (limits(&ty.keywords))
            @match &ty.kind {
                Kind::Array(inner) | Kind::Map(inner) => {
                    @if !inner.keywords.is_empty() { p.note { "Each item:" } }
                    (self.details(inner, depth))
                }
                Kind::Raw { schema, .. } => details { summary { "Schema" } (json(schema)) },
                Kind::Named(name) => { @if let Some(def) = self.in_place(name, depth) { (self.definition(def, depth)) } }
                _ => {}
            }
        }
    }
}

fn choices(values: impl Iterator<Item = Value>) -> Markup {
    html! { p.note { "One of " (joined(values.map(|value| html! { code { (value.to_string()) } }), " ")) } }
}

fn limits(keywords: &Map<String, Value>) -> Markup {
    let limit = |(keyword, value): (&String, &Value)| {
        html! { (keyword) " " code { (value.as_str().map_or_else(|| value.to_string(), str::to_owned)) } }
    };
    html! { @if !keywords.is_empty() { p.note { (joined(keywords.iter().map(limit), " · ")) } } }
}
