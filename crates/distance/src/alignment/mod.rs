//! Alignments of two graphs, which stand for the edit sequences of Burke, Fisher and Tennenhouse,
//! *Mind the Gap*.
//!
//! An *alignment* of D(G) with D(H) pairs some vertices one to one, source with source. An edge is
//! *kept* when both its ends are paired, and the other graph has an edge of the same colour
//! between their partners. Kept edges need not be connected to the source. Every other edge of
//! D(G) is removed, and every other edge of D(H) is added.

mod edit;
mod instance;
mod metric;

use crate::graph::{Edge, Graph, SOURCE, Side};
pub use edit::{Edit, EditKind};
pub(crate) use instance::Instance;
pub use metric::Metric;

/// This stands for a missing number, such as that of a partner, a pair or a constraint.
pub(crate) const NONE: u32 = u32::MAX;

/// A one-to-one pairing of some vertices of two graphs.
#[derive(Clone, Debug)]
pub(crate) struct Alignment {
    /// For each graph and vertex, this holds the partner in the other graph, or [`NONE`].
    partners: [Vec<u32>; 2],
}

impl Alignment {
    /// Pairs only the sources.
    pub fn new(graphs: [&Graph; 2]) -> Alignment {
        let mut alignment = Alignment::empty(graphs);
        alignment.join(SOURCE, SOURCE);
        alignment
    }

    /// Pairs nothing, not even the sources.
    pub fn empty(graphs: [&Graph; 2]) -> Alignment {
        Alignment {
            partners: graphs.map(|graph| vec![NONE; graph.vertex_count()]),
        }
    }

    /// The partner of a vertex of the graph on `side`, or [`NONE`].
    #[inline]
    pub fn partner(&self, side: Side, vertex: u32) -> u32 {
        self.partners[side][vertex as usize]
    }

    pub fn is_free(&self, side: Side, vertex: u32) -> bool {
        self.partner(side, vertex) == NONE
    }

    /// Records that `u`, of the first graph, and `v`, of the second, are partners.
    /// Either may be [`NONE`]. Their former partners are not told.
    #[inline]
    pub fn join(&mut self, u: u32, v: u32) {
        if let Some(partner) = self.partners[Side::First].get_mut(u as usize) {
            *partner = v;
        }
        if let Some(partner) = self.partners[Side::Second].get_mut(v as usize) {
            *partner = u;
        }
    }

    /// Undoes the joining of `u` and `v`.
    #[inline]
    pub fn separate(&mut self, u: u32, v: u32) {
        self.join(u, NONE);
        self.join(NONE, v);
    }

    /// The same alignment, with the two graphs exchanged.
    pub fn flipped(mut self) -> Alignment {
        self.partners.reverse();
        self
    }

    /// The pairs, in order of their vertices in the first graph.
    pub fn pairs(&self) -> impl Iterator<Item = (u32, u32)> {
        let partners = self.partners[Side::First].iter().copied();
        (0..).zip(partners).filter(|&(_, partner)| partner != NONE)
    }

    /// The edge of the other graph that keeps `edge`, if there is one.
    #[inline(always)]
    pub fn counterpart(&self, graphs: [&Graph; 2], side: Side, edge: Edge) -> Option<Edge> {
        let image = Edge {
            tail: self.partner(side, edge.tail),
            player: edge.player,
            head: self.partner(side, edge.head),
        };
        (image.tail != NONE && graphs[side.other()].contains(image)).then_some(image)
    }

    /// Whether `edge`, of the graph on `side`, is kept.
    #[inline]
    pub fn keeps(&self, graphs: [&Graph; 2], side: Side, edge: Edge) -> bool {
        self.counterpart(graphs, side, edge).is_some()
    }

    /// The edges of the graph on `side` that are not kept, heaviest first.
    pub fn lost_edges(
        &self,
        graphs: [&Graph; 2],
        side: Side,
    ) -> impl DoubleEndedIterator<Item = Edge> {
        let edges = graphs[side].edges().iter().copied();
        edges.filter(move |&edge| !self.keeps(graphs, side, edge))
    }

    /// Pairs only the sources and the ends of the kept edges. The cost is the same.
    pub fn without_idle_pairs(&self, graphs: [&Graph; 2]) -> Alignment {
        let mut busy = Alignment::new(graphs);
        for &edge in graphs[Side::First].edges() {
            if let Some(image) = self.counterpart(graphs, Side::First, edge) {
                busy.join(edge.tail, image.tail);
                busy.join(edge.head, image.head);
            }
        }
        busy
    }
}
