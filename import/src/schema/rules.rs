//! Rules that tie fields together, found in a schema's combinators or in the sentences that toolspec lists.

use indexmap::IndexSet;
use serde_json::Value;
use toolspec_contract::Rule;

use super::keywords::{constraints, texts};

/// Removes from `schema` the keywords that only tie its optional fields together, and gives them as rules.
pub(super) fn take_keywords(schema: &mut Value) -> Vec<Rule> {
    let mut rules = Vec::new();
    for keyword in ["oneOf", "anyOf", "not", "dependentRequired", "allOf"] {
        let found = schema.get(keyword).and_then(|value| of_keyword(keyword, value));
        if let Some(found) = found.filter(|found| found.iter().all(|rule| fits(rule, schema))) {
            rules.extend(found);
            schema.as_object_mut().map(|all| all.shift_remove(keyword));
        }
    }
    rules
}

fn of_keyword(keyword: &str, value: &Value) -> Option<Vec<Rule>> {
    let owned = |names: &Value| texts(names).into_iter().map(str::to_owned).collect::<Vec<_>>();
    let required = |schema: &Value, count| {
        Some(owned(&schema["required"]))
            .filter(|names| names.len() == count && constraints(schema).count() == 1)
    };
    let singles = || value.as_array()?.iter().map(|one| required(one, 1)?.pop()).collect::<Option<Vec<_>>>();
    Some(match keyword {
        "oneOf" => vec![Rule::ExactlyOne(singles()?)],
        "anyOf" => vec![Rule::AtLeastOne(singles()?)],
        "not" => vec![Rule::Conflicts(required(value, 2)?)],
        "dependentRequired" => {
            let needs = value.as_object()?.iter();
            needs.map(|(field, needs)| Rule::Requires { field: field.clone(), needs: owned(needs) }).collect()
        }
        "allOf" => {
            let parts = value.as_array()?.iter();
            let keywords = parts.map(|part| {
                let found = constraints(part).map(|keyword| of_keyword(keyword, &part[keyword]));
                found.collect::<Option<Vec<_>>>().filter(|_| part.is_object())
            });
            keywords.collect::<Option<Vec<_>>>()?.into_iter().flatten().flatten().collect()
        }
        _ => return None,
    })
}

/// Whether `rule` ties two or more different optional fields of `schema` together.
fn fits(rule: &Rule, schema: &Value) -> bool {
    let names: Vec<_> = match rule {
        Rule::ExactlyOne(names) | Rule::AtLeastOne(names) | Rule::Conflicts(names) => names.iter().collect(),
        Rule::Requires { field, needs } => needs.iter().chain([field]).collect(),
    };
    let required = texts(&schema["required"]);
    let is_optional =
        |name: &&&String| schema["properties"].get(**name).is_some() && !required.contains(&name.as_str());
    names.len() > 1 && names.iter().filter(is_optional).collect::<IndexSet<_>>().len() == names.len()
}

/// Removes the sentences that toolspec appends to a description for the rules of `schema`, and gives the rules.
pub(super) fn take_sentences(description: &mut Option<String>, schema: &Value) -> Vec<Rule> {
    let mut rules = Vec::new();
    while let Some(text) = description {
        let start = ["Give ", "With `"].iter().filter_map(|lead| text.rfind(lead)).max().unwrap_or(0);
        let (before, sentence) = text.split_at(start);
        let names: Vec<_> = sentence.split('`').skip(1).step_by(2).map(str::to_owned).collect();
        let Some((field, needs)) = names.split_first() else { break };
        let requires = Rule::Requires { field: field.clone(), needs: needs.to_vec() };
        let mut readings =
            [Rule::ExactlyOne, Rule::AtLeastOne, Rule::Conflicts].map(|rule| rule(names.clone())).to_vec();
        readings.push(requires);
        let is_joined = before.is_empty() || before.strip_suffix(' ') == Some(before.trim_end());
        let is_meant = |rule: &Rule| is_joined && rule.to_string() == sentence && fits(rule, schema);
        let Some(rule) = readings.into_iter().find(is_meant) else { break };
        rules.insert(0, rule);
        *description = Some(before.trim_end().to_owned()).filter(|rest| !rest.is_empty());
    }
    rules
}
