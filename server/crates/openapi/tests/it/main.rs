//! Documents in, requests out.

mod auth;
mod documents;
mod fixture;
mod operations;
mod requests;
mod schemas;
