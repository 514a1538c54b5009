//! The fields, the openness and the rules of two objects.

use indexmap::IndexSet;
use serde::Deserialize;
use serde_json::{Map, Value};
use toolspec_contract::Rule;

use super::form::{Form, list};
use super::{Findings, Schemas, Shift, Side};
use crate::change::{transition, unclassified};

/// Rules are compared by trying each set of fields, up to this many fields.
const MAX_RULE_FIELDS: usize = 12;

struct Object<'f, 'a> {
    form: &'f Form<'a>,
    declared: IndexSet<&'a str>,
    required: IndexSet<&'a str>,
    /// What the other keys must hold, if anything.
    rest: Schemas<'a>,
    is_closed: bool,
}

pub(super) fn compare<'a>(findings: &mut Findings<'a>, old: &Form<'a>, new: &Form<'a>) {
    let (old, new, side) = (Object::of(old), Object::of(new), findings.side);
    for name in [&old.declared, &new.declared, &old.required, &new.required]
        .into_iter()
        .flatten()
        .collect::<IndexSet<_>>()
    {
        let step = format!(".{name}");
        let (was_required, is_required) = (old.required.contains(name), new.required.contains(name));
        match (old.declared.contains(name), new.declared.contains(name)) {
            // Both sides have the field, though one only requires it.
            (true, false) | (false, true) if was_required && is_required => {
                findings.link(&step, [old.field(name), new.field(name)], false)
            }
            (true, false) => {
                findings.add_at(&step, side.harmful(), "field removed");
                continue;
            }
            (false, true) => {
                let shift =
                    if is_required && side == Side::Input { Shift::Narrower } else { side.harmless() };
                findings.add_at(
                    &step,
                    shift,
                    if is_required { "required field added" } else { "optional field added" },
                );
                // Clients use the keys of a map freely. They leave alone a key that an object never declared.
                if old.is_map() || was_required {
                    findings.link(&step, [old.field(name), new.field(name)], false);
                }
                if !was_required {
                    continue;
                }
            }
            (true, true) => findings.link(&step, [old.field(name), new.field(name)], false),
            (false, false) => {}
        }
        match (was_required, is_required) {
            (false, true) => findings.add_at(&step, Shift::Narrower, "made required"),
            (true, false) => findings.add_at(&step, Shift::Wider, "made optional"),
            _ => {}
        }
    }
    match (old.is_closed, new.is_closed) {
        (false, true) => findings.add(Shift::Narrower, "closed to other keys"),
        (true, false) => findings.add(Shift::Wider, "opened to other keys"),
        (false, false) => findings.link(".*", [old.rest.clone(), new.rest.clone()], false),
        (true, true) => {}
    }
    rules(findings, &old, &new);
}

fn rules(findings: &mut Findings, old: &Object, new: &Object) {
    let written = [old, new].map(|object| object.form.all(Rule::KEYWORD).flat_map(list).collect::<Vec<_>>());
    if written[0] == written[1] {
        return;
    }
    let read = written.map(|rules| rules.into_iter().map(Rule::deserialize).collect::<Result<Vec<_>, _>>());
    let [Ok(before), Ok(after)] = read else {
        return findings.add(Shift::Both, unclassified("rules changed"));
    };
    let narrower = after.iter().any(|rule| !old.keeps(rule, &before));
    let wider = before.iter().any(|rule| !new.keeps(rule, &after));
    if let Some(shift) = Shift::of(narrower, wider) {
        let only = |rules: &[Rule], others: &[Rule]| {
            let own: Vec<_> =
                rules.iter().filter(|rule| !others.contains(rule)).map(Rule::to_string).collect();
            (!own.is_empty()).then(|| format!("\"{}\"", own.join(" ")))
        };
        findings.add(shift, format!("rule {}", transition(only(&before, &after), only(&after, &before))));
    }
}

impl<'f, 'a> Object<'f, 'a> {
    fn of(form: &'f Form<'a>) -> Self {
        let fields = form.all("properties").filter_map(Value::as_object).flat_map(Map::keys);
        let says_nothing = |rest: &Value| rest == true || rest.as_object().is_some_and(Map::is_empty);
        let rest: Schemas = form.all("additionalProperties").filter(|rest| !says_nothing(rest)).collect();
        Self {
            form,
            declared: fields.map(String::as_str).collect(),
            required: form.required(),
            is_closed: rest.iter().any(|rest| *rest == false),
            rest,
        }
    }

    fn is_map(&self) -> bool {
        !self.is_closed && !self.rest.is_empty()
    }

    fn field(&self, name: &str) -> Schemas<'a> {
        let applying = |part: &&'a Value| part["properties"].get(name).or(part.get("additionalProperties"));
        self.form.parts.iter().filter_map(applying).collect()
    }

    /// Whether each value of this object, which follows `own` rules, keeps `rule` too.
    fn keeps(&self, rule: &Rule, own: &[Rule]) -> bool {
        if own.contains(rule) {
            return true;
        }
        let wanted = fields(rule);
        let related: Vec<_> = own.iter().filter(|own| !fields(own).is_disjoint(&wanted)).collect();
        let mut names: IndexSet<_> = related.iter().copied().flat_map(fields).chain(wanted).collect();
        names.retain(|name| !self.is_closed || self.declared.contains(name));
        names.len() <= MAX_RULE_FIELDS
            && (0..1_u32 << names.len()).all(|set| {
                let given = names
                    .iter()
                    .enumerate()
                    .filter(|(at, name)| set >> at & 1 == 1 || self.required.contains(*name));
                let value: Map<_, _> = given.map(|(_, name)| ((*name).to_owned(), Value::Null)).collect();
                rule.holds(&value) || !related.iter().all(|own| own.holds(&value))
            })
    }
}

fn fields(rule: &Rule) -> IndexSet<&str> {
    match rule {
        Rule::ExactlyOne(fields) | Rule::AtLeastOne(fields) | Rule::Conflicts(fields) => {
            fields.iter().map(String::as_str).collect()
        }
        Rule::Requires { field, needs } => needs.iter().chain([field]).map(String::as_str).collect(),
    }
}
