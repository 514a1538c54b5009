//! Scopes: what a caller holds, and which needs they cover.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// One scope: `*`, `domain:*`, `domain:action`, or a bare name such as `admin`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Scope(String);

/// Text that is not a scope.
#[derive(Debug, thiserror::Error)]
#[error("{0:?} is not a scope: write `domain:read`, `domain:write`, `domain:*` or `*`")]
pub struct InvalidScope(pub String);

impl Scope {
    /// The scope as written.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Whether holding this scope grants `needed`. `d:write` covers `d:read`, `d:*` covers all of `d`,
    /// and `*` covers everything.
    pub fn covers(&self, needed: &str) -> bool {
        let held = self.as_str();
        if held == "*" || held == needed {
            return true;
        }
        match (held.rsplit_once(':'), needed.rsplit_once(':')) {
            (Some((domain, action)), Some((needed_domain, needed_action))) => {
                domain == needed_domain && (action == "*" || (action == "write" && needed_action == "read"))
            }
            _ => false,
        }
    }
}

impl TryFrom<String> for Scope {
    type Error = InvalidScope;

    fn try_from(text: String) -> Result<Self, InvalidScope> {
        // These characters are also safe inside a quoted `WWW-Authenticate` parameter.
        let word = |part: &str| {
            !part.is_empty()
                && part.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-./".contains(&byte))
        };
        let valid = text == "*" || text.strip_suffix(":*").unwrap_or(&text).split(':').all(word);
        if valid { Ok(Self(text)) } else { Err(InvalidScope(text)) }
    }
}

impl FromStr for Scope {
    type Err = InvalidScope;

    fn from_str(text: &str) -> Result<Self, InvalidScope> {
        text.to_owned().try_into()
    }
}

impl fmt::Display for Scope {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// The scopes that a caller holds. As text, they are separated by spaces.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scopes(Vec<Scope>);

impl Scopes {
    /// Every scope: `*`.
    pub fn all() -> Self {
        Self(vec![Scope("*".to_owned())])
    }

    /// Whether any held scope grants `needed`.
    pub fn covers(&self, needed: &str) -> bool {
        self.0.iter().any(|held| held.covers(needed))
    }

    /// The held scopes, in the order given.
    pub fn iter(&self) -> impl Iterator<Item = &Scope> {
        self.0.iter()
    }
}

impl FromIterator<Scope> for Scopes {
    fn from_iter<I: IntoIterator<Item = Scope>>(scopes: I) -> Self {
        Self(scopes.into_iter().collect())
    }
}

impl FromStr for Scopes {
    type Err = InvalidScope;

    fn from_str(text: &str) -> Result<Self, InvalidScope> {
        text.split_whitespace().map(str::parse).collect()
    }
}

impl fmt::Display for Scopes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.iter().map(Scope::as_str).collect::<Vec<_>>().join(" "))
    }
}
