use toolspec::ToolError;
use toolspec_tests::api;

#[derive(ToolError)]
#[tool_error(api = api)]
enum Fault {
    UnknownNotes { id: String },
    #[tool_error(code = "site.gone")]
    Gone,
}

fn main() {}
