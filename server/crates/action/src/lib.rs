//! What an app is, and how one of its actions is called. Nothing here does I/O.
//!
//! An [`AppDefinition`] is plain data, made by an importer and kept by the store. A call has three
//! steps, and the middle one is the egress client's:
//!
//! ```no_run
//! use toolspec_server_action::{AppDefinition, Auth, Call, Credential, Reply, Secrets};
//!
//! # async fn call(app: AppDefinition, credential: Credential, params: serde_json::Map<String, serde_json::Value>,
//! # client: toolspec_server_egress::Client) -> Result<(), Box<dyn std::error::Error>> {
//! let request = app.actions[0].request(&Call {
//!     base_url: app.base_url.as_ref(),
//!     auth: Some(Auth { scheme: &app.auth[0].scheme, credential: &credential }),
//!     ..Call::new(&params)
//! })?;
//! let response = client.send(&request).await?;
//! let reply = Reply::read(&response, &Secrets::of(&credential), app.error_when.as_ref());
//! # Ok(()) }
//! ```
#![warn(missing_docs)]

mod action;
mod app;
mod auth;
mod cut;
mod media;
mod reply;
mod request;
mod schema;
mod secrets;
mod trigger;

pub use action::{
    Action, ActionKey, BadActionKey, Body, BodyFormat, CredentialSlot, Effect, HttpMethod, Location, Param,
    Route, Style,
};
pub use app::{AppDefinition, BadBaseUrl, BaseUrl, Settings, UnknownAction};
pub use auth::{Auth, AuthMethod, AuthScheme, BadAuthKind, Credential, KeyLocation};
pub use cut::{Cut, cut};
pub use media::MediaType;
pub use reply::{ErrorWhen, Reply, ReplyKind};
pub use request::{Call, Overrides, ParamFault, RequestError, is_reserved_header};
pub use schema::Schema;
pub use secrets::Secrets;
pub use trigger::TriggerDefinition;
