use toolspec::ToolError;
use toolspec_tests::api;

#[derive(ToolError)]
#[tool_error(api = api)]
enum Fault {
    UnknownNote,
    SiteDown { answer: String },
}

fn main() {}
