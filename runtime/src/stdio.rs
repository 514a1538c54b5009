//! The stdio transport: one message a line, with calls running side by side.

use std::collections::HashMap;
use std::io;
use std::sync::Arc;

use serde_json::Value;
use tokio::io::{
    AsyncBufRead, AsyncBufReadExt, AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt, BufReader, BufWriter,
};
use tokio::sync::mpsc;
use tokio::task::{AbortHandle, JoinSet};

use crate::context::Call;
use crate::engine::{Endpoint, Engine};
use crate::limits::too_large;
use crate::mcp::{self, Answer, Incoming, Message, Revision, RpcError};

/// With this many calls running, no further line is read until one ends.
const MAX_IN_FLIGHT: usize = 1024;
const BUFFER_BYTES: usize = 64 << 10;

/// Serves until `input` ends and every call has been answered.
pub(crate) async fn serve(
    engine: Arc<Engine>,
    endpoint: Arc<Endpoint>,
    token: Option<&str>,
    input: impl AsyncRead + Unpin,
    output: impl AsyncWrite + Unpin,
) -> io::Result<()> {
    let (answers, outbox) = mpsc::channel(MAX_IN_FLIGHT);
    let session = Session {
        client: Arc::new(Client { engine, endpoint, token: token.map(str::to_owned), answers }),
        negotiated: Revision::UNSTATED,
        calls: JoinSet::new(),
        by_id: HashMap::new(),
    };
    tokio::try_join!(session.read(BufReader::with_capacity(BUFFER_BYTES, input)), write(outbox, output))
        .map(drop)
}

async fn write(mut outbox: mpsc::Receiver<Answer>, output: impl AsyncWrite + Unpin) -> io::Result<()> {
    let mut output = BufWriter::with_capacity(BUFFER_BYTES, output);
    while let Some(answer) = outbox.recv().await {
        for part in &answer.body {
            output.write_all(part).await?;
        }
        output.write_u8(b'\n').await?;
        if outbox.is_empty() {
            output.flush().await?;
        }
    }
    output.flush().await
}

struct Client {
    engine: Arc<Engine>,
    endpoint: Arc<Endpoint>,
    token: Option<String>,
    answers: mpsc::Sender<Answer>,
}

impl Client {
    /// Authenticates each message anew, so that a revocation holds. A client past its rate is made to
    /// wait: it is the only one, so refusing it would protect no other.
    async fn admit(&self) -> Result<Arc<Call>, RpcError> {
        let caller = self.engine.authenticate(self.token.as_deref()).await?;
        while let Err(wait) = self.engine.rate.admit(&*caller) {
            tokio::time::sleep(wait).await;
        }
        Ok(Call::new(self.engine.clone(), caller))
    }

    async fn send(&self, answer: Answer) {
        // The writer ends early only on an error, which ends the session too.
        let _ = self.answers.send(answer).await;
    }
}

struct Session {
    client: Arc<Client>,
    negotiated: Revision,
    /// Each task gives back the id of its request.
    calls: JoinSet<Option<Value>>,
    by_id: HashMap<Value, AbortHandle>,
}

impl Session {
    async fn read(mut self, mut input: impl AsyncBufRead + Unpin) -> io::Result<()> {
        let limits = self.client.engine.limits;
        let mut line = Vec::new();
        while read_line(&mut input, &mut line, limits.body_bytes).await? {
            if line.len() > limits.body_bytes && !line.ends_with(b"\n") {
                while read_line(&mut input, &mut line, BUFFER_BYTES).await? && !line.ends_with(b"\n") {}
                self.client.send(RpcError::from(too_large(limits.body_bytes)).answer(None)).await;
            } else if !line.trim_ascii().is_empty() {
                self.take(Incoming::parse(&line, &limits)).await;
            }
            self.reap().await;
        }
        while self.calls.join_next().await.is_some() {}
        Ok(())
    }

    async fn take(&mut self, incoming: Incoming) {
        let client = self.client.clone();
        match incoming {
            Incoming::One(Message::Request(request)) => {
                let id = request.id.clone();
                let revision = match Revision::over_stdio(&request, self.negotiated) {
                    Ok(revision) => revision,
                    Err(error) => return client.send(error.answer(Some(&id))).await,
                };
                if request.method == "initialize" && !revision.is_modern() {
                    self.negotiated = Revision::negotiate(request.params.protocol_version.as_str());
                }
                let call = self.calls.spawn(async move {
                    let id = request.id.clone();
                    let answer = match client.admit().await {
                        Ok(call) => mcp::answer(&call, &client.endpoint, request, revision).await,
                        Err(error) => error.answer(Some(&id)),
                    };
                    client.send(answer).await;
                    Some(id)
                });
                self.by_id.insert(id, call);
            }
            Incoming::One(Message::Cancelled(id)) => {
                self.by_id.remove(&id).iter().for_each(AbortHandle::abort)
            }
            Incoming::One(Message::Invalid(answer)) => client.send(answer).await,
            Incoming::One(Message::Ignored) => {}
            Incoming::Batch(messages) => {
                let revision = self.negotiated;
                self.calls.spawn(async move {
                    let answer = match client.admit().await {
                        Ok(call) => mcp::answer_batch(&call, &client.endpoint, messages, revision).await?,
                        Err(error) => error.answer(None),
                    };
                    client.send(answer).await;
                    None
                });
            }
        }
    }

    /// Forgets the calls that have ended, and waits for one if too many are running.
    async fn reap(&mut self) {
        while let Some(ended) = match self.calls.len() < MAX_IN_FLIGHT {
            true => self.calls.try_join_next_with_id(),
            false => self.calls.join_next_with_id().await,
        } {
            // The client may have used the id again by now.
            if let Ok((task, Some(id))) = ended
                && self.by_id.get(&id).is_some_and(|call| call.id() == task)
            {
                self.by_id.remove(&id);
            }
        }
    }
}

/// Reads the next line, or its first `limit + 1` bytes. False at the end of the input.
async fn read_line(
    input: &mut (impl AsyncBufRead + Unpin),
    line: &mut Vec<u8>,
    limit: usize,
) -> io::Result<bool> {
    line.clear();
    Ok(input.take(limit as u64 + 1).read_until(b'\n', line).await? > 0)
}
