//! The periodicity theorem of Guy and Smith.
//!
//! Let a move take at most k and leave at most t heaps. If G(n + p) = G(n) for n₀ ≤ n < t·n₀ + (t - 1)·p + k, with
//! n₀ ≥ 1, then it holds for every n ≥ n₀: the largest heap that a move leaves is always at least n₀.

use super::HeapRules;

/// From heap `preperiod` on, the values repeat every `period` heaps. Both are least.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Period {
    /// The length of the part that repeats.
    pub period: usize,
    /// The number of values before it, counting heap 0.
    pub preperiod: usize,
}

impl Period {
    /// The period that `values`, from heap 0, prove. Any period is a multiple of the least, which is proved as soon.
    pub(super) fn proved_by(values: &[u32], rules: &HeapRules) -> Option<Period> {
        let ((heaps, take), count) = (rules.reach()?, values.len());
        let from_end = |place: usize| values[count - 1 - place];
        // The Z-algorithm, backwards: for how long the end of the sequence agrees with itself at each shift.
        let (mut agreements, mut start, mut end) = (vec![0u32], 0, 0);
        for period in 1..=count / heaps {
            let mut length = if period < end {
                (agreements[period - start] as usize).min(end - period)
            } else {
                0
            };
            while period + length < count && from_end(length) == from_end(period + length) {
                length += 1;
            }
            agreements.push(length as u32);
            if period + length > end {
                (start, end) = (period, period + length);
            }
            let preperiod = count - period - length;
            if heaps * (preperiod.max(1) + period) + take <= count {
                return Some(Period { period, preperiod });
            }
        }
        None
    }

    /// The least heap that has the same value as `heap` by this period.
    pub fn reduce(self, heap: u64) -> usize {
        heap.checked_sub(self.preperiod as u64)
            .map_or(heap as usize, |past| {
                self.preperiod + (past % self.period as u64) as usize
            })
    }
}
