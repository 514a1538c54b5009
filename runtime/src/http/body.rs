//! Reading a request's body up to a limit, and sending a response's in parts.

use std::convert::Infallible;
use std::pin::Pin;
use std::task::{Context, Poll};
use std::time::Duration;

use axum::body::{Body, HttpBody};
use bytes::Bytes;
use http_body_util::{BodyExt, LengthLimitError, Limited};
use hyper::body::{Frame, SizeHint};

use crate::Failure;
use crate::limits::too_large;
use crate::routes::unreadable;

/// How long the rest of a refused body is read and thrown away.
const LINGER: Duration = Duration::from_secs(5);

pub(super) async fn read(mut body: Body, limit: usize, patience: Duration) -> Result<Bytes, Failure> {
    if body.size_hint().lower() <= limit as u64 {
        let whole = tokio::time::timeout(patience, Limited::new(&mut body, limit).collect()).await;
        match whole.map_err(|_| unreadable(&format!("its body did not arrive within {patience:?}.")))? {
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

/// A body of a known length, whose parts go out in one vectored write.
pub(super) struct Parts(pub [Bytes; 3]);

impl HttpBody for Parts {
    type Data = Bytes;
    type Error = Infallible;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        _: &mut Context<'_>,
    ) -> Poll<Option<Result<Frame<Bytes>, Infallible>>> {
        Poll::Ready(
            self.0.iter_mut().find(|part| !part.is_empty()).map(|part| Ok(Frame::data(std::mem::take(part)))),
        )
    }

    fn is_end_stream(&self) -> bool {
        self.0.iter().all(Bytes::is_empty)
    }

    fn size_hint(&self) -> SizeHint {
        SizeHint::with_exact(self.0.iter().map(|part| part.len() as u64).sum())
    }
}
