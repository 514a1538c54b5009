//! The group `discovery`. Each tool's result is put together in a module of its own.

mod apps;
mod description;
mod health;
mod search;

use toolspec::{Fault, Internal};
use toolspec_api::discovery::*;
use toolspec_server_calls::{CallError, Subject};
use toolspec_server_capabilities::{AppFilter, Capabilities};

use super::Context;
use super::arguments::invalid;
use super::targets::TargetFault;
use crate::Caller;

/// Few enough that a page leaves a model room to work.
const APPS_ON_A_PAGE: i64 = 50;

pub(crate) struct Handler(pub Capabilities);

impl DiscoveryHandler<Caller> for Handler {
    async fn search_capabilities(
        &self,
        cx: &Context,
        input: SearchCapabilities,
    ) -> Result<SearchCapabilitiesOutput, SearchCapabilitiesError> {
        let search = search::from_api(input);
        match self.0.search(cx.caller(), &search).await {
            Ok(found) => Ok(search::to_api(search, found)),
            Err(CallError::Argument(why)) => Err(Fault::new(why).into()),
            Err(other) => Err(Internal::new(other).into()),
        }
    }

    async fn list_apps(&self, cx: &Context, input: ListApps) -> Result<ListAppsOutput, ListAppsError> {
        let ListApps { connected, q: text, category, limit, cursor } = input;
        let filter = AppFilter { connected, text, category, limit: limit.or(Some(APPS_ON_A_PAGE)), cursor };
        match self.0.list_apps(cx.caller(), &filter).await {
            Ok(page) => Ok(apps::to_api(page)),
            Err(CallError::Cursor(why)) => Err(invalid("cursor", why).into()),
            Err(other) => Err(Internal::new(other).into()),
        }
    }

    async fn describe(&self, cx: &Context, input: Describe) -> Result<Described, DescribeError> {
        let fault = |error| TargetFault::new(&input.r#ref, error);
        let subject = input.r#ref.parse().map_err(fault)?;
        Ok(self.0.describe(cx.caller(), &subject).await.map(description::to_api).map_err(fault)?)
    }

    async fn check_health(
        &self,
        cx: &Context,
        input: CheckHealth,
    ) -> Result<CheckHealthOutput, CheckHealthError> {
        let fault = |error| TargetFault::new(&input.target, error);
        let subject = Subject::or_app_id(&input.target).map_err(fault)?;
        let report = self.0.check_health(cx.caller(), &subject, input.days).await.map_err(fault)?;
        Ok(health::to_api(&subject, input.days, report))
    }
}
