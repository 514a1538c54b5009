//! Stored mail: a member's mailboxes, their messages and journal, and the senders whom the member excludes.
//!
//! Whatever reads a message takes the member that it reads for, and applies their [`SenderScope`].

mod analysis;
mod contents;
mod error;
mod import;
mod journal;
mod mailbox;
mod message;
mod parse;
mod scope;
mod signal;
mod storing;
mod withholding;

pub use analysis::{
    Cluster, Clusters, Coverage, DayVolume, Group, Search, SenderVolume, Share, Stats, Unmatched, Volumes,
    Window,
};
pub use contents::{Contents, File};
pub use error::MailError;
pub use import::{Fault, Import, ImportError, Notice, Tally, split_mbox};
pub use journal::{EntryId, EntryKind, JournalEntry, Outcome};
pub use mailbox::{Mailbox, MailboxId, MailboxKind, Provider, Status};
pub use message::{Message, MessageId, MessageKind};
pub use parse::{Attachment, MAX_MESSAGE_BYTES, Parsed, Unreadable, spellings};
pub use scope::SenderScope;
pub use storing::{Incoming, Stored};
pub use toolspec_server_graph::{Signal, Signals};
use toolspec_server_store::Store;

/// The mail of every member. Make one for each process and clone it: clones share the indexes.
#[derive(Clone)]
pub struct Mail {
    store: Store,
    indexes: std::sync::Arc<analysis::Indexes>,
}

impl Mail {
    /// The mail in this store.
    pub fn new(store: Store) -> Self {
        Self { store, indexes: Default::default() }
    }
}

/// What follows an address's last `@`, or nothing.
pub fn domain_of(address: &str) -> &str {
    address.rsplit_once('@').map_or("", |(_, domain)| domain)
}

/// Runs work that would hold up other tasks on a thread of its own.
async fn blocking<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> T {
    finished(tokio::task::spawn_blocking(work)).await
}

async fn finished<T>(task: tokio::task::JoinHandle<T>) -> T {
    match task.await.map_err(tokio::task::JoinError::try_into_panic) {
        Ok(done) => done,
        Err(Ok(panic)) => std::panic::resume_unwind(panic),
        // The runtime is shutting down, and is about to drop this task too.
        Err(Err(_)) => std::future::pending().await,
    }
}
