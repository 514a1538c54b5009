//! The failures of a store that are no fault of the program or the caller, and that pass.

use std::error::Error;

const SQLITE_FULL: &str = "13";
/// `SQLITE_IOERR_WRITE`, `_FSYNC` and `_SHMSIZE`. SQLite says "full" only for `ENOSPC` on a write. A quota, a limit on
/// a file's size, and no room for the log's index come as these.
const SQLITE_UNWRITABLE: [&str; 3] = ["778", "1034", "4874"];
const POSTGRES_FULL: &str = "53100";
/// It is stopping, has crashed, is starting, has no connection left, or became a standby. Or it ended a session
/// for being idle, in a transaction or outside one, as a frozen server's are.
const POSTGRES_AWAY: [&str; 7] = ["57P01", "57P02", "57P03", "53300", "25006", "25P03", "57P05"];

/// Why the store cannot do its work for now. It displays as what an operator should do.
///
/// It is the source of a [`crate::Error`], so [`Self::behind`] finds it through any error that wraps one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Outage {
    /// Its disk takes no writes.
    #[error("free some space, then try again")]
    Full,
    /// The database cannot be reached, or has no turn to give.
    #[error("check that the database is up and keeps up, then try again")]
    Unavailable,
}

impl Outage {
    /// The outage that caused `error`, if one did.
    pub fn behind(error: &(dyn Error + 'static)) -> Option<Self> {
        std::iter::successors(Some(error), |error| Error::source(*error))
            .find_map(|error| error.downcast_ref().copied())
    }

    /// Its error code and HTTP status.
    pub fn code(self) -> (&'static str, u16) {
        match self {
            Self::Full => ("store_full", 507),
            Self::Unavailable => ("store_unavailable", 503),
        }
    }

    /// What is wrong, with no detail that a caller should not see.
    pub fn summary(self) -> &'static str {
        match self {
            Self::Full => "the store's disk is full or takes no writes",
            Self::Unavailable => "the database cannot be reached or is too busy",
        }
    }

    /// The same, with a way out, for a person at a page.
    pub fn notice(self) -> String {
        format!("On the server, {}. Tell its operator, and try again later.", self.summary())
    }

    pub(crate) fn of(error: &sqlx::Error) -> Option<Self> {
        match error {
            sqlx::Error::Io(_) | sqlx::Error::PoolTimedOut => Some(Self::Unavailable),
            other => Self::of_code(&other.as_database_error()?.code()?),
        }
    }

    pub(crate) fn of_code(code: &str) -> Option<Self> {
        match code {
            SQLITE_FULL | POSTGRES_FULL => Some(Self::Full),
            code if SQLITE_UNWRITABLE.contains(&code) => Some(Self::Full),
            code if POSTGRES_AWAY.contains(&code) => Some(Self::Unavailable),
            _ => None,
        }
    }
}
