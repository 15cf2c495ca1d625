//! Cheap orders in which to make the edits of one alignment.
//!
//! An edit costs the same when it is undone. So a sequence is planned in two halves, which start
//! from a graph in the middle and lead to each of the two graphs. Nothing here is trusted: each
//! sequence is replayed before it counts.

use std::cmp::Reverse;

use upstar_values::{Player, budget};

use super::draft::Draft;
use super::union::{Move, Union};
use crate::graph::{Edge, SOURCE, Side, edge_count};

/// Choosing the deepest edit at each step takes quadratic time, so it is not done past this many.
const MOST_GREEDY: usize = 2000;
/// A ladder is long enough that all the edits at its foot cost about 2^-this of its first rung.
const SPARE_RUNGS: u32 = 10;
/// At most this many new edges lead down to the top of a ladder.
const MOST_STEPS: usize = 3;
/// The drafts, the moves and their replay take about this many bytes for each edge.
const BYTES_PER_EDGE: usize = 120;

/// Gives each of a few sequences to `offer`.
pub(super) fn candidates(union: &Union, mut offer: impl FnMut(&[Move])) {
    budget::reserve(BYTES_PER_EDGE * edge_count(union.graphs));
    let kept = union.kept();
    let lost = Side::BOTH.map(|side| union.lost(side));
    let edits = lost[Side::First].len() + lost[Side::Second].len();
    let long = SPARE_RUNGS + (3 * edits + 1).ilog2();
    for side in Side::BOTH {
        let old = &lost[side];
        let new = &lost[side.other()];
        for steps in 0..=MOST_STEPS {
            for rungs in [long, 0] {
                let [to_old, to_new] = by_ladder(union, kept.clone(), old, new, rungs, steps);
                offer(&match side {
                    Side::First => joined(to_old, to_new),
                    Side::Second => joined(to_new, to_old),
                });
            }
        }
    }
    let [to_first, to_second] = lost.map(|edges| deepest_first(kept.clone(), edges));
    offer(&joined(to_first, to_second));
}

/// The whole sequence, which undoes the half that leads to the first graph and makes the other.
fn joined(to_first: Vec<Move>, to_second: Vec<Move>) -> Vec<Move> {
    let mut moves = to_first;
    moves.reverse();
    moves.extend(to_second);
    moves
}

/// How good it is to add an edge next. The fields are compared in order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Priority {
    /// The edge can be added, and is not a short cut.
    is_harmless: bool,
    tail_depth: Option<u32>,
    is_head_reached: bool,
}

impl Priority {
    fn of(edge: Edge, draft: &mut Draft) -> Priority {
        budget::tick();
        let tail_depth = draft.depth(edge.tail);
        let head_depth = draft.depth(edge.head);
        let is_harmless = match (tail_depth, head_depth) {
            (Some(tail), Some(head)) => head <= tail + 1,
            (Some(_), None) => true,
            (None, _) => false,
        };
        Priority {
            is_harmless,
            tail_depth,
            is_head_reached: head_depth.is_some(),
        }
    }
}

/// Adds `edges`, always at the deepest tail in reach, so that short cuts come late.
fn deepest_first(mut draft: Draft, mut edges: Vec<Edge>) -> Vec<Move> {
    if edges.len() > MOST_GREEDY {
        return edges;
    }
    let mut moves = Vec::new();
    while let Some(place) =
        (0..edges.len()).min_by_key(|&place| Reverse(Priority::of(edges[place], &mut draft)))
    {
        let edge = edges.remove(place);
        draft.toggle(edge);
        moves.push(edge);
    }
    moves
}

/// Cuts off all that differs, and edits it from the foot of a *ladder*, which is a temporary path
/// of `rungs` edges. The `draft` holds the kept edges. Gives the moves from a graph in the middle
/// to the one with the `old` edges, and to the one with the `new`.
fn by_ladder(
    union: &Union,
    mut draft: Draft,
    old: &[Edge],
    new: &[Edge],
    rungs: u32,
    steps: usize,
) -> [Vec<Move>; 2] {
    // The graph in the middle has the kept edges, and the old edges that those do not reach.
    let (boundary, mut hidden): (Vec<Edge>, Vec<Edge>) =
        old.iter().partition(|edge| draft.reaches(edge.tail));
    for &edge in &hidden {
        draft.toggle(edge);
    }
    let to_old = deepest_first(draft.clone(), boundary);

    let mut new = new.to_vec();
    let mut to_new = steps_down(union, &mut draft, &mut new, steps);
    let top = deepest_vertex(union, &mut draft);
    // The old edges that those steps have shown are removed at once, and the hidden new ones are
    // added from the ladder.
    to_new.extend(hidden.extract_if(.., |edge| draft.reaches(edge.tail)));
    hidden.extend(new.extract_if(.., |edge| !draft.reaches(edge.tail)));
    hidden.sort_unstable();

    let mut ladder = Vec::new();
    let mut foot = top;
    for rung in 0..rungs {
        let next = union.first_temporary() + rung;
        ladder.push(temporary_edge(foot, next));
        foot = next;
    }
    to_new.extend(&ladder);
    for edits in hidden.chunk_by(|a, b| a.tail == b.tail) {
        let hook = temporary_edge(foot, edits[0].tail);
        to_new.push(hook);
        to_new.extend(edits);
        to_new.push(hook);
    }
    to_new.extend(ladder.iter().rev());
    for &edge in &hidden {
        draft.toggle(edge);
    }
    to_new.extend(deepest_first(draft, new));
    [to_old, to_new]
}

/// Moves up to `steps` edges from `new` into `draft`, each of which leads further down than any
/// before. Each halves the price of the ladder, but shows the edges at its head.
fn steps_down(union: &Union, draft: &mut Draft, new: &mut Vec<Edge>, steps: usize) -> Vec<Move> {
    let mut degrees = vec![0; union.first_temporary() as usize];
    for edge in new.iter() {
        degrees[edge.tail as usize] += 1;
    }
    let mut moves = Vec::new();
    while moves.len() < steps {
        let deepest = deepest_vertex(union, draft);
        let level = draft.depth(deepest);
        let leads_down = |&place: &usize| {
            draft.depth(new[place].tail) == level && !draft.reaches(new[place].head)
        };
        let narrowest = (0..new.len())
            .filter(leads_down)
            .min_by_key(|&place| degrees[new[place].head as usize]);
        let Some(place) = narrowest else { break };
        let edge = new.remove(place);
        draft.toggle(edge);
        moves.push(edge);
    }
    moves
}

/// The last of the deepest vertices that the source reaches.
fn deepest_vertex(union: &Union, draft: &mut Draft) -> u32 {
    let vertices = 0..union.first_temporary();
    vertices
        .max_by_key(|&vertex| draft.depth(vertex))
        .unwrap_or(SOURCE)
}

fn temporary_edge(tail: u32, head: u32) -> Edge {
    Edge {
        tail,
        player: Player::Left,
        head,
    }
}

#[cfg(test)]
mod tests {
    use upstar_values::{Dyadic, Game};

    use super::*;
    use crate::alignment::Alignment;
    use crate::graph::Graph;

    #[test]
    fn a_ladder_builds_a_large_nimber_for_less_than_wd() {
        let [g, h] = [Game::ZERO, Game::nimber(5)].map(Graph::new);
        let union = Union::new([&g, &h], Alignment::new([&g, &h]));
        // wd is 10 + 20/2. The edges at the source cost 10, and a ladder from there less than 4.
        let mut best = Dyadic::from(20);
        candidates(&union, |moves| {
            if let Some(sequence) = union.replay(moves, &best) {
                best = sequence.cost;
            }
        });
        assert!(Dyadic::from(10) < best && best < Dyadic::from(15));
    }
}
