//! The group `connections`.

mod faults;

use toolspec::{Fault, Internal, Value};
use toolspec_api::connections::*;
use toolspec_api::errors::UnknownConnectionType;
use toolspec_api::types::Deleted;
use toolspec_server_connections::{
    self as connections, ConnectOutcome, ConnectionChange, ConnectionError, Connections, HOST_CONFIG_FIELDS,
    Link, NewConnection, Verdict,
};
use toolspec_server_console::PublicUrl;

use self::faults::{ConnectionFault, refusal};
use super::Context;
use super::arguments::{invalid, parse};
use super::plugins::{PluginFault, plugin_id};
use super::shapes::{self, app_name, connection_state, recast, same_variants};
use super::targets::app_id;
use crate::Caller;

pub(crate) struct Handler {
    pub connections: Connections,
    pub url: PublicUrl,
}

impl ConnectionsHandler<Caller> for Handler {
    async fn connect_app(
        &self,
        cx: &Context,
        input: ConnectApp,
    ) -> Result<ConnectAppOutput, ConnectAppError> {
        let app = app_id(&input.app_id)?;
        let answer = self.connections.connect(cx.caller(), &app, input.auth_key.as_deref()).await;
        let connections::Connect { app, method, outcome, existing } = answer.map_err(refusal)?;
        let (status, link, guidance) = match outcome {
            ConnectOutcome::LinkIssued(link) => (
                ConnectStatus::LinkIssued,
                Some(link),
                "Give the person `connect.url` unchanged, and go on once they have used it. Do not ask for the credential.",
            ),
            ConnectOutcome::AlreadyConnected(link) => (
                ConnectStatus::AlreadyConnected,
                Some(link),
                "A connection in `existing` works, so go on with w6w_invoke. The link is only for adding another.",
            ),
            ConnectOutcome::Unavailable => (
                ConnectStatus::Unavailable,
                None,
                "Do not retry. An operator must first give the app its OAuth client.",
            ),
            ConnectOutcome::NoUserAction if method.is_none() => {
                (ConnectStatus::NoUserAction, None, "The app takes no credential, so go on with w6w_invoke.")
            }
            ConnectOutcome::NoUserAction => (
                ConnectStatus::NoUserAction,
                None,
                "An operator provides this credential. If `existing` has no working connection, ask them for one.",
            ),
        };
        let is_unavailable = status == ConnectStatus::Unavailable;
        Ok(ConnectAppOutput {
            status,
            app: app_name(&app),
            auth_type: recast(method.as_ref().map(|method| method.scheme.kind())).map_err(Internal::new)?,
            auth_key: method.map(|method| method.key),
            connect: link.map(|link| self.link(&link)),
            guidance: guidance.to_owned(),
            existing: (!existing.is_empty()).then(|| existing.into_iter().map(shapes::connection).collect()),
            reason: is_unavailable.then(|| "host_config_missing".to_owned()),
            requires_host_config: is_unavailable.then(|| HOST_CONFIG_FIELDS.map(Into::into).into()),
            fixable_by: is_unavailable.then(|| "operator".to_owned()),
        })
    }

    async fn list_connections(
        &self,
        cx: &Context,
        input: ListConnections,
    ) -> Result<ListConnectionsOutput, ListConnectionsError> {
        let project = input.project_id.map(Into::into);
        let page =
            self.connections.serving(cx.caller(), project.as_ref()).await.map_err(ConnectionFault::from)?;
        let listed = |connection: connections::Connection| ScopedConnection {
            status: status(connection.state),
            scope: shapes::scope(connection.project.as_ref()),
            id: connection.id.into(),
            plugin_id: connection.app.to_string(),
            connection_type_key: connection.auth_key,
            label: connection.label,
            project_id: connection.project.map(Into::into),
        };
        Ok(ListConnectionsOutput {
            connections: page.items.into_iter().map(listed).collect(),
            next_cursor: page.next_cursor,
        })
    }

    async fn create_connection(
        &self,
        cx: &Context,
        input: CreateConnection,
    ) -> Result<CreateConnectionOutput, CreateConnectionError> {
        let (app, project) = (plugin_id(&input.plugin_id)?, input.project_id.map(Into::into));
        match self
            .connections
            .request(cx.caller(), &app, input.connection_type_key, input.label, project)
            .await
        {
            Ok(connection) => Ok(CreateConnectionOutput {
                console_url: self.url.connection(connection.id.as_str()).into(),
                connection_id: connection.id.into(),
            }),
            Err(ConnectionError::App(error)) => Err(PluginFault::from(error).into()),
            Err(ConnectionError::NoAuthMethod) => Err(UnknownConnectionType { keys: Vec::new() }.into()),
            Err(ConnectionError::UnknownAuthKey(keys)) => Err(UnknownConnectionType { keys }.into()),
            Err(other) => Err(ConnectionFault::from(other).into()),
        }
    }

    async fn add_connection(
        &self,
        cx: &Context,
        input: AddConnection,
    ) -> Result<Connection, AddConnectionError> {
        let app = app_id(&input.id)?;
        let credentials = credentials(input.credentials)?;
        let new = NewConnection {
            auth_key: input.auth_key,
            label: input.label,
            credentials,
            shared: input.shared,
            project: input.project_id.map(Into::into),
        };
        self.connections.create(cx.caller(), &app, new).await.map(to_api).map_err(refusal)
    }

    async fn page_connections(
        &self,
        cx: &Context,
        input: PageConnections,
    ) -> Result<ConnectionList, PageConnectionsError> {
        let app = input.app_id.map(|id| parse("appId", &id)).transpose()?;
        let page =
            self.connections.list(cx.caller(), app.as_ref(), Some(input.limit), input.cursor.as_deref());
        let page = page.await.map_err(ConnectionFault::from)?;
        Ok(ConnectionList {
            connections: page.items.into_iter().map(to_api).collect(),
            next_cursor: page.next_cursor,
        })
    }

    async fn read_connection(
        &self,
        cx: &Context,
        input: ReadConnection,
    ) -> Result<Connection, ReadConnectionError> {
        Ok(self
            .connections
            .get(cx.caller(), &input.id.into())
            .await
            .map(to_api)
            .map_err(ConnectionFault::from)?)
    }

    async fn update_connection(
        &self,
        cx: &Context,
        input: UpdateConnection,
    ) -> Result<Connection, UpdateConnectionError> {
        let credentials = credentials(input.credentials)?;
        let change = ConnectionChange { label: input.label, shared: input.shared, credentials };
        self.connections.change(cx.caller(), &input.id.into(), change).await.map(to_api).map_err(refusal)
    }

    async fn link_connection(
        &self,
        cx: &Context,
        input: LinkConnection,
    ) -> Result<ConnectLink, LinkConnectionError> {
        Ok(self.link(&self.connections.link_for(cx.caller(), &input.id.into()).await.map_err(refusal)?))
    }

    async fn test_connection(
        &self,
        cx: &Context,
        input: TestConnection,
    ) -> Result<TestConnectionOutput, TestConnectionError> {
        let test = self.connections.test(cx.caller(), &input.id.into()).await.map_err(refusal)?;
        Ok(TestConnectionOutput {
            verdict: verdict(test.verdict),
            message: test.message,
            connection: to_api(test.connection),
        })
    }

    async fn revoke_connection(
        &self,
        cx: &Context,
        input: RevokeConnection,
    ) -> Result<Connection, RevokeConnectionError> {
        let revoked = self.connections.revoke(cx.caller(), &input.id.into()).await;
        Ok(revoked.map(to_api).map_err(ConnectionFault::from)?)
    }

    async fn delete_connection(
        &self,
        cx: &Context,
        input: DeleteConnection,
    ) -> Result<Deleted, DeleteConnectionError> {
        self.connections
            .remove(cx.caller(), &input.id.as_str().into())
            .await
            .map_err(ConnectionFault::from)?;
        Ok(Deleted { id: input.id, deleted: true })
    }
}

impl Handler {
    fn link(&self, link: &Link) -> ConnectLink {
        shapes::connect_link(&self.url, self.url.connect_link(&link.token), link)
    }
}

same_variants!(verdict: Verdict => TestVerdict, Passed | Rejected | Inconclusive | Untestable);

fn status(state: connections::ConnectionState) -> ConnectionStatus {
    match state {
        connections::ConnectionState::Pending => ConnectionStatus::PendingVerification,
        connections::ConnectionState::Connected => ConnectionStatus::Configured,
        connections::ConnectionState::NeedsRefresh => ConnectionStatus::NeedsRefresh,
        connections::ConnectionState::Broken => ConnectionStatus::Broken,
        connections::ConnectionState::Revoked => ConnectionStatus::Revoked,
    }
}

/// The fault is a fixed text, since a parser's own could quote the secret.
fn credentials(given: Option<Value>) -> Result<Option<connections::Credentials>, Fault> {
    serde_json::from_value(given.unwrap_or_default()).map_err(|_| {
        invalid(
            "credentials",
            "must be {token}, {apiKey}, {username, password} or {clientId, clientSecret}, each a string",
        )
    })
}

fn to_api(connection: connections::Connection) -> Connection {
    Connection {
        id: connection.id.into(),
        app_id: connection.app.to_string(),
        label: connection.label,
        auth_key: connection.auth_key,
        member_id: connection.owner.into(),
        shared: connection.shared,
        project_id: connection.project.map(Into::into),
        state: connection_state(connection.state),
        last_test_ok: connection.last_test_ok,
        last_tested_at: connection.last_tested_at.map(|at| at.to_string()),
        created_at: connection.created_at.to_string(),
        updated_at: connection.updated_at.to_string(),
    }
}
