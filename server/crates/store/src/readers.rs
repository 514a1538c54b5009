//! Reads of SQLite outside transactions. Handing one to another thread costs several times what most take, so
//! each begins on its caller's. One that turns out to be long is stopped, and run again on a thread of its own.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use rusqlite::config::DbConfig;
use rusqlite::types::{ToSql, ToSqlOutput};
use rusqlite::{Connection, OpenFlags, ffi};
use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{ConnectOptions, SqliteConnection};
use tokio::sync::Semaphore;
use tokio::task::{coop, spawn_blocking, yield_now};
use tokio::time::timeout;

use crate::row::Row;
use crate::{Error, PATIENCE, Value};

/// The longest that a read may keep other tasks from its caller's thread. The largest page takes about half of
/// this, and so is not read twice.
const SHORT: Duration = Duration::from_millis(2);
/// After a read that took longer than this, other tasks have their turn.
const TURN: Duration = Duration::from_micros(100);
/// How many of SQLite's instructions run between two looks at the clock.
const STEPS: i32 = 200;
/// Long reads that run at once. Short ones do not wait for them.
const LONG_READS: u32 = 8;
const STATEMENTS: usize = 512;

/// The connections for reading. There are at most as many as the runtime's threads and the long reads.
pub(crate) struct Readers {
    database: PathBuf,
    /// The last one used is the next, so that its cache is warm. None once closed.
    idle: Mutex<Option<Vec<Connection>>>,
    long: Arc<Semaphore>,
}

impl Readers {
    pub(crate) fn new(database: PathBuf) -> Arc<Self> {
        let long = Arc::new(Semaphore::new(LONG_READS as usize));
        Arc::new(Self { database, idle: Mutex::new(Some(Vec::new())), long })
    }

    pub(crate) async fn read(self: &Arc<Self>, text: &str, values: Vec<Value>) -> Result<Vec<Row>, Error> {
        coop::consume_budget().await;
        let began = Instant::now();
        // Whatever failed, the second try has the last word: it has time, and waits for locks.
        let Ok(rows) = self.run(text, &values, Duration::ZERO, move || began.elapsed() > SHORT) else {
            return Box::pin(self.clone().read_apart(text.to_owned(), values)).await;
        };
        if began.elapsed() > TURN {
            yield_now().await;
        }
        Ok(rows)
    }

    async fn read_apart(self: Arc<Self>, text: String, values: Vec<Value>) -> Result<Vec<Row>, Error> {
        let place = timeout(PATIENCE, self.long.clone().acquire_owned()).await;
        let place = place.map_err(|_| sqlx::Error::PoolTimedOut)?.map_err(|_| Error::Closed)?;
        let caller = Arc::new(());
        let awaited = Arc::downgrade(&caller);
        let reading = spawn_blocking(move || {
            let _place = place;
            self.run(&text, &values, PATIENCE, move || awaited.strong_count() == 0)
        });
        reading.await.map_err(|_| Error::Closed)?
    }

    fn run(
        &self,
        text: &str,
        values: &[Value],
        patience: Duration,
        gives_up: impl Fn() -> bool + Clone + Send + 'static,
    ) -> Result<Vec<Row>, Error> {
        let idle = self.idle().as_mut().ok_or(Error::Closed)?.pop();
        let mut connection = idle.map_or_else(|| self.connect(), Ok)?;
        connection.busy_timeout(patience)?;
        connection.progress_handler(STEPS, Some(gives_up.clone()))?;
        let rows = query(&connection, text, values, gives_up);
        if let Some(idle) = &mut *self.idle() {
            idle.push(connection);
        }
        Ok(rows?)
    }

    fn connect(&self) -> rusqlite::Result<Connection> {
        // Not opened read-only, since the last connection to close moves the log into the database.
        let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
        let connection = Connection::open_with_flags(&self.database, flags)?;
        connection.pragma_update(None, "query_only", true)?;
        // Otherwise a plan may depend on a bound value, as on that of a `LIMIT`, and is then made anew for each read.
        connection.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_QPSG, true)?;
        connection.set_prepared_statement_cache_capacity(STATEMENTS);
        Ok(connection)
    }

    /// A connection of its own, for rows that are too many to hold at once.
    pub(crate) async fn stream(&self) -> sqlx::Result<SqliteConnection> {
        let options = SqliteConnectOptions::new().filename(&self.database).read_only(true);
        options.busy_timeout(PATIENCE).disable_statement_logging().connect().await
    }

    /// Waits for the long reads, then closes every connection.
    pub(crate) async fn close(&self) {
        let _all = self.long.acquire_many(LONG_READS).await;
        self.long.close();
        let idle = self.idle().take();
        let _ = spawn_blocking(|| drop(idle)).await;
    }

    fn idle(&self) -> MutexGuard<'_, Option<Vec<Connection>>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn query(
    connection: &Connection,
    text: &str,
    values: &[Value],
    gives_up: impl Fn() -> bool,
) -> rusqlite::Result<Vec<Row>> {
    let mut statement = connection.prepare_cached(text)?;
    // To SQLite `$2` is a name, whose place is where it first appears.
    for place in 1..=statement.parameter_count() {
        let name = statement.parameter_name(place).unwrap_or("?");
        let value = name[1..].parse::<usize>().ok().and_then(|number| values.get(number.checked_sub(1)?));
        let value = value.ok_or_else(|| rusqlite::Error::InvalidParameterName(name.to_owned()))?;
        statement.raw_bind_parameter(place, bound(value)?)?;
    }
    // A few rows may be slow to copy, and take few instructions.
    let interrupted = || rusqlite::Error::SqliteFailure(ffi::Error::new(ffi::SQLITE_INTERRUPT), None);
    Row::all(&mut statement, || if gives_up() { Err(interrupted()) } else { Ok(()) })
}

fn bound(value: &Value) -> rusqlite::Result<ToSqlOutput<'_>> {
    match value {
        Value::Bool(value) => value.to_sql(),
        Value::Integer(value) => value.to_sql(),
        Value::Real(value) => value.to_sql(),
        Value::Text(value) => value.to_sql(),
        Value::Bytes(value) => value.to_sql(),
    }
}
