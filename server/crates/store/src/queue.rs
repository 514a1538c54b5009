//! Jobs, kept by apalis. Its tables, claims, heartbeats and recovery are used as they are, but its
//! statements run on our transactions, so a job commits with the rows that it is about. What apalis
//! 1.0 would otherwise get wrong is put right here, and nowhere else.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use apalis_core::backend::WorkerFilter;
use apalis_core::task::Task;
use apalis_core::task::builder::TaskBuilder;
use apalis_core::task::task_id::TaskId;
use apalis_core::worker::context::WorkerContext;
use sqlx::{PgConnection, SqliteConnection};
use ulid::Ulid;

use crate::store::Backend;
use crate::tx::Connection;
use crate::{Error, OpenError, Query, Store, Timestamp, Tx, sql};

/// Runs one of apalis's statements, whose two crates name and order things differently.
macro_rules! statement {
    ($tx:expr, $on:ident, $sqlite:expr, $postgres:expr) => {{
        let done = match $tx.start_statement()? {
            Connection::Sqlite($on) => $sqlite.await.map_err(from_apalis)?,
            Connection::Postgres($on) => $postgres.await.map_err(from_apalis)?,
        };
        $tx.finish_statement();
        done
    }};
}

fn from_apalis(error: impl std::error::Error + Send + Sync + 'static) -> Error {
    sqlx::Error::AnyDriverError(Box::new(error)).into()
}

/// `SqliteStorage::setup` would also turn syncing off.
pub(crate) async fn migrate_sqlite(connection: &mut SqliteConnection) -> Result<(), OpenError> {
    let mut migrator = apalis_sqlite::SqliteStorage::migrations();
    migrator.dangerous_set_table_name("apalis_migrations");
    migrator.run_direct(None, &mut *connection, false).await?;
    // With this index, SQLite finds a worker's job by walking all of that worker's jobs.
    sqlx::query("DROP INDEX IF EXISTS LIdx").execute(connection).await?;
    Ok(())
}

pub(crate) async fn migrate_postgres(connection: &mut PgConnection) -> Result<(), OpenError> {
    apalis_postgres::PostgresStorage::migrations().run_direct(None, &mut *connection, false).await?;
    // Transactions that notify commit one at a time. `Notices` tells other workers after the commit.
    let notifies = sqlx::query("SELECT 1 FROM pg_trigger WHERE tgname = 'notify_workers'");
    if notifies.fetch_optional(&mut *connection).await?.is_some() {
        sqlx::query("DROP TRIGGER IF EXISTS notify_workers ON apalis.jobs").execute(connection).await?;
    }
    Ok(())
}

/// The id of a job.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct JobId(String);

impl JobId {
    /// A new id.
    pub fn generate() -> Self {
        Self(Ulid::generate().to_string())
    }
}

impl crate::Param for JobId {
    fn value(this: Option<&Self>) -> Result<crate::Value, Error> {
        <str as crate::Param>::value(this.map(|id| id.0.as_str()))
    }
}

crate::decode_as!([] JobId, String, |text| Ok::<_, std::convert::Infallible>(JobId(text)));

/// One named queue of a store.
#[derive(Clone)]
pub struct Queue {
    store: Store,
    name: &'static str,
}

/// How workers show that they are alive. apalis counts both in whole seconds.
#[derive(Clone, Copy, Debug)]
pub struct Pulse {
    /// How often [`Claimant::beat`] is called.
    pub interval: Duration,
    /// A worker that has been silent for this long loses its jobs.
    pub dead_after: Duration,
}

impl Default for Pulse {
    fn default() -> Self {
        Self { interval: Duration::from_secs(2), dead_after: Duration::from_secs(8) }
    }
}

impl Queue {
    /// The queue of this name.
    pub fn new(store: Store, name: &'static str) -> Self {
        Self { store, name }
    }

    /// Adds a job about `subject`. It can be claimed from the start of the second that holds `due`, so
    /// whoever claims it checks the time. Keeping jobs unique is left to the caller's own tables.
    pub async fn push(&self, tx: &mut Tx, id: &JobId, subject: &str, due: Timestamp) -> Result<(), Error> {
        let task = TaskBuilder::new(subject.as_bytes().to_vec())
            .task_id(TaskId::from_string(&id.0))
            .run_at_timestamp((due.as_millisecond() / 1000).max(0).unsigned_abs())
            .build();
        statement!(
            tx,
            on,
            apalis_sqlite::queries::push_tasks(on, self.name, &[task]),
            apalis_postgres::queries::push_tasks(on, self.name, vec![task])
        );
        Ok(())
    }

    /// Deletes a job. This stands in for apalis's acknowledgement, which would keep the row for good.
    pub async fn remove(&self, tx: &mut Tx, id: &JobId) -> Result<(), Error> {
        self.table("DELETE FROM ", "jobs").push(" WHERE id = $1").bind(id).execute(tx).await.map(drop)
    }

    /// Whether a worker holds the job and has been heard from lately.
    pub async fn is_attended(&self, id: &JobId, pulse: Pulse) -> Result<bool, Error> {
        let holder = self.table("SELECT 1 FROM ", "jobs").push(" j JOIN ").push(self.schema());
        let holder = holder.push("workers w ON w.id = j.lock_by WHERE j.id = $1 AND ").push(self.silence());
        let allowed = (pulse.interval.as_secs_f64() + 2.0).min(pulse.dead_after.as_secs_f64());
        holder.push(" < $2").bind(id).bind(allowed).exists(&self.store).await
    }

    /// How many jobs there are, and how many of them workers hold.
    pub async fn depth(&self) -> Result<(i64, i64), Error> {
        let counts = self.table("SELECT COUNT(*), COUNT(lock_by) FROM ", "jobs");
        counts.push(" WHERE job_type = $1").bind(self.name).one(&self.store).await
    }

    /// Registers a worker. Its name is fresh, since a reused one would hide a dead worker's jobs.
    pub async fn join(&self, pulse: Pulse) -> Result<Claimant, Error> {
        let worker = WorkerContext::new(&Ulid::generate().to_string());
        let claimant = Claimant {
            queue: self.clone(),
            pulse_store: self.store.apart(),
            worker,
            pulse,
            held: Arc::default(),
            strays: <_>::default(),
        };
        let mut tx = self.store.begin().await?;
        claimant.register(&mut tx).await?;
        // Each start leaves a name behind.
        let forget = self.table("DELETE FROM ", "workers").push(" AS w WHERE ").push(self.silence());
        let forget = forget.push(" > 604800 AND id NOT IN (SELECT lock_by FROM ").push(self.schema());
        forget.push("jobs WHERE lock_by IS NOT NULL)").execute(&mut tx).await?;
        tx.commit().await?;
        Ok(claimant)
    }

    fn is_sqlite(&self) -> bool {
        matches!(self.store.backend(), Backend::Sqlite { .. })
    }

    fn schema(&self) -> &'static str {
        if self.is_sqlite() { "" } else { "apalis." }
    }

    fn table(&self, before: &'static str, table: &'static str) -> Query {
        sql(before).push(self.schema()).push(table)
    }

    /// The seconds since the worker `w` was heard from, by the database's clock.
    fn silence(&self) -> &'static str {
        if self.is_sqlite() { "unixepoch() - w.last_seen" } else { "date_part('epoch', now() - w.last_seen)" }
    }
}

type Held = Arc<Mutex<HashMap<JobId, usize>>>;

/// A worker's place in a queue.
pub struct Claimant {
    queue: Queue,
    /// A heartbeat that waited behind a busy worker's own writes would make it look dead.
    pulse_store: Store,
    worker: WorkerContext,
    pulse: Pulse,
    held: Held,
    /// The jobs that were this worker's at the last beat, with no [`Claim`] for them.
    strays: Mutex<HashSet<JobId>>,
}

/// A job in hand. If this is dropped and the job was not removed, it is offered again two beats later.
pub struct Claim {
    /// The job.
    pub id: JobId,
    /// What it is about.
    pub subject: String,
    held: Held,
}

impl Drop for Claim {
    fn drop(&mut self) {
        let mut held = self.held.lock().expect("no holder panics");
        if let Some(count) = held.remove(&self.id).filter(|count| *count > 1) {
            held.insert(self.id.clone(), count - 1);
        }
    }
}

impl Claimant {
    /// Claims up to `most` due jobs, oldest first. Ask for no more than can be started at once.
    pub async fn claim(&self, most: usize) -> Result<Vec<Claim>, Error> {
        let name = self.queue.name;
        let mut tx = self.queue.store.begin().await?;
        let tasks: Vec<Task<Vec<u8>>> = statement!(
            tx,
            on,
            apalis_sqlite::queries::fetch_next(on, &self.sqlite_config().batch_size(most), &self.worker),
            apalis_postgres::queries::fetch_next(
                on,
                &apalis_postgres::Config::default().queue(name).batch_size(most),
                &self.worker
            )
        );
        let claims = tasks.iter().filter_map(|task| {
            Some(self.hold(JobId(task.task_id()?.to_string()), &String::from_utf8_lossy(&task.args)))
        });
        let claims = claims.collect();
        tx.commit().await?;
        Ok(claims)
    }

    /// Adds a job that this worker holds from the start, which saves the commit of a claim.
    pub async fn push_claimed(&self, tx: &mut Tx, id: &JobId, subject: &str) -> Result<Claim, Error> {
        let claim = self.hold(id.clone(), subject);
        self.queue.push(tx, id, subject, Timestamp::now()).await?;
        let lock =
            self.queue.table("UPDATE ", "jobs").push(" SET status = 'Queued', lock_by = $1 WHERE id = $2");
        lock.bind(self.worker.name()).bind(id).execute(tx).await?;
        Ok(claim)
    }

    /// Shows that this worker lives, and offers again the jobs of dead workers and its own dropped
    /// claims. Gives how many. Call it from a task that does nothing else, however busy the worker is.
    pub async fn beat(&self) -> Result<u64, Error> {
        use {apalis_postgres::queries as postgres, apalis_sqlite::queries as sqlite};
        let (name, worker) = (self.queue.name, &self.worker);
        let dead_after = self.pulse.dead_after.as_secs();
        let strays = self.strays().await?;
        let others = WorkerFilter::AllExcept(worker.name().to_owned());
        let mut tx = self.pulse_store.begin().await?;
        statement!(
            tx,
            on,
            sqlite::keep_alive(on, &self.sqlite_config(), worker),
            postgres::keep_alive(on, name, worker)
        );
        let mut freed = statement!(
            tx,
            on,
            sqlite::reenqueue_orphaned(on, dead_after.cast_signed(), name, &others),
            postgres::reenqueue_orphaned(on, name, dead_after)
        );
        if !strays.is_empty() {
            freed += statement!(
                tx,
                on,
                sqlite::reenqueue_abandoned(on, name, worker.name(), &strays),
                postgres::reenqueue_abandoned(on, name, worker.name(), &strays)
            );
        }
        tx.commit().await?;
        Ok(freed)
    }

    /// A claim and its row come and go a moment apart, so only a job seen astray twice counts.
    async fn strays(&self) -> Result<Vec<String>, Error> {
        let mine =
            self.queue.table("SELECT id FROM ", "jobs").push(" WHERE status = 'Queued' AND lock_by = $1");
        let mine: Vec<(JobId,)> = mine.bind(self.worker.name()).all(&self.pulse_store).await?;
        let held = self.held.lock().expect("no holder panics");
        let astray = mine.into_iter().map(|(id,)| id).filter(|id| !held.contains_key(id)).collect();
        let mut strays = self.strays.lock().expect("no holder panics");
        let before = std::mem::replace(&mut *strays, astray);
        Ok(before.into_iter().filter(|id| strays.remove(id)).map(|id| id.0).collect())
    }

    async fn register(&self, tx: &mut Tx) -> Result<(), Error> {
        let now = (Timestamp::now().as_millisecond() / 1000).into();
        statement!(
            tx,
            on,
            apalis_sqlite::queries::register_worker(on, &self.sqlite_config(), &self.worker, "toolspec"),
            apalis_postgres::queries::register_worker(on, self.queue.name, &self.worker, &now, "toolspec")
        );
        Ok(())
    }

    fn sqlite_config(&self) -> apalis_sqlite::Config {
        apalis_sqlite::Config::default().queue(self.queue.name)
    }

    fn hold(&self, id: JobId, subject: &str) -> Claim {
        *self.held.lock().expect("no holder panics").entry(id.clone()).or_default() += 1;
        Claim { id, subject: subject.to_owned(), held: Arc::clone(&self.held) }
    }
}
