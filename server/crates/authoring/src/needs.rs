//! What nodes run on, and whether one member has it.

use toolspec_server_access::Actor;
use toolspec_server_apps::App;
use toolspec_server_calls::View;
use toolspec_server_graph::{ConnectionNeed, Graph, MailNode, NodeDefinition, Surroundings};
use toolspec_server_store::Error;

use crate::{Authoring, EMAIL};

const RECEIVE: &str = "receive";
const SEND: &str = "send";

/// What sort of thing nodes run on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NeedKind {
    /// One of the member's mailboxes.
    Mailbox,
    /// A connection to an app.
    App,
    /// The server's model.
    Model,
}

/// Something that nodes run on.
#[derive(Clone, Debug)]
pub struct Need {
    /// `mailbox:receive`, `mailbox:send`, `model` or `app:APP`.
    pub id: String,
    /// Its sort.
    pub kind: NeedKind,
    /// Its name for people.
    pub label: String,
    /// How it signs in.
    pub credential_type: Option<String>,
    /// What a mailbox must be able to do.
    pub capability: Option<&'static str>,
    /// Whether the member has it.
    pub configured: bool,
    /// The id and name of each connection or mailbox that would do.
    pub credentials: Vec<(String, String)>,
}

impl Need {
    fn of_mailboxes(
        capability: &'static str,
        label: &str,
        protocol: &str,
        able: Vec<(String, String)>,
    ) -> Self {
        Self {
            id: format!("mailbox:{capability}"),
            kind: NeedKind::Mailbox,
            label: label.to_owned(),
            credential_type: Some(protocol.to_owned()),
            capability: Some(capability),
            configured: !able.is_empty(),
            credentials: able,
        }
    }

    /// None for an app that takes no credential.
    pub(crate) fn of_app(view: &View<'_>, app: &App) -> Option<Self> {
        let method = app.definition.auth.first()?;
        let usable = view.connections(app).filter(|held| held.state(app).is_usable());
        let credentials: Vec<_> =
            usable.map(|held| (held.id().to_string(), held.label().to_owned())).collect();
        Some(Self {
            id: format!("app:{}", app.id),
            kind: NeedKind::App,
            label: app.definition.title.clone(),
            credential_type: Some(method.scheme.kind().to_owned()),
            capability: None,
            configured: !credentials.is_empty(),
            credentials,
        })
    }

    /// Whether nodes of this type cannot work without it.
    pub(crate) fn serves(&self, definition: &NodeDefinition) -> bool {
        let kind = definition.kind.as_str();
        if let Some((app, _)) = kind.split_once('#') {
            return definition.connection == ConnectionNeed::Required
                && self.id.strip_prefix("app:") == Some(app);
        }
        match MailNode::of(kind) {
            Some(MailNode::Send | MailNode::Reply) => self.capability == Some(SEND),
            Some(MailNode::Label | MailNode::Move) => self.capability == Some(RECEIVE),
            Some(MailNode::AttachmentText) => false,
            None if kind == EMAIL => self.capability == Some(RECEIVE),
            None => self.kind == NeedKind::Model && kind.starts_with("ai."),
        }
    }
}

impl Authoring {
    /// All that `actor`'s nodes could run on: mailboxes, the model, and each app that takes a credential.
    pub async fn needs(&self, actor: &Actor) -> Result<Vec<Need>, Error> {
        let (own, view) = (self.own_needs(actor).await?, self.calls.view(actor).await?);
        let apps = view.apps().filter(|app| view.catalog.entitlement(actor, app).is_ok());
        Ok(own.into_iter().chain(apps.filter_map(|app| Need::of_app(&view, app))).collect())
    }

    /// Those of the built-in nodes.
    pub(crate) async fn own_needs(&self, actor: &Actor) -> Result<Vec<Need>, Error> {
        let (mut receiving, mut sending) = (Vec::new(), Vec::new());
        for (id, address, servers) in self.postbox.connected(&actor.member).await? {
            sending.extend(servers.smtp.is_some().then(|| (id.to_string(), address.clone())));
            receiving.push((id.into(), address));
        }
        Ok(vec![
            Need::of_mailboxes(RECEIVE, "A mailbox that receives", "imap", receiving),
            Need::of_mailboxes(SEND, "A mailbox that sends", "smtp", sending),
            Need {
                id: "model".to_owned(),
                kind: NeedKind::Model,
                label: "The server's model".to_owned(),
                credential_type: None,
                capability: None,
                configured: self.workflows().has_model(),
                credentials: Vec::new(),
            },
        ])
    }
}

/// Those of a member's `needs` that the nodes of a document run on, and that the member does not have.
pub(crate) fn lacking(needs: &[Need], graph: &Graph, surroundings: &Surroundings) -> Vec<Need> {
    let definitions: Vec<_> =
        graph.nodes.iter().filter_map(|node| surroundings.definition(&node.kind)).collect();
    let is_lacking =
        |need: &&Need| !need.configured && definitions.iter().any(|definition| need.serves(definition));
    needs.iter().filter(is_lacking).cloned().collect()
}
