//! Cheap orders in which to make the edits of one alignment.

use std::cmp::Reverse;

use upstar_values::{Player, budget};

use super::union::{Draft, Move, Union};
use crate::Edge;
use crate::graph::edge_count;

/// Choosing the deepest edit at each step takes quadratic time, so past this many edits it is not done.
const MOST_GREEDY: usize = 2000;
/// A ladder is long enough that all the edits at its foot cost about 2^-this of its first rung.
const SPARE_RUNGS: u32 = 10;
/// New edges that may lead down to the top of a ladder.
const MOST_STEPS: usize = 3;
/// The drafts, the moves and their replay take about this many bytes for each edge.
const BYTES_PER_EDGE: usize = 120;

/// Gives each of a few sequences to `offer`. They start from the kept edges and grow both ways,
/// since an edit costs the same when it is undone.
pub(super) fn candidates(union: &Union, mut offer: impl FnMut(&[Move])) {
    budget::reserve(BYTES_PER_EDGE * edge_count(union.graphs));
    let kept = Draft::new(union.edges(0, true));
    let lost: [Vec<Edge>; 2] = [0, 1].map(|side| union.edges(side, false).collect());
    let mut join = |[mut back, on]: [Vec<Move>; 2]| {
        back.reverse();
        back.extend(on);
        offer(&back);
    };
    for side in 0..2 {
        let rungs = SPARE_RUNGS + (3 * (lost[0].len() + lost[1].len()) + 1).ilog2();
        for (rungs, steps) in (0..=MOST_STEPS).flat_map(|steps| [(rungs, steps), (0, steps)]) {
            let mut halves = by_ladder(
                union,
                kept.clone(),
                [&lost[side], &lost[1 - side]],
                rungs,
                steps,
            );
            halves.rotate_left(side);
            join(halves);
        }
    }
    join(lost.map(|edges| deepest_first(kept.clone(), edges)));
}

/// Adds `edges`, always at the deepest tail in reach, so that short cuts come late.
fn deepest_first(mut draft: Draft, mut edges: Vec<Edge>) -> Vec<Move> {
    if edges.len() > MOST_GREEDY {
        return edges;
    }
    let mut moves = Vec::new();
    while !edges.is_empty() {
        let mut rank = |edge: &Edge| {
            budget::tick();
            let (tail, head) = (draft.depth(edge.tail), draft.depth(edge.head));
            let shortens = head.zip(tail).is_some_and(|(head, tail)| head > tail + 1);
            (!shortens && tail.is_some(), tail, head.is_some())
        };
        let place = (0..edges.len())
            .max_by_key(|&place| (rank(&edges[place]), Reverse(place)))
            .unwrap_or(0);
        moves.push(edges.remove(place));
        draft.toggle(moves[moves.len() - 1]);
    }
    moves
}

/// Cuts off all that differs, and edits it from the foot of a temporary path of `rungs` edges.
/// Gives the moves from a graph in the middle to the one with the `old` edges, and to the one with the `new`.
fn by_ladder(
    union: &Union,
    mut draft: Draft,
    [old, new]: [&[Edge]; 2],
    rungs: u32,
    steps: usize,
) -> [Vec<Move>; 2] {
    let (boundary, mut hidden): (Vec<Edge>, Vec<Edge>) = old
        .iter()
        .partition(|edge| draft.depth(edge.tail).is_some());
    hidden.iter().for_each(|&edge| _ = draft.toggle(edge));
    let back = deepest_first(draft.clone(), boundary);
    // Each new edge that leads further down halves the price of the ladder, but shows the edges at its head.
    let (mut on, mut new) = (Vec::new(), new.to_vec());
    let reach =
        |draft: &mut Draft| (0..union.first_temporary()).max_by_key(|&vertex| draft.depth(vertex));
    let mut foot = reach(&mut draft).unwrap_or(0);
    let mut degrees = vec![0; union.first_temporary() as usize];
    new.iter().for_each(|edge| degrees[edge.tail as usize] += 1);
    while on.len() < steps {
        let level = draft.depth(foot);
        let leads_down = |&place: &usize| {
            draft.depth(new[place].tail) == level && draft.depth(new[place].head).is_none()
        };
        let narrowest = (0..new.len())
            .filter(leads_down)
            .min_by_key(|&place| degrees[new[place].head as usize]);
        let Some(place) = narrowest else { break };
        on.push(new.remove(place));
        draft.toggle(on[on.len() - 1]);
        foot = reach(&mut draft).unwrap_or(0);
    }
    hidden.retain(|&edge| draft.depth(edge.tail).is_none() || (on.push(edge), false).1);
    hidden.extend(new.extract_if(.., |edge| draft.depth(edge.tail).is_none()));
    hidden.sort_unstable();
    let temporary = |tail, head| Edge {
        tail,
        player: Player::Left,
        head,
    };
    let heads = union.first_temporary()..union.first_temporary() + rungs;
    let ladder: Vec<Edge> = heads
        .map(|head| temporary(std::mem::replace(&mut foot, head), head))
        .collect();
    on.extend(&ladder);
    for edits in hidden.chunk_by(|a, b| a.tail == b.tail) {
        on.push(temporary(foot, edits[0].tail));
        on.extend(edits);
        on.push(temporary(foot, edits[0].tail));
    }
    on.extend(ladder.iter().rev());
    hidden.iter().for_each(|&edge| _ = draft.toggle(edge));
    on.extend(deepest_first(draft, new));
    [back, on]
}
