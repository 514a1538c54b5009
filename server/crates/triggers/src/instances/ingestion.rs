//! `POST /ingest/ID`: an event and the runs of its subscriptions are stored in one transaction, and only then
//! acknowledged. The secret is read from the store each time, so a void one is refused at once on every server.

use axum::Router;
use axum::extract::{Path, Request};
use axum::http::HeaderMap;
use axum::http::header::AUTHORIZATION;
use axum::routing::post;
use serde::Deserialize;
use serde_json::{Map, Value, json};
use sha2::{Digest, Sha256};
use toolspec_server_access::{MemberId, WorkspaceId};
use toolspec_server_connections::ProjectId;
use toolspec_server_engine::{Dispatch, Firing};
use toolspec_server_graph::{Builtin, PlanNode};
use toolspec_server_store::{Error, Json, Timestamp, check_text, sql};
use toolspec_server_workflows::{Live, Roster, VersionId, WorkflowId};

use super::{
    Delivery, DeliveryOutcome, EventId, InstanceId, InstanceState, Instances, SubscriptionId, detached,
};
use crate::Gate;
use crate::gate::{Refusal, answer};

pub(super) const ROOT: &str = "/ingest";
const MAX_SOURCE_ID: usize = 200;

/// A secret has 256 random bits, so a fast hash without salt is enough.
pub(super) fn hash(secret: &str) -> Vec<u8> {
    Sha256::digest(secret).to_vec()
}

/// What a plugin posts. An unknown key is refused, or a misspelt `payload` would be lost unseen.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct Envelope {
    source_event_id: String,
    payload: Map<String, Value>,
}

/// The instance that a secret opens.
#[derive(sqlx::FromRow)]
struct Inlet {
    id: InstanceId,
    workspace_id: WorkspaceId,
    definition: String,
    state: InstanceState,
    secret_hash: Vec<u8>,
}

/// A subscription, with its workflow as the store has it.
#[derive(sqlx::FromRow)]
struct Subscriber {
    id: SubscriptionId,
    workflow_id: WorkflowId,
    project_id: Option<ProjectId>,
    /// None unless the workflow is active.
    live_id: Option<VersionId>,
    private_to: Option<MemberId>,
}

impl Subscriber {
    /// Whether the roster would give its run the right version, project and audience.
    fn agrees_with(&self, roster: &Roster) -> bool {
        roster.get(&self.workflow_id).map_or(self.live_id.is_none(), |live| {
            self.live_id.as_ref() == Some(&live.version)
                && self.project_id == live.workflow.project_id
                && self.private_to.as_ref() == live.workflow.private_to()
        })
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        toolspec_server_engine::RunError::from(error).into()
    }
}

impl Instances {
    /// Takes the events that `gate` lets through.
    pub fn router(&self, gate: &Gate) -> Router {
        let (instances, gate) = (self.clone(), gate.clone());
        let receive = async move |Path(id): Path<String>, request: Request| {
            answer(instances.receive(id.into(), request, &gate).await)
        };
        Router::new().route(&format!("{ROOT}/{{id}}"), post(receive))
    }

    async fn receive(self, id: InstanceId, request: Request, gate: &Gate) -> Result<Value, Refusal> {
        let (head, body) = request.into_parts();
        let inlet =
            sql("SELECT i.id, i.workspace_id, a.name || '#' || trigger_key AS definition, state, secret_hash
             FROM trigger_instances i JOIN apps a ON a.id = app_key WHERE i.id = $1 AND secret_hash = $2");
        let inlet =
            inlet.bind(id).bind(bearer(&head.headers).map(hash)).optional::<Inlet>(&self.store).await?;
        let inlet = inlet.ok_or(Refusal::UnknownRegistration)?;
        gate.count(inlet.id.as_str())?;
        if inlet.state != InstanceState::Active {
            return Err(Refusal::Early);
        }
        self.engine.admit(&inlet.workspace_id).await?;
        let envelope = parse(&gate.read(body).await?)?;
        detached(async move { self.ingest(&inlet, envelope).await }).await
    }

    async fn ingest(&self, inlet: &Inlet, envelope: Envelope) -> Result<Value, Refusal> {
        let subscribers = sql("SELECT s.id, workflow_id, project_id, CASE WHEN status = 'published' THEN live_id END AS live_id,
                 CASE WHEN visibility = 'private' THEN owner_id END AS private_to
             FROM trigger_subscriptions s JOIN workflows w ON w.id = workflow_id WHERE instance_id = $1 ORDER BY s.id");
        let subscribers: Vec<Subscriber> = subscribers.bind(&inlet.id).all(&self.store).await?;
        let workflows = self.engine.workflows();
        let mut roster = workflows.roster(&inlet.workspace_id).await?;
        // An event comes once, so it must not miss what another process has just changed.
        if !subscribers.iter().all(|one| one.agrees_with(&roster)) {
            roster = workflows.latest_roster(&inlet.workspace_id).await?;
        }

        let (event, source) = (EventId::generate(), &envelope.source_event_id);
        let (mut tx, mut dispatch) = (self.store.begin().await?, Dispatch::default());
        // The secret is checked again, since the body may have taken its time.
        let insert = sql("INSERT INTO trigger_events (id, workspace_id, instance_id, source_event_id, deliveries, received_at, payload)
             SELECT $1, workspace_id, id, $2, '[]', $3, $4 FROM trigger_instances WHERE id = $5 AND secret_hash = $6
             ON CONFLICT DO NOTHING");
        let insert = insert.bind(&event).bind(source).bind(Timestamp::now()).bind(Json(&envelope.payload));
        if insert.bind(&inlet.id).bind(&inlet.secret_hash).execute(&mut tx).await? == 0 {
            let first = sql("SELECT id FROM trigger_events WHERE instance_id = $1 AND source_event_id = $2");
            let first: Option<(EventId,)> = first.bind(&inlet.id).bind(source).optional(&mut tx).await?;
            tx.commit().await?;
            let (first,) = first.ok_or(Refusal::UnknownRegistration)?;
            return Ok(json!({ "eventId": first, "duplicate": true }));
        }
        let mut deliveries = Vec::with_capacity(subscribers.len());
        for subscriber in subscribers {
            let (outcome, run) = match destination(&roster, inlet, &subscriber) {
                Ok((live, node)) => {
                    let firing = firing(node, inlet, &event, &envelope);
                    let started = self.engine.fire_in(&mut tx, &mut dispatch, live, firing).await?;
                    (DeliveryOutcome::Started, started.map(|run| run.id))
                }
                Err(outcome) => (outcome, None),
            };
            let Subscriber { id: subscription, workflow_id: workflow, private_to, .. } = subscriber;
            deliveries.push(Delivery { subscription, workflow, outcome, run, private_to });
        }
        let record = sql("UPDATE trigger_events SET deliveries = $1 WHERE id = $2");
        record.bind(Json(deliveries)).bind(&event).execute(&mut tx).await?;
        self.engine.commit(tx, dispatch).await?;
        Ok(json!({ "eventId": event, "duplicate": false }))
    }
}

fn bearer(headers: &HeaderMap) -> Option<&str> {
    let (scheme, secret) = headers.get(AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then(|| secret.trim())
}

fn parse(body: &[u8]) -> Result<Envelope, Refusal> {
    let text = body.strip_prefix("\u{feff}".as_bytes()).unwrap_or(body);
    let envelope: Envelope = serde_json::from_slice(text).map_err(|error| {
        let why: String = error.to_string().chars().take(300).collect();
        Refusal::Malformed(format!("an event is {{sourceEventId: string, payload: object}}: {why}"))
    })?;
    check_text("sourceEventId", &envelope.source_event_id, MAX_SOURCE_ID)
        .map_err(|why| Refusal::Malformed(why.to_string()))?;
    Ok(envelope)
}

/// The trigger that takes the event: a `trigger.event` that names its definition, else one that names none. A
/// workflow with no such node at all is started as a call would start it.
fn destination<'a>(
    roster: &'a Roster,
    inlet: &Inlet,
    subscriber: &Subscriber,
) -> Result<(&'a Live, &'a PlanNode), DeliveryOutcome> {
    let live = roster.get(&subscriber.workflow_id).ok_or(DeliveryOutcome::WorkflowInactive)?;
    let naming = |definition: Option<&str>| {
        let names =
            |node: &PlanNode| node.source.params.get("definition").and_then(Value::as_str) == definition;
        live.triggers().find(|node| node.is(Builtin::Event) && names(node))
    };
    let node = if live.declares(Builtin::Event) {
        naming(Some(&inlet.definition)).or_else(|| naming(None))
    } else {
        live.triggers().find(|node| node.is(Builtin::Called))
    };
    Ok((live, node.ok_or(DeliveryOutcome::NoTrigger)?))
}

fn firing(node: &PlanNode, inlet: &Inlet, event: &EventId, envelope: &Envelope) -> Firing {
    let details = [
        ("id", event.as_str()),
        ("sourceEventId", &envelope.source_event_id),
        ("triggerInstanceId", inlet.id.as_str()),
        ("triggerDefinitionId", &inlet.definition),
    ];
    Firing {
        details: details.into_iter().map(|(key, value)| (key.to_owned(), value.into())).collect(),
        subject: Some(event.to_string()),
        ..Firing::new(&node.source.id, envelope.payload.clone().into())
    }
}
