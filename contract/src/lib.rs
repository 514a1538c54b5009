//! What toolspec's generator and runtime must agree on.
mod scope;
pub use scope::{InvalidScope, Scope, Scopes};
