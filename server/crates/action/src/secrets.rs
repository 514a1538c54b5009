//! Removing known secrets from whatever an app sends back.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use base64::prelude::{BASE64_STANDARD_NO_PAD, BASE64_URL_SAFE_NO_PAD, Engine};
use serde_json::Value;

use crate::Credential;

const REDACTED: &str = "[redacted]";
/// Anything shorter turns up by chance, and removing it would only garble replies.
const SHORTEST_SECRET: usize = 4;
const SHORTEST_ENCODING: usize = 8;
/// A shorter secret may be a word, which in another letter case is just that word.
const SHORTEST_RECASED: usize = 16;
/// What wrapped lines, UTF-16 and UTF-32 put between two characters, up to three bytes of it.
const FILLERS: &[u8] = b"\r\n\0";
/// HTML's names for the punctuation that secrets have.
const ENTITIES: [(&str, char); 20] = [
    ("amp", '&'),
    ("lt", '<'),
    ("gt", '>'),
    ("quot", '"'),
    ("apos", '\''),
    ("sol", '/'),
    ("plus", '+'),
    ("equals", '='),
    ("lowbar", '_'),
    ("period", '.'),
    ("colon", ':'),
    ("comma", ','),
    ("excl", '!'),
    ("quest", '?'),
    ("num", '#'),
    ("dollar", '$'),
    ("percnt", '%'),
    ("ast", '*'),
    ("commat", '@'),
    ("vert", '|'),
];

/// The secrets of a call. Each is found as it is, in Base64 (also inside longer Base64), in hex,
/// in one letter case, with URL, JSON or HTML escapes, across line breaks, and in UTF-16.
#[derive(Clone, Default)]
pub struct Secrets {
    spellings: Vec<String>,
}

impl Secrets {
    /// The secrets in a credential.
    pub fn of(credential: &Credential) -> Self {
        let mut secrets = Self::default();
        let sent = credential.on_wire();
        secrets.add(&sent);
        match credential {
            // Some vendors take the key as the user name, with a blank or token password.
            Credential::Basic { username, password } if password.len() < SHORTEST_SECRET => {
                secrets.add(username)
            }
            Credential::Basic { password, .. } => secrets.add(password),
            // A key may have been entered with its prefix, as in `token abc`.
            _ => secrets.add(sent.rsplit_once(' ').map_or("", |(_, key)| key)),
        }
        secrets
    }

    /// Adds a secret, such as a refresh token or an OAuth client's.
    pub fn add(&mut self, secret: &str) {
        if secret.len() < SHORTEST_SECRET {
            return;
        }
        let hex: String =
            secret.bytes().flat_map(|byte| [byte >> 4, byte & 15]).filter_map(hex_digit).collect();
        // An app that reads the secret as a form value turns its `+` into a space.
        let mut encodings = vec![hex.to_uppercase(), hex, secret.replace('+', " ")];
        if secret.len() >= SHORTEST_RECASED {
            encodings.extend([secret.to_lowercase(), secret.to_uppercase()]);
        }
        for engine in [BASE64_STANDARD_NO_PAD, BASE64_URL_SAFE_NO_PAD] {
            encodings.push(engine.encode(secret));
            // Inside longer text, the secret starts at one of three offsets within a group, and
            // the characters at its two ends depend on its neighbours.
            for offset in 0..3 {
                let encoded = engine.encode([&[0; 2][..offset], secret.as_bytes()].concat());
                encodings.push(encoded[(offset * 4).div_ceil(3)..(offset + secret.len()) * 4 / 3].to_owned());
            }
        }
        encodings.retain(|encoding| encoding.len() >= SHORTEST_ENCODING);
        self.spellings.extend(encodings.into_iter().chain([secret.to_owned()]));
        self.spellings.sort_unstable();
        self.spellings.dedup();
    }

    /// The text with `[redacted]` in place of each secret.
    pub fn scrub<'a>(&self, text: &'a str) -> Cow<'a, str> {
        match self.scrub_bytes(text.as_bytes()) {
            Cow::Borrowed(_) => Cow::Borrowed(text),
            Cow::Owned(bytes) => Cow::Owned(String::from_utf8_lossy(&bytes).into_owned()),
        }
    }

    /// Scrubs every string, key and number in a value.
    pub fn scrub_value(&self, value: &mut Value) {
        let changed = |text: &str| match self.scrub(text) {
            Cow::Owned(scrubbed) => Some(scrubbed),
            Cow::Borrowed(_) => None,
        };
        let scrubbed = match value {
            Value::String(text) => changed(text),
            Value::Number(number) => changed(&number.to_string()),
            Value::Array(items) => return items.iter_mut().for_each(|item| self.scrub_value(item)),
            Value::Object(entries) => {
                if entries.keys().any(|key| changed(key).is_some()) {
                    let taken = std::mem::take(entries).into_iter();
                    entries.extend(taken.map(|(key, item)| (changed(&key).unwrap_or(key), item)));
                }
                return entries.values_mut().for_each(|item| self.scrub_value(item));
            }
            Value::Null | Value::Bool(_) => None,
        };
        if let Some(scrubbed) = scrubbed {
            *value = scrubbed.into();
        }
    }

    pub(crate) fn scrub_bytes<'a>(&self, bytes: &'a [u8]) -> Cow<'a, [u8]> {
        let mut found: Vec<Range<usize>> = Vec::new();
        let mut has_escapes = None;
        for spelling in self.spellings.iter().filter(|spelling| spelling.len() <= bytes.len()) {
            found.extend(memchr::memmem::find_iter(bytes, spelling).map(|at| at..at + spelling.len()));
            if *has_escapes.get_or_insert_with(|| {
                bytes.iter().any(|byte| b"%\\&+".contains(byte) || FILLERS.contains(byte))
            }) {
                found.extend(find_escaped(bytes, spelling));
            }
        }
        if found.is_empty() {
            return Cow::Borrowed(bytes);
        }
        found.sort_unstable_by_key(|range| range.start);
        let (mut scrubbed, mut done) = (Vec::with_capacity(bytes.len()), 0);
        for range in found {
            if range.start >= done {
                scrubbed.extend_from_slice(&bytes[done..range.start]);
                scrubbed.extend_from_slice(REDACTED.as_bytes());
            }
            done = done.max(range.end);
        }
        scrubbed.extend_from_slice(&bytes[done..]);
        Cow::Owned(scrubbed)
    }
}

impl fmt::Debug for Secrets {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Secrets(..)")
    }
}

fn hex_digit(nibble: u8) -> Option<char> {
    char::from_digit(nibble.into(), 16)
}

/// Encoders differ in which characters they escape, so each character is matched either way.
fn find_escaped<'a>(bytes: &'a [u8], spelling: &'a str) -> impl Iterator<Item = Range<usize>> + 'a {
    let first = spelling.as_bytes()[0];
    let starts = memchr::memchr3_iter(b'%', b'\\', b'&', bytes).chain(memchr::memchr_iter(first, bytes));
    starts.filter_map(move |start| {
        let rest = spelling.chars().try_fold(&bytes[start..], |rest, c| {
            let fillers = rest.iter().take(3).take_while(|byte| FILLERS.contains(byte)).count();
            (0..=fillers).map(|skipped| &rest[skipped..]).find_map(|rest| {
                after_escape(rest, c).or_else(|| rest.strip_prefix(c.encode_utf8(&mut [0; 4]).as_bytes()))
            })
        })?;
        Some(start..bytes.len() - rest.len())
    })
}

/// What follows an escape of `c` at the start of `bytes`.
fn after_escape(bytes: &[u8], c: char) -> Option<&[u8]> {
    match bytes.first()? {
        b'+' if c == ' ' => Some(&bytes[1..]),
        b'%' => c.encode_utf8(&mut [0; 4]).bytes().try_fold(bytes, |rest, byte| {
            let after = |prefix: &[u8]| after_hex(rest.strip_prefix(prefix)?, 2, byte.into());
            after(b"%25").or_else(|| after(b"%"))
        }),
        // JSON within JSON doubles the backslashes.
        b'\\' => [&b"\\"[..], b"\\\\", b"\\\\\\"].into_iter().find_map(|slashes| {
            let short = match c {
                '"' | '\'' | '/' | '\\' => Some(c as u8),
                '\n' => Some(b'n'),
                '\r' => Some(b'r'),
                '\t' => Some(b't'),
                _ => None,
            };
            short.and_then(|short| bytes.strip_prefix(slashes)?.strip_prefix(&[short])).or_else(|| {
                c.encode_utf16(&mut [0; 2]).iter().try_fold(bytes, |rest, unit| {
                    after_hex(rest.strip_prefix(slashes)?.strip_prefix(b"u")?, 4, (*unit).into())
                })
            })
        }),
        b'&' => {
            let end = bytes.iter().take(10).position(|byte| *byte == b';')?;
            let entity = std::str::from_utf8(&bytes[1..end]).ok()?;
            let code = match entity.strip_prefix('#') {
                Some(hex) if hex.starts_with(['x', 'X']) => u32::from_str_radix(&hex[1..], 16).ok()?,
                Some(decimal) => decimal.parse().ok()?,
                None => ENTITIES.iter().find(|(name, _)| *name == entity)?.1.into(),
            };
            (code == u32::from(c)).then(|| &bytes[end + 1..])
        }
        _ => None,
    }
}

fn after_hex(bytes: &[u8], digits: usize, expected: u32) -> Option<&[u8]> {
    let (number, rest) = bytes.split_at_checked(digits)?;
    (u32::from_str_radix(std::str::from_utf8(number).ok()?, 16).ok()? == expected).then_some(rest)
}
