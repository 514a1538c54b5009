//! Strings, numbers, booleans, arrays and enums, with their constraints.

use indexmap::IndexSet;
use serde_json::{Value, json};
use toolspec_codegen::model::Width;

use super::keywords::{self, BOUNDS, Keywords, constraints};
use super::{Place, Reader, picked};
use crate::types::{Form, Type};

/// Pairs of a lower and an upper limit.
const RANGES: [(&str, &str); 7] = [
    ("minimum", "maximum"),
    ("minimum", "exclusiveMaximum"),
    ("exclusiveMinimum", "maximum"),
    ("exclusiveMinimum", "exclusiveMaximum"),
    ("minLength", "maxLength"),
    ("minItems", "maxItems"),
    ("minProperties", "maxProperties"),
];

/// The constraints that a spec copies for the type `name`. `None` if it cannot say all that `schema` does.
pub(super) fn limits(schema: &Value, name: &str) -> Option<Keywords> {
    let [copied, forming, _] = keywords::of_type(name);
    let is_said =
        |keyword: &str| keyword == "type" || copied.contains(&keyword) || forming.contains(&keyword);
    let mut limits = picked(schema.as_object()?, copied);
    for (keyword, value) in &mut limits {
        // Some generators write every number as a float, and a spec wants a count to be whole.
        if let Some(whole) = value.as_f64().filter(|float| value.is_f64() && float.fract() == 0.0)
            && !BOUNDS.contains(&keyword.as_str())
            && keyword != "multipleOf"
        {
            *value = (whole as u64).into();
        }
    }
    let is_empty = |(lower, upper): &(&str, &str)| match (schema[lower].as_f64(), schema[upper].as_f64()) {
        (Some(least), Some(most)) => {
            least > most || (least == most && [lower, upper].iter().any(|one| one.starts_with('e')))
        }
        _ => false,
    };
    let says_all = constraints(schema).filter(|keyword| keywords::applies(keyword, name)).all(is_said);
    (says_all && !RANGES.iter().any(is_empty)).then_some(limits)
}

impl Reader<'_> {
    pub(super) fn simple(&mut self, schema: &Value, name: &str, place: &Place) -> Option<Type> {
        let mut keywords = limits(schema, name)?;
        let form = match name {
            "array" => Form::Array(
                self.lower(schema.get("items").unwrap_or(&Value::Bool(true)), &place.item()).into(),
            ),
            _ => Form::Scalar(name.to_owned()),
        };
        if !self.graph.is_native {
            keywords =
                keywords::of_type(name)[0].iter().filter_map(|key| keywords.remove_entry(*key)).collect();
        }
        if name == "integer" {
            self.choose_width(&mut keywords, place)?;
        }
        self.note_format(schema, place);
        Some(Type { keywords, ..form.into() })
    }

    /// JSON Schema leaves it to a server whether a string's format is checked, and toolspec checks it.
    pub(super) fn note_format(&mut self, schema: &Value, place: &Place) {
        let format = schema["format"].as_str().filter(|_| self.is_input && !self.graph.is_native);
        // No standard format takes this text, and an unknown one takes any.
        let is_checked = |format: &&str| {
            self.document.fitting(&json!({ "format": format }), vec!["\\ ({".into()]).is_empty()
        };
        if let Some(format) = format.filter(is_checked) {
            self.graph
                .notes
                .differs(&place.path, format!("a string of the format `{format}` is checked to be one"));
        }
    }

    /// Leaves in `format` a width that holds the bounds. `None` if none does.
    fn choose_width(&mut self, keywords: &mut Keywords, place: &Place) -> Option<()> {
        let stated = keywords.shift_remove("format");
        let bound = |names: [&str; 2]| names.iter().find_map(|name| keywords.get(*name)?.as_f64());
        let (least, most) = (bound(["minimum", "exclusiveMinimum"]), bound(["maximum", "exclusiveMaximum"]));
        let holds = |(_, width): &(&str, Width)| {
            let range = width.range().0 as f64..=width.range().1 as f64;
            BOUNDS.iter().filter_map(|name| keywords.get(*name)?.as_f64()).all(|bound| range.contains(&bound))
        };
        let own =
            Width::FORMATS.into_iter().find(|(name, _)| stated.as_ref().is_some_and(|stated| stated == name));
        let unsigned = least.map(|_| ("uint64", Width::U64));
        let (format, width) =
            [own, Some(("int64", Width::I64)), unsigned].into_iter().flatten().find(holds)?;
        let (floor, ceiling) = width.listed_bounds();
        if (floor.is_some() && least.is_none()) || (ceiling.is_some() && most.is_none()) {
            let message = format!("an integer of the format `{format}` is held to that range");
            let note = if self.is_input { crate::notes::Notes::differs } else { crate::notes::Notes::remark };
            note(&mut self.graph.notes, &place.path, message);
        }
        if width != Width::I64 {
            for (name, implied) in
                [("minimum", floor.map(Value::from)), ("maximum", ceiling.map(Value::from))]
            {
                keywords.retain(|keyword, value| keyword != name || Some(&*value) != implied.as_ref());
            }
            keywords.shift_insert(0, "format".into(), format.into());
        }
        Some(())
    }

    /// The values that pass the other keywords too are all that there is to say.
    pub(super) fn enumeration(&mut self, schema: &Value, place: &Place) -> Option<Type> {
        let mut values = Vec::from_iter(IndexSet::<_>::from_iter(schema["enum"].as_array()?.iter().cloned()));
        let is_plain = constraints(schema).count() == 2 && schema["type"] == "string";
        self.note_format(schema, place);
        if !(is_plain && values.iter().all(Value::is_string)) {
            values = self.document.fitting(schema, values);
        }
        let nullable = values.extract_if(.., |value| value.is_null()).count() > 0;
        let is_uniform = values.iter().all(Value::is_string)
            || values.iter().all(Value::is_i64)
            || (!nullable && values.iter().all(Value::is_boolean));
        (is_uniform && !values.is_empty()).then(|| Type { nullable, ..self.node(Form::Enum(values), place) })
    }
}
