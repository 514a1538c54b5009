//! Finding a document's operations, with what each inherits from its path and from the document.

use indexmap::IndexMap;
use serde_json::Value;

use crate::document::{Document, Node, clip};
use crate::{MAX_OPERATIONS, Note, NoteKind};

const METHODS: [&str; 10] =
    ["get", "put", "post", "delete", "options", "head", "patch", "trace", "query", "connect"];
pub(crate) const MAX_PARAMS: usize = 1000;

pub(crate) struct Operation<'a> {
    pub(crate) document: Document<'a>,
    /// In upper case.
    pub(crate) method: String,
    pub(crate) path: &'a str,
    pub(crate) item: &'a Value,
    pub(crate) node: &'a Value,
}

pub(crate) fn list<'a>(document: Document<'a>, notes: &mut Vec<Note>) -> Vec<Operation<'a>> {
    let mut operations = Vec::new();
    for (path, own) in document.root["paths"].entries().filter(|(path, _)| !path.starts_with("x-")) {
        let shared = own.get("$ref").and_then(|_| {
            let report = |why| {
                notes.push(Note::new(NoteKind::Unsupported, clip(path, 200), format!("not read: {why}")))
            };
            document.resolve(own).map_err(report).ok()
        });
        for item in [own].into_iter().chain(shared) {
            let found =
                item.entries().filter(|(method, _)| METHODS.iter().any(|m| m.eq_ignore_ascii_case(method)));
            operations.extend(found.map(|(method, node)| Operation {
                document,
                method: method.to_uppercase(),
                path,
                item,
                node,
            }));
        }
        if operations.len() > MAX_OPERATIONS {
            break;
        }
    }
    for (name, _) in document.root["webhooks"].entries() {
        let message = "webhooks are requests from the app, so they are not actions";
        notes.push(Note::new(NoteKind::Unsupported, format!("webhook {name}"), message));
    }
    operations
}

impl<'a> Operation<'a> {
    /// As in `GET /pets`.
    pub(crate) fn name(&self) -> String {
        format!("{} {}", self.method, self.path)
    }

    pub(crate) fn id(&self) -> Option<&'a str> {
        self.node["operationId"].as_str().filter(|id| !id.trim().is_empty())
    }

    /// The operation's own field, else its path's, else the document's.
    pub(crate) fn inherited(&self, field: &str) -> &'a Value {
        [self.node, self.item, self.document.root]
            .into_iter()
            .find_map(|node| node.get(field))
            .unwrap_or(&Value::Null)
    }

    /// The path's parameters and then the operation's, which replace those of the same name and
    /// place. Stops just past the limit.
    pub(crate) fn parameters(&self) -> Vec<Result<&'a Value, String>> {
        let mut broken = Vec::new();
        let mut found = IndexMap::new();
        let declared = self.item["parameters"].items().iter().chain(self.node["parameters"].items());
        for node in declared.take(2 * MAX_PARAMS + 1) {
            match self.document.resolve(node) {
                Ok(node) => {
                    let (place, name) = (node["in"].prose(20).to_lowercase(), node["name"].prose(300));
                    let name = if place == "header" { name.to_lowercase() } else { name };
                    found.insert((place, name), Ok(node));
                }
                Err(why) => broken.push(Err(why)),
            }
        }
        found.into_values().chain(broken).collect()
    }

    /// The URL of the nearest server, which may be relative.
    pub(crate) fn server(&self) -> Option<String> {
        let root = self.document.root;
        if self.document.is_swagger {
            let path = format!("/{}", root["basePath"].prose(2000).trim_start_matches('/'));
            let host = root["host"].prose(300);
            let has = |scheme| self.inherited("schemes").texts().any(|listed| listed == scheme);
            let scheme = if has("http") && !has("https") { "http" } else { "https" };
            return Some(if host.is_empty() { path } else { format!("{scheme}://{host}{path}") });
        }
        let server = [self.node, self.item, root].into_iter().find_map(|node| node["servers"].get(0))?;
        let mut url = server["url"].prose(2000);
        for name in placeholders(&url.clone()) {
            if let Some(default) = server["variables"][name].get("default") {
                url = url.replacen(&format!("{{{name}}}"), &default.prose(300), 1);
            }
        }
        Some(if url.starts_with("//") { format!("https:{url}") } else { url })
    }
}

/// The names between braces in a template.
pub(crate) fn placeholders(template: &str) -> impl Iterator<Item = &str> {
    template.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0))
}
