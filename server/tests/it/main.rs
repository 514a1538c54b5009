//! The server as its users meet it: the real binary, over HTTP and stdio.

mod access;
mod commands;
mod feedback;
mod harness;
mod keys;
mod limits;
mod members;
mod projects;
mod rmcp_client;
mod spec;
mod surfaces;
mod tables;
