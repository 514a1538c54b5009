//! The types of node that one member has, also as text for a prompt.

use std::borrow::Cow;
use std::fmt::Write;
use std::sync::Arc;

use toolspec_contract::Parameter;
use toolspec_server_access::Actor;
use toolspec_server_graph::{Issue, IssueCode, Node, NodeDefinition};
use toolspec_server_store::Error;
use toolspec_server_workflows::Workflows;

use crate::{Authoring, AuthoringError, Need, alone};

/// The most app actions in a catalogue.
const MAX_ACTIONS: usize = 1000;
const PREFACE: &str = "Node types, as TYPE(parameters), where ? marks an optional one. A step's parameters may hold \
    {{ expressions }} over input, event and steps.ID.\n";
const CUT: &str = "Further types were left out.\n";

/// One type of node.
#[derive(Clone, Debug)]
pub struct Entry {
    /// What it is.
    pub definition: NodeDefinition,
    /// Whether the member's role may use it.
    pub allowed: bool,
    /// What it runs on.
    pub needs: Vec<Arc<Need>>,
}

/// The types that a member may use: the built-in ones, then the actions of their apps.
#[derive(Clone, Debug)]
pub struct Catalogue {
    /// The types.
    pub entries: Vec<Entry>,
    /// Whether app actions were left out.
    pub truncated: bool,
}

impl Authoring {
    /// The types that `actor` may use.
    pub async fn catalogue(&self, actor: &Actor) -> Result<Catalogue, AuthoringError> {
        Workflows::admit_author(actor)?;
        let (needs, view) = (shared(self.own_needs(actor).await?), self.calls.view(actor).await?);
        let own = self.workflows().node_types(actor).await?.into_iter().filter(|(_, allowed)| *allowed);
        let mut entries: Vec<_> =
            own.map(|(definition, _)| Entry::new(definition.clone(), true, &needs)).collect();

        let policy = self.workflows().roster(&actor.workspace).await?.policy(actor.role);
        let apps = view.apps().filter(|app| view.catalog.entitlement(actor, app).is_ok());
        let actions = apps.flat_map(|app| {
            let (needs, actions) = (shared(Need::of_app(&view, app)), app.definition.actions.iter());
            actions.map(move |action| Entry::new(Workflows::define_action(app, action), true, &needs))
        });
        let mut actions = actions.filter(|entry| policy.admits(&entry.definition.kind));
        entries.extend(actions.by_ref().take(MAX_ACTIONS));
        Ok(Catalogue { entries, truncated: actions.next().is_some() })
    }

    /// One type, also if the role's node policy excludes it.
    pub async fn node_type(&self, actor: &Actor, kind: &str) -> Result<Entry, AuthoringError> {
        Workflows::admit_author(actor)?;
        let surroundings = self.workflows().surroundings(actor, &alone(&blank(kind)), None).await?;
        let bar = self.bar(actor, kind).await?;
        let Some(definition) = surroundings.definition(kind) else {
            return Err(AuthoringError::UnknownNodeType(bar.map(|issue| issue.message).unwrap_or_default()));
        };
        let view = self.calls.view(actor).await?;
        let needs = match Workflows::bind_action(&view, kind, None) {
            Ok(bound) => shared(Need::of_app(&view, &bound.app)),
            Err(_) => shared(self.own_needs(actor).await?),
        };
        Ok(Entry::new(definition.clone(), bar.is_none(), &needs))
    }

    /// Why the validator would let `actor` have no node of this type, whatever its parameters.
    pub(crate) async fn bar(&self, actor: &Actor, kind: &str) -> Result<Option<Issue>, Error> {
        self.bar_to(actor, &blank(kind)).await
    }

    /// The same for one node, whose id may be at fault too.
    pub(crate) async fn bar_to(&self, actor: &Actor, node: &Node) -> Result<Option<Issue>, Error> {
        let verdict = self.workflows().validate(actor, &alone(node), None).await?;
        let bars = [IssueCode::InvalidNodeId, IssueCode::UnknownNodeType, IssueCode::NodeForbidden];
        Ok(verdict.errors.into_iter().find(|issue| bars.contains(&issue.code)))
    }
}

fn blank(kind: &str) -> Node {
    Node { id: "node".to_owned(), kind: kind.to_owned(), ..Node::default() }
}

fn shared(needs: impl IntoIterator<Item = Need>) -> Vec<Arc<Need>> {
    needs.into_iter().map(Arc::new).collect()
}

/// An app's text on one line, so that it cannot pass for another entry.
fn line(text: &str) -> Cow<'_, str> {
    let is_plain = text.bytes().fold(true, |is_plain, byte| is_plain & (b' '..=b'~').contains(&byte));
    if is_plain { text.into() } else { text.split_whitespace().collect::<Vec<_>>().join(" ").into() }
}

fn write_signature(text: &mut String, param: &Parameter) {
    let choices = param.allowed.iter().flatten().map(ToString::to_string).collect::<Vec<_>>().join("|");
    let kind = if choices.is_empty() { param.kind.as_str() } else { &choices };
    text.extend([param.name.as_str(), if param.required { ": " } else { "?: " }, kind]);
}

impl Entry {
    fn new(definition: NodeDefinition, allowed: bool, needs: &[Arc<Need>]) -> Self {
        let needs = needs.iter().filter(|need| need.serves(&definition)).cloned().collect();
        Self { definition, allowed, needs }
    }

    fn call(&self) -> String {
        let NodeDefinition { kind, params, effect, .. } = &self.definition;
        let mut text = [kind, "("].concat();
        for (at, param) in params.iter().enumerate() {
            text.push_str(if at > 0 { ", " } else { "" });
            write_signature(&mut text, param);
        }
        text.extend([") [", effect.as_str(), "]"]);
        text
    }

    fn summary(&self) -> String {
        let NodeDefinition { title, description, ports, output, .. } = &self.definition;
        let about = line(if description.is_empty() { title } else { description });
        let ports = if ports.is_empty() { "none".to_owned() } else { ports.join(", ") };
        let mut text = [&self.call(), " ", &about, " Ports: ", &ports, ". Gives: ", output].concat();
        self.needs.iter().for_each(|need| text.extend([" Needs: ", &line(&need.label), "."]));
        text
    }

    /// All that is known of it, in English.
    pub fn text(&self) -> String {
        let mut text = self.summary();
        for param in &self.definition.params {
            let default =
                param.default.as_ref().map(|value| format!(" By default {value}.")).unwrap_or_default();
            let about = line(param.description.as_deref().unwrap_or_default());
            text.push_str("\n- ");
            write_signature(&mut text, param);
            let _ = write!(text, ". {about}{default}");
        }
        text
    }
}

impl Catalogue {
    /// A line for each type, in at most `limit` characters. Detail goes first, from the last type on, and then
    /// the last types.
    pub fn text(&self, limit: usize) -> String {
        let length = |line: &String| line.chars().count() + 1;
        let room = limit.saturating_sub(PREFACE.len() + CUT.len());
        let mut lines: Vec<_> = self.entries.iter().map(Entry::summary).collect();
        let mut total: usize = lines.iter().map(length).sum();
        for shorter in [Entry::call, |entry: &Entry| entry.definition.kind.clone()] {
            for (line, entry) in lines.iter_mut().zip(&self.entries).rev() {
                if total > room {
                    total -= length(line);
                    *line = shorter(entry);
                    total += length(line);
                }
            }
        }
        while total > room {
            total -= lines.pop().as_ref().map_or(total, length);
        }
        let end = if self.truncated || lines.len() < self.entries.len() { CUT } else { "" };
        format!("{PREFACE}{}\n{end}", lines.join("\n"))
    }
}
