//! Telling a client where to get a token: the metadata of RFC 9728, and the challenge that points to it.

use std::collections::BTreeSet;

use axum::http::header::WWW_AUTHENTICATE;
use axum::http::{HeaderValue, StatusCode};
use axum::response::Response;
use serde_json::json;
use toolspec_contract::{Scope, Scopes};

use crate::api::{Api, Behavior, Surface};

const WELL_KNOWN: &str = "/.well-known/oauth-protected-resource";

/// A server as OAuth sees it: its URL, and who issues tokens for it. Each surface is a resource of its own,
/// which asks for the scopes of what it lists.
#[derive(Clone, Debug)]
pub struct ProtectedResource {
    url: String,
    issuer: String,
    /// Further scopes, each for one surface or for all.
    further: Vec<(Option<&'static str>, Scope)>,
}

impl ProtectedResource {
    /// `url` is where clients reach the server, without any surface's path.
    pub fn new(url: &str, issuer: &str) -> Self {
        Self { url: url.trim_end_matches('/').to_owned(), issuer: issuer.to_owned(), further: Vec::new() }
    }

    /// Also has clients ask for these scopes: at the surface with this key, or with `None` at all.
    #[must_use]
    pub fn ask_for(mut self, surface: Option<&'static str>, scopes: &Scopes) -> Self {
        self.further.extend(scopes.iter().map(|scope| (surface, scope.clone())));
        self
    }

    /// Whether a token's `audience` is the whole server, or else `surface`.
    pub fn is_named(&self, audience: &str, surface: Option<&Surface>) -> bool {
        audience.split_at_checked(self.url.len()).is_some_and(|(url, path)| {
            url == self.url
                && (matches!(path, "" | "/") || surface.is_some_and(|surface| surface.path == path))
        })
    }

    /// The path and the text of each document: the whole server's, and each surface's.
    pub(super) fn documents(&self, api: &'static Api) -> impl Iterator<Item = (String, String)> {
        // A surface at the root has the whole server's URL, and so its document.
        let surfaces = api.surfaces.iter().filter(|surface| surface.path != "/");
        surfaces.map(Some).chain([None]).map(move |surface| {
            let path = path_of(surface);
            let mut document = json!({
                "resource": format!("{}{path}", self.url),
                "authorization_servers": [self.issuer],
                "bearer_methods_supported": ["header"],
            });
            // RFC 9728, section 3.2: a parameter with no values must be left out.
            let scopes = self.scopes(api, surface);
            if !scopes.is_empty() {
                document["scopes_supported"] = scopes.into();
            }
            if let Some(surface) = surface {
                document["resource_name"] = surface.name.into();
            }
            (format!("{WELL_KNOWN}{path}"), document.to_string())
        })
    }

    /// Adds to a refusal's challenge where the metadata is, and to a 401 which scopes to ask for.
    pub(super) fn complete(&self, response: &mut Response, api: &'static Api, surface: Option<&Surface>) {
        let Some(Ok(begun)) = response.headers().get(WWW_AUTHENTICATE).map(HeaderValue::to_str) else {
            return;
        };
        let mut challenge =
            format!(r#"{begun}, resource_metadata="{}{WELL_KNOWN}{}""#, self.url, path_of(surface));
        if response.status() == StatusCode::UNAUTHORIZED {
            let scopes = self.scopes(api, surface).join(" ");
            challenge.extend((!scopes.is_empty()).then(|| format!(r#", scope="{scopes}""#)));
        }
        if let Ok(challenge) = challenge.try_into() {
            response.headers_mut().insert(WWW_AUTHENTICATE, challenge);
        }
    }

    /// A listing hides what a token's scopes do not cover, so a client would never learn to ask for more.
    fn scopes(&self, api: &'static Api, surface: Option<&Surface>) -> Vec<&str> {
        let resources = api.resources.iter().copied().flatten().map(|one| &one.operation.behavior);
        let prompts = api.prompts.iter().copied().flatten().map(|one| &one.operation.behavior);
        let needs = needed(api.operations().map(|one| &one.behavior), surface.map(|own| own.tools))
            .chain(needed(api.families.iter().map(|one| &one.behavior), surface.map(|own| own.families)))
            .chain(needed(resources, surface.map(|own| own.resources)))
            .chain(needed(prompts, surface.map(|own| own.prompts)));
        let is_here = |key: Option<&str>| key.zip(surface).is_none_or(|(key, surface)| key == surface.key);
        let further = self.further.iter().filter(|(key, _)| is_here(*key)).map(|(_, scope)| scope.as_str());
        let asked: BTreeSet<&str> = further.chain(needs.map(|scope| &**scope)).collect();
        asked.into_iter().collect()
    }
}

/// The scopes of those of `all` that stand at the `listed` positions, or of every one.
fn needed(
    all: impl Iterator<Item = &'static Behavior>,
    listed: Option<&[usize]>,
) -> impl Iterator<Item = &'static &'static str> {
    all.enumerate()
        .filter(move |(at, _)| listed.is_none_or(|own| own.contains(at)))
        .flat_map(|(_, one)| one.scopes)
}

fn path_of(surface: Option<&Surface>) -> &'static str {
    surface.map(|surface| surface.path).filter(|path| *path != "/").unwrap_or_default()
}
