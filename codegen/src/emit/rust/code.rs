//! Rust source as indented text, and the only two ways in which a spec's text gets into it.
//!
//! A build script runs unoptimized. Writing text is many times faster there than building a syntax tree
//! and formatting it.

use std::fmt::{Display, Write};

/// Source being written.
#[derive(Default)]
pub(super) struct Code {
    text: String,
    depth: usize,
}

impl Code {
    pub fn line(&mut self, line: impl Display) {
        self.text.extend(std::iter::repeat_n("    ", self.depth));
        writeln!(self.text, "{line}").expect("writing to a string");
    }

    /// Sets the next item off from the one before.
    pub fn gap(&mut self) {
        if !self.text.ends_with("{\n") && !self.text.ends_with("\n\n") {
            self.text.push('\n');
        }
    }

    /// `head {`, the body, and `}`.
    pub fn block(&mut self, head: impl Display, body: impl FnOnce(&mut Self)) {
        self.nest(format_args!("{head} {{"), body, "}");
    }

    pub fn nest(&mut self, open: impl Display, body: impl FnOnce(&mut Self), close: &str) {
        self.line(open);
        self.depth += 1;
        body(self);
        self.depth -= 1;
        self.line(close);
    }

    /// A doc comment in which `text` stays prose: no code block that would run as a test, no HTML, no link.
    pub fn doc(&mut self, text: Option<&str>) {
        for line in text.into_iter().flat_map(str::lines) {
            let mut prose = String::from("///");
            for word in line.split_whitespace() {
                prose.push(' ');
                prose.extend(word.chars().filter(|character| is_plain(*character)));
            }
            let mut prose = prose.replace("```", "\\`\\`\\`").replace("~~~", "\\~\\~\\~");
            if prose.contains(['<', '[']) {
                // Inside a code span a backslash would show, and nothing needs one.
                let spans = prose.matches('`').count().is_multiple_of(2);
                let escape = |(at, part): (usize, &str)| match spans && at % 2 == 1 {
                    true => part.to_owned(),
                    false => part.replace('<', "\\<").replace('[', "\\["),
                };
                prose = prose.split('`').enumerate().map(escape).collect::<Vec<_>>().join("`");
            }
            self.line(prose);
        }
    }

    pub fn finish(self) -> String {
        self.text
    }
}

/// Whether rustc takes `character` unescaped. It refuses those that reorder text, for one.
fn is_plain(character: char) -> bool {
    !character.is_control() && !matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// `text` as a string literal.
pub(super) fn literal(text: &str) -> String {
    let raw = text.contains('"') && !text.contains("\"##") && text.chars().all(is_plain);
    if raw { format!("r##\"{text}\"##") } else { format!("{text:?}") }
}

/// `text` as an `Option<&str>`.
pub(super) fn optional(text: Option<&str>) -> String {
    text.map_or_else(|| "None".to_owned(), |text| format!("Some({})", literal(text)))
}

/// `texts` as a `&[&str]`.
pub(super) fn literals<'a>(texts: impl IntoIterator<Item = &'a str>) -> String {
    format!("&[{}]", texts.into_iter().map(literal).collect::<Vec<_>>().join(", "))
}
