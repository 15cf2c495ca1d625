//! The pairs of vertices that an alignment cheaper than the best known one could use.

use rustc_hash::{FxHashMap, FxHashSet};
use upstar_values::{Dyadic, Player};

use super::scale::depth_of;
use crate::Graph;
use crate::alignment::NONE;

/// A vertex of the first graph, its row, and one of the second, its column.
pub(super) type Pair = (u32, u32);

/// Two edges of one colour, which are both kept if their tails and their heads are paired.
#[derive(Clone, Copy)]
pub(super) struct EdgeMatch {
    pub edges: [u32; 2],
    /// Places in the list of pairs: of the tails, and of the heads.
    pub ends: [u32; 2],
}

/// The candidates, sorted, or `None` if there are more than `limit`.
///
/// An edge that weighs `cost` or more is *heavy*, and must be kept. Heavy edges are the shallow ones, so
/// a vertex that one leads to is paired along a path of kept edges from the sources. When two games differ
/// only far down, this leaves about one candidate a vertex.
pub(super) fn cheaper_than(graphs: [&Graph; 2], cost: &Dyadic, limit: usize) -> Option<Vec<Pair>> {
    let [g, h] = graphs;
    let heavy_depth = depth_of(cost);
    let is_heavy = |graph: &Graph, tail: u32| i64::from(graph.depth(tail)) <= heavy_depth;
    let fits_into = |ours: &Graph, u: u32, theirs: &Graph, v: u32| {
        Player::BOTH.into_iter().all(|player| {
            let first_extra = ours
                .in_edges(u, player)
                .get(theirs.in_edges(v, player).len());
            first_extra.is_none_or(|&edge| !is_heavy(ours, ours.edge(edge).tail))
                && (!is_heavy(ours, u)
                    || ours.out_edges(u, player).len() <= theirs.out_edges(v, player).len())
        })
    };
    let [light_rows, light_columns] = graphs.map(|graph| {
        let held = graph
            .vertices()
            .take_while(|&vertex| i64::from(graph.depth(vertex)) <= heavy_depth.max(-1) + 1);
        held.count() as u32..graph.vertex_count() as u32
    });
    let useful = useful_columns(graphs);
    let light_columns: Vec<u32> = light_columns.filter(|&v| useful[v as usize]).collect();
    let mut work = light_rows.len().saturating_mul(light_columns.len());
    let mut pairs = vec![(0, 0)];
    let mut seen = FxHashSet::default();
    let mut next = 0;
    while let Some(&(u, v)) = pairs.get(next).filter(|_| work <= limit) {
        next += 1;
        for player in Player::BOTH
            .into_iter()
            .filter(|_| is_heavy(g, u) || is_heavy(h, v))
        {
            work += g.out_edges(u, player).len() * h.out_edges(v, player).len();
            for a in g.heads(u, player).filter(|_| work <= limit) {
                let fitting = h
                    .heads(v, player)
                    .filter(|&b| fits_into(g, a, h, b) && fits_into(h, b, g, a));
                pairs.extend(fitting.map(|b| (a, b)).filter(|&pair| seen.insert(pair)));
            }
        }
    }
    (work <= limit).then(|| {
        pairs.extend(light_rows.flat_map(|u| light_columns.iter().map(move |&v| (u, v))));
        pairs.sort_unstable();
        pairs
    })
}

/// Leaves out the middle of each long path of one colour, such as a large integer has. What is paired there
/// can slide up the path at no loss, as long as it stays deeper than everything in the first graph.
fn useful_columns([g, h]: [&Graph; 2]) -> Vec<bool> {
    let onward = |v: u32| {
        let degrees =
            Player::BOTH.map(|player| (h.in_edges(v, player).len(), h.out_edges(v, player).len()));
        let player = Player::BOTH
            .into_iter()
            .find(|&player| degrees == player.orient((1, 1), (0, 0)))?;
        h.heads(v, player).next()
    };
    let mut useful = vec![true; h.vertex_count()];
    let mut visited = vec![false; h.vertex_count()];
    for start in h.vertices() {
        let inner =
            |&v: &u32| onward(v).is_some() && !std::mem::replace(&mut visited[v as usize], true);
        let path: Vec<u32> = std::iter::successors(Some(start), |&v| onward(v))
            .take_while(inner)
            .collect();
        let middle = g.deepest_edge() as usize + g.vertex_count()
            ..path.len().saturating_sub(g.vertex_count());
        path.get(middle)
            .unwrap_or_default()
            .iter()
            .for_each(|&v| useful[v as usize] = false);
    }
    useful
}

/// Finds a pair's place in a sorted list.
pub(super) enum PairIndex {
    Table { columns: usize, places: Vec<u32> },
    Map(FxHashMap<Pair, u32>),
}

impl PairIndex {
    pub fn new(graphs: [&Graph; 2], pairs: &[Pair]) -> PairIndex {
        let [rows, columns] = graphs.map(Graph::vertex_count);
        if rows.saturating_mul(columns) > 8 * pairs.len() {
            return PairIndex::Map(pairs.iter().copied().zip(0..).collect());
        }
        let mut places = vec![NONE; rows * columns];
        (0..)
            .zip(pairs)
            .for_each(|(place, &(u, v))| places[u as usize * columns + v as usize] = place);
        PairIndex::Table { columns, places }
    }

    #[inline]
    pub fn place(&self, (u, v): Pair) -> Option<u32> {
        match self {
            PairIndex::Table { columns, places } => {
                Some(places[u as usize * columns + v as usize]).filter(|&place| place != NONE)
            }
            PairIndex::Map(places) => places.get(&(u, v)).copied(),
        }
    }
}

/// The matches of edges whose tails and heads are both among `pairs`.
pub(super) fn edge_matches(graphs: [&Graph; 2], pairs: &[Pair]) -> Vec<EdgeMatch> {
    let [g, h] = graphs;
    let index = PairIndex::new(graphs, pairs);
    let mut matches = Vec::new();
    for player in Player::BOTH {
        for (tails, &(u, v)) in (0..).zip(pairs) {
            for (ours, theirs) in g
                .out_edges(u, player)
                .flat_map(|i| h.out_edges(v, player).map(move |j| (i, j)))
            {
                if let Some(heads) = index.place((g.edge(ours).head, h.edge(theirs).head)) {
                    matches.push(EdgeMatch {
                        edges: [ours, theirs],
                        ends: [tails, heads],
                    });
                }
            }
        }
    }
    matches
}

/// Every row takes exactly one pair, so a row with one left claims its column from the other rows.
/// Clears `alive` accordingly, and gives the number left in each row, or `None` if a row has none.
pub(super) fn propagate(
    pairs: &[Pair],
    alive: &mut [bool],
    [rows, columns]: [usize; 2],
) -> Option<Vec<u32>> {
    let mut left = vec![0u32; rows];
    // The xor of the places left in a row is the place of its last pair.
    let mut last = vec![0u32; rows];
    for (place, (&(row, _), &alive)) in (0..).zip(pairs.iter().zip(&*alive)) {
        left[row as usize] += u32::from(alive);
        last[row as usize] ^= if alive { place } else { 0 };
    }
    let mut claims: Vec<usize> = (0..rows).filter(|&row| left[row] <= 1).collect();
    if claims.is_empty() {
        return Some(left);
    }
    let (starts, by_column) =
        crate::graph::grouped(columns, pairs.iter().map(|pair| pair.1 as usize).zip(0..));
    while let Some(row) = claims.pop() {
        if left[row] == 0 {
            return None;
        }
        let claimed = last[row];
        for &place in &by_column[crate::graph::group(&starts, pairs[claimed as usize].1 as usize)] {
            if place != claimed && std::mem::take(&mut alive[place as usize]) {
                let rival = pairs[place as usize].0 as usize;
                left[rival] -= 1;
                last[rival] ^= place;
                claims.extend((left[rival] <= 1).then_some(rival));
            }
        }
    }
    Some(left)
}
