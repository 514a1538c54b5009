//! Prints a document's app and report as JSON: `import FILE [BASE_URL]`.

use std::error::Error;
use std::process::ExitCode;

use toolspec_server_openapi::{Options, import};

fn main() -> ExitCode {
    run().inspect_err(|error| eprintln!("{error}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn run() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let document = std::fs::read(arguments.next().ok_or("usage: import FILE [BASE_URL]")?)?;
    let options =
        Options { base_url: arguments.next().map(|url| url.parse()).transpose()?, ..Options::default() };
    let imported = import(&document, &options, |_| {})?;
    eprintln!("{}", imported.report);
    println!("{}", serde_json::to_string(&imported)?);
    Ok(())
}
