use toolspec::ToolError;

#[derive(ToolError)]
enum NoApi {}

#[derive(ToolError)]
#[tool_error(apis = api)]
enum UnknownKey {}

#[derive(ToolError)]
#[tool_error(api = api)]
struct Struct;

#[derive(ToolError)]
#[tool_error(api = api)]
enum Variants {
    #[tool_error(status = 404)]
    UnknownKey,
    #[tool_error(code = "a", internal)]
    Both(String),
    #[tool_error(internal)]
    NoCause,
    #[tool_error(code = "404")]
    BadCode,
    Unnamed(String, String),
}

fn main() {}
