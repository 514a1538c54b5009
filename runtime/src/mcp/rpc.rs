//! JSON-RPC responses, written straight to bytes.

use bytes::Bytes;
use serde::Serialize;
use serde_json::Value;
use toolspec_contract::BuiltIn;

use crate::{Failure, json};

pub(crate) const PARSE_ERROR: i32 = -32700;
pub(crate) const INVALID_REQUEST: i32 = -32600;
pub(crate) const METHOD_NOT_FOUND: i32 = -32601;
pub(crate) const INVALID_PARAMS: i32 = -32602;
pub(crate) const INTERNAL_ERROR: i32 = -32603;
pub(crate) const HEADER_MISMATCH: i32 = -32020;
pub(crate) const UNSUPPORTED_VERSION: i32 = -32022;

/// A response, with what HTTP needs to carry it.
pub(crate) struct Answer {
    pub status: u16,
    /// The JSON, in parts that are sent one after another. Most answers need only the first.
    pub body: [Bytes; 3],
    /// The refusal behind the status, from which HTTP makes `WWW-Authenticate` or `Retry-After`.
    pub refusal: Option<Failure>,
}

impl Answer {
    pub fn new(body: Vec<u8>) -> Self {
        Self { status: 200, body: [body.into(), Bytes::new(), Bytes::new()], refusal: None }
    }

    /// A result, whose JSON `write` appends.
    pub fn result(id: &Value, capacity: usize, write: impl FnOnce(&mut Vec<u8>)) -> Self {
        let mut body = Vec::with_capacity(capacity + 512);
        body.extend_from_slice(br#"{"jsonrpc":"2.0","id":"#);
        json::write(&mut body, id);
        body.extend_from_slice(br#","result":"#);
        write(&mut body);
        body.push(b'}');
        Self::new(body)
    }

    /// Puts `shared` at an offset of a one-part body, without copying it.
    pub fn inserting(self, at: usize, shared: Bytes) -> Self {
        let [whole, ..] = &self.body;
        Self { body: [whole.slice(..at), shared, whole.slice(at..)], ..self }
    }
}

/// A protocol error. Over HTTP it is a 400 unless it says otherwise.
#[derive(Debug, Serialize)]
pub(crate) struct RpcError {
    code: i32,
    message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    data: Option<Box<Value>>,
    #[serde(skip)]
    status: u16,
    #[serde(skip)]
    refusal: Option<Failure>,
}

impl RpcError {
    pub fn new(code: i32, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), data: None, status: 400, refusal: None }
    }

    pub fn with_data(self, data: Value) -> Self {
        Self { data: Some(Box::new(data)), ..self }
    }

    pub fn with_status(self, status: u16) -> Self {
        Self { status, ..self }
    }

    /// The response. It has no id where the request's could not be read.
    pub fn answer(self, id: Option<&Value>) -> Answer {
        #[derive(Serialize)]
        struct Response<'a> {
            jsonrpc: &'static str,
            #[serde(skip_serializing_if = "Option::is_none")]
            id: Option<&'a Value>,
            error: &'a RpcError,
        }
        let body = json::to_bytes(&Response { jsonrpc: "2.0", id, error: &self });
        Answer { status: self.status, refusal: self.refusal, ..Answer::new(body) }
    }
}

/// A refusal that comes before any tool runs. Its `data` is the usual error envelope.
impl From<Failure> for RpcError {
    fn from(failure: Failure) -> Self {
        let code = if failure.code() == BuiltIn::INTERNAL.code { INTERNAL_ERROR } else { INVALID_REQUEST };
        let error = Self::new(code, failure.message()).with_data(failure.envelope().into());
        Self { status: failure.status(), refusal: Some(failure), ..error }
    }
}
