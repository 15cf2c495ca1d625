//! The least cost of an alignment: a maximum-weight common edge subgraph problem, which is NP-hard.
//!
//! docs/architecture.md describes the stages. In all of them floats may steer, but only exact
//! arithmetic prunes or is reported.

mod anneal;
mod assignment;
mod branching;
mod candidates;
mod certificate;
mod counting;
mod formulate;
mod greedy;
mod large;
mod model;
mod nearby;
mod node;
mod pace;
mod scale;
mod search;
mod small;
mod smoothing;
#[cfg(test)]
mod tests;

use upstar_values::{Budget, Dyadic};

use crate::Fraction;
use crate::alignment::{Alignment, Instance};
use crate::graph::are_huge;
use formulate::Residue;
use node::Node;
pub(crate) use scale::depth_of;

/// A model of up to this many pairs and links is searched at once.
const QUICK_SIZE: usize = 200_000;
/// A larger one is worth making only with this much time and memory for it.
const SIZE_PER_SECOND: f64 = 250_000.0;
const BYTES_PER_SIZE: usize = 300;
const MOST_MEMORY: usize = 700 << 20;
/// The parts of a model that only follow the edges of the graphs are this many times cheaper.
const LINEAR_DISCOUNT: usize = 4;

/// What is proved so far.
pub(crate) struct Bounds {
    pub lower: Dyadic,
    /// The cost of `alignment`, or a lower ceiling if nothing dearer is wanted.
    pub upper: Dyadic,
    pub alignment: Alignment,
}

impl Bounds {
    fn offer(&mut self, instance: Instance, alignment: Alignment) {
        let cost = instance.cost(&alignment);
        if cost < self.upper {
            (self.upper, self.alignment) = (cost, alignment);
        }
    }
}

pub(crate) fn solve(instance: Instance, budget: &Budget) -> Bounds {
    solve_from(instance, &Vec::new, budget)
}

/// As [`solve`]. Unless the graphs are small, it starts from the best of its own alignment and the `hints`.
pub(crate) fn solve_from(
    instance: Instance,
    hints: &dyn Fn() -> Vec<Alignment>,
    budget: &Budget,
) -> Bounds {
    let [g, h] = instance.graphs;
    if g.vertex_count() > h.vertex_count() {
        let hints = || hints().into_iter().map(Alignment::flipped).collect();
        let flipped = solve_from(
            Instance {
                graphs: [h, g],
                ..instance
            },
            &hints,
            budget,
        );
        return Bounds {
            alignment: flipped.alignment.flipped(),
            ..flipped
        };
    }
    small::solve(instance).unwrap_or_else(|| {
        let mut bounds = first_bounds(instance);
        if !are_huge(instance.graphs) || budget.expired().is_none() {
            for hint in hints() {
                bounds.offer(instance, hint);
            }
        }
        tighten(instance, bounds, budget)
    })
}

/// The lower and the upper bound, or `None` as soon as the distance is proved to be more than `most`.
pub(crate) fn solve_within(
    mut instance: Instance,
    most: &Fraction,
    budget: &Budget,
) -> Option<(Dyadic, Dyadic)> {
    instance.graphs.sort_by_key(|graph| graph.vertex_count());
    let deepest = instance.graphs[0]
        .deepest_edge()
        .max(instance.graphs[1].deepest_edge());
    // Costs are multiples of the lightest weight. `Scale::stride` may skip one, so shallow graphs get one more.
    let limit = most.next_above(deepest as usize);
    let ceiling = if deepest == 1 {
        &limit + &Dyadic::new(1, 1)
    } else {
        limit.clone()
    };
    if small::rules_out(instance, &limit) {
        return None;
    }
    let bounds = small::solve(instance).unwrap_or_else(|| {
        let first = first_bounds(instance);
        let upper = first.upper.clone().min(ceiling).max(first.lower.clone());
        tighten(instance, Bounds { upper, ..first }, budget)
    });
    (bounds.lower < limit).then(|| (bounds.lower, instance.cost(&bounds.alignment)))
}

pub(crate) fn quick_bound(instance: Instance) -> Dyadic {
    counting::lower_bound(instance)
}

pub(crate) fn first_alignment(instance: Instance) -> Alignment {
    greedy::extend(instance.graphs, Alignment::new(instance.graphs))
}

fn first_bounds(instance: Instance) -> Bounds {
    let alignment = first_alignment(instance);
    Bounds {
        lower: counting::lower_bound(instance),
        upper: instance.cost(&alignment),
        alignment,
    }
}

fn tighten(instance: Instance, mut bounds: Bounds, budget: &Budget) -> Bounds {
    if bounds.lower == bounds.upper {
        return bounds;
    }
    let memory = budget.memory_left().min(MOST_MEMORY);
    let largest = (memory / BYTES_PER_SIZE).min(size_in_time(budget).max(QUICK_SIZE));
    if !search_if_within(
        largest.min(QUICK_SIZE),
        instance,
        &mut bounds,
        memory,
        budget,
    ) {
        large::improve(instance, &mut bounds, 0, budget);
        search_if_within(largest, instance, &mut bounds, memory, budget);
    }
    (1..=large::ROUNDS).for_each(|round| large::improve(instance, &mut bounds, round, budget));
    bounds
}

/// The most that `budget` allows of the parts of a model that grow with the edges of the graphs.
fn linear_room(instance: Instance, budget: &Budget) -> usize {
    if !are_huge(instance.graphs) {
        return usize::MAX;
    }
    let by_memory = budget.memory_left() / BYTES_PER_SIZE;
    let size = by_memory.min(size_in_time(budget));
    size.saturating_mul(LINEAR_DISCOUNT)
}

/// The size of the largest model that is worth making in the time that is left.
fn size_in_time(budget: &Budget) -> usize {
    match budget.time_left() {
        Some(time) => (time.as_secs_f64() * SIZE_PER_SECOND) as usize,
        None => usize::MAX,
    }
}

/// Searches, unless the model would have more than `size` pairs and links. Gives `false` in that case.
fn search_if_within(
    size: usize,
    instance: Instance,
    bounds: &mut Bounds,
    memory: usize,
    budget: &Budget,
) -> bool {
    if bounds.lower == bounds.upper || budget.expired().is_some() {
        return true;
    }
    // Deep, similar games have about one candidate a vertex, and are quick at any size.
    let size = size + linear_room(instance, budget).min(4 * instance.graphs[0].edges().len());
    let pairs = candidates::cheaper_than(instance.graphs, &bounds.upper, size);
    let Some(pairs) = pairs.filter(|pairs| formulate::size(instance.graphs, pairs) <= size) else {
        return false;
    };
    let residue = Residue::new(instance, pairs, &bounds.upper);
    match residue.and_then(|residue| Node::formulated(instance, residue, bounds.lower.clone(), 0)) {
        Some(root) => search::run(instance, root, bounds, memory, budget),
        None => bounds.lower = bounds.upper.clone(),
    }
    true
}
