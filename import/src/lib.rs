//! Reads an MCP server's tool listing, and turns it into a toolspec spec.

#![warn(missing_docs)]

pub mod listing;
