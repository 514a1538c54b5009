//! The declared inputs that expressions read, as Functions, Endpoints and Workflows all list them.

use std::collections::HashSet;

use toolspec_contract::{Parameter, Validator, clients};

const MAX_INPUTS: usize = 200;

/// All that is wrong with a list of declarations.
pub fn declaration_faults(inputs: &[Parameter]) -> Vec<String> {
    if inputs.len() > MAX_INPUTS {
        return vec![format!("there can be at most {MAX_INPUTS} inputs")];
    }
    let (mut faults, mut names) = (Vec::new(), HashSet::new());
    for input in inputs {
        faults.extend(clients::key_fault(&input.name));
        if !names.insert(&input.name) {
            faults.push(format!("the input `{}` is declared twice", input.name));
        }
        faults.extend(fault(input).map(|why| format!("the input `{}` {why}", input.name)));
    }
    faults
}

fn fault(input: &Parameter) -> Option<String> {
    let validator = match Validator::new(input.schema()) {
        Ok(validator) => validator,
        Err(error) => return Some(format!("has no valid schema: {error}")),
    };
    let number = |bound: &Option<serde_json::Number>| bound.as_ref()?.as_f64();
    let is_empty = number(&input.minimum).zip(number(&input.maximum)).is_some_and(|(min, max)| min > max)
        || [input.min_length.zip(input.max_length), input.min_items.zip(input.max_items)]
            .iter()
            .flatten()
            .any(|(min, max)| min > max)
        || input.allowed.as_ref().is_some_and(Vec::is_empty);
    if is_empty {
        return Some("allows no value at all".to_owned());
    }
    let fault = input
        .default
        .iter()
        .chain(input.allowed.iter().flatten())
        .find_map(|value| validator.faults(value).pop())?;
    Some(format!("has a default or enum value that it does not allow: {fault}"))
}
