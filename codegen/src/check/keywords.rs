//! Constraints on a type: which keyword fits which kind, and that their values make sense.

use serde_json::{Map, Number, Value};

use super::Checker;
use super::table::Table;
use crate::model::{Kind, Model, Shape, Type};
use crate::yaml::{Content, Entry};

const BOUNDS: [&str; 4] = ["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"];

/// Pairs of a lower and an upper limit, and whether the two may be equal.
const RANGES: [(&str, &str, bool); 7] = [
    ("minimum", "maximum", true),
    ("minimum", "exclusiveMaximum", false),
    ("exclusiveMinimum", "maximum", false),
    ("exclusiveMinimum", "exclusiveMaximum", false),
    ("minLength", "maxLength", true),
    ("minItems", "maxItems", true),
    ("minProperties", "maxProperties", true),
];

/// A constraint on a named type, whose kind may not be known yet.
pub(super) struct Narrowing<'a> {
    ty: Type,
    entry: &'a Entry,
}

/// The kinds that a constraint applies to. `None` for any other key.
fn applies_to(key: &str) -> Option<&'static [&'static str]> {
    Some(match key {
        "minLength" | "maxLength" | "pattern" | "contentEncoding" | "contentMediaType" => &["string"],
        "format" => &["string", "number"],
        "minimum" | "maximum" | "exclusiveMinimum" | "exclusiveMaximum" | "multipleOf" => {
            &["integer", "number"]
        }
        "minItems" | "maxItems" | "uniqueItems" => &["array"],
        "minProperties" | "maxProperties" => &["map", "object"],
        _ => return None,
    })
}

fn kind_name(model: &Model, ty: &Type) -> &'static str {
    match (&ty.kind, model.shape(ty)) {
        (Kind::String, _) => "string",
        (Kind::Integer(_), _) => "integer",
        (Kind::QuotedInteger(_), _) => "integer that travels as a string",
        (Kind::Number, _) => "number",
        (Kind::Boolean, _) => "boolean",
        (Kind::Array(_), _) => "array",
        (Kind::Map(_), _) => "map",
        (Kind::Raw { .. }, _) => "raw schema",
        (_, Some(Shape::Object(_))) => "object",
        (_, Some(Shape::Union(_))) => "union",
        (_, Some(_)) => "enum",
        (_, None) => "any",
    }
}

impl<'a> Checker<'a> {
    pub(super) fn keywords(&mut self, table: Table<'a>, ty: &mut Type) {
        let is_integer = matches!(ty.kind, Kind::Integer(_) | Kind::QuotedInteger(_));
        for entry in table.entries.iter().filter(|entry| !entry.value.is_null()) {
            let key = entry.key.as_str();
            let needs = match key {
                "format" if is_integer => continue,
                "tag" => table.entry("oneOf").is_none().then_some("`oneOf`"),
                "rules" => {
                    ["fields", "include"].iter().all(|key| table.entry(key).is_none()).then_some("`fields`")
                }
                "asString" => (!is_integer).then_some("`type: integer`"),
                _ => None,
            };
            if let Some(needs) = needs {
                self.findings.error("bad-constraint", entry.span, format!("`{key}` needs {needs} beside it"));
            }
            let Some(value) = self.keyword_value(table, entry) else { continue };
            if applies_to(key).is_some() && matches!(ty.kind, Kind::Named(_)) {
                self.later.keywords.push(Narrowing { ty: Type::new(ty.kind.clone()), entry });
            } else if !self.fits(entry, ty) {
                continue;
            }
            ty.keywords.insert(entry.key.clone(), value);
        }
        self.check_ranges(table, &ty.keywords);
    }

    fn keyword_value(&mut self, table: Table<'a>, entry: &'a Entry) -> Option<Value> {
        let node = &entry.value;
        match entry.key.as_str() {
            "minLength" | "maxLength" | "minItems" | "maxItems" | "minProperties" | "maxProperties" => {
                self.count(node).map(Value::from)
            }
            "multipleOf" => {
                let positive = node.number().filter(|number| number.as_f64() > Some(0.0));
                positive.or_else(|| self.mismatch(node, "a number above 0")).map(Value::from)
            }
            key if BOUNDS.contains(&key) => {
                node.number().or_else(|| self.mismatch(node, "a number")).map(Value::from)
            }
            "pattern" => {
                let pattern = self.text(node)?;
                self.later.patterns.push((pattern, node.span));
                Some(pattern.into())
            }
            "format" | "title" | "contentEncoding" | "contentMediaType" => self.text(node).map(Value::from),
            key @ ("uniqueItems" | "deprecated") => self.flag(table, key).filter(|set| *set).map(Value::from),
            "examples" if matches!(node.content, Content::List(_)) => Some(node.to_json()),
            "examples" => self.mismatch(node, "a list of values"),
            _ => None,
        }
    }

    /// Whether the constraint at `entry` may stand on `ty`, which is no alias.
    fn fits(&mut self, entry: &Entry, ty: &Type) -> bool {
        let (key, kind) = (entry.key.as_str(), kind_name(&self.model, ty));
        if let Some(kinds) = applies_to(key).filter(|kinds| !kinds.contains(&kind)) {
            let finding = self.findings.error(
                "bad-constraint",
                entry.span,
                format!("`{key}` does not apply to the type {kind}"),
            );
            match (kind, key) {
                ("string", "minimum" | "minItems") => finding.help("did you mean `minLength`?"),
                ("string", "maximum" | "maxItems") => finding.help("did you mean `maxLength`?"),
                ("array", "minimum" | "minLength") => finding.help("did you mean `minItems`?"),
                ("array", "maximum" | "maxLength") => finding.help("did you mean `maxItems`?"),
                _ => finding.help(format!("it is for {}", kinds.join(" and "))),
            };
            return false;
        }
        if let (Kind::Integer(width), Some(bound)) =
            (&ty.kind, entry.value.number().as_ref().and_then(Number::as_f64))
            && BOUNDS.contains(&key)
        {
            let (least, greatest) = width.range();
            let slack = if key.starts_with("exclusive") { 1.0 } else { 0.0 };
            if bound < least as f64 - slack || bound > greatest as f64 + slack {
                let message = format!("this integer holds only {least} to {greatest}");
                let finding = self.findings.error("bad-constraint", entry.value.span, message);
                finding.help("choose a `format` that holds the bound, or drop the bound");
                return false;
            }
        }
        true
    }

    fn check_ranges(&mut self, table: Table<'a>, keywords: &Map<String, Value>) {
        for (lower, upper, may_meet) in RANGES.into_iter().filter(|_| keywords.len() > 1) {
            let limit = |key| keywords.get(key).and_then(Value::as_f64);
            if let (Some(least), Some(most), Some(node)) = (limit(lower), limit(upper), table.get(upper))
                && (least > most || (least == most && !may_meet))
            {
                let message = format!("no value fits both `{lower}: {least}` and `{upper}: {most}`");
                self.findings.error("bad-constraint", node.span, message);
            }
        }
    }

    pub(super) fn check_narrowings(&mut self) {
        for Narrowing { ty, entry } in std::mem::take(&mut self.later.keywords) {
            let target = self.model.resolve(&ty).clone();
            if !self.broken.contains(&target.span) {
                self.fits(entry, &target);
            }
        }
    }
}
