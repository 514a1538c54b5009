//! Why a request could not be built. No message repeats a value, since any could be a secret.

/// A call that can't be turned into a request.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum RequestError {
    /// The caller's own mistakes, all of them.
    #[error("{}", list(.0))]
    Params(Vec<ParamFault>),
    /// Neither the app nor the action says where to send it.
    #[error("the app names no absolute server URL; set its base URL")]
    NoBaseUrl,
    /// The credential is of the wrong kind for its auth method, or can't be sent.
    #[error("the connection's credential doesn't fit its auth method; connect the app again")]
    Credential,
}

/// One mistake in a call's parameters or overrides.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message shows its fields")]
pub enum ParamFault {
    #[error("`{key}` is required")]
    Missing { key: String },
    #[error("`{key}` is not a parameter of this action{}", hint(.suggestion))]
    Undeclared { key: String, suggestion: Option<String> },
    #[error("`{key}` {why}")]
    Unsendable { key: String, why: &'static str },
}

impl RequestError {
    /// A stable code for results and records.
    pub fn code(&self) -> &'static str {
        match self {
            Self::Params(_) => "param_invalid",
            Self::NoBaseUrl => "base_url_missing",
            Self::Credential => "credential_invalid",
        }
    }

    pub(super) fn unsendable(key: &str, why: &'static str) -> Self {
        Self::Params(vec![ParamFault::Unsendable { key: key.to_owned(), why }])
    }
}

fn hint(suggestion: &Option<String>) -> String {
    match suggestion {
        Some(key) => format!(" (did you mean `{key}`?)"),
        None => " (send undeclared detail in `overrides`)".to_owned(),
    }
}

fn list(faults: &[ParamFault]) -> String {
    const SHOWN: usize = 20;
    let mut parts: Vec<_> = faults.iter().take(SHOWN).map(ToString::to_string).collect();
    if faults.len() > SHOWN {
        parts.push(format!("and {} more", faults.len() - SHOWN));
    }
    parts.join("; ")
}
