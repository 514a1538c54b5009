//! How types refer to each other: cycles that no value could end, and nesting that no compiler could follow.

use indexmap::IndexMap;

use super::Checker;
use crate::model::{Kind, Model, Shape, Type};

/// The most that types may weigh one inside another, recursion apart. To prove a type `Send`, rustc
/// follows it through 128 levels, of which the runtime's futures take some.
const MAX_HEIGHT: usize = 104;

/// The levels that rustc passes between a holder and the named type in `ty`: the holder and an `Option`,
/// and the insides of each `Vec` or map.
fn weight(ty: &Type) -> usize {
    match &ty.kind {
        Kind::Array(item) => 3 + usize::from(item.nullable) + weight(item),
        Kind::Map(value) => 7 + usize::from(value.nullable) + weight(value),
        _ => 2,
    }
}

/// Walks the uses that `follow` accepts, and gives the weight of the heaviest chain from each type.
/// `on_cycle` gets the path so far and the type on it that is reached again. The walk keeps its own
/// stack, since it is what proves the graph shallow.
fn walk(
    model: &Model,
    follow: impl Fn(&Shape, &Type) -> bool,
    mut on_cycle: impl FnMut(&[(usize, usize)], usize),
) -> Vec<usize> {
    let edges = |shape: &Shape| -> Vec<(usize, Option<usize>)> {
        let followed = shape.uses().into_iter().filter(|ty| follow(shape, ty));
        followed.map(|ty| (weight(ty), ty.named().and_then(|name| model.types.get_index_of(name)))).collect()
    };
    let edges: Vec<_> = model.types.values().map(|def| edges(&def.shape)).collect();
    let mut heights = vec![0; edges.len()];
    let mut seen = vec![false; edges.len()];
    for start in 0..edges.len() {
        let mut stack = Vec::from_iter((!std::mem::replace(&mut seen[start], true)).then_some((start, 0)));
        while let Some((node, next)) = stack.pop() {
            let Some(&(_, target)) = edges[node].get(next) else {
                let chains = edges[node].iter().map(|(weight, to)| weight + to.map_or(0, |to| heights[to]));
                heights[node] = chains.max().unwrap_or(1);
                continue;
            };
            stack.push((node, next + 1));
            match target {
                Some(target) if !std::mem::replace(&mut seen[target], true) => stack.push((target, 0)),
                Some(target) if heights[target] == 0 => on_cycle(&stack, target),
                _ => {}
            }
        }
    }
    heights
}

impl Checker<'_> {
    /// Reports and cuts each endless cycle. `None` if the types nest too deep to be walked any further.
    pub(super) fn check_graph(&mut self) -> Option<()> {
        let heights = self.model.types.values().zip(walk(&self.model, |_, _| true, |_, _| {}));
        if let Some((def, _)) =
            heights.filter(|(_, height)| *height > MAX_HEIGHT).min_by_key(|(_, height)| *height)
        {
            let message = format!("`{}` nests types deeper than the Rust compiler follows", def.name);
            self.findings.error("too-deep", def.span, message).help("flatten it, or make a level `any`");
            return None;
        }
        let is_direct = |ty: &Type| matches!(ty.kind, Kind::Named(_));
        let transparent = |shape: &Shape, ty: &Type| is_direct(ty) && !matches!(shape, Shape::Object(_));
        let mut cycles = IndexMap::<_, Vec<_>>::new();
        walk(&self.model, transparent, |path, start| {
            let cycle = || path.iter().map(|(node, _)| *node).skip_while(|node| *node != start).collect();
            cycles.entry(start).or_insert_with(cycle);
        });
        for cycle in cycles.into_values() {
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
