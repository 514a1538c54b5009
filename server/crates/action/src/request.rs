//! Building the request of a call: parameters first, then overrides, and auth last.

mod body;
mod draft;
mod fault;
mod style;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use toolspec_server_egress::{HeaderName, Method, Request, header};

use self::draft::Draft;
pub use self::fault::{ParamFault, RequestError};
use crate::{Action, Auth, BaseUrl, BodyFormat, HttpMethod, Location, Param, Style};

/// Everything that one call adds to its action.
#[derive(Debug, Clone, Copy)]
pub struct Call<'a> {
    /// The arguments, by their keys.
    pub params: &'a Map<String, Value>,
    /// The app's base URL, if it has one.
    pub base_url: Option<&'a BaseUrl>,
    /// Detail that the action doesn't declare.
    pub overrides: Option<&'a Overrides>,
    /// The connection's credential.
    pub auth: Option<Auth<'a>>,
    /// Sent as `Idempotency-Key`, unless the caller gave that header.
    pub idempotency_key: Option<&'a str>,
}

impl<'a> Call<'a> {
    /// A call with these arguments and nothing else.
    pub fn new(params: &'a Map<String, Value>) -> Self {
        Self { params, base_url: None, overrides: None, auth: None, idempotency_key: None }
    }
}

/// Request detail under HTTP names, merged over the parameters. Objects merge deeply.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Overrides {
    /// Merged into the body. A null inside it is sent as a null.
    pub body: Option<Value>,
    /// Merged into the query. A null removes its key.
    pub query: Map<String, Value>,
    /// Merged into the headers. A null removes its header.
    pub headers: Map<String, Value>,
}

/// Whether a header frames the request or could change its host, path or method, and so is neither
/// a parameter nor an override.
pub fn is_reserved_header(name: &HeaderName) -> bool {
    const RESERVED: &str = "host content-length transfer-encoding connection upgrade te trailer expect \
        accept-encoding proxy-authorization forwarded x-forwarded-host x-original-url x-rewrite-url \
        x-http-method x-http-method-override x-method-override";
    RESERVED.split(' ').any(|reserved| reserved == name.as_str())
}

impl Action {
    /// The request for one call. Types aren't checked, but every missing, undeclared or unsendable
    /// parameter is named in the error.
    pub fn request(&self, call: &Call<'_>) -> Result<Request, RequestError> {
        let route = &self.route;
        let base = BaseUrl::choose(call.base_url, route.server.as_deref()).ok_or(RequestError::NoBaseUrl)?;
        let mut draft = Draft::new(self);
        let mut faults: Vec<_> = call.params.keys().filter_map(|key| self.undeclared(key)).collect();

        let has_fields =
            self.params.iter().any(|p| p.location == Location::Field && call.params.contains_key(&p.key));
        let requires = route.body.as_ref().filter(|_| has_fields).map_or(&[][..], |body| &body.requires);
        for param in &self.params {
            match self.argument(param, call.params) {
                Some(value) => {
                    let unsendable = draft.place(param, value).err();
                    faults
                        .extend(unsendable.map(|why| ParamFault::Unsendable { key: param.key.clone(), why }));
                }
                None if param.required || requires.contains(&param.key) => {
                    faults.push(ParamFault::Missing { key: param.key.clone() });
                }
                None => {}
            }
        }
        if let Some(overrides) = call.overrides {
            faults.extend(draft.merge(overrides));
        }
        if !faults.is_empty() {
            return Err(RequestError::Params(faults));
        }

        let mut request = Request::new(route.method.into(), base.as_url().clone());
        request.idempotent = self.idempotent;
        draft.finish(call.auth, &mut request)?;
        let defaults = [
            (header::ACCEPT, route.accept.as_deref()),
            (HeaderName::from_static("idempotency-key"), call.idempotency_key),
        ];
        for (name, value) in defaults {
            if let Some(value) = value.and_then(|value| value.parse().ok()) {
                request.headers.entry(name).or_insert(value);
            }
        }
        Ok(request)
    }

    /// Only JSON can say null; anywhere else a null counts as absent.
    fn argument<'a>(&self, param: &'a Param, params: &'a Map<String, Value>) -> Option<&'a Value> {
        let in_json = matches!(param.location, Location::Field | Location::Body)
            && self.route.body.as_ref().is_some_and(|body| body.format == BodyFormat::Json);
        let keeps_null = in_json && param.style != Style::File;
        params.get(&param.key).filter(|value| keeps_null || !value.is_null()).or(param.fallback.as_ref())
    }

    fn undeclared(&self, key: &str) -> Option<ParamFault> {
        if self.params.iter().any(|param| param.key == key) {
            return None;
        }
        let key: String = key.chars().take(100).collect();
        if self.route.credential_slots.iter().any(|slot| slot.name == key) {
            return Some(ParamFault::Unsendable { key, why: "is filled from the connection; leave it out" });
        }
        let likeness = |param: &Param| {
            if param.name == key { 2.0 } else { strsim::jaro(&param.key.to_lowercase(), &key.to_lowercase()) }
        };
        let scored = self.params.iter().map(|param| (likeness(param), param));
        let nearest = scored.filter(|(score, _)| *score > 0.7).max_by(|a, b| a.0.total_cmp(&b.0));
        Some(ParamFault::Undeclared { suggestion: nearest.map(|(_, param)| param.key.clone()), key })
    }
}

impl From<HttpMethod> for Method {
    fn from(method: HttpMethod) -> Self {
        match method {
            HttpMethod::Get => Self::GET,
            HttpMethod::Head => Self::HEAD,
            HttpMethod::Options => Self::OPTIONS,
            HttpMethod::Post => Self::POST,
            HttpMethod::Put => Self::PUT,
            HttpMethod::Patch => Self::PATCH,
            HttpMethod::Delete => Self::DELETE,
        }
    }
}
