//! Puts variables' values where a flow says `${name}`. A value is text, and never becomes an expression.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use toolspec_server_graph::Node;

use crate::PackError;
use crate::file::{Flow, Kind, is_identifier};

/// The most that variables may add to one string.
const MAX_GROWTH: usize = 64 << 10;

/// Each variable's type and value. That of a secret is its connection's id.
#[derive(Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Values(pub(crate) BTreeMap<String, (Kind, String)>);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Place {
    /// Text that is used as it stands.
    Plain,
    /// Text that may hold expressions.
    Template,
    /// A node's `connection`.
    Connection,
}

impl Values {
    pub(crate) fn fill_flow(&self, flow: &mut Flow) -> Result<(), PackError> {
        self.fill(&mut flow.name, Place::Plain)?;
        self.fill(&mut flow.description, Place::Plain)?;
        flow.graph.nodes.iter_mut().try_for_each(|node| self.fill_node(node))
    }

    fn fill_node(&self, node: &mut Node) -> Result<(), PackError> {
        self.fill(&mut node.kind, Place::Plain)?;
        node.name.iter_mut().chain(&mut node.notes).try_for_each(|text| self.fill(text, Place::Plain))?;
        node.connection.iter_mut().try_for_each(|text| self.fill(text, Place::Connection))?;
        for (key, param) in &mut node.params {
            let is_evaluated = !node.kind.starts_with("trigger.") || key == "dedupeKey";
            self.fill_value(param, if is_evaluated { Place::Template } else { Place::Plain })?;
        }
        Ok(())
    }

    fn fill_value(&self, value: &mut Value, place: Place) -> Result<(), PackError> {
        match value {
            Value::String(text) => self.fill(text, place),
            Value::Array(items) => items.iter_mut().try_for_each(|item| self.fill_value(item, place)),
            Value::Object(fields) => fields.values_mut().try_for_each(|field| self.fill_value(field, place)),
            _ => Ok(()),
        }
    }

    pub(crate) fn fill(&self, text: &mut String, place: Place) -> Result<(), PackError> {
        let mut pieces = text.split("${");
        let mut literal = pieces.next().unwrap_or_default();
        let (mut filled, mut in_expression) = (literal.to_owned(), false);
        for piece in pieces {
            let opened = literal.rfind("{{").max(literal.rfind("{%"));
            let closed = literal.rfind("}}").max(literal.rfind("%}"));
            if opened != closed {
                in_expression = opened > closed;
            }
            match piece.split_once('}').filter(|(name, _)| is_identifier(name)) {
                Some((name, rest)) if !literal.ends_with('$') => {
                    let value = self.value(name, place)?;
                    let joins_a_brace = value.contains('{') || filled.ends_with('{');
                    filled += &match place {
                        Place::Template if in_expression => Value::from(value).to_string(),
                        Place::Template if joins_a_brace => format!("{{{{ {} }}}}", Value::from(value)),
                        _ => value.to_owned(),
                    };
                    literal = rest;
                }
                // `$${name}` stands for the text `${name}`, and `${{ price }}` is no variable.
                named => {
                    filled += if named.is_some() { "{" } else { "${" };
                    in_expression |= piece.starts_with(['{', '%']);
                    literal = piece;
                }
            }
            filled += literal;
            if filled.len() > text.len() + MAX_GROWTH {
                return Err(PackError::File(format!(
                    "variables may add at most {} KiB to a string",
                    MAX_GROWTH >> 10
                )));
            }
        }
        *text = filled;
        Ok(())
    }

    fn value(&self, name: &str, place: Place) -> Result<&str, PackError> {
        match self.0.get(name) {
            Some((Kind::Secret, _)) if place != Place::Connection => Err(PackError::File(format!(
                "the variable `{name}` is a secret, so it can stand only as a node's `connection`"
            ))),
            Some((_, value)) => Ok(value),
            None => {
                Err(PackError::File(format!("the pack uses `${{{name}}}` and declares no such variable")))
            }
        }
    }
}
