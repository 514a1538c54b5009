//! The platform's actor as the runtime's caller, and API keys as its bearer tokens.

use std::ops::Deref;
use std::sync::Arc;

use toolspec::{Authenticate, Internal, Scopes};
use toolspec_server_access::{Access, Actor};

/// A member, calling through one key. It dereferences to the [`Actor`] that the platform takes.
pub struct Caller(Arc<Actor>);

impl Deref for Caller {
    type Target = Actor;

    fn deref(&self) -> &Actor {
        &self.0
    }
}

impl toolspec::Caller for Caller {
    fn id(&self) -> &str {
        self.key.as_str()
    }

    fn scopes(&self) -> &Scopes {
        &self.scopes
    }

    fn has_role(&self, role: &str) -> bool {
        self.role.as_str() == role
    }
}

/// Takes an API key as the bearer token.
pub(crate) struct ApiKeys(pub Access);

impl Authenticate for ApiKeys {
    type Caller = Caller;

    async fn authenticate(&self, token: Option<&str>) -> Result<Option<Arc<Caller>>, Internal> {
        let Some(token) = token else { return Ok(None) };
        Ok(self.0.authenticate(token).await?.map(|actor| Arc::new(Caller(actor))))
    }
}
