//! Reading and writing JSON text. The libraries that check its UTF-8 and escape it are used here alone.

use serde::{Deserialize, Serialize};
use serde_json::Value;

/// The levels that a batch, a message and its params put around the arguments.
const ENVELOPE_DEPTH: usize = 3;

/// Why bytes are not acceptable JSON.
#[derive(Debug)]
pub(crate) enum Unreadable {
    TooDeep,
    Malformed(String),
    /// Well-formed, but not of the type that was asked for.
    Misshapen(Value),
}

/// Parses `bytes`. It refuses nesting far past `max_depth` before that can exhaust the stack; [`depth`]
/// is for the exact limit, on the part of the value that the limit is about.
pub(crate) fn parse<'a, T: Deserialize<'a>>(bytes: &'a [u8], max_depth: usize) -> Result<T, Unreadable> {
    let text =
        simdutf8::compat::from_utf8(bytes).map_err(|error| Unreadable::Malformed(error.to_string()))?;
    let text = text.strip_prefix('\u{feff}').unwrap_or(text);
    serde_json::from_str(text).or_else(|_| {
        // The parser has a fixed depth limit of its own, so it is told to go on where ours allows.
        if nesting(text) > max_depth + ENVELOPE_DEPTH {
            return Err(Unreadable::TooDeep);
        }
        unbounded(text).map_err(|_| match unbounded(text) {
            Ok(value) => Unreadable::Misshapen(value),
            Err(error) => Unreadable::Malformed(error.to_string()),
        })
    })
}

fn unbounded<'a, T: Deserialize<'a>>(text: &'a str) -> serde_json::Result<T> {
    let mut reader = serde_json::Deserializer::from_str(text);
    reader.disable_recursion_limit();
    let value = T::deserialize(&mut reader)?;
    reader.end().map(|()| value)
}

/// The most brackets that are open at once in `text`, outside its strings.
fn nesting(text: &str) -> usize {
    let (mut open, mut most, mut in_string) = (0usize, 0, false);
    let mut bytes = text.bytes();
    while let Some(byte) = bytes.next() {
        match (byte, in_string) {
            (b'"', _) => in_string = !in_string,
            (b'\\', true) => drop(bytes.next()),
            (b'[' | b'{', false) => open += 1,
            (b']' | b'}', false) => open = open.saturating_sub(1),
            _ => {}
        }
        most = most.max(open);
    }
    most
}

/// Parses JSON that the generator or an [`Encoder`](crate::Encoder) wrote.
pub(crate) fn parse_own(text: &str) -> Value {
    unbounded(text).expect("toolspec writes well-formed JSON")
}

/// Parses an object, on the terms of [`parse_own`].
pub(crate) fn parse_object(text: &str) -> crate::Object {
    unbounded(text).expect("toolspec writes well-formed JSON")
}

/// Parses the icons that the generator wrote.
pub(crate) fn parse_icons(text: &str) -> Vec<toolspec_contract::Icon> {
    unbounded(text).expect("toolspec writes well-formed JSON")
}

/// How many arrays and objects deep `value` goes.
pub(crate) fn depth(value: &Value) -> usize {
    match value {
        Value::Array(items) => 1 + items.iter().map(depth).max().unwrap_or(0),
        Value::Object(fields) => 1 + fields.values().map(depth).max().unwrap_or(0),
        _ => 0,
    }
}

/// Appends a value whose serialization cannot fail: a scalar, a [`Value`], or a wire struct of ours.
pub(crate) fn write(out: &mut Vec<u8>, value: &(impl Serialize + ?Sized)) {
    serde_json::to_writer(out, value).expect("the value has a JSON form");
}

/// Appends `text` as a JSON string, several times faster than [`write()`] if it is long.
pub(crate) fn write_text(out: &mut Vec<u8>, text: &str) {
    json_escape_simd::escape_into(text, out);
}

/// `value` as JSON, on the terms of [`write()`].
pub(crate) fn to_bytes(value: &(impl Serialize + ?Sized)) -> Vec<u8> {
    let mut out = Vec::new();
    write(&mut out, value);
    out
}

/// JSON that we wrote, as text.
pub(crate) fn as_text(json: &[u8]) -> &str {
    simdutf8::basic::from_utf8(json).expect("JSON is written in UTF-8")
}

/// The room that [`write_text`] asks for to escape a string of `length` bytes. Having it saves a move.
pub(crate) fn escaped_capacity(length: usize) -> usize {
    length * 6 + 64
}
