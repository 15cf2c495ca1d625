//! The cost of an alignment, and the edits that make up that cost.
//!
//! The cost is the weight in D(G) of the removed edges, plus the weight in D(H) of the added ones,
//! plus what the [`Metric`] charges for the kept ones. Every upper bound on wd comes from here.

use upstar_values::Dyadic;

use super::{Alignment, Edit, EditKind, Metric};
use crate::exact::Tally;
use crate::graph::{Edge, Graph, Side};

/// Two graphs and a way to price their alignments.
#[derive(Clone, Copy)]
pub(crate) struct Instance<'a> {
    pub graphs: [&'a Graph; 2],
    pub metric: Metric,
}

impl Instance<'_> {
    /// The depth of the lightest edge of either graph.
    pub fn deepest_edge(&self) -> u32 {
        let [g, h] = self.graphs;
        g.deepest_edge().max(h.deepest_edge())
    }

    /// What `alignment` costs.
    pub fn cost(&self, alignment: &Alignment) -> Dyadic {
        let [g, h] = self.graphs;
        let mut tally = Tally::default();
        for &edge in g.edges() {
            let depth = g.depth(edge.tail);
            match alignment.counterpart(self.graphs, Side::First, edge) {
                Some(image) => self
                    .metric
                    .charge_kept(&mut tally, depth, h.depth(image.tail)),
                None => tally.add(depth, 1),
            }
        }
        for edge in alignment.lost_edges(self.graphs, Side::Second) {
            tally.add(h.depth(edge.tail), 1);
        }
        tally.total()
    }

    /// Gives the removals deepest first, then the changes of weight, and then the additions
    /// shallowest first. In this order each edit's tail has, at that moment, the depth that it has
    /// in its own game.
    pub fn edits(self, alignment: &Alignment) -> impl Iterator<Item = Edit> {
        let lost = move |side: Side, kind: EditKind| {
            let edges = alignment.lost_edges(self.graphs, side);
            edges.map(move |edge| Edit {
                kind,
                edge,
                cost: self.graphs[side].weight(edge),
            })
        };
        let removals = lost(Side::First, EditKind::Remove).rev();
        let edges = self.graphs[Side::First].edges().iter();
        let changes = edges.filter_map(move |&edge| self.reweighing(alignment, edge));
        let additions = lost(Side::Second, EditKind::Add);
        removals.chain(changes).chain(additions)
    }

    /// The edit that an edge of the first graph needs if it is kept, and pays for a new weight.
    fn reweighing(&self, alignment: &Alignment, edge: Edge) -> Option<Edit> {
        if self.metric != Metric::WdL1 {
            return None;
        }
        let [g, h] = self.graphs;
        let image = alignment.counterpart(self.graphs, Side::First, edge)?;
        let cost = (&g.weight(edge) - &h.weight(image)).abs();
        if cost.is_zero() {
            return None;
        }
        Some(Edit {
            kind: EditKind::Reweigh,
            edge,
            cost,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::graph::samples;

    #[test]
    fn the_edits_of_any_alignment_add_up_to_its_cost() {
        let mut rng = fastrand::Rng::with_seed(2);
        for [g, h] in &samples::random_pairs(100, 8) {
            let graphs = [g, h];
            let mut images: Vec<u32> = h.vertices().skip(1).collect();
            rng.shuffle(&mut images);
            let mut alignment = Alignment::new(graphs);
            for (u, v) in g.vertices().skip(1).zip(images) {
                alignment.join(u, v);
            }
            for metric in [Metric::Wd, Metric::WdL1] {
                let instance = Instance { graphs, metric };
                let total: Dyadic = instance.edits(&alignment).map(|edit| edit.cost).sum();
                assert_eq!(instance.cost(&alignment), total);
                assert_eq!(instance.cost(&alignment.without_idle_pairs(graphs)), total);
            }
        }
    }
}
