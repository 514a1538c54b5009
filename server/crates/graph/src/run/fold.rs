//! Applies entries. Nothing here evaluates an expression or reads a clock.

use serde_json::{Value, json};

use super::scope::Datum;
use super::{Frame, Passes, Place, Progress, State, pass_path};
use crate::{Awaited, Builtin, Entry, Event, Finish, StepKey, StepStatus};

impl Progress {
    /// Applies the next entry of a journal that is being read back.
    pub fn apply(&mut self, entry: &Entry) {
        if entry.event == Event::Reopened {
            return self.reopen();
        }
        let Some(place) = self.place(&entry.step) else { return };
        self.clear_timer(&place);
        // A step may outlast its loop, if that failed and the run went on.
        let Some(slot) = self.slot(&place) else { return };
        slot.started_at.get_or_insert(entry.at);
        match &entry.event {
            Event::Started => {
                slot.state = State::Interrupted;
                self.agenda.push_back(place);
            }
            Event::Waiting { on, until } => self.suspend(place, on.clone(), *until),
            Event::Retrying { until, .. } => {
                slot.failures += 1;
                self.suspend(place, Awaited::Retry, Some(*until));
            }
            Event::Opened { seeds, width, most } => {
                let (seeds, results, complete) = (seeds.clone(), Vec::new(), <_>::default());
                slot.passes =
                    Some(Passes { seeds, results, width: *width, most: *most, begun: 0, ended: 0, complete });
                self.begin_passes(place);
            }
            Event::Passed { pass, result, seeds } => {
                let Some(passes) = &mut slot.passes else { return };
                passes.complete.retain(|complete| complete != pass);
                passes.seeds.extend(seeds.iter().cloned());
                passes.ended += 1;
                if let Some(kept) = passes.results.get_mut(*pass as usize) {
                    kept.clone_from(result);
                }
                self.frames.remove(&pass_path(&place, *pass));
                self.begin_passes(place);
            }
            Event::Finished(finish) => self.end(&entry.step, &place, finish),
            Event::Reopened => {}
        }
    }

    fn reopen(&mut self) {
        for (step, _) in std::mem::take(&mut self.failures) {
            if let Some(place) = self.place(&step)
                && let Some(slot) = self.slot(&place)
            {
                (slot.state, slot.failures, slot.started_at) = (State::Ready, 0, None);
                self.agenda.push_back(place);
            }
        }
    }

    fn suspend(&mut self, place: Place, on: Awaited, until: Option<super::Timestamp>) {
        if let Some(slot) = self.slot(&place) {
            slot.state = State::Waiting(on, until);
        }
        if let Some(until) = until {
            self.timers.entry(until).or_default().push(place);
        }
    }

    fn clear_timer(&mut self, place: &Place) {
        if let Some(&mut super::Slot { state: State::Waiting(_, Some(until)), .. }) = self.slot(place)
            && let Some(places) = self.timers.get_mut(&until)
        {
            places.retain(|other| other != place);
            if places.is_empty() {
                self.timers.remove(&until);
            }
        }
    }

    fn end(&mut self, step: &StepKey, place: &Place, finish: &Finish) {
        let Some(slot) = self.slot(place) else { return };
        if let (Some(error), None) = (&finish.error, &finish.port) {
            slot.state = State::Broken;
            return self.failures.push((step.clone(), error.clone()));
        }
        if slot.passes.take().is_some_and(|passes| passes.begun > passes.ended) {
            let mut inside = pass_path(place, 0);
            inside.pop();
            self.frames.retain(|path, _| !path.starts_with(&inside));
            self.timers.retain(|_, places| {
                places.retain(|(_, path)| !path.starts_with(&inside));
                !places.is_empty()
            });
        }
        if let Some(status) = finish.status_code {
            self.response.get_or_insert_with(|| (finish.output.clone(), status));
        }
        let output = match finish.status {
            StepStatus::Succeeded => Some(finish.output.clone()),
            StepStatus::Failed => Some(json!({ "error": finish.error })),
            StepStatus::Skipped => None,
        };
        let rank = |at: usize| self.plan.nodes[at].rank;
        if let Some(frame) = self.frames.get_mut(&place.1)
            && finish.status == StepStatus::Succeeded
            && frame.last.is_none_or(|last| rank(last) < rank(place.0))
        {
            frame.last = Some(place.0);
        }
        let done = State::Done { output: output.map(Datum::new), stand_in: finish.recorded.is_some() };
        self.settle(place, finish.port.as_deref(), done);
    }

    /// Ends a node, and settles its edges: those that leave by `port` are taken, and the others never will be.
    pub(super) fn settle(&mut self, (at, path): &Place, port: Option<&str>, done: State) {
        let Some(frame) = self.frames.get_mut(path) else { return };
        frame.slots.entry(*at).or_default().state = done;
        frame.open -= 1;
        let node = &self.plan.nodes[*at];
        for link in node.outgoing.iter().filter(|link| !node.enters_body(link)) {
            if frame.arrive(
                link.other,
                self.plan.nodes[link.other].incoming.len(),
                (port == Some(&link.port)).then_some(*at),
            ) {
                self.agenda.push_back((link.other, path.clone()));
            }
        }
        if let (0, [outside @ .., outer, pass]) = (frame.open, &path[..]) {
            let place = (*outer as usize, outside.to_vec());
            if let Some(passes) = self.slot(&place).and_then(|slot| slot.passes.as_mut()) {
                passes.complete.push_back(*pass);
            }
            self.agenda.push_back(place);
        }
    }

    /// Begins as many passes as the loop's width allows.
    fn begin_passes(&mut self, place: Place) {
        let plan = std::sync::Arc::clone(&self.plan);
        let node = &plan.nodes[place.0];
        while let Some(passes) = self.slot(&place).and_then(|slot| slot.passes.as_mut())
            && passes.begun < passes.seeds.len()
            && passes.begun - passes.ended < passes.width
        {
            let index = passes.begun;
            passes.begun += 1;
            passes.results.push(Value::Null);
            let mut pass = json!({ "index": index });
            pass[if node.is(Builtin::Foreach) { "item" } else { "state" }] = passes.seeds[index].take();
            let mut frame = Frame { open: node.body, pass: Some(Datum::new(pass)), ..Frame::default() };
            let path = pass_path(&place, index as u32);
            for link in node.outgoing.iter().filter(|link| node.enters_body(link)) {
                if frame.arrive(link.other, plan.nodes[link.other].incoming.len(), Some(place.0)) {
                    self.agenda.push_back((link.other, path.clone()));
                }
            }
            self.frames.insert(path, frame);
        }
        self.agenda.push_back(place);
    }
}

impl Frame {
    /// Settles one of the `edges` into a node, and tells whether that was the last.
    fn arrive(&mut self, at: usize, edges: usize, taken_from: Option<usize>) -> bool {
        let slot = self.slots.entry(at).or_default();
        slot.settled += 1;
        slot.arrivals.extend(taken_from);
        if slot.settled == edges {
            slot.state = State::Ready;
        }
        slot.settled == edges
    }
}
