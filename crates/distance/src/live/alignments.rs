//! Every way that a sequence which spares the shallow edges can end.

use upstar_values::budget;

use crate::alignment::{Alignment, NONE};
use crate::{Edge, Graph};

/// The alignments that keep all edges whose tails are above depth `top`. `None` if there are more than `most`.
pub(super) fn all(graphs: [&Graph; 2], top: u32, most: usize) -> Option<Vec<Alignment>> {
    let frozen = graphs.map(|graph| {
        graph
            .edges()
            .partition_point(|edge| graph.depth(edge.tail) < top)
    });
    let mut listing = Listing {
        graphs,
        top,
        most,
        alignment: Alignment::new(graphs),
        found: Vec::new(),
    };
    if frozen[0] == frozen[1] {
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
        let [g, h] = self.graphs;
        if self.found.len() > self.most {
            return;
        } else if u as usize == g.vertex_count() {
            return self.found.push(self.alignment.clone());
        }
        let edges = upstar_values::Player::BOTH.into_iter().flat_map(|player| {
            g.in_edges(u, player)
                .iter()
                .copied()
                .chain(g.out_edges(u, player))
                .map(|number| g.edge(number))
        });
        let frozen: Vec<Edge> = edges
            .filter(|edge| g.depth(edge.tail) < self.top && edge.tail.max(edge.head) == u)
            .collect();
        let images: Vec<u32> = match frozen.iter().find(|edge| edge.head == u) {
            Some(edge) => h
                .heads(self.alignment.partner(0, edge.tail), edge.player)
                .collect(),
            None => h
                .vertices()
                .rev()
                .take_while(|&v| h.depth(v) > self.top)
                .chain([NONE])
                .collect(),
        };
        for v in images {
            if v == NONE || self.alignment.is_free(1, v) {
                self.alignment.join(u, v);
                if frozen
                    .iter()
                    .all(|&edge| self.alignment.counterpart(self.graphs, 0, edge).is_some())
                {
                    budget::deeper(|| self.extend(u + 1));
                }
                self.alignment.join(u, NONE);
                self.alignment.join(NONE, v);
            }
        }
    }
}
