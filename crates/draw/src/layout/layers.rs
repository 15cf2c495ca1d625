//! A graph whose edges each join one layer to the next. Its vertices are called *slots*.

use std::ops::{Index, IndexMut};

/// The sweeps stop once they have visited about this many edges.
const EFFORT: usize = 1_500_000;

/// One of the two layers next to a slot's own.
#[derive(Clone, Copy)]
pub(super) enum Side {
    Above,
    Below,
}

impl Side {
    pub const BOTH: [Side; 2] = [Side::Above, Side::Below];
}

impl<T> Index<Side> for [T; 2] {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        &self[side as usize]
    }
}

impl<T> IndexMut<Side> for [T; 2] {
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self[side as usize]
    }
}

#[derive(Default)]
pub(super) struct Layers {
    /// The slots of each layer, from left to right.
    pub rows: Vec<Vec<usize>>,
    /// The layer of each slot.
    pub levels: Vec<usize>,
    /// The width of each slot.
    pub widths: Vec<f64>,
    /// Each slot's neighbours on each side.
    pub links: Vec<[Vec<usize>; 2]>,
}

impl Layers {
    /// Adds a slot at the right of a layer, and gives its number.
    pub fn add_slot(&mut self, layer: usize, width: f64) -> usize {
        let slot = self.widths.len();
        if self.rows.len() <= layer {
            self.rows.resize(layer + 1, Vec::new());
        }
        self.rows[layer].push(slot);
        self.levels.push(layer);
        self.widths.push(width);
        self.links.push(Default::default());
        slot
    }

    pub fn join(&mut self, upper: usize, lower: usize) {
        self.links[upper][Side::Below].push(lower);
        self.links[lower][Side::Above].push(upper);
    }

    /// How many sweeps a graph of this size can afford, up to `most`.
    pub fn sweep_count(&self, most: usize) -> usize {
        (EFFORT / self.widths.len().max(1)).clamp(2, most)
    }

    /// The layers in the order of a sweep. Even rounds go down, and odd ones go up.
    pub fn sweep(&self, round: usize) -> Vec<usize> {
        let mut layers: Vec<usize> = (0..self.rows.len()).collect();
        if round % 2 == 1 {
            layers.reverse();
        }
        layers
    }
}

/// The mean of the `places` of `slots`, if there are any.
pub(super) fn mean(slots: &[usize], places: &[f64]) -> Option<f64> {
    if slots.is_empty() {
        return None;
    }
    let total: f64 = slots.iter().map(|&slot| places[slot]).sum();
    Some(total / slots.len() as f64)
}
