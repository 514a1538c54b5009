//! Finds tools that are near-duplicates, without comparing every pair.

use std::collections::HashMap;

use heck::ToSnakeCase;

use crate::model::Operation;

/// The share of their words, in percent, that two descriptions must have in common.
const ALIKE: usize = 85;
/// How many earlier tools with the same rare word a tool is compared with.
const MAX_CANDIDATES: usize = 16;
const FILLER: [&str; 10] = ["a", "an", "the", "all", "of", "in", "its", "this", "that", "every"];

/// Each tool that is like an earlier one, after that one: their names hold the same words, or their
/// descriptions nearly do.
pub(super) fn pairs<'m>(tools: &[&'m Operation]) -> Vec<(&'m Operation, &'m Operation)> {
    let mut ids = HashMap::new();
    let sets: Vec<_> =
        tools.iter().map(|tool| words(tool.description.as_deref().unwrap_or_default(), &mut ids)).collect();
    let mut frequency = vec![0_usize; ids.len()];
    sets.iter().flatten().for_each(|word| frequency[*word] += 1);

    let mut names = HashMap::new();
    let mut holders = vec![Vec::new(); ids.len()];
    let mut found = Vec::new();
    for (index, set) in sets.iter().enumerate() {
        let mut name: Vec<_> = tools[index].name.to_snake_case().split('_').map(str::to_owned).collect();
        name.sort();
        // `a_to_b` is not `b_to_a`, nor is `table_1_2` `table_2_1`.
        let is_ordered =
            name.iter().any(|word| matches!(&**word, "to" | "from" | "by") || word.parse::<u64>().is_ok());
        let mut twin = names.insert(name, index).filter(|_| !is_ordered);
        // Two sets that are alike enough must share one of the few rarest words of each.
        let mut rarest = set.clone();
        rarest.sort_by_key(|word| frequency[*word]);
        for word in rarest.into_iter().take(set.len() - (set.len() * ALIKE).div_ceil(100) + 1) {
            let mut candidates = holders[word].iter().rev().take(MAX_CANDIDATES).copied();
            twin = twin.or_else(|| candidates.find(|other: &usize| are_alike(set, &sets[*other])));
            holders[word].push(index);
        }
        found.extend(twin.map(|twin| (tools[twin], tools[index])));
    }
    found
}

/// The sorted ids of the distinct words that carry meaning.
fn words(text: &str, ids: &mut HashMap<String, usize>) -> Vec<usize> {
    let text = text.to_lowercase();
    let words = text
        .split(|one: char| !one.is_alphanumeric())
        .filter(|word| !word.is_empty() && !FILLER.contains(word));
    let id = |word: &str| {
        let (stem, next) = (word.strip_suffix('s').unwrap_or(word), ids.len());
        ids.get(stem).copied().unwrap_or_else(|| *ids.entry(stem.to_owned()).or_insert(next))
    };
    let mut set: Vec<_> = words.map(id).collect();
    set.sort_unstable();
    set.dedup();
    set
}

fn are_alike(one: &[usize], other: &[usize]) -> bool {
    let shared = one.iter().filter(|word| other.binary_search(word).is_ok()).count();
    shared * 100 >= (one.len() + other.len() - shared) * ALIKE
}
