//! From an authentic request to what its run starts with.

use axum::http::HeaderMap;
use axum::http::header::CONTENT_TYPE;
use serde_json::{Map, Value, json};
use sha2::{Digest, Sha256};
use toolspec_server_engine::Firing;
use toolspec_server_expression::{Scope, Template};
use toolspec_server_graph::{PlanNode, StepError};

use crate::Signature;

/// A header with one of these in its name is kept out of the run.
const CREDENTIAL_WORDS: [&str; 7] =
    ["authorization", "cookie", "signature", "secret", "token", "api-key", "apikey"];

pub(crate) struct Delivery<'a> {
    pub(crate) node: &'a PlanNode,
    pub(crate) secret: &'a str,
    pub(crate) headers: &'a HeaderMap,
    pub(crate) body: &'a [u8],
}

impl Delivery<'_> {
    /// The firing, with why its run fails at once if it does. Sending it again would not help.
    pub(crate) fn firing(&self) -> (Firing, Option<StepError>) {
        let (input, unread) = match self.input() {
            Ok(input) => (input, None),
            Err(why) => (String::from_utf8_lossy(self.body).into(), Some(why)),
        };
        let mut firing = Firing::new(&self.node.source.id, input);
        firing.details.insert("headers".to_owned(), self.shown_headers().into());
        let key = match unread {
            Some(why) => Err(StepError::new("invalid_input", why)),
            None => self.key(&mut firing),
        };
        // A misfit leaves the event's own key free, for when it or the workflow has been corrected.
        firing.key = key.clone().unwrap_or_else(|_| Some(format!("misfit {}", digest(self.body))));
        (firing, key.err())
    }

    /// Fits the input to the trigger's, and gives what a repeat of the event would share with it.
    fn key(&self, firing: &mut Firing) -> Result<Option<String>, StepError> {
        let usual = self.default_key(&firing.input);
        if let Some(inputs) = &self.node.inputs {
            let mut fitted = firing.input.clone();
            inputs.select(&mut fitted).map_err(|faults| StepError::of_faults("invalid_input", &faults))?;
            firing.input = fitted;
        }
        match self.node.dedupe_key() {
            Some(template) => {
                chosen_key(template, firing).map(Some).map_err(|why| StepError::new("invalid_input", why))
            }
            None => Ok(usual),
        }
    }

    fn input(&self) -> Result<Value, String> {
        let text =
            str::from_utf8(self.body).map_err(|_| "the body is not UTF-8")?.trim_start_matches('\u{feff}');
        let media = self.header(CONTENT_TYPE.as_str()).unwrap_or_default().to_ascii_lowercase();
        let not_json = |error: serde_json::Error| format!("the body is not JSON: {error}");
        // JSON comes first whatever the type, since curl labels it a form.
        match serde_json::from_str(text) {
            Ok(value) => Ok(value),
            Err(_) if text.trim().is_empty() => Ok(json!({})),
            Err(error) if media.contains("json") => Err(not_json(error)),
            Err(_) if media.starts_with("application/x-www-form-urlencoded") => {
                let fields: Value = form_urlencoded::parse(text.as_bytes()).collect();
                match (Signature::of(&self.node.source), fields["payload"].as_str()) {
                    (Signature::Github, Some(payload)) => serde_json::from_str(payload).map_err(not_json),
                    _ => Ok(fields),
                }
            }
            Err(_) => Ok(text.into()),
        }
    }

    fn header(&self, name: &str) -> Option<&str> {
        self.headers.get(name)?.to_str().ok().filter(|value| !value.is_empty())
    }

    /// A proxy may repeat the URL, and so the secret, in a header of its own.
    fn shown_headers(&self) -> Map<String, Value> {
        let names = self.headers.keys().map(|name| name.as_str());
        let harmless = names.filter(|name| CREDENTIAL_WORDS.iter().all(|word| !name.contains(word)));
        let shown = |name| {
            self.header(name).filter(|value| !value.contains(self.secret) && !value.contains("/hook_"))
        };
        harmless.filter_map(|name| Some((name.to_owned(), shown(name)?.into()))).collect()
    }

    /// Only what is signed counts, or a captured request could be replayed under a new id.
    fn default_key(&self, input: &Value) -> Option<String> {
        match Signature::of(&self.node.source) {
            Signature::Url => self.header("idempotency-key").map(digest),
            Signature::Standard => self.header("webhook-id").map(digest),
            Signature::Stripe if let Some(id) = input["id"].as_str() => Some(digest(id)),
            Signature::Stripe | Signature::Github => Some(digest(self.body)),
        }
    }
}

fn chosen_key(template: &Template, firing: &Firing) -> Result<String, String> {
    let event = json!({ "headers": firing.details["headers"], "payload": { "input": firing.input } });
    let scope = Scope::default().with("input", &firing.input).with("event", &event);
    match &template.evaluate(&scope).map_err(|error| error.to_string())?["dedupeKey"] {
        // All such events would count as one, and be dropped unseen.
        key if key.is_null() || key == "" => Err("dedupeKey is empty for this event".to_owned()),
        key => Ok(digest(key.to_string())),
    }
}

fn digest(key: impl AsRef<[u8]>) -> String {
    hex::encode(Sha256::digest(key))
}
