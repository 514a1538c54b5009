//! Throw-away stores for tests: SQLite, or PostgreSQL when `TOOLSPEC_TEST_DATABASE_URL` is set.

use std::ops::Deref;
use std::sync::mpsc;
use std::time::Duration;

use sqlx::{AssertSqlSafe, Connection, PgConnection};
use tempfile::TempDir;
use uuid::Uuid;

use crate::{Location, Store};

/// A place where no store is yet: a missing folder or an empty database. It is removed on drop.
pub struct TestLocation {
    location: Location,
    home: Home,
}

enum Home {
    Folder { _parent: TempDir },
    Database { server: String, name: String },
}

impl TestLocation {
    /// A place on the database under test.
    pub async fn new() -> Self {
        let Some(server) = std::env::var("TOOLSPEC_TEST_DATABASE_URL").ok().filter(|url| !url.is_empty())
        else {
            return Self::sqlite();
        };
        let name = format!("toolspec_test_{}", Uuid::now_v7().simple());
        administer(&server, format!("CREATE DATABASE {name}")).await.expect("a test database");
        let separator = if server.contains('?') { '&' } else { '?' };
        let location = Location::Postgres(format!("{server}{separator}dbname={name}"));
        Self { location, home: Home::Database { server, name } }
    }

    /// A data folder, for what only the embedded store does.
    pub fn sqlite() -> Self {
        let parent = TempDir::new().expect("a temporary folder");
        Self {
            location: Location::Folder(parent.path().join("data")),
            home: Home::Folder { _parent: parent },
        }
    }

    /// Opens the store here. Each call has its own connections, as another process would.
    pub async fn open(&self) -> Store {
        Store::open(self).await.expect("the test store opens")
    }
}

impl Deref for TestLocation {
    type Target = Location;

    fn deref(&self) -> &Location {
        &self.location
    }
}

impl Drop for TestLocation {
    fn drop(&mut self) {
        let Home::Database { server, name } = &self.home else { return };
        let (server, statement) = (server.clone(), format!("DROP DATABASE {name} WITH (FORCE)"));
        let (done, finished) = mpsc::channel();
        // The test's runtime cannot be blocked on from inside, so the removal gets its own.
        std::thread::spawn(move || {
            let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
            let _ = done.send(runtime.expect("a runtime").block_on(administer(&server, statement)));
        });
        // PostgreSQL holds the removal until every login in progress ends, and one may belong to the
        // runtime that is blocked here. It finishes the statement whether or not anyone waits.
        if let Ok(Err(error)) = finished.recv_timeout(Duration::from_millis(500)) {
            eprintln!("the test database {name} was left behind: {error}");
        }
    }
}

async fn administer(server: &str, statement: String) -> Result<(), sqlx::Error> {
    let mut connection = PgConnection::connect(server).await?;
    sqlx::raw_sql(AssertSqlSafe(statement)).execute(&mut connection).await?;
    connection.close().await
}

/// A fresh store on the database under test. Keep the place for as long as the store is in use.
pub async fn fresh() -> (Store, TestLocation) {
    let place = TestLocation::new().await;
    (place.open().await, place)
}
