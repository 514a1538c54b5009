//! The graph of pairs of subschemas: building it, settling which pairs shifted, and reporting why.

use std::collections::{HashMap, HashSet, VecDeque};
use std::ptr;

use indexmap::IndexSet;
use serde_json::Value;

use super::form::{self, Form, TOO_COMPLEX, Type};
use super::{Finding, Findings, Schemas, Shift, Side, keywords};
use crate::change::unclassified;

/// The most pairs of forms that one comparison may look at.
const MAX_MATCHES: usize = 200_000;

/// The two ways to shift. The old forms can lose values, and the new ones can bring some: so a
/// direction's index is also that of the version whose forms it asks about.
const DIRECTIONS: [Shift; 2] = [Shift::Narrower, Shift::Wider];

/// An old and a new subschema that stand in one place.
#[derive(Default)]
struct Pair {
    found: Vec<Finding>,
    matches: Vec<Match>,
    /// The old forms and the new, but for those whose whole type came or went.
    variants: [Vec<Variant>; 2],
    /// Whether it has shifted in each direction.
    shifted: [bool; 2],
}

struct Variant {
    label: String,
    /// The matches that it is in.
    matches: Vec<usize>,
}

/// An old and a new form, one of which may have become the other.
struct Match {
    variants: [usize; 2],
    found: Vec<Finding>,
    edges: Vec<Edge>,
}

struct Edge {
    step: String,
    pair: usize,
    is_opaque: bool,
}

/// Every difference between two documents, each at the shortest path that reaches it.
pub(super) fn findings(side: Side, roots: [&Value; 2]) -> Vec<Finding> {
    let mut builder = Builder { side, roots, known: HashMap::new(), pending: VecDeque::new(), matches: 0 };
    builder.id(roots.map(|root| vec![root]));
    let mut graph = Graph(Vec::new());
    while let Some(schemas) = builder.pending.pop_front() {
        match builder.pair(&schemas) {
            Err(obstacle) if builder.matches > MAX_MATCHES => return vec![unknown(obstacle)],
            Err(obstacle) => graph.0.push(Pair { found: vec![unknown(obstacle)], ..Pair::default() }),
            Ok(pair) => graph.0.push(pair),
        }
    }
    graph.settle();
    graph.report()
}

fn unknown(obstacle: form::Obstacle) -> Finding {
    Finding { shift: Shift::Both, step: String::new(), message: unclassified(obstacle) }
}

struct Builder<'a> {
    side: Side,
    roots: [&'a Value; 2],
    known: HashMap<[Vec<*const Value>; 2], usize>,
    pending: VecDeque<[Schemas<'a>; 2]>,
    matches: usize,
}

impl<'a> Builder<'a> {
    fn id(&mut self, mut schemas: [Schemas<'a>; 2]) -> usize {
        // Without this, an `allOf` that recurses would give ever longer lists.
        for list in &mut schemas {
            let mut seen = HashSet::new();
            list.retain(|schema| seen.insert(ptr::from_ref(*schema)));
        }
        let key = schemas.each_ref().map(|list| list.iter().copied().map(ptr::from_ref).collect());
        let next = self.known.len();
        *self.known.entry(key).or_insert_with(|| {
            self.pending.push_back(schemas);
            next
        })
    }

    fn pair(&mut self, schemas: &[Schemas<'a>; 2]) -> Result<Pair, form::Obstacle> {
        let mut forms = [form::of(self.roots[0], &schemas[0])?, form::of(self.roots[1], &schemas[1])?];
        let shared = forms.each_ref().map(|forms| shared_parts(forms));
        let mut own = Findings::new(self.side);
        keywords::annotations(&mut own, [&shared[0], &shared[1]]);
        types(&mut own, &mut forms);

        let variant = |form: &Form| Variant { label: form.label(), matches: Vec::new() };
        let variants = forms.each_ref().map(|forms| forms.iter().map(variant).collect());
        let mut pair = Pair { found: own.found, variants, ..Pair::default() };
        let [olds, news] = &forms;
        let is_alone = |forms: &[Form], ty| forms.iter().filter(|form| form.ty == ty).nth(1).is_none();
        for (old_at, old) in olds.iter().enumerate() {
            let is_evident = is_alone(olds, old.ty) && is_alone(news, old.ty);
            let may_match = |new: &Form<'a>| new.ty == old.ty && (is_evident || !old.excludes(new));
            for (new_at, new) in news.iter().enumerate().filter(|(_, new)| may_match(new)) {
                self.matches += 1;
                if self.matches > MAX_MATCHES {
                    return Err(TOO_COMPLEX);
                }
                pair.variants[0][old_at].matches.push(pair.matches.len());
                pair.variants[1][new_at].matches.push(pair.matches.len());
                pair.matches.push(self.compare([old_at, new_at], [old, new], &shared));
            }
        }
        Ok(pair)
    }

    fn compare(&mut self, variants: [usize; 2], forms: [&Form<'a>; 2], shared: &[Schemas; 2]) -> Match {
        let mut findings = Findings::new(self.side);
        keywords::compare(&mut findings, forms[0], forms[1]);
        let [old, new] = [0, 1].map(|version| {
            let is_own = |part: &&Value| !shared[version].iter().any(|one| ptr::eq(*one, *part));
            forms[version].parts.iter().copied().filter(is_own).collect::<Schemas>()
        });
        keywords::annotations(&mut findings, [&old, &new]);
        let edges = findings.links.into_iter().map(|link| Edge {
            step: link.step,
            pair: self.id(link.schemas),
            is_opaque: link.is_opaque,
        });
        Match { variants, edges: edges.collect(), found: findings.found }
    }
}

/// The parts that speak of the whole subschema, rather than of one variant. Null is no variant.
fn shared_parts<'a>(forms: &[Form<'a>]) -> Schemas<'a> {
    let Some(first) = forms.iter().find(|form| form.ty != Type::Null).or(forms.first()) else {
        return Vec::new();
    };
    let is_shared = |part: &&Value| forms.iter().all(|form| form.ty == Type::Null || form.holds(part));
    first.parts.iter().copied().filter(is_shared).collect()
}

/// Reports the types that only one version has, and takes their forms out.
fn types(findings: &mut Findings, forms: &mut [Vec<Form>; 2]) {
    let [old, new] = forms.each_ref().map(|forms| forms.iter().map(|form| form.ty).collect::<IndexSet<_>>());
    let Some(shift) = Shift::of(!old.is_subset(&new), !new.is_subset(&old)) else { return };
    let names = |forms: &[Form], types: usize| match types {
        0 => "nothing".to_owned(),
        _ if types == Type::ALL.len() => "any".to_owned(),
        _ => Vec::from_iter(forms.iter().map(Form::type_name).collect::<IndexSet<_>>()).join(" or "),
    };
    let message = match (old.symmetric_difference(&new).eq(&[Type::Null]), shift) {
        (true, Shift::Wider) => "made nullable".to_owned(),
        (true, _) => "no longer nullable".to_owned(),
        _ => format!("type changed from {} to {}", names(&forms[0], old.len()), names(&forms[1], new.len())),
    };
    findings.add(shift, message);
    forms.iter_mut().for_each(|forms| forms.retain(|form| old.contains(&form.ty) && new.contains(&form.ty)));
}

/// The pairs. The first is that of the two roots.
struct Graph(Vec<Pair>);

impl Graph {
    /// Starts from "nothing shifted" and spreads what disproves it, so a cycle alone is no change.
    fn settle(&mut self) {
        let mut parents = vec![Vec::new(); self.0.len()];
        for (id, pair) in self.0.iter().enumerate() {
            pair.matches.iter().flat_map(|one| &one.edges).for_each(|edge| parents[edge.pair].push(id));
        }
        let mut pending: IndexSet<_> = (0..self.0.len()).collect();
        while let Some(id) = pending.pop() {
            let pair = &self.0[id];
            let shifted = [0, 1].map(|direction| {
                let is_unmatched = |variant: &Variant| {
                    variant.matches.iter().all(|&at| self.has_shifted(&pair.matches[at], direction))
                };
                shows(&pair.found, direction) || pair.variants[direction].iter().any(is_unmatched)
            });
            if std::mem::replace(&mut self.0[id].shifted, shifted) != shifted {
                pending.extend(&parents[id]);
            }
        }
    }

    fn has_shifted(&self, one: &Match, direction: usize) -> bool {
        shows(&one.found, direction)
            || one.edges.iter().any(|edge| {
                let shifted = self.0[edge.pair].shifted;
                shifted[direction] || (edge.is_opaque && shifted[1 - direction])
            })
    }

    /// The match that best explains what became of a variant, or where it came from.
    fn best<'p>(&self, pair: &'p Pair, direction: usize, variant: usize) -> Option<&'p Match> {
        pair.variants[direction][variant].matches.iter().map(|&at| &pair.matches[at]).min_by_key(|one| {
            let shifted = [direction, 1 - direction].map(|direction| self.has_shifted(one, direction));
            (shifted, one.found.len(), one.variants[0].abs_diff(one.variants[1]))
        })
    }

    fn report(&self) -> Vec<Finding> {
        let mut report = Vec::new();
        let mut seen = HashSet::new();
        let mut pending = VecDeque::from([0, 1].map(|direction| (0, direction, false, String::new())));
        while let Some((id, direction, is_opaque, path)) = pending.pop_front() {
            if !seen.insert((id, direction, is_opaque)) {
                continue;
            }
            let mut note = |finding: &Finding| {
                let (shift, message) = match finding.shift {
                    shift if shift == DIRECTIONS[1 - direction] => return,
                    Shift::Narrower | Shift::Wider if is_opaque => {
                        (Shift::Both, unclassified(&finding.message))
                    }
                    shift => (shift, finding.message.clone()),
                };
                report.push(Finding { shift, step: format!("{path}{}", finding.step), message });
            };
            let pair = &self.0[id];
            pair.found.iter().for_each(&mut note);
            for (at, variant) in pair.variants[direction].iter().enumerate() {
                let is_mutual = |one: &Match| {
                    let back = self.best(pair, 1 - direction, one.variants[1 - direction]);
                    back.is_some_and(|back| ptr::eq(back, one))
                };
                let best = self.best(pair, direction, at);
                let Some(one) = best.filter(|one| !self.has_shifted(one, direction) || is_mutual(one)) else {
                    let message = format!("variant {} {}", variant.label, ["removed", "added"][direction]);
                    note(&Finding { shift: DIRECTIONS[direction], step: String::new(), message });
                    continue;
                };
                one.found.iter().for_each(&mut note);
                for edge in &one.edges {
                    let path = format!("{path}{}", edge.step);
                    if edge.is_opaque {
                        pending.push_back((edge.pair, 1 - direction, true, path.clone()));
                    }
                    pending.push_back((edge.pair, direction, is_opaque || edge.is_opaque, path));
                }
            }
        }
        report
    }
}

fn shows(found: &[Finding], direction: usize) -> bool {
    found.iter().any(|finding| finding.shift.includes(DIRECTIONS[direction]))
}
