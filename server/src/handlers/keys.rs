//! The group `keys`.

use toolspec::{Fault, Internal, Scopes, ToolError};
use toolspec_api::errors::UnknownKey;
use toolspec_api::keys::*;
use toolspec_server_access::{
    self as access, Access, CreateKeyError, GrantError, IssuedKey, KeyId, MemberId, NewKey, Reach,
    RevokeKeyError,
};
use toolspec_server_store::{Error, Page};

use super::Context;
use super::arguments::{invalid, invalid_text, largest_page, paging};
use crate::Caller;

pub(crate) struct Handler(pub Access);

impl KeysHandler<Caller> for Handler {
    async fn list_api_keys(&self, cx: &Context, _: ListApiKeys) -> Result<ApiKeyList, ListApiKeysError> {
        Ok(self.0.list_keys(cx.caller(), &largest_page()).await.map(to_list).map_err(Internal::new)?)
    }

    async fn page_api_keys(&self, cx: &Context, input: PageApiKeys) -> Result<ApiKeyList, PageApiKeysError> {
        let paging = paging(input.limit, input.cursor.as_deref())?;
        Ok(self.0.list_keys(cx.caller(), &paging).await.map(to_list).map_err(Internal::new)?)
    }

    async fn read_api_key(&self, cx: &Context, input: ReadApiKey) -> Result<ApiKey, ReadApiKeyError> {
        let found =
            self.0.key(cx.caller(), &input.api_key_id.as_str().into()).await.map_err(Internal::new)?;
        Ok(found.map(to_api).ok_or(UnknownKey { id: input.api_key_id })?)
    }

    async fn create_api_key(
        &self,
        cx: &Context,
        input: CreateApiKey,
    ) -> Result<IssuedApiKey, CreateApiKeyError> {
        let new = NewKey {
            label: input.label,
            scopes: input.scopes.map(scopes).transpose()?,
            reach: input.only.map(|refs| Reach::Only(refs.into_iter().collect())),
            member: input.member_id.map(Into::into),
        };
        Ok(self.0.create_key(cx.caller(), new).await.map(to_issued).map_err(CreateFault::from)?)
    }

    async fn revoke_api_key(&self, cx: &Context, input: RevokeApiKey) -> Result<ApiKey, RevokeApiKeyError> {
        let revoked = self.0.revoke_key(cx.caller(), &input.api_key_id.into()).await;
        Ok(revoked.map(to_api).map_err(RevokeFault::from)?)
    }
}

fn scopes(texts: Vec<String>) -> Result<Scopes, Fault> {
    texts
        .into_iter()
        .map(TryInto::try_into)
        .collect::<Result<_, _>>()
        .map_err(|error| invalid("scopes", error))
}

fn to_api(key: access::ApiKey) -> ApiKey {
    ApiKey {
        id: key.id.into(),
        label: key.label,
        member_id: key.member_id.into(),
        scopes: key.scopes.0.iter().map(ToString::to_string).collect(),
        only: key.reach.0.refs().map(|refs| refs.iter().cloned().collect()),
        created_at: key.created_at.to_string(),
        last_used_at: key.last_used_at.map(|at| at.to_string()),
        revoked: key.revoked_at.is_some(),
        revoked_at: key.revoked_at.map(|at| at.to_string()),
    }
}

fn to_issued(issued: IssuedKey) -> IssuedApiKey {
    let ApiKey { id, label, member_id, scopes, only, created_at, last_used_at, revoked, revoked_at } =
        to_api(issued.key);
    let token = issued.token.expose().to_owned();
    IssuedApiKey { id, label, member_id, scopes, only, created_at, last_used_at, revoked, revoked_at, token }
}

fn to_list(page: Page<access::ApiKey>) -> ApiKeyList {
    ApiKeyList { api_keys: page.items.into_iter().map(to_api).collect(), next_cursor: page.next_cursor }
}

#[derive(ToolError)]
#[tool_error(api = toolspec_api)]
enum CreateFault {
    AdminRequired,
    UnknownMember {
        id: MemberId,
    },
    MemberHasKey {
        id: MemberId,
    },
    ScopeNotHeld {
        scope: String,
    },
    RefNotHeld,
    #[tool_error(invalid)]
    Invalid(Fault),
    #[tool_error(internal)]
    Store(Error),
}

impl From<CreateKeyError> for CreateFault {
    fn from(error: CreateKeyError) -> Self {
        match error {
            CreateKeyError::Label(label) => Self::Invalid(invalid_text(label)),
            CreateKeyError::Grant(refs @ (GrantError::InvalidRef(_) | GrantError::RefCount)) => {
                Self::Invalid(invalid("only", refs))
            }
            CreateKeyError::Grant(scopes) => Self::Invalid(invalid("scopes", scopes)),
            CreateKeyError::ScopeNotHeld(scope) => Self::ScopeNotHeld { scope: scope.to_string() },
            CreateKeyError::ReachNotHeld => Self::RefNotHeld,
            CreateKeyError::NotAdmin(_) => Self::AdminRequired,
            CreateKeyError::UnknownMember(id) => Self::UnknownMember { id },
            CreateKeyError::NotFirstKey(id) => Self::MemberHasKey { id },
            CreateKeyError::Store(error) => Self::Store(error),
        }
    }
}

#[derive(ToolError)]
#[tool_error(api = toolspec_api)]
enum RevokeFault {
    UnknownKey {
        id: KeyId,
    },
    #[tool_error(internal)]
    Store(Error),
}

impl From<RevokeKeyError> for RevokeFault {
    fn from(error: RevokeKeyError) -> Self {
        match error {
            RevokeKeyError::Unknown(id) => Self::UnknownKey { id },
            RevokeKeyError::Store(error) => Self::Store(error),
        }
    }
}
