//! Ids: a prefix that names the kind of object, then a UUIDv7 in hex, so that they sort by age.

use std::convert::Infallible;
use std::fmt;
use std::hash::Hash;
use std::marker::PhantomData;

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::{Error, Param, Value};

/// A kind of object. [`id!`](crate::id) declares one.
pub trait Kind: Clone + Ord + Hash + Send + Sync + Unpin + 'static {
    /// What its ids start with, underscore included.
    const PREFIX: &'static str;
}

/// The id of one object of kind `K`. Ids are not secrets.
///
/// Any text converts with `From`: a malformed id names nothing, so it answers as a missing one does.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "String", into = "String", bound = "K: Kind")]
pub struct Id<K>(String, PhantomData<K>);

impl<K: Kind> Id<K> {
    /// A new id. It sorts after every id that this process made before.
    pub fn generate() -> Self {
        Self(format!("{}{}", K::PREFIX, Uuid::now_v7().simple()), PhantomData)
    }

    /// What every id of an object that was made before `instant` sorts below.
    pub fn first_at(instant: crate::Timestamp) -> Self {
        Self(format!("{}{:012x}", K::PREFIX, instant.as_millisecond().max(0)), PhantomData)
    }

    /// The id, if `text` has the form of one of this kind.
    pub fn parse(text: &str) -> Option<Self> {
        let digits = text.strip_prefix(K::PREFIX)?;
        let lower_hex = |byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f');
        (digits.len() == uuid::fmt::Simple::LENGTH && digits.bytes().all(lower_hex)).then(|| text.into())
    }
}

impl<K> Id<K> {
    /// The id with its prefix.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl<K> From<&str> for Id<K> {
    fn from(text: &str) -> Self {
        // No query may carry NUL, and no real id holds either character.
        Self(text.replace('\0', "\u{fffd}"), PhantomData)
    }
}

impl<K> From<String> for Id<K> {
    fn from(text: String) -> Self {
        text.as_str().into()
    }
}

impl<K> From<Id<K>> for String {
    fn from(id: Id<K>) -> Self {
        id.0
    }
}

impl<K> fmt::Display for Id<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl<K> fmt::Debug for Id<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.0, f)
    }
}

impl<K> Param for Id<K> {
    fn value(this: Option<&Self>) -> Result<Value, Error> {
        str::value(this.map(Self::as_str))
    }
}

crate::decode_as!([K] Id<K>, String, |text| Ok::<_, Infallible>(Id(text, PhantomData)));

/// Declares a kind of object and its id type: `id!(ProjectId, ProjectKind, "prj_")`.
#[macro_export]
macro_rules! id {
    ($id:ident, $kind:ident, $prefix:literal) => {
        #[doc = concat!("Marks a [`", stringify!($id), "`].")]
        #[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum $kind {}

        impl $crate::Kind for $kind {
            const PREFIX: &'static str = $prefix;
        }

        #[doc = concat!("An id that starts with `", $prefix, "`.")]
        pub type $id = $crate::Id<$kind>;
    };
}
