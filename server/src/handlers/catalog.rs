//! The group `catalog`.

use std::sync::Arc;

use toolspec::{Effect, Internal};
use toolspec_api::catalog::*;
use toolspec_server_authoring::{Authoring, Entry, Need, NeedKind};

use super::Context;
use super::authoring::{missing, refused};
use super::shapes::{inputs, same_variants};
use crate::Caller;

pub(crate) struct Handler(pub Authoring);

same_variants!(pub(super) effect: Effect => NodeEffect, Read | Write | Destructive);
same_variants!(need_kind: NeedKind => NodeConnectionKind, Mailbox | App | Model);

impl CatalogHandler<Caller> for Handler {
    async fn catalog_describe(
        &self,
        cx: &Context,
        input: CatalogDescribe,
    ) -> Result<CatalogDescribeOutput, CatalogDescribeError> {
        let catalogue = self.0.catalogue(cx.caller()).await.map_err(refused)?;
        Ok(CatalogDescribeOutput {
            text: catalogue.text(input.max_characters.map_or(usize::MAX, |most| most as usize)),
            nodes: catalogue.entries.into_iter().map(to_summary).collect(),
            truncated: catalogue.truncated.then_some(true),
        })
    }

    async fn catalog_node(
        &self,
        cx: &Context,
        input: CatalogNode,
    ) -> Result<CatalogNodeOutput, CatalogNodeError> {
        let entry = self.0.node_type(cx.caller(), &input.r#type).await.map_err(missing)?;
        Ok(CatalogNodeOutput {
            allowed: entry.allowed,
            trigger: entry.definition.is_trigger(),
            node: to_detail(&entry),
            text: entry.text(),
            connections: entry.needs.into_iter().map(Arc::unwrap_or_clone).map(to_connection).collect(),
        })
    }

    async fn connections_list(
        &self,
        cx: &Context,
        _: ConnectionsList,
    ) -> Result<ConnectionsListOutput, ConnectionsListError> {
        let needs = self.0.needs(cx.caller()).await.map_err(Internal::new)?;
        Ok(ConnectionsListOutput { connections: needs.into_iter().map(to_connection).collect() })
    }
}

fn to_detail(Entry { definition, needs, .. }: &Entry) -> CatalogDetail {
    CatalogDetail {
        r#type: definition.kind.clone(),
        name: definition.title.clone(),
        description: definition.description.clone(),
        effect: effect(definition.effect),
        ports: definition.ports.iter().map(|port| (*port).to_owned()).collect(),
        connections: needs.iter().map(|need| need.id.clone()).collect(),
        parameters: inputs(&definition.params),
        output: definition.output.clone(),
        idempotent: definition.idempotent,
    }
}

fn to_summary(Entry { definition, needs, .. }: Entry) -> CatalogSummary {
    let parameters = definition.params.into_iter().map(|param| CatalogParameter {
        name: param.name,
        r#type: param.kind.as_str().to_owned(),
        required: param.required,
    });
    CatalogSummary {
        r#type: definition.kind,
        name: definition.title,
        description: definition.description,
        effect: effect(definition.effect),
        ports: definition.ports.into_iter().map(str::to_owned).collect(),
        connections: needs.iter().map(|need| need.id.clone()).collect(),
        parameters: parameters.collect(),
    }
}

pub(super) fn to_connection(need: Need) -> NodeConnection {
    let credentials = need.credentials.into_iter().map(|(id, name)| NodeCredential { id, name });
    NodeConnection {
        id: need.id,
        kind: need_kind(need.kind),
        label: need.label,
        credential_type: need.credential_type,
        capability: need.capability.map(str::to_owned),
        configured: need.configured,
        credentials: credentials.collect(),
    }
}
