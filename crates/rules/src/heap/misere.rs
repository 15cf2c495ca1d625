//! The misère values of heaps.
//!
//! In misère play whoever cannot move wins. The canonical form of a heap is that of the set of its
//! options, each of which is a sum of smaller heaps (Conway, *On Numbers and Games*, chapter 12).

use rustc_hash::FxHashMap;
use upstar_values::Misere;

use super::HeapRules;

/// The misère canonical forms of a heap game, as far as they have been asked for.
#[derive(Default)]
pub struct MisereHeaps {
    /// The value of each heap, from heap 0.
    values: Vec<Misere>,
    /// The sums that have been worked out.
    sums: FxHashMap<(Misere, Misere), Misere>,
}

impl MisereHeaps {
    /// The value of the sum of `heaps`. The rules must be the same at every call.
    pub fn value(&mut self, rules: &HeapRules, heaps: &[u64]) -> Misere {
        while heaps.iter().any(|&heap| heap >= self.values.len() as u64) {
            let mut options = Vec::new();
            rules.moves(self.values.len() as u64, |left| {
                options.push(self.sum(left));
            });
            self.values.push(Misere::new(options));
        }
        self.sum(heaps)
    }

    fn sum(&mut self, heaps: &[u64]) -> Misere {
        let mut sum = Misere::heap(0);
        for &heap in heaps {
            sum = sum.plus(self.values[heap as usize], &mut self.sums);
        }
        sum
    }
}
