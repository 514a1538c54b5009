//! The group `triggers`.

use toolspec::{Fault, ToolError};
use toolspec_api::triggers::*;
use toolspec_server_console::PublicUrl;
use toolspec_server_triggers::{SecretChange, Signature, Triggers, Webhook, WebhookError};
use toolspec_server_workflows::WorkflowError;

use super::Context;
use super::arguments::invalid;
use crate::Caller;

pub(crate) struct Handler {
    pub triggers: Triggers,
    pub url: PublicUrl,
}

impl TriggersHandler<Caller> for Handler {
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
        let signature = match signature {
            Signature::Url => WebhookSignature::Url,
            Signature::Standard => WebhookSignature::Standard,
            Signature::Github => WebhookSignature::Github,
            Signature::Stripe => WebhookSignature::Stripe,
        };
        Ok(SetUpWebhookOutput { url: self.url.of(&path).into(), signature, secret })
    }
}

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
