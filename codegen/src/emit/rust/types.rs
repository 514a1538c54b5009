//! The spec's types as Rust types, each with its conversions from and to JSON.

use std::collections::HashSet;

use super::code::{Code, literal, literals};
use crate::emit::schema;
use crate::model::{Field, Kind, Model, Object, Shape, Type, TypeDef, Union, Width};
use crate::names;

/// Writes types as seen from one of the API's top-level modules.
pub(super) struct Types<'a> {
    pub model: &'a Model,
    pub module: &'a str,
    /// The names of the module's error codes or families.
    pub markers: HashSet<String>,
}

/// The module that holds a type.
pub(super) fn module_of(def: &TypeDef) -> String {
    def.group.as_deref().map_or_else(|| "types".to_owned(), names::module_name)
}

impl Types<'_> {
    /// Defines each of `defs`.
    pub fn define(&self, code: &mut Code, defs: &[&TypeDef]) {
        let mut with_serde = Vec::new();
        for def in defs {
            let name = names::type_name(&def.name);
            code.gap();
            code.doc(def.description.as_deref());
            match &def.shape {
                Shape::Object(object) => self.record(code, &name, def, object),
                Shape::StringEnum(values) => string_enum(code, &name, values),
                Shape::IntegerEnum(values) => integer_enum(code, &name, values),
                Shape::Union(union) => self.union(code, &name, def, union),
                Shape::Alias(target) if self.is_endless_alias(def) => {
                    newtype(code, &name, &self.of(target, Some(def)))
                }
                Shape::Alias(target) => {
                    code.line(format_args!("pub type {name} = {};", self.of(target, None)));
                    continue;
                }
            }
            with_serde.push(name);
        }
        if !with_serde.is_empty() {
            code.gap();
            code.line(format_args!("toolspec::serde_impls!({});", with_serde.join(", ")));
        }
    }

    /// A type of the prelude, such as `Vec` of `std::vec`. Error codes and families keep their names, for
    /// the derives to find, so one of them may hide it.
    pub fn prelude(&self, home: &str, name: &str) -> String {
        if self.markers.contains(name) { format!("std::{home}::{name}") } else { name.to_owned() }
    }

    /// The path of a named type.
    pub fn named(&self, name: &str) -> String {
        let (module, name) = (module_of(&self.model.types[name]), names::type_name(name));
        if module == self.module { name } else { format!("super::{module}::{name}") }
    }

    /// The Rust type of `ty`. Inside a `holder`, it is boxed if it holds that holder in turn.
    pub fn of(&self, ty: &Type, holder: Option<&TypeDef>) -> String {
        let plain = self.non_null(ty, holder);
        if takes_option(ty) { format!("{}<{plain}>", self.prelude("option", "Option")) } else { plain }
    }

    fn non_null(&self, ty: &Type, holder: Option<&TypeDef>) -> String {
        match &ty.kind {
            Kind::String => self.prelude("string", "String"),
            Kind::Integer(width) => integer(*width).to_owned(),
            Kind::QuotedInteger(width) => format!("toolspec::Quoted<{}>", integer(*width)),
            Kind::Number => "f64".to_owned(),
            Kind::Boolean => "bool".to_owned(),
            Kind::Any | Kind::Raw { rust: None, .. } => "toolspec::Value".to_owned(),
            Kind::Raw { rust: Some(path), .. } => format!("toolspec::Serde<{path}>"),
            Kind::Array(item) => format!("{}<{}>", self.prelude("vec", "Vec"), self.of(item, None)),
            Kind::Map(value) => format!("toolspec::Map<{}>", self.of(value, None)),
            Kind::Named(name) => {
                let inline = |_: &Shape, ty: &Type| matches!(ty.kind, Kind::Named(_));
                let endless = holder.is_some_and(|holder| self.reaches(name, &holder.name, inline));
                if endless { format!("Box<{}>", self.named(name)) } else { self.named(name) }
            }
        }
    }

    /// Whether `to` is `from`, or is reached from it through the uses that `follow` accepts.
    fn reaches(&self, from: &str, to: &str, follow: impl Fn(&Shape, &Type) -> bool) -> bool {
        let (mut pending, mut seen) = (vec![from], HashSet::new());
        while let Some(name) = pending.pop() {
            if name == to {
                return true;
            }
            if seen.insert(name) {
                let shape = &self.model.types[name].shape;
                pending
                    .extend(shape.uses().into_iter().filter(|ty| follow(shape, ty)).filter_map(Type::named));
            }
        }
        false
    }

    /// Rust has no recursive aliases, so one that reaches itself through aliases alone becomes a struct.
    fn is_endless_alias(&self, def: &TypeDef) -> bool {
        let through_aliases = |shape: &Shape, _: &Type| matches!(shape, Shape::Alias(_));
        def.shape
            .uses()
            .into_iter()
            .filter_map(Type::named)
            .any(|name| self.reaches(name, &def.name, through_aliases))
    }

    fn record(&self, code: &mut Code, name: &str, def: &TypeDef, object: &Object) {
        let idents = self.structure(code, name, Some(def), &object.fields, object.open);
        let binding = if object.fields.is_empty() { "fields" } else { "mut fields" };
        decode(code, name, |code| {
            if idents.is_empty() {
                return code.line("toolspec::Fields::of(value).map(|_| Self {})");
            }
            code.line(format_args!("let {binding} = toolspec::Fields::of(value)?;"));
            let fill = |code: &mut Code| {
                for (field, ident) in object.fields.iter().zip(&idents) {
                    let key = literal(&field.name);
                    match (&field.default, presence(field)) {
                        (Some(default), _) => {
                            code.line(format_args!(
                                "{ident}: fields.or_default({key}, {})?,",
                                literal(&default.to_string())
                            ));
                        }
                        (None, taker) => code
                            .line(format_args!("{ident}: fields.{}({key})?,", taker.unwrap_or("required"))),
                    }
                }
                idents
                    .get(object.fields.len())
                    .iter()
                    .for_each(|extra| code.line(format_args!("{extra}: fields.rest(),")));
            };
            code.nest("Ok(Self {", fill, "})");
        });
    }

    /// A struct and its encoding. Gives its fields' Rust names; an open one's last holds the unknown keys.
    pub fn structure(
        &self,
        code: &mut Code,
        name: &str,
        def: Option<&TypeDef>,
        fields: &[Field],
        open: bool,
    ) -> Vec<String> {
        let keys = || fields.iter().map(|field| field.name.as_str());
        let idents = names::field_names(keys().chain(open.then_some("extra")));
        let extra = idents.get(fields.len());
        let default = if fields.iter().all(|field| presence(field).is_some()) { " Default," } else { "" };
        code.line(format_args!("#[derive(Clone, Debug,{default} PartialEq)]"));
        code.block(format_args!("pub struct {name}"), |code| {
            for (field, ident) in fields.iter().zip(&idents) {
                let ty = match presence(field) {
                    Some("patch") => format!("toolspec::Patch<{}>", self.non_null(&field.ty, def)),
                    Some(_) => {
                        format!("{}<{}>", self.prelude("option", "Option"), self.non_null(&field.ty, def))
                    }
                    None => self.of(&field.ty, def),
                };
                code.doc(field.ty.description.as_deref());
                code.line(format_args!("pub {ident}: {ty},"));
            }
            if let Some(extra) = extra {
                code.doc(Some("The keys that the spec does not declare."));
                code.line(format_args!("pub {extra}: toolspec::Object,"));
            }
        });
        let object = if idents.is_empty() { "_" } else { "object" };
        let signature = format!(
            "fn encode_fields(&self, {object}: &mut toolspec::ObjectEncoder<'_>) -> toolspec::Encoded"
        );
        implement(code, "Record", name, &signature, |code| {
            for (field, ident) in fields.iter().zip(&idents) {
                let writer = presence(field).unwrap_or("field");
                code.line(format_args!("object.{writer}({}, &self.{ident})?;", literal(&field.name)));
            }
            match extra {
                Some(extra) => code.line(format_args!("object.rest(&self.{extra}, {})", literals(keys()))),
                None => code.line("Ok(())"),
            }
        });
        encode(code, name, |code| code.line("out.record(self)"));
        idents
    }

    fn union(&self, code: &mut Code, name: &str, def: &TypeDef, union: &Union) {
        let idents = names::variant_names(union.variants.iter().map(|variant| variant.name.as_str()));
        let variants = || union.variants.iter().zip(&idents);
        code.line("#[derive(Clone, Debug, PartialEq)]");
        code.block(format_args!("pub enum {name}"), |code| {
            for (variant, ident) in variants() {
                code.doc(variant.ty.description.as_deref());
                code.line(format_args!("{ident}({}),", self.of(&variant.ty, Some(def))));
            }
        });
        let tag_of = |value: &serde_json::Value| value.as_str().map_or_else(|| value.to_string(), literal);
        let no_variant = |what: &str| format!("_ => Err(toolspec::Fault::new({})),", literal(what));
        decode(code, name, |code| match &union.tag {
            Some(tag) => {
                let is_boolean = union.variants.iter().all(|variant| variant.tag_value.is_boolean());
                let read = if is_boolean { "as_bool" } else { "as_str" };
                code.line("let mut fields = toolspec::Fields::of(value)?;");
                code.block(
                    format_args!("match fields.required::<toolspec::Value>({})?.{read}()", literal(tag)),
                    |code| {
                        for (variant, ident) in variants() {
                            code.line(format_args!(
                                "Some({}) => fields.into_record().map(Self::{ident}),",
                                tag_of(&variant.tag_value)
                            ));
                        }
                        code.line(no_variant(&format!("`{tag}` names no variant")));
                    },
                );
            }
            None => {
                let schemas = |code: &mut Code| {
                    for variant in &union.variants {
                        code.line(format_args!(
                            "{},",
                            literal(&schema::of(self.model, &variant.ty).to_string())
                        ));
                    }
                };
                code.nest("static VARIANTS: toolspec::Variants = toolspec::Variants::new(&[", schemas, "]);");
                code.block("match VARIANTS.pick(&value)", |code| {
                    for (position, ident) in idents.iter().enumerate() {
                        code.line(format_args!(
                            "Some({position}) => toolspec::Decode::decode(value).map(Self::{ident}),"
                        ));
                    }
                    code.line(no_variant("fits no variant"));
                });
            }
        });
        encode(code, name, |code| {
            code.block("match self", |code| {
                for (variant, ident) in variants() {
                    let written = match &union.tag {
                        Some(tag) => {
                            format!("out.tagged({}, &{}, inner)", literal(tag), tag_of(&variant.tag_value))
                        }
                        None => "toolspec::Encode::encode(inner, out)".to_owned(),
                    };
                    code.line(format_args!("Self::{ident}(inner) => {written},"));
                }
            });
        });
    }
}

/// Whether null needs an `Option`. A JSON value holds it already.
fn takes_option(ty: &Type) -> bool {
    ty.nullable && !matches!(ty.kind, Kind::Any | Kind::Raw { rust: None, .. })
}

/// The runtime's method for a field that may be absent in Rust. One with a default never is.
fn presence(field: &Field) -> Option<&'static str> {
    (field.optional && field.default.is_none()).then_some(if takes_option(&field.ty) {
        "patch"
    } else {
        "optional"
    })
}

fn integer(width: Width) -> &'static str {
    match width {
        Width::I8 => "i8",
        Width::I16 => "i16",
        Width::I32 => "i32",
        Width::I64 => "i64",
        Width::U8 => "u8",
        Width::U16 => "u16",
        Width::U32 => "u32",
        Width::U64 => "u64",
    }
}

fn string_enum(code: &mut Code, name: &str, values: &[String]) {
    let idents = names::variant_names(values.iter().map(String::as_str));
    let values: Vec<_> = values.iter().map(|value| literal(value)).collect();
    enumeration(
        code,
        name,
        &idents,
        &values,
        ("as_str", "&'static str"),
        "<String as toolspec::Decode>::decode(value)?.as_str()",
    );
}

fn integer_enum(code: &mut Code, name: &str, values: &[i64]) {
    let values: Vec<_> = values.iter().map(i64::to_string).collect();
    let idents = names::variant_names(values.iter().map(String::as_str));
    enumeration(code, name, &idents, &values, ("as_i64", "i64"), "<i64 as toolspec::Decode>::decode(value)?");
}

/// An enum whose variants stand for the literals `values`, which the method `getter` gives back.
fn enumeration(
    code: &mut Code,
    name: &str,
    idents: &[String],
    values: &[String],
    getter: (&str, &str),
    read: &str,
) {
    let (getter, wire_type) = getter;
    let pairs = || idents.iter().zip(values);
    code.line("#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]");
    code.block(format_args!("pub enum {name}"), |code| {
        idents.iter().for_each(|ident| code.line(format_args!("{ident},")))
    });
    code.gap();
    code.block(format_args!("impl {name}"), |code| {
        code.doc(Some("The value on the wire."));
        code.block(format_args!("pub fn {getter}(self) -> {wire_type}"), |code| {
            code.block("match self", |code| {
                pairs().for_each(|(ident, value)| code.line(format_args!("Self::{ident} => {value},")))
            });
        });
    });
    decode(code, name, |code| {
        code.block(format_args!("match {read}"), |code| {
            pairs().for_each(|(ident, value)| code.line(format_args!("{value} => Ok(Self::{ident}),")));
            code.line(r#"_ => Err(toolspec::Fault::new("is not one of the allowed values")),"#);
        });
    });
    encode(code, name, |code| code.line(format_args!("toolspec::Encode::encode(&self.{getter}(), out)")));
}

fn newtype(code: &mut Code, name: &str, inner: &str) {
    code.line("#[derive(Clone, Debug, PartialEq)]");
    code.line(format_args!("pub struct {name}(pub {inner});"));
    decode(code, name, |code| code.line("toolspec::Decode::decode(value).map(Self)"));
    encode(code, name, |code| code.line("toolspec::Encode::encode(&self.0, out)"));
}

fn decode(code: &mut Code, name: &str, body: impl FnOnce(&mut Code)) {
    implement(
        code,
        "Decode",
        name,
        "fn decode(value: toolspec::Value) -> Result<Self, toolspec::Fault>",
        body,
    );
}

fn encode(code: &mut Code, name: &str, body: impl FnOnce(&mut Code)) {
    implement(
        code,
        "Encode",
        name,
        "fn encode(&self, out: &mut toolspec::Encoder) -> toolspec::Encoded",
        body,
    );
}

/// An impl of one of the runtime's one-method traits.
pub(super) fn implement(
    code: &mut Code,
    of: &str,
    name: &str,
    signature: &str,
    body: impl FnOnce(&mut Code),
) {
    code.gap();
    code.block(format_args!("impl toolspec::{of} for {name}"), |code| code.block(signature, body));
}
