//! Refs: the five ways to name something that can be run.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use toolspec_server_action::ActionKey;
use toolspec_server_apps::{AppError, AppId};
use toolspec_server_connections::ConnectionId;
use toolspec_server_store::{Id, Kind, text_enum};

use crate::{CallError, EndpointId, FunctionId, WorkflowId};

const MAX_ID: usize = 100;

/// Something that can be run.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Ref {
    /// `fn_ID`.
    Function(FunctionId),
    /// `wf_ID`.
    Workflow(WorkflowId),
    /// `ep_ID`.
    Endpoint(EndpointId),
    /// `conn_ID#ACTION` or `app:APP#ACTION`.
    Action(ActionRef),
}

/// An app's action.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ActionRef {
    /// The app.
    pub via: Via,
    /// The action's key.
    pub action: ActionKey,
}

/// How a ref names an app.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Via {
    /// `conn_ID`: with that connection.
    Connection(ConnectionId),
    /// `app:APP`: with a connection that the server chooses.
    App(AppId),
}

/// What can be described: a ref, or an app as a whole.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Subject {
    /// One target.
    Target(Ref),
    /// A ref without its `#ACTION`.
    App(Via),
}

text_enum! {
    /// What a ref names.
    pub enum RefKind {
        /// An app's action.
        Action = "action",
        /// A Function.
        Function = "function",
        /// An Endpoint.
        Endpoint = "endpoint",
        /// A Workflow.
        Workflow = "workflow",
    }
}

impl Ref {
    /// What it names.
    pub fn kind(&self) -> RefKind {
        match self {
            Self::Function(_) => RefKind::Function,
            Self::Workflow(_) => RefKind::Workflow,
            Self::Endpoint(_) => RefKind::Endpoint,
            Self::Action(_) => RefKind::Action,
        }
    }
}

impl Via {
    /// The ref of one of the app's actions.
    pub fn action(self, action: &ActionKey) -> Ref {
        Ref::Action(ActionRef { via: self, action: action.clone() })
    }

    /// The form of such a ref, with `<actionKey>` to fill in.
    pub fn template(&self) -> String {
        format!("{self}#<actionKey>")
    }
}

impl Subject {
    /// Also reads an app's id without `app:`.
    pub fn or_app_id(text: &str) -> Result<Self, CallError> {
        text.parse()
            .or_else(|error| text.parse().map(|app| Self::App(Via::App(app))).map_err(|_: AppError| error))
    }
}

/// An id of the right form that names nothing is unknown, not invalid.
fn id<K: Kind>(text: &str) -> Option<Id<K>> {
    let rest = text.strip_prefix(K::PREFIX).filter(|rest| (1..=MAX_ID).contains(&rest.len()))?;
    rest.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"._-".contains(&byte)).then(|| text.into())
}

impl FromStr for Subject {
    type Err = CallError;

    fn from_str(text: &str) -> Result<Self, CallError> {
        let (head, action) = text.split_once('#').map_or((text, None), |(head, action)| (head, Some(action)));
        let app = head.strip_prefix("app:");
        let via = match app.unwrap_or(head).parse() {
            Err(AppError::Internal) => return Err(AppError::Internal.into()),
            Ok(id) if app.is_some() => Some(Via::App(id)),
            _ => id(head).map(Via::Connection),
        };
        let subject = match (via, action) {
            (Some(via), Some(action)) => {
                ActionKey::try_from(action.to_owned()).ok().map(|key| Self::Target(via.action(&key)))
            }
            (Some(via), None) => Some(Self::App(via)),
            (None, _) => (id(text).map(Ref::Function))
                .or_else(|| id(text).map(Ref::Endpoint))
                .or_else(|| id(text).map(Ref::Workflow))
                .map(Self::Target),
        };
        subject.ok_or(CallError::InvalidRef)
    }
}

impl FromStr for Ref {
    type Err = CallError;

    fn from_str(text: &str) -> Result<Self, CallError> {
        match text.parse()? {
            Subject::Target(reference) => Ok(reference),
            Subject::App(_) => Err(CallError::InvalidRef),
        }
    }
}

impl TryFrom<String> for Ref {
    type Error = CallError;

    fn try_from(text: String) -> Result<Self, CallError> {
        text.parse()
    }
}

impl From<Ref> for String {
    fn from(reference: Ref) -> Self {
        reference.to_string()
    }
}

impl fmt::Display for Via {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Connection(id) => id.fmt(f),
            Self::App(id) => write!(f, "app:{id}"),
        }
    }
}

impl fmt::Display for Ref {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Function(id) => id.fmt(f),
            Self::Workflow(id) => id.fmt(f),
            Self::Endpoint(id) => id.fmt(f),
            Self::Action(ActionRef { via, action }) => write!(f, "{via}#{action}"),
        }
    }
}

impl fmt::Display for Subject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Target(reference) => reference.fmt(f),
            Self::App(via) => via.fmt(f),
        }
    }
}
