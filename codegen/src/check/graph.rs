//! How types refer to each other: cycles that no value could end, and nesting that no compiler could follow.

use std::collections::HashSet;

use super::Checker;
use crate::model::{Kind, Model, Shape, Type};

/// The most named types that may stand one inside another, recursion apart.
pub(super) const MAX_DEPTH: usize = 64;

/// A depth-first walk that keeps its own stack, since it is what proves the graph shallow.
struct Walk {
    /// The cycles found, each as the indices of its types.
    cycles: Vec<Vec<usize>>,
    /// The length of the longest chain from each type.
    heights: Vec<usize>,
}

impl Walk {
    fn new(model: &Model, follow: impl Fn(&Shape, &Type) -> bool) -> Self {
        let targets = |shape: &Shape| -> Vec<usize> {
            let followed = shape.uses().into_iter().filter(|ty| follow(shape, ty));
            followed.filter_map(|ty| model.types.get_index_of(ty.named()?)).collect()
        };
        let edges: Vec<_> = model.types.values().map(|def| targets(&def.shape)).collect();
        let mut walk = Self { cycles: Vec::new(), heights: vec![0; edges.len()] };
        let mut seen = vec![false; edges.len()];
        let mut closed = HashSet::new();
        for start in 0..edges.len() {
            let mut stack =
                Vec::from_iter((!std::mem::replace(&mut seen[start], true)).then_some((start, 0)));
            while let Some((node, next)) = stack.pop() {
                let Some(&target) = edges[node].get(next) else {
                    walk.heights[node] =
                        1 + edges[node].iter().map(|to| walk.heights[*to]).max().unwrap_or(0);
                    continue;
                };
                stack.push((node, next + 1));
                if !std::mem::replace(&mut seen[target], true) {
                    stack.push((target, 0));
                } else if walk.heights[target] == 0 && stack.len() <= MAX_DEPTH && closed.insert(target) {
                    walk.cycles.push(
                        stack.iter().map(|(node, _)| *node).skip_while(|node| *node != target).collect(),
                    );
                }
            }
        }
        walk
    }
}

impl Checker<'_> {
    /// Reports and cuts each endless cycle. `None` if the types nest too deep to be walked any further.
    pub(super) fn check_graph(&mut self) -> Option<()> {
        let heights = Walk::new(&self.model, |_, _| true).heights;
        if let Some(deepest) = heights.iter().position(|height| *height == MAX_DEPTH + 1) {
            let def = &self.model.types[deepest];
            let message = format!("`{}` holds types nested more than {MAX_DEPTH} deep", def.name);
            self.findings.error("too-deep", def.span, message).help("flatten it, or make a level `any`");
            return None;
        }
        let is_direct = |ty: &Type| matches!(ty.kind, Kind::Named(_));
        let transparent = |shape: &Shape, ty: &Type| is_direct(ty) && !matches!(shape, Shape::Object(_));
        let cycles = Walk::new(&self.model, transparent).cycles;
        for cycle in cycles {
            let names: Vec<_> =
                cycle.iter().chain(&cycle[..1]).map(|index| &*self.model.types[*index].name).collect();
            let message = format!("`{}` stands for itself: {}", names[0], names.join(" -> "));
            let def = &mut self.model.types[cycle[0]];
            self.findings
                .error("cycle", def.span, message)
                .help("recursion must pass through an object, an array or a map");
            def.shape = Shape::Alias(Type { span: def.span, ..Type::new(Kind::Any) });
            self.broken.insert(def.span);
        }
        Some(())
    }
}
