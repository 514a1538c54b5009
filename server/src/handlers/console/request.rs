//! The checks that a console tool makes before it calls a route.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use toolspec::{Effect, RouteMatch, Routes, ToolError, Value};
use toolspec_api::console::RouteCall;

use super::index;

/// What a canonical segment escapes. Braces pass, so that a placeholder left in a path is named as such.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'-')
    .remove(b'.')
    .remove(b'_')
    .remove(b'~')
    .remove(b':')
    .remove(b'@')
    .remove(b'{')
    .remove(b'}');

#[derive(ToolError)]
#[tool_error(api = toolspec_api)]
pub(super) enum Refusal {
    PathNotCanonical,
    RouteNotFound,
    RouteExcluded { route: String },
    WrongTool { route: String, tool: &'static str },
    BodyNotAllowed { route: String },
    PathMismatch { route: String, parameter: &'static str },
}

/// A call that a console tool may make.
pub(super) struct Request {
    pub target: RouteMatch,
    pub query: Vec<(String, String)>,
    pub body: Option<Value>,
}

impl Request {
    /// Checks a call made through the tool for routes with the effect `tool`.
    pub fn check(routes: Routes<'_>, tool: Effect, call: RouteCall) -> Result<Self, Refusal> {
        let segments = segments(&call.path).ok_or(Refusal::PathNotCanonical)?;
        let target = routes.find(&call.method.to_uppercase(), &call.path).ok_or(Refusal::RouteNotFound)?;
        let (operation, declared) = (target.operation(), target.route());
        let route = index::key(declared);
        if !declared.console {
            return Err(Refusal::RouteExcluded { route });
        }
        let owner = match operation.behavior.effect {
            // That tool sends nothing but GET.
            Effect::Read if declared.method == "GET" => Effect::Read,
            Effect::Read | Effect::Write => Effect::Write,
            Effect::Destructive => Effect::Destructive,
        };
        if owner != tool {
            return Err(Refusal::WrongTool { route, tool: name_of(owner) });
        }
        // The field takes any JSON, so the runtime has left an object that came as text unparsed.
        let body = call.body.map(|body| body.as_str().and_then(|text| text.parse().ok()).unwrap_or(body));
        let body =
            body.filter(|body| !body.is_null() && body.as_object().is_none_or(|fields| !fields.is_empty()));
        if body.is_some() && (!declared.takes_body() || index::fields(operation, declared).is_empty()) {
            return Err(Refusal::BodyNotAllowed { route });
        }
        let query = call.query.unwrap_or_default();
        for (pattern, value) in declared.path.split('/').skip(1).zip(&segments) {
            let Some(parameter) = pattern.strip_prefix('{').and_then(|name| name.strip_suffix('}')) else {
                continue;
            };
            let in_body = body.as_ref().and_then(|body| body[parameter].as_str());
            let mut repeats = query.get(parameter).map(String::as_str).into_iter().chain(in_body);
            if value.starts_with(['{', ':']) || repeats.any(|other| other != value) {
                return Err(Refusal::PathMismatch { route, parameter });
            }
        }
        Ok(Self { target, query: query.into_iter().collect(), body })
    }
}

fn name_of(tool: Effect) -> &'static str {
    match tool {
        Effect::Read => "w6w_api_get",
        Effect::Write => "w6w_api_write",
        Effect::Destructive => "w6w_api_delete",
    }
}

/// A path's decoded segments, if no other spelling of it is plainer.
fn segments(path: &str) -> Option<Vec<String>> {
    let decode = |segment: &str| {
        let text = percent_decode_str(segment).decode_utf8().ok()?;
        let is_plain = !matches!(&*text, "" | "." | "..")
            && !text
                .contains(|character: char| matches!(character, '/' | '\\' | '%') || character.is_control())
            && utf8_percent_encode(&text, ESCAPED).to_string().eq_ignore_ascii_case(segment);
        is_plain.then(|| text.into_owned())
    };
    path.strip_prefix('/')?.split('/').map(decode).collect()
}
