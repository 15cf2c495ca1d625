//! D(G): a vertex for each follower, a blue edge to each Left option and a red one to each Right option.

use std::ops::Range;

use rustc_hash::FxHashMap;
use upstar_values::{Dyadic, Game, Player, budget};

/// A move, between vertices that are numbered breadth first from the source, 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Edge {
    /// The vertex that the move is made from.
    pub tail: u32,
    /// Who may make it.
    pub player: Player,
    /// The vertex that it leads to.
    pub head: u32,
}

/// The graph of a game's canonical form. Build it once to measure many distances from that game.
#[derive(Clone, Debug)]
pub struct Graph {
    games: Vec<Game>,
    /// Never decreasing.
    depths: Vec<u32>,
    /// Sorted.
    edges: Vec<Edge>,
    /// Where the edges of each vertex and player begin in `edges`.
    out_starts: Vec<u32>,
    /// Edge numbers, sorted by head and player, and where those of each vertex and player begin.
    incoming: Vec<u32>,
    in_starts: Vec<u32>,
}

/// A pass over this many edges takes no time worth saving.
const QUICK_EDGES: usize = 100_000;

/// The number of edges in the two graphs together.
pub(crate) fn edge_count([g, h]: [&Graph; 2]) -> usize {
    g.edges.len() + h.edges.len()
}

/// Whether even a few passes over the edges of the two graphs could overrun a budget.
pub(crate) fn are_huge(graphs: [&Graph; 2]) -> bool {
    edge_count(graphs) > QUICK_EDGES
}

fn slot(vertex: u32, player: Player) -> usize {
    2 * vertex as usize + player as usize
}

/// Where each group would begin if items with these keys were sorted, and then the total.
pub(crate) fn group_starts(groups: usize, keys: impl Iterator<Item = usize>) -> Vec<u32> {
    let mut starts = vec![0; groups + 1];
    keys.for_each(|key| starts[key + 1] += 1);
    (0..groups).for_each(|group| starts[group + 1] += starts[group]);
    starts
}

/// A counting sort of `(key, item)`: the starts of the groups, and the items in order.
pub(crate) fn grouped(
    groups: usize,
    items: impl Iterator<Item = (usize, u32)> + Clone,
) -> (Vec<u32>, Vec<u32>) {
    let starts = group_starts(groups, items.clone().map(|(key, _)| key));
    let (mut next, mut sorted) = (starts.clone(), vec![0; starts[groups] as usize]);
    items.for_each(|(key, item)| {
        sorted[next[key] as usize] = item;
        next[key] += 1;
    });
    (starts, sorted)
}

pub(crate) fn group(starts: &[u32], key: usize) -> Range<usize> {
    starts[key] as usize..starts[key + 1] as usize
}

impl Graph {
    /// The graph of `game`, with numbers and nimbers expanded. It may have up to 5,000,000 edges.
    pub fn new(game: Game) -> Graph {
        let games = game.followers();
        let numbers: FxHashMap<Game, u32> = games.iter().copied().zip(0..).collect();
        let moves = |tail: u32| {
            games[tail as usize]
                .moves()
                .map(|(player, option)| (player, numbers[&option]))
        };
        let graph = Graph::from_moves(games.len(), moves);
        Graph { games, ..graph }
    }

    /// A graph without cycles whose vertices are numbered breadth first. They have no games.
    pub(crate) fn from_moves<M: Iterator<Item = (Player, u32)>>(
        count: usize,
        moves: impl Fn(u32) -> M,
    ) -> Graph {
        let mut depths = vec![u32::MAX; count];
        depths[0] = 0;
        let mut edges = Vec::new();
        for tail in 0..count as u32 {
            budget::tick();
            let first = edges.len();
            edges.extend(moves(tail).map(|(player, head)| Edge { tail, player, head }));
            edges[first..].sort_unstable();
            for edge in &edges[first..] {
                depths[edge.head as usize] =
                    depths[edge.head as usize].min(depths[tail as usize] + 1);
            }
        }
        budget::reserve(size_of::<u32>() * (edges.len() + 6 * count));
        let out_starts = group_starts(
            2 * count,
            edges.iter().map(|edge| slot(edge.tail, edge.player)),
        );
        let (in_starts, incoming) = grouped(
            2 * count,
            edges
                .iter()
                .map(|edge| slot(edge.head, edge.player))
                .zip(0..),
        );
        Graph {
            games: Vec::new(),
            depths,
            edges,
            out_starts,
            incoming,
            in_starts,
        }
    }

    /// The number of vertices.
    pub fn vertex_count(&self) -> usize {
        self.depths.len()
    }

    /// The follower at `vertex`.
    pub fn game(&self, vertex: u32) -> Game {
        self.games[vertex as usize]
    }

    /// The fewest moves, by either player, from the source to `vertex`.
    pub fn depth(&self, vertex: u32) -> u32 {
        self.depths[vertex as usize]
    }

    /// All edges, in order of their tails.
    pub fn edges(&self) -> &[Edge] {
        &self.edges
    }

    /// (1/2)^depth of the edge's tail.
    pub fn weight(&self, edge: Edge) -> Dyadic {
        Dyadic::new(1, self.depth(edge.tail) as usize)
    }

    pub(crate) fn vertices(&self) -> Range<u32> {
        0..self.depths.len() as u32
    }

    /// The depth of the lightest edge.
    pub(crate) fn deepest_edge(&self) -> u32 {
        self.edges.last().map_or(0, |edge| self.depth(edge.tail))
    }

    pub(crate) fn edge_depth(&self, edge: u32) -> u32 {
        self.depth(self.edges[edge as usize].tail)
    }

    /// The numbers of `player`'s edges from `vertex`.
    #[inline]
    pub(crate) fn out_edges(&self, vertex: u32, player: Player) -> Range<u32> {
        self.out_starts[slot(vertex, player)]..self.out_starts[slot(vertex, player) + 1]
    }

    /// The numbers of `player`'s edges to `vertex`, heaviest first.
    #[inline]
    pub(crate) fn in_edges(&self, vertex: u32, player: Player) -> &[u32] {
        &self.incoming[group(&self.in_starts, slot(vertex, player))]
    }

    #[inline]
    pub(crate) fn edge(&self, number: u32) -> Edge {
        self.edges[number as usize]
    }

    pub(crate) fn heads(
        &self,
        vertex: u32,
        player: Player,
    ) -> impl ExactSizeIterator<Item = u32> + Clone {
        self.out_edges(vertex, player)
            .map(|edge| self.edge(edge).head)
    }

    pub(crate) fn tails(
        &self,
        vertex: u32,
        player: Player,
    ) -> impl ExactSizeIterator<Item = u32> + Clone {
        self.in_edges(vertex, player)
            .iter()
            .map(|&edge| self.edge(edge).tail)
    }

    #[inline]
    pub(crate) fn contains(&self, edge: Edge) -> bool {
        let siblings = &self.edges[group(&self.out_starts, slot(edge.tail, edge.player))];
        match siblings {
            [only] => only.head == edge.head,
            _ => siblings
                .binary_search_by_key(&edge.head, |sibling| sibling.head)
                .is_ok(),
        }
    }
}
