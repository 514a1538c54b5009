//! `toolspec completions`.

use clap_complete::Shell;

use crate::outcome::{self, Outcome};

#[derive(clap::Args)]
pub struct Args {
    shell: Shell,
}

pub fn run(mut command: clap::Command, args: Args) -> anyhow::Result<Outcome> {
    let (name, mut script) = (command.get_name().to_owned(), Vec::new());
    clap_complete::generate(args.shell, &mut command, name, &mut script);
    outcome::print(&String::from_utf8(script)?)?;
    Ok(Outcome::Fine)
}
