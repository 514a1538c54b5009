//! `anyOf`, `oneOf` and lists of types: nullable types, enums in disguise, and unions with or without a tag.

use heck::ToSnakeCase;
use indexmap::IndexSet;
use serde_json::{Value, json};

use super::document::target_of;
use super::keywords::{self, constraints, texts};
use super::{Place, Reader};
use crate::types::{self, Field, Form, Node, Record, Type, Union};

/// Telling whether the variants of a `oneOf` exclude each other takes quadratic time.
const MAX_COMPARED: usize = 200;

impl Reader<'_> {
    pub(super) fn union(&mut self, schema: &Value, place: &Place) -> Option<Type> {
        let keyword = if schema.get("oneOf").is_some() { "oneOf" } else { "anyOf" };
        let says = |one: &Value, keyword| constraints(one).eq([keyword]);
        // Zod writes `undefined` as a variant that nothing fits.
        let is_never = |one: &Value| *one == false || (says(one, "not") && one["not"] == json!({}));
        let mut variants: Vec<_> = schema[keyword].as_array()?.iter().filter(|one| !is_never(one)).collect();
        let resolved: Vec<_> =
            variants.iter().map(|one| self.document.resolve(one)).collect::<Option<_>>()?;
        let allowed = texts(&schema["type"]);
        let is_allowed = |one: &&Value| {
            let names = texts(&one["type"]);
            !names.is_empty() && names.iter().all(|name| allowed.contains(name))
        };
        let is_plain = constraints(schema).all(|other| other == keyword || other == "type")
            && (allowed.is_empty() || resolved.iter().all(is_allowed));
        if !is_plain || (keyword == "oneOf" && !self.exclude_each_other(&resolved)) {
            return None;
        }
        let nullable = variants.extract_if(.., |one| says(one, "type") && one["type"] == "null").count() > 0;
        let is_literal = |one: &&Value| {
            let has_only_values =
                one.as_object().is_some_and(|all| all.keys().all(|key| key == "enum" || key == "type"));
            let is_text = one["enum"].as_array().is_some_and(|values| values.iter().all(Value::is_string));
            has_only_values && is_text && one.get("type").is_none_or(|name| name == "string")
        };
        let ty = match variants[..] {
            [] => return None,
            [only] if nullable || !self.graph.is_native => self.lower(only, &place.named(&place.name)),
            _ if !self.graph.is_native && variants.iter().all(is_literal) => {
                let values: Vec<_> = variants.iter().flat_map(|one| texts(&one["enum"])).collect();
                self.enumeration(&json!({ "type": "string", "enum": values }), place)?
            }
            _ => self.variants(&variants, keyword == "oneOf", place),
        };
        Some(Type { nullable: nullable || ty.nullable, ..ty })
    }

    /// `type: [a, b]`, where each type has the keywords that apply to it.
    pub(super) fn choice_of_types(&mut self, schema: &Value, names: &[&str], place: &Place) -> Option<Type> {
        if constraints(schema).any(|keyword| keyword != "type" && keywords::applies(keyword, "null")) {
            return None;
        }
        let variant = |name: &&str| {
            let own = constraints(schema).filter(|keyword| keywords::applies(keyword, name));
            let mut variant: Value = own.map(|keyword| (keyword, schema[keyword].clone())).collect();
            variant["type"] = (*name).into();
            variant
        };
        let variants: Vec<_> = names.iter().map(variant).collect();
        Some(self.variants(&variants.iter().collect::<Vec<_>>(), false, place))
    }

    fn variants(&mut self, schemas: &[&Value], may_reorder: bool, place: &Place) -> Type {
        let mut names = IndexSet::new();
        let mut variants = Vec::new();
        for (position, schema) in schemas.iter().enumerate() {
            let word = self.variant_name(schema, schemas).to_snake_case();
            let is_free = !matches!(&*word, "" | "true" | "false") && !names.contains(&word);
            let name = if is_free { word } else { format!("{word}-{}", position + 1) };
            variants
                .push((name.clone(), self.lower(schema, &place.named(&format!("{} {name}", place.name)))));
            names.insert(name);
        }
        self.node(Form::Union(Union { tag: None, variants, may_reorder }), place)
    }

    /// What tells `schema` from the other variants: its name, its one value, its type, or a field of its own.
    fn variant_name<'s>(&'s self, schema: &'s Value, all: &[&Value]) -> &'s str {
        let target = target_of(schema).map(|index| self.document.targets[index].name.as_str());
        let value = schema["enum"][0].as_str().filter(|_| schema["enum"].get(1).is_none());
        let others = || all.iter().take(MAX_COMPARED).filter(|other| !std::ptr::eq(**other, schema));
        let is_own = |name: &&str| others().all(|other| other["properties"].get(name).is_none());
        let is_alike = others().any(|other| other["type"] == schema["type"]);
        let field = texts(&schema["required"]).into_iter().find(is_own).filter(|_| is_alike);
        target.or(value).or(field).or(texts(&schema["type"]).first().copied()).unwrap_or("value")
    }

    /// Whether no value fits two of `variants`, so that `oneOf` means the same as a union.
    fn exclude_each_other(&self, variants: &[&Value]) -> bool {
        let differs_from_rest = |(position, one): (usize, &&Value)| {
            variants[..position].iter().all(|other| self.are_apart(one, other))
        };
        variants.len() <= MAX_COMPARED && variants.iter().enumerate().all(differs_from_rest)
    }

    fn are_apart(&self, one: &Value, other: &Value) -> bool {
        let rules_out = |one: &Value, other: &Value| {
            let is_closed =
                other["additionalProperties"] == false && other.get("patternProperties").is_none();
            texts(&one["required"]).into_iter().any(|name| match other["properties"].get(name) {
                None => is_closed,
                Some(theirs) => {
                    let fields =
                        self.document.resolve(&one["properties"][name]).zip(self.document.resolve(theirs));
                    fields.is_some_and(|(ours, theirs)| share_no_value(ours, theirs))
                }
            })
        };
        let are_objects = one["type"] == "object" || other["type"] == "object";
        share_no_value(one, other) || (are_objects && (rules_out(one, other) || rules_out(other, one)))
    }
}

/// Whether their types or their enums tell two schemas apart.
fn share_no_value(one: &Value, other: &Value) -> bool {
    let kinds = |schema: &Value| -> Vec<String> {
        texts(&schema["type"]).into_iter().map(|name| name.replace("integer", "number")).collect()
    };
    let (ours, theirs) = (kinds(one), kinds(other));
    let by_type = !ours.is_empty() && !theirs.is_empty() && !ours.iter().any(|name| theirs.contains(name));
    let may_equal = |a: &Value, b: &Value| {
        a == b || a.is_array() || a.is_object() || (a.is_number() && a.as_f64() == b.as_f64())
    };
    let values = one["enum"].as_array().zip(other["enum"].as_array());
    by_type
        || values.is_some_and(|(ours, theirs)| !ours.iter().any(|a| theirs.iter().any(|b| may_equal(a, b))))
}

/// Gives a tag to each union of records that one required field with a fixed value tells apart.
pub(crate) fn find_tags(nodes: &mut Vec<Node>) {
    for id in 0..nodes.len() {
        let Form::Union(union) = nodes[id].ty.form.clone() else { continue };
        let Some((tag, values)) = tag_of(&union, nodes) else { continue };
        let variants = union.variants.into_iter().zip(values).map(|((_, ty), value)| {
            let mut node = nodes[ty.uses()[0]].clone();
            if let Form::Record(record) = &mut node.ty.form {
                record.fields.retain(|field| field.name != tag);
            }
            if !node.is_declared {
                node.name = format!("{} {value}", nodes[id].name);
            }
            (value, Type { form: Form::Node(types::add(nodes, node)), ..ty })
        });
        let variants = variants.collect();
        nodes[id].ty.form = Form::Union(Union { tag: Some(tag), variants, may_reorder: false });
    }
}

/// The tag's name, and its value in each variant.
fn tag_of(union: &Union, nodes: &[Node]) -> Option<(String, Vec<String>)> {
    let definition = |ty: &Type| match ty.form {
        Form::Node(id) if !ty.nullable && !nodes[id].ty.nullable => Some(&nodes[id].ty),
        _ => None,
    };
    let record = |(_, ty): &(String, Type)| match &definition(ty)?.form {
        Form::Record(record) => Some(record),
        _ => None,
    };
    let records: Vec<&Record> = union.variants.iter().map(record).collect::<Option<_>>()?;
    let fixed = |field: &Field| match &definition(&field.ty)
        .filter(|_| field.ty.is_bare() && !field.optional)?
        .form
    {
        Form::Enum(values) if values.len() == 1 => Some(&values[0]),
        _ => None,
    };
    let reach = if union.may_reorder { usize::MAX } else { 1 };
    records.first()?.fields.iter().take(reach).find_map(|Field { name, .. }| {
        let value =
            |record: &&Record| fixed(record.fields.iter().take(reach).find(|field| field.name == *name)?);
        let values: IndexSet<&Value> = records.iter().map(value).collect::<Option<_>>()?;
        // A spec reads the keys `true` and `false` as booleans.
        let is_word = |value: &&Value| value.as_str().is_some_and(|text| !matches!(text, "true" | "false"));
        let is_sayable = values.iter().all(is_word) || values.iter().all(|value| value.is_boolean());
        let keys = values.iter().map(|value| value.as_str().map_or_else(|| value.to_string(), str::to_owned));
        (is_sayable && values.len() == records.len()).then(|| (name.clone(), keys.collect()))
    })
}
