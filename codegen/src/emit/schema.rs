//! The model's types as self-contained JSON Schemas: the ones that are listed and enforced.
//!
//! Many clients cannot follow `$ref`, so types are written out in place. Only recursion, and reuse that
//! would make a schema enormous, goes through `$defs`.

use std::collections::HashMap;

use indexmap::{IndexMap, IndexSet};
use serde_json::{Map, Value, json};
use toolspec_contract::{DATA_LABEL_FIELD, Rule, schema};

use crate::model::{Field, Kind, Model, Object, Output, Shape, Type, TypeDef, Union, Width};

/// Past this many subschemas, a type that is used twice is written once, under `$defs`.
const MAX_INLINED: usize = 5_000;

type Schema = Map<String, Value>;

/// The schema of `ty`.
pub fn of(model: &Model, ty: &Type) -> Value {
    let mut writer = Writer::new(model, [ty]);
    let root = writer.write(ty, true);
    writer.finish(root)
}

/// The schema of the type called `name`, such as an operation's input. The root's rules are enforced
/// but not described, since the operation's description states them.
pub fn of_named(model: &Model, name: &str) -> Value {
    let mut writer = Writer::new(model, [&Type::new(Kind::Named(name.to_owned()))]);
    let root = writer.definition(&model.types[name]);
    writer.finish(root)
}

/// The `outputSchema` of a tool, if its output has one.
pub fn output(model: &Model, output: &Output) -> Option<Value> {
    let ty = match output {
        Output::Text | Output::Content => return None,
        Output::Empty => return Some(record(model, &[])),
        Output::Json(ty) => ty,
    };
    let mut schema = of(model, ty);
    if let Value::Object(root) = &mut schema {
        flatten(root);
    }
    if model.records(ty).iter().flat_map(|record| &record.fields).any(|field| field.untrusted) {
        add_label(&mut schema);
    }
    Some(schema)
}

/// The schema of a closed object with these fields, such as an error's.
pub fn record(model: &Model, fields: &[Field]) -> Value {
    let mut writer = Writer::new(model, fields.iter().map(|field| &field.ty));
    let root = writer.fields(fields, false, None);
    writer.finish(root)
}

/// `description`, followed by a sentence for each rule.
pub(crate) fn with_rules(description: Option<&str>, rules: &[Rule]) -> Option<String> {
    let sentences = description.map(str::to_owned).into_iter().chain(rules.iter().map(Rule::to_string));
    Some(sentences.collect::<Vec<_>>().join(" ")).filter(|text| !text.is_empty())
}

/// Which of the types that a schema reaches are written by reference.
#[derive(Default)]
struct Plan<'a> {
    visits: HashMap<&'a str, Visit>,
}

struct Visit {
    /// The subschemas that the type comes to. `None` while the walk is still inside it.
    size: Option<usize>,
    repeated: bool,
    recursive: bool,
}

impl<'a> Plan<'a> {
    fn size(&mut self, model: &'a Model, ty: &Type) -> usize {
        let Some(def) = ty.named().and_then(|name| model.types.get(name)) else { return 1 };
        if let Some(visit) = self.visits.get_mut(def.name.as_str()) {
            visit.repeated = true;
            visit.recursive |= visit.size.is_none();
            return visit.size.unwrap_or(1);
        }
        self.visits.insert(&def.name, Visit { size: None, repeated: false, recursive: false });
        // A tagged variant is always written in place, since the tag is added to its fields.
        let parts = match &def.shape {
            Shape::Union(Union { tag: Some(_), variants }) => {
                variants.iter().filter_map(|one| model.shape(&one.ty)).flat_map(Shape::uses).collect()
            }
            shape => shape.uses(),
        };
        let size = parts.into_iter().fold(1, |size: usize, part| size.saturating_add(self.size(model, part)));
        self.visits.entry(&def.name).and_modify(|visit| visit.size = Some(size));
        size
    }
}

struct Writer<'a> {
    model: &'a Model,
    plan: Plan<'a>,
    oversized: bool,
    referenced: IndexSet<&'a str>,
    /// The `$defs` of raw schemas, which move to the root.
    raw_defs: Schema,
    raws: Vec<&'a Value>,
}

impl<'a> Writer<'a> {
    fn new<'t>(model: &'a Model, roots: impl IntoIterator<Item = &'t Type>) -> Self {
        let mut plan = Plan::default();
        let size = roots.into_iter().fold(0, |size: usize, ty| size.saturating_add(plan.size(model, ty)));
        let oversized = size > MAX_INLINED;
        Self { model, plan, oversized, referenced: IndexSet::new(), raw_defs: Map::new(), raws: Vec::new() }
    }

    fn finish(mut self, mut root: Schema) -> Value {
        let mut defs = Map::new();
        while let Some(&name) = self.referenced.get_index(defs.len()) {
            defs.insert(name.to_owned(), self.definition(&self.model.types[name]).into());
        }
        defs.append(&mut self.raw_defs);
        if !defs.is_empty() {
            root.insert("$defs".into(), defs.into());
        }
        root.into()
    }

    /// Writes a use of a type. With `in_place`, a named type is spelled out even if it is recursive.
    fn write(&mut self, ty: &'a Type, in_place: bool) -> Schema {
        let mut schema = match &ty.kind {
            Kind::String => typed("string"),
            Kind::Number => typed("number"),
            Kind::Boolean => typed("boolean"),
            Kind::Any => Map::new(),
            Kind::Integer(width) => integer(*width),
            Kind::QuotedInteger(Width::U64) => with(typed("string"), "pattern", "^(0|[1-9][0-9]{0,19})$"),
            Kind::QuotedInteger(_) => with(typed("string"), "pattern", "^(0|-?[1-9][0-9]{0,18})$"),
            Kind::Array(items) => with(typed("array"), "items", self.write(items, false)),
            Kind::Map(values) => {
                let values = Some(self.write(values, false)).filter(|values| !values.is_empty());
                let map = with(typed("object"), "properties", Map::new());
                with(map, "additionalProperties", values.map_or(Value::Bool(true), Value::Object))
            }
            Kind::Named(name) => self.named(&self.model.types[name], in_place),
            Kind::Raw { schema, .. } => self.raw(schema),
        };
        add_keywords(&mut schema, &ty.keywords);
        if ty.nullable {
            schema = nullable(schema, matches!(self.model.resolve(ty).kind, Kind::Raw { .. }));
        }
        let description = match self.model.shape(self.model.resolve(ty)) {
            Some(Shape::Object(object)) if !object.rules.is_empty() => {
                with_rules(self.description(ty), &object.rules)
            }
            _ => ty.description.clone(),
        };
        describe(schema, description)
    }

    /// The description nearest to a use of a type.
    fn description(&self, ty: &'a Type) -> Option<&'a str> {
        let def = ty.named().map(|name| &self.model.types[name]);
        ty.description.as_deref().or_else(|| def?.description.as_deref()).or_else(|| match &def?.shape {
            Shape::Alias(target) => self.description(target),
            _ => None,
        })
    }

    fn named(&mut self, def: &'a TypeDef, in_place: bool) -> Schema {
        let visit = self.plan.visits.get(def.name.as_str());
        if !in_place && visit.is_some_and(|visit| visit.recursive || (self.oversized && visit.repeated)) {
            self.referenced.insert(&def.name);
            return with(Map::new(), "$ref", format!("#/$defs/{}", def.name));
        }
        match &def.shape {
            Shape::Alias(target) if in_place => describe(self.write(target, true), def.description.clone()),
            _ => self.definition(def),
        }
    }

    fn definition(&mut self, def: &'a TypeDef) -> Schema {
        let mut schema = match &def.shape {
            Shape::Object(object) => self.object(object, None),
            Shape::StringEnum(values) => with(typed("string"), "enum", values.clone()),
            Shape::IntegerEnum(values) => with(typed("integer"), "enum", values.clone()),
            Shape::Union(union) => with(Map::new(), "anyOf", self.variants(union)),
            Shape::Alias(ty) => self.write(ty, false),
        };
        add_keywords(&mut schema, &def.keywords);
        describe(schema, def.description.clone())
    }

    fn variants(&mut self, union: &'a Union) -> Vec<Schema> {
        let variants = union.variants.iter().map(|variant| {
            let def = variant.ty.named().map(|name| &self.model.types[name]);
            match (&union.tag, def) {
                (Some(tag), Some(TypeDef { shape: Shape::Object(object), keywords, .. })) => {
                    let mut schema = self.object(object, Some((tag, &variant.tag_value)));
                    add_keywords(&mut schema, keywords);
                    add_keywords(&mut schema, &variant.ty.keywords);
                    describe(schema, with_rules(self.description(&variant.ty), &object.rules))
                }
                _ => self.write(&variant.ty, false),
            }
        });
        variants.collect()
    }

    fn object(&mut self, object: &'a Object, tag: Option<(&str, &Value)>) -> Schema {
        let schema = self.fields(&object.fields, object.open, tag);
        if object.rules.is_empty() { schema } else { with(schema, Rule::KEYWORD, json!(object.rules)) }
    }

    fn fields(&mut self, fields: &'a [Field], open: bool, tag: Option<(&str, &Value)>) -> Schema {
        let mut properties = Map::with_capacity(fields.len() + 1);
        let mut required = Vec::new();
        if let Some((name, value)) = tag {
            let kind = if value.is_boolean() { "boolean" } else { "string" };
            properties.insert(name.to_owned(), with(typed(kind), "enum", [value.clone()]).into());
            required.push(name);
        }
        for field in fields {
            let mut schema = self.write(&field.ty, false);
            if let Some(default) = &field.default {
                schema.insert("default".into(), default.clone());
            }
            properties.insert(field.name.clone(), schema.into());
            if !field.optional {
                required.push(&field.name);
            }
        }
        object(properties, required, open)
    }

    fn raw(&mut self, raw: &'a Value) -> Schema {
        let mut copy = raw.clone();
        if raw.get("$defs").is_some() {
            let known = self.raws.iter().position(|seen| *seen == raw);
            let number = known.unwrap_or(self.raws.len()) + 1;
            self.raws.extend(known.is_none().then_some(raw));
            // No type of the spec starts with a digit, so these names are free.
            let prefix = format!("{number}_");
            schema::walk_mut(&mut copy, &mut |node| {
                if let Some(Value::String(target)) = node.get_mut("$ref") {
                    *target = target.replacen("#/$defs/", &format!("#/$defs/{prefix}"), 1);
                }
            });
            if let Some(Value::Object(defs)) =
                copy.as_object_mut().and_then(|root| root.shift_remove("$defs"))
            {
                self.raw_defs.extend(defs.into_iter().map(|(name, def)| (format!("{prefix}{name}"), def)));
            }
        }
        if let Value::Object(schema) = copy { schema } else { Map::new() }
    }
}

fn typed(name: &str) -> Schema {
    with(Map::with_capacity(6), "type", name)
}

fn with(mut schema: Schema, keyword: &str, value: impl Into<Value>) -> Schema {
    schema.insert(keyword.to_owned(), value.into());
    schema
}

fn describe(schema: Schema, description: Option<String>) -> Schema {
    match description {
        Some(description) => with(schema, "description", description),
        None => schema,
    }
}

fn add_keywords(schema: &mut Schema, keywords: &Schema) {
    for (keyword, value) in keywords {
        schema.insert(keyword.clone(), value.clone());
    }
}

fn integer(width: Width) -> Schema {
    let mut schema = typed("integer");
    let (least, greatest) = width.listed_bounds();
    schema.extend(least.map(|least| ("minimum".to_owned(), least.into())));
    schema.extend(greatest.map(|greatest| ("maximum".to_owned(), greatest.into())));
    schema
}

fn object(properties: Schema, required: Vec<&str>, open: bool) -> Schema {
    let mut schema = with(typed("object"), "properties", properties);
    if !required.is_empty() {
        schema.insert("required".into(), required.into());
    }
    if open { schema } else { with(schema, "additionalProperties", false) }
}

/// Lets `schema` take null too. A raw schema may refuse null through any keyword, so it is wrapped whole.
fn nullable(mut schema: Schema, raw: bool) -> Schema {
    let null = Value::from(typed("null"));
    if raw || schema.contains_key("$ref") {
        return with(Map::new(), "anyOf", [schema.into(), null]);
    }
    for (keyword, value) in &mut schema {
        match (keyword.as_str(), value) {
            ("type", name @ Value::String(_)) => *name = json!([name, "null"]),
            ("enum", Value::Array(values)) if !values.contains(&Value::Null) => values.push(Value::Null),
            ("anyOf", Value::Array(variants)) if !variants.contains(&null) => variants.push(null.clone()),
            _ => {}
        }
    }
    schema
}

/// Turns a root union of objects into one object that takes every variant, since clients refuse a
/// combinator at the root.
fn flatten(root: &mut Schema) {
    let mut variants = Vec::new();
    if root.contains_key("properties") || !collect_objects(root, root, &mut variants, 0) {
        return;
    }
    let mut choices: IndexMap<&String, Vec<&Value>> = IndexMap::new();
    for (name, choice) in variants.iter().filter_map(|one| one.get("properties")?.as_object()).flatten() {
        choices.entry(name).or_default().push(choice);
    }
    let is_open = |variant: &&Schema| variant.get("additionalProperties") != Some(&Value::Bool(false));
    let open: Vec<_> = variants.iter().copied().filter(is_open).collect();
    let properties = choices.iter().map(|(name, choices)| {
        let free =
            open.iter().any(|variant| variant.get("properties").and_then(|all| all.get(name)).is_none());
        ((*name).clone(), if free { json!({}) } else { any_of(choices) })
    });
    let requires = |variant: &Schema, name: &str| {
        variant.get("required").and_then(Value::as_array).is_some_and(|all| all.iter().any(|one| one == name))
    };
    let names = choices.keys().map(|name| name.as_str());
    let required = names.filter(|name| variants.iter().all(|variant| requires(variant, name))).collect();
    let mut flat = object(properties.collect(), required, !open.is_empty());
    root.retain(|keyword, _| matches!(keyword.as_str(), "title" | "description" | "deprecated" | "$defs"));
    flat.append(root);
    *root = flat;
}

/// Gathers the variants of `node` through unions and references. False if one is no object.
fn collect_objects<'a>(
    root: &'a Schema,
    node: &'a Schema,
    found: &mut Vec<&'a Schema>,
    depth: usize,
) -> bool {
    const MAX_DEPTH: usize = 8;
    if depth > 0 && node.get("type").is_some_and(|name| name == "object") {
        found.push(node);
        return !node.contains_key("patternProperties");
    }
    let name = node.get("$ref").and_then(Value::as_str).and_then(|target| target.strip_prefix("#/$defs/"));
    let target = name.and_then(|name| root.get("$defs")?.get(name)).map(std::slice::from_ref);
    let union = || node.get("anyOf").or_else(|| node.get("oneOf"))?.as_array().map(Vec::as_slice);
    let mut take =
        |one: &'a Value| one.as_object().is_some_and(|one| collect_objects(root, one, found, depth + 1));
    depth < MAX_DEPTH && target.or_else(union).is_some_and(|variants| variants.iter().all(&mut take))
}

/// One schema that takes what any of `choices` takes.
fn any_of(choices: &[&Value]) -> Value {
    let bare = |choice: &Value| {
        let mut bare = choice.as_object().cloned().unwrap_or_default();
        bare.shift_remove("description");
        bare
    };
    let distinct: IndexSet<Schema> = choices.iter().map(|choice| bare(choice)).collect();
    let kind = choices[0].get("type");
    let is_enum = |one: &Schema| one.len() == 2 && one.contains_key("enum") && one.get("type") == kind;
    if distinct.len() == 1 {
        choices[0].clone()
    } else if kind.is_some() && distinct.iter().all(is_enum) {
        let values: IndexSet<_> =
            distinct.iter().filter_map(|one| one["enum"].as_array()).flatten().collect();
        json!({ "type": kind, "enum": values })
    } else {
        json!({ "anyOf": choices.iter().collect::<IndexSet<_>>() })
    }
}

/// Gives each record at the root the field that labels its untrusted ones.
fn add_label(schema: &mut Value) {
    if let Some(Value::Object(properties)) = schema.get_mut("properties") {
        let description = "Names the fields that hold data from outside.";
        properties.insert(DATA_LABEL_FIELD.into(), json!({ "type": "string", "description": description }));
    } else if let Some(Value::Array(variants)) = schema.get_mut("anyOf") {
        variants.iter_mut().for_each(add_label);
    }
}
