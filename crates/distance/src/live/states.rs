//! The graphs that a sequence may pass through, for one alignment, and the edits between them.
//!
//! Only the vertices at depth `top` or below are in play. Those at that depth are *roots*, and
//! their depth never changes. A state is a set of real edges and a few temporary ones. The edges
//! that step 3 of "Closing the gap" in docs/mathematics/live.md shows to be needless are left out.

use upstar_values::Player;

use super::union::{Move, Union};
use crate::graph::{Edge, Graph, Side};

/// A state holds at most this many temporary edges.
pub(super) const MOST_TEMPORARY: usize = 4;
/// The price of an edit at a root is 2^this. No vertex gets this deep.
pub(super) const TOP_BITS: u32 = 32;
/// Vertices are bits of a word. The temporary ones come last.
const VERTICES: usize = 64;
const FIRST_TEMPORARY: u8 = (VERTICES - 2 * MOST_TEMPORARY - 2) as u8;

/// A temporary edge. Its colour does not matter.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
struct Arc {
    tail: u8,
    head: u8,
}

const NO_ARC: Arc = Arc {
    tail: u8::MAX,
    head: u8::MAX,
};

/// The edges that are in play at one moment.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct State {
    /// This has a bit for each real edge.
    pub real: u32,
    /// The temporary edges are sorted, so that the unused places come last.
    temporary: [Arc; MOST_TEMPORARY],
}

/// The arcs are hashed as one word, since the search spends much of its time on hashing.
impl std::hash::Hash for State {
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        let mut arcs = 0;
        for arc in self.temporary {
            arcs = arcs << 16 | u64::from(u16::from_le_bytes([arc.tail, arc.head]));
        }
        hasher.write_u32(self.real);
        hasher.write_u64(arcs);
    }
}

impl State {
    /// The temporary edges.
    fn held(&self) -> &[Arc] {
        &self.temporary[..self.temporary.partition_point(|&arc| arc != NO_ARC)]
    }

    /// This state with `arc` at `place` among the temporary edges.
    fn with_arc(mut self, place: usize, arc: Arc) -> State {
        self.temporary[place] = arc;
        self.temporary.sort_unstable();
        self
    }
}

/// An edge of either graph that is in play.
struct RealEdge {
    /// This is the edge in the numbers of the union.
    edge: Edge,
    tail: u8,
    /// A head that is not in play is left out.
    head: Option<u8>,
}

/// The part of one alignment that is in play.
pub(super) struct StateSpace {
    /// Each vertex's number in the union.
    vertices: Vec<u32>,
    /// The union's number for its first temporary vertex.
    first_temporary: u32,
    /// This has a bit for each root.
    roots: u64,
    real: Vec<RealEdge>,
    /// For each graph, this has a bit for each of its real edges.
    ends: [u32; 2],
}

impl StateSpace {
    pub fn new(union: &Union, top: u32) -> StateSpace {
        let mut space = StateSpace {
            vertices: Vec::new(),
            first_temporary: union.first_temporary(),
            roots: 0,
            real: Vec::new(),
            ends: [0; 2],
        };
        space.add_vertices(union, top);
        for side in Side::BOTH {
            let graph = union.graphs[side];
            for &edge in &graph.edges()[graph.edges_above(top.into())..] {
                let place = space.add_real_edge(union.renumbered(side, edge));
                space.ends[side] |= 1 << place;
            }
        }
        space
    }

    fn add_vertices(&mut self, union: &Union, top: u32) {
        // Roots without edges in either graph are alike, so one stands for them all.
        let mut has_bare_root = false;
        for side in Side::BOTH {
            let graph = union.graphs[side];
            for vertex in graph.vertices() {
                let number = union.number(side, vertex);
                if graph.depth(vertex) < top || self.vertices.contains(&number) {
                    continue;
                }
                if graph.depth(vertex) == top {
                    let partner = union.alignment.partner(side, vertex);
                    if is_leaf(graph, vertex) && is_leaf(union.graphs[side.other()], partner) {
                        if has_bare_root {
                            continue;
                        }
                        has_bare_root = true;
                    }
                    self.roots |= 1 << self.vertices.len();
                }
                self.vertices.push(number);
            }
        }
    }

    /// Gives the place of `edge` among the real edges, and lists it if it is new.
    fn add_real_edge(&mut self, edge: Edge) -> usize {
        if let Some(place) = self.real.iter().position(|real| real.edge == edge) {
            return place;
        }
        let bit_of = |number: u32| {
            let place = self.vertices.iter().position(|&vertex| vertex == number)?;
            Some(place as u8)
        };
        let tail = bit_of(edge.tail).expect("it has an edge in play");
        let head = bit_of(edge.head);
        self.real.push(RealEdge { edge, tail, head });
        self.real.len() - 1
    }

    /// The number of sets of real edges.
    pub fn real_sets(&self) -> usize {
        1 << self.real.len()
    }

    /// The state that is the graph on `side`.
    pub fn end(&self, side: Side) -> State {
        State {
            real: self.ends[side],
            temporary: [NO_ARC; MOST_TEMPORARY],
        }
    }

    /// The price of an edit at each vertex, or 0 if it is out of reach.
    fn prices(&self, real: u32, temporary: &[Arc]) -> [u64; VERTICES] {
        let mut heads = [0u64; VERTICES];
        for (place, edge) in self.real.iter().enumerate() {
            if let Some(head) = edge.head {
                heads[edge.tail as usize] |= u64::from(real >> place & 1) << head;
            }
        }
        for arc in temporary {
            heads[arc.tail as usize] |= 1 << arc.head;
        }
        let mut prices = [0; VERTICES];
        let mut level = self.roots;
        let mut seen = self.roots;
        let mut price = 1 << TOP_BITS;
        while level != 0 {
            let mut next = 0;
            for vertex in bits(level) {
                prices[vertex as usize] = price;
                next |= heads[vertex as usize];
            }
            level = next & !seen;
            seen |= level;
            price /= 2;
        }
        prices
    }

    /// Calls `take` with the price and the result of each edit of a set of real edges, as if
    /// temporary edges were free. So an edit that is out of reach costs nothing.
    pub fn relaxed_edits(&self, real: u32, mut take: impl FnMut(u64, u32)) {
        let prices = self.prices(real, &[]);
        for (place, edge) in self.real.iter().enumerate() {
            take(prices[edge.tail as usize], real ^ (1 << place));
        }
    }

    /// Calls `take` with the price and the result of each edit of `state`.
    /// A result of `None` stands for all those with more than `most` temporary edges.
    pub fn edits(&self, state: State, most: usize, mut take: impl FnMut(u64, Option<State>)) {
        let held = state.held();
        let prices = self.prices(state.real, held);
        let price_at = |tail: u8| prices[tail as usize];

        // A real edge is removed or added.
        for (place, edge) in self.real.iter().enumerate() {
            if price_at(edge.tail) > 0 {
                let real = state.real ^ (1 << place);
                take(price_at(edge.tail), Some(State { real, ..state }));
            }
        }

        // A temporary edge is removed.
        let mut used: u64 = (1 << self.vertices.len()) - 1;
        for (place, arc) in held.iter().enumerate() {
            used |= (1 << arc.tail) | (1 << arc.head);
            if price_at(arc.tail) > 0 {
                take(price_at(arc.tail), Some(state.with_arc(place, NO_ARC)));
            }
        }

        // A temporary edge is added. Unused temporary vertices are alike, so one stands for all.
        let tails = bits(used).filter(|&tail| price_at(tail) > 0);
        if held.len() == most {
            if let Some(price) = tails.map(price_at).min() {
                take(price, None);
            }
            return;
        }
        let fresh = FIRST_TEMPORARY + (used >> FIRST_TEMPORARY).trailing_ones() as u8;
        let heads = (used | (1 << fresh)) & !self.roots;
        for tail in tails {
            for head in bits(heads) {
                let arc = Arc { tail, head };
                if tail != head && !held.contains(&arc) && self.temporary_edge(arc).is_some() {
                    take(price_at(tail), Some(state.with_arc(held.len(), arc)));
                }
            }
        }
    }

    /// The edge along `arc` in a colour that is not real there, if there is one.
    fn temporary_edge(&self, arc: Arc) -> Option<Edge> {
        let number = |end: u8| match end.checked_sub(FIRST_TEMPORARY) {
            Some(temporary) => self.first_temporary + u32::from(temporary),
            None => self.vertices[end as usize],
        };
        let tail = number(arc.tail);
        let head = number(arc.head);
        let mut edges = Player::BOTH
            .into_iter()
            .map(|player| Edge { tail, player, head });
        edges.find(|&edge| self.real.iter().all(|real| real.edge != edge))
    }

    /// The move between two states that are one edit apart.
    pub fn move_between(&self, before: State, after: State) -> Move {
        for &arc in before.held().iter().chain(after.held()) {
            if before.held().contains(&arc) != after.held().contains(&arc) {
                return self
                    .temporary_edge(arc)
                    .expect("it was added in some colour");
            }
        }
        let place = (before.real ^ after.real).trailing_zeros();
        self.real[place as usize].edge
    }
}

fn is_leaf(graph: &Graph, vertex: u32) -> bool {
    Player::BOTH
        .into_iter()
        .all(|player| graph.out_degree(vertex, player) == 0)
}

/// The places of the bits of `word` that are set, lowest first.
fn bits(mut word: u64) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        if word == 0 {
            return None;
        }
        let lowest = word.trailing_zeros() as u8;
        word &= word - 1;
        Some(lowest)
    })
}
