use toolspec::Service;

#[derive(Service)]
struct NoApi {}

#[derive(Service)]
#[service(apis = api)]
struct UnknownKey {}

#[derive(Service)]
#[service(api = api, api = api)]
struct Twice {}

#[derive(Service)]
#[service(api = api)]
struct Tuple(String);

#[derive(Service)]
#[service(api = api)]
struct Fields {
    #[service(groups = notes)]
    unknown_key: String,
    notes: String,
    #[service(group = notes)]
    again: String,
    _2fa: String,
    #[service(group = "shapes")]
    quoted: String,
}

fn main() {}
