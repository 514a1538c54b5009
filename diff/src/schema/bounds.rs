//! Bounds on numbers, lengths and counts.

use std::cmp::Ordering;
use std::fmt;

use serde_json::{Number, Value};
use toolspec_codegen::model::Width;

use super::form::{Form, Type};
use super::{Findings, Shift};
use crate::change::transition;

/// A bound's keyword, the type that it applies to, and the keyword of its exclusive twin.
pub(super) const BOUNDS: [(&str, Type, Option<&str>); 8] = [
    ("minimum", Type::Number, Some("exclusiveMinimum")),
    ("maximum", Type::Number, Some("exclusiveMaximum")),
    ("minLength", Type::String, None),
    ("maxLength", Type::String, None),
    ("minItems", Type::Array, None),
    ("maxItems", Type::Array, None),
    ("minProperties", Type::Object, None),
    ("maxProperties", Type::Object, None),
];

struct Bound {
    limit: Number,
    is_exclusive: bool,
}

pub(super) fn compare(findings: &mut Findings, old: &Form, new: &Form) {
    for (keyword, _, twin) in BOUNDS.into_iter().filter(|(_, ty, _)| *ty == old.ty) {
        let is_lower = keyword.starts_with("min");
        // Rounding one side alone would hide the fractions that the other takes.
        let is_whole = old.is_integer && new.is_integer;
        let [before, after] = [old, new].map(|form| {
            let inclusive = form.all(keyword).filter_map(|limit| Bound::new(limit, false));
            let exclusive = twin.into_iter().flat_map(|twin| form.all(twin));
            let widths = form.all("format").filter_map(width).filter(|_| form.ty == Type::Number);
            inclusive
                .chain(widths.filter_map(|width| Bound::of_width(width, is_lower)))
                .chain(exclusive.filter_map(|limit| Bound::new(limit, true)))
                .map(|bound| if is_whole { bound.inclusive(is_lower) } else { bound })
                .filter(|bound| !(is_lower && twin.is_none() && bound.limit.as_u64() == Some(0)))
                .max_by(|left, right| left.tightness(right, is_lower))
        });
        // Where neither side states a maximum, each stops where its 64 bits do.
        let [before, after] = match (&before, &after, [old, new].map(Bound::of_bits)) {
            (None, None, [Some(old), Some(new)]) if keyword == "maximum" => [Some(old), Some(new)],
            _ => [before, after],
        };
        let order = match (&before, &after) {
            (Some(before), Some(after)) => after.tightness(before, is_lower),
            _ => after.is_some().cmp(&before.is_some()),
        };
        if let Some(shift) = Shift::of(order.is_gt(), order.is_lt()) {
            findings.add(shift, format!("{keyword} {}", transition(before, after)));
        }
    }
}

/// The width that a `format` such as `uint32` names, which is another way to write bounds.
pub(super) fn width(format: &Value) -> Option<Width> {
    Width::of_format(format.as_str()?)
}

impl Bound {
    fn of_width(width: Width, is_lower: bool) -> Option<Self> {
        let (least, greatest) = width.listed_bounds();
        let limit = if is_lower { least?.into() } else { greatest?.into() };
        Some(Self { limit, is_exclusive: false })
    }

    fn of_bits(form: &Form) -> Option<Self> {
        let (_, greatest) = form.all("format").find_map(width)?.range();
        Some(Self { limit: greatest.into(), is_exclusive: false })
    }

    fn new(limit: &Value, is_exclusive: bool) -> Option<Self> {
        Some(Self { limit: limit.as_number()?.clone(), is_exclusive })
    }

    /// The same bound on whole numbers, stated inclusively.
    fn inclusive(self, is_lower: bool) -> Self {
        let next =
            self.limit.as_i128().and_then(|limit| Number::from_i128(limit + if is_lower { 1 } else { -1 }));
        match next {
            Some(limit) if self.is_exclusive => Self { limit, is_exclusive: false },
            _ => self,
        }
    }

    fn tightness(&self, other: &Self, is_lower: bool) -> Ordering {
        let order = match (self.limit.as_i128(), other.limit.as_i128()) {
            (Some(own), Some(other)) => own.cmp(&other),
            _ => self.limit.as_f64().partial_cmp(&other.limit.as_f64()).unwrap_or(Ordering::Equal),
        };
        if is_lower { order } else { order.reverse() }.then(self.is_exclusive.cmp(&other.is_exclusive))
    }
}

impl fmt::Display for Bound {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.limit, if self.is_exclusive { " (exclusive)" } else { "" })
    }
}
