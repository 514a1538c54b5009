//! What an operation pays before it runs.
//!
//! minijinja charges for the top level of a list alone, though comparing, hashing and printing go all the way
//! down. Lists share their items, so a few operators make one that would take years to walk.

use minijinja::value::ValueKind;
use minijinja::{Environment, Error, ErrorKind, State, Value};

use crate::engine::{BYTES_PER_FUEL, MAX_DEPTH, MAX_RESULT_BYTES, joinable};

/// What a value weighs beside its text, in bytes.
const VALUE: usize = 8;
/// What a new list pays for each item.
const SLOT: usize = 32;
/// An operand up to this weight makes no operation slow.
const LIGHT: usize = 256;
const MAX_MAP_ARGUMENTS: usize = 16;

/// How the work of an operation grows with its operands.
#[derive(Clone, Copy)]
pub(crate) enum Cost {
    /// It reads each operand whole.
    All,
    /// It reads the first operand once, and the others for each item of the first.
    PerItem,
    /// It applies a named filter to each item of the first operand.
    Map,
    /// It reads no further than its lighter operand.
    Comparison,
    /// It compares the first operand with each item of the second.
    Membership,
    /// It hashes its last operand.
    Lookup,
    /// It hashes every other operand.
    Keys,
    /// It reads the format, and the arguments for each `%`.
    Format,
    /// It makes an item of each part of a text.
    Split,
    /// It makes an item of each line of a text.
    Lines,
    /// It makes a list of the items of its operands.
    Copy,
    /// It repeats a list.
    Repeat,
    /// It writes each operand as text.
    Text,
}

impl Cost {
    const EVERY: [Self; 13] = {
        use Cost::*;
        [All, PerItem, Map, Comparison, Membership, Lookup, Keys, Format, Split, Lines, Copy, Repeat, Text]
    };

    /// The cost of a filter, unless minijinja's own charge covers it.
    pub(crate) fn of_filter(name: &str) -> Option<Self> {
        Some(match name {
            "default" | "d" | "length" | "count" | "first" | "last" | "list" | "bool" => return None,
            "select" | "reject" | "selectattr" | "rejectattr" | "join" | "sort" | "groupby" | "unique"
            | "min" | "max" | "sum" | "trim" => Self::PerItem,
            "map" => Self::Map,
            "format" => Self::Format,
            "split" => Self::Split,
            "lines" => Self::Lines,
            "attr" => Self::Lookup,
            _ => Self::All,
        })
    }

    /// The cost of a test, unless it looks only at the kind of its operand.
    pub(crate) fn of_test(name: &str) -> Option<Self> {
        Some(match name {
            "defined" | "undefined" | "none" | "mapping" | "sequence" | "iterable" | "string" => return None,
            "in" => Self::Membership,
            _ => Self::All,
        })
    }

    fn charge(self, state: &State, operands: &[Value]) -> Result<(), Error> {
        let mut scale = Scale { bytes: 0 };
        let [first, rest @ ..] = operands else { return Ok(()) };
        let text = first.as_str().unwrap_or_default();
        let bytes = match self {
            Self::All | Self::Text => scale.weigh(operands)?,
            Self::PerItem => {
                scale.weigh([first])? + first.len().unwrap_or(1).saturating_mul(scale.weigh(rest)?)
            }
            Self::Map => return charge_map(state, operands),
            Self::Comparison if operands.iter().any(is_light) => 0,
            Self::Membership if is_light(first) => 0,
            Self::Comparison | Self::Membership => scale.weigh(operands)?,
            Self::Lookup => scale.weigh(operands.last())?,
            Self::Keys => scale.weigh(operands.iter().step_by(2))?,
            Self::Format => scale.weigh([first])? + text.matches('%').count() * scale.weigh(rest)?,
            Self::Lines => scale.weigh(operands)? + text.lines().count() * SLOT,
            Self::Split => {
                let parts = match rest.first().and_then(Value::as_str) {
                    Some(separator) => text.split(separator).count(),
                    None => text.split_whitespace().count(),
                };
                scale.weigh(operands)? + parts * SLOT
            }
            Self::Copy => {
                operands.iter().filter_map(items).fold(0, usize::saturating_add).saturating_mul(SLOT)
            }
            Self::Repeat => {
                let times = operands.iter().find_map(Value::as_usize).unwrap_or_default();
                operands.iter().find_map(items).unwrap_or_default().saturating_mul(times).saturating_mul(SLOT)
            }
        };
        state.consume_fuel(bytes as u64 / BYTES_PER_FUEL)
    }
}

/// `map` calls its filter itself, so each of those calls is paid for here.
fn charge_map(state: &State, operands: &[Value]) -> Result<(), Error> {
    Cost::PerItem.charge(state, operands)?;
    let [items, name, arguments @ ..] = operands else { return Ok(()) };
    let Some(name) = name.as_str() else { return Ok(()) };
    if name == FILTER {
        return Err(ErrorKind::UnknownFilter.into());
    }
    // Each further `map` among the arguments takes a level of the stack.
    if arguments.len() > MAX_MAP_ARGUMENTS {
        return Err(ErrorKind::TooManyArguments.into());
    }
    let (Some(cost), Ok(mut items)) = (Cost::of_filter(name), items.try_iter()) else { return Ok(()) };
    items.try_for_each(|item| {
        state.consume_fuel(1)?;
        cost.charge(state, &[&[item], arguments].concat())
    })
}

/// The filter that takes a list of operands and a [`Cost`], pays, and gives the operands back. Templates cannot
/// call it.
pub(crate) const FILTER: &str = "$meter";

pub(crate) fn install(engine: &mut Environment) {
    engine.add_filter(FILTER, |state: &State, operands: &Value, cost: usize| {
        let operands: Vec<Value> = operands.try_iter()?.collect();
        Cost::EVERY[cost].charge(state, &operands)?;
        let prepare = if matches!(Cost::EVERY[cost], Cost::Text) { joinable } else { settled };
        operands.into_iter().map(|operand| prepare(state, operand)).collect::<Result<Value, _>>()
    });
}

/// Works out a lazy list. Laziness would otherwise pile up, and be paid for by no one.
fn settled(state: &State, value: Value) -> Result<Value, Error> {
    if value.kind() != ValueKind::Iterable {
        return Ok(value);
    }
    let paid = |item| state.consume_fuel(1).and(item);
    value.try_iter()?.checked().map(paid).collect()
}

fn items(value: &Value) -> Option<usize> {
    value.as_object().and_then(|_| value.len())
}

pub(crate) fn is_light(value: &Value) -> bool {
    value.as_object().is_none() && value.as_str().is_none_or(|text| text.len() <= LIGHT)
}

/// Weighs values, and gives up once they outweigh the largest result.
struct Scale {
    bytes: usize,
}

impl Scale {
    fn weigh<'a>(&mut self, values: impl IntoIterator<Item = &'a Value>) -> Result<usize, Error> {
        let before = self.bytes;
        values.into_iter().try_for_each(|value| self.add(value, MAX_DEPTH))?;
        Ok(self.bytes - before)
    }

    fn add(&mut self, value: &Value, depth: usize) -> Result<(), Error> {
        self.bytes += VALUE + value.as_str().map_or(0, str::len);
        if self.bytes > MAX_RESULT_BYTES || depth == 0 {
            return Err(ErrorKind::OutOfFuel.into());
        }
        let Some(object) = value.as_object() else { return Ok(()) };
        if value.kind() == ValueKind::Map {
            let mut fields = object.try_iter_pairs().into_iter().flatten();
            fields.try_for_each(|(key, field)| {
                [key, field].iter().try_for_each(|part| self.add(part, depth - 1))
            })
        } else {
            object.try_iter().into_iter().flatten().try_for_each(|item| self.add(&item, depth - 1))
        }
    }
}
