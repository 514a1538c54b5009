//! What a step's expressions can see.

use std::sync::{Arc, OnceLock};

use serde_json::Value;
use toolspec_server_expression::{Scope, Shared};

use super::{Progress, State};
use crate::plan::Expressions;
use crate::{PlanNode, StepError};

/// A value that is converted for expressions at most once, however many passes read it.
#[derive(Clone)]
pub(super) struct Datum(Arc<(Value, OnceLock<Shared>)>);

impl Datum {
    pub(super) fn new(value: Value) -> Self {
        Self(Arc::new((value, OnceLock::new())))
    }

    pub(super) fn json(&self) -> &Value {
        &self.0.0
    }

    fn shared(&self) -> Shared {
        self.0.1.get_or_init(|| self.json().into()).clone()
    }
}

pub(super) fn base(trigger: &PlanNode, event: &Value, input: &Datum) -> Scope {
    let declared = trigger.inputs.iter().flat_map(|inputs| &inputs.declared);
    let absent = declared.filter(|one| input.json().get(&one.name).is_none());
    let scope = absent.fold(Scope::default(), |scope, one| scope.without("input", &one.name));
    scope.sharing("input", input.shared()).with("event", event)
}

impl Progress {
    pub(super) fn evaluate(&self, expressions: &Expressions, path: &[u32]) -> Result<Value, StepError> {
        let field =
            |at: usize| Some((self.plan.nodes[at].source.id.as_str(), self.look_up(at, path)?.shared()));
        let steps: Shared = match &expressions.steps {
            Some(named) => named.iter().copied().filter_map(field).collect(),
            None => (0..self.plan.nodes.len()).filter_map(field).collect(),
        };
        let scope = self.base.clone().sharing("steps", steps);
        expressions.template.evaluate(&scope).map_err(|error| StepError::new("expression_failed", error))
    }

    /// What `steps.ID` holds for a step at `path`: the innermost pass comes first.
    pub(super) fn look_up(&self, at: usize, path: &[u32]) -> Option<&Datum> {
        outwards(path).find_map(|path| match (path, self.frames.get(path)?) {
            ([.., outer, _], frame) if *outer as usize == at => frame.pass.as_ref(),
            (_, frame) => frame.output(at),
        })
    }

    /// Whether the expressions need the result of an effect that a simulated run did not make.
    pub(super) fn reads_stand_in(&self, expressions: &Expressions, path: &[u32]) -> bool {
        let slots = outwards(path).filter_map(|path| self.frames.get(path)).flat_map(|frame| &frame.slots);
        let mut named =
            slots.filter(|(at, _)| expressions.steps.as_ref().is_none_or(|steps| steps.contains(at)));
        self.simulated && named.any(|(_, slot)| matches!(slot.state, State::Done { stand_in: true, .. }))
    }
}

fn outwards(path: &[u32]) -> impl Iterator<Item = &[u32]> {
    (0..=path.len()).rev().step_by(2).map(|length| &path[..length])
}
