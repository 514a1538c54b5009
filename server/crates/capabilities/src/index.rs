//! A word index. A term matches any word that contains it, so it is looked for in the vocabulary, which is
//! far smaller than the texts.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use memchr::{memchr_iter, memmem};

const TITLE: u8 = 8;
const NAME: u8 = 4;
const DESCRIPTION: u8 = 1;
/// A shorter term is inside too many words to mean anything there.
const SHORTEST_PART: usize = 3;
const FILLERS: [&str; 12] = ["a", "an", "and", "for", "from", "in", "my", "of", "on", "the", "to", "with"];

/// The texts of one thing that can be found.
pub(crate) struct Document<'a> {
    pub(crate) title: &'a str,
    /// Its key, its tags, and its app's names and categories.
    pub(crate) names: Vec<&'a str>,
    pub(crate) description: &'a str,
}

pub(crate) struct Index {
    /// Every word once, each followed by a space.
    vocabulary: String,
    /// For one word after another, the documents that have it, each with a weight.
    places: Vec<(u32, u8)>,
    /// Word `n` has the places from `bounds[n]` to `bounds[n + 1]`.
    bounds: Vec<usize>,
    /// The terms of the first sentence of each title.
    headings: Vec<String>,
}

pub(crate) struct Query {
    terms: Vec<memmem::Finder<'static>>,
    phrase: String,
}

/// How well a document matches. Less is better.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Relevance {
    /// The terms that it lacks, then those that only its description has.
    pub(crate) gaps: (u8, u8),
    /// Decides among equals.
    pub(crate) fit: (Reverse<u16>, usize),
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// The parts of `createIssue`.
fn humps(word: &str) -> impl Iterator<Item = &str> {
    let pairs =
        word.as_bytes().chunk_by(|left, right| !(left.is_ascii_lowercase() && right.is_ascii_uppercase()));
    pairs.filter(move |part| part.len() < word.len()).filter_map(|part| std::str::from_utf8(part).ok())
}

fn terms(text: &str) -> Vec<String> {
    let all: Vec<_> = words(text).map(str::to_lowercase).collect();
    let telling: Vec<_> = all.iter().filter(|word| !FILLERS.contains(&word.as_str())).cloned().collect();
    if telling.is_empty() { all } else { telling }
}

impl Query {
    /// `text` has at most 200 characters, so its terms can be counted in a byte.
    pub(crate) fn new(text: &str) -> Self {
        let mut terms = terms(text);
        let phrase = terms.join(" ");
        terms.sort_unstable();
        terms.dedup();
        Self { terms: terms.iter().map(|term| memmem::Finder::new(term).into_owned()).collect(), phrase }
    }
}

impl Index {
    pub(crate) fn new<'a>(documents: impl Iterator<Item = Document<'a>>) -> Self {
        let mut postings = HashMap::<String, Vec<(u32, u8)>>::new();
        let mut headings = Vec::new();
        for (at, document) in (0..).zip(documents) {
            let names = document.names.iter().map(|name| (*name, NAME));
            // The weights fall, so a word's first place in a document is its best.
            for (text, weight) in [(document.title, TITLE)]
                .into_iter()
                .chain(names)
                .chain([(document.description, DESCRIPTION)])
            {
                for word in words(text).flat_map(|word| humps(word).chain([word])) {
                    let places = postings.entry(word.to_lowercase()).or_default();
                    if places.last().is_none_or(|(last, _)| *last != at) {
                        places.push((at, weight));
                    }
                }
            }
            headings.push(terms(document.title.split(". ").next().unwrap_or_default()).join(" "));
        }
        let mut index = Self { vocabulary: String::new(), places: Vec::new(), bounds: vec![0], headings };
        // In order, so that words which start alike lie together in memory.
        for (word, places) in BTreeMap::from_iter(postings) {
            index.vocabulary.extend([&word, " "]);
            index.places.extend(places);
            index.bounds.push(index.places.len());
        }
        index
    }

    /// The documents that have at least half of the terms, by their place.
    pub(crate) fn search(&self, query: &Query) -> Vec<(usize, Relevance)> {
        let count = query.terms.len() as u8;
        let mut totals = vec![(0_u8, 0_u8, 0_u16); self.headings.len()];
        let mut best = vec![0; self.headings.len()];
        for term in &query.terms {
            self.weigh(term, count == 1, &mut best);
            for ((found, weak, score), weight) in totals.iter_mut().zip(&mut best) {
                *found += u8::from(*weight > 0);
                *weak += u8::from((1..NAME).contains(weight));
                *score += u16::from(std::mem::take(weight));
            }
        }
        let phrase = memmem::Finder::new(&query.phrase);
        let matching =
            totals.into_iter().enumerate().filter(|(_, (found, ..))| *found >= count.div_ceil(2).max(1));
        let relevance = |(at, (found, weak, score)): (usize, (u8, u8, u16))| {
            let heading = &self.headings[at];
            let has_phrase = found == count && phrase.find(heading.as_bytes()).is_some();
            let score = score + u16::from(has_phrase) * u16::from(TITLE);
            (at, Relevance { gaps: (count - found, weak), fit: (Reverse(score), heading.len()) })
        };
        matching.map(relevance).collect()
    }

    /// Notes each document's best weight for a term. A whole word counts double.
    fn weigh(&self, term: &memmem::Finder<'_>, is_alone: bool, best: &mut [u8]) {
        let (vocabulary, length) = (self.vocabulary.as_bytes(), term.needle().len());
        let (mut word, mut counted) = (0, 0);
        for at in term.find_iter(vocabulary) {
            let is_whole = (at == 0 || vocabulary[at - 1] == b' ') && vocabulary[at + length] == b' ';
            if is_whole || is_alone || length >= SHORTEST_PART {
                // These bytes were just read. A binary search for the word would miss the cache at each step.
                word += memchr_iter(b' ', &vocabulary[counted..at]).count();
                counted = at;
                for (document, weight) in &self.places[self.bounds[word]..self.bounds[word + 1]] {
                    let best = &mut best[*document as usize];
                    *best = (*best).max(weight << u8::from(is_whole));
                }
            }
        }
    }
}
