//! The ways to connect to an app, and the credentials that they take.

use std::fmt;
use std::str::FromStr;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};

/// One way to connect to an app.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct AuthMethod {
    /// Its name, unique in the app.
    pub key: String,
    /// Guidance for the person who connects. May be empty.
    #[serde(default)]
    pub description: String,
    /// How it works.
    #[serde(flatten)]
    pub scheme: AuthScheme,
    /// Whether an operator supplies the credential, leaving nothing for a member to do.
    #[serde(default, rename = "operatorProvided")]
    pub operator_provided: bool,
}

/// How a credential is obtained and sent. An OAuth client is a secret, so it is kept elsewhere.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case", rename_all_fields = "camelCase")]
pub enum AuthScheme {
    /// A key in a header, query parameter or cookie.
    ApiKey {
        /// The name of that place.
        name: String,
        /// Its kind.
        location: KeyLocation,
        /// Text that goes before the key, such as `token `.
        #[serde(default)]
        prefix: String,
    },
    /// `Authorization: Bearer`.
    Bearer,
    /// `Authorization: Basic`.
    Basic,
    /// OAuth 2's authorization code grant. The access token is sent as a bearer token.
    Oauth2Code {
        /// Where a person grants access.
        authorization_url: String,
        /// Where the code is exchanged.
        token_url: String,
        /// Where tokens are refreshed, if not at `token_url`.
        #[serde(default)]
        refresh_url: Option<String>,
        /// The scopes that can be asked for.
        #[serde(default)]
        scopes: Vec<String>,
    },
    /// OAuth 2's client credentials grant. The access token is sent as a bearer token.
    Oauth2ClientCredentials {
        /// Where tokens are issued.
        token_url: String,
        /// The scopes that can be asked for.
        #[serde(default)]
        scopes: Vec<String>,
    },
}

impl AuthScheme {
    /// The name of its kind, which is its `type` in JSON.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::ApiKey { .. } => "api_key",
            Self::Bearer => "bearer",
            Self::Basic => "basic",
            Self::Oauth2Code { .. } => "oauth2_code",
            Self::Oauth2ClientCredentials { .. } => "oauth2_client_credentials",
        }
    }
}

/// Where an API key goes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs, reason = "HTTP defines them")]
pub enum KeyLocation {
    Header,
    Query,
    Cookie,
}

impl AuthMethod {
    /// A method that members connect themselves.
    pub fn new(key: impl Into<String>, scheme: AuthScheme) -> Self {
        Self { key: key.into(), description: String::new(), scheme, operator_provided: false }
    }
}

/// Text that names no auth method.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not a kind of auth; use bearer, basic, header:NAME, query:NAME or cookie:NAME")]
pub struct BadAuthKind(String);

/// Reads the value of `--auth`: `bearer`, `basic`, `header:NAME`, `query:NAME` or `cookie:NAME`.
impl FromStr for AuthMethod {
    type Err = BadAuthKind;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (kind, name) = text.split_once(':').unwrap_or((text, ""));
        let location = match (kind.to_ascii_lowercase().as_str(), name.is_empty()) {
            ("bearer", true) => return Ok(Self::new("bearer", AuthScheme::Bearer)),
            ("basic", true) => return Ok(Self::new("basic", AuthScheme::Basic)),
            ("header", false) => KeyLocation::Header,
            ("query", false) => KeyLocation::Query,
            ("cookie", false) => KeyLocation::Cookie,
            _ => return Err(BadAuthKind(text.to_owned())),
        };
        Ok(Self::new(name, AuthScheme::ApiKey { name: name.to_owned(), location, prefix: String::new() }))
    }
}

/// What a call proves itself with: `{token}`, `{apiKey}` or `{username, password}`. For OAuth it is
/// the current access token. Its `Debug` shows nothing; serializing it, for encryption, shows all.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(
    untagged,
    deny_unknown_fields,
    expecting = "credentials are {token}, {apiKey} or {username, password}"
)]
#[allow(missing_docs, reason = "described above")]
pub enum Credential {
    Token {
        token: String,
    },
    ApiKey {
        #[serde(rename = "apiKey")]
        api_key: String,
    },
    Basic {
        username: String,
        password: String,
    },
}

impl Credential {
    /// Whether `scheme` can send it. A token and an API key stand in for each other.
    pub fn fits(&self, scheme: &AuthScheme) -> bool {
        match self {
            Self::Basic { username, .. } => *scheme == AuthScheme::Basic && !username.contains(':'),
            _ => *scheme != AuthScheme::Basic && !self.on_wire().is_empty(),
        }
    }

    /// The text that is sent. A pasted token often brings a line end along.
    pub(crate) fn on_wire(&self) -> String {
        match self {
            Self::Token { token } | Self::ApiKey { api_key: token } => token.trim().to_owned(),
            Self::Basic { username, password } => BASE64_STANDARD.encode(format!("{username}:{password}")),
        }
    }
}

impl fmt::Debug for Credential {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Credential(..)")
    }
}

/// A credential, with the way to send it.
#[derive(Debug, Clone, Copy)]
pub struct Auth<'a> {
    /// The connection's auth method.
    pub scheme: &'a AuthScheme,
    /// The connection's credential.
    pub credential: &'a Credential,
}
