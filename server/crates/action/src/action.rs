//! An action: what callers see of it, and where each of its parameters goes in a request.

use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::Schema;

/// One operation of an app. It is complete in itself, so it can be stored and loaded alone.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Action {
    /// Its name in a ref.
    pub key: ActionKey,
    /// One short line.
    pub title: String,
    /// What it does. May be empty.
    pub description: String,
    /// The groups that its source puts it in.
    pub tags: Vec<String>,
    /// Whether its vendor is retiring it.
    pub deprecated: bool,
    /// What it does to the app's data.
    pub effect: Effect,
    /// Whether making the call twice is harmless.
    pub idempotent: bool,
    /// Whether its source says that it works without a credential. One is still sent if given.
    pub auth_optional: bool,
    /// What a caller may pass.
    pub params: Vec<Param>,
    /// A self-contained JSON Schema (2020-12) for the object of `params`.
    pub input_schema: Schema,
    /// A self-contained JSON Schema for a successful reply, if one is declared. Never enforced.
    pub output_schema: Option<Schema>,
    /// The request, apart from the parameters.
    pub route: Route,
}

/// The name of an action within its app: 1 to 64 letters, digits, `_`, `-` and `.`.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct ActionKey(String);

/// Text that isn't an [`ActionKey`].
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not an action key, which has 1 to 64 letters, digits, `_`, `-` and `.`")]
pub struct BadActionKey(String);

impl ActionKey {
    /// The length of the longest key.
    pub const MAX_LEN: usize = 64;

    /// Whether `text` can be a key as it stands. The keys of parameters follow the same rule.
    pub fn admits(text: &str) -> bool {
        text.len() <= Self::MAX_LEN
            && text.chars().any(|c| c != '.')
            && text.chars().all(|c| c.is_ascii_alphanumeric() || "_-.".contains(c))
    }

    /// The key as text.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl TryFrom<String> for ActionKey {
    type Error = BadActionKey;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        if Self::admits(&text) { Ok(Self(text)) } else { Err(BadActionKey(text)) }
    }
}

impl fmt::Display for ActionKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// What an action does to the app's data.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Effect {
    /// Changes nothing.
    Read,
    /// Adds or changes something.
    Write,
    /// May remove something, or do what can't be undone.
    Destructive,
}

/// The fixed parts of an action's request.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Route {
    /// The method.
    pub method: HttpMethod,
    /// The server that the source names. A relative one needs the app's base URL.
    pub server: Option<String>,
    /// The path, with a `{name}` for each path parameter. It may end in a fixed query.
    pub path: String,
    /// The `Accept` header.
    pub accept: Option<String>,
    /// The body, if it takes one.
    pub body: Option<Body>,
    /// Parameters of the source that the connection's token fills. Callers never see them.
    pub credential_slots: Vec<CredentialSlot>,
}

/// The methods that an action can have.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
#[allow(missing_docs, reason = "HTTP defines them")]
pub enum HttpMethod {
    Get,
    Head,
    Options,
    Post,
    Put,
    Patch,
    Delete,
}

/// How a request's body is written.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Body {
    /// Its encoding.
    pub format: BodyFormat,
    /// The `Content-Type`, as declared.
    pub media_type: String,
    /// Whether an empty object is sent when the caller gives no field.
    pub always_sent: bool,
    /// The keys of parameters that become required once any field of the body is given.
    pub requires: Vec<String>,
}

/// The encoding of a body.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum BodyFormat {
    /// JSON.
    Json,
    /// `application/x-www-form-urlencoded`.
    Form,
    /// `multipart/form-data`.
    Multipart,
    /// Text or bytes, sent as given.
    Raw,
}

/// A place in the request that holds the connection's token.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct CredentialSlot {
    /// Its name in HTTP.
    pub name: String,
    /// Where it goes.
    pub location: Location,
}

/// One argument of an action.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Param {
    /// Its name for callers, unique in the action.
    pub key: String,
    /// Its name in HTTP.
    pub name: String,
    /// Where it goes.
    pub location: Location,
    /// Its JSON Schema type, where it has just one.
    #[serde(rename = "type")]
    pub json_type: Option<String>,
    /// What it means. May be empty.
    pub description: String,
    /// Whether a call must give it.
    pub required: bool,
    /// Whether it holds a password or the like.
    pub secret: bool,
    /// How its value is written, outside a JSON body.
    pub style: Style,
    /// Whether each item of a list, or entry of an object, is written as a pair of its own.
    pub explode: bool,
    /// Whether `/`, `:` and the like stay as they are in a query or a form.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub allow_reserved: bool,
    /// What is sent when the caller leaves it out.
    pub fallback: Option<Value>,
    /// The `Content-Type` of its part in a multipart body.
    pub media_type: Option<String>,
}

impl Param {
    /// An optional parameter whose key is its name, in its location's usual style.
    pub fn new(name: impl Into<String>, location: Location) -> Self {
        let name = name.into();
        let (style, explode) = match location {
            Location::Path | Location::Header => (Style::Simple, false),
            Location::Query | Location::Cookie => (Style::Form, true),
            Location::Field | Location::Body => (Style::Field, true),
        };
        Self {
            key: name.clone(),
            name,
            location,
            json_type: None,
            description: String::new(),
            required: false,
            secret: false,
            style,
            explode,
            allow_reserved: false,
            fallback: None,
            media_type: None,
        }
    }
}

/// Where a parameter goes in a request.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Location {
    /// In place of its `{name}` in the path.
    Path,
    /// In the query.
    Query,
    /// In a header.
    Header,
    /// In a cookie.
    Cookie,
    /// In one field of the body.
    Field,
    /// It is the whole body.
    Body,
}

/// How a value is written. The examples show the list `[1, 2]` under the name `a`, not exploded.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Style {
    /// `1,2`
    Simple,
    /// `.1,2`
    Label,
    /// `;a=1,2`
    Matrix,
    /// `a=1,2`
    Form,
    /// `a=1%202`
    SpaceDelimited,
    /// `a=1%7C2`
    PipeDelimited,
    /// `a=1%092`
    TabDelimited,
    /// `a[0]=1&a[1]=2`, and `a[min]=1` for an object.
    DeepObject,
    /// The value as JSON text.
    Json,
    /// A field of a form: as `Form`, but an object is JSON text.
    Field,
    /// A file: text, or `{text | base64, filename?, contentType?}`.
    File,
}
