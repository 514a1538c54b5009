//! Spotting a GET that changes something.

use heck::ToSnakeCase;

use crate::document::{Node, clip};
use crate::operation::Operation;

const READS: &str = "get list fetch find search read retrieve show view describe check info lookup query count \
    download history status preview";
/// Verbs that are seldom anything else.
const CHANGES: &str = "activate add approve cancel create deactivate delete destroy disable enable kick logout \
    publish purge reboot reject remove rename reset restart revoke send signout subscribe terminate uninstall \
    unsubscribe update";
/// Also nouns or adjectives, so they count only as a name's last part or a sentence's first word.
const MAY_CHANGE: &str =
    "archive clear close exchange indicate install invite open push request set share start stop";

fn among(words: &str, word: &str) -> bool {
    words.split(' ').any(|known| known == word)
}

/// The word in a GET's name, or at the head of its summary, which says that it changes something.
/// A name with a reading verb in it is believed: `getUpdate` reads.
pub(crate) fn changing_word(operation: &Operation<'_>) -> Option<String> {
    let last_segment = || operation.path.rsplit('/').find(|part| !part.is_empty() && !part.starts_with('{'));
    let name = clip(operation.id().or_else(last_segment)?, 200);
    let snake = name.to_snake_case();
    if snake.split('_').any(|word| among(READS, word)) {
        return None;
    }
    let sentence =
        operation.node.get("summary").unwrap_or(&operation.node["description"]).prose(40).to_lowercase();
    let opening = sentence.split(' ').next().unwrap_or_default().trim_end_matches('s');
    let last_part = name.rsplit(['_', '.', '/', '-']).next().unwrap_or_default().to_lowercase();
    let leading = [last_part.as_str(), opening].into_iter().filter(|word| among(MAY_CHANGE, word));
    let sure = snake.split('_').chain([opening]).filter(|word| among(CHANGES, word));
    sure.chain(leading).next().map(str::to_owned)
}
