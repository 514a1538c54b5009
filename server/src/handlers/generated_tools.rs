//! The families `function` and `endpoint`: a tool for each definition that is ready to run.

use std::sync::Arc;

use toolspec::{Error, FamilyHandler, Internal, Member, Members, Object};
use toolspec_api::calls::Outcome;
use toolspec_api::families;
use toolspec_server_access::Actor;
use toolspec_server_capabilities::{Ready, Roster, Run};
use toolspec_server_functions::DefinitionKind;

use super::listings::Listings;
use super::{Context, calls};
use crate::Caller;
use crate::listing_watch::ListingWatch;

pub(crate) struct Handler {
    calls: calls::Handler,
    watch: Arc<ListingWatch>,
    functions: Listings<Roster, Members<FunctionTool>>,
    endpoints: Listings<Roster, Members<EndpointTool>>,
}

impl Handler {
    pub fn new(calls: calls::Handler, watch: Arc<ListingWatch>) -> Self {
        Self { calls, watch, functions: Listings::default(), endpoints: Listings::default() }
    }
}

/// A definition as a member of its family.
trait Generated: Member + PartialEq {
    const KIND: DefinitionKind;

    fn new(ready: Ready) -> Self;

    fn ready(&self) -> &Ready;
}

macro_rules! family {
    ($family:ident, $tool:ident, $listings:ident) => {
        #[derive(Member, PartialEq)]
        #[member(family = families::$family, id = self.0.definition.id(), hints = self.0.hints)]
        #[member(title = self.0.definition.draft.name.clone(), description = description(&self.0))]
        #[member(inputs = self.0.definition.input_schema())]
        pub(crate) struct $tool(Ready);

        impl Generated for $tool {
            const KIND: DefinitionKind = DefinitionKind::$family;

            fn new(ready: Ready) -> Self {
                Self(ready)
            }

            fn ready(&self) -> &Ready {
                &self.0
            }
        }

        impl FamilyHandler<families::$family, Caller> for Handler {
            type Member = $tool;

            async fn members(&self, cx: &Context) -> Result<Members<$tool>, Internal> {
                let roster = self.watch.roster(&cx.caller().workspace).await?;
                Ok(seen_by(cx.caller(), &self.$listings, &roster))
            }

            async fn call(
                &self,
                cx: &Context,
                tool: &$tool,
                params: Object,
            ) -> Result<Outcome, Error<families::$family>> {
                let (target, run) = (&tool.0.definition.reference, Run { params, ..Run::default() });
                self.calls.perform(cx.caller(), target, run, Some(self.calls.result_bytes)).await
            }
        }
    };
}

family!(Function, FunctionTool, functions);
family!(Endpoint, EndpointTool, endpoints);

/// A tool's name is only an id, so without a description a model would know nothing of it.
fn description(ready: &Ready) -> String {
    let draft = &ready.definition.draft;
    if draft.description.trim().is_empty() { &draft.name } else { &draft.description }.clone()
}

fn seen_by<M: Generated>(
    actor: &Actor,
    listings: &Listings<Roster, Members<M>>,
    roster: &Arc<Roster>,
) -> Members<M> {
    let wanted = roster.iter().filter(|ready| ready.definition.kind() == M::KIND);
    let all = listings.of(&actor.workspace, roster, |before| before.renewed(wanted.cloned().map(M::new)));
    match actor.reach.refs() {
        None => all,
        Some(refs) => all.filter(|member| refs.contains(member.ready().definition.id())),
    }
}
