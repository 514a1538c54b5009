//! What a redirect takes along.

use bytes::Bytes;
use http::{HeaderName, Method, header};
use url::{Url, form_urlencoded};

use crate::{Request, Response};

/// Any header can be an API key, so the ones that may leave the origin are listed, not the others.
const HARMLESS: [HeaderName; 4] =
    [header::ACCEPT, header::ACCEPT_LANGUAGE, header::RANGE, header::USER_AGENT];

/// The request that `response` redirects to, or `None` if the response is the answer.
pub(crate) fn follow(request: &Request, response: &Response) -> Option<Request> {
    let becomes_get = match response.status.as_u16() {
        301 | 302 => request.method == Method::POST,
        303 => request.method != Method::HEAD,
        307 | 308 => false,
        _ => return None,
    };
    // A moved POST that became a GET would answer 200 without having done anything.
    if becomes_get && response.status == 301 {
        return None;
    }
    let location = std::str::from_utf8(response.headers.get(header::LOCATION)?.as_bytes()).ok()?;
    let mut next = Request { url: request.url.join(location).ok()?, ..request.clone() };
    if becomes_get {
        next.method = Method::GET;
        next.body = Bytes::new();
        next.headers.remove(header::CONTENT_TYPE);
    }
    if !is_same_party(&request.url, &next.url) {
        // A body can hold a credential too, and the request means nothing without it.
        if !next.body.is_empty() {
            return None;
        }
        let harmless = next.headers.iter().filter(|(name, _)| HARMLESS.contains(name));
        next.headers = harmless.map(|(name, value)| (name.clone(), value.clone())).collect();
        remove_secrets(&mut next.url, &request.query_secrets);
    }
    Some(next)
}

fn is_same_party(from: &Url, to: &Url) -> bool {
    let is_upgrade = (from.scheme(), from.port(), to.scheme(), to.port()) == ("http", None, "https", None);
    from.origin() == to.origin() || (is_upgrade && from.host() == to.host())
}

/// The other pairs keep their exact spelling, which a signed URL depends on.
fn remove_secrets(url: &mut Url, secrets: &[String]) {
    let Some(query) = url.query() else { return };
    let is_clean = |pair: &&str| {
        let holds = |text: &str| secrets.iter().any(|secret| text.contains(secret.as_str()));
        !holds(pair) && !form_urlencoded::parse(pair.as_bytes()).any(|(_, value)| holds(&value))
    };
    let kept = query.split('&').filter(is_clean).collect::<Vec<_>>().join("&");
    url.set_query(Some(kept.as_str()).filter(|kept| !kept.is_empty()));
}
