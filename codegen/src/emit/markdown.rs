//! Markdown in which users' text stays text.

/// The anchor that a heading with this tool's name gets.
pub fn anchor(name: &str) -> String {
    name.replace(['.', '/'], "").to_lowercase()
}
