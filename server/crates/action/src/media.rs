//! Media types, as far as requests and replies need to tell them apart.

/// A `Content-Type`, read without regard to letter case or parameters.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct MediaType {
    essence: String,
    charset: Option<String>,
}

impl MediaType {
    /// Reads any text: what isn't a media type is simply none of the known ones.
    pub fn new(text: &str) -> Self {
        let text = text.to_ascii_lowercase();
        let mut parts = text.split(';').map(str::trim);
        let essence = parts.next().unwrap_or_default().to_owned();
        let charset = parts.find_map(|part| part.strip_prefix("charset="));
        Self { essence, charset: charset.map(|name| name.trim_matches('"').to_owned()) }
    }

    /// `type/subtype`, in lower case.
    pub fn essence(&self) -> &str {
        &self.essence
    }

    /// Whether it is JSON, under that name or a vendor's.
    pub fn is_json(&self) -> bool {
        self.essence.ends_with("/json") || self.essence.ends_with("+json")
    }

    pub(crate) fn is_text(&self) -> bool {
        self.is_json()
            || self.charset.is_some()
            || self.essence.starts_with("text/")
            || self.essence.ends_with("xml")
    }

    pub(crate) fn charset(&self) -> Option<&str> {
        self.charset.as_deref()
    }
}
