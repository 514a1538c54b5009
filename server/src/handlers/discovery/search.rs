//! The result of `w6w_search_capabilities`.

use toolspec_api::discovery::*;
use toolspec_server_calls::RefKind;
use toolspec_server_capabilities::{self as capabilities, Found, Hit, Next, Search};

use super::health;
use crate::handlers::shapes::{annotations, app_name, candidate, health_state, kind, same_variants};

same_variants!(ref_kind: Kind => RefKind, Action | Function | Endpoint | Workflow);
same_variants!(tier: capabilities::Tier => Tier, Ready | Degraded | Unconnected | Unentitled);

pub(super) fn from_api(input: SearchCapabilities) -> Search {
    Search {
        query: input.query,
        kinds: input.kinds.into_iter().flatten().map(ref_kind).collect(),
        category: input.category,
        include_unavailable: input.include_unavailable,
        limit: input.limit as usize,
    }
}

pub(super) fn to_api(search: Search, Found { hits, total }: Found) -> SearchCapabilitiesOutput {
    let truncated = total > hits.len();
    let cut = format!("These are the best {} of {total} matches. Add words, or raise `limit`.", hits.len());
    let next_actions = match hits.first() {
        Some(best) => vec![next_action(best)],
        None => {
            let is_filtered =
                !search.kinds.is_empty() || search.category.is_some() || !search.include_unavailable;
            let advice = [
                Some("Search again in other words. Synonyms are not matched."),
                is_filtered.then_some("Search again without `kinds`, `category` and `includeUnavailable`."),
                Some("Call w6w_list_apps, then w6w_describe with `app:APP` for an app's actions."),
            ];
            advice.into_iter().flatten().map(Into::into).collect()
        }
    };
    SearchCapabilitiesOutput {
        outcome: if hits.is_empty() { SearchOutcome::None } else { SearchOutcome::Matched },
        query: search.query,
        results: hits.into_iter().map(capability).collect(),
        truncated,
        notes: truncated.then_some(cut).into_iter().collect(),
        next_actions,
    }
}

fn capability(hit: Hit) -> Capability {
    let next_action = next_action(&hit);
    let is_degraded = hit.tier == capabilities::Tier::Degraded;
    Capability {
        tier: tier(hit.tier),
        kind: kind(hit.kind),
        r#ref: (hit.next == Next::Invoke).then(|| hit.reference.into()),
        title: hit.title,
        description: hit.description,
        app: hit.app.as_deref().map(app_name),
        r#async: hit.is_async,
        annotations: annotations(hit.hints),
        connections: hit.connections.into_iter().map(candidate).collect(),
        next_action,
        health: hit.health.map(|health| Trouble {
            state: health_state(health.calls.state),
            calls: health.calls.calls,
            errors: health.calls.errors,
            vendor: health::vendor(health.vendor),
        }),
        alternatives: is_degraded.then(|| hit.alternatives.into_iter().map(capability).collect()),
    }
}

fn next_action(hit: &Hit) -> String {
    let reference = &hit.reference;
    match (hit.next, &hit.app) {
        (Next::Invoke, _) => {
            format!("Call w6w_invoke with the ref {reference}. w6w_describe shows its inputs.")
        }
        (Next::ChooseConnection, _) => "Call w6w_invoke with the ref of one of its connections.".to_owned(),
        (Next::Connect, Some(app)) => {
            format!("Call w6w_connect_app with the appId {}. Once it is connected, run {reference}.", app.id)
        }
        (Next::AskAdministrator, _) => {
            "Ask an administrator to admit its app in your role's policy.".to_owned()
        }
        (Next::SetTarget | Next::Connect, _) => {
            format!("Call w6w_describe with the ref {reference} to see what it lacks.")
        }
    }
}
