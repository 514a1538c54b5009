//! One small emitter for each output. Each reads the checked model, and cannot fail.

pub mod listing;
pub mod markdown;
pub mod rust;
pub mod schema;
