//! Safe, distinct keys for actions and for their parameters.

use std::collections::{HashMap, HashSet};

use sha2::{Digest, Sha256};
use toolspec_server_action::{ActionKey, Location, Param};

use crate::operation::Operation;

/// A key depends on its own operation alone, so that adding another changes no ref. Operations
/// that share an id all lose it: otherwise a reordering would hand one's key to another.
pub(crate) fn of_actions(operations: &[Operation<'_>]) -> Vec<ActionKey> {
    let mut uses = HashMap::<_, usize>::new();
    for id in operations.iter().filter_map(Operation::id) {
        *uses.entry(id).or_default() += 1;
    }
    let mut made = HashSet::new();
    let key_of = |operation: &Operation<'_>| {
        let unique = operation.id().filter(|id| uses[id] == 1);
        if let Some(key) = unique.and_then(|id| ActionKey::try_from(id.to_owned()).ok()) {
            return key;
        }
        let name = operation.name();
        let stem = stem(operation.id().unwrap_or(&name.to_lowercase()), ActionKey::MAX_LEN - 7);
        let mut digest = Sha256::digest(unique.unwrap_or(&name));
        loop {
            let key = format!("{stem}_{:02x}{:02x}{:02x}", digest[0], digest[1], digest[2]);
            if !uses.contains_key(key.as_str()) && made.insert(key.clone()) {
                return key.try_into().expect("a stem and a digest have only a key's characters");
            }
            digest = Sha256::digest(digest);
        }
    };
    operations.iter().map(key_of).collect()
}

/// A name that is safe as it stands goes to its first claimant: path, query, header, cookie, body.
pub(crate) fn assign<'a>(params: impl Iterator<Item = &'a mut Param>) {
    let mut params: Vec<_> = params.collect();
    params.sort_by_key(|param| param.location);
    let mut taken = HashSet::new();
    params.retain(|param| !(ActionKey::admits(&param.name) && taken.insert(param.name.clone())));
    for param in params {
        let spelled =
            param.name.replace("<=", "_lte").replace(">=", "_gte").replace('<', "_lt").replace('>', "_gt");
        let stem = stem(&spelled, ActionKey::MAX_LEN - 12);
        let place = match param.location {
            Location::Path => "path",
            Location::Query => "query",
            Location::Header => "header",
            Location::Cookie => "cookie",
            Location::Field => "body",
            Location::Body => "request",
        };
        let numbered = (2..).map(|n| format!("{place}_{stem}_{n}"));
        let mut candidates = [stem.clone(), format!("{place}_{stem}")].into_iter().chain(numbered);
        param.key = candidates.find(|key| taken.insert(key.clone())).unwrap_or_default();
    }
}

/// The safe runs of `text`, joined by underscores.
pub(crate) fn stem(text: &str, max: usize) -> String {
    let runs = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '-').filter(|run| !run.is_empty());
    let mut stem = runs.take(max).collect::<Vec<_>>().join("_");
    stem.truncate(max);
    if stem.is_empty() { "value".to_owned() } else { stem }
}
