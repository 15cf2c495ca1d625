//! The pairs of vertices that an alignment cheaper than the best known one could use.
//!
//! An edge that weighs the best known cost or more is *heavy*, and must be kept. Heavy edges are
//! the shallow ones, so a vertex that one leads to is paired along a path of kept edges from the
//! sources. When two games differ only far down, this leaves about one candidate a vertex.

use std::ops::Range;

use rustc_hash::FxHashSet;
use upstar_values::{Dyadic, Player};

use super::pairs::Pair;
use crate::exact::depth_of;
use crate::graph::Graph;

/// The candidates, sorted, or `None` if there may be more than `limit`.
pub(super) fn cheaper_than([g, h]: [&Graph; 2], cost: &Dyadic, limit: usize) -> Option<Vec<Pair>> {
    let heavy = Heavy {
        depth: depth_of(cost),
    };
    let light_rows = heavy.unconstrained(g);
    let useful = useful_columns(g, h);
    let light_columns: Vec<u32> = heavy
        .unconstrained(h)
        .filter(|&v| useful[v as usize])
        .collect();
    let mut work = light_rows.len().saturating_mul(light_columns.len());
    if work > limit {
        return None;
    }
    let mut pairs = vec![Pair::SOURCES];
    let mut seen = FxHashSet::default();
    let mut next = 0;
    while let Some(&Pair { row: u, column: v }) = pairs.get(next) {
        next += 1;
        if !heavy.is_tail(g, u) && !heavy.is_tail(h, v) {
            continue;
        }
        for player in Player::BOTH {
            work += g.out_degree(u, player) * h.out_degree(v, player);
            if work > limit {
                return None;
            }
            for a in g.heads(u, player) {
                for b in h.heads(v, player) {
                    let pair = Pair::new(a, b);
                    if heavy.fits(g, a, h, b) && heavy.fits(h, b, g, a) && seen.insert(pair) {
                        pairs.push(pair);
                    }
                }
            }
        }
    }
    for u in light_rows {
        pairs.extend(light_columns.iter().map(|&v| Pair::new(u, v)));
    }
    pairs.sort_unstable();
    Some(pairs)
}

/// The edges of this depth or less are heavy. The depth is negative if none is.
struct Heavy {
    depth: i64,
}

impl Heavy {
    /// Whether the edges from `vertex` are heavy.
    fn is_tail(&self, graph: &Graph, vertex: u32) -> bool {
        i64::from(graph.depth(vertex)) <= self.depth
    }

    /// The vertices below the source that no heavy edge leads to.
    fn unconstrained(&self, graph: &Graph) -> Range<u32> {
        let deepest_head = self.depth.max(-1) + 1;
        let is_held = |&vertex: &u32| i64::from(graph.depth(vertex)) <= deepest_head;
        let held = graph.vertices().take_while(is_held).count();
        held as u32..graph.vertex_count() as u32
    }

    /// Whether `v` has enough edges, in and out, to keep all the heavy edges at `u`.
    fn fits(&self, ours: &Graph, u: u32, theirs: &Graph, v: u32) -> bool {
        for player in Player::BOTH {
            // The edges to a vertex are listed heaviest first.
            if let Some(&extra) = ours.in_edges(u, player).get(theirs.in_degree(v, player))
                && self.is_tail(ours, ours.edge(extra).tail)
            {
                return false;
            }
            if self.is_tail(ours, u) && ours.out_degree(u, player) > theirs.out_degree(v, player) {
                return false;
            }
        }
        true
    }
}

/// Leaves out the middle of each long path of one colour in `h`, such as a large integer has. What
/// is paired there can slide up the path at no loss, as long as it stays deeper than all of `g`.
fn useful_columns(g: &Graph, h: &Graph) -> Vec<bool> {
    let mut useful = vec![true; h.vertex_count()];
    let mut visited = vec![false; h.vertex_count()];
    for start in h.vertices() {
        let mut path = Vec::new();
        let mut vertex = start;
        while !visited[vertex as usize]
            && let Some(next) = next_on_path(h, vertex)
        {
            visited[vertex as usize] = true;
            path.push(vertex);
            vertex = next;
        }
        let first = g.deepest_edge() as usize + g.vertex_count();
        let end = path.len().saturating_sub(g.vertex_count());
        for &vertex in path.get(first..end).unwrap_or_default() {
            useful[vertex as usize] = false;
        }
    }
    useful
}

/// The only option of `vertex`, if it has just one edge in and one out, and they have one colour.
fn next_on_path(graph: &Graph, vertex: u32) -> Option<u32> {
    let has_each_way = |player, count| {
        graph.in_degree(vertex, player) == count && graph.out_degree(vertex, player) == count
    };
    for player in Player::BOTH {
        if has_each_way(player, 1) && has_each_way(player.opponent(), 0) {
            return graph.heads(vertex, player).next();
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use upstar_values::Game;

    use super::*;

    #[test]
    fn heavy_edges_leave_one_candidate_for_each_vertex_of_a_path() {
        let [g, h] = [Game::integer(10), Game::integer(11)].map(Graph::new);
        let pairs = cheaper_than([&g, &h], &Dyadic::new(3, 11), 1000).unwrap();
        let diagonal: Vec<Pair> = (0..=10).map(|v| Pair::new(v, v)).collect();
        assert_eq!(pairs, diagonal);
    }
}
