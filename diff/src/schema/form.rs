//! A subschema as a union of forms, each of one JSON type, with references and combinators worked out.

use std::ptr;

use indexmap::{IndexMap, IndexSet};
use serde_json::{Map, Value};
use toolspec_contract::schema::referent;

use super::Schemas;
use super::keywords::constrains;

/// How many references and combinators may lead through one another.
const MAX_DEPTH: usize = 64;
/// The most subschemas that the forms of one union may come to.
const MAX_PARTS: usize = 50_000;

static BOOLEANS: [Value; 2] = [Value::Bool(true), Value::Bool(false)];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Type {
    Object,
    Array,
    String,
    Number,
    Boolean,
    Null,
}

/// The values of one type that pass all of some subschemas.
pub(super) struct Form<'a> {
    pub ty: Type,
    /// The subschemas, the outermost first. Their references and unions are accounted for.
    pub parts: Schemas<'a>,
    /// The only values that it takes, if they are listed.
    pub values: Option<IndexSet<&'a Value>>,
    pub is_integer: bool,
    /// Each `oneOf` whose variants may overlap, so that it is not simply their union.
    pub overlapping: Vec<&'a Value>,
    /// The required fields that have one possible value, which tell the variants of a union apart.
    pub tags: IndexMap<&'a str, &'a Value>,
}

/// Why a subschema cannot be spelled out.
pub(super) type Obstacle = &'static str;

pub(super) const TOO_COMPLEX: Obstacle = "a change in a schema of too many combinations";

/// One way through the unions of a subschema.
#[derive(Clone, Default)]
struct Branch<'a> {
    parts: Schemas<'a>,
    overlapping: Vec<&'a Value>,
}

/// The forms of `schemas`, which stand in the document `root`.
pub(super) fn of<'a>(root: &'a Value, schemas: &[&'a Value]) -> Result<Vec<Form<'a>>, Obstacle> {
    let mut expansion = Expansion { root, spent: 0 };
    let mut branches = vec![Branch::default()];
    for schema in schemas {
        let more = expansion.branches(schema, 0)?;
        branches = expansion.product(&branches, &more)?;
    }
    let mut forms: Vec<Form> = Vec::new();
    for form in branches.iter().flat_map(|branch| branch.forms(root)) {
        // A union of constants is an enum.
        let is_enum = form.is_plain_enum();
        match forms.iter_mut().find(|known| is_enum && known.ty == form.ty && known.is_plain_enum()) {
            Some(known) => {
                known.values.get_or_insert_default().extend(form.values.into_iter().flatten());
                known.parts.extend(form.parts);
                known.is_integer &= form.is_integer;
            }
            None => forms.push(form),
        }
    }
    Ok(forms)
}

struct Expansion<'a> {
    root: &'a Value,
    spent: usize,
}

impl<'a> Expansion<'a> {
    fn branches(&mut self, schema: &'a Value, depth: usize) -> Result<Vec<Branch<'a>>, Obstacle> {
        if depth > MAX_DEPTH {
            return Err(TOO_COMPLEX);
        } else if schema == false || schema["not"].as_object().is_some_and(Map::is_empty) {
            return Ok(Vec::new());
        } else if (!schema.is_object() && schema != true) || !schema.get("type").is_none_or(names_types) {
            return Err("a change in a malformed schema");
        }
        let mut branches = vec![Branch { parts: vec![schema], overlapping: Vec::new() }];
        let is_dynamic = schema.get("$dynamicRef").or(schema.get("$recursiveRef")).is_some();
        let target = referent(schema, self.root);
        if is_dynamic || (schema.get("$ref").is_some() && target.is_none()) {
            return Err("a change in a schema whose reference cannot be followed");
        }
        for part in target.into_iter().chain(list(&schema["allOf"])) {
            let more = self.branches(part, depth + 1)?;
            branches = self.product(&branches, &more)?;
        }
        for keyword in ["anyOf", "oneOf"] {
            let Some(Value::Array(variants)) = schema.get(keyword) else { continue };
            let variants = variants.iter().map(|variant| {
                let more = self.branches(variant, depth + 1)?;
                self.product(&branches, &more)
            });
            let variants = variants.collect::<Result<Vec<_>, _>>()?;
            if keyword == "anyOf" || self.are_disjoint(&variants) {
                branches = variants.concat();
            } else {
                branches.iter_mut().for_each(|branch| branch.overlapping.push(&schema[keyword]));
            }
        }
        Ok(branches)
    }

    fn product(&mut self, left: &[Branch<'a>], right: &[Branch<'a>]) -> Result<Vec<Branch<'a>>, Obstacle> {
        let mut product = Vec::new();
        for (left, right) in left.iter().flat_map(|left| right.iter().map(move |right| (left, right))) {
            self.spent += left.parts.len() + right.parts.len();
            if self.spent > MAX_PARTS {
                return Err(TOO_COMPLEX);
            }
            product.push(Branch {
                parts: [&left.parts[..], &right.parts].concat(),
                overlapping: [&left.overlapping[..], &right.overlapping].concat(),
            });
        }
        Ok(product)
    }

    fn are_disjoint(&self, variants: &[Vec<Branch<'a>>]) -> bool {
        let mut earlier: Vec<Form> = Vec::new();
        variants.iter().all(|variant| {
            let forms: Vec<_> = variant.iter().flat_map(|branch| branch.forms(self.root)).collect();
            let is_apart = forms.iter().all(|form| {
                earlier.iter().all(|other| form.excludes(other) || form.bars(other) || other.bars(form))
            });
            earlier.extend(forms);
            is_apart
        })
    }
}

impl<'a> Branch<'a> {
    fn forms(&self, root: &'a Value) -> impl Iterator<Item = Form<'a>> {
        Type::ALL.into_iter().filter_map(move |ty| {
            let names = |part: &Value, name| match part.get("type") {
                Some(names) => names == name || list(names).any(|one| one == name),
                None => true,
            };
            let takes =
                |part: &&Value| names(part, ty.name()) || (ty == Type::Number && names(part, "integer"));
            if !self.parts.iter().all(takes) {
                return None;
            }
            let mut is_integer = ty == Type::Number && self.parts.iter().any(|part| !names(part, "number"));
            let mut values = (ty == Type::Boolean).then(|| BOOLEANS.iter().collect::<IndexSet<_>>());
            for listed in self.parts.iter().flat_map(|part| listed_values(part)) {
                let fits = |value: &&Value| Type::of(value) == ty && (!is_integer || is_whole(value));
                let listed = listed.iter().filter(fits).collect();
                values = Some(values.map(|known| &known & &listed).unwrap_or(listed));
            }
            if let Some(values) = &values {
                is_integer |= values.first()?.is_number() && values.iter().all(|value| is_whole(value));
            }
            let mut form = Form {
                ty,
                parts: self.parts.clone(),
                values: values.filter(|_| ty != Type::Null),
                is_integer,
                overlapping: self.overlapping.clone(),
                tags: IndexMap::new(),
            };
            form.tags = form.find_tags(root);
            Some(form)
        })
    }
}

impl<'a> Form<'a> {
    /// The value of `keyword` in each part that has it.
    pub fn all(&self, keyword: &'static str) -> impl Iterator<Item = &'a Value> {
        self.parts.iter().filter_map(move |part| part.get(keyword))
    }

    pub fn required(&self) -> IndexSet<&'a str> {
        self.all("required").flat_map(list).filter_map(Value::as_str).collect()
    }

    pub fn holds(&self, part: &Value) -> bool {
        self.parts.iter().any(|own| ptr::eq(*own, part))
    }

    /// Whether no value can be of both forms.
    pub fn excludes(&self, other: &Self) -> bool {
        self.ty != other.ty
            || self
                .values
                .as_ref()
                .zip(other.values.as_ref())
                .is_some_and(|(own, other)| own.is_disjoint(other))
            || self.tags.iter().any(|(name, own)| other.tags.get(name).is_some_and(|other| other != own))
    }

    /// Whether this is a closed object without a field that the other requires.
    fn bars(&self, other: &Self) -> bool {
        let is_closed =
            |part: &&&Value| part["additionalProperties"] == false && part.get("patternProperties").is_none();
        let lacks =
            |part: &&Value| other.required().iter().any(|name| part["properties"].get(name).is_none());
        self.ty == Type::Object && self.parts.iter().filter(is_closed).any(lacks)
    }

    pub fn type_name(&self) -> &'static str {
        if self.is_integer { "integer" } else { self.ty.name() }
    }

    /// What a message calls it, as one variant of a union.
    pub fn label(&self) -> String {
        match self.tags.first() {
            Some((name, value)) => format!("{name}={value}"),
            None => format!("of type {}", self.type_name()),
        }
    }

    fn is_plain_enum(&self) -> bool {
        let mut keywords = self.parts.iter().filter_map(|part| part.as_object()).flat_map(|part| part.keys());
        self.values.is_some() && self.overlapping.is_empty() && !keywords.any(|keyword| constrains(keyword))
    }

    fn find_tags(&self, root: &'a Value) -> IndexMap<&'a str, &'a Value> {
        let constant = |name: &'a str| {
            let fields = self.all("properties").filter_map(|fields| fields.get(name));
            let mut lists = fields
                .flat_map(|field| [Some(field), referent(field, root)])
                .flatten()
                .flat_map(listed_values);
            Some((name, &lists.find(|values| values.len() == 1)?[0]))
        };
        self.required().into_iter().filter(|_| self.ty == Type::Object).filter_map(constant).collect()
    }
}

impl Type {
    pub const ALL: [Self; 6] =
        [Self::Object, Self::Array, Self::String, Self::Number, Self::Boolean, Self::Null];

    fn of(value: &Value) -> Self {
        match value {
            Value::Object(_) => Self::Object,
            Value::Array(_) => Self::Array,
            Value::String(_) => Self::String,
            Value::Number(_) => Self::Number,
            Value::Bool(_) => Self::Boolean,
            Value::Null => Self::Null,
        }
    }

    fn name(self) -> &'static str {
        ["object", "array", "string", "number", "boolean", "null"][self as usize]
    }
}

fn listed_values(schema: &Value) -> impl Iterator<Item = &[Value]> {
    let constant = schema.get("const").map(std::slice::from_ref);
    schema["enum"].as_array().map(Vec::as_slice).into_iter().chain(constant)
}

fn names_types(names: &Value) -> bool {
    let is_known = |name: &Value| name == "integer" || Type::ALL.iter().any(|ty| name == ty.name());
    is_known(names) || (names.is_array() && list(names).all(is_known))
}

fn is_whole(value: &Value) -> bool {
    value.as_f64().is_some_and(|number| number.fract() == 0.0)
}

pub(super) fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}
