//! A spec with words swapped at random: the checker never panics, and what it passes can be served.

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;
use toolspec_codegen::emit::schema;
use toolspec_codegen::{Sources, Wanted, check, render};
use toolspec_contract::Validator;

use crate::LIBRARY;

const FILES: [&str; 4] = ["toolspec.yaml", "books.yaml", "shelves.yml", "schemas/outline.json"];
const ODDITIES: [&str; 8] = ["", "null", "[]", "{}", "-1", "é", "\"\"", "{ nullable: true }"];

fn is_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_mutated_spec_is_refused_or_renders(name in prop::sample::select(&FILES[..]), swaps: [(Index, Index); 2]) {
        let mut text = std::fs::read_to_string(format!("{LIBRARY}/{name}")).unwrap();
        for (place, choice) in swaps {
            let words: Vec<_> = text.split(|one| !is_word(one)).filter(|word| !word.is_empty()).collect();
            let choices = [&words[..], &ODDITIES.repeat(words.len() / 20)].concat();
            let (word, other) = (place.get(&words), (*choice.get(&choices)).to_owned());
            let start = word.as_ptr().addr() - text.as_ptr().addr();
            text.replace_range(start..start + word.len(), &other);
        }
        let mut sources = Sources::read(LIBRARY.as_ref()).unwrap();
        sources.insert(name, text);
        match check(&sources) {
            Err(report) => prop_assert!(report.to_string().starts_with("error[")),
            Ok(checked) => {
                let model = &checked.model;
                prop_assert!(!render(model, Wanted::Rust).is_empty() && !render(model, Wanted::Generated).is_empty());
                for (_, operation) in model.operations() {
                    let output = schema::output(model, &operation.behavior.output);
                    for schema in output.into_iter().chain([schema::of_named(model, &operation.input)]) {
                        prop_assert!(Validator::new(schema).is_ok());
                    }
                }
            }
        }
    }
}
