//! What a tool with `output: content` answers with.

/// One block of a result.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Content {
    /// Text for the model.
    Text(String),
    /// A picture.
    Image {
        /// The file's bytes.
        data: Vec<u8>,
        /// Such as `image/png`.
        mime_type: String,
    },
    /// A sound.
    Audio {
        /// The file's bytes.
        data: Vec<u8>,
        /// Such as `audio/wav`.
        mime_type: String,
    },
    /// A document, sent whole.
    Resource {
        /// What identifies it.
        uri: String,
        /// Its type, if known.
        mime_type: Option<String>,
        /// What it holds.
        body: ResourceBody,
    },
    /// A document that the client can fetch.
    Link {
        /// Where it is.
        uri: String,
        /// What to call it.
        name: String,
        /// Its type, if known.
        mime_type: Option<String>,
    },
}

/// What a document holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ResourceBody {
    /// Text.
    Text(String),
    /// Bytes.
    Blob(Vec<u8>),
}
