//! The group `triggers`.

use toolspec::{Fault, Internal, ToolError};
use toolspec_api::errors::NotPermitted;
use toolspec_api::triggers::*;
use toolspec_server_console::PublicUrl;
use toolspec_server_triggers::{
    Armed, ListingError, SecretChange, Signature, Triggers, Webhook, WebhookError,
};
use toolspec_server_workflows::WorkflowError;

use super::Context;
use super::arguments::invalid;
use super::shapes::same_variants;
use crate::Caller;

pub(crate) struct Handler {
    pub triggers: Triggers,
    pub url: PublicUrl,
}

impl TriggersHandler<Caller> for Handler {
    async fn page_workflow_triggers(
        &self,
        cx: &Context,
        input: PageWorkflowTriggers,
    ) -> Result<PageWorkflowTriggersOutput, PageWorkflowTriggersError> {
        let page = match self.triggers.armed(cx.caller(), Some(input.limit), input.cursor.as_deref()).await {
            Ok(page) => page,
            Err(ListingError::Cursor(why)) => return Err(invalid("cursor", why).into()),
            Err(ListingError::Workflow(why @ WorkflowError::LimitedKey)) => {
                return Err(NotPermitted { reason: why.to_string() }.into());
            }
            Err(other) => return Err(Internal::new(other).into()),
        };
        let to_api = |armed: Armed| WorkflowTrigger {
            workflow_id: armed.workflow.into(),
            workflow_name: armed.name,
            node_id: armed.node.id,
            r#type: armed.node.kind,
            params: armed.node.params.into_iter().collect(),
            next_at: armed.next_at.map(|at| at.to_string()),
        };
        Ok(PageWorkflowTriggersOutput {
            triggers: page.items.into_iter().map(to_api).collect(),
            next_cursor: page.next_cursor,
        })
    }

    async fn set_up_webhook(
        &self,
        cx: &Context,
        input: SetUpWebhook,
    ) -> Result<SetUpWebhookOutput, SetUpWebhookError> {
        let change = match input.secret {
            Some(secret) => SecretChange::Set(secret),
            None if input.rotate == Some(true) => SecretChange::Rotate,
            None => SecretChange::Keep,
        };
        let webhook = self.triggers.webhook(cx.caller(), &input.id.into(), &input.node_id, change).await;
        let Webhook { path, signature, secret } = webhook.map_err(WebhookFault::from)?;
        Ok(SetUpWebhookOutput { url: self.url.of(&path).into(), signature: to_signature(signature), secret })
    }
}

same_variants!(to_signature: Signature => WebhookSignature, Url | Standard | Github | Stripe);

#[derive(ToolError)]
#[tool_error(api = toolspec_api)]
enum WebhookFault {
    UnknownWorkflow {
        r#ref: String,
    },
    UnknownWebhook,
    NotPermitted {
        reason: String,
    },
    #[tool_error(invalid)]
    Invalid(Fault),
    #[tool_error(internal)]
    Other(WebhookError),
}

impl From<WebhookError> for WebhookFault {
    fn from(error: WebhookError) -> Self {
        match error {
            WebhookError::Workflow(WorkflowError::Unknown(r#ref)) => Self::UnknownWorkflow { r#ref },
            WebhookError::Workflow(WorkflowError::LimitedKey) => {
                Self::NotPermitted { reason: error.to_string() }
            }
            WebhookError::UnknownNode => Self::UnknownWebhook,
            WebhookError::UnfitSecret => Self::Invalid(invalid("secret", error)),
            WebhookError::Workflow(_) | WebhookError::Store(_) => Self::Other(error),
        }
    }
}
