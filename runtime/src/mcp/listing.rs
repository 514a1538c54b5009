//! `tools/list`: entries are made once as bytes, and a listing joins those that its caller sees.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use serde_json::{Value, json};
use toolspec_contract::{ListedTool, schema};

use super::Revision;
use super::rpc::{Answer, RpcError};
use crate::api::Output;
use crate::context::Call;
use crate::engine::Endpoint;
use crate::json;

/// The key under which legacy clients get an output that is not an object.
pub(super) const WRAPPER: &str = "result";

/// A tool's entry, for each era.
pub(crate) struct Entries {
    modern: Box<[u8]>,
    /// Where it differs.
    legacy: Option<Box<[u8]>>,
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

    fn of(&self, revision: Revision) -> &[u8] {
        self.legacy.as_deref().filter(|_| !revision.is_modern()).unwrap_or(&self.modern)
    }
}

pub(super) async fn list(
    call: &Arc<Call>,
    endpoint: &Endpoint,
    id: &Value,
    revision: Revision,
) -> Result<Answer, RpcError> {
    let profile = endpoint.surface.arguments.profile;
    let mut body = Answer::open(id, endpoint.stamp.listing_bytes.load(Ordering::Relaxed));
    body.extend_from_slice(br#"{"tools":["#);
    let append = |tool: &crate::tool::Tool| {
        body.extend_from_slice(tool.entries(profile).of(revision));
        body.push(b',');
    };
    call.engine.visible(call, endpoint, append).await?;
    body.pop_if(|last| *last == b',');
    body.push(b']');
    endpoint.stamp.listing_bytes.store(body.len(), Ordering::Relaxed);
    if revision.is_modern() {
        // Members come and go, and we tell no one, so a surface that has them must be asked each time.
        let fresh_for: &[u8] = if endpoint.surface.families.is_empty() { b"60000" } else { b"0" };
        body.extend_from_slice(br#","cacheScope":"private","ttlMs":"#);
        body.extend_from_slice(fresh_for);
    }
    endpoint.stamp.close(&mut body, revision);
    Ok(Answer::close(body))
}
