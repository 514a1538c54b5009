//! The handlers. `echo` is the one that is measured; the other tools give the listing its size.

use toolspec::{Context, Internal};

use crate::api;
use crate::api::echo::{Echo, EchoError, EchoHandler};

pub struct Tools;

impl EchoHandler for Tools {
    async fn echo(&self, _: &Context, input: Echo) -> Result<Echo, EchoError> {
        Ok(input)
    }
}

macro_rules! answer_with_arguments {
    ($group:ident::$handler:ident { $($tool:ident($input:ident) -> $error:ident,)* }) => {
        impl api::$group::$handler for Tools {$(
            async fn $tool(&self, _: &Context, input: api::$group::$input) -> Result<String, api::$group::$error> {
                Ok(serde_json::to_string(&input).map_err(Internal::from)?)
            }
        )*}
    };
}

answer_with_arguments!(issues::IssuesHandler {
    issue_list(IssueList) -> IssueListError,
    issue_get(IssueGet) -> IssueGetError,
    issue_search(IssueSearch) -> IssueSearchError,
    issue_create(IssueCreate) -> IssueCreateError,
    issue_update(IssueUpdate) -> IssueUpdateError,
    issue_comment(IssueComment) -> IssueCommentError,
    issue_label(IssueLabel) -> IssueLabelError,
    issue_delete(IssueDelete) -> IssueDeleteError,
});
answer_with_arguments!(releases::ReleasesHandler {
    release_list(ReleaseList) -> ReleaseListError,
    release_get(ReleaseGet) -> ReleaseGetError,
    release_search(ReleaseSearch) -> ReleaseSearchError,
    release_create(ReleaseCreate) -> ReleaseCreateError,
    release_update(ReleaseUpdate) -> ReleaseUpdateError,
    release_comment(ReleaseComment) -> ReleaseCommentError,
    release_label(ReleaseLabel) -> ReleaseLabelError,
    release_delete(ReleaseDelete) -> ReleaseDeleteError,
});
answer_with_arguments!(milestones::MilestonesHandler {
    milestone_list(MilestoneList) -> MilestoneListError,
    milestone_get(MilestoneGet) -> MilestoneGetError,
    milestone_search(MilestoneSearch) -> MilestoneSearchError,
    milestone_create(MilestoneCreate) -> MilestoneCreateError,
    milestone_update(MilestoneUpdate) -> MilestoneUpdateError,
    milestone_comment(MilestoneComment) -> MilestoneCommentError,
    milestone_label(MilestoneLabel) -> MilestoneLabelError,
    milestone_delete(MilestoneDelete) -> MilestoneDeleteError,
});
answer_with_arguments!(runbooks::RunbooksHandler {
    runbook_list(RunbookList) -> RunbookListError,
    runbook_get(RunbookGet) -> RunbookGetError,
    runbook_search(RunbookSearch) -> RunbookSearchError,
    runbook_create(RunbookCreate) -> RunbookCreateError,
    runbook_update(RunbookUpdate) -> RunbookUpdateError,
    runbook_comment(RunbookComment) -> RunbookCommentError,
    runbook_label(RunbookLabel) -> RunbookLabelError,
    runbook_delete(RunbookDelete) -> RunbookDeleteError,
});
answer_with_arguments!(incidents::IncidentsHandler {
    incident_list(IncidentList) -> IncidentListError,
    incident_get(IncidentGet) -> IncidentGetError,
    incident_search(IncidentSearch) -> IncidentSearchError,
    incident_create(IncidentCreate) -> IncidentCreateError,
    incident_update(IncidentUpdate) -> IncidentUpdateError,
    incident_comment(IncidentComment) -> IncidentCommentError,
    incident_label(IncidentLabel) -> IncidentLabelError,
    incident_delete(IncidentDelete) -> IncidentDeleteError,
});
answer_with_arguments!(reviews::ReviewsHandler {
    review_list(ReviewList) -> ReviewListError,
    review_get(ReviewGet) -> ReviewGetError,
    review_search(ReviewSearch) -> ReviewSearchError,
    review_create(ReviewCreate) -> ReviewCreateError,
    review_update(ReviewUpdate) -> ReviewUpdateError,
    review_comment(ReviewComment) -> ReviewCommentError,
    review_label(ReviewLabel) -> ReviewLabelError,
    review_delete(ReviewDelete) -> ReviewDeleteError,
});
answer_with_arguments!(deployments::DeploymentsHandler {
    deployment_list(DeploymentList) -> DeploymentListError,
    deployment_get(DeploymentGet) -> DeploymentGetError,
    deployment_search(DeploymentSearch) -> DeploymentSearchError,
    deployment_create(DeploymentCreate) -> DeploymentCreateError,
    deployment_update(DeploymentUpdate) -> DeploymentUpdateError,
    deployment_comment(DeploymentComment) -> DeploymentCommentError,
    deployment_label(DeploymentLabel) -> DeploymentLabelError,
    deployment_delete(DeploymentDelete) -> DeploymentDeleteError,
});
answer_with_arguments!(dashboards::DashboardsHandler {
    dashboard_list(DashboardList) -> DashboardListError,
    dashboard_get(DashboardGet) -> DashboardGetError,
    dashboard_search(DashboardSearch) -> DashboardSearchError,
    dashboard_create(DashboardCreate) -> DashboardCreateError,
    dashboard_update(DashboardUpdate) -> DashboardUpdateError,
    dashboard_comment(DashboardComment) -> DashboardCommentError,
    dashboard_label(DashboardLabel) -> DashboardLabelError,
    dashboard_delete(DashboardDelete) -> DashboardDeleteError,
});
