//! Ordering each layer so that few edges cross.
//!
//! Two edges between the same layers cross if their upper ends and their lower ends are in opposite
//! orders. The barycentre rule sorts a layer by the mean places of each slot's neighbours.

use upstar_values::budget;

use super::layers::{Layers, Side, mean};

/// Counts of the numbers from 1 up, with quick sums (Fenwick, 1994).
struct FenwickTree(Vec<usize>);

impl FenwickTree {
    fn new(largest: usize) -> FenwickTree {
        FenwickTree(vec![0; largest + 1])
    }

    fn insert(&mut self, mut number: usize) {
        while number < self.0.len() {
            self.0[number] += 1;
            number += number & number.wrapping_neg();
        }
    }

    fn count_below(&self, number: usize) -> usize {
        let mut count = 0;
        let mut node = number - 1;
        while node > 0 {
            count += self.0[node];
            node &= node - 1;
        }
        count
    }
}

/// Records the place of each slot of `row` in it.
fn record_places(row: &[usize], places: &mut [f64]) {
    for (place, &slot) in row.iter().enumerate() {
        places[slot] = place as f64;
    }
}

impl Layers {
    /// The number of pairs of edges that cross.
    fn crossings(&self, places: &[f64]) -> usize {
        let mut count = 0;
        for pair in self.rows.windows(2) {
            let length = pair[1].len();
            let from_right = |head: usize| length - places[head] as usize;
            let mut earlier = FenwickTree::new(length);
            for &slot in &pair[0] {
                let heads = &self.links[slot][Side::Below];
                for &head in heads {
                    count += earlier.count_below(from_right(head));
                }
                for &head in heads {
                    earlier.insert(from_right(head));
                }
            }
        }
        count
    }

    /// Exchanges neighbours in a layer wherever that uncrosses edges.
    fn transpose(&mut self, layer: usize, places: &mut [f64]) {
        for place in 1..self.rows[layer].len() {
            let left = self.rows[layer][place - 1];
            let right = self.rows[layer][place];
            let mut saved = 0;
            for side in Side::BOTH {
                for &ours in &self.links[left][side] {
                    for &theirs in &self.links[right][side] {
                        saved += places[ours].total_cmp(&places[theirs]) as i64;
                    }
                }
            }
            if saved > 0 {
                self.rows[layer].swap(place - 1, place);
                places.swap(left, right);
            }
        }
    }

    /// Sorts a layer by the mean place of each slot's neighbours on one side.
    fn sort_by_barycentre(&mut self, layer: usize, side: Side, places: &mut [f64]) {
        let barycentre =
            |slot: usize| mean(&self.links[slot][side], places).unwrap_or(places[slot]);
        let mut keyed: Vec<(f64, usize)> = self.rows[layer]
            .iter()
            .map(|&slot| (barycentre(slot), slot))
            .collect();
        keyed.sort_by(|(a, _), (b, _)| a.total_cmp(b));
        self.rows[layer] = keyed.into_iter().map(|(_, slot)| slot).collect();
        record_places(&self.rows[layer], places);
    }

    /// Sorts the layers, down and up again, and keeps the best order.
    pub fn untangle(&mut self) {
        let mut places = vec![0.0; self.widths.len()];
        for row in &self.rows {
            record_places(row, &mut places);
        }
        let mut fewest = self.crossings(&places);
        let mut best = self.rows.clone();
        let sweeps = self.sweep_count(24);
        for round in 0..sweeps {
            if fewest == 0 {
                break;
            }
            let layers = self.sweep(round);
            let passed = Side::BOTH[round % 2];
            for &layer in &layers {
                budget::tick_by(self.rows[layer].len() as u32);
                self.sort_by_barycentre(layer, passed, &mut places);
            }
            // A graph that can afford only a few sweeps cannot afford this.
            if sweeps > 8 {
                for &layer in &layers {
                    self.transpose(layer, &mut places);
                }
            }
            let crossings = self.crossings(&places);
            if crossings < fewest {
                fewest = crossings;
                best = self.rows.clone();
            }
        }
        self.rows = best;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn two_layers(width: usize, edges: impl IntoIterator<Item = [usize; 2]>) -> Layers {
        let mut layers = Layers::default();
        for slot in 0..2 * width {
            layers.add_slot(slot / width, 1.0);
        }
        for [upper, lower] in edges {
            layers.join(upper, width + lower);
        }
        layers
    }

    fn crossings(layers: &Layers) -> usize {
        let mut places = vec![0.0; layers.widths.len()];
        for row in &layers.rows {
            record_places(row, &mut places);
        }
        layers.crossings(&places)
    }

    #[test]
    fn a_complete_bipartite_graph_has_a_crossing_for_each_two_pairs() {
        let layers = two_layers(5, (0..25).map(|edge| [edge / 5, edge % 5]));
        assert_eq!(crossings(&layers), 10 * 10);
    }

    #[test]
    fn a_matching_crosses_once_for_each_inversion_until_it_is_untangled() {
        let mut layers = two_layers(4, [[0, 2], [1, 3], [2, 1], [3, 0]]);
        assert_eq!(crossings(&layers), 5);
        layers.untangle();
        assert_eq!(crossings(&layers), 0);
    }
}
