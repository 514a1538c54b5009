//! The authenticated caller, whom every operation of the platform acts for.

use toolspec_contract::Scopes;
use toolspec_server_store::text_enum;

use crate::{KeyId, MemberId, Reach, WorkspaceId};

text_enum! {
    /// A member's standing in their workspace.
    pub enum Role {
        /// Also manages members, their keys, and what the workspace shares.
        Admin = "admin",
        /// Uses the workspace.
        Member = "member",
    }
}

/// A member, acting through one key.
#[derive(Clone, Debug)]
pub struct Actor {
    /// The only workspace that they see.
    pub workspace: WorkspaceId,
    /// Who they are.
    pub member: MemberId,
    /// The key that they presented.
    pub key: KeyId,
    /// The member's role. A key limited to refs never acts as an administrator.
    pub role: Role,
    /// The key's scopes.
    pub scopes: Scopes,
    /// The refs that the key may see and run.
    pub reach: Reach,
}

/// The operation is for administrators.
#[derive(Debug, thiserror::Error)]
#[error("only an administrator of the workspace may do this")]
pub struct NotAdmin;

impl Actor {
    /// Whether they act as an administrator.
    pub fn is_admin(&self) -> bool {
        self.role == Role::Admin
    }

    /// Refuses anyone but an administrator.
    pub fn require_admin(&self) -> Result<(), NotAdmin> {
        if self.is_admin() { Ok(()) } else { Err(NotAdmin) }
    }
}
