//! The interpreter. Every decision is an [`Entry`] of the journal, and [`Progress`] is nothing but their
//! sum, so a run that is read back goes on exactly where it was.

mod core;
mod fold;
mod journal;
mod next;
mod scope;

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::sync::Arc;

pub use journal::{Awaited, Entry, Event, Finish, Outcome, Recorded, StepError, StepKey, StepStatus, Usage};
use serde_json::Value;
use toolspec_server_expression::Scope;
use toolspec_server_store::Timestamp;

pub(crate) use self::core::{holds, instant};
use self::scope::Datum;
use crate::{Plan, PlanNode, SUCCESS};

/// What bounds one run.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// The most passes of one loop.
    pub items: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self { items: 10_000 }
    }
}

/// How a run begins.
#[derive(Clone, Copy, Debug)]
pub struct Start<'a> {
    /// The id of the trigger that fired.
    pub trigger: &'a str,
    /// What it fired with. `payload.input` is the run's input.
    pub event: &'a Value,
    /// Whether effects are only recorded.
    pub simulated: bool,
    /// The id of the last step to run.
    pub stop_at: Option<&'a str>,
    /// Its bounds.
    pub limits: Limits,
}

/// What a run does next.
#[derive(Debug)]
pub enum Next {
    /// The interpreter took a step itself, and has applied this entry. Add it to the journal.
    Entry(Entry),
    /// A step that acts on the world. Answer with [`Progress::begin`], [`Progress::finish`] or
    /// [`Progress::wait`].
    Task(Task),
}

/// A step for the engine to perform.
#[derive(Clone, Debug)]
pub struct Task {
    /// Which one.
    pub step: StepKey,
    /// An object of its parameters, evaluated and checked.
    pub params: Value,
}

/// How a run ended.
#[derive(Clone, Debug, PartialEq)]
pub enum Ending {
    /// Every step is done.
    Succeeded {
        /// The body of its response, else its last step's output.
        output: Value,
        /// The status of its response.
        status_code: Option<u16>,
    },
    /// A step failed, and nothing handled that.
    Failed(StepKey, StepError),
}

/// The state of one run.
pub struct Progress {
    plan: Arc<Plan>,
    base: Scope,
    simulated: bool,
    limits: Limits,
    needed: Option<Vec<bool>>,
    /// The run itself, under the empty path, and each pass that is under way.
    frames: HashMap<Path, Frame>,
    /// Where there may be something to do. Each is looked at again when its turn comes.
    agenda: VecDeque<Place>,
    /// The waiting steps, by when their time is up.
    timers: BTreeMap<Timestamp, Vec<Place>>,
    response: Option<(Value, u16)>,
    failures: Vec<(StepKey, StepError)>,
}

/// The index of the pass in each loop around a step, outermost first.
type Path = Vec<u32>;
/// A frame's path names loops by their passes alone, and two loops may run side by side, so each index
/// follows its loop's node.
type Place = (usize, Path);

#[derive(Default)]
struct Frame {
    slots: HashMap<usize, Slot>,
    /// How many of its nodes have not settled.
    open: usize,
    /// In a pass: what `steps.LOOP` holds.
    pass: Option<Datum>,
    /// Its last node to have succeeded, in the plan's order.
    last: Option<usize>,
}

#[derive(Default)]
struct Slot {
    state: State,
    /// How many of its incoming edges have settled, and which nodes led here.
    settled: usize,
    arrivals: Vec<usize>,
    failures: u32,
    started_at: Option<Timestamp>,
    passes: Option<Passes>,
}

#[derive(Default)]
enum State {
    #[default]
    Pending,
    Ready,
    /// Handed out as a task. The journal has no such state.
    Taken,
    /// Has a start record and no result.
    Interrupted,
    Waiting(Awaited, Option<Timestamp>),
    /// Failed the run.
    Broken,
    Done {
        output: Option<Datum>,
        /// Whether the output only stands in for a simulated effect's.
        stand_in: bool,
    },
}

/// A loop under way.
struct Passes {
    /// A foreach's items, each taken as its pass begins. For `core.loop`, the state of each pass.
    seeds: Vec<Value>,
    results: Vec<Value>,
    width: usize,
    most: usize,
    begun: usize,
    ended: usize,
    /// The passes whose steps are all done.
    complete: VecDeque<u32>,
}

impl Progress {
    /// A run with an empty journal. None if the plan has no such trigger.
    pub fn new(plan: Arc<Plan>, start: Start<'_>) -> Option<Self> {
        let fired = *plan.by_id.get(start.trigger)?;
        let input = Datum::new(start.event["payload"]["input"].clone());
        let mut progress = Self {
            base: scope::base(&plan.nodes[fired], start.event, &input),
            simulated: start.simulated,
            limits: start.limits,
            needed: plan.needed(start.stop_at),
            frames: HashMap::from([(Path::new(), Frame { open: plan.outer, ..Frame::default() })]),
            agenda: VecDeque::new(),
            timers: BTreeMap::new(),
            response: None,
            failures: Vec::new(),
            plan: Arc::clone(&plan),
        };
        for &at in plan.order.iter().filter(|&&at| plan.nodes[at].incoming.is_empty()) {
            let (port, output) = (at == fired).then(|| (SUCCESS, input.clone())).unzip();
            progress.settle(&(at, Path::new()), port, State::Done { output, stand_in: false });
        }
        Some(progress)
    }

    /// The node of a step.
    pub fn node(&self, step: &StepKey) -> Option<&PlanNode> {
        self.plan.node(&step.node)
    }

    /// Whether a step has failed the run. No further step starts.
    pub fn has_failed(&self) -> bool {
        !self.failures.is_empty()
    }

    /// How the run ended, once it has. Let the tasks that are under way finish first.
    pub fn ending(&self) -> Option<Ending> {
        if let Some((step, error)) = self.failures.first() {
            return Some(Ending::Failed(step.clone(), error.clone()));
        }
        let run = self.frames.get(&Path::new()).filter(|run| run.open == 0)?;
        let (body, status_code) = self.response.clone().unzip();
        Some(Ending::Succeeded { output: body.unwrap_or_else(|| run.last_output()), status_code })
    }

    /// When the first waiting step's time is up.
    pub fn wakes_at(&self) -> Option<Timestamp> {
        self.timers.keys().next().copied()
    }

    /// The steps that wait for an approval or a sub-run, and until when.
    pub fn awaited(&self) -> Vec<(StepKey, Awaited, Option<Timestamp>)> {
        let slots =
            self.frames.iter().flat_map(|(path, frame)| frame.slots.iter().map(move |slot| (path, slot)));
        let waiting = slots.filter_map(|(path, (&at, slot))| match &slot.state {
            State::Waiting(on @ (Awaited::Approval(_) | Awaited::Run(_)), until) => {
                Some((self.key(&(at, path.clone())), on.clone(), *until))
            }
            _ => None,
        });
        waiting.collect()
    }

    fn key(&self, (at, path): &Place) -> StepKey {
        let passes = path.iter().skip(1).step_by(2).copied().collect();
        StepKey { node: self.plan.nodes[*at].source.id.clone(), passes }
    }

    fn place(&self, step: &StepKey) -> Option<Place> {
        let at = *self.plan.by_id.get(&step.node)?;
        let loops = std::iter::successors(self.plan.nodes[at].within, |&outer| self.plan.nodes[outer].within);
        let mut path: Path =
            step.passes.iter().rev().zip(loops).flat_map(|(&pass, outer)| [pass, outer as u32]).collect();
        path.reverse();
        Some((at, path))
    }

    fn slot(&mut self, (at, path): &Place) -> Option<&mut Slot> {
        Some(self.frames.get_mut(path)?.slots.entry(*at).or_default())
    }
}

/// The path of one pass of the loop at `place`.
fn pass_path((at, path): &Place, pass: u32) -> Path {
    path.iter().copied().chain([*at as u32, pass]).collect()
}

impl Frame {
    fn output(&self, at: usize) -> Option<&Datum> {
        match &self.slots.get(&at)?.state {
            State::Done { output, .. } => output.as_ref(),
            _ => None,
        }
    }

    fn last_output(&self) -> Value {
        self.last.and_then(|at| self.output(at)).map(|datum| datum.json().clone()).unwrap_or_default()
    }
}
