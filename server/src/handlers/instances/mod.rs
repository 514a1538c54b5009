//! The group `instances`.

mod faults;

use std::time::Duration;

use tokio::sync::watch;
use toolspec::Internal;
use toolspec_api::instances::*;
use toolspec_api::types::Deleted;
use toolspec_api::workflows::Workflow;
use toolspec_server_composer::Composer;
use toolspec_server_engine::{Engine, Order, RunFilter, RunStatus};
use toolspec_server_projects::Projects;
use toolspec_server_store::Paging;
use toolspec_server_workflows::{Change, NewWorkflow, ProjectFilter};

use self::faults::{not_composed, to_work};
use super::Context;
use super::arguments::largest_page;
use super::projects::ProjectFault;
use super::runs::StartFault;
use super::runs::faults::ReadFault;
use super::runs::report::{phase, to_report, to_summary};
use super::shapes::recast;
use super::workflows::WorkflowFault;
use super::workflows::shapes::{to_api, to_issue};
use crate::{Caller, Platform, Price};

const LISTED_INSTANCES: u32 = 100;

pub(crate) struct Handler {
    engine: Engine,
    composer: Composer,
    projects: Projects,
    price: Option<Price>,
    result_bytes: usize,
    wait: Duration,
    stopping: watch::Sender<bool>,
}

impl Handler {
    pub fn new(platform: &Platform) -> Self {
        Self {
            engine: platform.engine.clone(),
            composer: platform.composer.clone(),
            projects: platform.projects.clone(),
            price: platform.model_price,
            result_bytes: platform.result_bytes,
            wait: platform.instance_wait,
            stopping: platform.stopping.clone(),
        }
    }
}

impl InstancesHandler<Caller> for Handler {
    async fn create_workflow(
        &self,
        cx: &Context,
        input: CreateWorkflow,
    ) -> Result<Workflow, CreateWorkflowError> {
        let new =
            NewWorkflow { project: input.project_id.map(Into::into), ..NewWorkflow::named(&input.name) };
        Ok(to_api(self.engine.workflows().create(cx.caller(), new).await.map_err(WorkflowFault::from)?))
    }

    async fn list_workflows(
        &self,
        cx: &Context,
        input: ListWorkflows,
    ) -> Result<ListWorkflowsOutput, ListWorkflowsError> {
        let project = match input.project_id.into_change() {
            None => ProjectFilter::Any,
            Some(None) => ProjectFilter::None,
            Some(Some(id)) => ProjectFilter::Only(
                self.projects.get(cx.caller(), &id.into()).await.map_err(ProjectFault::from)?.id,
            ),
        };
        let page = self.engine.workflows().list(cx.caller(), &project, false, &largest_page()).await;
        let page = page.map_err(Internal::new)?;
        Ok(ListWorkflowsOutput {
            workflows: page.items.into_iter().map(to_api).collect(),
            next_cursor: page.next_cursor,
        })
    }

    async fn update_workflow(
        &self,
        cx: &Context,
        input: UpdateWorkflow,
    ) -> Result<UpdateWorkflowOutput, UpdateWorkflowError> {
        let id = input.id.into();
        let Some(description) = input.description else {
            let project = input.project_id.into_change().map(|project| project.map(Into::into));
            let change = Change { name: input.name, project, ..Change::default() };
            let changed = self.engine.workflows().change(cx.caller(), &id, change).await;
            return Ok(recast(to_api(changed.map_err(WorkflowFault::from)?)).map_err(Internal::new)?);
        };
        let composed = self.composer.compose(cx.caller(), &id, &description).await;
        let composed = composed.map_err(|error| not_composed(error, self.price))?;
        Ok(UpdateWorkflowOutput {
            graph: recast(composed.graph).map_err(Internal::new)?,
            warnings: Some(composed.warnings.into_iter().map(to_issue).collect()),
            model: composed.effort.map(|effort| to_work(effort, self.price)),
            ..recast(to_api(composed.workflow)).map_err(Internal::new)?
        })
    }

    async fn delete_workflow(
        &self,
        cx: &Context,
        input: DeleteWorkflow,
    ) -> Result<Deleted, DeleteWorkflowError> {
        let deleted = self.engine.workflows().delete(cx.caller(), &input.id.as_str().into()).await;
        deleted.map_err(WorkflowFault::from)?;
        Ok(Deleted { id: input.id, deleted: true })
    }

    async fn start_workflow(
        &self,
        cx: &Context,
        input: StartWorkflow,
    ) -> Result<StartWorkflowOutput, StartWorkflowError> {
        let order = Order {
            input: input.payload.into_iter().collect(),
            idempotency_key: Some(input.idempotency_key),
        };
        let asked = input.workflow_id.as_deref().or(input.name.as_deref()).unwrap_or_default();
        let started = match input.workflow_id {
            Some(_) => self.engine.start(cx.caller(), &asked.into(), order).await,
            None => self.engine.start_named(cx.caller(), asked, order).await,
        };
        Ok(StartWorkflowOutput {
            instance_id: started.map_err(|error| StartFault::new(asked, error))?.id.into(),
        })
    }

    async fn list_instances(
        &self,
        cx: &Context,
        input: ListInstances,
    ) -> Result<ListInstancesOutput, ListInstancesError> {
        let filter = RunFilter { workflow: input.workflow_id.map(Into::into), ..RunFilter::default() };
        let page = self.engine.history(cx.caller(), &filter, &Paging::first(LISTED_INSTANCES)).await;
        let page = page.map_err(WorkflowFault::from)?;
        Ok(ListInstancesOutput {
            instances: page.items.into_iter().map(to_summary).collect(),
            truncated: page.next_cursor.is_some(),
            next_cursor: page.next_cursor,
        })
    }

    async fn read_instance(
        &self,
        cx: &Context,
        input: ReadInstance,
    ) -> Result<ReadInstanceOutput, ReadInstanceError> {
        let (id, mut stopping) = (input.instance_id.into(), self.stopping.subscribe());
        let stopped = async { drop(stopping.wait_for(|is_stopping| *is_stopping).await) };
        let report =
            self.engine.report_at_end(cx.caller(), &id, self.wait, stopped).await.map_err(ReadFault::from)?;
        let (status, workflow_name) = (report.run.status, report.run.workflow_name.clone());
        let report = to_report(report, Some(self.result_bytes));
        Ok(ReadInstanceOutput {
            instance_id: report.run_id,
            workflow_id: report.r#ref,
            workflow_name,
            version_id: report.version_id,
            simulated: report.simulated,
            status: phase(status),
            terminal: report.terminal,
            started_at: report.started_at,
            finished_at: report.finished_at,
            completed_steps: report.completed_steps,
            failed_step_id: report.failed_step_id,
            guidance: unfinished(status).map_or(report.guidance, str::to_owned),
            truncated: report.truncated,
            steps: report.steps,
            output: report.output,
            error: report.error,
            step_errors: report.step_errors,
        })
    }
}

fn unfinished(status: RunStatus) -> Option<&'static str> {
    match status {
        _ if status.is_terminal() => None,
        RunStatus::Waiting => Some(
            "It is waiting for a time, a person or a sub-run. An approver decides at /console/approvals on this server. Call read_instance again, with no pause.",
        ),
        _ => Some("It has not ended. Call read_instance again, with no pause, and do not start it again."),
    }
}
