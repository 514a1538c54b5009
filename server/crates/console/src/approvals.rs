//! The approvals that wait for a member, and the page where they decide one.

use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::{Path, RawQuery, State};
use axum::http::StatusCode;
use axum::response::Response;
use serde::Serialize;
use serde_json::Value;
use toolspec_server_access::Actor;
use toolspec_server_engine::{Approval, ApprovalState, Decision, RunError};
use toolspec_server_store::{Paging, Timestamp};

use crate::fields::Fields;
use crate::notice::Notice;
use crate::page::{Halt, View};
use crate::session::SignedIn;
use crate::{Console, address};

const PAGE_SIZE: i64 = 50;

/// What the foot of a signed-in page shows.
#[derive(Serialize)]
struct Account {
    email: String,
    inbox: String,
    sign_out: String,
}

#[derive(Serialize)]
struct Inbox {
    account: Account,
    waiting: Vec<Entry>,
    next_cursor: Option<String>,
}

#[derive(Serialize)]
struct Entry {
    link: String,
    title: String,
    workflow: String,
    asked: String,
}

#[derive(Serialize)]
struct Question {
    account: Account,
    #[serde(flatten)]
    entry: Entry,
    run: String,
    expires: String,
    /// Labels and texts. Details that are no object have one, with no label.
    details: Vec<(String, String)>,
    state: ApprovalState,
    comment: String,
    may_decide: bool,
    refusal: Option<String>,
}

impl View for Inbox {
    const TEMPLATE: &str = "approvals.html";

    fn title(&self) -> String {
        "Approvals".to_owned()
    }
}

impl View for Question {
    const TEMPLATE: &str = "approval.html";

    fn title(&self) -> String {
        self.entry.title.clone()
    }
}

pub(crate) async fn list(
    State(console): State<Arc<Console>>,
    SignedIn(actor): SignedIn,
    RawQuery(query): RawQuery,
) -> Result<Response, Halt> {
    console.require_scope(&actor)?;
    let query = Fields::parse(query.unwrap_or_default().as_bytes());
    let paging = Paging::new(Some(PAGE_SIZE), query.filled("cursor"));
    let paging = paging.map_err(|_| console.redirect(address::APPROVALS))?;
    let page =
        console.engine.pending_approvals(&actor, &paging).await.map_err(|error| console.failed(error))?;
    let waiting = page.items.iter().map(|approval| console.entry(approval)).collect();
    let inbox = Inbox { account: console.account(&actor).await?, waiting, next_cursor: page.next_cursor };
    Ok(console.show(StatusCode::OK, &inbox))
}

pub(crate) async fn open(
    State(console): State<Arc<Console>>,
    SignedIn(actor): SignedIn,
    Path(id): Path<String>,
) -> Result<Response, Halt> {
    Ok(console.show(StatusCode::OK, &console.question(&actor, &id).await?))
}

pub(crate) async fn decide(
    State(console): State<Arc<Console>>,
    SignedIn(actor): SignedIn,
    Path(id): Path<String>,
    body: Bytes,
) -> Result<Response, Halt> {
    let form = Fields::parse(&body);
    let comment = form.text("comment").replace("\r\n", "\n");
    let approval = id.as_str().into();
    let decide = |decision| console.engine.decide(&actor, &approval, decision, Some(&comment));
    let outcome = match form.text("decision") {
        "approve" => decide(Decision::Approve).await,
        "reject" => decide(Decision::Reject).await,
        _ => Err(RunError::Argument("choose Approve or Reject".to_owned())),
    };
    let error = match outcome {
        Ok(approval) => return Ok(console.redirect(&format!("{}/{}", address::APPROVALS, approval.id))),
        Err(RunError::Store(error)) => return Ok(console.failed(error)),
        Err(error) => error,
    };
    let mut question = Question { refusal: Some(error.to_string()), ..console.question(&actor, &id).await? };
    if question.state == ApprovalState::Pending {
        question.comment = comment;
    }
    Ok(console.show(StatusCode::from_u16(error.code().1).unwrap_or(StatusCode::BAD_REQUEST), &question))
}

impl Console {
    fn require_scope(&self, actor: &Actor) -> Result<(), Halt> {
        if ["approvals:read", "approvals:write"].iter().any(|scope| actor.scopes.covers(scope)) {
            return Ok(());
        }
        let notice = Notice::failure("This key cannot see approvals", "It needs the scope approvals:write.");
        Err(self.show(StatusCode::FORBIDDEN, &notice.offering_sign_in(&self.url)).into())
    }

    async fn question(&self, actor: &Actor, id: &str) -> Result<Question, Halt> {
        self.require_scope(actor)?;
        let approval = self.engine.approval(actor, &id.into()).await.map_err(|error| match error {
            RunError::UnknownApproval(_) => {
                let notice =
                    Notice::failure("No such approval", "Only the member who was asked can see one.");
                self.show(StatusCode::NOT_FOUND, &notice.offering_sign_in(&self.url))
            }
            error => self.failed(error),
        })?;
        let text = |value: &Value| value.as_str().map_or_else(|| format!("{value:#}"), str::to_owned);
        Ok(Question {
            account: self.account(actor).await?,
            entry: self.entry(&approval),
            run: approval.run_id.into(),
            expires: to_the_minute(approval.expires_at),
            details: match &approval.details.0 {
                Value::Null => Vec::new(),
                Value::Object(fields) => {
                    fields.iter().map(|(label, field)| (label.clone(), text(field))).collect()
                }
                other => vec![(String::new(), text(other))],
            },
            state: approval.state,
            comment: approval.comment.unwrap_or_default(),
            may_decide: actor.scopes.covers("approvals:write"),
            refusal: None,
        })
    }

    fn entry(&self, approval: &Approval) -> Entry {
        Entry {
            link: self.url.path(&format!("{}/{}", address::APPROVALS, approval.id)),
            title: approval.title.clone(),
            workflow: approval.workflow_name.clone(),
            asked: to_the_minute(approval.created_at),
        }
    }

    async fn account(&self, actor: &Actor) -> Result<Account, Halt> {
        let member = self.access.member(actor, &actor.member).await.map_err(|error| self.failed(error))?;
        Ok(Account {
            email: member.email,
            inbox: self.url.path(address::APPROVALS),
            sign_out: self.url.path(address::SIGN_OUT),
        })
    }
}

fn to_the_minute(instant: Timestamp) -> String {
    format!("{:.16} UTC", instant.to_string().replace('T', " "))
}
