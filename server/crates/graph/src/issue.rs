//! What the validator finds.

use std::fmt;

use serde::Serialize;
use toolspec_contract::nearest;
use toolspec_server_store::text_enum;

const MAX_ISSUES: usize = 200;
const MAX_MESSAGE_CHARS: usize = 600;

text_enum! {
    /// The kind of an issue.
    pub enum IssueCode {
        /// The document is past a limit on its size.
        TooLarge = "too_large",
        /// An id is not an identifier.
        InvalidNodeId = "invalid_node_id",
        /// Two nodes have one id.
        DuplicateNodeId = "duplicate_node_id",
        /// The catalogue has no such type.
        UnknownNodeType = "unknown_node_type",
        /// The role's policy excludes the type.
        NodeForbidden = "node_forbidden",
        /// An edge names no node, enters a trigger or is repeated.
        InvalidEdge = "invalid_edge",
        /// An edge leaves by a port that its node lacks.
        UnknownPort = "unknown_port",
        /// The node has no such parameter.
        UnknownParam = "unknown_param",
        /// A required parameter is absent.
        MissingParam = "missing_param",
        /// A parameter or a setting has a value that cannot work.
        InvalidParam = "invalid_param",
        /// Nothing could start a run.
        NoTrigger = "no_trigger",
        /// A trigger of which a workflow has at most one is repeated.
        DuplicateTrigger = "duplicate_trigger",
        /// Edges lead back to a node.
        Cycle = "cycle",
        /// No trigger leads to the node.
        UnreachableNode = "unreachable_node",
        /// A loop's body is empty, is entered from outside, or responds.
        InvalidLoop = "invalid_loop",
        /// An expression does not parse, or names something that does not exist.
        InvalidExpression = "invalid_expression",
        /// An expression names a step that cannot have run by then.
        StepNotAvailable = "step_not_available",
        /// The node has no connection to run on.
        MissingConnection = "missing_connection",
        /// A table, a column, a member or a target does not exist.
        UnknownReference = "unknown_reference",
        /// A path of a flow tool does not end in `core.respond`.
        MissingResponse = "missing_response",
        /// A flow tool's name is taken, or clients would refuse it.
        InvalidToolName = "invalid_tool_name",
        /// An AI node, on a server that has no model.
        ModelNotConfigured = "model_not_configured",
        /// A warning: the node is retried, though a repeat may repeat its effect.
        UnsafeRetry = "unsafe_retry",
        /// A warning: nothing follows the trigger.
        NoSteps = "no_steps",
    }
}

/// One finding.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Issue {
    /// Its kind.
    pub code: IssueCode,
    /// What is wrong, and what to do.
    pub message: String,
    /// The node that it is about. None if it is about the whole document.
    pub node_id: Option<String>,
}

impl fmt::Display for Issue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.node_id {
            Some(node) => write!(f, "{node}: {}", self.message),
            None => f.write_str(&self.message),
        }
    }
}

/// The verdict on a document. Each list stops at 200.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Validation {
    /// What keeps it from being published.
    pub errors: Vec<Issue>,
    /// What does not.
    pub warnings: Vec<Issue>,
    /// Whether there were more.
    pub truncated: bool,
}

impl Validation {
    /// Whether the document can be published.
    pub fn is_ok(&self) -> bool {
        self.errors.is_empty()
    }

    /// Adds a finding.
    pub fn add(&mut self, code: IssueCode, node: Option<&str>, message: impl AsRef<str>) {
        let is_warning = matches!(code, IssueCode::UnsafeRetry | IssueCode::NoSteps);
        let list = if is_warning { &mut self.warnings } else { &mut self.errors };
        let short = |text: &str| text.chars().take(MAX_MESSAGE_CHARS).collect();
        if list.len() < MAX_ISSUES {
            list.push(Issue { code, message: short(message.as_ref()), node_id: node.map(short) });
        } else {
            self.truncated = true;
        }
    }
}

impl fmt::Display for Validation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.errors.iter().map(Issue::to_string).collect::<Vec<_>>().join("; "))
    }
}

/// The end of a message that offers the likeliest of the `known` names.
pub(crate) fn suggestion<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    nearest(typed, known).map(|near| format!("; did you mean `{near}`?")).unwrap_or_default()
}
