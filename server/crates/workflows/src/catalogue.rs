//! The types of node that a member has, and each role's policy on them.

use std::sync::Arc;

use serde::Deserialize;
use serde::de::value::{self, StrDeserializer};
use toolspec_contract::{Effect, Parameter, ParameterType};
use toolspec_server_access::{Actor, PolicyTable, Role};
use toolspec_server_action::{Action, Effect as ActionEffect};
use toolspec_server_apps::App;
use toolspec_server_calls::{Bound, CallError, Ref, View};
use toolspec_server_graph::{Builtin, ConnectionNeed, NodeDefinition, NodePolicy};
use toolspec_server_store::Error;

use crate::{WorkflowError, Workflows};

pub(crate) const POLICIES: PolicyTable = PolicyTable("node_policies");

impl Workflows {
    /// The built-in types and the extensions, with whether `actor`'s role may use each.
    pub async fn node_types(&self, actor: &Actor) -> Result<Vec<(&NodeDefinition, bool)>, Error> {
        let policy = self.roster(&actor.workspace).await?.policy(actor.role);
        let builtins = Builtin::ALL.iter().map(|builtin| builtin.definition());
        let all = builtins.chain(self.setup.extensions.iter().map(Arc::as_ref));
        Ok(all.map(|definition| (definition, policy.admits(&definition.kind))).collect())
    }

    /// The type `APP#ACTION` of one of an app's actions.
    pub fn define_action(app: &App, action: &Action) -> NodeDefinition {
        let params = action.params.iter().map(|param| Parameter {
            name: param.key.clone(),
            kind: param.json_type.as_deref().and_then(type_named).unwrap_or(ParameterType::Any),
            required: param.required && param.fallback.is_none(),
            description: Some(param.description.clone()).filter(|text| !text.is_empty()),
            ..Parameter::default()
        });
        let need =
            if app.needs_connection(action) { ConnectionNeed::Required } else { ConnectionNeed::Optional };
        NodeDefinition::new(
            &[app.id.as_str(), action.key.as_str()].join("#"),
            &action.title,
            &action.description,
        )
        .taking(params)
        .doing(effect_of(action), action.idempotent)
        .connected(need)
        .giving("The app's reply.")
    }

    /// Whether AI nodes have a model to call.
    pub fn has_model(&self) -> bool {
        self.setup.has_model
    }

    /// The action of a node of the type `APP#ACTION`, on the connection that the node names.
    pub fn bind_action(view: &View<'_>, kind: &str, connection: Option<&str>) -> Result<Bound, CallError> {
        let Ref::Action(action) = format!("app:{kind}").parse()? else { return Err(CallError::InvalidRef) };
        view.find(&action, connection.map(Into::into).as_ref())
    }

    /// A role's node policy, for an administrator.
    pub async fn policy(&self, actor: &Actor, role: Role) -> Result<NodePolicy, WorkflowError> {
        actor.require_admin()?;
        Ok(self.roster(&actor.workspace).await?.policy(role))
    }

    /// Replaces a role's node policy, for an administrator.
    pub async fn set_policy(
        &self,
        actor: &Actor,
        role: Role,
        policy: &NodePolicy,
    ) -> Result<(), WorkflowError> {
        actor.require_admin()?;
        let mut tx = self.begin(actor).await?;
        POLICIES.write(&mut tx, &actor.workspace, role, policy).await?;
        // No workflow has this id, and a roster reads its policies after every change.
        Ok(self.rosters.commit_one(tx, actor.workspace.as_str(), "policies").await?)
    }
}

fn type_named(name: &str) -> Option<ParameterType> {
    ParameterType::deserialize(StrDeserializer::<value::Error>::new(name)).ok()
}

fn effect_of(action: &Action) -> Effect {
    match action.effect {
        ActionEffect::Read => Effect::Read,
        ActionEffect::Write => Effect::Write,
        ActionEffect::Destructive => Effect::Destructive,
    }
}
