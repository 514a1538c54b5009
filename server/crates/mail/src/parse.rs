//! Reads a raw message into what is listed, searched and matched. Attachments are named, never decoded.

use std::collections::HashMap;
use std::sync::LazyLock;

use mail_parser::decoders::html::html_to_text;
use mail_parser::{Address, DateTime, HeaderName, MessageParser, MessagePart, MimeHeaders, PartType};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use toolspec_server_store::Timestamp;

use crate::{Signals, signal};

/// The largest message that is stored, unless a setting says otherwise.
pub const MAX_MESSAGE_BYTES: usize = 50 << 20;

const SNIPPET_CHARACTERS: usize = 200;
const SUBJECT_CHARACTERS: usize = 1000;
const NAME_CHARACTERS: usize = 320;
const MAX_ATTACHMENTS: usize = 100;
/// How much of a body is decoded to find its preview. HTML often opens with long styles.
const PLAIN_PREFIX: usize = 4 << 10;
const HTML_PREFIX: usize = 128 << 10;

/// Without the transfer encoding, no part is decoded. Other headers are only located.
pub(crate) static OUTLINE: LazyLock<MessageParser> = LazyLock::new(|| {
    MessageParser::new()
        .with_minimal_headers()
        .with_message_ids()
        .ignore_header(HeaderName::ContentTransferEncoding)
        .default_header_ignore()
});

static DECODING: LazyLock<MessageParser> =
    LazyLock::new(|| MessageParser::new().with_mime_headers().default_header_ignore());

/// Why bytes were not taken as a message.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unreadable {
    /// It has none of the headers that every message has some of.
    #[error("it is not a mail message: it has no From, To, Subject, Date or Message-ID header")]
    NoHeaders,
    /// It is an mbox in which nothing shows where a message starts.
    #[error("no line such as `From SENDER DATE` separates its messages; if it is one message, name it .eml")]
    NoSeparator,
    /// It has more bytes than this.
    #[error("it is larger than the limit of {0} bytes")]
    TooLarge(usize),
}

/// A file that came with a message.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Attachment {
    /// Its name, which may be empty.
    pub name: String,
    /// Its media type in lower case, without parameters.
    #[serde(rename = "type")]
    pub content_type: String,
}

/// What a raw message says. No text here holds a control character.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Parsed {
    /// The first address of `From`, in lower case. Empty if there is none.
    pub from_email: String,
    /// The name beside it, or nothing.
    pub from_name: String,
    /// The addresses of `To`, in lower case.
    pub to: Vec<String>,
    /// The addresses of `Cc`.
    pub cc: Vec<String>,
    /// The addresses of `Reply-To`.
    pub reply_to: Vec<String>,
    /// The subject, or nothing.
    pub subject: String,
    /// The `Date` header, if it is a date.
    pub date: Option<Timestamp>,
    /// The `Message-ID`, without its angle brackets.
    pub message_id: Option<String>,
    /// The ids in `References`, else those in `In-Reply-To`.
    pub references: Vec<String>,
    /// The first 100 attachments. An image that the HTML body embeds is none.
    pub attachments: Vec<Attachment>,
    /// What the headers say about how it was sent.
    pub signals: Signals,
    /// The start of the text, on one line.
    pub snippet: String,
    /// The same for every copy, whatever line ends and headers a mail program gave it.
    pub(crate) fingerprint: [u8; 32],
}

impl Parsed {
    /// Reads a message. The caller holds it to the size limit.
    pub fn new(raw: &[u8]) -> Result<Self, Unreadable> {
        let message = OUTLINE.parse(raw).ok_or(Unreadable::NoHeaders)?;
        let parsed = Self::of(&message);
        dismantle(message);
        parsed
    }

    fn of(message: &mail_parser::Message) -> Result<Self, Unreadable> {
        use HeaderName::{Date, From, MessageId, Subject, To};
        if !message
            .headers()
            .iter()
            .any(|header| matches!(header.name, From | To | Subject | Date | MessageId))
        {
            return Err(Unreadable::NoHeaders);
        }
        let recoded = recode_headers(message);
        let reread = recoded.as_deref().and_then(|headers| OUTLINE.parse_headers(headers));
        let head = reread.as_ref().unwrap_or(message);

        let senders = || head.from().into_iter().flat_map(Address::iter);
        let sender = senders().find(|sender| sender.address.is_some()).or_else(|| senders().next());
        let from_email = sender.and_then(|sender| sender.address()).map(address).unwrap_or_default();
        let thread = head.references().as_text_list().or_else(|| head.in_reply_to().as_text_list());
        let mut parsed = Self {
            from_name: line(sender.and_then(|sender| sender.name()).unwrap_or_default(), NAME_CHARACTERS),
            to: addresses(head.to()),
            cc: addresses(head.cc()),
            reply_to: addresses(head.reply_to()),
            subject: line(head.subject().unwrap_or_default(), SUBJECT_CHARACTERS),
            date: head.date().and_then(instant),
            message_id: head.message_id().map(|id| line(id, SUBJECT_CHARACTERS)).filter(|id| !id.is_empty()),
            references: thread.unwrap_or_default().iter().map(|id| line(id, SUBJECT_CHARACTERS)).collect(),
            attachments: attached(message).into_iter().map(|(attachment, _)| attachment).collect(),
            signals: signal::of(message, &from_email),
            snippet: snippet(message),
            from_email,
            fingerprint: [0; 32],
        };
        parsed.fingerprint = parsed.digest(message);
        Ok(parsed)
    }

    /// Some programs repeat a `Message-ID`, and some send none, so it does not decide alone.
    fn digest(&self, message: &mail_parser::Message) -> [u8; 32] {
        let mut digest = Sha256::new();
        let names = self.attachments.iter().map(|attachment| &attachment.name);
        for field in [&self.from_email, &self.subject].into_iter().chain(&self.message_id).chain(names) {
            digest.update(field);
            digest.update([0]);
        }
        digest.update(self.date.map_or(0, Timestamp::as_millisecond).to_be_bytes());
        let body = message.raw_message().get(message.root_part().offset_body as usize..).unwrap_or_default();
        let text = if self.message_id.is_some() { self.snippet.as_bytes() } else { body };
        // Exports change line ends, and quote lines with `>`.
        text.split(|byte| byte.is_ascii_whitespace() || *byte == b'>').for_each(|run| digest.update(run));
        digest.finalize().into()
    }
}

/// Old programs put bytes of the body's character set, or of Windows-1252, straight into headers.
fn recode_headers(message: &mail_parser::Message) -> Option<Vec<u8>> {
    let raw = message.raw_message();
    let damaged = |header: &mail_parser::Header| {
        matches!(header.name, HeaderName::Subject | HeaderName::From)
            && raw
                .get(header.offset_start as usize..header.offset_end as usize)
                .is_some_and(|value| str::from_utf8(value).is_err())
    };
    if !message.headers().iter().any(damaged) {
        return None;
    }
    let label = message.parts.iter().find_map(|part| part.content_type()?.attribute("charset"));
    let declared = label.and_then(|label| encoding_rs::Encoding::for_label(label.as_bytes()));
    let usable =
        declared.filter(|&declared| declared != encoding_rs::UTF_8 && declared.is_ascii_compatible());
    let headers = raw.get(..message.root_part().offset_body as usize)?;
    let (text, _) = usable.unwrap_or(encoding_rs::WINDOWS_1252).decode_without_bom_handling(headers);
    Some(text.into_owned().into_bytes())
}

/// Dropping a message recurses into those that it encloses, and a sender chooses how deep they go.
pub(crate) fn dismantle(message: mail_parser::Message) {
    let mut parts = message.parts;
    while let Some(part) = parts.pop() {
        if let PartType::Message(enclosed) = part.body {
            parts.extend(enclosed.parts);
        }
    }
}

pub(crate) fn instant(date: &DateTime) -> Option<Timestamp> {
    let date = DateTime { second: date.second.min(59), ..*date };
    let instant = jiff::Timestamp::from_second(date.is_valid().then(|| date.to_timestamp())?);
    instant.ok().map(Timestamp::from)
}

/// How a message first writes each address that [`Parsed`] has in lower case. Mail must go to that form, since a
/// server may tell `Al@` from `al@`.
pub fn spellings(raw: &[u8]) -> HashMap<String, String> {
    let mut spellings = HashMap::new();
    let Some(head) = OUTLINE.parse_headers(raw) else { return spellings };
    let headers = [head.reply_to(), head.from(), head.to(), head.cc()];
    for text in headers.into_iter().flatten().flat_map(Address::iter).filter_map(|entry| entry.address()) {
        let written = spelling(text);
        spellings.entry(written.to_lowercase()).or_insert(written);
    }
    spellings
}

fn spelling(text: &str) -> String {
    let mut written = line(text, NAME_CHARACTERS);
    written.truncate(written.trim_end_matches('.').len());
    written
}

fn address(text: &str) -> String {
    spelling(text).to_lowercase()
}

fn addresses(header: Option<&Address>) -> Vec<String> {
    header.into_iter().flat_map(Address::iter).filter_map(|entry| entry.address()).map(address).collect()
}

/// At most `limit` characters, with one space for each run of spaces and control characters.
fn line(text: &str, limit: usize) -> String {
    let (mut line, mut length, mut gap) = (String::with_capacity(text.len().min(limit)), 0, false);
    for character in text.chars() {
        match character {
            // Newsletters pad their previews with these.
            '\u{34f}' | '\u{200b}' | '\u{feff}' => {}
            _ if character.is_control() || matches!(character, ' ' | '\u{a0}') => gap = length > 0,
            _ => {
                length += 1 + usize::from(gap);
                if length > limit {
                    break;
                }
                if std::mem::take(&mut gap) {
                    line.push(' ');
                }
                line.push(character);
            }
        }
    }
    line
}

fn media_type(part: &MessagePart) -> String {
    match (part.content_type(), &part.body) {
        (Some(kind), _) => {
            let kind = format!("{}/{}", kind.ctype(), kind.subtype().unwrap_or_default());
            line(&kind, NAME_CHARACTERS).to_lowercase()
        }
        (None, PartType::Message(_)) => "message/rfc822".to_owned(),
        (None, _) => "text/plain".to_owned(),
    }
}

pub(crate) fn attached<'a>(message: &'a mail_parser::Message) -> Vec<(Attachment, &'a MessagePart<'a>)> {
    let mut embedded = vec![false; message.parts.len()];
    for related in message.parts.iter().filter(|part| part.is_content_type("multipart", "related")) {
        for &place in related.sub_parts().unwrap_or_default() {
            if let Some(embedded) = embedded.get_mut(place as usize) {
                *embedded = true;
            }
        }
    }
    let attachment = |(part, embedded): (&'a MessagePart<'a>, bool)| {
        let declared = part.content_disposition().is_some_and(|disposition| disposition.is_attachment());
        let kind = part.content_type().map_or("text", |kind| kind.ctype());
        let file = match kind {
            "multipart" => return None,
            "image" if embedded => false,
            "text" | "message" => part.attachment_name().is_some() || part.is_message(),
            _ => true,
        };
        let name = || line(part.attachment_name().unwrap_or_default(), NAME_CHARACTERS);
        (declared || file).then(|| (Attachment { name: name(), content_type: media_type(part) }, part))
    };
    message.parts.iter().zip(embedded).filter_map(attachment).take(MAX_ATTACHMENTS).collect()
}

fn snippet(message: &mail_parser::Message) -> String {
    let preview = |part: &MessagePart| {
        let is_html = part.is_content_type("text", "html");
        let prefix = if is_html { HTML_PREFIX } else { PLAIN_PREFIX };
        let (start, body, end) =
            (part.offset_header as usize, part.offset_body as usize, part.offset_end as usize);
        let start_of_part = message.raw_message().get(start..end.min(body + prefix))?;
        let encoded = part.headers.iter().any(|header| {
            let value =
                || message.raw_message().get(header.offset_start as usize..header.offset_end as usize);
            // `7bit` and `8bit` leave the text as it is.
            header.name == HeaderName::ContentTransferEncoding
                && value().is_some_and(|value| !value.trim_ascii().ends_with(b"bit"))
        });
        let decoded = encoded.then(|| DECODING.parse(start_of_part)).flatten();
        let text = decoded.as_ref().map_or(part, |decoded| decoded.root_part()).text_contents()?;
        let text = &text[..text.floor_char_boundary(prefix)];
        let preview = match is_html {
            true => line(&html_to_text(text), SNIPPET_CHARACTERS),
            false => line(text, SNIPPET_CHARACTERS),
        };
        (!preview.is_empty()).then_some(preview)
    };
    // The parser files the last part of a message that was cut short among the attachments.
    let cut_short = message.parts.last().filter(|part| {
        part.is_encoding_problem && part.attachment_name().is_none() && media_type(part).starts_with("text/")
    });
    let bodies = message.text_bodies().chain(message.html_bodies()).chain(cut_short);
    bodies.filter(|part| part.is_text()).find_map(preview).unwrap_or_default()
}
