//! Values in a spec, held to their schemas by the runtime's own validator: patterns, defaults and examples.

use std::collections::HashMap;

use serde_json::{Value, json};
use toolspec_contract::{BuiltIn, Fault, Validator, schema};

use super::table::Table;
use super::{Checker, Names};
use crate::diagnostic::Findings;
use crate::emit;
use crate::format::keys;
use crate::model::{Example, Kind, Model, Operation, Output, Shape, Type};
use crate::source::Span;
use crate::yaml::Node;

/// A value that must fit a type.
pub(super) struct DefaultUse<'a> {
    pub ty: Type,
    pub node: &'a Node,
    pub what: &'static str,
}

/// Compiled schemas by their text. Specs repeat the same few, and compiling is the dear part of a check.
#[derive(Default)]
struct Validators(HashMap<String, Option<Validator>>);

impl Validators {
    /// A schema that does not compile holds a bad pattern, which has its own finding.
    fn faults(&mut self, mut schema: Value, value: &Value) -> Vec<Fault> {
        schema::walk_mut(&mut schema, &mut |node| {
            drop(node.as_object_mut().map(|all| all.swap_remove("description")))
        });
        let validator = self.0.entry(schema.to_string()).or_insert_with(|| Validator::new(schema).ok());
        validator.as_ref().map(|validator| validator.faults(value)).unwrap_or_default()
    }
}

impl<'a> Checker<'a> {
    pub(super) fn check_patterns(&mut self) {
        let mut compiles = HashMap::new();
        for (pattern, span) in &self.later.patterns {
            if !*compiles
                .entry(pattern)
                .or_insert_with(|| Validator::new(json!({ "pattern": pattern })).is_ok())
            {
                let finding = self.findings.error("bad-pattern", *span, "this pattern does not compile");
                finding.help(
                    "patterns match in linear time, and clients refuse more: no lookaround, no backreference",
                );
            }
        }
    }

    pub(super) fn check_defaults(&mut self) {
        let mut validators = Validators::default();
        for DefaultUse { ty, node, what } in &self.later.defaults {
            let value = node.to_json();
            let mut faults = validators.faults(emit::schema::of(&self.model, ty), &value);
            if faults.is_empty() && !fits_width(&self.model, ty, &value) {
                faults.push(Fault::new("an integer in it is out of range"));
            }
            report(&mut self.findings, "bad-default", &format!("{what} does not fit its type"), node, faults);
        }
    }

    pub(super) fn examples(&mut self, table: Table<'a>, operation: Span) -> Vec<Example> {
        let nodes = Self::list(table.get("examples")).iter();
        let tables: Vec<_> = nodes.filter_map(|node| self.table(node, "an example", keys::EXAMPLE)).collect();
        let examples = tables.iter().map(|table| Example {
            description: self.prose(*table, "description"),
            input: table.get("input").map_or_else(|| json!({}), Node::to_json),
            output: table.get("output").map(Node::to_json),
            error: self.prose(*table, "error"),
        });
        let examples = examples.collect();
        self.later.examples.insert(operation, tables);
        examples
    }

    pub(super) fn check_examples(&mut self) {
        let mut validators = Validators::default();
        let groups = std::mem::take(&mut self.model.groups);
        for operation in groups.iter().flat_map(|group| &group.operations) {
            let tables = self.later.examples.remove(&operation.span).unwrap_or_default();
            for (example, table) in operation.examples.iter().zip(tables) {
                self.check_example(operation, example, table, &mut validators);
            }
        }
        self.model.groups = groups;
    }

    fn check_example(
        &mut self,
        operation: &Operation,
        example: &Example,
        table: Table,
        validators: &mut Validators,
    ) {
        let model = &self.model;
        let faults = validators.faults(emit::schema::of_named(model, &operation.input), &example.input);
        let is_refusal = |code: &str| {
            code == BuiltIn::INVALID_ARGUMENT.code
                || model.surfaces.iter().any(|one| one.invalid_input_code == code)
        };
        let expects_refusal = example.error.as_deref().is_some_and(is_refusal);
        if !expects_refusal {
            let whole = Node { span: table.span, content: crate::yaml::Content::Map(Vec::new()) };
            let lead = format!("this example of `{}` has invalid input", operation.key);
            report(&mut self.findings, "bad-example", &lead, table.get("input").unwrap_or(&whole), faults);
        }
        if let (Some(node), Some(output)) = (table.get("output"), &example.output) {
            let mut schema = match &operation.behavior.output {
                Output::Json(ty) => emit::schema::of(model, ty),
                Output::Empty => emit::schema::record(model, &[]),
                Output::Text => json!({ "type": "string" }),
                Output::Content => json!({}),
            };
            allow_parts(&mut schema);
            let lead = format!("this example of `{}` has invalid output", operation.key);
            report(&mut self.findings, "bad-example", &lead, node, validators.faults(schema, output));
        }
        let (Some(code), Some(node)) = (&example.error, table.get("error")) else { return };
        let is_built_in = expects_refusal || BuiltIn::ALL.iter().any(|built_in| built_in.code == code);
        if example.output.is_some() {
            self.findings.error(
                "bad-example",
                node.span,
                "an example has an `output` or an `error`, not both",
            );
        } else if is_built_in || operation.behavior.errors.contains(code) {
        } else if model.errors.contains_key(code) {
            let message = format!("`{}` does not list the error `{code}`", operation.key);
            self.findings.error("bad-example", node.span, message).help("add the code to its `errors`");
        } else {
            self.undeclared("unknown-error", "error code", (code, node.span), Names::Errors);
        }
    }
}

/// An example may show only a part of a result, such as the fields that do not vary.
fn allow_parts(schema: &mut Value) {
    schema::walk_mut(schema, &mut |node| {
        let Some(keywords) = node.as_object_mut() else { return };
        keywords.retain(|keyword, _| {
            !matches!(keyword.as_str(), "required" | "minProperties" | toolspec_contract::Rule::KEYWORD)
        });
        if let Some(variants) = keywords.swap_remove("oneOf") {
            keywords.insert("anyOf".into(), variants);
        }
    });
}

/// Whether each integer in `value` fits its Rust type. Schemas leave out the ends of 64 bits.
fn fits_width(model: &Model, ty: &Type, value: &Value) -> bool {
    let ty = model.resolve(ty);
    match (&ty.kind, model.shape(ty), value) {
        (Kind::Integer(width) | Kind::QuotedInteger(width), _, Value::Number(_) | Value::String(_)) => {
            let whole =
                value.as_number().and_then(|number| number.as_i128().or(Some(number.as_f64()? as i128)));
            let (least, greatest) = width.range();
            let whole = whole.or_else(|| value.as_str()?.parse().ok());
            whole.is_some_and(|whole| (least.into()..=greatest.into()).contains(&whole))
        }
        (Kind::Array(inner), _, Value::Array(items)) => {
            items.iter().all(|item| fits_width(model, inner, item))
        }
        (Kind::Map(inner), _, Value::Object(map)) => map.values().all(|item| fits_width(model, inner, item)),
        (_, Some(Shape::Object(object)), Value::Object(map)) => object
            .fields
            .iter()
            .all(|field| map.get(&field.name).is_none_or(|item| fits_width(model, &field.ty, item))),
        _ => true,
    }
}

fn report(findings: &mut Findings, code: &'static str, lead: &str, node: &Node, faults: Vec<Fault>) {
    for mut fault in faults {
        let nearest = fault.did_you_mean.take();
        let finding = findings.error(code, node.span_at(&fault.path.0), format!("{lead}: {fault}"));
        if let Some(nearest) = nearest {
            finding.help(format!("did you mean `{nearest}`?"));
        }
    }
}
