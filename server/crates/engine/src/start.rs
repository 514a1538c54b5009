//! Starting runs: by a call, as a flow tool, by a trigger, and as a test.

use std::sync::Arc;
use std::time::Duration;

use serde_json::{Map, Value, json};
use toolspec_server_access::{Actor, MemberId, Reach, WorkspaceId};
use toolspec_server_calls::Ref;
use toolspec_server_graph::{PlanNode, StepError};
use toolspec_server_store::{Error, Target, Timestamp, Tx, check_text, sql};
use toolspec_server_workflows::{Live, Status, WorkflowError, WorkflowId};

use crate::run::{Record, limited_key, visible};
use crate::{Dispatch, Engine, Report, RunError, RunId};

const MAX_KEY: usize = 500;

/// What a caller starts a run with.
#[derive(Clone, Debug, Default)]
pub struct Order {
    /// The input. It must fit the inputs that the workflow declares.
    pub input: Map<String, Value>,
    /// Starts in one workspace with the same key give the same run, until that run expires.
    pub idempotency_key: Option<String>,
}

/// What a trigger starts a run with.
#[derive(Clone, Debug)]
pub struct Firing {
    /// The id of the trigger's node.
    pub trigger: String,
    /// The input. Where the trigger declares inputs, others are dropped, and a misfit fails the run.
    pub input: Value,
    /// Further fields of `event`, such as `headers`.
    pub details: Map<String, Value>,
    /// Firings of one trigger with the same key give the same run. Keep it short.
    pub key: Option<String>,
    /// What the run is about, such as the id of a message.
    pub subject: Option<String>,
    /// The only member who may see the run, if the workflow does not decide that.
    pub private_to: Option<MemberId>,
}

impl Firing {
    /// A firing with nothing but its input.
    pub fn new(trigger: &str, input: Value) -> Self {
        Self {
            trigger: trigger.to_owned(),
            input,
            details: Map::new(),
            key: None,
            subject: None,
            private_to: None,
        }
    }
}

/// A simulated run of a draft.
#[derive(Clone, Debug)]
pub struct TestRun {
    /// What starts it. An empty `trigger` stands for the one that a plain call goes through.
    pub firing: Firing,
    /// The id of the last step to run.
    pub stop_at: Option<String>,
}

/// A run that is on disk.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Started {
    /// Its id.
    pub id: RunId,
    /// False if an earlier start with the same key made it.
    pub is_new: bool,
}

impl Record {
    fn new(live: &Live, trigger: &PlanNode, input: Value, mut event: Map<String, Value>) -> Self {
        event.insert("type".to_owned(), trigger.source.kind.clone().into());
        event.insert("payload".to_owned(), Map::from_iter([("input".to_owned(), input)]).into());
        Self {
            id: RunId::generate(),
            workspace_id: live.workflow.workspace_id.clone(),
            workflow_id: live.workflow.id.clone(),
            workflow_name: live.workflow.name.clone(),
            version_id: live.version.clone(),
            project_id: live.workflow.project_id.clone(),
            trigger_id: trigger.source.id.clone(),
            trigger_type: trigger.source.kind.clone(),
            subject: None,
            event: Value::Object(event).to_string(),
            idempotency_key: None,
            private_to: live.workflow.private_to().cloned(),
            started_by: None,
            principal: live.publisher.clone(),
            simulated: false,
            stop_at: None,
            parent_id: None,
            root_id: None,
            depth: 0,
            epoch: 0,
            wakes: 0,
            pages: 0,
            attempt: 1,
            created_at: Timestamp::now(),
            started_at: None,
        }
    }

    /// A run for a caller, who is told at once if the input does not fit.
    pub(crate) fn called(
        live: &Live,
        trigger: Option<&PlanNode>,
        mut input: Value,
    ) -> Result<Self, RunError> {
        let trigger =
            trigger.ok_or_else(|| RunError::Argument("the workflow has no such trigger".to_owned()))?;
        trigger
            .inputs
            .as_ref()
            .map_or(Ok(()), |inputs| inputs.accept(&mut input))
            .map_err(RunError::Input)?;
        Ok(Self::new(live, trigger, input, Map::new()))
    }

    /// A run for an event, with why it fails at once if it does.
    fn fired(live: &Live, trigger: &PlanNode, mut firing: Firing) -> (Self, Option<StepError>) {
        let misfit = trigger.inputs.as_ref().and_then(|inputs| inputs.select(&mut firing.input).err());
        let record = Self::new(live, trigger, firing.input, firing.details);
        let record = Self {
            idempotency_key: firing
                .key
                .map(|key| json!([live.workflow.id, trigger.source.id, key]).to_string()),
            subject: firing.subject,
            private_to: firing.private_to.or(record.private_to),
            ..record
        };
        (record, misfit.map(|faults| StepError::of_faults("invalid_input", &faults)))
    }
}

pub(crate) async fn keyed(
    target: impl Into<Target<'_>>,
    workspace: &WorkspaceId,
    key: &str,
) -> Result<Option<RunId>, Error> {
    let query = sql("SELECT id FROM runs WHERE workspace_id = $1 AND idempotency_key = $2");
    Ok(query.bind(workspace).bind(key).optional(target).await?.map(|(id,)| id))
}

impl Engine {
    /// Starts the live version of a workflow that `actor` sees.
    pub async fn start(
        &self,
        actor: &Actor,
        workflow: &WorkflowId,
        order: Order,
    ) -> Result<Started, RunError> {
        match self.earlier(actor, &order).await? {
            Some(earlier) => Ok(earlier),
            None => self.start_anew(actor, &*self.workflows().live(actor, workflow).await?, order).await,
        }
    }

    /// The same, by the workflow's name. A repeat finds its run even if that name has since gone.
    pub async fn start_named(&self, actor: &Actor, name: &str, order: Order) -> Result<Started, RunError> {
        match self.earlier(actor, &order).await? {
            Some(earlier) => Ok(earlier),
            None => self.start(actor, &self.workflows().named(actor, name).await?.id, order).await,
        }
    }

    /// The workflow that `target` is, or that it leads to as an Endpoint. `input` then becomes the workflow's.
    pub async fn workflow_under(
        &self,
        actor: &Actor,
        target: &Ref,
        input: &mut Map<String, Value>,
    ) -> Result<Option<Arc<Live>>, RunError> {
        match target {
            Ref::Workflow(id) => Ok(Some(self.workflows().live(actor, id).await?)),
            Ref::Endpoint(_) => {
                let endpoint = self.0.parts.definitions.get(actor, target).await?;
                let Some(id) = endpoint.draft.workflow() else { return Ok(None) };
                *input = endpoint.map(actor, std::mem::take(input))?;
                // A key that is given an Endpoint runs what is behind it.
                let member = Actor { reach: Reach::Everything, ..actor.clone() };
                Ok(Some(self.workflows().live(&member, id).await?))
            }
            Ref::Function(_) | Ref::Action(_) => Ok(None),
        }
    }

    /// Starts a workflow that something else has let `actor` run, as an Endpoint does.
    pub async fn start_live(&self, actor: &Actor, live: &Live, order: Order) -> Result<Started, RunError> {
        match self.earlier(actor, &order).await? {
            Some(earlier) => Ok(earlier),
            None => self.start_anew(actor, live, order).await,
        }
    }

    /// Calls a flow tool, and waits up to `patience` for its run to end. The report has no steps.
    pub async fn call_tool(
        &self,
        actor: &Actor,
        name: &str,
        input: Map<String, Value>,
        patience: Duration,
    ) -> Result<Report, RunError> {
        let roster = self.workflows().roster(&actor.workspace).await?;
        let live = roster.tool(actor, name).ok_or_else(|| RunError::UnknownTool(name.to_owned()))?;
        let record = Record::called(live, live.tool().map(|(_, trigger)| trigger), input.into())?;
        self.admit(&actor.workspace).await?;
        let watch = self.0.signals.watch_end(&record.id);
        let started = self.submit(Record { started_by: limited_key(actor), ..record }, None).await?;
        self.watch_until_end(actor, &started.id, watch, patience).await
    }

    /// Starts a run for an event.
    pub async fn fire(&self, live: &Live, firing: Firing) -> Result<Started, RunError> {
        let (record, misfit) = Record::fired(live, trigger_of(live, &firing.trigger)?, firing);
        self.admit(&record.workspace_id).await?;
        Ok(self.submit(record, misfit).await?)
    }

    /// Records an event that could not be read, as a run that has failed with `fault`.
    pub async fn misfire(&self, live: &Live, firing: Firing, fault: StepError) -> Result<Started, RunError> {
        let (record, _) = Record::fired(live, trigger_of(live, &firing.trigger)?, firing);
        Ok(self.submit(record, Some(fault)).await?)
    }

    /// As [`Self::fire`], inside a transaction that [`Self::commit`] ends. None if the version has no such trigger.
    pub async fn fire_in(
        &self,
        tx: &mut Tx,
        dispatch: &mut Dispatch,
        live: &Live,
        firing: Firing,
    ) -> Result<Option<Started>, Error> {
        let Ok(trigger) = trigger_of(live, &firing.trigger) else { return Ok(None) };
        let (record, misfit) = Record::fired(live, trigger, firing);
        self.store_run(tx, dispatch, record, misfit).await.map(Some)
    }

    /// Simulates a workflow's draft, which must be valid, as `actor`. Also gives the steps that may run.
    pub async fn test(
        &self,
        actor: &Actor,
        id: &WorkflowId,
        test: TestRun,
    ) -> Result<(Started, Vec<String>), RunError> {
        let workflows = self.workflows();
        let (workflow, draft) = (workflows.get(actor, id).await?, workflows.draft(actor, id).await?);
        if workflow.status == Status::Archived {
            return Err(WorkflowError::Archived(workflow.id).into());
        }
        let validation = workflows.validate(actor, &draft.graph, Some(id)).await?;
        if !validation.is_ok() {
            return Err(WorkflowError::Invalid(validation).into());
        }
        let version = draft.summary.id;
        let plan = workflows.plan(&version).await?;
        let draft =
            Live::new(workflow, version, actor.into(), &draft.graph).map_err(WorkflowError::Invalid)?;
        if let Some(unknown) = test.stop_at.as_ref().filter(|id| plan.node(id).is_none()) {
            return Err(RunError::Argument(format!("the draft has no node `{unknown}`")));
        }
        let trigger = trigger_of(&draft, &test.firing.trigger)?;
        let planned = plan.planned(&trigger.source.id, test.stop_at.as_deref());
        let (record, misfit) = Record::fired(&draft, trigger, Firing { key: None, ..test.firing });
        let record =
            Record { simulated: true, stop_at: test.stop_at, started_by: limited_key(actor), ..record };
        Ok((self.submit(record, misfit).await?, planned.into_iter().map(str::to_owned).collect()))
    }

    /// The run that an earlier start with the same key made, whatever has become of its workflow.
    async fn earlier(&self, actor: &Actor, order: &Order) -> Result<Option<Started>, RunError> {
        let Some(key) = &order.idempotency_key else { return Ok(None) };
        check_text("idempotencyKey", key, MAX_KEY).map_err(WorkflowError::from)?;
        let Some(id) = keyed(self.store(), &actor.workspace, &callers(key)).await? else { return Ok(None) };
        self.disclose(actor, Started { id, is_new: false }).await.map(Some)
    }

    /// Keys span a workspace, so an earlier start may be one that `actor` could neither follow nor have meant.
    async fn disclose(&self, actor: &Actor, started: Started) -> Result<Started, RunError> {
        let seen = || visible(actor, "").push(" AND id = ").push_bind(&started.id);
        if started.is_new || seen().exists(self.store()).await? {
            return Ok(started);
        }
        Err(RunError::Argument(
            "another caller has used this idempotencyKey; choose a different one".to_owned(),
        ))
    }

    async fn start_anew(&self, actor: &Actor, live: &Live, order: Order) -> Result<Started, RunError> {
        let record = Record::called(live, live.entrance(), order.input.into())?;
        self.admit(&actor.workspace).await?;
        let idempotency_key = order.idempotency_key.as_deref().map(callers);
        let record = Record { idempotency_key, started_by: limited_key(actor), ..record };
        self.disclose(actor, self.submit(record, None).await?).await
    }

    /// In a task of its own, so that a caller who goes away cannot part a commit from its hand-over.
    async fn submit(&self, record: Record, misfit: Option<StepError>) -> Result<Started, Error> {
        let engine = self.clone();
        let task = tokio::spawn(async move {
            let (mut tx, mut dispatch) = (engine.store().begin().await?, Dispatch::default());
            let started = engine.store_run(&mut tx, &mut dispatch, record, misfit).await?;
            engine.commit(tx, dispatch).await.map(|()| started)
        });
        task.await.map_err(|_| Error::Closed)?
    }

    async fn store_run(
        &self,
        tx: &mut Tx,
        dispatch: &mut Dispatch,
        record: Record,
        misfit: Option<StepError>,
    ) -> Result<Started, Error> {
        let (id, workspace, key) =
            (record.id.clone(), record.workspace_id.clone(), record.idempotency_key.clone());
        let is_new = match &misfit {
            Some(error) => record.insert(tx, Err(error)).await?,
            None => self.enqueue(tx, dispatch, record).await?,
        };
        match key.filter(|_| !is_new) {
            Some(key) => {
                Ok(Started { id: keyed(tx, &workspace, &key).await?.ok_or(Error::Aborted)?, is_new })
            }
            None => Ok(Started { id, is_new }),
        }
    }
}

/// Keeps callers' keys apart from those of triggers and steps.
fn callers(key: &str) -> String {
    format!("call {key}")
}

fn trigger_of<'a>(live: &'a Live, id: &str) -> Result<&'a PlanNode, RunError> {
    let found =
        if id.is_empty() { live.entrance() } else { live.triggers().find(|node| node.source.id == id) };
    found.ok_or_else(|| RunError::Argument(format!("the workflow has no trigger `{id}`")))
}
