//! Finds the tools in a saved listing, whatever envelope it was saved in.

use std::collections::HashMap;

use serde_json::{Map, Value, json};

use super::events::Events;
use super::{Error, Listing, MAX_BYTES};

/// How Python's models and function definitions spell a tool's keys, and how the wire does.
const TOOL_KEYS: &[(&str, &str)] = &[
    ("input_schema", "inputSchema"),
    ("parameters", "inputSchema"),
    ("output_schema", "outputSchema"),
    ("meta", "_meta"),
];
const HINT_KEYS: &[(&str, &str)] = &[
    ("read_only_hint", "readOnlyHint"),
    ("destructive_hint", "destructiveHint"),
    ("idempotent_hint", "idempotentHint"),
    ("open_world_hint", "openWorldHint"),
];

/// Reads a dump: an array of tools, `{"tools": [...]}`, a JSON-RPC reply, several of those in a row, or a
/// capture of server-sent events.
pub fn parse(bytes: &[u8]) -> Result<Listing, Error> {
    if bytes.len() > MAX_BYTES {
        return Err(Error::TooLarge);
    }
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    if malformed {
        return Err(Error::Malformed("it is not UTF-8 text. Save it as UTF-8".into()));
    }
    let messages: Result<Vec<Value>, _> = if text.trim_start().starts_with(['{', '[']) {
        serde_json::Deserializer::from_str(&text).into_iter().collect()
    } else if let Some(line) = text.trim_start().lines().next().filter(|_| !text.contains("data:")) {
        let start: String = line.chars().take(40).collect();
        return Err(Error::Malformed(format!("it starts with {start:?}, where JSON or events should")));
    } else {
        let mut events = Events::default();
        let whole = events.feed(text.as_bytes());
        whole.into_iter().chain(events.finish()).map(|data| serde_json::from_slice(&data)).collect()
    };
    let mut pages = Pages::default();
    for message in messages.map_err(|cause| Error::Malformed(format!("its JSON is broken: {cause}")))? {
        pages.take(message)?;
    }
    pages.finish()
}

/// What the messages so far have said.
#[derive(Default)]
pub(super) struct Pages {
    listing: Listing,
    positions: HashMap<String, usize>,
    listed: bool,
    refusal: Option<String>,
}

impl Pages {
    pub fn next_cursor(&self) -> Option<&str> {
        self.listing.next_cursor.as_deref()
    }

    /// Takes a message, a result, a tool, or an array of those.
    pub fn take(&mut self, mut message: Value) -> Result<(), Error> {
        if let Value::Array(items) = message {
            self.listed |= items.is_empty();
            return items.into_iter().try_for_each(|item| self.take(item));
        }
        if let Some(result) = message.get_mut("result") {
            return self.take(result.take());
        }
        if let Some(Value::Array(tools)) = message.get_mut("tools").map(Value::take) {
            self.listed = true;
            self.listing.next_cursor = text(&message["nextCursor"]).or_else(|| text(&message["next_cursor"]));
            tools.into_iter().try_for_each(|tool| self.add(tool))?;
        } else if ["name", "inputSchema", "input_schema"].iter().any(|key| message.get(key).is_some()) {
            self.listed = true;
            return self.add(message);
        }
        let modern = &message["_meta"]["io.modelcontextprotocol/serverInfo"];
        let server = message.get("serverInfo").unwrap_or(modern);
        for (kept, said) in [
            (&mut self.listing.name, &server["name"]),
            (&mut self.listing.version, &server["version"]),
            (&mut self.listing.instructions, &message["instructions"]),
            (&mut self.refusal, &message["error"]["message"]),
        ] {
            *kept = kept.take().or_else(|| text(said));
        }
        Ok(())
    }

    fn add(&mut self, tool: Value) -> Result<(), Error> {
        let position = self.listing.tools.len();
        let (Some(name), Value::Object(tool)) = (text(&tool["name"]), tool) else {
            return Err(Error::Malformed(format!("tool number {} has no name", position + 1)));
        };
        let mut tool = respelled(tool, TOOL_KEYS);
        if let Some(Value::Object(hints)) = tool.get_mut("annotations") {
            *hints = respelled(std::mem::take(hints), HINT_KEYS);
        }
        tool.entry("inputSchema").or_insert_with(|| json!({ "type": "object" }));
        for key in ["inputSchema", "outputSchema", "annotations", "_meta"] {
            if tool.get(key).is_some_and(|value| !value.is_object()) {
                return Err(Error::Malformed(format!("the {key} of the tool {name:?} is not an object")));
            }
        }
        let tool = Value::Object(tool);
        match self.positions.get(&name) {
            // A page that came twice.
            Some(&first) if self.listing.tools[first] == tool => {}
            Some(_) => return Err(Error::Malformed(format!("two different tools are named {name:?}"))),
            None => {
                self.positions.insert(name, position);
                self.listing.tools.push(tool);
            }
        }
        Ok(())
    }

    pub fn finish(self) -> Result<Listing, Error> {
        if self.listed {
            return Ok(self.listing);
        }
        Err(Error::Malformed(match self.refusal {
            Some(refusal) => format!("it holds the server's error {refusal:?}"),
            None => "it holds no tools. Give an array of tools, {\"tools\": [...]}, a JSON-RPC reply or \
                     a capture of events"
                .into(),
        }))
    }
}

fn text(value: &Value) -> Option<String> {
    value.as_str().filter(|text| !text.is_empty()).map(str::to_owned)
}

fn respelled(object: Map<String, Value>, spellings: &[(&str, &str)]) -> Map<String, Value> {
    let wire = |key: String| match spellings.iter().find(|(other, _)| *other == key) {
        Some((_, wire)) => (*wire).to_owned(),
        None => key,
    };
    let mut respelled = Map::new();
    for (key, value) in object.into_iter().filter(|(_, value)| !value.is_null()) {
        // The wire's own spelling wins over another.
        let wire = wire(key.clone());
        if wire == key || !respelled.contains_key(&wire) {
            respelled.insert(wire, value);
        }
    }
    respelled
}
