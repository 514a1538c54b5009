//! The master key, and the sealing of secrets with it (XChaCha20-Poly1305).

mod rotation;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use chacha20poly1305::aead::{Aead, KeyInit, Payload};
use chacha20poly1305::{XChaCha20Poly1305, XNonce};
use hmac::{Hmac, Mac};
use serde::Serialize;
use serde::de::DeserializeOwned;
use sha2::Sha256;
use toolspec_server_store::{Location, Store, sql};

pub use self::rotation::{Rotated, SEALED, Sealed};

/// The name of the key's file in the data folder.
pub const KEY_FILE: &str = "master.key";
/// Holds a new key from before the store takes it until it has replaced the old one.
const NEXT_KEY_FILE: &str = "master.key.next";
/// Begins the name of a key's file while it is written.
const PARTIAL_PREFIX: &str = "master.key.partial-";
const KEY_BYTES: usize = 32;
const NONCE_BYTES: usize = 24;
const PROOF: &str = "master key";

/// Why there is no usable master key. No message repeats a key.
#[derive(Debug, thiserror::Error)]
pub enum KeyError {
    /// PostgreSQL has no folder to keep a key in.
    #[error(
        "PostgreSQL needs a master key: set TOOLSPEC_MASTER_KEY to 64 hex digits (`openssl rand -hex 32`)"
    )]
    Required,
    /// The text is no key.
    #[error("the master key in {0} must be 64 hex digits")]
    Malformed(String),
    /// The store has a key, and its file is gone.
    #[error("this store's master key is not in {}: put the file back, or set TOOLSPEC_MASTER_KEY", .0.display())]
    Missing(PathBuf),
    /// Others can read or write the file.
    #[error("other users have access to the master key: run chmod 600 {}", .0.display())]
    Exposed(PathBuf),
    /// The file could not be read or made.
    #[error("cannot use {} as the master key: {}", .0.display(), .1)]
    File(PathBuf, io::Error),
    /// The store's secrets were sealed with another key.
    #[error("the master key is not this store's: use the one that sealed its credentials")]
    Wrong,
    /// The key in use is not in a file, so a new one would have nowhere to go.
    #[error("set TOOLSPEC_NEW_MASTER_KEY to 64 hex digits (`openssl rand -hex 32`), and keep them first")]
    NewRequired,
    /// No key was ever given to the store, so it is probably not the one that was meant.
    #[error("this store has no master key to replace: check that --data or --database names the server's")]
    Keyless,
    /// The new key is the old one.
    #[error("the new master key is the one in use")]
    Unchanged,
    /// A stored secret does not open.
    #[error("a secret in {0} (of {1}) does not open, so nothing was changed: replace or delete it first")]
    Damaged(&'static str, String),
    /// The store failed.
    #[error(transparent)]
    Store(#[from] toolspec_server_store::Error),
}

/// Seals and opens the secrets of one store.
#[derive(Clone)]
pub struct Vault(Arc<Keyed>);

struct Keyed {
    cipher: XChaCha20Poly1305,
    mac: Hmac<Sha256>,
}

impl Vault {
    /// The vault of `store`, which lies at `location`. The key is `given`, as hex, or else the file in the
    /// data folder, which is made for a new store. The first key that a store meets becomes its own.
    pub async fn open(store: &Store, location: &Location, given: Option<&str>) -> Result<Self, KeyError> {
        let stored = || sql("SELECT proof FROM master_key");
        let vault = match (given, location) {
            (Some(text), _) => Self::with_key(text, "TOOLSPEC_MASTER_KEY")?,
            (None, Location::Postgres(_)) => return Err(KeyError::Required),
            (None, Location::Folder(folder)) => Self::in_folder(folder, !stored().exists(store).await?)?,
        };
        if !stored().exists(store).await? {
            sql("INSERT INTO master_key (id, proof) VALUES (1, $1) ON CONFLICT DO NOTHING")
                .bind(vault.seal(PROOF, &()))
                .execute(store)
                .await?;
        }
        let (proof,): (Vec<u8>,) = stored().one(store).await?;
        match (given, location) {
            _ if vault.decrypt(PROOF, &proof).is_some() => Ok(vault),
            (None, Location::Folder(folder)) => Self::after_rotation(folder, &proof),
            _ => Err(KeyError::Wrong),
        }
    }

    /// Checks the key that [`Self::open`] would take, if `store` has one yet. No key is made.
    pub async fn check(store: &Store, location: &Location, given: Option<&str>) -> Result<(), KeyError> {
        if sql("SELECT 1 FROM master_key").exists(store).await? {
            Self::open(store, location, given).await?;
        }
        Ok(())
    }

    /// Encrypts a secret. It opens only under the same `owner`, so it cannot be moved to another row.
    /// The column that it goes in must be in [`SEALED`].
    pub fn seal<T: Serialize>(&self, owner: &str, secret: &T) -> Vec<u8> {
        self.encrypt(owner, &serde_json::to_vec(secret).expect("a secret is plain data"))
    }

    /// The secret, unless it was changed or is another owner's.
    pub fn unseal<T: DeserializeOwned>(&self, owner: &str, sealed: &[u8]) -> Option<T> {
        serde_json::from_slice(&self.decrypt(owner, sealed)?).ok()
    }

    fn encrypt(&self, owner: &str, msg: &[u8]) -> Vec<u8> {
        let nonce: [u8; NONCE_BYTES] = random();
        let sealed = self.0.cipher.encrypt(&XNonce::from(nonce), Payload { msg, aad: owner.as_bytes() });
        [nonce.as_slice(), &sealed.expect("a secret is far below the cipher's limit")].concat()
    }

    fn decrypt(&self, owner: &str, sealed: &[u8]) -> Option<Vec<u8>> {
        let (nonce, msg) = sealed.split_first_chunk::<NONCE_BYTES>()?;
        self.0.cipher.decrypt(&XNonce::from(*nonce), Payload { msg, aad: owner.as_bytes() }).ok()
    }

    /// A key for one `purpose`, which every server of the store has alike. It tells nothing of the master key.
    pub fn derive(&self, purpose: &str) -> [u8; KEY_BYTES] {
        self.0.mac.clone().chain_update(purpose).finalize().into_bytes().into()
    }

    fn with_key(text: &str, source: &str) -> Result<Self, KeyError> {
        let mut key = [0; KEY_BYTES];
        hex::decode_to_slice(text.trim_start_matches('\u{feff}').trim(), &mut key)
            .map_err(|_| KeyError::Malformed(source.to_owned()))?;
        let mac =
            <Hmac<Sha256> as hmac::KeyInit>::new_from_slice(&key).expect("HMAC takes a key of any length");
        Ok(Self(Arc::new(Keyed { cipher: XChaCha20Poly1305::new(&key.into()), mac })))
    }

    fn in_folder(folder: &Path, may_create: bool) -> Result<Self, KeyError> {
        let path = folder.join(KEY_FILE);
        let failed = |cause: io::Error| match cause.kind() {
            io::ErrorKind::NotFound => KeyError::Missing(path.clone()),
            _ => KeyError::File(path.clone(), cause),
        };
        if may_create && !path.exists() {
            create_key(folder, &path, &random_token()).map_err(failed)?;
        }
        #[cfg(unix)]
        if std::os::unix::fs::MetadataExt::mode(&path.metadata().map_err(failed)?) & 0o077 != 0 {
            return Err(KeyError::Exposed(path));
        }
        let text = std::fs::read_to_string(&path).map_err(failed)?;
        remove_partial_keys(folder);
        Self::with_key(&text, &path.display().to_string())
    }
}

/// The file appears whole and on disk, with mode 0600. Of several processes that start at once, one wins.
fn create_key(folder: &Path, path: &Path, key: &str) -> io::Result<()> {
    let mut file = tempfile::Builder::new().prefix(PARTIAL_PREFIX).tempfile_in(folder)?;
    writeln!(file, "{}", key.trim())?;
    file.as_file().sync_all()?;
    match file.persist_noclobber(path) {
        // A loser finds the path taken, or its own file already removed by the winner.
        Err(failure) if !path.exists() => Err(failure.error),
        _ if cfg!(unix) => std::fs::File::open(folder)?.sync_all(),
        _ => Ok(()),
    }
}

/// Removes what a process that was killed in [`create_key`] left. No store has taken a key that is only there.
fn remove_partial_keys(folder: &Path) {
    for entry in std::fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().to_string_lossy().starts_with(PARTIAL_PREFIX) {
            // One that stays is private, and no reason not to start.
            let _ = std::fs::remove_file(entry.path());
        }
    }
}

/// 256 random bits as hex, for a secret that goes in a URL.
pub fn random_token() -> String {
    hex::encode(random::<KEY_BYTES>())
}

fn random<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).expect("the operating system provides random bytes");
    bytes
}
