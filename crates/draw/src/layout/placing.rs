//! Placing the slots of ordered layers, so that edges are short and straight.
//!
//! To put a layer as near its wanted places as its order allows, in least squares, is isotonic
//! regression. Pooling adjacent violators solves that exactly.

use upstar_values::budget;

use super::layers::{Layers, Side, mean};

/// The least room between two slots.
const GAP: f64 = 7.0;
/// Two edges that have nothing written on them need less.
const EDGE_GAP: f64 = 4.5;

/// Slots that are packed together, and so are shifted alike.
struct Pool {
    /// The sum of the shifts that they want.
    total: f64,
    count: usize,
}

impl Pool {
    fn shift(&self) -> f64 {
        self.total / self.count as f64
    }
}

impl Layers {
    /// The least distance between the centres of two slots in a layer.
    fn spacing(&self, slot: usize, other: usize) -> f64 {
        let widths = self.widths[slot].midpoint(self.widths[other]);
        if widths == 0.0 {
            EDGE_GAP
        } else {
            widths + GAP
        }
    }

    /// The centre of each slot.
    pub fn centres(&self) -> Vec<f64> {
        let mut centres = vec![0.0; self.widths.len()];
        for round in 0..self.sweep_count(40) {
            for layer in self.sweep(round) {
                budget::tick_by(self.rows[layer].len() as u32);
                self.place_row(&self.rows[layer], round == 0, &mut centres);
            }
        }
        centres
    }

    /// Puts the slots of `row` as near their neighbours as they can be. In the first sweep, those
    /// below have not been placed.
    fn place_row(&self, row: &[usize], is_first_sweep: bool, centres: &mut [f64]) {
        let mut pools: Vec<Pool> = Vec::new();
        // A slot's offset is where it would be if the whole row were packed from 0.
        let mut offsets = Vec::new();
        let mut offset = 0.0;
        for (place, &slot) in row.iter().enumerate() {
            let wanted = match Side::BOTH.map(|side| mean(&self.links[slot][side], centres)) {
                [Some(above), Some(below)] if !is_first_sweep => above.midpoint(below),
                [Some(only), _] | [None, Some(only)] => only,
                [None, None] => centres[slot],
            };
            if place > 0 {
                offset += self.spacing(row[place - 1], slot);
            }
            offsets.push(offset);
            let mut pool = Pool {
                total: wanted - offset,
                count: 1,
            };
            while let Some(last) = pools.pop_if(|last| last.shift() > pool.shift()) {
                pool.total += last.total;
                pool.count += last.count;
            }
            pools.push(pool);
        }
        let shifts = pools
            .iter()
            .flat_map(|pool| std::iter::repeat_n(pool.shift(), pool.count));
        for (place, shift) in shifts.enumerate() {
            centres[row[place]] = offsets[place] + shift;
        }
    }

    /// Moves the slots of each long edge into as few straight runs as their neighbours leave room
    /// for.
    pub fn straighten(&self, centres: &mut [f64], chains: &[&[usize]]) {
        let mut beside = vec![Beside::default(); centres.len()];
        for pair in self.rows.iter().flat_map(|row| row.windows(2)) {
            beside[pair[0]].right = Some(pair[1]);
            beside[pair[1]].left = Some(pair[0]);
        }
        for _ in 0..self.sweep_count(8) {
            for mut chain in chains.iter().copied() {
                budget::tick_by(chain.len() as u32);
                while !chain.is_empty() {
                    let length = self.straighten_run(centres, chain, &beside);
                    chain = &chain[length..];
                }
            }
        }
    }

    /// Lines up as many slots from the start of `chain` as have room at one centre, and counts
    /// them.
    fn straighten_run(&self, centres: &mut [f64], chain: &[usize], beside: &[Beside]) -> usize {
        let mut least = f64::MIN;
        let mut most = f64::MAX;
        let mut length = 0;
        for &slot in chain {
            let reach = |other: usize| self.spacing(slot, other) - 0.01;
            let Beside { left, right } = beside[slot];
            let low = left.map_or(least, |left| least.max(centres[left] + reach(left)));
            let high = right.map_or(most, |right| most.min(centres[right] - reach(right)));
            if low > high && length > 0 {
                break;
            }
            least = low;
            most = high;
            length += 1;
        }
        let run = &chain[..length];
        let centre = mean(run, centres).unwrap_or_default().max(least).min(most);
        for &slot in run {
            centres[slot] = centre;
        }
        length
    }
}

/// The slots next to one in its own layer.
#[derive(Clone, Copy, Default)]
struct Beside {
    left: Option<usize>,
    right: Option<usize>,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn children_are_packed_with_their_parent_above_the_middle_one() {
        let mut layers = Layers::default();
        let parent = layers.add_slot(0, 10.0);
        for _ in 0..3 {
            let child = layers.add_slot(1, 10.0);
            layers.join(parent, child);
        }
        let centres = layers.centres();
        for (child, step) in [(1, -1.0), (2, 0.0), (3, 1.0)] {
            assert!((centres[child] - centres[parent] - step * (10.0 + GAP)).abs() < 1e-9);
        }
    }
}
