//! The bound for one alignment and one limit on temporary edges, by shortest paths among states.
//!
//! These are steps 4 and 5 of "Closing the gap" in docs/mathematics/live.md. A cost that reaches
//! the `ceiling` is of no interest, and is cut to it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;
use upstar_values::budget;

use super::states::{State, StateSpace};
use super::union::Move;
use crate::graph::Side;

/// A search gives up when it has met this many states.
const MOST_STATES: usize = 6_000_000;

/// What is proved of the sequences that end in one alignment.
pub(super) struct Found {
    /// None of them costs less than this, which is at most the ceiling.
    pub bound: u64,
    /// The best one within the limit on temporary edges, if it is under the ceiling.
    pub moves: Option<Vec<Move>>,
}

/// What a search from one graph found.
struct Reach {
    /// For each set of real edges, the least cost of having it with one temporary edge too many.
    exits: Vec<u64>,
    /// The cheapest way from the first graph to the second.
    path: Option<Path>,
}

struct Path {
    cost: u64,
    moves: Vec<Move>,
}

/// The last step of the cheapest known way to a state. The start is its own `previous`.
struct Arrival {
    cost: u64,
    previous: State,
}

/// Searches the sequences with at most `most` temporary edges, and bounds the others.
/// Gives `None` if there are too many states.
pub(super) fn bound(space: &StateSpace, most: usize, mut ceiling: u64) -> Option<Found> {
    let mut at_goal = vec![ceiling; space.real_sets()];
    at_goal[space.end(Side::Second).real as usize] = 0;
    let to_goal = relaxed_costs(space, at_goal, ceiling);
    let forward = explore(space, Side::First, most, &to_goal, ceiling)?;
    let mut moves = None;
    if let Some(path) = forward.path {
        ceiling = path.cost;
        moves = Some(path.moves);
    }
    let mut bound = ceiling;
    if forward.exits.iter().any(|&cost| cost < ceiling) {
        let middle = relaxed_costs(space, forward.exits, ceiling);
        let backward = explore(space, Side::Second, most, &middle, ceiling)?;
        for (before, after) in middle.iter().zip(&backward.exits) {
            bound = bound.min(before + after);
        }
    }
    Some(Found { bound, moves })
}

/// The least cost of each set of real edges, starting from any of the given `costs`, if temporary
/// edges were free. This is Dijkstra's algorithm.
fn relaxed_costs(space: &StateSpace, mut costs: Vec<u64>, ceiling: u64) -> Vec<u64> {
    let starts = costs
        .iter()
        .copied()
        .zip(0u32..)
        .filter(|&(cost, _)| cost < ceiling);
    let mut queue: BinaryHeap<_> = starts.map(Reverse).collect();
    while let Some(Reverse((cost, real))) = queue.pop() {
        budget::tick();
        if cost != costs[real as usize] {
            continue;
        }
        space.relaxed_edits(real, |price, next| {
            if cost + price < costs[next as usize] {
                costs[next as usize] = cost + price;
                queue.push(Reverse((cost + price, next)));
            }
        });
    }
    costs
}

/// Searches from the graph on `side`, best first, while a state's cost and the `estimate` for its
/// real edges stay under `ceiling`. This is the A* algorithm.
fn explore(
    space: &StateSpace,
    side: Side,
    most: usize,
    estimate: &[u64],
    ceiling: u64,
) -> Option<Reach> {
    let start = space.end(side);
    let goal = space.end(side.other());
    let mut exits = vec![ceiling; estimate.len()];
    let mut known = FxHashMap::default();
    known.insert(
        start,
        Arrival {
            cost: 0,
            previous: start,
        },
    );
    let mut queue = BinaryHeap::from([Reverse((estimate[start.real as usize], start))]);
    while let Some(Reverse((total, state))) = queue.pop() {
        budget::tick();
        let real = state.real as usize;
        let cost = known[&state].cost;
        if total >= ceiling || total > cost + estimate[real] {
            continue;
        }
        if state == goal && side == Side::First {
            let moves = moves_to(goal, space, &known);
            let path = Some(Path { cost, moves });
            return Some(Reach { exits, path });
        }
        space.edits(state, most, |price, next| {
            let cost = cost + price;
            let Some(next) = next else {
                exits[real] = exits[real].min(cost);
                return;
            };
            let total = cost + estimate[next.real as usize];
            if total >= ceiling {
                return;
            }
            budget::reserve_entry(&known);
            match known.entry(next) {
                Entry::Occupied(entry) if entry.get().cost <= cost => {}
                entry => {
                    entry.insert_entry(Arrival {
                        cost,
                        previous: state,
                    });
                    queue.push(Reverse((total, next)));
                }
            }
        });
        if known.len() >= MOST_STATES {
            return None;
        }
    }
    Some(Reach { exits, path: None })
}

/// The moves of the cheapest known way from the start to `state`.
fn moves_to(mut state: State, space: &StateSpace, known: &FxHashMap<State, Arrival>) -> Vec<Move> {
    let mut moves = Vec::new();
    while known[&state].previous != state {
        let previous = known[&state].previous;
        moves.push(space.move_between(previous, state));
        state = previous;
    }
    moves.reverse();
    moves
}
