//! A count of the spec's things goes stale as the spec grows, so only `toolspec generate` states one.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use crate::page::pages;

const THINGS: [&str; 3] = ["tools", "routes", "codes"];

const NUMBERS: &str = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen \
    fifteen sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety \
    dozen hundred";

/// After one of these words, a number no longer counts what follows.
const JOINTS: &str = "a an and are as at by for from has have in is its of on or that the to with";

/// The sizes of benchmarks' workloads, outside the page that describes them.
const WORKLOADS: [&str; 1] = ["README.md: 640 tools"];

/// What a person wrote: no fenced block and no generated region. A `|` stands where a passage ends.
fn prose(markdown: &str) -> String {
    let (mut prose, mut generated, mut fenced) = (String::new(), false, false);
    for event in Parser::new_ext(markdown, Options::ENABLE_TABLES) {
        match event {
            Event::Html(html) | Event::InlineHtml(html) => {
                let (start, end) = (html.rfind("<!-- toolspec:"), html.rfind("<!-- /toolspec"));
                if start != end {
                    generated = start > end;
                }
                prose.push_str(" | ");
            }
            Event::Start(Tag::CodeBlock(_)) => fenced = true,
            Event::End(TagEnd::CodeBlock) => fenced = false,
            _ if generated || fenced => {}
            Event::Text(text) => prose.push_str(&text.to_lowercase()),
            Event::Code(_) => prose.push_str("CODE"),
            Event::SoftBreak => prose.push(' '),
            Event::End(TagEnd::Link | TagEnd::Emphasis | TagEnd::Strong) => {}
            Event::End(_) | Event::Start(Tag::Item) => prose.push_str(" | "),
            _ => {}
        }
    }
    prose
}

fn is_among(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

fn is_number(word: &str) -> bool {
    let in_digits = word.split(',').all(|part| part.parse::<u32>().is_ok());
    let in_words = word != "one" && word.split('-').all(|part| is_among(NUMBERS, part));
    in_digits || in_words
}

/// Each number that one of [`THINGS`] follows, with at most two describing words between them.
fn counts(markdown: &str) -> Vec<String> {
    let prose = prose(markdown);
    let words: Vec<&str> = prose.split_whitespace().map(|word| word.trim_start_matches('(')).collect();
    let mut found = Vec::new();
    for start in (0..words.len()).filter(|&at| is_number(words[at])) {
        for (end, word) in words.iter().enumerate().skip(start + 1).take(3) {
            let thing = word.trim_end_matches(|c: char| !c.is_alphanumeric());
            if THINGS.contains(&thing) {
                found.push(format!("{} {thing}", words[start..end].join(" ")));
                break;
            }
            if is_among(JOINTS, word) || !word.chars().all(|c| c.is_alphabetic() || c == '-') {
                break;
            }
        }
    }
    found
}

#[test]
fn no_count_of_tools_routes_or_error_codes_is_written_by_hand() {
    let mut written = Vec::new();
    for page in pages().iter().filter(|page| page.path != "docs/performance.md") {
        written.extend(counts(&page.text).iter().map(|count| format!("{}: {count}", page.path)));
    }
    written.retain(|count| !WORKLOADS.contains(&count.as_str()));
    assert!(written.is_empty(), "leave these out, or put them in a `toolspec:count` region: {written:#?}");
}

#[test]
fn a_count_is_found_only_outside_a_generated_region() {
    let written = "It has 1,200 [tools](a.md), twenty-six HTTP\nroutes and (12 error codes).";
    assert_eq!(counts(written), ["1,200 tools", "twenty-six http routes", "12 error codes"]);
    let generated = "It has <!-- toolspec:count tools -->12<!-- /toolspec --> tools.\n\n\
        <!-- toolspec:tools -->\n\nIt lists 3 tools.\n\n<!-- /toolspec -->\n\nIt has 4 routes.";
    assert_eq!(counts(generated), ["4 routes"]);
    assert!(counts("It gives 404 for routes, or 401. Tools differ.\n\n```text\n5 tools\n```").is_empty());
}
