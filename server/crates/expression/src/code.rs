//! Compiles a source to minijinja's instructions, with a payment before each one that reads values whole.

use std::collections::BTreeSet;

use minijinja::machinery::{CodeGenerator, Instruction, Instructions, parse, parse_expr};
use minijinja::syntax::SyntaxConfig;
use minijinja::{Error, Value};

use crate::meter::{self, Cost};
use crate::source::rewritten;

const NAME: &str = "text";
/// Tells minijinja to look a filter up by name each time.
const UNCACHED: u8 = !0;

self_cell::self_cell! {
    /// A source with its instructions.
    pub(crate) struct Code {
        owner: String,
        #[covariant]
        dependent: Instructions,
    }
}

impl Code {
    pub(crate) fn template(text: &str, syntax: &SyntaxConfig) -> Result<Self, Error> {
        Self::try_new(rewritten(text, false), |source| {
            let mut generator = CodeGenerator::new(NAME, source);
            generator.compile_stmt(&parse(source, NAME, syntax.clone())?);
            Ok(metered(&generator.finish().0))
        })
    }

    pub(crate) fn expression(text: &str) -> Result<Self, Error> {
        Self::try_new(rewritten(text, true), |source| {
            let mut generator = CodeGenerator::new(NAME, source);
            generator.compile_expr(&parse_expr(source)?);
            Ok(metered(&generator.finish().0))
        })
    }
}

/// What an instruction costs, and how many operands it takes. With no number, the count is on the stack.
fn cost(instruction: &Instruction) -> Option<(Cost, Option<usize>)> {
    use Instruction::*;
    let call = |cost: Option<Cost>, count: &Option<u16>| Some((cost?, count.map(usize::from)));
    let (cost, count) = match instruction {
        ApplyFilter(name, count, _) => return call(Cost::of_filter(name), count),
        PerformTest(name, count, _) => return call(Cost::of_test(name), count),
        CallFunction(_, count) | CallMethod(_, count) | CallObject(count) => {
            return call(Some(Cost::All), count);
        }
        In | CompareAndPreserve(_) => (Cost::Membership, 2),
        Eq | Ne | Lt | Lte | Gt | Gte => (Cost::Comparison, 2),
        StringConcat => (Cost::Text, 2),
        MergeKwargs(count) => (Cost::All, *count),
        GetItem => (Cost::Lookup, 1),
        BuildMap(pairs) => (Cost::Keys, pairs * 2),
        Add => (Cost::Copy, 2),
        Slice => (Cost::Lookup, 4),
        UnpackList(_) => (Cost::Copy, 1),
        Mul => (Cost::Repeat, 2),
        _ => return None,
    };
    Some((cost, Some(count)))
}

fn jump_target<'a>(instruction: &'a mut Instruction) -> Option<&'a mut u32> {
    use Instruction::*;
    match instruction {
        Jump(to) | JumpIfFalse(to) | JumpIfFalseOrPop(to) | JumpIfTrueOrPop(to) | Iterate(to) => Some(to),
        _ => None,
    }
}

fn metered<'source>(plain: &Instructions<'source>) -> Instructions<'source> {
    let mut instructions: Vec<_> = (0..).map_while(|at| plain.get(at).cloned()).collect();
    let targets: BTreeSet<u32> = instructions.iter_mut().filter_map(jump_target).map(|to| *to).collect();
    let (mut code, mut moved, mut follows_constant) = (Vec::new(), Vec::new(), false);
    for (at, instruction) in (0..).zip(instructions) {
        moved.push(code.len() as u32);
        // Left as it is, `a['b']` can be named in an error.
        let has_constant_key =
            matches!(instruction, Instruction::GetItem) && follows_constant && !targets.contains(&at);
        if let Some((cost, count)) = cost(&instruction).filter(|_| !has_constant_key) {
            code.extend([
                Instruction::BuildList(count),
                Instruction::LoadConst(Value::from(cost as usize)),
                Instruction::ApplyFilter(meter::FILTER, Some(2), UNCACHED),
                // This also leaves the count on the stack.
                Instruction::UnpackLists(1),
            ]);
            code.extend(count.map(|_| Instruction::DiscardTop));
        }
        follows_constant = matches!(&instruction, Instruction::LoadConst(key) if meter::is_light(key));
        code.push(instruction);
    }
    moved.push(code.len() as u32);

    let mut metered = Instructions::new(plain.name(), plain.source());
    for mut instruction in code {
        if let Some(to) = jump_target(&mut instruction) {
            *to = moved[*to as usize];
        }
        metered.add(instruction);
    }
    metered
}
