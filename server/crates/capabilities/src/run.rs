//! Running what a ref names.

use serde_json::{Map, Value};
use toolspec_server_access::Actor;
use toolspec_server_action::Overrides;
use toolspec_server_calls::{Attempt, CallError, Invocation, Ref, Work};
use toolspec_server_connections::ConnectionId;

use crate::Capabilities;

/// What a caller gives beside the ref.
#[derive(Clone, Debug, Default)]
pub struct Run {
    /// The action's parameters, or the definition's input.
    pub params: Map<String, Value>,
    /// Chooses among the connections of an `app:` ref.
    pub connection: Option<ConnectionId>,
    /// Request detail that an action does not declare.
    pub overrides: Option<Overrides>,
}

impl Run {
    /// Refuses what goes only with an action, if `target` is none.
    pub fn check_for(&self, target: &Ref) -> Result<(), CallError> {
        match target {
            Ref::Action(_) => Ok(()),
            _ if self.connection.is_some() => {
                Err(CallError::Argument("`connection` goes only with an app: ref"))
            }
            _ if self.overrides.as_ref().is_some_and(|given| *given != Overrides::default()) => {
                Err(CallError::Argument("`overrides` goes only with an app action's ref"))
            }
            _ => Ok(()),
        }
    }
}

impl Capabilities {
    /// Runs an action, or a definition that comes down to one. An error means that it was not found or has no connection, and nothing is recorded.
    /// Any later failure is the invocation's `error`.
    pub async fn run(&self, actor: &Actor, target: &Ref, run: Run) -> Result<Invocation, CallError> {
        run.check_for(target)?;
        let Run { params, connection, overrides } = run;
        let attempt = match target {
            Ref::Action(action) => {
                let view = self.calls.view_for(actor, &action.via).await?;
                let bound = view.choose_connection(view.find(action, connection.as_ref())?)?;
                Attempt {
                    target: bound.reference(),
                    work: Ok(Work { bound, params, overrides, idempotency_key: None }),
                }
            }
            _ => {
                let (shelf, view) =
                    (self.definitions.shelf(&actor.workspace).await?, self.calls.view(actor).await?);
                shelf.attempt(&view, shelf.find(actor, target)?, params)?
            }
        };
        Ok(self.calls.invoke(actor, attempt).await)
    }
}
