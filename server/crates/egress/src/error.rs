//! Why a call gave no response. A message names a host and a port, never a path or a query, since
//! those may hold a credential.

use std::time::Duration;

/// A call that ended without a response. A response with an error status is not an `Error`.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message shows its fields")]
pub enum Error {
    /// The guard refused the address.
    #[error("{target} is not a public address; an operator can allow it with --allow-egress {target}")]
    Refused { target: String },
    /// The URL isn't HTTP.
    #[error("only http and https URLs can be called, not {scheme}")]
    Scheme { scheme: String },
    /// The name didn't resolve, or no connection was made.
    #[error("could not connect to {target}: {cause}")]
    Unreachable { target: String, cause: String },
    /// The connection broke, or the peer didn't speak HTTP.
    #[error("the exchange with {target} broke off: {cause}")]
    Interrupted { target: String, cause: String },
    /// The time ran out before the reply had ended.
    #[error("{target} did not finish its reply within {limit:?}")]
    TimedOut { target: String, limit: Duration },
    /// The reply passed the size limit.
    #[error("the reply from {target} is larger than the limit of {limit} bytes; ask for less at a time")]
    TooLarge { target: String, limit: usize },
    /// The first host answered with a redirect that led nowhere.
    #[error("{target} answered with a redirect that failed: {cause}")]
    Redirect { target: String, cause: Box<Error> },
    /// The redirects didn't end.
    #[error("there were more than {limit} redirects")]
    TooManyRedirects { limit: usize },
    /// TLS could not be set up.
    #[error("could not set up TLS: {cause}; check that the system has CA certificates")]
    Setup { cause: String },
}

impl Error {
    /// A stable code for results and records.
    pub fn code(&self) -> &'static str {
        match self {
            Self::Refused { .. } | Self::Scheme { .. } => "egress_refused",
            Self::Unreachable { .. } | Self::Setup { .. } => "app_unreachable",
            Self::Interrupted { .. } => "app_interrupted",
            Self::TimedOut { .. } => "app_timeout",
            Self::TooLarge { .. } => "reply_too_large",
            Self::TooManyRedirects { .. } => "too_many_redirects",
            Self::Redirect { cause, .. } => cause.code(),
        }
    }

    /// Whether the peer may have received the request, and so may have acted on it.
    pub fn may_have_arrived(&self) -> bool {
        !matches!(
            self,
            Self::Refused { .. } | Self::Scheme { .. } | Self::Unreachable { .. } | Self::Setup { .. }
        )
    }

    pub(crate) fn from_transport(target: String, error: reqwest::Error) -> Self {
        let error = error.without_url();
        let mut root: &dyn std::error::Error = &error;
        while let Some(source) = root.source() {
            if let Some(ours) = source.downcast_ref::<Self>() {
                return match ours {
                    Self::Unreachable { cause, .. } => Self::Unreachable { target, cause: cause.clone() },
                    _ => Self::Refused { target },
                };
            }
            root = source;
        }
        let cause = root.to_string();
        if error.is_connect() || error.is_builder() {
            Self::Unreachable { target, cause }
        } else {
            Self::Interrupted { target, cause }
        }
    }
}
