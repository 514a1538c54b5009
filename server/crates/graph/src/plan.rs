//! A document compiled for running: nodes in an order that respects the edges, each in its loop.

use std::collections::{BTreeSet, HashMap, HashSet, VecDeque};

use serde_json::{Map, Value};
use toolspec_server_expression::Template;

use crate::catalogue::EACH;
use crate::definition::is_trigger;
use crate::issue::suggestion;
use crate::{
    Builtin, Conditions, FlowTool, Graph, Inputs, IssueCode, Matcher, Node, NodeKind, Schedule, Validation,
};

const MAX_ID: usize = 64;

/// A compiled document.
#[derive(Debug)]
pub struct Plan {
    pub(crate) nodes: Vec<PlanNode>,
    pub(crate) by_id: HashMap<String, usize>,
    /// Every node that is on no cycle and after none, each after those that lead to it.
    pub(crate) order: Vec<usize>,
    /// How many nodes are in no loop.
    pub(crate) outer: usize,
}

/// A compiled node.
#[derive(Debug)]
pub struct PlanNode {
    /// As written.
    pub source: Node,
    /// Where its type comes from.
    pub kind: NodeKind,
    /// A trigger's declared inputs.
    pub inputs: Option<Inputs>,
    /// The tool of a `trigger.tool`.
    pub tool: Option<FlowTool>,
    /// The schedule of a `trigger.cron`.
    pub schedule: Option<Schedule>,
    /// The compiled conditions of a `trigger.email`.
    pub matcher: Option<Matcher>,
    pub(crate) params: Option<Expressions>,
    /// The parameters that are evaluated apart from the others, by name.
    pub(crate) late: Vec<(&'static str, Expressions)>,
    pub(crate) incoming: Vec<Link>,
    pub(crate) outgoing: Vec<Link>,
    /// The innermost loop whose body it is in.
    pub(crate) within: Option<usize>,
    /// For a loop: how many nodes are directly in its body.
    pub(crate) body: usize,
    /// Its place in the plan's order.
    pub(crate) rank: usize,
}

/// An edge, seen from one of its ends.
#[derive(Clone, Debug)]
pub(crate) struct Link {
    pub(crate) port: String,
    pub(crate) other: usize,
}

#[derive(Debug)]
pub(crate) struct Expressions {
    pub(crate) template: Template,
    pub(crate) names: BTreeSet<String>,
    /// The steps that it names. None if it reads `steps` as a whole.
    pub(crate) steps: Option<BTreeSet<usize>>,
}

impl PlanNode {
    /// Whether it starts runs.
    pub fn is_trigger(&self) -> bool {
        is_trigger(&self.source.kind)
    }

    /// Whether it is of this type.
    pub fn is(&self, builtin: Builtin) -> bool {
        self.kind == NodeKind::Builtin(builtin)
    }

    /// A webhook's `dedupeKey`, as an object with that one field.
    pub fn dedupe_key(&self) -> Option<&Template> {
        self.late("dedupeKey").map(|expressions| &expressions.template)
    }

    pub(crate) fn is_loop(&self) -> bool {
        matches!(self.kind, NodeKind::Builtin(builtin) if builtin.is_loop())
    }

    pub(crate) fn late(&self, name: &str) -> Option<&Expressions> {
        self.late.iter().find(|(key, _)| *key == name).map(|(_, expressions)| expressions)
    }

    /// Whether the run may go on after this node has failed.
    pub fn expects_failure(&self) -> bool {
        let carries_on = self.source.on_error.unwrap_or_default() != crate::OnError::Fail;
        carries_on || self.source.retry.is_some() || self.leaves_by(crate::ERROR)
    }

    pub(crate) fn leaves_by(&self, port: &str) -> bool {
        self.outgoing.iter().any(|link| link.port == port)
    }

    pub(crate) fn enters_body(&self, link: &Link) -> bool {
        self.is_loop() && link.port == EACH
    }

    pub(crate) fn case_ports(&self) -> Vec<String> {
        let cases =
            self.source.params.get("cases").and_then(Value::as_array).filter(|_| self.is(Builtin::Switch));
        cases.into_iter().flatten().map(port_for).collect()
    }
}

/// The port of a switch's case.
pub(crate) fn port_for(case: &Value) -> String {
    case.as_str().map_or_else(|| case.to_string(), str::to_owned)
}

impl Plan {
    /// Compiles a document that [`validate`](crate::validate) has passed.
    pub fn compile(graph: &Graph) -> Result<Self, Validation> {
        let mut found = Validation::default();
        let plan = Self::build(graph, &mut found);
        if found.is_ok() { Ok(plan) } else { Err(found) }
    }

    /// Compiles the triggers of such a document, and leaves out its steps.
    pub fn of_triggers(graph: &Graph) -> Result<Self, Validation> {
        let nodes = graph.nodes.iter().filter(|node| node.is_trigger()).cloned().collect();
        Self::compile(&Graph { nodes, edges: Vec::new() })
    }

    /// Its nodes, as in the document.
    pub fn nodes(&self) -> &[PlanNode] {
        &self.nodes
    }

    /// The node with this id.
    pub fn node(&self, id: &str) -> Option<&PlanNode> {
        self.by_id.get(id).map(|&at| &self.nodes[at])
    }

    /// The triggers that are not disabled.
    pub fn triggers(&self) -> impl Iterator<Item = &PlanNode> {
        self.nodes.iter().filter(|node| node.is_trigger() && !node.source.disabled)
    }

    /// The trigger that a plain call goes through: `trigger.called`, else `trigger.tool`, else the first.
    pub fn entrance(&self) -> Option<&PlanNode> {
        self.triggers().min_by_key(|node| (!node.is(Builtin::Called), !node.is(Builtin::Tool)))
    }

    /// The steps that a run from `trigger` may execute if it stops at `stop_at`, in order.
    pub fn planned(&self, trigger: &str, stop_at: Option<&str>) -> Vec<&str> {
        let reached = self.reach(self.by_id.get(trigger).copied(), |node| &node.outgoing);
        let needed = self.needed(stop_at);
        let steps =
            self.order.iter().filter(|&&at| reached[at] && needed.as_ref().is_none_or(|needed| needed[at]));
        let steps =
            steps.map(|&at| &self.nodes[at]).filter(|node| !node.is_trigger() && !node.source.disabled);
        steps.map(|node| node.source.id.as_str()).collect()
    }

    /// The nodes that lead to `target`, with it and with the bodies of the loops that end before it.
    pub(crate) fn needed(&self, target: Option<&str>) -> Option<Vec<bool>> {
        let target = *self.by_id.get(target?)?;
        let mut needed = self.reach([target], |node| &node.incoming);
        for &at in &self.order {
            needed[at] |=
                self.nodes[at].within.is_some_and(|outer| needed[outer] && !self.encloses(outer, target));
        }
        Some(needed)
    }

    /// Whether `inner` is in the body of the loop `outer`, at any depth.
    pub(crate) fn encloses(&self, outer: usize, inner: usize) -> bool {
        std::iter::successors(self.nodes[inner].within, |&at| self.nodes[at].within).any(|at| at == outer)
    }

    /// The nodes that `links` lead to from `starts`, with those.
    pub(crate) fn reach(
        &self,
        starts: impl IntoIterator<Item = usize>,
        links: impl Fn(&PlanNode) -> &Vec<Link>,
    ) -> Vec<bool> {
        let (mut reached, mut pending) = (vec![false; self.nodes.len()], Vec::from_iter(starts));
        while let Some(at) = pending.pop() {
            if !std::mem::replace(&mut reached[at], true) {
                pending.extend(links(&self.nodes[at]).iter().map(|link| link.other));
            }
        }
        reached
    }

    /// Compiles as much as it can, so that one pass finds every issue.
    pub(crate) fn build(graph: &Graph, found: &mut Validation) -> Self {
        let (mut by_id, mut distinct) = (HashMap::new(), Vec::new());
        for node in &graph.nodes {
            let id = node.id.as_str();
            let is_plain = id.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
            if !is_plain || id.len() > MAX_ID || id.bytes().next().is_none_or(|first| first.is_ascii_digit())
            {
                let rule = format!("an id has 1 to {MAX_ID} letters, digits or `_`, and no digit first");
                found.add(IssueCode::InvalidNodeId, Some(id), rule);
            }
            if by_id.contains_key(id) {
                found.add(IssueCode::DuplicateNodeId, Some(id), "an earlier node has this id");
            } else {
                by_id.insert(node.id.clone(), distinct.len());
                distinct.push(node);
            }
        }
        let nodes = distinct.into_iter().map(|node| compile_node(node, &by_id, found)).collect();
        let mut plan = Self { nodes, by_id, order: Vec::new(), outer: 0 };
        plan.link(graph, found);
        plan.sort(found);
        plan.nest(found);
        plan
    }

    fn link(&mut self, graph: &Graph, found: &mut Validation) {
        let mut seen = HashSet::new();
        for edge in &graph.edges {
            let mut refuse = |node: &str, why: &str| {
                let message = format!("the edge from `{}` to `{}` {why}", edge.from, edge.to);
                found.add(
                    IssueCode::InvalidEdge,
                    Some(node).filter(|id| self.by_id.contains_key(*id)),
                    message,
                );
            };
            match (self.by_id.get(&edge.from), self.by_id.get(&edge.to)) {
                (Some(_), Some(&to)) if self.nodes[to].is_trigger() => refuse(&edge.to, "enters a trigger"),
                (Some(&from), Some(&to)) if !seen.insert((from, &edge.port, to)) => {
                    refuse(&edge.from, "is repeated")
                }
                (Some(&from), Some(&to)) => {
                    self.nodes[from].outgoing.push(Link { port: edge.port.clone(), other: to });
                    self.nodes[to].incoming.push(Link { port: edge.port.clone(), other: from });
                }
                (from, _) => {
                    let (known, unknown) =
                        if from.is_some() { (&edge.from, &edge.to) } else { (&edge.to, &edge.from) };
                    let hint =
                        suggestion(unknown, self.nodes.iter().take(100).map(|node| node.source.id.as_str()));
                    refuse(known, &format!("names `{unknown}`, which is no node's id{hint}"));
                }
            }
        }
    }

    fn sort(&mut self, found: &mut Validation) {
        let mut awaited: Vec<_> = self.nodes.iter().map(|node| node.incoming.len()).collect();
        let mut free: VecDeque<_> = (0..awaited.len()).filter(|&at| awaited[at] == 0).collect();
        while let Some(at) = free.pop_front() {
            self.nodes[at].rank = self.order.len();
            self.order.push(at);
            for link in &self.nodes[at].outgoing {
                awaited[link.other] -= 1;
                free.extend((awaited[link.other] == 0).then_some(link.other));
            }
        }
        // Going backwards through the nodes that are left can only end in a cycle.
        let mut walk = Vec::from_iter(awaited.iter().position(|count| *count > 0));
        while let Some(&last) = walk.last() {
            let mut earlier = self.nodes[last].incoming.iter().map(|link| link.other);
            let Some(earlier) = earlier.find(|&at| awaited[at] > 0) else { return };
            if let Some(start) = walk.iter().position(|&at| at == earlier) {
                let ids: Vec<_> =
                    walk[start..].iter().rev().map(|&at| self.nodes[at].source.id.as_str()).collect();
                let message =
                    format!("edges go round; to repeat steps, use core.loop instead: {}", ids.join(", "));
                return found.add(IssueCode::Cycle, Some(ids[0]), message);
            }
            walk.push(earlier);
        }
    }

    fn nest(&mut self, found: &mut Validation) {
        for at in self.order.clone() {
            let node = &self.nodes[at];
            let mut loops = node.incoming.iter().map(|link| {
                let from = &self.nodes[link.other];
                if from.enters_body(link) { Some(link.other) } else { from.within }
            });
            let within = loops.next().flatten();
            let fault = if loops.any(|other| other != within) {
                Some(
                    "edges reach it from inside a loop's body and from outside; what comes after a loop follows the loop's `success` port",
                )
            } else if node.is_loop() && !node.leaves_by(EACH) {
                Some("its body is empty: add an edge from its `each` port")
            } else if node.is(Builtin::Respond) && within.is_some() {
                Some("a loop's body cannot respond: do so after the loop")
            } else {
                None
            };
            if let Some(fault) = fault {
                found.add(IssueCode::InvalidLoop, Some(&node.source.id), fault);
            }
            self.nodes[at].within = within;
            *within.map_or(&mut self.outer, |outer| &mut self.nodes[outer].body) += 1;
        }
    }
}

fn compile_node(source: &Node, by_id: &HashMap<String, usize>, found: &mut Validation) -> PlanNode {
    let (kind, id) = (NodeKind::of(&source.kind), Some(source.id.as_str()));
    let mut compile = |params: Map<String, Value>| {
        let template = Template::compile(&params.into());
        let template =
            template.map_err(|error| found.add(IssueCode::InvalidExpression, id, error.to_string())).ok()?;
        let names = template.names();
        let named =
            names.iter().filter_map(|name| by_id.get(name.strip_prefix("steps.")?.split('.').next()?));
        let steps = (!names.contains("steps")).then(|| named.copied().collect());
        Some(Expressions { template, names, steps })
    };
    let late_names = match kind {
        NodeKind::Builtin(Builtin::Webhook) => &["dedupeKey"],
        NodeKind::Builtin(builtin) => builtin.late_params(),
        _ => &[],
    };
    let mut early = if source.disabled { Map::new() } else { source.params.clone() };
    let late = late_names.iter().filter_map(|&name| {
        Some((name, compile(Map::from_iter([(name.to_owned(), early.shift_remove(name)?)]))?))
    });
    let late = late.collect();
    let params = if is_trigger(&source.kind) { None } else { compile(early) };

    let text = |key| source.params.get(key).and_then(Value::as_str);
    let mut refuse = |why: String| found.add(IssueCode::InvalidParam, id, why);
    let inputs = source.params.get("inputs").filter(|list| is_trigger(&source.kind) && list.is_array());
    let tool = (kind == NodeKind::Builtin(Builtin::Tool)).then(|| FlowTool::parse(&source.params));
    let schedule = text("schedule").filter(|_| kind == NodeKind::Builtin(Builtin::Cron));
    let schedule = schedule.map(|schedule| Schedule::parse(schedule, text("timezone").unwrap_or("UTC")));
    let conditions = (kind == NodeKind::Builtin(Builtin::Email)).then(|| Conditions::parse(&source.params));
    PlanNode {
        source: source.clone(),
        kind,
        inputs: inputs
            .and_then(|list| Inputs::parse(list).map_err(|why| refuse(format!("inputs: {why}"))).ok()),
        tool: tool.and_then(|tool| tool.map_err(&mut refuse).ok()),
        schedule: schedule.and_then(|schedule| schedule.map_err(&mut refuse).ok()),
        matcher: conditions.and_then(|given| given.map_err(&mut refuse).ok()).map(|given| given.matcher()),
        params,
        late,
        incoming: Vec::new(),
        outgoing: Vec::new(),
        within: None,
        body: 0,
        rank: 0,
    }
}
