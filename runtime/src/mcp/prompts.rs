//! Listing and getting prompts.

use serde_json::{Value, json};
use toolspec_contract::ListedPrompt;

use super::rpc::RpcError;
use super::{Answer, Exchange, invalid_params, paging, result};
use crate::api::ArgumentPolicy;
use crate::catalog::{self, Prompt};
use crate::wiring::{Offered, Reply};
use crate::{Content, PromptMessage, json};

fn entry(prompt: &Prompt) -> ListedPrompt {
    let operation = &prompt.declared.operation;
    ListedPrompt::new(catalog::heading(operation), &json::parse_own(operation.input))
}

pub(super) fn list(exchange: &Exchange<'_>) -> Result<Answer, RpcError> {
    let seen = exchange.endpoint.prompts.iter().filter(|one| exchange.may_use(&one.tool));
    paging::answer(exchange, "prompts", seen.map(|one| json!(entry(one))).collect())
}

pub(super) fn named<'a>(exchange: &Exchange<'a>, name: &Value) -> Result<&'a Prompt, RpcError> {
    let name = name.as_str().ok_or_else(|| invalid_params("The request must have the name of a prompt."))?;
    exchange.endpoint.prompts.iter().map(|one| &**one).find(|one| one.tool.name == name).ok_or_else(|| {
        invalid_params(format!("There is no prompt {name:.100}. Call prompts/list for the ones that exist."))
    })
}

pub(super) async fn get(exchange: &Exchange<'_>, mut arguments: Value) -> Result<Answer, RpcError> {
    let prompt = named(exchange, &exchange.request.params.name)?;
    // A client sends a field that the user left blank as empty text.
    if let Value::Object(given) = &mut arguments {
        let declared = entry(prompt).arguments;
        given.retain(|key, value| {
            *value != "" || !declared.iter().any(|one| one.name == *key && !one.required)
        });
    }
    let messages = match exchange.run(&prompt.tool, arguments, &ArgumentPolicy::DEFAULT).await {
        Err(answer) => return Ok(answer),
        Ok(outcome) => match outcome.map_err(RpcError::of_handler)? {
            Reply::Text(text) => vec![PromptMessage::User(Content::Text(text))],
            Reply::Offered(Offered::Messages(messages)) => messages,
            _ => unreachable!("a prompt gives messages"),
        },
    };
    let message = |message: &PromptMessage| {
        let (role, content) = match message {
            PromptMessage::User(content) => ("user", content),
            PromptMessage::Assistant(content) => ("assistant", content),
        };
        json!({ "role": role, "content": result::block(content, exchange.revision.has_resource_links()) })
    };
    let mut result = json!({ "messages": messages.iter().map(message).collect::<Vec<_>>() });
    if let Some(description) = prompt.declared.operation.description {
        result["description"] = description.into();
    }
    Ok(exchange.result(&result))
}
