//! An active workflow, as listings and triggers need it. Its steps are compiled only when a run needs them.

use serde_json::{Value, json};
use toolspec_contract::{Effect, Hints};
use toolspec_server_calls::Ref;
use toolspec_server_graph::{Builtin, FlowTool, Graph, Inputs, Matcher, Node, Plan, PlanNode, Validation};

use crate::{Principal, VersionId, Workflow};

/// An active workflow with its live version. It never changes: an edit makes a new one.
#[derive(Debug)]
pub struct Live {
    /// The workflow.
    pub workflow: Workflow,
    /// Its live version.
    pub version: VersionId,
    /// Who published it.
    pub publisher: Principal,
    /// What its steps call, where that is known before a run.
    pub callees: Vec<Ref>,
    /// The ids of the connections that its nodes name.
    pub connections: Vec<String>,
    triggers: Plan,
}

/// An edit makes a new one, so each is equal only to itself.
impl PartialEq for Live {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

fn callee(node: &Node) -> Option<Ref> {
    match node.kind == Builtin::Call.as_str() {
        true => node.params.get("ref")?.as_str()?.parse().ok(),
        false => format!("app:{}", node.kind).parse().ok(),
    }
}

impl Live {
    /// `workflow` with the version whose document is `graph`.
    pub fn new(
        workflow: Workflow,
        version: VersionId,
        publisher: Principal,
        graph: &Graph,
    ) -> Result<Self, Validation> {
        let enabled = || graph.nodes.iter().filter(|node| !node.disabled);
        Ok(Self {
            workflow,
            version,
            publisher,
            callees: enabled().filter_map(callee).collect(),
            connections: enabled().filter_map(|node| node.connection.clone()).collect(),
            triggers: Plan::of_triggers(graph)?,
        })
    }

    /// Its triggers that are not disabled.
    pub fn triggers(&self) -> impl Iterator<Item = &PlanNode> {
        self.triggers.triggers()
    }

    /// Whether it has a trigger of this type, even a disabled one.
    pub fn declares(&self, trigger: Builtin) -> bool {
        self.triggers.nodes().iter().any(|node| node.is(trigger))
    }

    /// The trigger that a plain call goes through.
    pub fn entrance(&self) -> Option<&PlanNode> {
        self.triggers.entrance()
    }

    /// Its flow tool, and the trigger that declares it.
    pub fn tool(&self) -> Option<(&FlowTool, &PlanNode)> {
        self.triggers().find_map(|node| Some((node.tool.as_ref()?, node)))
    }

    /// Its email triggers, with their conditions.
    pub fn mail_triggers(&self) -> impl Iterator<Item = (&PlanNode, &Matcher)> {
        self.triggers().filter_map(|node| Some((node, node.matcher.as_ref()?)))
    }

    /// What it does: its description, or else its name.
    pub fn summary(&self) -> &str {
        let Workflow { name, description, .. } = &self.workflow;
        if description.trim().is_empty() { name } else { description }
    }

    /// The inputs of a plain call, if they are declared.
    pub fn inputs(&self) -> Option<&Inputs> {
        self.entrance()?.inputs.as_ref()
    }

    /// The JSON Schema of a plain call's input.
    pub fn input_schema(&self) -> Value {
        self.inputs()
            .map_or_else(|| json!({ "type": "object", "properties": {} }), |inputs| inputs.schema().clone())
    }

    /// What its flow tool declares, or else the worst case.
    pub fn hints(&self) -> Hints {
        self.tool().map_or(Effect::Destructive.into(), |(tool, _)| tool.hints)
    }
}
