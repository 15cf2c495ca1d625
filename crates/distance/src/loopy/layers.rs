//! Sequences of layers, in which each layer is a finite set that the one before decides.
//! There are finitely many such sets, so the layers repeat, and their weight is a geometric series.

use std::hash::Hash;

use rustc_hash::FxHashMap;
use upstar_values::{Limit, budget, limits};

use crate::exact::{Fraction, Tally};

/// What leaves one layer.
pub(super) struct Successor<T> {
    /// The next layer, in any order and perhaps with repeats.
    pub next: Vec<T>,
    /// The number of edges from this layer.
    pub edges: usize,
}

/// The layers up to the first repeat.
pub(super) struct Layers<T> {
    pub layers: Vec<Vec<T>>,
    /// The number of edges from each layer.
    edges: Vec<usize>,
    /// The place of the layer that follows the last.
    pub lead: usize,
}

impl<T: Clone + Ord + Hash> Layers<T> {
    /// Follows `step` from the `first` layer until a layer repeats.
    pub fn new(first: Vec<T>, step: impl Fn(&[T]) -> Successor<T>) -> Layers<T> {
        let mut places = FxHashMap::default();
        let mut layers = Vec::new();
        let mut edges = Vec::new();
        let mut size = 0;
        let mut layer = first;
        loop {
            layer.sort_unstable();
            layer.dedup();
            if let Some(lead) = places.insert(layer.clone(), layers.len()) {
                return Layers {
                    layers,
                    edges,
                    lead,
                };
            }
            budget::check();
            size += layer.len();
            if size > limits::GRAPH_EDGES {
                budget::halt(Limit::GraphEdges);
            }
            let successor = step(&layer);
            layers.push(layer);
            edges.push(successor.edges);
            layer = successor.next;
        }
    }

    /// How many layers repeat.
    pub fn period(&self) -> usize {
        self.layers.len() - self.lead
    }

    /// The weight of the edges of the whole endless sequence, if its first layer is at `depth`.
    pub fn weight(&self, depth: u32) -> Fraction {
        let mut once = Tally::default();
        let mut repeated = Tally::default();
        for (place, &edges) in self.edges.iter().enumerate() {
            let tally = if place < self.lead {
                &mut once
            } else {
                &mut repeated
            };
            tally.add(depth + place as u32, edges as i64);
        }
        Fraction::from(&once.total()) + Fraction::series(&repeated.total(), self.period())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_weight_is_the_lead_and_a_geometric_series() {
        // The layers are 0, 1, 2, 1, 2, …, and layer n has n + 1 edges.
        let layers = Layers::new(vec![0], |layer: &[usize]| Successor {
            next: vec![layer[0] % 2 + 1],
            edges: layer[0] + 1,
        });
        assert_eq!([layers.lead, layers.period()], [1, 2]);
        // 1 + (2/2 + 3/4)·4/3 = 10/3.
        assert_eq!(layers.weight(0).to_string(), "10/3");
    }
}
