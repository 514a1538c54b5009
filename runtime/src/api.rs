//! A spec as static tables. Generated code fills them in, and the runtime serves what they say.

use toolspec_contract::{BuiltIn, Effect, Hints, Profile, route};

/// Everything that a spec declares.
#[derive(Debug)]
pub struct Api {
    /// The version that the server reports.
    pub version: &'static str,
    /// The MCP endpoints.
    pub surfaces: &'static [Surface],
    /// The operations of each group.
    pub groups: &'static [&'static [Operation]],
    /// The resources of each group.
    pub resources: &'static [&'static [Resource]],
    /// The prompts of each group.
    pub prompts: &'static [&'static [Prompt]],
    /// The families.
    pub families: &'static [&'static FamilyDefinition],
}

impl Api {
    /// Every tool and route, in the spec's order.
    pub fn operations(&self) -> impl Iterator<Item = &'static Operation> + use<> {
        self.groups.iter().flat_map(|group| group.iter())
    }
}

/// One MCP endpoint.
#[derive(Debug)]
pub struct Surface {
    /// Its key in the spec.
    pub key: &'static str,
    /// Its HTTP path.
    pub path: &'static str,
    /// The name that clients are told.
    pub name: &'static str,
    /// Advice that clients give the model.
    pub instructions: Option<&'static str>,
    /// Its fixed tools in listing order, as positions in [`Api::operations`].
    pub tools: &'static [usize],
    /// Its families, as positions in [`Api::families`].
    pub families: &'static [usize],
    /// Its resources, as positions among those of all groups.
    pub resources: &'static [usize],
    /// Its prompts, as positions among those of all groups.
    pub prompts: &'static [usize],
    /// The server's icons, as a JSON array.
    pub icons: &'static str,
    /// The changes that it tells listening clients of.
    pub notifies: Notices,
    /// Whether handlers' log messages reach its clients.
    pub logging: bool,
    /// The most entries on one page of a list.
    pub page_size: Option<u32>,
    /// How it treats arguments.
    pub arguments: ArgumentPolicy,
}

/// A choice among the three lists.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Notices {
    /// The list of tools.
    pub tools: bool,
    /// The list of resources, and what each holds.
    pub resources: bool,
    /// The list of prompts.
    pub prompts: bool,
}

impl Notices {
    /// Whether it holds any of them.
    pub fn any(self) -> bool {
        self != Self::default()
    }
}

/// A resource at one URI, or a template of many.
#[derive(Debug)]
pub struct Resource {
    /// Its names, input and access.
    pub operation: Operation,
    /// Each argument that its handler completes, with the position of that method in its group.
    pub completers: &'static [(&'static str, usize)],
    /// Its URI, or their template.
    pub uri: &'static str,
    /// The type of what it holds.
    pub mime_type: Option<&'static str>,
    /// Its audience and priority, as JSON.
    pub annotations: Option<&'static str>,
    /// How long a client may keep what it has read.
    pub cache_seconds: u64,
    /// The position in its group of the method that lists the template's resources.
    pub lister: Option<usize>,
}

/// A prompt.
#[derive(Debug)]
pub struct Prompt {
    /// Its names, arguments and access.
    pub operation: Operation,
    /// As for [`Resource::completers`].
    pub completers: &'static [(&'static str, usize)],
}

/// Something that a handler may ask of the client.
#[derive(Debug)]
pub struct QuestionDefinition {
    /// Its key in the spec.
    pub key: &'static str,
    /// What is asked. `{name}` stands for a field.
    pub message: &'static str,
    /// What it asks for.
    pub asks: Asked,
}

/// What a question asks for.
#[derive(Clone, Copy, Debug)]
pub enum Asked {
    /// That the user fill in a form with this JSON Schema.
    Form(&'static str),
    /// That the user visit the page with this URI template.
    Url(&'static str),
    /// That the client's model answer.
    Sample {
        /// The longest answer.
        max_tokens: u64,
        /// The system prompt.
        system: Option<&'static str>,
    },
    /// The client's root folders.
    Roots,
}

/// How a surface treats arguments before and after validation, and words what is wrong with them.
#[derive(Debug)]
pub struct ArgumentPolicy {
    /// Top-level keys to drop, where the tool does not declare them.
    pub discard: &'static [&'static str],
    /// Whether values that arrive as text are read as the declared type.
    pub coerce: bool,
    /// The code of the invalid-input error.
    pub invalid_code: &'static str,
    /// The wording of that error.
    pub invalid_message: &'static str,
    /// Error codes, each with the next action that replaces its own because it names tools of this surface.
    pub next_actions: &'static [(&'static str, &'static str)],
    /// The dialect of the input schemas.
    pub profile: Profile,
}

impl ArgumentPolicy {
    /// For all that a surface's own policy does not cover: routes, resources and prompts.
    pub(crate) const DEFAULT: Self = Self {
        discard: &[],
        coerce: true,
        invalid_code: BuiltIn::INVALID_ARGUMENT.code,
        invalid_message: BuiltIn::INVALID_ARGUMENT.message,
        next_actions: &[],
        profile: Profile::Standard,
    };
}

/// A tool, a route, or both.
#[derive(Debug)]
pub struct Operation {
    /// Its wire name.
    pub name: &'static str,
    /// A name for people.
    pub title: Option<&'static str>,
    /// What it does.
    pub description: Option<&'static str>,
    /// The JSON Schema of its arguments.
    pub input: &'static str,
    /// Its effect, access and output.
    pub behavior: Behavior,
    /// Its place over plain HTTP.
    pub route: Option<Route>,
    /// Its sample calls.
    pub examples: &'static [Example],
}

/// Tools whose members exist only at run time.
#[derive(Debug)]
pub struct FamilyDefinition {
    /// Its key in the spec.
    pub key: &'static str,
    /// What stands before a member's id in its tool name.
    pub prefix: &'static str,
    /// What stands after it.
    pub suffix: &'static str,
    /// Its effect, access and output.
    pub behavior: Behavior,
}

/// What a fixed operation and a family both declare about a call.
#[derive(Debug)]
pub struct Behavior {
    /// What it does to the world.
    pub effect: Effect,
    /// The four hints.
    pub hints: Hints,
    /// Any one of these scopes allows the call. Empty means that none is needed.
    pub scopes: &'static [&'static str],
    /// A role that the caller must have.
    pub role: Option<&'static str>,
    /// The JSON that is listed as `_meta`.
    pub meta: Option<&'static str>,
    /// Its icons, as a JSON array.
    pub icons: &'static str,
    /// The keys of the questions that it may ask.
    pub asks: &'static [&'static str],
    /// What a call answers with.
    pub output: Output,
    /// The top-level output fields that are fenced as data.
    pub untrusted: &'static [&'static str],
    /// A top-level output field, and the JSON Schema of its values that make a result an error.
    pub error_when: Option<(&'static str, &'static str)>,
}

/// What a call answers with.
#[derive(Clone, Copy, Debug)]
pub enum Output {
    /// An object with this JSON Schema.
    Record(&'static str),
    /// Another JSON value, with this schema.
    Value(&'static str),
    /// Plain text or content blocks.
    Unstructured,
}

impl Output {
    /// The JSON Schema of a structured output.
    pub fn schema(self) -> Option<&'static str> {
        match self {
            Self::Record(schema) | Self::Value(schema) => Some(schema),
            Self::Unstructured => None,
        }
    }
}

/// An operation's place over plain HTTP.
#[derive(Debug)]
pub struct Route {
    /// The HTTP method, in capitals.
    pub method: &'static str,
    /// The path, with `{name}` for each parameter.
    pub path: &'static str,
    /// Whether tools that call routes may reach it.
    pub console: bool,
    /// A body limit of its own, in bytes.
    pub body_limit: Option<u64>,
}

impl Route {
    /// The names of the path's parameters, in order.
    pub fn parameters(&self) -> impl Iterator<Item = &'static str> + use<> {
        route::parameters(self.path)
    }

    /// Whether the arguments travel in a JSON body, rather than in the query.
    pub fn takes_body(&self) -> bool {
        route::has_body(self.method)
    }
}

/// A sample call.
#[derive(Debug)]
pub struct Example {
    /// The arguments, as JSON.
    pub input: &'static str,
    /// The result or a part of it, as JSON.
    pub output: Option<&'static str>,
    /// The code that the call fails with.
    pub error: Option<&'static str>,
}

/// An error code of the spec.
#[derive(Debug)]
pub struct ErrorDefinition {
    /// The code.
    pub code: &'static str,
    /// Its HTTP status.
    pub status: u16,
    /// What went wrong. `{name}` stands for a field.
    pub message: &'static str,
    /// What the caller should do, in the same form.
    pub next_action: &'static str,
    /// The fields that are fenced as data.
    pub untrusted: &'static [&'static str],
}
