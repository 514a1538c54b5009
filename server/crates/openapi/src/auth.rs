//! Security schemes as auth methods, and the parameters that carry a credential.

use std::collections::HashSet;

use serde_json::Value;
use toolspec_server_action::{AuthMethod, AuthScheme, BaseUrl, KeyLocation, Location};

use crate::document::{Document, Node};
use crate::operation::Operation;
use crate::{Note, NoteKind, Options};

const TOKEN_NAMES: [&str; 5] = ["token", "access_token", "auth_token", "api_key", "apikey"];

pub(crate) fn methods(
    document: Document<'_>,
    operations: &[Operation<'_>],
    options: &Options,
    notes: &mut Vec<Note>,
) -> Vec<AuthMethod> {
    let root = document.root;
    let declared = if document.is_swagger {
        &root["securityDefinitions"]
    } else {
        &root["components"]["securitySchemes"]
    };
    let base =
        BaseUrl::choose(options.base_url.as_ref(), operations.first().and_then(Operation::server).as_deref());
    let mut methods = Vec::new();
    for (key, node) in declared.entries() {
        let mut note =
            |message| notes.push(Note::new(NoteKind::Auth, format!("security scheme {key}"), message));
        let read = document.resolve(node).and_then(|node| Ok((node, schemes(node, base.as_ref())?)));
        let (node, mut schemes) = match read {
            Ok(read) => read,
            Err(why) => {
                note(format!("left out: {why}"));
                continue;
            }
        };
        if schemes.is_empty() {
            note(
                "has no authorization code or client credentials flow with usable URLs, so it takes a token"
                    .into(),
            );
            schemes.push(AuthScheme::Bearer);
        }
        for (scheme, suffix) in schemes.into_iter().zip(["", "_client_credentials"]) {
            let description = node["description"].prose(600);
            methods.push(AuthMethod { description, ..AuthMethod::new(format!("{key}{suffix}"), scheme) });
        }
    }
    methods.retain(|method| options.auth.iter().all(|added| added.key != method.key));
    methods.extend(options.auth.iter().cloned());

    let is_authorization =
        |node: &Value| node["in"] == "header" && node["name"].prose(20).eq_ignore_ascii_case("authorization");
    if methods.is_empty() && operations.iter().flat_map(Operation::parameters).flatten().any(is_authorization)
    {
        let scheme = AuthScheme::ApiKey {
            name: "Authorization".into(),
            location: KeyLocation::Header,
            prefix: String::new(),
        };
        methods.push(AuthMethod::new("authorization", scheme));
        notes.push(Note::new(
            NoteKind::Auth,
            "security",
            "none is declared, so the Authorization header became an API key",
        ));
    }
    methods
}

/// Empty for a way of getting a bearer token that the server can't follow by itself.
fn schemes(node: &Value, base: Option<&BaseUrl>) -> Result<Vec<AuthScheme>, String> {
    let lower = |field: &str| node[field].prose(40).to_lowercase();
    let scheme = match (lower("type").as_str(), lower("scheme").as_str()) {
        ("basic", _) | ("http", "basic") => AuthScheme::Basic,
        ("http", "bearer") => AuthScheme::Bearer,
        ("http", other) => return Err(format!("HTTP {other} authentication is not supported")),
        ("apikey", _) => {
            let location = serde_json::from_value(lower("in").into()).ok();
            let name = Some(node["name"].prose(200)).filter(|name| !name.is_empty());
            let (name, location) = name.zip(location).ok_or("an API key needs a `name` and an `in`")?;
            AuthScheme::ApiKey { name, location, prefix: String::new() }
        }
        ("oauth2" | "openidconnect", _) => return Ok(flows(node, base)),
        (other, _) => return Err(format!("the type `{other}` is not supported")),
    };
    Ok(vec![scheme])
}

fn flows(node: &Value, base: Option<&BaseUrl>) -> Vec<AuthScheme> {
    let flow = |name: &str, swagger_name: &str| {
        node["flows"].get(name).or((node["flow"] == swagger_name).then_some(node))
    };
    let scopes = |flow: &Value| flow["scopes"].entries().map(|(scope, _)| scope.clone()).collect();
    // A person's browser is sent to these, so nothing but HTTP will do.
    let url = |flow: &Value, field: &str| {
        let text = flow[field].as_str().filter(|text| !text.is_empty())?;
        let url = text.parse().ok().or_else(|| base?.as_url().join(text).ok())?;
        matches!(url.scheme(), "http" | "https").then(|| url.to_string())
    };
    let code = flow("authorizationCode", "accessCode").and_then(|flow| {
        Some(AuthScheme::Oauth2Code {
            authorization_url: url(flow, "authorizationUrl")?,
            token_url: url(flow, "tokenUrl")?,
            refresh_url: url(flow, "refreshUrl"),
            scopes: scopes(flow),
        })
    });
    let client = flow("clientCredentials", "application").and_then(|flow| {
        Some(AuthScheme::Oauth2ClientCredentials { token_url: url(flow, "tokenUrl")?, scopes: scopes(flow) })
    });
    code.into_iter().chain(client).collect()
}

/// How a parameter relates to the credential.
#[derive(PartialEq)]
pub(crate) enum Carrier {
    /// It is where an auth method puts the credential anyway.
    Scheme,
    /// It wants the token as well.
    Slot,
}

pub(crate) struct Carriers {
    schemes: HashSet<(Location, String)>,
    slots: Vec<String>,
    /// A detected name isn't trusted in a JSON body, where `token` is more often data.
    pub(crate) in_json: bool,
}

impl Carriers {
    pub(crate) fn new(methods: &[AuthMethod], operations: &[Operation<'_>], options: &Options) -> Self {
        let place = |method: &AuthMethod| match &method.scheme {
            AuthScheme::ApiKey { name, location, .. } => ((*location).into(), name.to_lowercase()),
            _ => (Location::Header, "authorization".to_owned()),
        };
        let has_token = methods.iter().any(|method| method.scheme != AuthScheme::Basic);
        let slots = match &options.credential_params {
            Some(names) => names.clone(),
            None if has_token => detect(operations),
            None => Vec::new(),
        };
        Self {
            schemes: methods.iter().map(place).collect(),
            slots,
            in_json: options.credential_params.is_some(),
        }
    }

    pub(crate) fn of(&self, name: &str, location: Location) -> Option<Carrier> {
        if self.schemes.contains(&(location, name.to_lowercase())) {
            return Some(Carrier::Scheme);
        }
        let can_carry = !matches!(location, Location::Path | Location::Body);
        (can_carry && self.slots.iter().any(|slot| slot.eq_ignore_ascii_case(name))).then_some(Carrier::Slot)
    }
}

/// `token` is also a name for cursors and invitations. It is the credential only if most operations
/// take it and the document describes it as one, or requires it of several.
fn detect(operations: &[Operation<'_>]) -> Vec<String> {
    let mut seen = TOKEN_NAMES.map(|name| (name, 0, 0, false));
    for node in
        operations.iter().flat_map(Operation::parameters).flatten().filter(|node| node["in"] != "path")
    {
        let name = node["name"].prose(20).to_lowercase();
        if let Some((_, uses, required, described)) = seen.iter_mut().find(|(known, ..)| *known == name) {
            let description = node["description"].prose(200).to_lowercase();
            *uses += 1;
            *required += usize::from(node["required"].is_on());
            *described |= ["auth", "access token", "api key", "api token"]
                .iter()
                .any(|hint| description.contains(hint));
        }
    }
    let carried = seen.into_iter().filter(|(_, uses, required, described)| {
        2 * uses > operations.len() && (*described || *required >= 2)
    });
    carried.map(|(name, ..)| name.to_owned()).collect()
}
