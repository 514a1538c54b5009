//! Vendors' strict dialects of JSON Schema. They contradict each other, so a surface opts in to one.
//!
//! A profile changes only what is listed. What it moves into descriptions is enforced as before.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use crate::schema::{self, lists};

type Keywords = Map<String, Value>;

const SHARED_KEYWORDS: [&str; 13] = [
    "type",
    "title",
    "description",
    "properties",
    "required",
    "items",
    "anyOf",
    "enum",
    "pattern",
    "minimum",
    "maximum",
    "minItems",
    "maxItems",
];
const OPENAI_KEYWORDS: [&str; 6] =
    ["additionalProperties", "$ref", "$defs", "multipleOf", "exclusiveMinimum", "exclusiveMaximum"];
const OPENAI_FORMATS: [&str; 9] =
    ["date-time", "time", "date", "duration", "email", "hostname", "ipv4", "ipv6", "uuid"];
const OPENAI_MAX_DEPTH: usize = 10;
const OPENAI_MAX_PROPERTIES: usize = 5_000;
const OPENAI_MAX_ENUM_VALUES: usize = 1_000;
const OPENAI_MAX_TEXT: usize = 120_000;
/// An enum with more values than the first may have only the second's characters.
const OPENAI_LARGE_ENUM: (usize, usize) = (250, 15_000);
const GEMINI_KEYWORDS: [&str; 5] = ["minLength", "maxLength", "minProperties", "maxProperties", "default"];

/// The dialect in which a surface lists its input schemas.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Profile {
    /// What every common client accepts.
    #[default]
    Standard,
    /// OpenAI's strict mode: every field is required, null stands for absence, and objects are closed.
    OpenAi,
    /// Gemini's function declarations: one type a schema, string enums only, and no references.
    Gemini,
}

impl Profile {
    /// Each profile, with its name in a spec.
    pub const NAMED: [(&str, Self); 3] =
        [("standard", Self::Standard), ("openai", Self::OpenAi), ("gemini", Self::Gemini)];

    /// Rewrites an input schema in this dialect. The result is still JSON Schema. It is a faithful one
    /// only if [`Profile::faults`] finds none.
    pub fn apply(self, schema: &mut Value) {
        if self == Self::Standard {
            return;
        }
        schema::walk_mut(schema, &mut |node| {
            let Value::Object(keywords) = node else { return };
            if !keywords.contains_key("anyOf")
                && let Some(variants) = keywords.shift_remove("oneOf")
            {
                keywords.insert("anyOf".into(), variants);
            }
            if self == Self::Gemini {
                split_types(keywords);
            }
            self.describe_the_rest(keywords);
            if self == Self::Gemini { isolate_union(keywords) } else { make_strict(keywords) }
        });
    }

    /// What this dialect cannot say of an input schema, each with its place.
    pub fn faults(self, schema: &Value) -> Vec<String> {
        let mut survey = Survey { profile: self, faults: Vec::new(), properties: 0, enum_values: 0, text: 0 };
        if self != Self::Standard {
            survey.visit(schema, "", 0);
        }
        let totals = [
            (survey.properties, OPENAI_MAX_PROPERTIES, "fields"),
            (survey.enum_values, OPENAI_MAX_ENUM_VALUES, "enum values"),
            (survey.text, OPENAI_MAX_TEXT, "characters of names and enum values"),
        ];
        let excesses = totals.into_iter().filter(|(found, limit, _)| self == Self::OpenAi && found > limit);
        survey
            .faults
            .extend(excesses.map(|(found, limit, what)| format!("it has {found} {what}, over {limit}")));
        survey.faults
    }

    fn takes(self, keyword: &str, value: &Value) -> bool {
        match (self, keyword) {
            (Self::Gemini, "format") => value == "date-time",
            (Self::Gemini, "enum") => {
                value.as_array().is_some_and(|values| values.iter().all(Value::is_string))
            }
            (Self::Gemini, _) => SHARED_KEYWORDS.contains(&keyword) || GEMINI_KEYWORDS.contains(&keyword),
            (_, "format") => OPENAI_FORMATS.iter().any(|format| value == format),
            _ => SHARED_KEYWORDS.contains(&keyword) || OPENAI_KEYWORDS.contains(&keyword),
        }
    }

    /// Moves each keyword that the vendor refuses into the description.
    fn describe_the_rest(self, keywords: &mut Keywords) {
        let mut notes = Vec::new();
        keywords.retain(|keyword, value| {
            let is_taken = self.takes(keyword, value);
            if !is_taken && keyword != "additionalProperties" {
                notes.push(format!("{keyword}: {value}"));
            }
            is_taken
        });
        if !notes.is_empty() {
            let own = keywords.get("description").and_then(Value::as_str).unwrap_or_default();
            keywords
                .insert("description".into(), format!("{own} ({})", notes.join(", ")).trim_start().into());
        }
    }
}

/// Makes every field required, with null for absence, and leaves each reference on its own.
fn make_strict(keywords: &mut Keywords) {
    if keywords.len() > 1
        && let Some(target) = keywords.shift_remove("$ref")
    {
        keywords.insert("anyOf".into(), json!([{ "$ref": target }]));
    }
    let required = keywords.get("required").cloned().unwrap_or_default();
    let Some(Value::Object(properties)) = keywords.get_mut("properties") else { return };
    for (name, property) in properties.iter_mut() {
        if !lists(&required, name) && !is_nullable(property) {
            allow_null(property);
        }
    }
    let names: Value = properties.keys().cloned().collect();
    keywords.insert("required".into(), names);
    keywords.insert("additionalProperties".into(), false.into());
}

fn allow_null(schema: &mut Value) {
    let Value::Object(keywords) = schema else { return };
    if !keywords.contains_key("type")
        || ["anyOf", "oneOf", "$ref"].iter().any(|key| keywords.contains_key(*key))
    {
        let description = keywords.shift_remove("description");
        *schema = json!({ "anyOf": [schema.take(), { "type": "null" }] });
        description.into_iter().for_each(|description| schema["description"] = description);
        return;
    }
    match &mut keywords["type"] {
        Value::Array(names) => names.push("null".into()),
        name => *name = json!([name.take(), "null"]),
    }
    if let Some(Value::Array(values)) = keywords.get_mut("enum") {
        values.push(Value::Null);
    }
}

/// Turns a list of types into a union, since Gemini's `type` holds one name.
fn split_types(keywords: &mut Keywords) {
    let Some(Value::Array(names)) = keywords.get("type").cloned() else { return };
    if let Some(Value::Array(values)) = keywords.get_mut("enum") {
        values.retain(|value| !value.is_null());
    }
    let variants = names.into_iter().map(|name| {
        let mut variant = if name == "null" { Map::new() } else { keywords.clone() };
        variant.insert("type".into(), name);
        variant
    });
    *keywords = Map::from_iter([("anyOf".to_owned(), variants.collect())]);
}

/// Gemini wants `anyOf` alone in its schema, so what stands beside it goes into the variants.
fn isolate_union(keywords: &mut Keywords) {
    let is_union = keywords.contains_key("anyOf") && !keywords.contains_key("properties");
    let Some(Value::Array(mut variants)) = is_union.then(|| keywords.shift_remove("anyOf")).flatten() else {
        return;
    };
    for variant in
        variants.iter_mut().filter(|variant| variant["type"] != "null").filter_map(Value::as_object_mut)
    {
        for (keyword, value) in keywords.iter() {
            match (variant.get_mut(keyword), value) {
                (Some(Value::String(own)), Value::String(outer)) if keyword == "description" => {
                    *own = format!("{outer} {own}")
                }
                (Some(_), _) => {}
                (None, _) => drop(variant.insert(keyword.clone(), value.clone())),
            }
        }
    }
    *keywords = Map::from_iter([("anyOf".to_owned(), variants.into())]);
}

fn is_nullable(schema: &Value) -> bool {
    lists(&schema["type"], "null")
        || schema["anyOf"].as_array().is_some_and(|variants| variants.iter().any(is_nullable))
}

struct Survey {
    profile: Profile,
    faults: Vec<String>,
    properties: usize,
    enum_values: usize,
    text: usize,
}

impl Survey {
    fn visit(&mut self, node: &Value, path: &str, depth: usize) {
        let is_openai = self.profile == Profile::OpenAi;
        let is_object = lists(&node["type"], "object");
        let fields = node["properties"].as_object().filter(|fields| !fields.is_empty());
        let is_open = is_object && node["additionalProperties"] != false;
        let values = node["enum"].as_array().map_or(&[][..], Vec::as_slice);
        let enum_text: usize = values.iter().filter_map(Value::as_str).map(|text| text.chars().count()).sum();
        let fault = if ["type", "anyOf", "oneOf", "$ref"].iter().all(|keyword| node.get(keyword).is_none()) {
            Some("has no type".to_owned())
        } else if !is_openai && node.get("$ref").is_some() {
            Some("is recursive, or too large to write out".to_owned())
        } else if !is_openai && is_object && fields.is_none() && depth > 0 {
            Some("is an object with no declared fields".to_owned())
        } else if is_openai && is_open {
            Some("takes keys that it does not declare".to_owned())
        } else if is_openai && is_object && depth == OPENAI_MAX_DEPTH {
            Some(format!("is nested more than {OPENAI_MAX_DEPTH} objects deep"))
        } else if is_openai && values.len() > OPENAI_LARGE_ENUM.0 && enum_text > OPENAI_LARGE_ENUM.1 {
            Some(format!("is an enum of over {} characters", OPENAI_LARGE_ENUM.1))
        } else {
            None
        };
        let subject = if path.is_empty() { "the input".to_owned() } else { format!("`{path}`") };
        self.faults.extend(fault.map(|fault| format!("{subject} {fault}")));
        self.enum_values += values.len();
        self.text += enum_text;
        for (name, field) in fields.into_iter().flatten() {
            let path = if path.is_empty() { name.clone() } else { format!("{path}.{name}") };
            let is_three_state = !lists(&node["required"], name) && is_nullable(field);
            if is_openai && is_three_state && field.get("default") != Some(&Value::Null) {
                self.faults.push(format!("`{path}` is optional and nullable, and null cannot mean both"));
            }
            self.properties += 1;
            self.text += name.chars().count();
            self.visit(field, &path, depth + 1);
        }
        for (keyword, child) in schema::children(node) {
            match keyword {
                "items" => self.visit(child, &format!("{path}[]"), depth),
                "anyOf" | "oneOf" => self.visit(child, path, depth),
                "$defs" if is_openai => self.visit(child, "$defs", 1),
                _ => {}
            }
        }
    }
}
