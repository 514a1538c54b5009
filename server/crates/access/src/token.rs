//! A key's secret text, and the hash that is stored in its place.

use std::fmt;

use sha2::{Digest, Sha256};

const PREFIX: &str = "tsk_";
const SECRET_BYTES: usize = 32;

/// 256 random bits cannot be guessed, so a fast hash without salt is enough.
pub(crate) type TokenHash = [u8; 32];

/// The bearer token of a new key. It is shown once, and `Debug` hides it.
pub struct Token(String);

impl Token {
    pub(crate) fn generate() -> Self {
        Self::with_prefix(PREFIX)
    }

    pub(crate) fn with_prefix(prefix: &str) -> Self {
        let mut secret = [0; SECRET_BYTES];
        getrandom::fill(&mut secret).expect("the operating system provides random bytes");
        Self(format!("{prefix}{}", hex::encode(secret)))
    }

    /// The secret itself.
    pub fn expose(&self) -> &str {
        &self.0
    }
}

impl fmt::Debug for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Token").finish_non_exhaustive()
    }
}

pub(crate) fn is_well_formed(token: &str) -> bool {
    token.len() == PREFIX.len() + 2 * SECRET_BYTES && token.starts_with(PREFIX)
}

pub(crate) fn hash(token: &str) -> TokenHash {
    Sha256::digest(token).into()
}
