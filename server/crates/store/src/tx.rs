//! Transactions, with the same rules on both databases.

use sqlx::{PgConnection, Postgres, SqliteConnection};

use crate::store::Backend;
use crate::writer::Turn;
use crate::{Error, Store, sql};

/// A transaction. Dropping it rolls it back, and a failed statement ends it.
///
/// On SQLite it is the only writer while it lives. Await nothing but its own queries: no network call,
/// and no other write to the store.
pub struct Tx {
    open: Open,
    /// Set while a statement runs, and left set if that one fails or is cancelled.
    aborted: bool,
}

enum Open {
    Sqlite(Turn),
    Postgres(sqlx::Transaction<'static, Postgres>),
}

/// The driver's own connection, inside the transaction.
pub(crate) enum Connection<'a> {
    Sqlite(&'a mut SqliteConnection),
    Postgres(&'a mut PgConnection),
}

impl Store {
    /// Starts a transaction.
    pub async fn begin(&self) -> Result<Tx, Error> {
        let open = match self.backend() {
            Backend::Sqlite { writer, .. } => Open::Sqlite(writer.turn().await?),
            Backend::Postgres(pool) => Open::Postgres(pool.begin().await?),
        };
        Ok(Tx { open, aborted: false })
    }
}

impl Tx {
    /// Waits until no other transaction, in any process, holds the lock `name`, and holds it to the end
    /// of this one. Take it before a check that a later write relies on.
    pub async fn lock(&mut self, name: &str) -> Result<(), Error> {
        // SQLite runs one transaction at a time anyway.
        if matches!(self.open, Open::Postgres(_)) {
            sql("SELECT pg_advisory_xact_lock(hashtextextended($1, 0))").bind(name).execute(self).await?;
        }
        Ok(())
    }

    /// Commits. When this returns, the transaction's writes, and all that it read, are on disk.
    pub async fn commit(self) -> Result<(), Error> {
        match self.open {
            _ if self.aborted => Err(Error::Aborted),
            Open::Sqlite(turn) => turn.commit().await,
            Open::Postgres(tx) => Ok(tx.commit().await?),
        }
    }

    /// The connection for one statement. Call [`Self::finish_statement`] once it has succeeded.
    pub(crate) fn start_statement(&mut self) -> Result<Connection<'_>, Error> {
        if std::mem::replace(&mut self.aborted, true) {
            return Err(Error::Aborted);
        }
        Ok(match &mut self.open {
            Open::Sqlite(turn) => Connection::Sqlite(turn.connection()),
            Open::Postgres(tx) => Connection::Postgres(tx),
        })
    }

    pub(crate) fn finish_statement(&mut self) {
        self.aborted = false;
    }
}
