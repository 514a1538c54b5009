//! One operation as one action.

use heck::ToTitleCase;
use serde_json::Value;
use toolspec_server_action::{
    Action, ActionKey, BaseUrl, BodyFormat, CredentialSlot, Effect, HttpMethod, Location, MediaType, Route,
    is_reserved_header,
};

use crate::argument::Argument;
use crate::auth::{Carrier, Carriers};
use crate::document::{Document, Node, clip};
use crate::operation::{MAX_PARAMS, Operation, placeholders};
use crate::report::Notes;
use crate::{Note, NoteKind, body, effect, keys, schema};

const MAX_PATH: usize = 4096;
const TITLE_CHARS: usize = 120;

pub(crate) struct Mapper<'a> {
    pub(crate) document: Document<'a>,
    pub(crate) base_url: Option<&'a BaseUrl>,
    pub(crate) carriers: Carriers,
    pub(crate) schema_bytes: usize,
}

impl<'a> Mapper<'a> {
    /// The operation's action, or a note on why there is none.
    pub(crate) fn map(
        &self,
        operation: &Operation<'a>,
        key: ActionKey,
        report: &mut Vec<Note>,
    ) -> Option<Action> {
        let mut notes = Notes { at: clip(&operation.name(), 300), list: Vec::new() };
        match self.action(operation, key, &mut notes) {
            Ok(action) => {
                report.extend(
                    notes.list.into_iter().map(|note| Note { action: Some(action.key.clone()), ..note }),
                );
                Some(action)
            }
            Err(why) => {
                report.push(Note::new(NoteKind::OperationSkipped, notes.at, format!("skipped: {why}")));
                None
            }
        }
    }

    fn action(&self, operation: &Operation<'a>, key: ActionKey, notes: &mut Notes) -> Result<Action, String> {
        let node = operation.node;
        let method: HttpMethod = serde_json::from_value(operation.method.as_str().into())
            .map_err(|_| format!("the method {} is not supported", operation.method))?;
        if !node.is_object() || node.get("$ref").is_some() {
            return Err("the operation is not written out in place; bundle the files into one".into());
        }
        // Documents add a fragment to list one path twice.
        let path = operation.path.split('#').next().unwrap_or_default();
        if !path.starts_with('/') || path.len() > MAX_PATH {
            return Err(format!("a path starts with `/` and has at most {MAX_PATH} bytes"));
        }
        if path.split_once('?').is_some_and(|(_, query)| query.contains('{')) {
            return Err("its path has a query template; declare those as query parameters".into());
        }

        let (mut arguments, body_parameter) = self.parameters(operation, path, notes)?;
        let mut body = body::read(operation, body_parameter, &mut arguments, notes)?;
        let is_json = body.as_ref().is_some_and(|body| body.format == BodyFormat::Json);
        let credential_slots = self.take_carriers(&mut arguments, is_json, notes);
        keys::assign(arguments.iter_mut().map(|argument| &mut argument.param));
        if let Some(body) = &mut body {
            let fields =
                arguments.iter().map(|argument| &argument.param).filter(|p| p.location == Location::Field);
            body.requires =
                fields.filter(|p| body.requires.contains(&p.name)).map(|p| p.key.clone()).collect();
        }

        let server = operation.server();
        if BaseUrl::choose(self.base_url, server.as_deref()).is_none() {
            notes.add(NoteKind::BaseUrlMissing, "the document names no absolute server URL; give a base URL");
        }
        if node.get("callbacks").is_some() {
            notes.add(NoteKind::Unsupported, "callbacks are requests from the app, so they are not actions");
        }
        let security = operation.inherited("security").items();
        if !security.is_empty() && security.iter().all(|choice| choice.entries().nth(1).is_some()) {
            notes.add(NoteKind::Auth, "asks for several credentials at once, but a connection sends one");
        }
        let effect = effect_of(operation, method, notes);
        let (accept, output) = self.reply(operation);
        Ok(Action {
            title: title(operation),
            description: description(node),
            tags: node["tags"].texts().take(20).map(|tag| clip(tag, 60)).collect(),
            deprecated: node["deprecated"].is_on(),
            effect,
            idempotent: method.is_idempotent_with(effect),
            auth_optional: security.is_empty()
                || security.iter().any(|choice| choice.entries().next().is_none()),
            input_schema: schema::input(self.document, &arguments, self.schema_bytes, notes).into(),
            output_schema: output
                .map(|source| schema::output(self.document, source, self.schema_bytes / 3, notes).into()),
            params: arguments.into_iter().map(|argument| argument.param).collect(),
            route: Route { method, server, path: path.to_owned(), accept, body, credential_slots },
            key,
        })
    }

    /// The declared parameters, and apart from them Swagger 2's body parameter.
    fn parameters(
        &self,
        operation: &Operation<'a>,
        path: &str,
        notes: &mut Notes,
    ) -> Result<(Vec<Argument<'a>>, Option<&'a Value>), String> {
        let declared = operation.parameters();
        if declared.len() > MAX_PARAMS {
            return Err(format!("it has more than {MAX_PARAMS} parameters"));
        }
        let (mut arguments, mut body) = (Vec::<Argument<'_>>::new(), None);
        for node in declared {
            // An unreadable parameter may be a required one, or one that narrows what is deleted.
            let node = node?;
            if node["in"] == "body" && body.is_none() {
                body = Some(node);
                continue;
            }
            match Argument::read(self.document, node).and_then(|argument| sendable(argument, path)) {
                Ok(argument) => arguments.push(argument),
                Err(why) => notes.on_parameter(
                    NoteKind::ParameterSkipped,
                    &node["name"].prose(256),
                    format!("left out: {why}"),
                ),
            }
        }
        for name in placeholders(path) {
            if !arguments
                .iter()
                .any(|known| known.param.location == Location::Path && known.param.name == name)
            {
                notes.on_parameter(
                    NoteKind::Repaired,
                    name,
                    "is in the path but not declared, so it was added",
                );
                let mut added = Argument::new(self.document, name, Location::Path, Vec::new());
                added.param.required = true;
                arguments.push(added);
            }
        }
        Ok((arguments, body))
    }

    fn take_carriers(
        &self,
        arguments: &mut Vec<Argument<'a>>,
        is_json: bool,
        notes: &mut Notes,
    ) -> Vec<CredentialSlot> {
        let mut slots = Vec::new();
        arguments.retain(|Argument { param, .. }| {
            let is_data = param.location == Location::Field && is_json && !self.carriers.in_json;
            let Some(carrier) = self.carriers.of(&param.name, param.location).filter(|_| !is_data) else {
                return true;
            };
            if carrier == Carrier::Slot {
                slots.push(CredentialSlot { name: param.name.clone(), location: param.location });
            }
            notes.on_parameter(NoteKind::CredentialParameter, &param.name, "is filled from the connection");
            false
        });
        slots
    }

    /// The JSON type to ask for, and the schema of the first successful reply that has one.
    fn reply(&self, operation: &Operation<'a>) -> (Option<String>, Option<&'a Value>) {
        let is_json = |name: &str| MediaType::new(name).is_json();
        let mut successes: Vec<_> =
            operation.node["responses"].entries().filter(|(code, _)| code.starts_with('2')).collect();
        successes.sort_by_key(|(code, _)| *code);
        let mut replies = successes.into_iter().filter_map(|(_, reply)| self.document.resolve(reply).ok());
        let (accept, source) = if self.document.is_swagger {
            let produces = operation.inherited("produces");
            let accept = produces.texts().find(|name| is_json(name));
            let source =
                replies.find_map(|reply| reply.get("schema")).filter(|source| source["type"] != "file");
            (accept, source.filter(|_| accept.is_some() || produces.items().is_empty()))
        } else {
            let json_of = |reply: &'a Value| {
                let offered = reply["content"].entries().filter(|(name, _)| is_json(name) || *name == "*/*");
                offered.min_by_key(|(name, _)| body::preference(name))
            };
            replies
                .find_map(json_of)
                .map_or((None, None), |(name, media)| (Some(name.as_str()), media.get("schema")))
        };
        (accept.filter(|name| !name.contains('*')).map(|name| clip(name, 200)), source)
    }
}

fn sendable<'a>(argument: Argument<'a>, path: &str) -> Result<Argument<'a>, String> {
    let name = &argument.param.name;
    let why = match (argument.param.location, name.parse()) {
        (Location::Path, _) if !placeholders(path).any(|known| known == name) => {
            "the path has no place for it"
        }
        (Location::Header, Err(_)) => "it is not a valid header name",
        (Location::Header, Ok(header)) if is_reserved_header(&header) || header == "content-type" => {
            "the server sets this header itself"
        }
        _ => return Ok(argument),
    };
    Err(why.into())
}

fn effect_of(operation: &Operation<'_>, method: HttpMethod, notes: &mut Notes) -> Effect {
    match method {
        HttpMethod::Delete => Effect::Destructive,
        HttpMethod::Post | HttpMethod::Put | HttpMethod::Patch => Effect::Write,
        HttpMethod::Head | HttpMethod::Options => Effect::Read,
        HttpMethod::Get => effect::changing_word(operation).map_or(Effect::Read, |word| {
            let message =
                format!("a GET that says `{word}` counts as destructive; the app's settings can change that");
            notes.add(NoteKind::EffectChanged, message);
            Effect::Destructive
        }),
    }
}

/// The title holds only the summary's first sentence, so a longer summary opens the description.
fn description(node: &Value) -> String {
    let (summary, description) = (node["summary"].prose(600), node["description"].prose(2000));
    let says_more = summary.contains(". ") || summary.contains('\n') || summary.len() > TITLE_CHARS;
    if description.is_empty() {
        summary
    } else if says_more && !description.starts_with(&summary) {
        format!("{summary}\n\n{description}")
    } else {
        description
    }
}

fn title(operation: &Operation<'_>) -> String {
    let summary = operation.node["summary"].prose(400);
    let title = match (
        summary.lines().next().and_then(|line| line.split(". ").next()),
        operation.id().map(|id| clip(id, TITLE_CHARS).to_title_case()),
    ) {
        (Some(line), _) => line.to_owned(),
        (None, Some(words)) if !words.is_empty() => words,
        _ => operation.name(),
    };
    clip(&title, TITLE_CHARS)
}
