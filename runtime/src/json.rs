//! Reading and writing JSON text. The SIMD library is used in this module alone.

use serde::{Deserialize, Serialize};
use serde_json::Value;

/// Why bytes are not acceptable JSON.
#[derive(Debug)]
pub(crate) enum Unreadable {
    TooDeep,
    Malformed(String),
    /// Well-formed, but not of the type that was asked for.
    Misshapen(Value),
}

/// Parses `bytes`. The parser stops at 255 levels, which a thread's stack holds; [`depth`] is for the
/// server's own, lower limit.
pub(crate) fn parse<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Result<T, Unreadable> {
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    // The fast parser's errors quote the input and hide their cause, so a second one says what is wrong.
    sonic_rs::from_slice(bytes).map_err(|_| match serde_json::from_slice(bytes) {
        Ok(value) => Unreadable::Misshapen(value),
        Err(error) if error.to_string().starts_with("recursion limit") => Unreadable::TooDeep,
        Err(error) => Unreadable::Malformed(error.to_string()),
    })
}

/// Parses JSON that the generator or an [`Encoder`](crate::Encoder) wrote.
pub(crate) fn parse_own(text: &str) -> Value {
    let mut reader = serde_json::Deserializer::from_str(text);
    reader.disable_recursion_limit();
    Value::deserialize(&mut reader).expect("toolspec writes well-formed JSON")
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
    sonic_rs::to_writer(out, value).expect("the value has a JSON form");
}

/// `value` as JSON, on the terms of [`write`].
pub(crate) fn to_bytes(value: &(impl Serialize + ?Sized)) -> Vec<u8> {
    let mut out = Vec::new();
    write(&mut out, value);
    out
}

/// JSON that we wrote, as text.
pub(crate) fn as_text(json: &[u8]) -> &str {
    simdutf8::basic::from_utf8(json).expect("JSON is written in UTF-8")
}

/// The room that [`write`] asks for to escape a string of `length` bytes. Having it saves a move.
pub(crate) fn escaped_capacity(length: usize) -> usize {
    length * 6 + 64
}
