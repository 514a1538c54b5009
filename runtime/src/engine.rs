//! The one path of every call, whatever the transport: who is calling, which tools they have, and
//! permit, validate, run.

use std::collections::HashMap;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use serde_json::Value;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;
use toolspec_contract::{BuiltIn, Profile};

use crate::api::{Api, ArgumentPolicy, FamilyDefinition, Surface};
use crate::catalog::{self, Prompt, Resource};
use crate::context::Call;
use crate::failure::Explain;
use crate::family::Roster;
use crate::limits::{Limits, RateLimiter, Seats};
use crate::mcp::{Levels, Seal};
use crate::observer::{Observer, observe};
use crate::routes::RouteTable;
use crate::tool::{Origin, Tool};
use crate::wiring::{Reply, Wiring};
use crate::{Authenticate, Caller, Changes, Failure, Internal, ToolError, json};

/// An [`Authenticate`] of any caller type.
pub(crate) trait AnyAuthenticate: Send + Sync {
    fn caller<'a>(
        &'a self,
        token: Option<&'a str>,
        surface: Option<&'a Surface>,
    ) -> BoxFuture<'a, Result<Option<Arc<dyn Caller>>, Internal>>;

    fn resource(&self) -> Option<crate::ProtectedResource>;
}

impl<A: Authenticate> AnyAuthenticate for A {
    fn caller<'a>(
        &'a self,
        token: Option<&'a str>,
        surface: Option<&'a Surface>,
    ) -> BoxFuture<'a, Result<Option<Arc<dyn Caller>>, Internal>> {
        Box::pin(async move {
            let caller = match surface {
                Some(surface) => self.authenticate_at(token, surface).await,
                None => self.authenticate(token).await,
            };
            Ok(caller?.map(|caller| caller as Arc<dyn Caller>))
        })
    }

    fn resource(&self) -> Option<crate::ProtectedResource> {
        self.protected_resource()
    }
}

/// What an application may choose for its engine.
pub(crate) struct Settings {
    pub limits: Limits,
    pub check_outputs: bool,
    pub changes: Changes,
    pub seal: Seal,
    pub observer: Option<Box<dyn Observer>>,
    pub explain: Explain,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            limits: Limits::default(),
            check_outputs: cfg!(debug_assertions),
            changes: Changes::default(),
            seal: Seal::default(),
            observer: None,
            explain: |_| None,
        }
    }
}

pub(crate) struct Engine {
    pub api: &'static Api,
    /// The fixed tools and routes, in the order of [`Api::operations`].
    pub operations: Vec<Arc<Tool>>,
    pub endpoints: Vec<Arc<Endpoint>>,
    pub routes: RouteTable,
    pub limits: Limits,
    pub rate: RateLimiter,
    pub seats: Seats,
    /// Connections, and calls that go on after their client has left. A shutdown waits for them.
    pub tasks: TaskTracker,
    /// Ends the subscriptions, which would otherwise hold up a shutdown.
    pub stopping: CancellationToken,
    pub changes: Changes,
    pub seal: Seal,
    pub levels: Levels,
    pub observer: Option<Box<dyn Observer>>,
    pub explain: Explain,
    check_outputs: bool,
    wiring: Wiring,
    pub authenticator: Box<dyn AnyAuthenticate>,
}

/// A surface, with its fixed tools by name.
pub(crate) struct Endpoint {
    pub surface: &'static Surface,
    pub stamp: crate::mcp::Stamp,
    pub resources: Vec<Arc<Resource>>,
    pub prompts: Vec<Arc<Prompt>>,
    by_name: HashMap<&'static str, Arc<Tool>>,
}

impl Engine {
    pub fn new(wiring: Wiring, authenticator: Box<dyn AnyAuthenticate>, settings: Settings) -> Self {
        let Settings { limits, check_outputs, changes, seal, observer, explain } = settings;
        let api = wiring.api;
        let names: Vec<_> = api.operations().map(|operation| operation.name).collect();
        let mut operations = Vec::new();
        for (group, members) in api.groups.iter().enumerate() {
            let tool = |(position, operation)| Arc::new(Tool::fixed(operation, group, position));
            operations.extend(members.iter().enumerate().map(tool));
        }
        let (resources, prompts) = catalog::of(api);
        let endpoint = |surface: &'static Surface| {
            let by_name = surface.tools.iter().map(|&at| (names[at], operations[at].clone())).collect();
            Arc::new(Endpoint {
                surface,
                stamp: crate::mcp::Stamp::new(surface, api.version),
                resources: surface.resources.iter().map(|&at| resources[at].clone()).collect(),
                prompts: surface.prompts.iter().map(|&at| prompts[at].clone()).collect(),
                by_name,
            })
        };
        Self {
            api,
            endpoints: api.surfaces.iter().map(endpoint).collect(),
            operations,
            routes: RouteTable::new(api),
            rate: RateLimiter::new(limits.requests_per_second),
            seats: Seats::default(),
            limits,
            tasks: TaskTracker::new(),
            stopping: CancellationToken::new(),
            changes,
            seal,
            levels: Levels::default(),
            observer,
            explain,
            check_outputs,
            wiring,
            authenticator,
        }
    }

    pub async fn authenticate(&self, token: Option<&str>) -> Result<Arc<dyn Caller>, Failure> {
        self.authenticate_at(token, None).await
    }

    /// Over HTTP, a token may be good at one surface alone.
    pub async fn authenticate_at(
        &self,
        token: Option<&str>,
        surface: Option<&Surface>,
    ) -> Result<Arc<dyn Caller>, Failure> {
        let caller =
            async { self.authenticator.caller(token, surface).await.map_err(ToolError::into_failure) };
        contained(self.explain, "authentication", caller)
            .await?
            .ok_or_else(|| Failure::built_in(BuiltIn::INVALID_TOKEN, &[]))
    }

    /// Hands `show` the tools that the caller sees on a surface, in listing order.
    pub async fn visible<T>(
        &self,
        call: &Arc<Call>,
        endpoint: &Endpoint,
        show: impl FnOnce(&[&Tool]) -> T + Send,
    ) -> Result<T, Failure> {
        let profile = endpoint.surface.arguments.profile;
        let listing = async {
            let mut families: Vec<(&FamilyDefinition, Roster)> = Vec::new();
            for &family in endpoint.surface.families {
                families.push((
                    self.api.families[family],
                    self.wiring.families[family].members(call.clone()).await?,
                ));
            }
            let mut tools: Vec<&Tool> =
                endpoint.surface.tools.iter().map(|&at| &*self.operations[at]).collect();
            for (position, (_, roster)) in families.iter().enumerate() {
                for member in roster.values().filter(|member| member.is_sound(profile)) {
                    // A name stands for what `find` gives, which is the first tool that has it.
                    let name = member.name.as_str();
                    let claims = |(family, roster): &(&FamilyDefinition, Roster)| {
                        member_id(family, name).is_some_and(|id| sound(roster, id, profile).is_some())
                    };
                    if endpoint.by_name.contains_key(name) || families[..position].iter().any(claims) {
                        tracing::warn!("a member is left out because another tool has its name, {name}");
                    } else {
                        tools.push(member);
                    }
                }
            }
            tools.retain(|tool| tool.permits(&*call.caller).is_ok());
            Ok(show(&tools))
        };
        contained(self.explain, "listing tools", listing).await
    }

    /// The tool that `name` stands for on a surface.
    pub async fn find(
        &self,
        call: &Arc<Call>,
        endpoint: &Endpoint,
        name: &str,
    ) -> Result<Option<Arc<Tool>>, Failure> {
        if let Some(tool) = endpoint.by_name.get(name) {
            return Ok(Some(tool.clone()));
        }
        let profile = endpoint.surface.arguments.profile;
        let search = async {
            for &family in endpoint.surface.families {
                if let Some(id) = member_id(self.api.families[family], name)
                    && let Some(member) =
                        sound(&self.wiring.families[family].members(call.clone()).await?, id, profile)
                {
                    return Ok(Some(member.clone()));
                }
            }
            Ok(None)
        };
        contained(self.explain, "finding a tool", search).await
    }

    /// A surface on which the caller has a fixed tool of this name.
    pub fn surface_with(&self, call: &Call, name: &str) -> Option<&'static Surface> {
        let has = |endpoint: &&Arc<Endpoint>| {
            endpoint.by_name.get(name).is_some_and(|tool| tool.permits(&*call.caller).is_ok())
        };
        self.endpoints.iter().find(has).map(|endpoint| endpoint.surface)
    }

    /// Permits, validates and runs one call. Dropping the future cancels it.
    pub async fn run(
        &self,
        call: &Arc<Call>,
        tool: &Tool,
        mut arguments: Value,
        policy: &ArgumentPolicy,
    ) -> Result<Reply, Failure> {
        let mut unfinished = CancelOnDrop(Some(call));
        let running = async {
            tool.permits(&*call.caller).map_err(|denial| tool.refusal(denial))?;
            tool.accept(&mut arguments, policy)
                .map_err(|faults| Failure::invalid(policy, &tool.name, &faults))?;
            let handled = match &tool.origin {
                Origin::Fixed { group, position, .. } => {
                    self.wiring.groups[*group].call(call.clone(), *position, arguments)
                }
                Origin::Member { family, .. } => {
                    let at = self.api.families.iter().position(|known| std::ptr::eq(*known, *family));
                    self.wiring.families[at.expect("a member is of this API")].call(
                        call.clone(),
                        tool,
                        arguments,
                    )
                }
            };
            let outcome = handled.await.map_err(|fault| Failure::invalid(policy, &tool.name, &[fault]))?;
            let reply = outcome.map_err(|failure| failure.worded(policy, &tool.name))?;
            if let (true, Reply::Json(output)) = (self.check_outputs, &reply)
                && let Some(fault) = tool.output_faults(&json::parse_own(json::as_text(output))).first()
            {
                return Err(Failure::unencodable(fault));
            }
            Ok(reply)
        };
        let result = match &self.observer {
            None => contained(self.explain, &tool.name, running).await,
            Some(observer) => {
                observe(&**observer, &*call.caller, tool, contained(self.explain, &tool.name, running)).await
            }
        };
        unfinished.0 = None;
        result
    }

    /// Runs the method at `position` in the group of `tool`, which lists or completes for it. The caller
    /// is known to be permitted.
    pub async fn assist(
        &self,
        call: &Arc<Call>,
        tool: &Tool,
        position: usize,
        input: Value,
    ) -> Result<Reply, Failure> {
        let Origin::Fixed { group, .. } = tool.origin else { unreachable!("a member has no such method") };
        let running = async {
            let handled = self.wiring.groups[group].call(call.clone(), position, input).await;
            handled.map_err(|fault| Failure::internal(fault.to_string()))?
        };
        contained(self.explain, &tool.name, running).await
    }
}

fn member_id<'a>(family: &FamilyDefinition, name: &'a str) -> Option<&'a str> {
    name.strip_prefix(family.prefix)?.strip_suffix(family.suffix)
}

fn sound<'a>(roster: &'a Roster, id: &str, profile: Profile) -> Option<&'a Arc<Tool>> {
    roster.get(id).filter(|member| member.is_sound(profile))
}

/// Runs the application's code. A panic becomes an internal error, and each internal error is logged.
fn contained<T>(
    explain: Explain,
    during: &str,
    work: impl Future<Output = Result<T, Failure>>,
) -> impl Future<Output = Result<T, Failure>> {
    AssertUnwindSafe(work).catch_unwind().map(move |outcome| {
        let panicked = |panic: Box<dyn std::any::Any + Send>| {
            let message =
                panic.downcast_ref::<String>().map(String::as_str).or_else(|| panic.downcast_ref().copied());
            Err(Failure::internal(format!("it panicked: {}", message.unwrap_or("(no message)"))))
        };
        outcome.unwrap_or_else(panicked).map_err(|failure| failure.logged(during).explained(explain))
    })
}

struct CancelOnDrop<'a>(Option<&'a Call>);

impl Drop for CancelOnDrop<'_> {
    fn drop(&mut self) {
        if let Some(call) = self.0 {
            call.cancellation().cancel();
        }
    }
}
