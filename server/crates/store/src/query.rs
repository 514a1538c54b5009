//! Queries: SQL written once, with `$1`-style parameters, and run on either database.

use std::borrow::Cow;
use std::fmt::Write as _;

use futures_util::future::BoxFuture;
use sqlx::postgres::PgRow;
use sqlx::{AssertSqlSafe, Database, Encode, FromRow, Postgres, Sqlite, Type};

use crate::deferred::Write;
use crate::row::Row;
use crate::store::Backend;
use crate::tx::Connection;
use crate::{Error, Param, Store, Tx, Value};

/// What a row is read into: a tuple, or a struct with `#[derive(sqlx::FromRow)]`.
pub trait Record: for<'r> FromRow<'r, Row> + for<'r> FromRow<'r, PgRow> + Send {}

impl<T> Record for T where T: for<'r> FromRow<'r, Row> + for<'r> FromRow<'r, PgRow> + Send {}

/// Where a query runs. Pass `&store` or `&mut tx`.
pub enum Target<'a> {
    /// On its own. For a write that gives rows, use [`Query::returning`].
    Store(&'a Store),
    /// Inside a transaction.
    Tx(&'a mut Tx),
}

impl<'a> From<&'a Store> for Target<'a> {
    fn from(store: &'a Store) -> Self {
        Self::Store(store)
    }
}

impl<'a> From<&'a mut Tx> for Target<'a> {
    fn from(tx: &'a mut Tx) -> Self {
        Self::Tx(tx)
    }
}

/// Starts a query of one statement. SQL is `'static` throughout, so a user's text can only be bound.
pub fn sql(text: &'static str) -> Query {
    tracing::trace!(target: "toolspec_server_store::statement", start = text);
    Query { text: Cow::Borrowed(text), values: Vec::new() }
}

/// One statement and its values.
#[derive(Debug)]
#[must_use]
pub struct Query {
    text: Cow<'static, str>,
    values: Vec<Result<Value, Error>>,
}

pub(crate) type Bound<DB> = sqlx::query::Query<'static, DB, <DB as Database>::Arguments>;

/// Rows as their driver gave them. Decoding apart from fetching compiles the fetch once.
enum Rows {
    Sqlite(Vec<Row>),
    Postgres(Vec<PgRow>),
}

impl Query {
    /// Gives the next parameter its value.
    pub fn bind<P: Param>(mut self, value: P) -> Self {
        self.values.push(P::value(Some(&value)).and_then(Value::storable));
        self
    }

    /// Appends SQL.
    pub fn push(mut self, text: &'static str) -> Self {
        self.text.to_mut().push_str(text);
        self
    }

    /// Appends a new parameter and binds it. Bind those already in the text first.
    pub fn push_bind<P: Param>(mut self, value: P) -> Self {
        let number = self.values.len() + 1;
        let _ = write!(self.text.to_mut(), "${number}");
        self.bind(value)
    }

    /// Appends a list in parentheses, for an `IN`. An empty list matches nothing.
    pub fn push_list<P: Param>(self, values: impl IntoIterator<Item = P>) -> Self {
        let mut values = values.into_iter();
        let Some(first) = values.next() else { return self.push("(NULL)") };
        values
            .fold(self.push("(").push_bind(first), |query, value| query.push(", ").push_bind(value))
            .push(")")
    }

    /// Runs a write and counts the rows that it changed. On a store, it is on disk when this returns.
    pub async fn execute(self, target: impl Into<Target<'_>>) -> Result<u64, Error> {
        self.execute_on(target.into()).await
    }

    /// Runs a write with a `RETURNING` clause in a transaction of its own, and gives the row that it
    /// changed, if any.
    pub async fn returning<T: Record>(self, store: &Store) -> Result<Option<T>, Error> {
        if let Backend::Postgres(_) = store.backend() {
            return self.optional(store).await;
        }
        let mut tx = store.begin().await?;
        let row = self.optional(&mut tx).await?;
        tx.commit().await?;
        Ok(row)
    }

    /// Reads every row.
    pub async fn all<T: Record>(self, target: impl Into<Target<'_>>) -> Result<Vec<T>, Error> {
        let records: Result<_, _> = match self.fetch(target.into()).await? {
            Rows::Sqlite(rows) => rows.iter().map(T::from_row).collect(),
            Rows::Postgres(rows) => rows.iter().map(T::from_row).collect(),
        };
        Ok(records?)
    }

    /// Reads the row of a query that gives at most one.
    pub async fn optional<T: Record>(self, target: impl Into<Target<'_>>) -> Result<Option<T>, Error> {
        Ok(self.all(target).await?.into_iter().next())
    }

    /// Reads the row of a query that always gives one.
    pub async fn one<T: Record>(self, target: impl Into<Target<'_>>) -> Result<T, Error> {
        self.optional(target).await?.ok_or_else(|| sqlx::Error::RowNotFound.into())
    }

    /// Whether the query gives any row. It must have no `LIMIT` of its own.
    pub async fn exists(self, target: impl Into<Target<'_>>) -> Result<bool, Error> {
        Ok(self.push(" LIMIT 1").optional::<()>(target).await?.is_some())
    }

    /// Boxed here, as [`Self::fetch`] is: otherwise each crate compiles both drivers again, and each caller's future
    /// has room for them.
    fn execute_on(self, target: Target<'_>) -> BoxFuture<'_, Result<u64, Error>> {
        Box::pin(self.write(target))
    }

    fn fetch(self, target: Target<'_>) -> BoxFuture<'_, Result<Rows, Error>> {
        Box::pin(self.read(target))
    }

    async fn write(self, target: Target<'_>) -> Result<u64, Error> {
        match target {
            Target::Store(store) => match store.backend() {
                Backend::Sqlite { writer, .. } => writer.execute(self).await,
                Backend::Postgres(pool) => Ok(self.bound::<Postgres>()?.execute(pool).await?.rows_affected()),
            },
            Target::Tx(tx) => {
                let changed = match tx.start_statement().await? {
                    Connection::Sqlite(on) => self.bound::<Sqlite>()?.execute(on).await?.rows_affected(),
                    Connection::Postgres(on) => self.bound::<Postgres>()?.execute(on).await?.rows_affected(),
                };
                tx.finish_statement();
                Ok(changed)
            }
        }
    }

    async fn read(self, target: Target<'_>) -> Result<Rows, Error> {
        match target {
            Target::Store(store) => Ok(match store.reading() {
                Backend::Sqlite { readers, .. } => {
                    let values = self.values.into_iter().collect::<Result<_, _>>()?;
                    Rows::Sqlite(readers.read(&self.text, values).await?)
                }
                Backend::Postgres(pool) => Rows::Postgres(self.bound()?.fetch_all(pool).await?),
            }),
            Target::Tx(tx) => {
                let rows = match tx.start_statement().await? {
                    Connection::Sqlite(on) => Rows::Sqlite(Row::convert(self.bound()?.fetch_all(on).await?)?),
                    Connection::Postgres(on) => Rows::Postgres(self.bound()?.fetch_all(on).await?),
                };
                tx.finish_statement();
                Ok(rows)
            }
        }
    }

    pub(crate) fn bound<DB: Database>(self) -> Result<Bound<DB>, Error>
    where
        Option<bool>: Encode<'static, DB> + Type<DB>,
        Option<i64>: Encode<'static, DB> + Type<DB>,
        Option<f64>: Encode<'static, DB> + Type<DB>,
        Option<String>: Encode<'static, DB> + Type<DB>,
        Option<Vec<u8>>: Encode<'static, DB> + Type<DB>,
    {
        let query = sqlx::query(AssertSqlSafe(self.text));
        self.values.into_iter().try_fold(query, |query, value| Ok(bind(query, value?)))
    }

    pub(crate) fn into_write(self, is_required: bool) -> Result<Write, Error> {
        let values = self.values.into_iter().collect::<Result<_, _>>()?;
        Ok(Write::Statement { text: self.text, values, is_required })
    }
}

pub(crate) fn bind<DB: Database>(query: Bound<DB>, value: Value) -> Bound<DB>
where
    Option<bool>: Encode<'static, DB> + Type<DB>,
    Option<i64>: Encode<'static, DB> + Type<DB>,
    Option<f64>: Encode<'static, DB> + Type<DB>,
    Option<String>: Encode<'static, DB> + Type<DB>,
    Option<Vec<u8>>: Encode<'static, DB> + Type<DB>,
{
    match value {
        Value::Text(value) => query.bind(value),
        Value::Bool(value) => query.bind(value),
        Value::Integer(value) => query.bind(value),
        Value::Real(value) => query.bind(value),
        Value::Bytes(value) => query.bind(value),
    }
}
