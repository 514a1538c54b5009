//! Apps, connections, calls and definitions together, on the database under test and a loopback app.

mod apps;
mod calls;
mod connections;
mod definitions;
mod finding;
mod oauth;
mod vendor;
mod world;
