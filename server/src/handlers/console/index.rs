//! What the spec says of each route, and the search over that.

use std::cmp::Reverse;

use toolspec::api::{Operation, Route};
use toolspec::{Effect, Map, Value};
use toolspec_api::console::{ApiSearch, RouteAccess, RouteInfo};

use crate::handlers::shapes::same_variants;

const MAX_WORDS: usize = 50;

same_variants!(access: Effect => RouteAccess, Read | Write | Destructive);

/// A route's name, such as `GET /functions/{id}`.
pub(super) fn key(route: &Route) -> String {
    format!("{} {}", route.method, route.path)
}

/// The fields of a route's input that its path does not give.
pub(super) fn fields(operation: &Operation, route: &Route) -> Vec<String> {
    let schema: Value = serde_json::from_str(operation.input).expect("the generator writes JSON");
    let names = schema["properties"].as_object().into_iter().flat_map(|properties| properties.keys());
    names.filter(|name| route.parameters().all(|parameter| parameter != *name)).cloned().collect()
}

pub(super) fn describe(operation: &Operation, route: &Route) -> RouteInfo {
    let any = |names: Vec<String>| Some(names).filter(|names| !names.is_empty());
    let fields = any(fields(operation, route));
    let (query, body_fields) = if route.takes_body() { (None, fields) } else { (fields, None) };
    let body_example = body_fields.as_ref().and_then(|fields| {
        let example = operation.examples.iter().find(|example| example.error != Some("invalid_argument"))?;
        let mut input: Map<Value> = serde_json::from_str(example.input).expect("the generator writes JSON");
        input.retain(|name, _| fields.contains(name));
        Some(input)
    });
    RouteInfo {
        method: route.method.to_owned(),
        path: route.path.to_owned(),
        summary: operation.description.unwrap_or_default().to_owned(),
        access: access(operation.behavior.effect),
        path_params: any(route.parameters().map(Into::into).collect()),
        query,
        body_fields,
        body_example,
    }
}

/// The routes that pass the filters and have the most words of `q`. Those that have them in their key come
/// first.
pub(super) fn search(
    routes: impl Iterator<Item = (&'static Operation, &'static Route)>,
    wanted: &ApiSearch,
) -> Vec<RouteInfo> {
    let text = wanted.q.as_deref().unwrap_or_default().to_lowercase();
    let mut words: Vec<_> = text.split_whitespace().take(MAX_WORDS).collect();
    // A short word, such as "a", is a part of almost any summary.
    if words.iter().any(|word| word.len() > 2) {
        words.retain(|word| word.len() > 2);
    }
    let count = |text: &str| {
        let text = text.to_lowercase();
        words.iter().filter(|word| text.contains(**word)).count()
    };
    let resource = wanted.resource.as_deref().map(|resource| resource.trim_matches('/').to_lowercase());
    let scored: Vec<_> = routes
        .filter(|(operation, _)| {
            wanted.access.is_none_or(|wanted| wanted == access(operation.behavior.effect))
        })
        .filter(|(_, route)| resource.is_none() || route.path.split('/').nth(1) == resource.as_deref())
        .map(|(operation, route)| {
            let summary = operation.description.unwrap_or_default();
            let about = format!("{} {} {summary}", key(route), operation.name);
            (count(&about), operation, route)
        })
        .collect();
    let best = scored.iter().map(|(score, ..)| *score).max().unwrap_or(0).max(words.len().div_ceil(2));
    let mut found: Vec<_> = scored.into_iter().filter(|(score, ..)| *score == best).collect();
    found.sort_by_key(|(.., route)| Reverse(count(&key(route))));
    found.into_iter().map(|(_, operation, route)| describe(operation, route)).collect()
}
