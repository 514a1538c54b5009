//! Making, listing and revoking keys. A member handles their own; an administrator, the workspace's.

use toolspec_contract::{Scope, Scopes};
use toolspec_server_store::{
    Error, InvalidText, Json, Listed, Order, Page, Paging, Query, Timestamp, Tx, check_text, sql,
};

use crate::grant::Grant;
use crate::token::{self, Token};
use crate::{Access, Actor, GrantError, KeyId, KeyKind, MemberId, NotAdmin, Reach, WorkspaceId, members};

pub(crate) const MAX_LABEL: usize = 100;

/// A key, without its secret.
#[derive(Clone, Debug, PartialEq, Eq, sqlx::FromRow)]
pub struct ApiKey {
    /// Its id.
    pub id: KeyId,
    /// Whose it is.
    pub member_id: MemberId,
    /// What it is for.
    pub label: String,
    /// The scopes that it holds.
    pub scopes: Json<Scopes>,
    /// The refs that it may see and run.
    pub reach: Json<Reach>,
    /// When it was made.
    pub created_at: Timestamp,
    /// When it was last presented, to within a minute.
    pub last_used_at: Option<Timestamp>,
    /// When it was revoked, if it was.
    pub revoked_at: Option<Timestamp>,
}

impl Listed for ApiKey {
    type Kind = KeyKind;

    fn id(&self) -> &KeyId {
        &self.id
    }
}

/// A key just made, with the token that cannot be had again.
#[derive(Debug)]
pub struct IssuedKey {
    /// The stored key.
    pub key: ApiKey,
    /// Its secret.
    pub token: Token,
}

/// A key that a caller asks for.
#[derive(Clone, Debug, Default)]
pub struct NewKey {
    /// What it is for.
    pub label: String,
    /// By default, the caller's.
    pub scopes: Option<Scopes>,
    /// By default, the caller's.
    pub reach: Option<Reach>,
    /// By default, the caller. An administrator may name a member who has never had a key.
    pub member: Option<MemberId>,
}

/// Why [`Access::create_key`] made no key.
#[derive(Debug, thiserror::Error)]
pub enum CreateKeyError {
    /// The label cannot be kept.
    #[error(transparent)]
    Label(#[from] InvalidText),
    /// The scopes or refs make no usable key.
    #[error(transparent)]
    Grant(#[from] GrantError),
    /// The caller lacks this scope.
    #[error("a key cannot grant the scope {0}, which it does not hold")]
    ScopeNotHeld(Scope),
    /// The caller is limited to fewer refs.
    #[error("a key cannot grant refs that it cannot reach")]
    ReachNotHeld,
    /// The key is for someone else, and the caller is no administrator.
    #[error(transparent)]
    NotAdmin(#[from] NotAdmin),
    /// The workspace has no such member.
    #[error("there is no member {0}")]
    UnknownMember(MemberId),
    /// A further key would open that member's private objects to the caller.
    #[error("member {0} has had a key: they make further ones themselves, or the operator runs `key create`")]
    NotFirstKey(MemberId),
    /// The store failed.
    #[error(transparent)]
    Store(#[from] Error),
}

/// Why [`Access::revoke_key`] revoked nothing.
#[derive(Debug, thiserror::Error)]
pub enum RevokeKeyError {
    /// The caller sees no such key.
    #[error("there is no key {0}")]
    Unknown(KeyId),
    /// The store failed.
    #[error(transparent)]
    Store(#[from] Error),
}

impl Access {
    /// Makes a key that holds no more than the caller's.
    pub async fn create_key(&self, actor: &Actor, new: NewKey) -> Result<IssuedKey, CreateKeyError> {
        check_text("label", &new.label, MAX_LABEL)?;
        let reach = new.reach.unwrap_or_else(|| actor.reach.clone());
        let grant = Grant::new(new.scopes.as_ref().unwrap_or(&actor.scopes), reach)?;
        if let Some(beyond) = grant.scopes.iter().find(|scope| !actor.scopes.covers(scope.as_str())) {
            return Err(CreateKeyError::ScopeNotHeld(beyond.clone()));
        }
        if !actor.reach.covers(&grant.reach) {
            return Err(CreateKeyError::ReachNotHeld);
        }

        let member = new.member.unwrap_or_else(|| actor.member.clone());
        let for_another = member != actor.member;
        if for_another {
            actor.require_admin()?;
        }
        let mut tx = members::begin(&self.store, &actor.workspace).await?;
        if members::find(&mut tx, &actor.workspace, &member).await?.is_none() {
            return Err(CreateKeyError::UnknownMember(member));
        }
        if for_another
            && sql("SELECT id FROM api_keys WHERE member_id = $1").bind(&member).exists(&mut tx).await?
        {
            return Err(CreateKeyError::NotFirstKey(member));
        }
        let issued = insert(&mut tx, &actor.workspace, member, new.label, grant).await?;
        tx.commit().await?;
        Ok(issued)
    }

    /// The keys that the caller sees, revoked ones too, oldest first.
    pub async fn list_keys(&self, actor: &Actor, paging: &Paging<KeyKind>) -> Result<Page<ApiKey>, Error> {
        visible_keys(actor).page(&self.store, Order::OldestFirst, paging).await
    }

    /// One key, if the caller sees it.
    pub async fn key(&self, actor: &Actor, id: &KeyId) -> Result<Option<ApiKey>, Error> {
        visible_keys(actor).push(" AND id = ").push_bind(id).optional(&self.store).await
    }

    /// Revokes a key that the caller sees. Doing it again changes nothing.
    pub async fn revoke_key(&self, actor: &Actor, id: &KeyId) -> Result<ApiKey, RevokeKeyError> {
        let mut tx = members::begin(&self.store, &actor.workspace).await?;
        let found = visible_keys(actor).push(" AND id = ").push_bind(id).optional(&mut tx).await?;
        let mut key: ApiKey = found.ok_or_else(|| RevokeKeyError::Unknown(id.clone()))?;
        let revoked_at = *key.revoked_at.get_or_insert_with(Timestamp::now);
        sql("UPDATE api_keys SET revoked_at = $1 WHERE id = $2")
            .bind(revoked_at)
            .bind(id)
            .execute(&mut tx)
            .await?;
        self.commit_and_forget(tx).await?;
        Ok(key)
    }
}

fn visible_keys(actor: &Actor) -> Query {
    let keys = sql("SELECT id, member_id, label, scopes, reach, created_at, last_used_at, revoked_at
         FROM api_keys WHERE workspace_id = $1")
    .bind(&actor.workspace);
    if actor.is_admin() { keys } else { keys.push(" AND member_id = ").push_bind(&actor.member) }
}

pub(crate) async fn insert(
    tx: &mut Tx,
    workspace: &WorkspaceId,
    member: MemberId,
    label: String,
    grant: Grant,
) -> Result<IssuedKey, Error> {
    let token = Token::generate();
    let key = sql(
        "INSERT INTO api_keys (id, workspace_id, member_id, token_hash, label, scopes, reach, created_at)
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8) RETURNING *",
    )
    .bind(KeyId::generate())
    .bind(workspace)
    .bind(member)
    .bind(token::hash(token.expose()).as_slice())
    .bind(label)
    .bind(Json(grant.scopes))
    .bind(Json(grant.reach))
    .bind(Timestamp::now())
    .one(tx)
    .await?;
    Ok(IssuedKey { key, token })
}
