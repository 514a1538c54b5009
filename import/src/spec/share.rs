//! Says each thing once: equal types become one, and repeated fields an `include` or a named type.

use std::collections::HashMap;

use indexmap::{IndexMap, IndexSet};

use crate::types::{self, Field, Form, Node, NodeId, Record, Type};

/// How often something must be repeated to be worth a name.
const MIN_REPEATS: usize = 3;
/// A shorter description is quicker to read in place than to look up.
const MIN_SHARED_DESCRIPTION: usize = 30;
/// Bounds on the search for sets of fields, which is quadratic in the fields that it looks at.
const MAX_SETS: usize = 64;
const MAX_PAIRED: usize = 32;

/// Makes each use of a node point at the first of those that equal it, recursive ones included.
pub(super) fn merge_equals(nodes: &mut [Node], roots: &mut [&mut NodeId]) {
    let uses: Vec<_> = nodes.iter().map(|node| node.ty.uses()).collect();
    let mut shapes = IndexSet::new();
    let outline = |node: &Node| {
        let mut ty = node.ty.clone();
        ty.visit_mut(&mut |id| *id = 0);
        shapes.insert_full(ty).0
    };
    // Classes start from what is equal on the surface, and split until their members' parts agree too.
    let mut classes: Vec<_> = nodes.iter().map(outline).collect();
    loop {
        let mut keys = IndexSet::new();
        let refine = |(own, uses): (&usize, &Vec<NodeId>)| {
            keys.insert_full((*own, uses.iter().map(|id| classes[*id]).collect::<Vec<_>>())).0
        };
        let refined: Vec<_> = classes.iter().zip(&uses).map(refine).collect();
        if std::mem::replace(&mut classes, refined) == classes {
            break;
        }
    }
    let mut chosen = HashMap::new();
    for (id, class) in classes.iter().enumerate() {
        let first: &mut NodeId = chosen.entry(*class).or_insert(id);
        if nodes[id].is_declared && !nodes[*first].is_declared {
            *first = id;
        }
    }
    let mut redirect = |id: &mut NodeId| *id = chosen[&classes[*id]];
    nodes.iter_mut().for_each(|node| node.ty.visit_mut(&mut redirect));
    roots.iter_mut().for_each(|root| redirect(root));
}

/// The nodes that `roots` lead to, in the order of reading, each with the number of its uses.
pub(super) fn reached(
    nodes: &[Node],
    roots: impl DoubleEndedIterator<Item = NodeId>,
) -> IndexMap<NodeId, usize> {
    let mut counts = IndexMap::new();
    let mut pending: Vec<_> = roots.rev().collect();
    while let Some(id) = pending.pop() {
        let count = counts.entry(id).or_insert(0);
        *count += 1;
        if *count == 1 {
            pending.extend(nodes[id].ty.uses().into_iter().rev());
        }
    }
    counts
}

fn record(node: &mut Node) -> Option<&mut Record> {
    if let Form::Record(record) = &mut node.ty.form { Some(record) } else { None }
}

/// Whether every record's fields are in alphabetical order, which then was nobody's choice.
pub(super) fn is_alphabetical(nodes: &[Node], live: &[NodeId]) -> bool {
    live.iter().all(|id| match &nodes[*id].ty.form {
        Form::Record(record) => record.fields.is_sorted_by_key(|field| &field.name),
        _ => true,
    })
}

/// Moves sets of fields that many records repeat into types of their own. Included fields are listed
/// first, so without `may_reorder` only leading fields move. True if any did.
pub(super) fn extract_includes(nodes: &mut Vec<Node>, live: &[NodeId], may_reorder: bool) -> bool {
    let mut known = IndexSet::<Field>::new();
    let mut lists = IndexMap::<NodeId, Vec<usize>>::new();
    for &id in live {
        if let Some(record) = record(&mut nodes[id]) {
            lists.insert(id, record.fields.drain(..).map(|field| known.insert_full(field).0).collect());
        }
    }
    let before = nodes.len();
    for _ in 0..MAX_SETS {
        let Some(users) = commonest_pair(&lists, known.len(), may_reorder) else { break };
        let mut set = lists[&users[0]].clone();
        for list in users.iter().map(|user| &lists[user]) {
            match may_reorder {
                true => set.retain(|field| list.contains(field)),
                false => set.truncate(set.iter().zip(list).take_while(|(a, b)| a == b).count()),
            }
        }
        let fields: Vec<_> = set.iter().map(|field| known[*field].clone()).collect();
        let name = match &fields[..] {
            [_, _] | [_, _, _] => {
                fields.iter().map(|field| field.name.as_str()).collect::<Vec<_>>().join(" ")
            }
            _ if users.len() * 2 > lists.len() => "common fields".to_owned(),
            _ => format!("{} fields", fields[0].name),
        };
        let ty = Form::Record(Record { fields, ..Record::default() }).into();
        let id = types::add(nodes, Node { ty, is_declared: true, name, owner: String::new() });
        for user in users {
            lists[&user].retain(|field| !set.contains(field));
            record(&mut nodes[user]).into_iter().for_each(|record| record.include.push(id));
        }
    }
    for (id, list) in lists {
        if let Some(record) = record(&mut nodes[id]) {
            record.fields = list.into_iter().map(|field| known[field].clone()).collect();
        }
    }
    nodes.len() > before
}

/// The records that hold the pair of fields that most of them do.
fn commonest_pair(lists: &IndexMap<NodeId, Vec<usize>>, known: usize, anywhere: bool) -> Option<Vec<NodeId>> {
    let mut counts = vec![0; known];
    lists.values().flatten().for_each(|field| counts[*field] += 1);
    let mut users = IndexMap::<_, Vec<NodeId>>::new();
    for (id, list) in lists {
        let reach = if anywhere { list.len() } else { 2 };
        let common: Vec<_> =
            list.iter().take(reach).filter(|field| counts[**field] >= MIN_REPEATS).take(MAX_PAIRED).collect();
        for (position, second) in common.iter().enumerate() {
            common[..position].iter().for_each(|first| users.entry((*first, *second)).or_default().push(*id));
        }
    }
    users.into_values().rev().max_by_key(Vec::len).filter(|users| users.len() >= MIN_REPEATS)
}

/// Names the type of each field that is repeated with the same long description.
pub(super) fn extract_field_types(nodes: &mut Vec<Node>, live: &[NodeId]) {
    let mut places = IndexMap::<(String, Type), Vec<(NodeId, usize)>>::new();
    for &id in live {
        let Form::Record(record) = &nodes[id].ty.form else { continue };
        for (position, Field { name, ty, .. }) in record.fields.iter().enumerate() {
            let is_leaf = |id: NodeId| matches!(nodes[id].ty.form, Form::Enum(_));
            let is_long = ty.description.as_ref().is_some_and(|text| text.len() >= MIN_SHARED_DESCRIPTION);
            if is_long && !matches!(ty.form, Form::Raw(_)) && ty.uses().into_iter().all(is_leaf) {
                places
                    .entry((name.clone(), Type { nullable: false, ..ty.clone() }))
                    .or_default()
                    .push((id, position));
            }
        }
    }
    let uses = reached(nodes, live.iter().copied());
    // An enum that other fields use too keeps the name. Each live node counts as used once more.
    let is_repeated = |((_, ty), places): &((String, Type), Vec<_>)| {
        places.len() >= MIN_REPEATS && ty.uses().iter().all(|id| uses[id] == places.len() + 1)
    };
    for ((name, ty), places) in places.into_iter().filter(is_repeated) {
        let owner = nodes[places[0].0].owner.clone();
        let shared = types::add(nodes, Node { ty, is_declared: true, name, owner });
        for (id, position) in places {
            if let Some(Field { ty, .. }) = record(&mut nodes[id]).map(|record| &mut record.fields[position])
            {
                *ty = Type { nullable: ty.nullable, ..Form::Node(shared).into() };
            }
        }
    }
}
