//! Listing and reading resources.

use std::sync::Arc;

use serde_json::{Value, json};
use toolspec_contract::{Address, BuiltIn, ListedResource};

use super::rpc::{self, RpcError};
use super::{Answer, Exchange, FIXED_LIST_MS, Outcome, invalid_params, paging, result};
use crate::api::ArgumentPolicy;
use crate::catalog::{self, Resource};
use crate::context::Call;
use crate::engine::Endpoint;
use crate::wiring::{Offered, Reply};
use crate::{Document, Failure, Listed, Object, ResourceBody, json};

/// The size of a page where the surface names none. Only a handler's list can be this long.
const PAGE_SIZE: u32 = 1000;

fn entry(resource: &Resource) -> ListedResource {
    let declared = resource.offer.declared;
    ListedResource {
        address: Address::of(declared.uri),
        heading: catalog::heading(&declared.operation),
        mime_type: declared.mime_type.map(str::to_owned),
        size: None,
        annotations: declared.annotations.map(json::parse_object),
    }
}

/// The entry of one resource of a template, unless it could not be read back.
fn instance(
    resource: &Resource,
    template: &ListedResource,
    listed: Listed<Object>,
) -> Option<ListedResource> {
    let uri = catalog::expand(&resource.template, &listed.input);
    if resource.arguments(&uri).is_none() {
        tracing::warn!(
            "{uri} is left out of the list, since it is not of the form {}",
            resource.offer.declared.uri
        );
        return None;
    }
    let mut entry = ListedResource { address: Address::Uri(uri), size: listed.size, ..template.clone() };
    (entry.heading.name, entry.heading.title) = (listed.name, listed.title);
    entry.heading.description = listed.description.or(entry.heading.description);
    entry.mime_type = listed.mime_type.or(entry.mime_type);
    Some(entry)
}

pub(super) fn templates(exchange: &Exchange<'_>) -> Result<Answer, RpcError> {
    let seen = exchange
        .endpoint
        .resources
        .iter()
        .filter(|one| one.is_template() && exchange.may_use(&one.offer.tool));
    paging::answer(exchange, "resourceTemplates", seen.map(|one| json!(entry(one))).collect())
}

pub(super) async fn list(exchange: &Exchange<'_>) -> Result<Answer, RpcError> {
    let Exchange { call, endpoint, request, .. } = exchange;
    let [first, mut skip] = paging::place(&request.params.cursor)?;
    let mut room = endpoint.surface.page_size.unwrap_or(PAGE_SIZE) as usize;
    let (mut entries, mut next) = (Vec::new(), None);
    for (at, resource) in endpoint.resources.iter().enumerate().skip(first as usize) {
        let (tool, skip) = (&resource.offer.tool, std::mem::take(&mut skip));
        let mut found = match resource.offer.declared.lister {
            _ if !exchange.may_use(tool) => continue,
            None if resource.is_template() => continue,
            None => vec![Some(entry(resource))],
            Some(lister) => {
                // One more than fits shows whether there is another page.
                let window = json!({ "skip": skip, "take": room + 1 });
                let reply =
                    call.engine.assist(call, tool, lister, window).await.map_err(RpcError::of_handler)?;
                let Reply::Offered(Offered::Listed(listed)) = reply else { unreachable!("a lister lists") };
                let template = entry(resource);
                listed.into_iter().take(room + 1).map(|one| instance(resource, &template, one)).collect()
            }
        };
        if found.len() > room {
            found.truncate(room);
            next = Some(paging::cursor(&[at, skip as usize + room]));
        }
        room -= found.len();
        entries.extend(found.into_iter().flatten().map(|one| json!(one)));
        if next.is_some() {
            break;
        }
    }
    let varies = endpoint.resources.iter().any(|one| one.offer.declared.lister.is_some());
    Ok(exchange.list("resources", entries, next, if varies { 0 } else { FIXED_LIST_MS }))
}

pub(super) fn uri<'a>(exchange: &Exchange<'a>) -> Result<&'a str, RpcError> {
    let uri = exchange.request.params.uri.as_deref().and_then(Value::as_str);
    uri.ok_or_else(|| invalid_params("params.uri must be the URI of a resource."))
}

/// The resources that `uri` may be of, each with its arguments. One at exactly that URI comes first,
/// and one that the caller may not read comes last, so that it hides none that the caller is listed.
fn candidates<'a>(call: &Call, endpoint: &'a Endpoint, uri: &str) -> Vec<(&'a Arc<Resource>, Value)> {
    let mut found: Vec<_> =
        endpoint.resources.iter().filter_map(|one| Some((one, one.arguments(uri)?))).collect();
    found.sort_by_key(|(one, _)| (one.offer.tool.permits(&*call.caller).is_err(), one.is_template()));
    found
}

/// Whether a handler has said that it has nothing at a URI, or the URI's values do not fit its input.
fn is_absent(outcome: &Outcome) -> bool {
    match outcome {
        Ok(reply) => matches!(reply, Reply::Offered(Offered::Missing)),
        Err(failure) => failure.status() == 404 || failure.code() == BuiltIn::INVALID_ARGUMENT.code,
    }
}

/// The resource at `uri`, if the caller can read it now.
pub(super) async fn readable(call: &Arc<Call>, endpoint: &Endpoint, uri: &str) -> Option<Arc<Resource>> {
    for (resource, arguments) in candidates(call, endpoint, uri) {
        let outcome = call.engine.run(call, &resource.offer.tool, arguments, &ArgumentPolicy::DEFAULT).await;
        if !is_absent(&outcome) {
            return outcome.is_ok().then(|| resource.clone());
        }
    }
    None
}

pub(super) async fn read(exchange: &Exchange<'_>) -> Result<Answer, RpcError> {
    let uri = uri(exchange)?;
    let mut reason = None;
    for (resource, arguments) in candidates(exchange.call, exchange.endpoint, uri) {
        let outcome = match exchange.run(&resource.offer.tool, arguments, &ArgumentPolicy::DEFAULT).await {
            Ok(outcome) if is_absent(&outcome) => {
                reason = outcome.err().or(reason);
                continue;
            }
            Ok(outcome) => outcome,
            Err(answer) => return Ok(answer),
        };
        let documents: Vec<Document> = match outcome.map_err(RpcError::of_handler)? {
            Reply::Text(text) => vec![ResourceBody::Text(text).into()],
            Reply::Json(text) => vec![ResourceBody::Text(json::as_text(&text).to_owned()).into()],
            Reply::Offered(Offered::Documents(documents)) => documents,
            _ => unreachable!("a resource gives documents"),
        };
        let declared = resource.offer.declared;
        let contents = documents.iter().map(|one| {
            result::document(
                one.uri.as_deref().unwrap_or(uri),
                one.mime_type.as_deref().or(declared.mime_type),
                &one.body,
            )
        });
        // What depends on the client's answers is no answer to the next request for this URI.
        let is_reusable = declared.operation.behavior.asks.is_empty();
        let fresh_for = if is_reusable { declared.cache_seconds.saturating_mul(1000) } else { 0 };
        return Ok(exchange.list("contents", contents.collect(), None, fresh_for));
    }
    Err(not_found(exchange, uri, reason))
}

pub(super) fn not_found(exchange: &Exchange<'_>, uri: &str, reason: Option<Failure>) -> RpcError {
    let code = if exchange.revision.is_modern() { rpc::INVALID_PARAMS } else { rpc::RESOURCE_NOT_FOUND };
    let mut data = reason.as_ref().map(Failure::envelope).unwrap_or_default();
    data.insert("uri".to_owned(), uri.into());
    let why = reason.as_ref().map_or("Call resources/list for the ones that exist.", Failure::message);
    RpcError::new(code, format!("There is no resource {uri:.200}. {why}"))
        .with_data(data.into())
        .with_status(200)
}
