//! Branch and bound, best first, in rounds whose results do not depend on the number of threads.

use std::cmp::Reverse;

use rayon::prelude::*;
use upstar_values::Budget;

use super::Bounds;
use super::anneal::Annealer;
use super::node::{Node, Visit};
use crate::alignment::Instance;

/// Rounds grow to this many nodes, so that threads seldom wait and early finds still prune.
const LARGEST_ROUND: usize = 128;
/// A model being worked on takes about this many times the memory of a stored one.
const WORKING_COPIES: usize = 6;
/// Annealing runs each time that the count of nodes doubles, with this many steps for each node and edge.
const ANNEALING_STEPS: usize = 2;

/// Tightens `bounds` until they meet, the budget runs out, or the open nodes outgrow `memory` bytes.
pub(super) fn run(
    instance: Instance,
    root: Node,
    bounds: &mut Bounds,
    memory: usize,
    budget: &Budget,
) {
    let annealer = Annealer::new(instance, &bounds.upper);
    let mut open = vec![root];
    let (mut visited, mut next_annealing) = (0, 8);
    while !open.is_empty() && budget.expired().is_none() {
        // Two children share each model.
        let held = open
            .iter()
            .map(|node| node.model.bytes() / std::sync::Arc::strong_count(&node.model))
            .sum::<usize>();
        if held > memory {
            break;
        } else if held > memory / 2 {
            // Depth first holds the number of open nodes steady.
            open.sort_by_key(|node| node.level);
        } else {
            open.sort_by(|a, b| (Reverse(&a.lower), a.level).cmp(&(Reverse(&b.lower), b.level)));
        }
        let largest = open
            .iter()
            .map(|node| node.model.bytes())
            .max()
            .unwrap_or(1);
        let size = (1 + visited / 8)
            .min(LARGEST_ROUND)
            .min(1 + memory / 2 / (WORKING_COPIES * largest));
        let round = open.split_off(open.len().saturating_sub(size));
        visited += round.len();
        let visit = |node: &Node| {
            let mut visit = Visit {
                instance,
                annealer: &annealer,
                budget,
                best: bounds.upper.clone(),
                found: None,
            };
            let children = if budget.expired().is_some() {
                Some(vec![node.clone()])
            } else {
                visit.expand(node)
            };
            (children, visit.found)
        };
        let results: Vec<_> = if round.len() > 1 && rayon::current_num_threads() > 1 {
            round.par_iter().with_max_len(1).map(visit).collect()
        } else {
            round.iter().map(visit).collect()
        };
        for (children, found) in results {
            open.extend(children.into_iter().flatten());
            found
                .into_iter()
                .for_each(|alignment| bounds.offer(instance, alignment));
        }
        if visited >= next_annealing {
            next_annealing *= 2;
            bounds.offer(
                instance,
                annealer.anneal(
                    &bounds.alignment,
                    (ANNEALING_STEPS * visited) as u64 * annealer.size(),
                    visited as u64,
                    budget,
                ),
            );
        }
        open.retain(|node| node.lower < bounds.upper);
    }
    let least = open
        .iter()
        .map(|node| &node.lower)
        .min()
        .unwrap_or(&bounds.upper);
    bounds.lower = least.max(&bounds.lower).clone();
}
