//! Suggesting values for an argument of a prompt or a resource template.

use serde_json::{Value, json};

use super::rpc::RpcError;
use super::{Answer, Exchange, invalid_params, prompts};
use crate::wiring::{Offered, Reply};
use crate::{Completing, Map, failure};

/// The most values that the protocol allows in one result.
const MAX_VALUES: usize = 100;

pub(super) async fn complete(exchange: &Exchange<'_>) -> Result<Answer, RpcError> {
    let Exchange { call, endpoint, request, .. } = exchange;
    let params = &request.params;
    let [target, argument, context] = [&params.reference, &params.argument, &params.context]
        .map(|part| part.as_deref().unwrap_or(&Value::Null));
    let (tool, completers) = match target["type"].as_str() {
        Some("ref/prompt") => {
            prompts::named(exchange, &target["name"]).map(|one| (&one.tool, one.declared.completers))?
        }
        Some("ref/resource") => {
            let found =
                endpoint.resources.iter().map(|one| &one.offer).find(|one| target["uri"] == one.declared.uri);
            found.map(|one| (&one.tool, one.declared.completers)).ok_or_else(|| {
                invalid_params("params.ref.uri must be a template from resources/templates/list.")
            })?
        }
        _ => return Err(invalid_params("params.ref must be of the type ref/prompt or ref/resource.")),
    };
    tool.permits(&*call.caller).map_err(|denial| RpcError::of_handler(tool.refusal(denial)))?;
    let (Some(name), Some(typed)) = (argument["name"].as_str(), argument["value"].as_str()) else {
        return Err(invalid_params("params.argument must have a name and a value, both text."));
    };
    let Some(schema) = tool.input().schema()["properties"].get(name) else {
        return Err(invalid_params(format!("{} has no argument {name:.100}.", tool.name)));
    };
    let mut values = match completers.iter().find(|(completed, _)| *completed == name) {
        Some(&(_, position)) => {
            let given =
                context["arguments"].as_object().into_iter().flatten().filter(|(_, value)| value.is_string());
            let given: Value = given.map(|(key, value)| (key.clone(), value.clone())).collect();
            let input = json!({ "typed": typed, "given": given });
            match call.engine.assist(call, tool, position, input).await.map_err(RpcError::of_handler)? {
                Reply::Offered(Offered::Suggestions(values)) => values,
                _ => unreachable!("a completer suggests"),
            }
        }
        None => Completing { typed: typed.to_owned(), given: Map::new() }.among(choices(schema)),
    };
    let total = values.len();
    values.truncate(MAX_VALUES);
    Ok(exchange.result(
        &json!({ "completion": { "values": values, "total": total, "hasMore": total > MAX_VALUES } }),
    ))
}

/// The values of an enum or a boolean.
fn choices(schema: &Value) -> Vec<String> {
    match &schema["enum"] {
        Value::Array(values) => {
            values.iter().filter(|value| !value.is_null()).map(failure::in_words).collect()
        }
        _ if schema["type"] == "boolean" => vec![true.to_string(), false.to_string()],
        _ => Vec::new(),
    }
}
