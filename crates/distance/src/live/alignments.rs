//! Every alignment in which a sequence can end, if it leaves the shallow edges alone.

use upstar_values::{Player, budget};

use crate::alignment::{Alignment, NONE};
use crate::graph::{Edge, Graph, Side};

/// The alignments that keep all edges whose tails are above depth `top`. Those edges are *frozen*.
/// Gives `None` if there are more than `most`.
pub(super) fn all(graphs: [&Graph; 2], top: u32, most: usize) -> Option<Vec<Alignment>> {
    let [g, h] = graphs;
    let mut listing = Listing {
        graphs,
        top,
        most,
        alignment: Alignment::new(graphs),
        found: Vec::new(),
    };
    if g.edges_above(top.into()) == h.edges_above(top.into()) {
        listing.extend(1);
    }
    (listing.found.len() <= most).then_some(listing.found)
}

struct Listing<'a> {
    graphs: [&'a Graph; 2],
    top: u32,
    most: usize,
    alignment: Alignment,
    found: Vec<Alignment>,
}

impl Listing<'_> {
    /// Chooses a partner, or none, for vertex `u` of the first graph and for those after it.
    fn extend(&mut self, u: u32) {
        if self.found.len() > self.most {
            return;
        }
        if u as usize == self.graphs[Side::First].vertex_count() {
            self.found.push(self.alignment.clone());
            return;
        }
        let frozen = self.frozen_edges(u);
        for v in self.possible_partners(u, &frozen) {
            if v != NONE && !self.alignment.is_free(Side::Second, v) {
                continue;
            }
            self.alignment.join(u, v);
            let is_kept = |&edge| self.alignment.keeps(self.graphs, Side::First, edge);
            if frozen.iter().all(is_kept) {
                budget::deeper(|| self.extend(u + 1));
            }
            self.alignment.separate(u, v);
        }
    }

    /// The frozen edges between `u` and the vertices before it.
    fn frozen_edges(&self, u: u32) -> Vec<Edge> {
        let g = self.graphs[Side::First];
        let mut frozen = Vec::new();
        for player in Player::BOTH {
            let incoming = g.in_edges(u, player).iter().copied();
            for number in incoming.chain(g.out_edges(u, player)) {
                let edge = g.edge(number);
                if g.depth(edge.tail) < self.top && edge.tail.max(edge.head) == u {
                    frozen.push(edge);
                }
            }
        }
        frozen
    }

    /// If a frozen edge leads to `u`, then its partner is at the head of an edge that keeps that
    /// one. Otherwise it is any vertex below the top level, or [`NONE`].
    fn possible_partners(&self, u: u32, frozen: &[Edge]) -> Vec<u32> {
        let h = self.graphs[Side::Second];
        if let Some(edge) = frozen.iter().find(|edge| edge.head == u) {
            let tail = self.alignment.partner(Side::First, edge.tail);
            return h.heads(tail, edge.player).collect();
        }
        let deep = h.vertices().rev().take_while(|&v| h.depth(v) > self.top);
        deep.chain([NONE]).collect()
    }
}

#[cfg(test)]
mod tests {
    use upstar_values::Game;

    use super::*;

    #[test]
    fn the_vertices_below_the_frozen_edges_are_paired_in_every_way() {
        let path = Graph::new(Game::integer(3));
        let count = |top| all([&path, &path], top, 100).unwrap().len();
        // These are the numbers of partial injections of a set of 3, 2, 1 and 0 elements.
        assert_eq!([0, 1, 2, 3].map(count), [34, 7, 2, 1]);
        assert!(all([&path, &path], 0, 33).is_none());
    }
}
