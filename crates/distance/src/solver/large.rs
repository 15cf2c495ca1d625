//! Bounds for graphs that are too large to search, or to search at once.

use rayon::prelude::*;
use upstar_values::Budget;

use super::anneal::Annealer;
use super::{Bounds, greedy, linear_room, nearby};
use crate::alignment::Instance;

/// The first round's work: the size of the model of nearby pairs, its sweeps, and the trial moves.
const NEARBY_SIZE: usize = 25_000;
const NEARBY_SWEEPS: u32 = 300;
const ANNEALING_STEPS: u64 = 1 << 20;
/// Later rounds gain next to nothing.
pub(super) const ROUNDS: u32 = 5;

/// Works on both bounds at once. Each round takes about four times as long as the one before.
pub(super) fn improve(instance: Instance, bounds: &mut Bounds, round: u32, budget: &Budget) {
    if bounds.lower == bounds.upper || budget.expired().is_some() {
        return;
    }
    let annealer = Annealer::new(instance, &bounds.upper);
    let steps = ANNEALING_STEPS << (2 * round);
    let relax = || {
        if nearby::least_size(instance.graphs) > linear_room(instance, budget) {
            return None;
        }
        // One thread must leave time for the annealing.
        let budget = &if rayon::current_num_threads() > 1 {
            budget.clone()
        } else {
            budget.part(0.6)
        };
        let (lower, alignment) = nearby::relax(
            instance,
            &bounds.upper,
            NEARBY_SIZE << round,
            NEARBY_SWEEPS << round,
            budget,
        )?;
        Some((
            lower,
            annealer.anneal(
                &greedy::extend(instance.graphs, alignment),
                steps / 4,
                0,
                budget,
            ),
        ))
    };
    // The first round leads into an exact search, so it must not depend on the number of threads.
    let runs = if round == 0 {
        1
    } else {
        rayon::current_num_threads().max(2) as u64 - 1
    };
    let anneal = || {
        (0..runs)
            .into_par_iter()
            .map(|run| annealer.anneal(&bounds.alignment, steps, steps + run, budget))
            .collect()
    };
    let (relaxed, mut alignments): (_, Vec<_>) = rayon::join(relax, anneal);
    if let Some((lower, alignment)) = relaxed {
        bounds.lower = lower.max(bounds.lower.clone());
        alignments.push(alignment);
    }
    alignments
        .into_iter()
        .for_each(|alignment| bounds.offer(instance, alignment));
}
