use toolspec::{Member, Value};
use toolspec_tests::api::families::Scripts;

#[derive(Member)]
struct NoFamily {}

#[derive(Member)]
#[member(family = Scripts)]
struct NoId {}

#[derive(Member)]
#[member(family = Scripts, id = 1)]
struct NoInputs {}

#[derive(Member)]
#[member(family = Scripts)]
enum Enum {}

#[derive(Member)]
#[member(family = Scripts, id = 1)]
struct Fields {
    #[member(id)]
    twice: String,
    #[member(schema)]
    unknown_key: Value,
}

#[derive(Member)]
#[member(family = String, id = 1)]
struct WrongTypes {
    #[member(inputs)]
    inputs: u32,
}

fn main() {}
