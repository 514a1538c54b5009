//! The entries of a run's journal. They are stored, so change them only by adding.

use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use toolspec_server_store::{Timestamp, text_enum};

const MAX_MESSAGE_CHARS: usize = 2000;

/// One execution of a node. It displays as `id`, or in a loop as `id[3]`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct StepKey {
    /// The node's id.
    pub node: String,
    /// The index of the pass in each loop around it, outermost first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub passes: Vec<u32>,
}

impl fmt::Display for StepKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.node)?;
        self.passes.iter().try_for_each(|pass| write!(f, "[{pass}]"))
    }
}

/// One fact about a run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    /// The step that it is about.
    pub step: StepKey,
    /// When it came about.
    pub at: Timestamp,
    /// What happened.
    pub event: Event,
}

/// What can happen to a step.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs, reason = "each variant describes its fields")]
pub enum Event {
    /// It is about to do what must not be done twice.
    Started,
    /// It waits for something, or `until` then.
    Waiting { on: Awaited, until: Option<Timestamp> },
    /// A try failed, and the next comes at `until`.
    Retrying { error: StepError, until: Timestamp, usage: Option<Usage> },
    /// A loop began with one seed for each pass that it knows of, to run `width` at a time. A `core.loop`
    /// may add passes up to `most`.
    Opened { seeds: Vec<Value>, width: usize, most: usize },
    /// One pass of a loop ended with this result, and with the seed of one more pass, or none.
    Passed { pass: u32, result: Value, seeds: Vec<Value> },
    /// It is over.
    Finished(Box<Finish>),
    /// The run was retried, so the steps that failed it start afresh.
    Reopened,
}

/// What a step waits for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Awaited {
    /// The end of a `core.wait`.
    Time,
    /// Its next try.
    Retry,
    /// The approval with this id.
    Approval(String),
    /// The sub-run with this id.
    Run(String),
}

text_enum! {
    /// How a step ended.
    pub enum StepStatus {
        /// It did its work.
        Succeeded = "succeeded",
        /// It failed, on its last try.
        Failed = "failed",
        /// No edge led to it, or it is disabled.
        Skipped = "skipped",
    }
}

/// The end of a step.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finish {
    /// How it ended.
    pub status: StepStatus,
    /// When its first try began.
    pub started_at: Timestamp,
    /// How many tries it had.
    pub attempts: u32,
    /// The port that the run went on by. A failed step without one failed the run.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub port: Option<String>,
    /// What it gave.
    #[serde(default, skip_serializing_if = "Value::is_null")]
    pub output: Value,
    /// Why it failed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<StepError>,
    /// Whether the run lists the failure among its step errors.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub noted: bool,
    /// The status of a response.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub status_code: Option<u16>,
    /// In a simulated run: what it would have done.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub recorded: Option<Recorded>,
    /// What its last try cost.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub usage: Option<Usage>,
}

/// An effect that a simulated run did not make.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Recorded {
    /// The node's type.
    #[serde(rename = "type")]
    pub kind: String,
    /// Its parameters. They are as written if they need the result of another such effect.
    pub params: Value,
}

/// The tokens of calls to a model.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Usage {
    /// Those that it read.
    pub prompt_tokens: u64,
    /// Those that it wrote.
    pub completion_tokens: u64,
}

impl std::ops::AddAssign for Usage {
    fn add_assign(&mut self, more: Self) {
        self.prompt_tokens = self.prompt_tokens.saturating_add(more.prompt_tokens);
        self.completion_tokens = self.completion_tokens.saturating_add(more.completion_tokens);
    }
}

/// Why a step or a run failed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct StepError {
    /// A stable code.
    pub code: String,
    /// What went wrong.
    pub message: String,
    /// The HTTP status of the answer, if there was one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub status: Option<u16>,
    /// Whether another try could go otherwise.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub retryable: bool,
    /// How long the other side asked to be left alone.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub retry_after_ms: Option<u64>,
}

impl StepError {
    /// A failure that another try would only repeat.
    pub fn new(code: &str, message: impl ToString) -> Self {
        let message = message.to_string().chars().take(MAX_MESSAGE_CHARS).collect();
        Self { code: code.to_owned(), message, status: None, retryable: false, retry_after_ms: None }
    }

    /// A failure that the node's `retry` applies to.
    pub fn passing(code: &str, message: impl ToString) -> Self {
        Self { retryable: true, ..Self::new(code, message) }
    }

    /// A failure with every one of these faults in its message.
    pub fn of_faults(code: &str, faults: &[toolspec_contract::Fault]) -> Self {
        Self::new(code, faults.iter().map(ToString::to_string).collect::<Vec<_>>().join("; "))
    }
}

impl fmt::Display for StepError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

/// What came of one try of a step.
#[derive(Clone, Debug)]
pub struct Outcome {
    /// Its output, or why it failed.
    pub result: Result<Value, StepError>,
    /// The port of a success, if it is not `success`.
    pub port: Option<String>,
    /// The effect that was not made.
    pub recorded: Option<Recorded>,
    /// What it cost.
    pub usage: Option<Usage>,
}

impl From<Result<Value, StepError>> for Outcome {
    fn from(result: Result<Value, StepError>) -> Self {
        Self { result, port: None, recorded: None, usage: None }
    }
}

impl Outcome {
    /// A success that goes on by `port`.
    pub fn by(port: &str, output: Value) -> Self {
        Self { port: Some(port.to_owned()), ..Ok(output).into() }
    }
}
