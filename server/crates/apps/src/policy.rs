//! Which apps each role of a workspace may run.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use toolspec_server_access::{Actor, Role};
use toolspec_server_store::{Json, sql, text_enum};

use crate::{AppError, AppId, Apps};

/// A role's app policy. The default admits every app.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct AppPolicy {
    /// If given, no other app is admitted.
    pub allow: Option<BTreeSet<AppId>>,
    /// Apps that are never admitted.
    pub deny: BTreeSet<AppId>,
}

impl AppPolicy {
    pub(crate) fn admits(&self, app: &AppId) -> bool {
        !self.deny.contains(app) && self.allow.as_ref().is_none_or(|allowed| allowed.contains(app))
    }
}

text_enum! {
    /// Why a member may run an app.
    pub enum Entitlement {
        /// It is their own.
        Owner = "owner",
        /// Their role's policy admits it.
        Policy = "policy",
    }
}

impl Apps {
    /// A role's policy, for an administrator.
    pub async fn policy(&self, actor: &Actor, role: Role) -> Result<AppPolicy, AppError> {
        actor.require_admin()?;
        Ok(self.catalog(&actor.workspace).await?.policies.get(&role).cloned().unwrap_or_default())
    }

    /// Replaces a role's policy, for an administrator.
    pub async fn set_policy(&self, actor: &Actor, role: Role, policy: &AppPolicy) -> Result<(), AppError> {
        actor.require_admin()?;
        let mut tx = self.store.begin().await?;
        sql("INSERT INTO app_policies (workspace_id, role, policy) VALUES ($1, $2, $3)
             ON CONFLICT (workspace_id, role) DO UPDATE SET policy = excluded.policy")
        .bind(&actor.workspace)
        .bind(role)
        .bind(Json(policy))
        .execute(&mut tx)
        .await?;
        Ok(self.catalogs.commit(tx, Some(actor.workspace.as_str())).await?)
    }
}
