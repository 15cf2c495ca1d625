//! Bounds for graphs that are too large to search, or to search at once.
//!
//! The lower bound comes from the relaxation of the nearby pairs, and the upper one from annealing.

use rayon::prelude::*;
use upstar_values::Budget;

use super::anneal::Annealer;
use super::bounds::Bounds;
use super::{greedy, nearby, room};
use crate::alignment::{Alignment, Instance};

/// The first round has a model of nearby pairs of this size, with this many sweeps, and it makes
/// this many trial moves.
const NEARBY_SIZE: usize = 25_000;
const NEARBY_SWEEPS: u32 = 300;
const ANNEALING_STEPS: u64 = 1 << 20;
/// Later rounds gain next to nothing.
pub(super) const ROUNDS: u32 = 5;

/// Works on both bounds at once. Each round takes about four times as long as the one before.
pub(super) fn improve(instance: Instance, bounds: &mut Bounds, round: u32, budget: &Budget) {
    if bounds.meet() || budget.expired().is_some() {
        return;
    }
    let graphs = instance.graphs;
    let threads = rayon::current_num_threads();
    let annealer = Annealer::new(instance, &bounds.upper);
    let steps = ANNEALING_STEPS << (2 * round);
    let relax = || {
        if nearby::least_size(graphs) > room::for_linear_part(graphs, budget) {
            return None;
        }
        // A single thread must leave time for the annealing.
        let budget = if threads > 1 {
            budget.clone()
        } else {
            budget.part(0.6)
        };
        let size = NEARBY_SIZE << round;
        let sweeps = NEARBY_SWEEPS << round;
        let mut relaxed = nearby::relax(instance, &bounds.upper, size, sweeps, &budget)?;
        let start = greedy::extend(graphs, relaxed.alignment);
        relaxed.alignment = annealer.anneal(&start, steps / 4, 0, &budget);
        Some(relaxed)
    };
    // The first round leads into an exact search, so it must not depend on the number of threads.
    let runs = if round == 0 {
        1
    } else {
        threads.max(2) as u64 - 1
    };
    let anneal = || -> Vec<Alignment> {
        (0..runs)
            .into_par_iter()
            .map(|run| annealer.anneal(&bounds.alignment, steps, steps + run, budget))
            .collect()
    };
    let (relaxed, annealed) = rayon::join(relax, anneal);
    for alignment in annealed {
        bounds.offer(instance, alignment);
    }
    if let Some(relaxed) = relaxed {
        bounds.lower = relaxed.lower.max(bounds.lower.clone());
        bounds.offer(instance, relaxed.alignment);
    }
}
