//! Reading a request's body, up to a limit.

use std::time::Duration;

use axum::body::{Body, HttpBody};
use bytes::Bytes;
use http_body_util::{BodyExt, LengthLimitError, Limited};

use crate::Failure;
use crate::limits::too_large;
use crate::routes::unreadable;

/// How long the rest of a refused body is read and thrown away.
const LINGER: Duration = Duration::from_secs(5);

pub(super) async fn read(mut body: Body, limit: usize) -> Result<Bytes, Failure> {
    if body.size_hint().lower() <= limit as u64 {
        match Limited::new(&mut body, limit).collect().await {
            Ok(collected) => return Ok(collected.to_bytes()),
            Err(error) if error.is::<LengthLimitError>() => {}
            Err(error) => return Err(unreadable(&format!("{error}."))),
        }
    }
    discard(body);
    Err(too_large(limit))
}

/// Most clients read no answer until they have sent everything. If we closed the connection on them,
/// they would report a reset, and never see why.
pub(super) fn discard(mut body: Body) {
    if !body.is_end_stream() {
        tokio::spawn(tokio::time::timeout(
            LINGER,
            async move { while let Some(Ok(_)) = body.frame().await {} },
        ));
    }
}
