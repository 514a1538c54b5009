//! Tells those who wait that a run has changed, or that there is a job, in this process and in others.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tokio::sync::{Notify, watch};
use toolspec_server_store::{Notice, Notices, Store};

use crate::RunId;

const JOB: &str = "job";

pub(crate) struct Signals {
    local: Arc<Local>,
    notices: Notices,
}

#[derive(Default)]
struct Local {
    jobs: Notify,
    runs: Mutex<HashMap<RunId, watch::Sender<()>>>,
}

impl Local {
    fn runs(&self) -> MutexGuard<'_, HashMap<RunId, watch::Sender<()>>> {
        self.runs.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn changed(&self, id: &RunId) {
        if let Some(watchers) = self.runs().get(id) {
            watchers.send_replace(());
        }
    }

    fn hear(&self, notice: Notice) {
        match notice {
            Notice::Message(JOB) => self.jobs.notify_one(),
            Notice::Message(id) => self.changed(&id.into()),
            Notice::Anything => {
                self.jobs.notify_one();
                self.runs().values().for_each(|watchers| watchers.send_replace(()));
            }
        }
    }
}

impl Signals {
    pub(crate) fn new(store: &Store) -> Self {
        let local = Arc::<Local>::default();
        let hearing = Arc::clone(&local);
        Self { local, notices: Notices::open(store, "toolspec_runs", move |notice| hearing.hear(notice)) }
    }

    pub(crate) fn job_added(&self) {
        self.local.jobs.notify_one();
        self.notices.send(JOB);
    }

    pub(crate) async fn next_job(&self) {
        self.local.jobs.notified().await;
    }

    pub(crate) fn run_changed(&self, id: &RunId) {
        self.local.changed(id);
        self.notices.send(id.as_str());
    }

    /// Watch first and read afterwards, so that no change falls between the two.
    pub(crate) fn watch(&self, id: &RunId) -> Watch {
        let changes =
            self.local.runs().entry(id.clone()).or_insert_with(|| watch::Sender::new(())).subscribe();
        Watch { changes: Some(changes), id: id.clone(), local: Arc::clone(&self.local) }
    }
}

pub(crate) struct Watch {
    changes: Option<watch::Receiver<()>>,
    id: RunId,
    local: Arc<Local>,
}

impl Watch {
    pub(crate) async fn changed(&mut self) {
        if let Some(changes) = &mut self.changes {
            let _ = changes.changed().await;
        }
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        let mut runs = self.local.runs();
        self.changes = None;
        if runs.get(&self.id).is_some_and(watch::Sender::is_closed) {
            runs.remove(&self.id);
        }
    }
}
