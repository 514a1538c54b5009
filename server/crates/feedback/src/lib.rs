//! Feedback: reports that members and their models leave for an administrator to review.

use toolspec_server_access::{Actor, NotAdmin};
use toolspec_server_store::{
    Error, InvalidText, Listed, Order, Page, Paging, Query, Store, Timestamp, check_text, id, sql, text_enum,
};

const MAX_TITLE: usize = 120;
const MAX_BODY: usize = 4000;

id!(ReportId, ReportKind, "fb_");

text_enum! {
    /// Where a report stands.
    pub enum Status {
        /// Not reviewed yet.
        Open = "open",
        /// To be acted on.
        Accepted = "accepted",
        /// Not to be acted on.
        Rejected = "rejected",
        /// Dealt with.
        Resolved = "resolved",
    }
}

impl Status {
    /// The status as a person reads it.
    pub fn label(self) -> &'static str {
        match self {
            Self::Open => "Open",
            Self::Accepted => "Accepted",
            Self::Rejected => "Rejected",
            Self::Resolved => "Resolved",
        }
    }
}

/// One piece of feedback. The whole workspace sees it.
#[derive(Clone, Debug, PartialEq, Eq, sqlx::FromRow)]
pub struct Report {
    /// Its id.
    pub id: ReportId,
    /// Its title.
    pub title: String,
    /// What was observed.
    pub body: String,
    /// Where it stands.
    pub status: Status,
    /// The reviewer's answer.
    pub resolution: Option<String>,
    /// When it was submitted.
    pub created_at: Timestamp,
    /// When it last changed.
    pub updated_at: Timestamp,
}

impl Listed for Report {
    type Kind = ReportKind;

    fn id(&self) -> &ReportId {
        &self.id
    }
}

/// The caller's workspace has no such report.
#[derive(Debug, thiserror::Error)]
#[error("there is no feedback {0}")]
pub struct UnknownReport(pub ReportId);

/// Why [`Feedback::submit`] kept nothing.
#[derive(Debug, thiserror::Error)]
pub enum SubmitError {
    /// The title or body cannot be kept.
    #[error(transparent)]
    Text(#[from] InvalidText),
    /// The store failed.
    #[error(transparent)]
    Store(#[from] Error),
}

/// Why [`Feedback::get`] found nothing.
#[derive(Debug, thiserror::Error)]
pub enum GetError {
    /// There is no such report.
    #[error(transparent)]
    Unknown(#[from] UnknownReport),
    /// The store failed.
    #[error(transparent)]
    Store(#[from] Error),
}

/// Why [`Feedback::resolve`] changed nothing.
#[derive(Debug, thiserror::Error)]
pub enum ResolveError {
    /// The caller is no administrator.
    #[error(transparent)]
    NotAdmin(#[from] NotAdmin),
    /// There is no such report.
    #[error(transparent)]
    Unknown(#[from] UnknownReport),
    /// The resolution cannot be kept.
    #[error(transparent)]
    Text(#[from] InvalidText),
    /// The store failed.
    #[error(transparent)]
    Store(#[from] Error),
}

/// Why [`Feedback::delete`] removed nothing.
#[derive(Debug, thiserror::Error)]
pub enum DeleteError {
    /// The caller is no administrator.
    #[error(transparent)]
    NotAdmin(#[from] NotAdmin),
    /// There is no such report.
    #[error(transparent)]
    Unknown(#[from] UnknownReport),
    /// The store failed.
    #[error(transparent)]
    Store(#[from] Error),
}

/// The feedback of every workspace.
#[derive(Clone)]
pub struct Feedback {
    store: Store,
}

impl Feedback {
    /// The feedback in this store.
    pub fn new(store: Store) -> Self {
        Self { store }
    }

    /// Files an open report.
    pub async fn submit(&self, actor: &Actor, title: &str, body: &str) -> Result<Report, SubmitError> {
        check_text("title", title, MAX_TITLE)?;
        check_text("body", body, MAX_BODY)?;
        let now = Timestamp::now();
        let report = Report {
            id: ReportId::generate(),
            title: title.to_owned(),
            body: body.to_owned(),
            status: Status::Open,
            resolution: None,
            created_at: now,
            updated_at: now,
        };
        sql("INSERT INTO feedback (id, workspace_id, member_id, title, body, status, created_at, updated_at)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $7)")
        .bind(&report.id)
        .bind(&actor.workspace)
        .bind(&actor.member)
        .bind(title)
        .bind(body)
        .bind(report.status)
        .bind(now)
        .execute(&self.store)
        .await?;
        Ok(report)
    }

    /// The workspace's reports, newest first, all or those of one status.
    pub async fn list(
        &self,
        actor: &Actor,
        status: Option<Status>,
        paging: &Paging<ReportKind>,
    ) -> Result<Page<Report>, Error> {
        let reports = match status {
            Some(status) => visible(actor).push(" AND status = ").push_bind(status),
            None => visible(actor),
        };
        reports.page(&self.store, Order::NewestFirst, paging).await
    }

    /// One report.
    pub async fn get(&self, actor: &Actor, id: &ReportId) -> Result<Report, GetError> {
        let found = visible(actor).push(" AND id = ").push_bind(id).optional(&self.store).await?;
        Ok(found.ok_or_else(|| UnknownReport(id.clone()))?)
    }

    /// Records an administrator's verdict. It replaces the earlier one, resolution included.
    pub async fn resolve(
        &self,
        actor: &Actor,
        id: &ReportId,
        status: Status,
        resolution: Option<&str>,
    ) -> Result<Report, ResolveError> {
        actor.require_admin()?;
        if let Some(resolution) = resolution {
            check_text("resolution", resolution, MAX_BODY)?;
        }
        let resolved = sql("UPDATE feedback SET status = $1, resolution = $2, updated_at = $3
             WHERE workspace_id = $4 AND id = $5 RETURNING *")
        .bind(status)
        .bind(resolution)
        .bind(Timestamp::now())
        .bind(&actor.workspace)
        .bind(id)
        .returning(&self.store)
        .await?;
        Ok(resolved.ok_or_else(|| UnknownReport(id.clone()))?)
    }

    /// Deletes a report. Administrators only.
    pub async fn delete(&self, actor: &Actor, id: &ReportId) -> Result<(), DeleteError> {
        actor.require_admin()?;
        let delete =
            sql("DELETE FROM feedback WHERE workspace_id = $1 AND id = $2").bind(&actor.workspace).bind(id);
        match delete.execute(&self.store).await? {
            0 => Err(UnknownReport(id.clone()).into()),
            _ => Ok(()),
        }
    }
}

fn visible(actor: &Actor) -> Query {
    sql("SELECT id, title, body, status, resolution, created_at, updated_at FROM feedback WHERE workspace_id = $1")
        .bind(&actor.workspace)
}
