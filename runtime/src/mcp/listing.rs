//! `tools/list`: entries are made once as bytes, and a listing joins those that its caller sees.

use std::sync::{Arc, Mutex, PoisonError};

use bytes::Bytes;
use serde_json::{Value, json};
use toolspec_contract::{ListedTool, schema};

use super::Revision;
use super::rpc::{Answer, RpcError};
use crate::api::Output;
use crate::context::Call;
use crate::engine::Endpoint;
use crate::json;
use crate::tool::Tool;

/// The key under which legacy clients get an output that is not an object.
pub(super) const WRAPPER: &str = "result";

/// A tool's entry, for each era.
pub(crate) struct Entries {
    modern: Bytes,
    /// Where it differs.
    legacy: Option<Bytes>,
}

impl Entries {
    pub fn new(mut tool: ListedTool, output: Output) -> Self {
        let modern = json::to_bytes(&tool).into();
        let legacy =
            tool.output_schema.take().filter(|_| matches!(output, Output::Value(_))).map(|mut inner| {
                schema::rebase(&mut inner, &format!("/properties/{WRAPPER}"));
                tool.output_schema = Some(
                    json!({ "type": "object", "properties": { WRAPPER: inner }, "required": [WRAPPER] }),
                );
                json::to_bytes(&tool).into()
            });
        Self { modern, legacy }
    }

    fn of(&self, revision: Revision) -> &Bytes {
        self.legacy.as_ref().filter(|_| !revision.is_modern()).unwrap_or(&self.modern)
    }
}

/// A surface's last listing. The next is nearly always of the same entries, and is then sent uncopied.
#[derive(Default)]
pub(super) struct LastListing(Mutex<Arc<Joined>>);

#[derive(Default)]
struct Joined {
    /// Held so that no other entry can come to have one of their addresses.
    entries: Vec<Bytes>,
    text: Bytes,
}

impl LastListing {
    fn join<'a>(&self, entries: impl Iterator<Item = &'a Bytes> + Clone) -> Bytes {
        let lock = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let last = lock().clone();
        if entries.clone().map(|entry| entry.as_ptr()).eq(last.entries.iter().map(|entry| entry.as_ptr())) {
            return last.text.clone();
        }
        let entries: Vec<Bytes> = entries.cloned().collect();
        let text = Bytes::from(entries.join(&b','));
        *lock() = Arc::new(Joined { entries, text: text.clone() });
        text
    }
}

pub(super) async fn list(
    call: &Arc<Call>,
    endpoint: &Endpoint,
    id: &Value,
    revision: Revision,
) -> Result<Answer, RpcError> {
    let (profile, stamp) = (endpoint.surface.arguments.profile, &endpoint.stamp);
    let join = |tools: &[&Tool]| {
        stamp.last_listing.join(tools.iter().map(|tool| tool.entries(profile).of(revision)))
    };
    let entries = call.engine.visible(call, endpoint, join).await?;
    let mut entries_at = 0;
    let answer = Answer::result(id, 0, |out| {
        out.extend_from_slice(br#"{"tools":["#);
        entries_at = out.len();
        out.push(b']');
        if revision.is_modern() {
            // Members come and go, and we tell no one, so a surface that has them must be asked each time.
            let fresh_for: &[u8] = if endpoint.surface.families.is_empty() { b"60000" } else { b"0" };
            out.extend_from_slice(br#","cacheScope":"private","ttlMs":"#);
            out.extend_from_slice(fresh_for);
        }
        stamp.close(out, revision);
    });
    Ok(answer.inserting(entries_at, entries))
}
