//! Resources, prompts and icons as clients are told of them.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::schema::lists;

/// A picture that a client may show beside a name.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Icon {
    /// An `https:` or `data:` URL.
    pub src: String,
    /// Such as `image/png`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mime_type: Option<String>,
    /// Such as `48x48`, or `any`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub sizes: Vec<String>,
    /// The background that it is drawn for: `light` or `dark`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub theme: Option<String>,
}

/// What every entry for a resource or a prompt says.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Heading {
    /// Its wire name.
    pub name: String,
    /// A name for people.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    /// What it is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub description: Option<String>,
    /// Its icons.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub icons: Vec<Icon>,
    /// The spec's `meta`.
    #[serde(rename = "_meta", skip_serializing_if = "Option::is_none")]
    pub meta: Option<Map<String, Value>>,
}

/// One entry of a list of resources, or of resource templates.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ListedResource {
    /// Where it is.
    #[serde(flatten)]
    pub address: Address,
    /// Its names and description.
    #[serde(flatten)]
    pub heading: Heading,
    /// The type of what it holds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mime_type: Option<String>,
    /// How many bytes it holds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub size: Option<u64>,
    /// Its `audience` and `priority`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub annotations: Option<Map<String, Value>>,
}

/// Where a listed resource is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Address {
    /// At one URI.
    Uri(String),
    /// At each URI of this form.
    UriTemplate(String),
}

impl Address {
    /// The address that a spec's `uri` stands for.
    pub fn of(uri: &str) -> Self {
        if uri.contains('{') { Self::UriTemplate(uri.to_owned()) } else { Self::Uri(uri.to_owned()) }
    }
}

/// One entry of a list of prompts.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ListedPrompt {
    /// Its names and description.
    #[serde(flatten)]
    pub heading: Heading,
    /// What it takes.
    pub arguments: Vec<PromptArgument>,
}

/// One argument of a listed prompt.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct PromptArgument {
    /// Its key.
    pub name: String,
    /// A name for people.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    /// What it means.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub description: Option<String>,
    /// Whether it must be given.
    pub required: bool,
}

impl ListedPrompt {
    /// The entry of a prompt whose arguments are held to the schema `input`.
    pub fn new(heading: Heading, input: &Value) -> Self {
        let argument = |(name, schema): (&String, &Value)| PromptArgument {
            name: name.clone(),
            title: schema["title"].as_str().map(str::to_owned),
            description: schema["description"].as_str().map(str::to_owned),
            required: lists(&input["required"], name),
        };
        Self {
            heading,
            arguments: input["properties"].as_object().into_iter().flatten().map(argument).collect(),
        }
    }
}
