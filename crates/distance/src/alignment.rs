//! Alignments: one-to-one pairings of some vertices of two graphs, source with source.

use upstar_values::Dyadic;

use crate::tally::Tally;
use crate::{Edge, Graph, Metric};

/// Stands for a missing number: of a partner, a pair, a constraint.
pub(crate) const NONE: u32 = u32::MAX;

/// Two graphs and a way to price their alignments.
#[derive(Clone, Copy)]
pub(crate) struct Instance<'a> {
    pub graphs: [&'a Graph; 2],
    pub metric: Metric,
}

/// For each graph, each vertex's partner in the other, or [`NONE`].
#[derive(Clone, Debug)]
pub(crate) struct Alignment(pub [Vec<u32>; 2]);

/// What an edit does to its edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum EditKind {
    /// Removes an edge of the first graph.
    Remove,
    /// Keeps an edge of the first graph, at another depth. Only [`Metric::WdL1`] charges for this.
    Reweigh,
    /// Adds an edge of the second graph.
    Add,
}

/// One step in turning the first graph into the second.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Edit {
    /// What is done.
    pub kind: EditKind,
    /// The edge: of the second graph if it is added, and otherwise of the first.
    pub edge: Edge,
    /// What the step costs.
    pub cost: Dyadic,
}

impl Alignment {
    /// Pairs only the sources.
    pub fn new(graphs: [&Graph; 2]) -> Alignment {
        let mut alignment = Alignment::empty(graphs);
        alignment.join(0, 0);
        alignment
    }

    pub fn empty(graphs: [&Graph; 2]) -> Alignment {
        Alignment(graphs.map(|graph| vec![NONE; graph.vertex_count()]))
    }

    #[inline]
    pub fn partner(&self, side: usize, vertex: u32) -> u32 {
        self.0[side][vertex as usize]
    }

    pub fn is_free(&self, side: usize, vertex: u32) -> bool {
        self.partner(side, vertex) == NONE
    }

    /// Records that `u` and `v` are partners. Either may be [`NONE`].
    #[inline]
    pub fn join(&mut self, u: u32, v: u32) {
        for (partners, (vertex, partner)) in self.0.iter_mut().zip([(u, v), (v, u)]) {
            if let Some(slot) = partners.get_mut(vertex as usize) {
                *slot = partner;
            }
        }
    }

    pub fn flipped(self) -> Alignment {
        let [first, second] = self.0;
        Alignment([second, first])
    }

    pub fn pairs(&self) -> impl Iterator<Item = (u32, u32)> {
        (0..)
            .zip(self.0[0].iter().copied())
            .filter(|&(_, partner)| partner != NONE)
    }

    /// The edge of the other graph that keeps `edge`, if there is one.
    #[inline]
    pub fn counterpart(&self, graphs: [&Graph; 2], side: usize, edge: Edge) -> Option<Edge> {
        let image = Edge {
            tail: self.partner(side, edge.tail),
            head: self.partner(side, edge.head),
            ..edge
        };
        (image.tail != NONE && graphs[1 - side].contains(image)).then_some(image)
    }
}

impl Instance<'_> {
    pub fn cost(&self, alignment: &Alignment) -> Dyadic {
        let mut tally = Tally::default();
        for (side, graph) in self.graphs.into_iter().enumerate() {
            for &edge in graph.edges() {
                match alignment.counterpart(self.graphs, side, edge) {
                    None => tally.add(graph.depth(edge.tail), 1),
                    Some(image) if side == 0 => {
                        self.metric.charge_kept(
                            &mut tally,
                            graph.depth(edge.tail),
                            self.graphs[1].depth(image.tail),
                        );
                    }
                    Some(_) => {}
                }
            }
        }
        tally.total()
    }

    /// The pairs that keep some edge, and the sources. The cost is the same.
    pub fn without_idle_pairs(&self, alignment: &Alignment) -> Alignment {
        let mut busy = Alignment::new(self.graphs);
        for &edge in self.graphs[0].edges() {
            if let Some(image) = alignment.counterpart(self.graphs, 0, edge) {
                busy.join(edge.tail, image.tail);
                busy.join(edge.head, image.head);
            }
        }
        busy
    }

    /// Removals deepest first, then additions shallowest first. In this order each edit's tail has,
    /// at that moment, the depth that it has in its own game.
    pub fn edits(self, alignment: &Alignment) -> impl Iterator<Item = Edit> {
        let [g, h] = self.graphs;
        let lost = move |side: usize, kind| {
            let graph = self.graphs[side];
            let edges = graph
                .edges()
                .iter()
                .filter(move |&&edge| alignment.counterpart([g, h], side, edge).is_none());
            edges.map(move |&edge| Edit {
                kind,
                edge,
                cost: graph.weight(edge),
            })
        };
        let reweighed = g
            .edges()
            .iter()
            .filter(move |_| self.metric == Metric::WdL1)
            .filter_map(move |&edge| {
                let cost =
                    (&g.weight(edge) - &h.weight(alignment.counterpart([g, h], 0, edge)?)).abs();
                (!cost.is_zero()).then_some(Edit {
                    kind: EditKind::Reweigh,
                    edge,
                    cost,
                })
            });
        lost(0, EditKind::Remove)
            .rev()
            .chain(reweighed)
            .chain(lost(1, EditKind::Add))
    }
}
