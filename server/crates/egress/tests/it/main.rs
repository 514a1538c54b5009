//! The guard as a pure function, and the client against listeners of these tests' own.

mod client;
mod guard;
mod peer;
