//! One string's program: minijinja, strict and bounded, with results as JSON.

use std::collections::{BTreeMap, BTreeSet};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::LazyLock;

use minijinja::machinery::{Instruction, Token, eval, make_string_output, tokenize};
use minijinja::syntax::SyntaxConfig;
use minijinja::tests::{is_filter, is_test};
use minijinja::value::{Kwargs, StringInput, ValueKind};
use minijinja::{AutoEscape, Environment, ErrorKind, State, UndefinedBehavior};
use serde_json::Value;

use crate::code::Code;
use crate::meter;

/// About this many steps, or 64 times as many bytes made or read.
const FUEL: u64 = 1_000_000;
pub(crate) const BYTES_PER_FUEL: u64 = 64;
/// minijinja's compiler recurses once for each link of a chain, and a stack overflow ends the process.
const MAX_TERMS: usize = 500;
const MAX_NESTED_LOOPS: usize = 16;
/// A result can repeat its input without spending fuel, so its size has a limit of its own.
pub(crate) const MAX_RESULT_BYTES: usize = 32 << 20;
const BYTES_PER_VALUE: usize = 32;
pub(crate) const MAX_DEPTH: usize = 128;

static ENGINE: LazyLock<Environment<'static>> = LazyLock::new(|| {
    let mut engine = Environment::new();
    engine.set_fuel(Some(FUEL));
    // With debugging on, an error names what was undefined.
    engine.set_debug(true);
    engine.set_undefined_behavior(UndefinedBehavior::Strict);
    engine.set_auto_escape_callback(|_| AutoEscape::None);
    engine.set_recursion_limit(MAX_NESTED_LOOPS);
    engine.remove_global("debug");
    // It lets a loop nest a value in itself, deeper than the stack can print or drop.
    engine.remove_global("namespace");
    // The stock ones write all of their text before they pay for it.
    engine.remove_filter("pprint");
    // It piles up lazy lists where the meter does not see them. `+` joins lists.
    engine.remove_filter("chain");
    meter::install(&mut engine);
    engine.add_filter("string", string);
    engine.add_filter("tojson", tojson);
    engine.add_filter("join", join);
    let syntax = SyntaxConfig::builder().keep_trailing_newline(true).build();
    engine.set_syntax(syntax.expect("the default delimiters are valid"));
    // The default writes Python's `True`, `None` and `['a']`, which no API takes.
    engine.set_formatter(|out, state, value| match value.kind() {
        ValueKind::String | ValueKind::Undefined => minijinja::escape_formatter(out, state, value),
        _ => minijinja::escape_formatter(out, state, &bounded(value, MAX_RESULT_BYTES)?.to_string().into()),
    });
    engine
});

fn bounded(value: &minijinja::Value, mut room: usize) -> Result<Value, minijinja::Error> {
    to_json(value, MAX_DEPTH, &mut room)
        .map_err(|why| minijinja::Error::new(ErrorKind::InvalidOperation, format!("it {why}")))
}

fn paid_for(state: &State, text: minijinja::Value) -> Result<minijinja::Value, minijinja::Error> {
    state.consume_fuel(text.as_str().map_or(0, str::len) as u64 / BYTES_PER_FUEL)?;
    Ok(text)
}

fn string(state: &State, value: &minijinja::Value) -> Result<minijinja::Value, minijinja::Error> {
    match value.kind() {
        ValueKind::String => Ok(value.clone()),
        _ => paid_for(state, bounded(value, MAX_RESULT_BYTES)?.to_string().into()),
    }
}

/// A value that is about to be joined to a text. An undefined one is left for strictness to refuse.
pub(crate) fn joinable(state: &State, value: minijinja::Value) -> Result<minijinja::Value, minijinja::Error> {
    if value.is_undefined() { Ok(value) } else { string(state, &value) }
}

fn join(
    state: &mut State,
    items: &minijinja::Value,
    joiner: Option<StringInput<'_>>,
    attribute: Option<&str>,
    options: Kwargs,
) -> Result<minijinja::Value, minijinja::Error> {
    let (joiner, attribute) = (joiner.or(options.get("d")?), attribute.or(options.get("attribute")?));
    options.assert_all_used()?;
    let items = match attribute {
        Some(path) => {
            let picked = Kwargs::from_iter([("attribute", minijinja::Value::from(path))]);
            state.apply_filter("map", &[items.clone(), picked.into()])?
        }
        None => state.apply_filter("list", std::slice::from_ref(items))?,
    };
    let texts =
        items.try_iter()?.map(|item| joinable(state, item)).collect::<Result<minijinja::Value, _>>()?;
    minijinja::filters::join(state, &texts, joiner, None, Kwargs::from_iter::<[(&str, _); 0]>([]))
}

/// Refuses a filter or a test that does not exist, which minijinja would notice only on reaching it.
fn check_names(code: &Code) -> Result<(), String> {
    let (state, instructions) = (ENGINE.empty_state(), code.borrow_dependent());
    (0..).map_while(|at| instructions.get(at)).try_for_each(|instruction| match instruction {
        Instruction::ApplyFilter(name, ..) if !is_filter(&state, name) => {
            Err(format!("uses the filter `{name}`, which does not exist"))
        }
        Instruction::PerformTest(name, ..) if !is_test(&state, name) => {
            Err(format!("uses the test `{name}`, which does not exist"))
        }
        _ => Ok(()),
    })
}

fn tojson(
    state: &State,
    value: &minijinja::Value,
    indent: Option<minijinja::Value>,
    options: Kwargs,
) -> Result<minijinja::Value, minijinja::Error> {
    let indent = indent.or(options.get::<Option<minijinja::Value>>("indent")?);
    let width = indent.as_ref().and_then(minijinja::Value::as_usize).unwrap_or_default();
    bounded(value, MAX_RESULT_BYTES / width.saturating_add(1))?;
    paid_for(state, minijinja::filters::tojson(value, indent, options)?)
}

/// The names and operators of all statements, and of the longest `{{ }}`. Nothing nests deeper than that.
fn terms(text: &str) -> usize {
    let (mut in_statements, mut in_tag, mut longest) = (0, 0, 0);
    for (token, _) in tokenize(text, false, SyntaxConfig::default()).map_while(Result::ok) {
        match token {
            Token::BlockEnd => in_statements += std::mem::take(&mut in_tag),
            Token::VariableEnd => longest = longest.max(std::mem::take(&mut in_tag)),
            Token::TemplateData(_)
            | Token::BlockStart
            | Token::VariableStart
            | Token::Comma
            | Token::Colon => {}
            Token::Str(_) | Token::String(_) | Token::Int(_) | Token::Int128(_) | Token::Float(_) => {}
            _ => in_tag += 1,
        }
    }
    in_statements + longest.max(in_tag)
}

/// What the expressions of one value may still spend between them.
pub(crate) struct Budget {
    room: usize,
    fuel: u64,
}

impl Default for Budget {
    fn default() -> Self {
        Self { room: MAX_RESULT_BYTES, fuel: 2 * FUEL }
    }
}

pub(crate) struct Program {
    code: Code,
    /// The source of a string that is one `{{ }}`.
    lone: Option<String>,
}

impl std::fmt::Debug for Program {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.code.borrow_owner().fmt(f)
    }
}

impl Program {
    pub(crate) fn compile(text: &str) -> Result<Self, String> {
        if terms(text) > MAX_TERMS {
            return Err(format!("has more than {MAX_TERMS} names and operators; split it up"));
        }
        let code = Code::template(text, ENGINE.syntax()).map_err(explain)?;
        check_names(&code)?;
        let inner = text.trim().strip_prefix("{{").and_then(|rest| rest.strip_suffix("}}"));
        let lone = inner.and_then(|inner| {
            let inner = inner.strip_prefix(['-', '+']).unwrap_or(inner);
            let source = inner.strip_suffix(['-', '+']).unwrap_or(inner).trim().to_owned();
            // What lies between the ends of `{{ a }} {{ b }}` is no expression, in brackets or not.
            Some(Self { code: Code::expression(&format!("({source})")).ok()?, lone: Some(source) })
        });
        Ok(lone.unwrap_or(Self { code, lone: None }))
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = String> {
        let source = self.code.borrow_owner();
        let names = match self.lone {
            Some(_) => ENGINE.compile_expression(source).map(|lone| lone.undeclared_variables(true)),
            None => ENGINE.template_from_str(source).map(|text| text.undeclared_variables(true)),
        };
        let names = names.expect("it compiled before");
        names.into_iter().filter(|name| ENGINE.globals().all(|(global, _)| global != name))
    }

    pub(crate) fn run(
        &self,
        context: &minijinja::Value,
        absent: &BTreeSet<String>,
        budget: &mut Budget,
    ) -> Result<Option<Value>, String> {
        let (mut text, blocks) = (String::new(), BTreeMap::new());
        let (code, out) = (self.code.borrow_dependent(), &mut make_string_output(&mut text));
        let run = || eval(&ENGINE, code, context.clone(), &blocks, out, AutoEscape::None).map_err(explain);
        // A panic would end the run's driver, and the run would be offered again for ever.
        let (value, state) = catch_unwind(AssertUnwindSafe(run)).map_err(|_| "could not be evaluated")??;
        let spent = state.fuel_levels().map_or(0, |(spent, _)| spent);
        budget.fuel = budget.fuel.checked_sub(spent).ok_or_else(|| explain(ErrorKind::OutOfFuel.into()))?;
        let value = match (&self.lone, value) {
            (None, _) => text.into(),
            (Some(_), Some(value)) if !value.is_undefined() => value,
            (Some(source), _) if absent.contains(source) => return Ok(None),
            (Some(source), _) => {
                return Err(format!(
                    "failed: `{source}` is undefined; check the name, or add `| default(...)`"
                ));
            }
        };
        to_json(&value, MAX_DEPTH, &mut budget.room).map(Some)
    }
}

fn largest_value() -> String {
    format!("{} MiB and {MAX_DEPTH} levels", MAX_RESULT_BYTES >> 20)
}

fn explain(error: minijinja::Error) -> String {
    match (error.kind(), error.detail()) {
        (ErrorKind::OutOfFuel, _) => format!(
            "does too much work and was stopped: it may take {FUEL} steps, or handle {} MB in values of up to {}",
            FUEL * BYTES_PER_FUEL / 1_000_000,
            largest_value()
        ),
        (kind, Some(detail)) => format!("failed: {kind}: {detail}"),
        (kind, None) => format!("failed: {kind}"),
    }
}

/// Serializing would turn an undefined value or NaN into null, and would run a lazy list to any length.
fn to_json(value: &minijinja::Value, depth: usize, room: &mut usize) -> Result<Value, String> {
    let too_large = || {
        format!(
            "gives a value that is too large or too deep: all results together may have {}",
            largest_value()
        )
    };
    let depth = depth.checked_sub(1).ok_or_else(too_large)?;
    *room = room.checked_sub(BYTES_PER_VALUE + value.as_str().map_or(0, str::len)).ok_or_else(too_large)?;
    let items =
        || Ok::<_, String>(value.try_iter().map_err(explain)?.checked().map(|item| item.map_err(explain)));
    match value.kind() {
        ValueKind::Undefined => Err("holds an undefined value; check its names".to_owned()),
        ValueKind::Seq | ValueKind::Iterable => items()?.map(|item| to_json(&item?, depth, room)).collect(),
        ValueKind::Map => items()?
            .map(|key| {
                let key = key?;
                let item = to_json(&value.get_item(&key).map_err(explain)?, depth, room)?;
                let key = key.to_string();
                *room = room.checked_sub(key.len()).ok_or_else(too_large)?;
                Ok((key, item))
            })
            .collect(),
        kind => {
            let is_scalar =
                matches!(kind, ValueKind::None | ValueKind::Bool | ValueKind::Number | ValueKind::String);
            let json = serde_json::to_value(value)
                .ok()
                .filter(|json| is_scalar && json.is_null() == value.is_none());
            json.ok_or_else(|| format!("gives a {kind} that JSON cannot hold"))
        }
    }
}
