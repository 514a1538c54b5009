//! Which mailboxes this process syncs, and what it does when one fails.

use std::collections::{HashMap, HashSet};
use std::convert::Infallible;
use std::time::Duration;

use serde_json::json;
use tokio_util::task::AbortOnDropHandle;
use toolspec_server_engine::{Dispatch, Firing};
use toolspec_server_graph::{Builtin, PlanNode, StepError};
use toolspec_server_mail::{MailboxId, Status};
use toolspec_server_store::{Error, Timestamp, sql};

use crate::sync::Interruption;
use crate::{Fault, FaultCode, Postbox};

const FIRST_PAUSE: Duration = Duration::from_millis(250);
const LONGEST_PAUSE: Duration = Duration::from_secs(60);
/// Providers lock an account whose password is tried too often.
const SIGN_IN_PAUSES: [Duration; 2] = [Duration::from_secs(30), Duration::from_secs(900)];

fn watches_mailboxes(node: &PlanNode) -> bool {
    node.is(Builtin::Failure) && node.source.params.get("of").is_some_and(|of| of == "mailbox")
}

impl Postbox {
    /// Syncs every mailbox that no other process holds, until it is dropped.
    pub async fn watch(&self) -> Infallible {
        let mut syncs = HashMap::<(MailboxId, i64), AbortOnDropHandle<()>>::new();
        loop {
            match self.hold().await {
                Ok(held) => {
                    syncs.retain(|key, task| held.contains(key) && !task.is_finished());
                    for key in held {
                        syncs.entry(key).or_insert_with_key(|(id, revision)| {
                            AbortOnDropHandle::new(tokio::spawn(
                                self.clone().keep_syncing(id.clone(), *revision),
                            ))
                        });
                    }
                }
                Err(error) => tracing::warn!(%error, "mailboxes could not be held"),
            }
            let _ = tokio::time::timeout(self.pulse.interval, self.changed.notified()).await;
        }
    }

    /// Lets other processes take this one's mailboxes at once. Call it after [`Self::watch`] was dropped.
    pub async fn release(&self) {
        let release = sql("UPDATE mail_accounts SET holder = NULL, held_until = 0 WHERE holder = $1");
        if let Err(error) = release.bind(&*self.holder).execute(self.store()).await {
            tracing::warn!(%error, "mailboxes could not be released");
        }
    }

    /// Renews this process's holds, and takes those that have lapsed.
    async fn hold(&self) -> Result<HashSet<(MailboxId, i64)>, Error> {
        const IS_FREE: &str =
            " WHERE passwords IS NOT NULL AND (holder = $1 OR held_until < $2) AND mailbox_id IN
             (SELECT b.id FROM mailboxes b JOIN members m ON m.id = b.member_id WHERE m.removed_at IS NULL)";
        let now = Timestamp::now();
        let among_free = |start| sql(start).push(IS_FREE).bind(&*self.holder).bind(now);
        if !among_free("SELECT 1 FROM mail_accounts").exists(self.store()).await? {
            return Ok(<_>::default());
        }
        let until = Timestamp::from(jiff::Timestamp::from(now) + self.pulse.dead_after);
        let hold = among_free("UPDATE mail_accounts SET holder = $1, held_until = $3").bind(until);
        let mut tx = self.store().begin().await?;
        let held = hold.push(" RETURNING mailbox_id, revision").all(&mut tx).await?;
        tx.commit().await.map(|()| held.into_iter().collect())
    }

    async fn keep_syncing(self, id: MailboxId, revision: i64) {
        let mut pause = Duration::ZERO;
        loop {
            let mut has_worked = false;
            let Err(Interruption::Fault(fault)) = self.sync(&id, revision, &mut has_worked).await else {
                return;
            };
            let [least, most] =
                if fault.code == FaultCode::SignIn { SIGN_IN_PAUSES } else { [FIRST_PAUSE, LONGEST_PAUSE] };
            let is_first = has_worked && fault.code == FaultCode::Unreachable;
            pause = if is_first { least } else { (pause * 2).clamp(least, most) };
            tracing::info!(mailbox = %id, %fault, "a mailbox is tried again in {pause:?}");
            if let Err(error) = self.note_fault(&id, fault).await {
                tracing::warn!(%error, mailbox = %id, "a mailbox's fault was not stored");
            }
            tokio::time::sleep(pause).await;
        }
    }

    /// A mailbox that has been failing since then has stalled.
    pub(crate) fn stalled_before(&self) -> Timestamp {
        Timestamp::now().plus_seconds(-self.limits.stall_after.as_secs().cast_signed())
    }

    /// Shows the fault. A stall is reported once, and again only after the mailbox has worked.
    async fn note_fault(&self, id: &MailboxId, fault: Fault) -> Result<(), Error> {
        let (now, Some(mailbox)) = (Timestamp::now(), self.mail().find(id).await?) else { return Ok(()) };
        let since = sql(
            "UPDATE mail_accounts SET failing_since = $1 WHERE mailbox_id = $2 AND failing_since IS NULL",
        );
        since.bind(now).bind(id).execute(self.store()).await?;
        self.mail().set_status(id, Status::Error, Some(&fault.message)).await?;

        let roster = self.engine.workflows().roster(&mailbox.workspace).await?;
        let (mut tx, mut dispatch) = (self.store().begin().await?, Dispatch::default());
        let claim = sql("UPDATE mail_accounts SET stall_reported = TRUE
             WHERE mailbox_id = $1 AND NOT stall_reported AND failing_since <= $2");
        if claim.bind(id).bind(self.stalled_before()).execute(&mut tx).await? == 0 {
            return Ok(());
        }
        let error = StepError::new(fault.code.as_str(), format!("{} has stalled: {fault}", mailbox.address));
        let input = json!({ "kind": "mailbox", "id": id, "error": error });
        for live in roster.all().filter(|live| live.publisher.member_id == mailbox.member) {
            for node in live.triggers().filter(|node| watches_mailboxes(node)) {
                let firing = Firing {
                    subject: Some(id.to_string()),
                    private_to: Some(mailbox.member.clone()),
                    ..Firing::new(&node.source.id, input.clone())
                };
                self.engine.fire_in(&mut tx, &mut dispatch, live, firing).await?;
            }
        }
        self.engine.commit(tx, dispatch).await
    }
}
