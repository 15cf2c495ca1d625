//! Closing the gap when few edges are in play.
//!
//! For one alignment, an edge of either graph is *real* and any other is *temporary*. Sequences that never
//! hold more than t temporary edges are searched in full. Any other has a first and a last moment with t + 1.
//! The way to the first and from the last are searched too, and between them only the real edits are
//! charged, by depth along real edges. The least of these is a lower bound, and it rises with t.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;
use upstar_values::{Dyadic, Player, budget};

use super::union::{Move, Union};
use super::{LiveBounds, alignments};
use crate::solver::depth_of;
use crate::{Edge, Graph};

/// In the two graphs together. Tables have an entry for each set of real edges.
const MOST_EDGES: usize = 18;
const MOST_ALIGNMENTS: usize = 20_000;
const MOST_TEMPORARY: usize = 4;
const MOST_STATES: usize = 6_000_000;
/// Vertices are bits of a word. The temporary ones come last.
const VERTICES: usize = 64;
const FIRST_TEMPORARY: u8 = (VERTICES - 2 * MOST_TEMPORARY - 2) as u8;
/// The price of an edit at the top level is 2^this. No vertex gets this deep.
const TOP_BITS: u32 = 32;

pub(super) fn close(distance: &mut LiveBounds) {
    let graphs = distance.wd.graphs();
    if distance.lower == distance.upper {
        return;
    }
    // The first edit above this depth would cost the upper bound by itself.
    let top = (depth_of(&distance.upper) + 1).max(0) as u32;
    let unit = (top + TOP_BITS) as usize;
    let in_play = graphs.map(|graph| {
        graph
            .edges()
            .iter()
            .filter(|edge| graph.depth(edge.tail) >= top)
            .count()
    });
    if in_play[0] + in_play[1] > MOST_EDGES {
        return;
    }
    let Some(alignments) = alignments::all(graphs, top, MOST_ALIGNMENTS) else {
        return;
    };
    let unions: Vec<Union> = alignments
        .into_iter()
        .map(|alignment| Union::new(graphs, alignment))
        .collect();
    let units = |cost: &Dyadic| u64::try_from(-(-cost).floor_scaled(unit)).unwrap_or(u64::MAX);
    // Each alignment's bound, the t to try next, and how many edges it loses.
    let losses = |union: &Union| union.edges(0, false).count();
    let mut open: BinaryHeap<_> = unions
        .iter()
        .enumerate()
        .map(|(place, union)| Reverse((0, 0, losses(union), place)))
        .collect();
    let mut stuck = u64::MAX;
    loop {
        budget::tick();
        let least = open
            .peek()
            .map_or(u64::MAX, |Reverse(entry)| entry.0)
            .min(stuck);
        distance.lower = Dyadic::new(least, unit)
            .min(distance.upper.clone())
            .max(distance.lower.clone());
        let ceiling = units(&distance.upper);
        let Some(Reverse((bound, most, losses, place))) =
            open.pop().filter(|Reverse(entry)| entry.0 < ceiling)
        else {
            return;
        };
        let arena = Arena::new(&unions[place], top);
        match (most <= MOST_TEMPORARY)
            .then(|| arena.bound(most, ceiling))
            .flatten()
        {
            Some((better, moves)) => {
                moves.inspect(|moves| distance.offer(&unions[place], moves));
                open.push(Reverse((better.max(bound), most + 1, losses, place)));
            }
            None => stuck = stuck.min(bound),
        }
    }
}

/// A tail and a head.
type Arc = [u8; 2];
const NO_ARC: Arc = [u8::MAX; 2];

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
struct State {
    real: u32,
    /// Sorted, so that the unused places come last.
    temporary: [Arc; MOST_TEMPORARY],
}

/// The part of one alignment that is in play.
struct Arena {
    /// Each vertex's number in the union.
    vertices: Vec<u32>,
    first_temporary: u32,
    /// The vertices at the top level, whose depth never changes.
    roots: u64,
    /// Each real edge, with its tail and, unless that is at the top level or above, its head.
    real: Vec<(Edge, u8, Option<u8>)>,
    /// The real edges of each graph.
    ends: [u32; 2],
}

/// What a search from one end found.
struct Reach {
    /// For each set of real edges, the least cost of having it with one temporary edge too many.
    exits: Vec<u64>,
    /// The cheapest way to the other end.
    path: Option<(u64, Vec<Move>)>,
}

impl Arena {
    fn new(union: &Union, top: u32) -> Arena {
        let (mut vertices, mut roots) = (Vec::new(), 0);
        let has_edges = |graph: &Graph, vertex| {
            Player::BOTH
                .iter()
                .any(|&p| !graph.out_edges(vertex, p).is_empty())
        };
        // Roots without edges in either graph are alike, so one stands for them all.
        let mut has_bare_root = false;
        for (side, graph) in union.graphs.into_iter().enumerate() {
            for vertex in graph
                .vertices()
                .filter(|&vertex| graph.depth(vertex) >= top)
            {
                let (number, is_root) = (union.number(side, vertex), graph.depth(vertex) == top);
                let is_bare_root = is_root
                    && !has_edges(graph, vertex)
                    && !has_edges(
                        union.graphs[1 - side],
                        union.alignment.partner(side, vertex),
                    );
                if !(vertices.contains(&number)
                    || is_bare_root && std::mem::replace(&mut has_bare_root, true))
                {
                    roots |= u64::from(is_root) << vertices.len();
                    vertices.push(number);
                }
            }
        }
        let mut arena = Arena {
            vertices,
            first_temporary: union.first_temporary(),
            roots,
            real: Vec::new(),
            ends: [0; 2],
        };
        for (side, graph) in union.graphs.into_iter().enumerate() {
            for &edge in graph
                .edges()
                .iter()
                .filter(|edge| graph.depth(edge.tail) >= top)
            {
                let edge = union.renumbered(side, edge);
                let place = arena
                    .real
                    .iter()
                    .position(|real| real.0 == edge)
                    .unwrap_or(arena.real.len());
                if place == arena.real.len() {
                    let local = |end| {
                        arena
                            .vertices
                            .iter()
                            .position(|&vertex| vertex == end)
                            .map(|v| v as u8)
                    };
                    arena.real.push((
                        edge,
                        local(edge.tail).expect("it has an edge in play"),
                        local(edge.head),
                    ));
                }
                arena.ends[side] |= 1 << place;
            }
        }
        arena
    }

    /// The price of an edit at each vertex, or 0 if it is out of reach.
    fn prices(&self, real: u32, temporary: &[Arc]) -> [u64; VERTICES] {
        let mut heads = [0u64; VERTICES];
        for (place, &(_, tail, head)) in self.real.iter().enumerate() {
            heads[tail as usize] |= head.map_or(0, |head| u64::from(real >> place & 1) << head);
        }
        temporary
            .iter()
            .for_each(|&[tail, head]| heads[tail as usize] |= 1 << head);
        let (mut prices, mut level, mut seen, mut price) =
            ([0; VERTICES], self.roots, self.roots, 1 << TOP_BITS);
        while level != 0 {
            let mut next = 0;
            for vertex in bits(level) {
                prices[vertex as usize] = price;
                next |= heads[vertex as usize];
            }
            (level, price) = (next & !seen, price / 2);
            seen |= level;
        }
        prices
    }

    /// The least cost of each set of real edges from the given `costs`, if temporary edges were free.
    /// Costs above `ceiling` are cut to it.
    fn spread(&self, mut costs: Vec<u64>, ceiling: u64) -> Vec<u64> {
        let starts = costs.iter().zip(0..).filter(|&(&cost, _)| cost < ceiling);
        let mut queue: BinaryHeap<_> = starts.map(|(&cost, real)| Reverse((cost, real))).collect();
        while let Some(Reverse((cost, real))) = queue.pop() {
            budget::tick();
            if cost == costs[real as usize] {
                let prices = self.prices(real, &[]);
                for (place, &(_, tail, _)) in self.real.iter().enumerate() {
                    let (next, cost) = (real ^ 1 << place, cost + prices[tail as usize]);
                    if cost < costs[next as usize] {
                        costs[next as usize] = cost;
                        queue.push(Reverse((cost, next)));
                    }
                }
            }
        }
        costs
    }

    /// A lower bound of at most `ceiling`, and the best sequence under it with at most `most` temporary edges.
    fn bound(&self, most: usize, ceiling: u64) -> Option<(u64, Option<Vec<Move>>)> {
        let estimate = |side: usize, ceiling| {
            let mut costs = vec![ceiling; 1 << self.real.len()];
            costs[self.ends[side] as usize] = 0;
            self.spread(costs, ceiling)
        };
        let forward = self.explore(0, most, &estimate(1, ceiling), ceiling)?;
        let (ceiling, moves) = forward
            .path
            .map_or((ceiling, None), |(cost, moves)| (cost, Some(moves)));
        if forward.exits.iter().all(|&cost| cost >= ceiling) {
            return Some((ceiling, moves));
        }
        let middle = self.spread(forward.exits, ceiling);
        let backward = self.explore(1, most, &middle, ceiling)?;
        let through = middle
            .iter()
            .zip(&backward.exits)
            .map(|(before, after)| before + after)
            .min()?;
        Some((through.min(ceiling), moves))
    }

    /// Searches from one graph, best first, while a state's cost and `estimate` stay under `ceiling`.
    fn explore(&self, side: usize, most: usize, estimate: &[u64], ceiling: u64) -> Option<Reach> {
        let [start, goal] = [side, 1 - side].map(|side| State {
            real: self.ends[side],
            temporary: [NO_ARC; MOST_TEMPORARY],
        });
        let mut exits = vec![ceiling; estimate.len()];
        let mut known = FxHashMap::from_iter([(start, (0, start))]);
        let mut queue = BinaryHeap::from([Reverse((estimate[start.real as usize], start))]);
        while let Some(Reverse((total, state))) = queue.pop().filter(|_| known.len() < MOST_STATES)
        {
            budget::tick();
            let cost = known[&state].0;
            if total >= ceiling || total > cost + estimate[state.real as usize] {
                continue;
            } else if state == goal && side == 0 {
                return Some(Reach {
                    exits,
                    path: Some((cost, self.path(&known, goal))),
                });
            }
            self.edits(state, most, |price, next| {
                let cost = cost + price;
                let Some(next) = next else {
                    return exits[state.real as usize] = exits[state.real as usize].min(cost);
                };
                let total = cost + estimate[next.real as usize];
                if total < ceiling {
                    budget::reserve_entry(&known);
                    match known.entry(next) {
                        Entry::Occupied(entry) if entry.get().0 <= cost => return,
                        entry => _ = entry.insert_entry((cost, state)),
                    }
                    queue.push(Reverse((total, next)));
                }
            });
        }
        (known.len() < MOST_STATES).then_some(Reach { exits, path: None })
    }

    /// Calls `take` with the price and result of each edit. `None` has more than `most` temporary edges.
    fn edits(&self, state: State, most: usize, mut take: impl FnMut(u64, Option<State>)) {
        let held = &state.temporary[..state.temporary.partition_point(|&arc| arc != NO_ARC)];
        let prices = self.prices(state.real, held);
        for (place, &(_, tail, _)) in self
            .real
            .iter()
            .enumerate()
            .filter(|(_, real)| prices[real.1 as usize] > 0)
        {
            take(
                prices[tail as usize],
                Some(State {
                    real: state.real ^ 1 << place,
                    ..state
                }),
            );
        }
        let replaced = |place: usize, arc: Arc| {
            let mut next = state;
            next.temporary[place] = arc;
            next.temporary.sort_unstable();
            Some(next)
        };
        for (place, arc) in held
            .iter()
            .enumerate()
            .filter(|(_, arc)| prices[arc[0] as usize] > 0)
        {
            take(prices[arc[0] as usize], replaced(place, NO_ARC));
        }
        let used = held
            .iter()
            .flatten()
            .fold((1 << self.vertices.len()) - 1, |used, &end| {
                used | 1u64 << end
            });
        let tails = bits(used).filter(|&tail| prices[tail as usize] > 0);
        if held.len() == most {
            return tails
                .map(|tail| prices[tail as usize])
                .min()
                .into_iter()
                .for_each(|price| take(price, None));
        }
        let fresh = 1 << (FIRST_TEMPORARY + (used >> FIRST_TEMPORARY).trailing_ones() as u8);
        for arc in
            tails.flat_map(|tail| bits((used | fresh) & !self.roots).map(move |head| [tail, head]))
        {
            if arc[0] != arc[1] && !held.contains(&arc) && self.temporary_edge(arc).is_some() {
                take(prices[arc[0] as usize], replaced(held.len(), arc));
            }
        }
    }

    /// The edge in a colour that is not real there, if there is one.
    fn temporary_edge(&self, arc: Arc) -> Option<Edge> {
        let [tail, head] = arc.map(|end| match end.checked_sub(FIRST_TEMPORARY) {
            Some(temporary) => self.first_temporary + u32::from(temporary),
            None => self.vertices[end as usize],
        });
        let mut edges = Player::BOTH
            .into_iter()
            .map(|player| Edge { tail, player, head });
        edges.find(|&edge| self.real.iter().all(|real| real.0 != edge))
    }

    fn path(&self, known: &FxHashMap<State, (u64, State)>, mut state: State) -> Vec<Move> {
        let mut moves = Vec::new();
        while let Some(before) = Some(known[&state].1).filter(|&before| before != state) {
            let mut arcs = before
                .temporary
                .into_iter()
                .chain(state.temporary)
                .filter(|&arc| arc != NO_ARC);
            let changed =
                arcs.find(|arc| before.temporary.contains(arc) != state.temporary.contains(arc));
            moves.extend(match changed {
                Some(arc) => self.temporary_edge(arc),
                None => Some(self.real[(before.real ^ state.real).trailing_zeros() as usize].0),
            });
            state = before;
        }
        moves.reverse();
        moves
    }
}

fn bits(mut word: u64) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros() as u8);
        word &= word.wrapping_sub(1);
        lowest
    })
}
