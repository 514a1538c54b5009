//! The nodes that need nothing but the run's own data.

use std::time::Duration;

use serde_json::{Map, Value, json};
use toolspec_server_store::Timestamp;

use super::{Passes, Place, Progress, pass_path};
use crate::plan::port_for;
use crate::{Awaited, Builtin, Entry, Event, Outcome, StepError};

/// Text is refused, since `"{{ n }} > 3"` would otherwise always hold.
pub(crate) fn holds(condition: &Value) -> Result<bool, StepError> {
    Ok(match condition {
        Value::Null => false,
        Value::Bool(flag) => *flag,
        Value::Number(number) => number.as_f64() != Some(0.0),
        Value::Array(items) => !items.is_empty(),
        Value::Object(fields) => !fields.is_empty(),
        Value::String(text) => !text.is_empty() && text.trim().parse().map_err(|_| {
            let why = "the condition came to text; write it as one expression that compares, such as {{ input.name != '' }}";
            StepError::new("param_invalid", why)
        })?,
    })
}

pub(crate) fn instant(text: &str) -> Result<Timestamp, StepError> {
    let refusal = |_| {
        StepError::new(
            "param_invalid",
            "`until` must be an instant with its offset, such as 2030-01-31T09:00:00Z",
        )
    };
    text.parse::<jiff::Timestamp>().map(Timestamp::from).map_err(refusal)
}

pub(super) fn after(now: Timestamp, ms: u64) -> Timestamp {
    jiff::Timestamp::from(now).saturating_add(Duration::from_millis(ms)).map_or(now, Timestamp::from)
}

/// The schema takes `2.0` for an integer.
fn whole(number: &Value) -> u64 {
    number.as_f64().unwrap_or_default() as u64
}

impl Progress {
    pub(super) fn compute(
        &self,
        builtin: Builtin,
        place: &Place,
        mut params: Value,
        now: Timestamp,
    ) -> Result<Entry, StepError> {
        let step = self.key(place);
        let opened = |seeds, width, most: usize| match self.limits.items {
            limit if most > limit => {
                let why =
                    format!("a loop has at most {limit} passes, and this asks for {most}; split the work");
                Err(StepError::new("too_many_items", why))
            }
            _ => Ok(Entry { step: step.clone(), at: now, event: Event::Opened { seeds, width, most } }),
        };
        let outcome = match builtin {
            Builtin::If => {
                let result = holds(&params["condition"])?;
                Outcome::by(&result.to_string(), json!({ "result": result }))
            }
            Builtin::Switch => {
                let wanted = port_for(&params["value"]);
                let is_case = self.plan.nodes[place.0].case_ports().contains(&wanted);
                let port = if is_case { &wanted } else { "default" };
                Outcome::by(port, json!({ "value": params["value"], "port": port }))
            }
            Builtin::Merge => Ok(self.merge(place, params["mode"].as_str())).into(),
            Builtin::Wait => {
                let until =
                    params["until"].as_str().map_or_else(|| Ok(after(now, whole(&params["ms"]))), instant)?;
                if until > now && !self.simulated {
                    return Ok(self.wait(&step, Awaited::Time, Some(until), now));
                }
                Ok(json!({ "until": until })).into()
            }
            Builtin::Foreach => {
                let items = params["items"].as_array_mut().map(std::mem::take).unwrap_or_default();
                let count = items.len();
                return opened(items, whole(&params["concurrency"]) as usize, count);
            }
            Builtin::Loop => {
                return opened(vec![params["initial"].take()], 1, whole(&params["maxIterations"]) as usize);
            }
            Builtin::Respond => {
                let mut entry = self.finish(&step, Ok(params["body"].take()).into(), now);
                if let Event::Finished(finish) = &mut entry.event {
                    finish.status_code = Some(whole(&params["status_code"]) as u16);
                }
                return Ok(entry);
            }
            _ => Ok(params["values"].take()).into(),
        };
        Ok(self.finish(&step, outcome, now))
    }

    fn merge(&self, (at, path): &Place, mode: Option<&str>) -> Value {
        let arrivals = &self.frames[path].slots[at].arrivals;
        let mut outputs: Vec<(&str, &Value)> = Vec::new();
        for link in self.plan.nodes[*at].incoming.iter().filter(|link| arrivals.contains(&link.other)) {
            let id = self.plan.nodes[link.other].source.id.as_str();
            if outputs.iter().all(|(known, _)| *known != id) {
                outputs.extend(self.look_up(link.other, path).map(|datum| (id, datum.json())));
            }
        }
        let mut fields = Map::new();
        match (mode, &outputs[..]) {
            (Some("list"), _) => return outputs.iter().map(|(_, output)| (*output).clone()).collect(),
            (Some("combine"), [(_, only)]) => return (*only).clone(),
            _ => {}
        }
        for (id, output) in outputs {
            match output {
                Value::Object(own) if mode == Some("combine") => fields.extend(own.clone()),
                _ => drop(fields.insert(id.to_owned(), output.clone())),
            }
        }
        fields.into()
    }

    /// Ends a pass whose steps are done, or the loop after its last.
    pub(super) fn continue_loop(&self, place: &Place, now: Timestamp) -> Option<Entry> {
        let passes = self.frames[&place.1].slots[&place.0].passes.as_ref()?;
        let result = match passes.complete.front() {
            Some(&pass) => match self.end_pass(place, passes, pass) {
                Ok(event) => return Some(Entry { step: self.key(place), at: now, event }),
                Err(error) => Err(error),
            },
            None if passes.ended < passes.seeds.len() => return None,
            None => Ok(json!({ "results": passes.results, "count": passes.ended })),
        };
        Some(self.finish(&self.key(place), result.into(), now))
    }

    fn end_pass(&self, place: &Place, passes: &Passes, pass: u32) -> Result<Event, StepError> {
        let (node, path) = (&self.plan.nodes[place.0], pass_path(place, pass));
        let late = |name| {
            node.late(name).map(|expressions| match self.evaluate(expressions, &path) {
                Err(_) if self.reads_stand_in(expressions, &path) => Ok(Value::Null),
                value => Ok(value?[name].take()),
            })
        };
        let frame = &self.frames[&path];
        let result = late("collect").unwrap_or_else(|| Ok(frame.last_output()))?;
        let has_room = passes.seeds.len() < passes.most;
        let goes_on = late("while").map_or(Ok(has_room), |condition| match condition? {
            // A cursor is the usual condition of a loop.
            Value::String(text) => Ok(!text.is_empty() && text != "false"),
            other => holds(&other),
        })?;
        if goes_on && !has_room {
            let why = format!("`while` still holds after {} passes; raise `maxIterations`", passes.most);
            return Err(StepError::new("loop_limit", why));
        }
        let same = || Ok(frame.pass.as_ref().map(|pass| pass.json()["state"].clone()).unwrap_or_default());
        let seeds = if goes_on { vec![late("next").unwrap_or_else(same)?] } else { Vec::new() };
        Ok(Event::Passed { pass, result, seeds })
    }
}
