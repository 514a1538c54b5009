//! Decides what is ready, and what a step's outcome means: another try, a port, or the run's failure.

use std::sync::Arc;

use serde_json::{Value, json};
use toolspec_server_store::Timestamp;

use super::{Place, Progress, State, core};
use crate::{
    Awaited, Builtin, ERROR, Entry, Event, Finish, Next, NodeKind, OnError, Outcome, Recorded, SUCCESS,
    StepError, StepKey, StepStatus, Task,
};

const MAX_RETRY_AFTER_MS: u64 = 3_600_000;
/// JSON of 128 levels, with room for the fields that nodes put around it.
const MAX_DEPTH: usize = 140;

fn is_deeper(value: &Value, depth: usize) -> bool {
    match value {
        Value::Array(items) => depth == 0 || items.iter().any(|item| is_deeper(item, depth - 1)),
        Value::Object(fields) => depth == 0 || fields.values().any(|item| is_deeper(item, depth - 1)),
        _ => false,
    }
}

impl Progress {
    /// The next thing to do at the time `now`, or None while the run can only wait.
    pub fn next(&mut self, now: Timestamp) -> Option<Next> {
        while let Some(timer) = self.timers.first_entry().filter(|timer| *timer.key() <= now) {
            self.agenda.extend(timer.remove());
        }
        while !self.has_failed() {
            let place = self.agenda.pop_front()?;
            if let Some(next) = self.visit(&place, now) {
                return Some(next);
            }
        }
        None
    }

    /// Records that a task is about to do what must not be done twice. Commit the entry first, and do not
    /// apply it: it only tells whoever reads the journal back.
    pub fn begin(&self, step: &StepKey, now: Timestamp) -> Entry {
        Entry { step: step.clone(), at: now, event: Event::Started }
    }

    /// The entry for a task that waits for something, or `until` then. Apply it once it is stored.
    pub fn wait(&self, step: &StepKey, on: Awaited, until: Option<Timestamp>, now: Timestamp) -> Entry {
        Entry { step: step.clone(), at: now, event: Event::Waiting { on, until } }
    }

    /// The entry for what came of a task, by its node's `retry` and `onError`. It is not applied yet.
    pub fn finish(&self, step: &StepKey, outcome: Outcome, now: Timestamp) -> Entry {
        let Outcome { result, port, recorded, usage } = outcome;
        let node = self.node(step);
        let mut finish = Finish { recorded, usage, ..self.blank(step, StepStatus::Succeeded, now) };
        let too_deep =
            || StepError::new("output_too_deep", format!("an output is at most {MAX_DEPTH} levels deep"));
        match result
            .and_then(|output| if is_deeper(&output, MAX_DEPTH) { Err(too_deep()) } else { Ok(output) })
        {
            Ok(output) => (finish.output, finish.port) = (output, port.or_else(|| Some(SUCCESS.to_owned()))),
            Err(error) => {
                let retry = node.and_then(|node| node.source.retry).filter(|_| error.retryable);
                if let Some(delay) = retry.and_then(|retry| retry.delay_ms_after(finish.attempts)) {
                    let asked = error.retry_after_ms.unwrap_or(0).min(MAX_RETRY_AFTER_MS);
                    let until = core::after(now, delay.max(asked));
                    return Entry {
                        step: step.clone(),
                        at: now,
                        event: Event::Retrying { error, until, usage },
                    };
                }
                let mode = node.and_then(|node| node.source.on_error).unwrap_or_default();
                let is_handled = node.is_some_and(|node| node.leaves_by(ERROR));
                let port = if is_handled { Some(ERROR) } else { (mode != OnError::Fail).then_some(SUCCESS) };
                (finish.status, finish.port) = (StepStatus::Failed, port.map(str::to_owned));
                (finish.error, finish.noted) = (Some(error), mode == OnError::ContinueRecord);
            }
        }
        Entry { step: step.clone(), at: now, event: Event::Finished(Box::new(finish)) }
    }

    fn blank(&self, step: &StepKey, status: StepStatus, now: Timestamp) -> Finish {
        let slot = self.place(step).and_then(|(at, path)| self.frames.get(&path)?.slots.get(&at));
        Finish {
            status,
            started_at: slot.and_then(|slot| slot.started_at).unwrap_or(now),
            attempts: slot.map_or(0, |slot| slot.failures) + u32::from(status != StepStatus::Skipped),
            port: None,
            output: Value::Null,
            error: None,
            noted: false,
            status_code: None,
            recorded: None,
            usage: None,
        }
    }

    fn skip(&self, step: StepKey, port: Option<&str>, recorded: Option<Recorded>, now: Timestamp) -> Entry {
        let finish =
            Finish { port: port.map(str::to_owned), recorded, ..self.blank(&step, StepStatus::Skipped, now) };
        Entry { step, at: now, event: Event::Finished(Box::new(finish)) }
    }

    fn visit(&mut self, place: &Place, now: Timestamp) -> Option<Next> {
        let plan = Arc::clone(&self.plan);
        let node = &plan.nodes[place.0];
        let is_needed = self.needed.as_ref().is_none_or(|needed| needed[place.0]);
        let slot = self.frames.get(&place.1)?.slots.get(&place.0)?;
        let step = || self.key(place);
        let entry = match &slot.state {
            State::Interrupted => {
                let why = "the server stopped during this step, so it may or may not have taken effect";
                self.finish(&step(), Err(StepError::passing("outcome_unknown", why)).into(), now)
            }
            State::Waiting(Awaited::Time, Some(until)) if *until <= now => {
                self.finish(&step(), Ok(json!({ "until": until })).into(), now)
            }
            State::Ready if slot.passes.is_some() => self.continue_loop(place, now)?,
            State::Ready if slot.arrivals.is_empty() || !is_needed => self.skip(step(), None, None, now),
            State::Ready if node.source.disabled => self.skip(step(), Some(SUCCESS), None, now),
            State::Waiting(Awaited::Retry, Some(until)) if *until > now => return None,
            State::Ready | State::Waiting(Awaited::Retry, _) => match self.attempt(place, now) {
                Next::Entry(entry) => entry,
                task => {
                    let slot = self.slot(place)?;
                    slot.state = State::Taken;
                    slot.started_at.get_or_insert(now);
                    return Some(task);
                }
            },
            _ => return None,
        };
        self.apply(&entry);
        Some(Next::Entry(entry))
    }

    fn attempt(&self, place: &Place, now: Timestamp) -> Next {
        let (node, step) = (&self.plan.nodes[place.0], self.key(place));
        let params =
            node.params.as_ref().map_or_else(|| Ok(json!({})), |params| self.evaluate(params, &place.1));
        if params.is_err() && node.params.as_ref().is_some_and(|params| self.reads_stand_in(params, &place.1))
        {
            let recorded =
                Recorded { kind: node.source.kind.clone(), params: node.source.params.clone().into() };
            return Next::Entry(self.skip(step, Some(SUCCESS), Some(recorded), now));
        }
        let next = params.and_then(|mut params| {
            let NodeKind::Builtin(builtin) = node.kind else {
                return Ok(Next::Task(Task { step: step.clone(), params }));
            };
            builtin
                .definition()
                .accept(&mut params)
                .map_err(|faults| StepError::of_faults("param_invalid", &faults))?;
            Ok(match builtin {
                Builtin::Set
                | Builtin::If
                | Builtin::Switch
                | Builtin::Merge
                | Builtin::Respond
                | Builtin::Wait
                | Builtin::Foreach
                | Builtin::Loop => Next::Entry(self.compute(builtin, place, params, now)?),
                _ => Next::Task(Task { step: step.clone(), params }),
            })
        });
        next.unwrap_or_else(|error| Next::Entry(self.finish(&step, Err(error).into(), now)))
    }
}
