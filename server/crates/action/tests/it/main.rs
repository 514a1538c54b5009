//! Replies, secrets and cutting. Requests are tested from imported documents, in the OpenAPI crate.

mod cut;
mod reply;
mod secrets;
