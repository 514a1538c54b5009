//! Raw JSON Schema, from the spec or a file beside it, brought into the form that clients accept.

use indexmap::IndexSet;
use serde_json::{Map, Value, json};
use toolspec_contract::{InvalidSchema, Validator, clients, schema};

use super::Checker;
use super::table::Table;
use crate::model::{Kind, Width};
use crate::source::{self, Span};
use crate::yaml::{Content, Node};

/// How many subschemas may be copied to inline references. The rest go through `$defs`.
const MAX_COPIED: usize = 2_000;
/// How deep references are inlined.
const MAX_INLINE_DEPTH: usize = 16;
/// Keywords that say nothing of validity, so a reference's own may override its target's.
const ANNOTATIONS: [&str; 8] =
    ["title", "description", "default", "deprecated", "examples", "readOnly", "writeOnly", "$comment"];

impl<'a> Checker<'a> {
    pub(super) fn raw(&mut self, table: Table<'a>) -> Option<Kind> {
        let rust = table.get("rust").and_then(|node| self.rust_path(node));
        let Some(node) = table.get("schema") else {
            let finding = self.findings.error("missing-key", table.span, "this type needs its `schema`");
            finding.help("give a JSON Schema, or the path of a .json file in the spec folder");
            return None;
        };
        let written = match &node.content {
            Content::Map(_) => node.to_json(),
            _ if node.boolean().is_some() => node.to_json(),
            _ => self.schema_file(node)?,
        };
        match accepted(&written) {
            Ok(schema) => Some(Kind::Raw { schema, rust }),
            Err(InvalidSchema { pointer, message }) => {
                let path: Vec<_> = pointer
                    .split('/')
                    .skip(1)
                    .map(|step| step.replace("~1", "/").replace("~0", "~"))
                    .collect();
                let finding = self.findings.error(
                    "bad-schema",
                    node.span_at(&path),
                    format!("invalid schema: {message}"),
                );
                finding.help(
                    "schemas are JSON Schema 2020-12, with local references and patterns without lookaround",
                );
                None
            }
        }
    }

    fn rust_path(&mut self, node: &'a Node) -> Option<String> {
        let path = self.text(node)?;
        let segments: Vec<_> = path.strip_prefix("::").unwrap_or(path).split("::").collect();
        let is_plain = |(position, segment): (usize, &&str)| {
            let is_word = segment.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
                && segment.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
            // The mapping changes a lower-case word only if Rust reserves it.
            let escaped = crate::names::method_name(segment);
            let reserved = escaped == format!("r#{segment}") || escaped == format!("{segment}_");
            let is_root = position == 0 && *segment == "crate" && path.starts_with("crate::");
            is_root || (is_word && !reserved && !matches!(*segment, "_" | "Self"))
        };
        if !segments.iter().enumerate().all(is_plain) {
            let finding =
                self.findings.error("bad-value", node.span, format!("`{path}` is not a plain Rust path"));
            finding.help(
                "write `crate::module::Type` or `other_crate::Type`; for generics, declare an alias in Rust",
            );
            return None;
        }
        Some(path.to_owned())
    }

    /// Reads the JSON file that `node` names, from the folder of its own file or else the spec's.
    fn schema_file(&mut self, node: &'a Node) -> Option<Value> {
        let written = self.text(node)?;
        let own = &self.files[node.span.file].name;
        let candidates =
            [own.rsplit_once('/').map_or("", |(folder, _)| folder), ""].map(|folder| join(folder, written));
        if candidates[0].is_none() || !source::has_extension(written, "json") {
            let message = format!("`{written}` is not a .json file inside the spec folder");
            self.findings
                .error("bad-schema", node.span, message)
                .help("a build reads nothing outside that folder");
            return None;
        }
        let position = |name: &String| self.files.binary_search_by(|file| file.name.cmp(name)).ok();
        let Some(file) = candidates.iter().flatten().find_map(position) else {
            let known =
                self.files.iter().map(|file| file.name.as_str()).filter(|name| !source::is_yaml(name));
            self.findings.unknown("bad-schema", node.span, "file", written, known);
            return None;
        };
        let text = &self.files[file].text;
        let parsed = serde_json::from_str(text).map_err(|error| {
            let line_start: usize =
                text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
            let start = line_start + error.column().saturating_sub(1);
            self.findings.error(
                "syntax",
                Span { file, start, end: start + 1 },
                format!("invalid JSON: {error}"),
            );
        });
        parsed.ok()
    }
}

/// `path` as seen from `folder`, unless it leaves the spec folder.
fn join(folder: &str, path: &str) -> Option<String> {
    if path.starts_with('/') || path.contains([':', '\\']) {
        return None;
    }
    let mut parts = Vec::new();
    for part in folder.split('/').chain(path.split('/')) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()?),
            part => parts.push(part),
        }
    }
    Some(parts.join("/"))
}

/// `written` in the form that is listed, if the runtime and clients both take it.
fn accepted(written: &Value) -> Result<Value, InvalidSchema> {
    let invalid = |message| InvalidSchema { pointer: String::new(), message };
    Validator::new(without_dialect(written.clone()))?;
    let schema = normalize(written).map_err(invalid)?;
    if schema != *written {
        // A reference under a keyword of an older draft is not followed, and now leads nowhere.
        Validator::new(schema.clone()).map_err(|fault| invalid(fault.message))?;
    }
    clients::schema_faults(&schema).into_iter().next().map_or(Ok(schema), |fault| Err(invalid(fault)))
}

fn without_dialect(mut schema: Value) -> Value {
    if let Value::Object(keywords) = &mut schema {
        keywords.retain(|keyword, _| keyword != "$schema" && keyword != "$id");
    }
    schema
}

/// The same schema with references inlined where they can be, and the rest pointing into its `$defs`.
fn normalize(written: &Value) -> Result<Value, String> {
    let mut inliner =
        Inliner { root: written, trail: Vec::new(), kept: IndexSet::new(), copied: 0, fault: None };
    let mut root = if *written == false { json!({ "not": {} }) } else { inliner.expand("#") };
    let mut defs = Map::new();
    while let Some(target) = inliner.kept.get_index(defs.len()).cloned() {
        defs.insert(def_name(defs.len(), &target), inliner.expand(&target));
    }
    if !defs.is_empty() {
        root["$defs"] = defs.into();
    }
    inliner.fault.map_or(Ok(root), Err)
}

fn def_name(index: usize, target: &str) -> String {
    let last = target.rsplit('/').next().unwrap_or_default();
    let word: String = last.chars().filter(char::is_ascii_alphanumeric).collect();
    format!("{index}_{}", if word.is_empty() { "Root" } else { &word })
}

struct Inliner<'a> {
    root: &'a Value,
    /// The targets that are being expanded.
    trail: Vec<String>,
    kept: IndexSet<String>,
    copied: usize,
    fault: Option<String>,
}

impl Inliner<'_> {
    fn expand(&mut self, target: &str) -> Value {
        let Some(mut copy) = schema::referent(&json!({ "$ref": target }), self.root).cloned() else {
            self.fault =
                Some(format!("`{target}` is not a JSON pointer into this schema, such as `#/$defs/Name`"));
            return json!({});
        };
        self.trail.push(target.to_owned());
        self.rewrite(&mut copy);
        self.trail.pop();
        copy
    }

    fn rewrite(&mut self, node: &mut Value) {
        let mut references = Vec::new();
        schema::walk_mut(node, &mut |node| {
            self.copied += usize::from(self.trail.len() > 1);
            plain_form(node);
            if let Some(Value::String(target)) = node.get_mut("$ref") {
                // A number marks the place, so that the second walk leaves alone what it has put there.
                references.push(std::mem::take(target));
                node["$ref"] = (references.len() - 1).into();
            }
        });
        schema::walk_mut(node, &mut |node| {
            if let Some(target) = node.get("$ref").and_then(|mark| references.get(mark.as_u64()? as usize)) {
                self.follow(node, target);
            }
        });
    }

    fn follow(&mut self, node: &mut Value, target: &str) {
        let is_kept = self.kept.contains(target) || self.trail.iter().any(|open| open == target);
        if is_kept || self.copied > MAX_COPIED || self.trail.len() > MAX_INLINE_DEPTH {
            let (index, _) = self.kept.insert_full(target.to_owned());
            node["$ref"] = format!("#/$defs/{}", def_name(index, target)).into();
            return;
        }
        let Value::Object(own) = node else { return };
        let mut inlined = match self.expand(target) {
            Value::Object(inlined) => inlined,
            _never => Map::from_iter([("not".to_owned(), json!({}))]),
        };
        own.shift_remove("$ref");
        if own.keys().all(|keyword| ANNOTATIONS.contains(&keyword.as_str())) {
            inlined.append(own);
            *own = inlined;
        } else if let Value::Array(all) = own.entry("allOf").or_insert_with(|| json!([])) {
            all.push(inlined.into());
        }
    }
}

/// Rewrites one level of a schema in the words that every client takes, with the same meaning.
fn plain_form(node: &mut Value) {
    if *node == true {
        *node = json!({});
    }
    let Value::Object(keywords) = node else { return };
    keywords.retain(|keyword, _| !matches!(keyword.as_str(), "$schema" | "$id" | "$defs" | "definitions"));
    if !keywords.contains_key("enum")
        && let Some(value) = keywords.shift_remove("const")
    {
        keywords.insert("enum".into(), json!([value]));
    }
    let has_type = |name: &str| match keywords.get("type") {
        Some(Value::Array(names)) => names.iter().any(|one| one == name),
        one => one.is_some_and(|one| one == name),
    };
    let (is_array, is_object, is_integer) = (has_type("array"), has_type("object"), has_type("integer"));
    if is_array {
        keywords.entry("items").or_insert_with(|| json!({}));
    }
    if is_object {
        keywords.entry("properties").or_insert_with(|| json!({}));
    }
    // Clients refuse a boolean in most places, but expect `false` under `additionalProperties`.
    let never =
        |child: &mut Value| *child = if *child == false { json!({ "not": {} }) } else { child.take() };
    keywords.get_mut("items").into_iter().for_each(never);
    keywords
        .get_mut("properties")
        .and_then(Value::as_object_mut)
        .into_iter()
        .flat_map(Map::values_mut)
        .for_each(never);
    let width = keywords.get("format").and_then(Value::as_str).and_then(Width::of_format);
    if let Some((least, greatest)) = width.filter(|_| is_integer).map(Width::listed_bounds) {
        keywords.shift_remove("format");
        for (keyword, bound) in [("minimum", least.map(Value::from)), ("maximum", greatest.map(Value::from))]
        {
            keywords.extend(
                bound.filter(|_| !keywords.contains_key(keyword)).map(|bound| (keyword.into(), bound)),
            );
        }
    }
}
