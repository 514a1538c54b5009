//! The check that a name, label or message passes before it is stored.

/// Text from a user that cannot be kept.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("{field} {fault}")]
pub struct InvalidText {
    /// The argument that held it.
    pub field: String,
    /// What is wrong with it.
    pub fault: TextFault,
}

/// What is wrong with a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TextFault {
    /// It is empty, or only white space.
    #[error("must not be blank")]
    Blank,
    /// It has more characters than this.
    #[error("must be at most {0} characters long")]
    TooLong(usize),
    /// It holds U+0000.
    #[error("must not contain a NUL character (U+0000)")]
    Nul,
}

/// Refuses text that is blank, longer than `max` characters, or holds NUL.
pub fn check_text(field: &str, text: &str, max: usize) -> Result<(), InvalidText> {
    let fault = if text.chars().nth(max).is_some() {
        TextFault::TooLong(max)
    } else if text.trim().is_empty() {
        TextFault::Blank
    } else if text.contains('\0') {
        TextFault::Nul
    } else {
        return Ok(());
    };
    Err(InvalidText { field: field.to_owned(), fault })
}
