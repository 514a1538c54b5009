use toolspec::Service;
use toolspec_tests::{Library, Notes, Shapes, Trials, api};

#[derive(Service)]
#[service(api = api)]
struct MissingGroup {
    notes: Notes,
    shapes: Shapes,
    #[service(family = drafts, family = scripts)]
    library: Library,
}

#[derive(Service)]
#[service(api = api)]
struct MissingFamily {
    notes: Notes,
    shapes: Shapes,
    trials: Trials,
    #[service(family = drafts)]
    library: Library,
}

#[derive(Service)]
#[service(api = api)]
struct WrongHandlers {
    notes: Notes,
    shapes: Shapes,
    trials: String,
    #[service(family)]
    drafts: Library,
    #[service(family)]
    scripts: String,
}

fn main() {}
