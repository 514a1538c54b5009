//! How a webhook's sender proves itself. Every comparison takes constant time.

use axum::http::HeaderMap;
use base64::Engine as _;
use base64::engine::general_purpose::{STANDARD, STANDARD_NO_PAD};
use hmac::{Hmac, KeyInit, Mac};
use sha2::Sha256;
use toolspec_server_graph::Node;
use toolspec_server_store::{Timestamp, text_enum};

/// How far a signed time may be from ours. The senders' own libraries allow the same.
const TOLERANCE_SECONDS: u64 = 300;
pub(crate) const SECRET_PREFIX: &str = "whsec_";

text_enum! {
    /// The `signature` of a `trigger.webhook`.
    pub enum Signature {
        /// The secret is the URL's last segment.
        Url = "url",
        /// Standard Webhooks, with a symmetric key.
        Standard = "standard",
        /// GitHub's `X-Hub-Signature-256`.
        Github = "github",
        /// `Stripe-Signature`.
        Stripe = "stripe",
    }
}

/// Why a request is not taken as the sender's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message says what it means")]
pub enum Forgery {
    #[error("the header {0} is missing or malformed")]
    Header(&'static str),
    #[error("the request does not match the webhook's secret")]
    Mismatch,
    #[error("the signed time is over {TOLERANCE_SECONDS} s from the server's clock")]
    Stale,
}

impl Signature {
    pub(crate) fn of(node: &Node) -> Self {
        node.params.get("signature").and_then(|form| form.as_str()?.parse().ok()).unwrap_or(Self::Url)
    }

    /// The HMAC key that a secret stands for, unless this form cannot read it.
    pub(crate) fn key(self, secret: &str) -> Option<Vec<u8>> {
        if self != Self::Standard {
            return Some(secret.into());
        }
        STANDARD_NO_PAD
            .decode(secret.strip_prefix(SECRET_PREFIX).unwrap_or(secret).trim_end_matches('='))
            .ok()
    }

    /// Checks a request that arrived at `now`. `in_url` is what follows the webhook's id in its path.
    pub fn verify(
        self,
        secret: &str,
        in_url: &str,
        headers: &HeaderMap,
        body: &[u8],
        now: Timestamp,
    ) -> Result<(), Forgery> {
        let key = self.key(secret).ok_or(Forgery::Mismatch)?;
        let header =
            |name| headers.get(name).and_then(|value| value.to_str().ok()).ok_or(Forgery::Header(name));
        match self {
            Self::Url => {
                let given = mac(&key, "", in_url.as_bytes()).finalize().into_bytes().to_vec();
                matches(mac(&key, "", secret.as_bytes()), [given])
            }
            Self::Github => {
                let given = header("x-hub-signature-256")?.strip_prefix("sha256=");
                matches(mac(&key, "", body), given.and_then(|digits| hex::decode(digits).ok()))
            }
            Self::Standard => {
                let (id, time) = (header("webhook-id")?, header("webhook-timestamp")?);
                let listed = header("webhook-signature")?.split(' ');
                let given = listed.filter_map(|one| STANDARD.decode(one.strip_prefix("v1,")?).ok());
                matches(mac(&key, &format!("{id}.{time}."), body), given)?;
                is_recent(time, now)
            }
            Self::Stripe => {
                let fields = header("stripe-signature")?.split(',').map(str::trim);
                let time = fields.clone().find_map(|field| field.strip_prefix("t="));
                let time = time.ok_or(Forgery::Header("stripe-signature"))?;
                let given = fields.filter_map(|field| hex::decode(field.strip_prefix("v1=")?).ok());
                matches(mac(&key, &format!("{time}."), body), given)?;
                is_recent(time, now)
            }
        }
    }
}

fn mac(key: &[u8], prefix: &str, body: &[u8]) -> Hmac<Sha256> {
    let mac = Hmac::<Sha256>::new_from_slice(key).expect("HMAC takes a key of any length");
    mac.chain_update(prefix).chain_update(body)
}

/// A sender that is changing its secret signs with both.
fn matches(expected: Hmac<Sha256>, given: impl IntoIterator<Item = Vec<u8>>) -> Result<(), Forgery> {
    let is_match = given.into_iter().any(|tag| expected.clone().verify_slice(&tag).is_ok());
    is_match.then_some(()).ok_or(Forgery::Mismatch)
}

fn is_recent(time: &str, now: Timestamp) -> Result<(), Forgery> {
    let distance = time.parse::<i64>().map(|seconds| seconds.abs_diff(now.as_millisecond() / 1000));
    distance.is_ok_and(|seconds| seconds <= TOLERANCE_SECONDS).then_some(()).ok_or(Forgery::Stale)
}
