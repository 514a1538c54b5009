//! The group `packs`.

use toolspec::ToolError;
use toolspec_api::packs::*;
use toolspec_server_packs::{Installed, InstalledFlow, Order, PackError, Packs};
use toolspec_server_store::Error;

use super::Context;
use crate::Caller;

pub(crate) struct Handler(pub Packs);

impl PacksHandler<Caller> for Handler {
    async fn install_pack(
        &self,
        cx: &Context,
        input: InstallPack,
    ) -> Result<InstallPackOutput, InstallPackError> {
        let order = Order {
            document: input.document.into(),
            values: input.variables.into_iter().flatten().collect(),
            only: input.only.unwrap_or_default(),
        };
        let installed = self.0.install(cx.caller(), order).await.map_err(PackFault::from)?;
        let Installed { id, name, version, flows, archived } = installed;
        let (flows, archived) = (flows.into_iter().map(to_api), archived.into_iter().map(String::from));
        Ok(InstallPackOutput { id, name, version, flows: flows.collect(), archived: archived.collect() })
    }
}

fn to_api(flow: InstalledFlow) -> PackFlow {
    PackFlow { workflow_id: flow.workflow.into(), name: flow.name, tool: flow.tool }
}

#[derive(ToolError)]
#[tool_error(api = toolspec_api)]
enum PackFault {
    InvalidPack {
        reason: String,
    },
    NotPermitted {
        reason: String,
    },
    #[tool_error(internal)]
    Store(Error),
}

impl From<PackError> for PackFault {
    fn from(error: PackError) -> Self {
        match error {
            PackError::Store(error) => Self::Store(error),
            PackError::LimitedKey | PackError::MayNotConnect => {
                Self::NotPermitted { reason: error.to_string() }
            }
            _ => Self::InvalidPack { reason: error.to_string() },
        }
    }
}
