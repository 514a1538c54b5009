//! What a call answers with: its output, when that counts as an error, and where untrusted text may stand.

use std::collections::HashSet;

use toolspec_contract::DATA_LABEL_FIELD;

use super::Checker;
use super::table::Table;
use super::types::Naming;
use super::values::DefaultUse;
use crate::diagnostic::Findings;
use crate::format::keys;
use crate::model::{ErrorWhen, Field, Kind, Model, Output, Shape, Type};
use crate::yaml::{Content, Node};

/// An `errorWhen`, whose field is looked up when every type is known.
pub(super) struct ErrorTest<'a> {
    output: Type,
    field: &'a Node,
    table: Table<'a>,
}

/// Whether `node` is a map with none of the keys that make a type.
pub(super) fn is_map_of_fields(node: &Node) -> bool {
    let forms = ["type", "fields", "include", "open", "enum", "oneOf", "items", "values", "schema", "rust"];
    matches!(node.content, Content::Map(_)) && forms.iter().all(|form| node.get(form).is_none())
}

impl<'a> Checker<'a> {
    pub(super) fn output(&mut self, node: Option<&'a Node>, operation: &str) -> Output {
        let Some(node) = node else { return Output::Empty };
        match (node.text(), &node.content) {
            (Some("text"), _) => Output::Text,
            (Some("content"), _) => Output::Content,
            (_, Content::Map(keys)) if keys.is_empty() => Output::Empty,
            _ if is_map_of_fields(node) => {
                let finding =
                    self.findings.error("bad-type", node.span, "an output is a type, not a map of fields");
                finding.help("put its fields under `fields`");
                self.broken.insert(node.span);
                Output::Json(Type { span: node.span, ..Type::new(Kind::Any) })
            }
            _ => Output::Json(self.type_of(node, Naming::Inline(operation, "output"))),
        }
    }

    pub(super) fn error_when(&mut self, node: &'a Node, output: &Output) -> Option<ErrorWhen> {
        let table = self.table(node, "`errorWhen`", keys::ERROR_WHEN)?;
        let minimum =
            table.get("minimum").and_then(|node| node.number().or_else(|| self.mismatch(node, "a number")));
        let equals = table.entry("equals").map(|entry| entry.value.to_json());
        let Some(field) = table.get("field").filter(|_| table.get("minimum").is_some() || equals.is_some())
        else {
            let message = "`errorWhen` needs `field`, and `minimum` or `equals`";
            self.findings.error("missing-key", node.span, message);
            return None;
        };
        let Output::Json(output) = output else {
            self.findings.error("bad-value", node.span, "`errorWhen` needs an output with fields");
            return None;
        };
        let name = self.text(field)?.to_owned();
        self.later.error_tests.push(ErrorTest { output: output.clone(), field, table });
        Some(ErrorWhen { field: name, minimum, equals })
    }

    pub(super) fn check_outputs(&mut self) {
        for test in std::mem::take(&mut self.later.error_tests) {
            self.check_error_test(&test);
        }
        let (model, findings) = (&self.model, &mut self.findings);
        let help = "only top-level fields are fenced: give the one that holds it `untrusted: true`";
        let mut nested = Nested { model, seen: HashSet::new(), help };
        let behaviors = model.operations().map(|(_, one)| &one.behavior);
        for behavior in behaviors.chain(model.families.iter().map(|family| &family.behavior)) {
            let Output::Json(ty) = &behavior.output else { continue };
            let fields: Vec<_> = model.records(ty).into_iter().flat_map(|record| &record.fields).collect();
            let label = fields.iter().find(|field| field.name == DATA_LABEL_FIELD);
            if let Some(label) = label.filter(|_| fields.iter().any(|field| field.untrusted)) {
                let message = format!("`{DATA_LABEL_FIELD}` labels the untrusted fields of this output");
                findings.error("collision", label.span, message).help("give the field another name");
            }
            nested.below_root(ty, &mut HashSet::new(), findings);
        }
        for offer in model.offers() {
            // No part of a resource is fenced, not even its top.
            let Output::Json(ty) = &offer.behavior.output else { continue };
            Nested {
                model,
                seen: HashSet::new(),
                help: "a resource is sent whole: use a type without `untrusted`",
            }
            .visit(ty, ty, findings);
        }
        model.errors.values().for_each(|error| nested.fields(&error.fields, findings));
    }

    fn check_error_test(&mut self, ErrorTest { output, field, table }: &ErrorTest<'a>) {
        let (model, name) = (&self.model, field.text().unwrap_or_default());
        let root = model.resolve(output);
        let is_tag =
            matches!(model.shape(root), Some(Shape::Union(union)) if union.tag.as_deref() == Some(name));
        if is_tag
            || self.broken.contains(&root.span)
            || matches!(root.kind, Kind::Raw { .. } | Kind::Any | Kind::Map(_))
        {
            return;
        }
        let fields = || model.records(output).into_iter().flat_map(|record| &record.fields);
        let types: Vec<_> =
            fields().filter(|field| field.name == name).map(|field| field.ty.clone()).collect();
        let is_number = |ty: &Type| match (&model.resolve(ty).kind, model.shape(model.resolve(ty))) {
            (Kind::Integer(_) | Kind::Number | Kind::Any | Kind::Raw { .. }, _) => true,
            (_, shape) => matches!(shape, Some(Shape::IntegerEnum(_) | Shape::Union(_))),
        };
        if types.is_empty() {
            let known = fields().map(|field| field.name.as_str());
            self.findings.unknown("unknown-field", field.span, "output field", name, known);
        } else if let Some(minimum) = table.get("minimum").filter(|_| !types.iter().any(is_number)) {
            self.findings
                .error("bad-value", minimum.span, format!("`{name}` is not a number"))
                .help("use `equals`");
        } else if let (Some(equals), [ty]) = (table.get("equals"), &types[..]) {
            self.later.defaults.push(DefaultUse { ty: ty.clone(), node: equals, what: "`equals`" });
        }
    }
}

/// Finds untrusted fields below the top of a result, where no fence would hold them.
struct Nested<'m> {
    model: &'m Model,
    seen: HashSet<&'m str>,
    help: &'static str,
}

impl<'m> Nested<'m> {
    fn below_root(&mut self, ty: &'m Type, roots: &mut HashSet<&'m str>, findings: &mut Findings) {
        match (self.model.shape(ty), ty.named()) {
            (Some(_), Some(name)) if !roots.insert(name) => {}
            (Some(Shape::Object(object)), _) => self.fields(&object.fields, findings),
            (Some(shape), _) => shape.uses().into_iter().for_each(|ty| self.below_root(ty, roots, findings)),
            (None, _) => self.visit(ty, ty, findings),
        }
    }

    fn fields(&mut self, top: &'m [Field], findings: &mut Findings) {
        top.iter()
            .filter(|field| !field.untrusted)
            .for_each(|field| self.visit(&field.ty, &field.ty, findings));
    }

    fn visit(&mut self, ty: &'m Type, top: &Type, findings: &mut Findings) {
        let Some(name) = ty.named().filter(|name| self.seen.insert(name)) else { return };
        let shape = &self.model.types[name].shape;
        if let Shape::Object(object) = shape
            && let Some(field) = object.fields.iter().find(|field| field.untrusted)
        {
            let message =
                format!("this holds `{name}`, whose untrusted field `{}` would not be fenced", field.name);
            let finding = findings.error("untrusted", top.span, message);
            finding.help(self.help);
        }
        shape.uses().into_iter().for_each(|inner| self.visit(inner, top, findings));
    }
}
