//! Builds requests without sending them. Reads `{app, calls}` on standard input, and prints a line
//! of JSON for each call.

use std::error::Error;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Deserialize;
use serde_json::{Map, Value, json};
use toolspec_server_action::{AppDefinition, Auth, Call, Credential};

#[derive(Deserialize)]
struct Input {
    app: AppDefinition,
    calls: Vec<Wanted>,
}

#[derive(Deserialize)]
struct Wanted {
    action: String,
    params: Map<String, Value>,
    /// The key of an auth method, and a credential for it.
    auth: Option<(String, Credential)>,
}

fn main() -> Result<(), Box<dyn Error>> {
    let Input { app, calls } = serde_json::from_reader(std::io::stdin().lock())?;
    for wanted in &calls {
        println!("{}", build(&app, wanted).unwrap_or_else(|error| json!({ "error": error.to_string() })));
    }
    Ok(())
}

fn build(app: &AppDefinition, wanted: &Wanted) -> Result<Value, Box<dyn Error>> {
    let mut call = Call { base_url: app.base_url.as_ref(), ..Call::new(&wanted.params) };
    if let Some((key, credential)) = &wanted.auth {
        call.auth =
            Some(Auth { scheme: &app.auth_method(key).ok_or("no such auth method")?.scheme, credential });
    }
    let request = app.action(&wanted.action).ok_or("no such action")?.request(&call)?;
    let headers = request
        .headers
        .iter()
        .map(|(name, value)| (name.as_str(), String::from_utf8_lossy(value.as_bytes())));
    Ok(json!({
        "method": request.method.as_str(),
        "url": request.url.as_str(),
        "headers": headers.collect::<Value>(),
        "body": BASE64_STANDARD.encode(&request.body),
    }))
}
