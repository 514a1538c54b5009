//! Trying a draft, and reading what runs did.

use std::collections::HashMap;
use std::time::Duration;

use serde_json::{Map, Value};
use toolspec_contract::Effect;
use toolspec_server_access::Actor;
use toolspec_server_engine::{
    Firing, Report, Run, RunError, RunFilter, RunId, RunKind, RunStatus, StepReport, TestRun,
};
use toolspec_server_graph::{Builtin, Finish, Graph, MailNode, Node, StepKey, StepStatus, Usage};
use toolspec_server_mail::MessageId;
use toolspec_server_store::{Page, Paging};
use toolspec_server_workflows::{Status, WorkflowError, WorkflowId};

use crate::{Authoring, AuthoringError, EMAIL};

/// What a call to a model usually takes.
const SECONDS_PER_MODEL_CALL: usize = 5;

/// What a draft is tried on.
#[derive(Clone, Debug, Default)]
pub struct Trial {
    /// The message of an email trigger.
    pub message: Option<MessageId>,
    /// The input of another.
    pub input: Option<Map<String, Value>>,
    /// The trigger's id. By default, the first that takes what is given.
    pub trigger: Option<String>,
    /// The id of the last node to run.
    pub stop_at: Option<String>,
}

/// A simulated run that has been started.
#[derive(Clone, Debug)]
pub struct Tried {
    /// Its id.
    pub run: RunId,
    /// Where it stands.
    pub status: RunStatus,
    /// The steps that may run.
    pub planned: Vec<String>,
    /// How long it is likely to take.
    pub seconds: usize,
}

/// A run with its finished steps.
#[derive(Clone, Debug)]
pub struct Execution {
    /// The run.
    pub run: Run,
    /// The message that it is about.
    pub message: Option<MessageId>,
    /// Its latest steps.
    pub steps: Vec<ExecutedStep>,
    /// Whether it had earlier ones.
    pub truncated: bool,
    /// The tokens of its AI steps.
    pub usage: Usage,
}

/// A finished step.
#[derive(Clone, Debug)]
pub struct ExecutedStep {
    /// Which one.
    pub step: StepKey,
    /// Its node's type.
    pub kind: String,
    /// Whether it really changed something outside its run.
    pub acted: bool,
    /// How it ended.
    pub finish: Finish,
    /// Whether its data was cut down to a preview.
    pub is_previewed: bool,
}

impl Authoring {
    /// Starts a simulated run of a workflow's draft.
    pub async fn test_run(
        &self,
        actor: &Actor,
        id: &WorkflowId,
        trial: Trial,
    ) -> Result<Tried, AuthoringError> {
        let (workflow, _, graph) = self.draft(actor, id).await?;
        if workflow.status == Status::Archived {
            return Err(WorkflowError::Archived(workflow.id).into());
        }
        let validation = self.workflows().validate(actor, &graph, Some(id)).await?;
        if !validation.is_ok() {
            return Err(WorkflowError::Invalid(validation).into());
        }
        let trigger = trigger_of(&graph, &trial)?;
        if let Some(stop) = trial.stop_at.as_ref().filter(|id| graph.nodes.iter().all(|node| node.id != **id))
        {
            return Err(argument("targetNodeId", format!("names no node of the draft: {stop}")));
        }
        let firing = match (trigger.kind == EMAIL, trial.message, trial.input) {
            (true, Some(message), None) => self.postbox.firing(actor, &message, &trigger.id).await?,
            (true, None, _) => {
                return Err(argument(
                    "messageId",
                    "is needed for an email trigger; mailbox_search gives one",
                ));
            }
            (true, Some(_), Some(_)) => return Err(argument("triggerData", "is not for an email trigger")),
            (false, Some(_), _) => return Err(argument("messageId", "is only for an email trigger")),
            (false, None, input) => Firing::new(&trigger.id, input.unwrap_or_default().into()),
        };
        let test = TestRun { firing, stop_at: trial.stop_at };
        let (started, planned) = self.engine.test(actor, id, test).await.map_err(|error| match error {
            RunError::Workflow(error) => error.into(),
            other => AuthoringError::Run(other),
        })?;
        let asks_model = |node: &&Node| node.kind.starts_with("ai.") && planned.contains(&node.id);
        let seconds = 1 + SECONDS_PER_MODEL_CALL * graph.nodes.iter().filter(asks_model).count();
        let status = self.engine.wait(actor, &started.id, Duration::ZERO).await?.run.status;
        Ok(Tried { run: started.id, status, planned, seconds })
    }

    /// The runs that `actor` sees, newest first. A filter on a workflow that they neither see nor have runs of
    /// is refused.
    pub async fn executions(
        &self,
        actor: &Actor,
        filter: &RunFilter,
        paging: &Paging<RunKind>,
    ) -> Result<Page<Run>, AuthoringError> {
        Ok(self.engine.history(actor, filter, paging).await?)
    }

    /// One run, unless its message's sender is now excluded.
    pub async fn execution(&self, actor: &Actor, id: &RunId) -> Result<Execution, AuthoringError> {
        let Report { run, steps, completed_steps, usage, .. } = match self.engine.report(actor, id).await {
            Err(RunError::Unknown(_)) if self.engine.is_withheld(actor, id).await? => {
                return Err(AuthoringError::Withheld(id.clone()));
            }
            found => found?,
        };
        let message = run.subject.as_deref().and_then(MessageId::parse);
        let graph = Graph { nodes: self.workflows().nodes(&run.version_id).await?, edges: Vec::new() };
        let surroundings = self.workflows().surroundings(actor, &graph, None).await?;
        let by_id: HashMap<_, _> = graph.nodes.iter().map(|node| (node.id.as_str(), node)).collect();
        let describe = |StepReport { step, finish, is_previewed, .. }| {
            let node = by_id.get(step.node.as_str()).copied();
            let effect = node.and_then(|node| surroundings.definition(&node.kind)).map(|known| known.effect);
            let writes = effect != Some(Effect::Read) && !node.is_some_and(is_plain_request);
            let was_held_back =
                finish.output.get("sent") == Some(&false.into()) && node.is_some_and(is_mail_node);
            ExecutedStep {
                kind: node.map(|node| node.kind.clone()).unwrap_or_default(),
                acted: writes && !was_held_back && !run.simulated && finish.status == StepStatus::Succeeded,
                step,
                finish,
                is_previewed,
            }
        };
        let steps: Vec<_> = steps.into_iter().map(describe).collect();
        Ok(Execution { truncated: steps.len() < completed_steps, run, message, steps, usage })
    }
}

fn argument(name: &str, why: impl Into<String>) -> AuthoringError {
    AuthoringError::Argument(name.to_owned(), why.into())
}

fn is_plain_request(node: &Node) -> bool {
    let method = node.params.get("method").and_then(Value::as_str).unwrap_or("GET");
    node.kind == Builtin::Http.as_str() && ["GET", "HEAD", "OPTIONS"].contains(&method)
}

fn is_mail_node(node: &Node) -> bool {
    MailNode::of(&node.kind).is_some()
}

fn trigger_of<'a>(graph: &'a Graph, trial: &Trial) -> Result<&'a Node, AuthoringError> {
    let mut triggers = graph.nodes.iter().filter(|node| node.is_trigger() && !node.disabled);
    let found = match &trial.trigger {
        Some(id) => triggers.find(|node| node.id == *id),
        None => triggers.min_by_key(|node| (node.kind == EMAIL) != trial.message.is_some()),
    };
    found.ok_or_else(|| argument("triggerNodeId", "names no enabled trigger of the draft"))
}
