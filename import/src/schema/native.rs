//! Listings that toolspec made. Importing one must give the same listing again, so what was raw schema in
//! its spec stays raw, even where the language could say the same in other words.

use serde_json::{Value, json};
use toolspec_contract::schema;

use super::document::target_of;
use super::keywords::{self, ANNOTATIONS, constraints, texts};
use super::{Place, Reader};

/// Whether a tool is laid out as toolspec lists one.
pub(crate) fn is_ours(tool: &Value) -> bool {
    let has_all_hints = tool["annotations"]
        .as_object()
        .is_some_and(|hints| hints.len() == 4 && hints.keys().all(|key| key.ends_with("Hint")));
    let input = &tool["inputSchema"];
    let is_in_our_order = input.as_object().is_some_and(|all| all.keys().take(2).eq(["type", "properties"]));
    let is_of_a_class = input["title"].as_str().is_some_and(|title| title.ends_with("Arguments"));
    has_all_hints
        && is_in_our_order
        && !is_of_a_class
        && input.get("$schema").is_none()
        && input["required"] != json!([])
}

impl Reader<'_> {
    /// Whether the language's own words would be listed as `schema` is, at this level.
    pub(super) fn is_native_form(&self, schema: &Value, place: &Place) -> bool {
        let has = |keyword| schema.get(keyword).is_some();
        let names = texts(&schema["type"]);
        let forming: Vec<&str> = match names[..] {
            [] if has("anyOf") => vec!["anyOf"],
            [] => vec!["$ref"],
            [_] | [_, "null"] if has("enum") => vec!["type", "enum"],
            [name] | [name, "null"] => {
                [&["type"], keywords::of_type(name)[0], keywords::of_type(name)[1]].concat()
            }
            _ => return false,
        };
        let is_known = |(keyword, value): (&String, &Value)| {
            let keyword = keyword.as_str();
            let is_off = *value == false && keyword != "additionalProperties";
            !is_off
                && (forming.contains(&keyword) || ANNOTATIONS.contains(&keyword) || keyword == "description")
        };
        let is_restated = match names.first().copied() {
            None => schema["anyOf"].as_array().is_some_and(|variants| self.is_restated_union(variants)),
            Some("object") => {
                let has_fields = schema["properties"].as_object().is_some_and(|all| !all.is_empty());
                let others = &schema["additionalProperties"];
                *others == json!({}) || (has_fields && *others == true) || schema["required"] == json!([])
            }
            Some("number") => has("enum"),
            Some(_) => schema["enum"]
                .as_array()
                .is_some_and(|values| values.contains(&Value::Null) != (names.len() > 1)),
        };
        // Where raw recursion begins is not listed. The top-level field is the widest place that can hold it.
        let holds_raw_recursion = match place.depth {
            0 => self.raw_target_like(schema).is_some(),
            _ => self.refers_to_raw(schema),
        };
        schema.as_object().into_iter().flatten().all(is_known) && !is_restated && !holds_raw_recursion
    }

    /// A nullable type is listed with `anyOf` only if it is a reference, raw or a union, and null comes last.
    fn is_restated_union(&self, variants: &[Value]) -> bool {
        match variants.iter().position(|one| one["type"] == "null") {
            Some(1) if variants.len() == 2 => !constraints(&variants[0]).eq(["$ref"]),
            Some(position) => {
                position + 1 < variants.len() || variants[position] != json!({ "type": "null" })
            }
            None => false,
        }
    }

    /// The `$defs` of raw schemas are listed under names that start with a digit.
    fn is_raw_target(&self, index: usize) -> bool {
        self.document.targets[index].name.starts_with(|first: char| first.is_ascii_digit())
    }

    fn refers_to_raw(&self, node: &Value) -> bool {
        target_of(node).is_some_and(|index| self.is_raw_target(index))
            || schema::children(node).into_iter().any(|(_, child)| self.refers_to_raw(child))
    }

    /// The raw definition that `node` spells out.
    fn raw_target_like(&self, node: &Value) -> Option<usize> {
        (0..self.document.targets.len()).filter(|index| self.is_raw_target(*index)).find(|index| {
            let target = &self.document.targets[*index].schema;
            constraints(target).eq(constraints(node))
                && constraints(node).all(|keyword| node[keyword] == target[keyword])
        })
    }

    /// `raw` with the first round of each recursion rolled up again, since listing it unrolls one.
    pub(super) fn folded(&self, mut raw: Value) -> Value {
        if self.graph.is_native {
            schema::walk_mut(&mut raw, &mut |node| {
                if let (Some(index), Value::Object(all)) = (self.raw_target_like(node), node) {
                    all.retain(|keyword, value| self.document.targets[index].schema[keyword] != *value);
                    all.insert("$ref".into(), index.into());
                }
            });
        }
        raw
    }
}
