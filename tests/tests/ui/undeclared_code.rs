use toolspec::ToolError;
use toolspec_tests::api::{self, errors, notes};

fn directly() -> Result<(), notes::NoteSearchError> {
    Err(errors::UnknownNote { id: String::new() })?
}

#[derive(ToolError)]
#[tool_error(api = api)]
enum Fault {
    UnknownNote { id: String },
    SiteDown { reply: String },
}

fn through_an_enum(fault: Fault) -> Result<(), notes::NoteGetError> {
    Err(fault)?
}

fn foreign(error: std::fmt::Error) -> Result<(), notes::NoteGetError> {
    Err(error)?
}

fn main() {}
