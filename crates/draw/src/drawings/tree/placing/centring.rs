//! Centring the positions that several moves reach.

use upstar_values::budget;

use super::{GAP, Placement};

impl Placement {
    /// Slides each node that several moves reach towards the middle of where they come from. What
    /// hangs from it goes along, as far as the rest leaves room.
    pub(super) fn centre_shared_nodes(&mut self) {
        let mut sources = vec![Vec::new(); self.routes.len()];
        for route in self.routes.iter().flatten() {
            if let [.., source, node] = route[..] {
                sources[node].push(source);
            }
        }
        let mut order: Vec<usize> = (0..self.slots.len()).collect();
        order.sort_by(|&a, &b| self.across[a].total_cmp(&self.across[b]));
        order.sort_by_key(|&slot| self.slots[slot].row);
        for &node in order.iter().chain(order.iter().rev()) {
            let Some(sources @ [_, _, ..]) = sources.get(node).map(Vec::as_slice) else {
                continue;
            };
            budget::tick_by(order.len() as u32);
            let mut is_moved = vec![false; order.len()];
            let mut waiting = vec![node];
            while let Some(slot) = waiting.pop() {
                is_moved[slot] = true;
                waiting.extend(self.slots[slot].below.iter().map(|&(_, lower)| lower));
            }
            let total: f64 = sources.iter().map(|&source| self.across[source]).sum();
            let mut shift = total / sources.len() as f64 - self.across[node];
            for (&a, &b) in order.iter().zip(&order[1..]) {
                let [left, right] = [&self.slots[a], &self.slots[b]];
                let least = left.size[0].midpoint(right.size[0]) + GAP;
                let room = (self.across[b] - self.across[a] - least).max(0.0);
                match (is_moved[a], is_moved[b]) {
                    (true, false) if left.row == right.row => shift = shift.min(room),
                    (false, true) if left.row == right.row => shift = shift.max(-room),
                    _ => {}
                }
            }
            for slot in (0..order.len()).filter(|&slot| is_moved[slot]) {
                self.across[slot] += shift;
            }
        }
    }
}
