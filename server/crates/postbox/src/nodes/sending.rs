//! `mail.send` and `mail.reply`, and the rules that keep mail from going round.

use std::collections::HashSet;

use lettre::Address;
use lettre::message::header::{ContentType, HeaderName, HeaderValue};
use lettre::message::{self, Mailboxes, MessageBuilder};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use toolspec_server_engine::StepCall;
use toolspec_server_graph::{Signal, StepError};
use toolspec_server_mail::{Mailbox, MailboxId, domain_of, spellings};
use toolspec_server_store::Timestamp;

use super::{Original, step_error, text};
use crate::{Carrier, Fault};

/// In the `Message-ID` of all that is sent, and so also in the answers and bounces that it draws.
const MARK: &str = ".toolspec@";
/// The most messages of workflows in one thread, since some programs do not mark their answers as automatic.
const MAX_ROUNDS: usize = 5;
/// The most messages of one sender that are answered in a day, since some programs do not keep the thread either.
const MAX_DAILY: i64 = 50;
const DAY_SECONDS: i64 = 86_400;
const MAX_RECIPIENTS: usize = 100;
/// Of a longer thread, the first message and the latest ones are named.
const MAX_REFERENCES: usize = 20;
/// A line of a header has at most 998 bytes, and an id cannot be folded.
const MAX_ID_BYTES: usize = 900;

struct Letter {
    /// To, Cc and Bcc.
    recipients: [Vec<message::Mailbox>; 3],
    subject: String,
    /// Its `Auto-Submitted`.
    kind: &'static str,
    head: MessageBuilder,
}

fn invalid(why: impl ToString) -> StepError {
    StepError::new("param_invalid", why)
}

fn unsent(reason: &str) -> Result<Value, StepError> {
    Ok(json!({ "sent": false, "reason": reason }))
}

impl Original {
    fn is_ours(&self) -> bool {
        self.parsed.message_id.as_ref().is_some_and(|id| id.contains(MARK))
    }

    /// Why it must not be answered, by its own headers.
    fn objection(&self, own: &[Mailbox]) -> Option<&'static str> {
        let signal =
            [Signal::Bounce, Signal::AutoReply].into_iter().find(|signal| self.parsed.signals.has(*signal));
        let is_own = self.is_ours() || own.iter().any(|mailbox| mailbox.address == self.parsed.from_email);
        let rounds = self.parsed.references.iter().filter(|id| id.contains(MARK)).count();
        signal
            .or(self.has_no_return_path().then_some(Signal::Bounce))
            .map(Signal::as_str)
            .or(is_own.then_some("own_mail"))
            .or((rounds >= MAX_ROUNDS).then_some("too_many_replies"))
    }

    /// That is how a program says that it wants no answer (RFC 3834).
    fn has_no_return_path(&self) -> bool {
        let lines = self.raw.split(|byte| *byte == b'\n').map(<[u8]>::trim_ascii_end);
        lines.take_while(|line| !line.is_empty()).any(|line| {
            line.split_at_checked(b"return-path:".len()).is_some_and(|(name, path)| {
                name.eq_ignore_ascii_case(b"return-path:") && path.trim_ascii() == b"<>"
            })
        })
    }

    /// Whether a workflow sent it, or it answers or returns what one sent.
    fn echoes_a_workflow(&self) -> bool {
        self.raw.windows(MARK.len()).any(|bytes| bytes == MARK.as_bytes())
    }

    fn answer_to(&self) -> &[String] {
        let parsed = &self.parsed;
        if parsed.reply_to.is_empty() { std::slice::from_ref(&parsed.from_email) } else { &parsed.reply_to }
    }
}

impl Carrier {
    /// Why a message must not be answered.
    async fn objection(&self, original: &Original, own: &[Mailbox]) -> Result<Option<&'static str>, Fault> {
        let (objection, sender) = (original.objection(own), domain_of(&original.parsed.from_email));
        // A web form writes from one address for many people, and their answers do not come back to it.
        if objection.is_some() || original.answer_to().iter().all(|to| domain_of(to) != sender) {
            return Ok(objection);
        }
        let since = Timestamp::now().plus_seconds(-DAY_SECONDS);
        let count = self.mail.dispatched_up_to(&original.message, since).await?;
        Ok((count > MAX_DAILY).then_some("too_many_replies"))
    }

    pub(super) async fn send(
        &self,
        call: &StepCall,
        original: Option<&Original>,
    ) -> Result<Value, StepError> {
        let own = self.mail.list(&call.actor.member).await.map_err(Fault::from)?;
        let recipients = [addresses(call, "to")?, addresses(call, "cc")?, addresses(call, "bcc")?];
        if let Some(original) = original
            && let Some(reason) = self.objection(original, &own).await?
        {
            let senders = || original.answer_to().iter().chain([&original.parsed.from_email]);
            let answers = |to: &message::Mailbox| {
                senders().any(|sender| sender.eq_ignore_ascii_case(to.email.as_ref()))
            };
            if original.echoes_a_workflow() || recipients.iter().flatten().any(answers) {
                return unsent(reason);
            }
        }
        let id = match (call.params["mailbox"].as_str(), original) {
            (Some(id), _) => id.into(),
            (None, Some(original)) => original.message.mailbox.clone(),
            (None, None) => self.sole_sender(&own).await?,
        };
        let subject = text(call, "subject").to_owned();
        self.post(
            call,
            &id,
            Letter { recipients, subject, kind: "auto-generated", head: MessageBuilder::new() },
        )
        .await
    }

    pub(super) async fn reply(&self, call: &StepCall, original: &Original) -> Result<Value, StepError> {
        let (own, parsed) =
            (self.mail.list(&call.actor.member).await.map_err(Fault::from)?, &original.parsed);
        if let Some(reason) = self.objection(original, &own).await? {
            return unsent(reason);
        }
        let mut taken: HashSet<_> = own.iter().map(|mailbox| mailbox.address.clone()).collect();
        let spellings = spellings(&original.raw);
        let mut others = |addresses: &[String]| -> Vec<message::Mailbox> {
            let fresh = addresses.iter().filter(|address| taken.insert((*address).clone()));
            let written = fresh.map(|address| spellings.get(address).unwrap_or(address));
            written.filter_map(|address| Some(message::Mailbox::new(None, address.parse().ok()?))).collect()
        };
        let to = others(original.answer_to());
        let cc = if call.params["all"] == true {
            others(&[&*parsed.to, &*parsed.cc].concat())
        } else {
            Vec::new()
        };
        if to.is_empty() {
            return unsent("no_address");
        }
        let is_plain = |id: &&String| {
            id.len() <= MAX_ID_BYTES
                && id.bytes().all(|byte| byte.is_ascii_graphic() && !b"<>".contains(&byte))
        };
        let thread = parsed.references.iter().chain(&parsed.message_id).filter(is_plain);
        let mut thread: Vec<_> = thread.map(|id| format!("<{id}>")).collect();
        if thread.len() > MAX_REFERENCES {
            thread.drain(1..=thread.len() - MAX_REFERENCES);
        }
        let mut head = MessageBuilder::new();
        if let Some(id) = parsed.message_id.as_ref().filter(is_plain) {
            head = head.in_reply_to(format!("<{id}>"));
        }
        if !thread.is_empty() {
            head = head.references(thread.join(" "));
        }
        let is_reply = parsed.subject.get(..3).is_some_and(|start| start.eq_ignore_ascii_case("re:"));
        let subject = if is_reply { parsed.subject.clone() } else { format!("Re: {}", parsed.subject) };
        let letter = Letter { recipients: [to, cc, Vec::new()], subject, kind: "auto-replied", head };
        self.post(call, &original.message.mailbox, letter).await
    }

    async fn sole_sender(&self, own: &[Mailbox]) -> Result<MailboxId, StepError> {
        let mut able = Vec::new();
        for mailbox in own {
            let account = self.account(&mailbox.id).await.map_err(Fault::from)?;
            able.extend(account.filter(|account| account.source.servers.smtp.is_some()).map(|_| &mailbox.id));
        }
        match able.as_slice() {
            [only] => Ok((*only).clone()),
            [] => {
                Err(StepError::new("mailbox_cannot_send", "the publisher has no mailbox with an SMTP server"))
            }
            _ => Err(invalid("several of the publisher's mailboxes can send: give `mailbox`")),
        }
    }

    async fn post(&self, call: &StepCall, id: &MailboxId, letter: Letter) -> Result<Value, StepError> {
        let mailbox = self.mail.get(&call.actor.member, id).await.map_err(step_error)?;
        let Letter { recipients: [to, cc, bcc], subject, kind, head } = letter;
        if to.is_empty() || to.len() + cc.len() + bcc.len() > MAX_RECIPIENTS {
            return Err(invalid(format!(
                "a message has someone in `to`, and at most {MAX_RECIPIENTS} recipients"
            )));
        }
        let named: Vec<_> = to.iter().map(|to| to.email.to_string()).collect();
        // The same on every try, so that a recipient's program can drop a repeat.
        let digest = hex::encode(&Sha256::digest(&call.idempotency_key)[..16]);
        let from = with_ascii_domain(message::Mailbox::new(None, mailbox.address.parse().map_err(invalid)?));
        let message_id = format!("<{digest}{MARK}{}>", from.email.domain());
        let header =
            |name, value: &str| HeaderValue::new(HeaderName::new_from_ascii_str(name), value.to_owned());
        let head = to.into_iter().map(with_ascii_domain).fold(head, MessageBuilder::to);
        let head = cc.into_iter().map(with_ascii_domain).fold(head, MessageBuilder::cc);
        let message = bcc
            .into_iter()
            .map(with_ascii_domain)
            .fold(head, MessageBuilder::bcc)
            .from(from)
            .subject(subject.replace(char::is_control, " ").chars().take(MAX_ID_BYTES).collect::<String>())
            .message_id(Some(message_id.clone()))
            .raw_header(header("Auto-Submitted", kind))
            .raw_header(header("X-Auto-Response-Suppress", "OOF, AutoReply"))
            .header(ContentType::TEXT_PLAIN)
            .body(text(call, "text").to_owned())
            .map_err(invalid)?;

        let (_turn, access) = self.turn(id).await?;
        let server = access.servers.smtp.as_ref();
        let server = server
            .ok_or_else(|| StepError::new("mailbox_cannot_send", format!("{id} has no SMTP server")))?;
        self.open_smtp(&access, server).await?.send(&message).await?;
        Ok(json!({ "sent": true, "messageId": message_id, "to": named }))
    }
}

/// In that form any server takes it, with SMTPUTF8 or without.
fn with_ascii_domain(mut mailbox: message::Mailbox) -> message::Mailbox {
    if !mailbox.email.domain().is_ascii()
        && let Ok(domain) = url::Host::parse(mailbox.email.domain())
        && let Ok(email) = Address::new(mailbox.email.user(), domain.to_string())
    {
        mailbox.email = email;
    }
    mailbox
}

/// Each text is one address, so that a value from a message cannot add a recipient.
fn addresses(call: &StepCall, key: &str) -> Result<Vec<message::Mailbox>, StepError> {
    let given = match &call.params[key] {
        Value::Null => &[],
        Value::Array(list) => list.as_slice(),
        one => std::slice::from_ref(one),
    };
    let parse = |value: &Value| {
        let text =
            value.as_str().filter(|text| text.len() <= MAX_ID_BYTES && !text.contains(char::is_control));
        let all = text.and_then(|text| text.trim().parse::<Mailboxes>().ok());
        let one = all.filter(|all| all.iter().count() == 1).and_then(Mailboxes::into_single);
        one.ok_or_else(|| {
            invalid(format!("`{key}` takes one address, or a list of them, and {value} is not one"))
        })
    };
    given.iter().map(parse).collect()
}
