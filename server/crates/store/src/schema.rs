//! The migrations, each written once. `{text}` and `{bytes}` stand for the column types that differ, and
//! `{nulls first}` for an order in an index that only PostgreSQL has to be told. A line that begins with
//! `{postgres}` is for that database alone.

use sqlx::migrate::{Migration, MigrationType, Migrator};
use sqlx::{AssertSqlSafe, SqlSafeStr};

/// A migration's version is its place here, from 1. Append only: stores keep a checksum of each.
const MIGRATIONS: &[(&str, &str)] = &[
    ("access", include_str!("../migrations/0001_access.sql")),
    ("projects", include_str!("../migrations/0002_projects.sql")),
    ("feedback", include_str!("../migrations/0003_feedback.sql")),
    ("tables", include_str!("../migrations/0004_tables.sql")),
    ("apps", include_str!("../migrations/0005_apps.sql")),
    ("connections", include_str!("../migrations/0006_connections.sql")),
    ("invocations", include_str!("../migrations/0007_invocations.sql")),
    ("definitions", include_str!("../migrations/0008_definitions.sql")),
    ("table rows", include_str!("../migrations/0010_table_rows.sql")),
    ("workflows", include_str!("../migrations/0011_workflows.sql")),
    ("runs", include_str!("../migrations/0012_runs.sql")),
    ("servers", include_str!("../migrations/0013_servers.sql")),
    ("triggers", include_str!("../migrations/0020_triggers.sql")),
    ("sessions", include_str!("../migrations/0021_sessions.sql")),
    ("packs", include_str!("../migrations/0022_packs.sql")),
    ("trigger instances", include_str!("../migrations/0030_trigger_instances.sql")),
    ("run lists", include_str!("../migrations/0035_run_lists.sql")),
    ("mail", include_str!("../migrations/0040_mail.sql")),
    ("live mail", include_str!("../migrations/0045_live_mail.sql")),
    ("preferences", include_str!("../migrations/0050_preferences.sql")),
    ("identities", include_str!("../migrations/0055_identities.sql")),
    ("run_filters", include_str!("../migrations/0060_run_filters.sql")),
    ("pack listing", include_str!("../migrations/0063_pack_listing.sql")),
    ("operating", include_str!("../migrations/0065_operating.sql")),
    ("run outcomes", include_str!("../migrations/0070_run_outcomes.sql")),
];

pub(crate) struct Dialect {
    text: &'static str,
    bytes: &'static str,
    nulls_first: &'static str,
    postgres: &'static str,
}

pub(crate) const SQLITE: Dialect = Dialect { text: "TEXT", bytes: "BLOB", nulls_first: "", postgres: "--" };
/// The C collation sorts by bytes, as SQLite does, whatever the database's locale.
pub(crate) const POSTGRES: Dialect =
    Dialect { text: "TEXT COLLATE \"C\"", bytes: "BYTEA", nulls_first: "NULLS FIRST", postgres: "" };

impl Dialect {
    pub(crate) fn migrator(&self) -> Migrator {
        let migrations = MIGRATIONS.iter().zip(1..).map(|(&(name, script), version)| {
            // A checkout's line ends must not change the checksum.
            let script = script.replace('\r', "").replace("{text}", self.text).replace("{bytes}", self.bytes);
            let script = script.replace("{postgres}", self.postgres);
            let script = AssertSqlSafe(script.replace("{nulls first}", self.nulls_first)).into_sql_str();
            Migration::new(version, name.into(), MigrationType::Simple, script, false)
        });
        let mut migrator = Migrator::with_migrations(migrations.collect());
        // sqlx's default name is left to libraries that keep their own tables beside ours.
        migrator.dangerous_set_table_name("toolspec_migrations");
        migrator
    }
}
