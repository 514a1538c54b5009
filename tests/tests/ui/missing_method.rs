use toolspec::Context;
use toolspec_tests::api::trials::*;

struct Trials;

impl TrialsHandler for Trials {
    async fn wait(&self, _: &Context, _: Wait) -> Result<String, WaitError> {
        Ok(String::new())
    }

    async fn run_route(&self, _: &Context, _: RunRoute) -> Result<RunRouteOutput, RunRouteError> {
        unimplemented!()
    }
}

fn main() {}
