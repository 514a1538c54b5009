//! A webhook's address and secret. They belong to a node's id, and so outlast the workflow's versions.

use std::ops::RangeInclusive;
use std::sync::Arc;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use toolspec_server_access::{Actor, WorkspaceId};
use toolspec_server_graph::Builtin;
use toolspec_server_store::{Error, id, sql};
use toolspec_server_vault::random_token;
use toolspec_server_workflows::{Live, WorkflowError, WorkflowId};

use crate::signature::SECRET_PREFIX;
use crate::{Signature, Triggers};

id!(HookId, HookKind, "hook_");

pub(crate) const ROOT: &str = "/hooks";
const KEY_BYTES: RangeInclusive<usize> = 16..=256;
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'_').remove(b'-');

/// What to give a sender.
pub struct Webhook {
    /// What follows the server's URL.
    pub path: String,
    /// How the sender proves itself.
    pub signature: Signature,
    /// The shared secret.
    pub secret: String,
}

/// What to do about a webhook's secret.
pub enum SecretChange {
    /// Make one only if it has none.
    Keep,
    /// Make a new one.
    Rotate,
    /// Take the sender's.
    Set(String),
}

/// Why a webhook's address was not given.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message says what it means")]
pub enum WebhookError {
    #[error(transparent)]
    Workflow(#[from] WorkflowError),
    #[error("the workflow has no trigger.webhook with that id")]
    UnknownNode,
    #[error("must be 16 to 256 bytes, which for `standard` are written in base64 after whsec_")]
    UnfitSecret,
    #[error(transparent)]
    Store(#[from] Error),
}

/// A webhook whose workflow is active.
pub(crate) struct Hook {
    pub(crate) live: Arc<Live>,
    pub(crate) trigger: String,
    pub(crate) secret: String,
}

impl Triggers {
    /// The webhook of the node `trigger`, as the live version has it, or else the draft.
    pub async fn webhook(
        &self,
        actor: &Actor,
        workflow: &WorkflowId,
        trigger: &str,
        change: SecretChange,
    ) -> Result<Webhook, WebhookError> {
        let signature = self.signature_of(actor, workflow, trigger).await?;
        let replaces = !matches!(change, SecretChange::Keep);
        let offered = match change {
            SecretChange::Set(secret) => secret.trim().to_owned(),
            // Hex digits are also base64 and need no escaping, so this suits every form.
            _ => format!("{SECRET_PREFIX}{}", random_token()),
        };
        let check = |secret: &str| {
            signature
                .key(secret)
                .filter(|key| KEY_BYTES.contains(&key.len()))
                .ok_or(WebhookError::UnfitSecret)
        };
        check(&offered)?;
        let owner = owner(workflow, trigger);
        let write = sql("INSERT INTO webhooks (id, workflow_id, trigger_id, secret) VALUES ($1, $2, $3, $4)
             ON CONFLICT (workflow_id, trigger_id) DO UPDATE SET secret = CASE WHEN $5 THEN $4 ELSE webhooks.secret END
             RETURNING id, secret");
        let write = write.bind(HookId::generate()).bind(workflow).bind(trigger);
        let stored =
            write.bind(self.vault.seal(&owner, &offered)).bind(replaces).returning(&self.store).await?;
        let (id, sealed): (HookId, Vec<u8>) = stored.ok_or(Error::Aborted)?;
        let secret: String = self.vault.unseal(&owner, &sealed).ok_or(WebhookError::UnfitSecret)?;
        check(&secret)?;
        let path = match signature {
            Signature::Url => format!("{ROOT}/{id}/{}", utf8_percent_encode(&secret, ESCAPED)),
            _ => format!("{ROOT}/{id}"),
        };
        Ok(Webhook { path, signature, secret })
    }

    async fn signature_of(
        &self,
        actor: &Actor,
        id: &WorkflowId,
        trigger: &str,
    ) -> Result<Signature, WebhookError> {
        let workflows = self.engine.workflows();
        let workflow = workflows.get(actor, id).await?;
        // The secret would outlive the key.
        if actor.reach.refs().is_some() {
            return Err(WorkflowError::LimitedKey.into());
        }
        for version in workflow.live_id.iter().chain(&workflow.draft_id) {
            let nodes = workflows.version(actor, id, version).await?.graph.0.nodes;
            if let Some(node) =
                nodes.iter().find(|node| node.id == trigger && node.kind == Builtin::Webhook.as_str())
            {
                return Ok(Signature::of(node));
            }
        }
        Err(WebhookError::UnknownNode)
    }

    pub(crate) async fn active_hook(&self, id: &str) -> Result<Option<Hook>, Error> {
        let query = sql("SELECT workspace_id, workflow_id, trigger_id, secret
             FROM webhooks h JOIN workflows w ON w.id = h.workflow_id WHERE h.id = $1 AND w.status = 'published'");
        let found: Option<(WorkspaceId, WorkflowId, String, Vec<u8>)> =
            query.bind(HookId::from(id)).optional(&self.store).await?;
        let Some((workspace, workflow, trigger, sealed)) = found else { return Ok(None) };
        let live = self.engine.workflows().roster(&workspace).await?.get(&workflow).cloned();
        let secret = self.vault.unseal(&owner(&workflow, &trigger), &sealed);
        Ok(live.zip(secret).map(|(live, secret)| Hook { live, trigger, secret }))
    }
}

fn owner(workflow: &WorkflowId, trigger: &str) -> String {
    format!("webhook {workflow} {trigger}")
}
