//! Nim sequences, by the sparse-space method (*Winning Ways*, chapter 4).
//!
//! A mask gives each value a parity. In many games nearly every heap has the same parity, once the parity of its size
//! is allowed for. Two such common heaps add up to a known parity, so values of the other parity come only from splits
//! with a rare heap, which are few. The remaining splits are tried only until the mex is settled. Any mask is sound.

use upstar_values::{Limit, budget, limits};

use super::{HeapRules, Period};

/// Below this many heaps the mask is not chosen, nor a period looked for.
const FIRST_REVIEW: usize = 32;

/// The Grundy values of a heap game, as far as they have been asked for.
pub struct NimSequence {
    rules: HeapRules,
    values: Vec<u32>,
    period: Option<Period>,
    next_review: usize,
    /// A power of two above every value.
    bound: usize,
    mask: u32,
    /// 1 if the parity of a heap's size counts, which needs all splits to take amounts of one parity.
    size_weight: u32,
    split_parity: Option<u32>,
    rare: Vec<u32>,
    /// For each value, the last heap that was seen to have it as an option.
    seen: Vec<u32>,
    /// For each total, the values of its splits in two. Only moves that leave three heaps need them.
    pairs: Vec<Vec<u32>>,
}

impl NimSequence {
    /// With only heap 0 computed.
    pub fn new(rules: HeapRules) -> NimSequence {
        let reach = rules.reach().map_or(FIRST_REVIEW, |(_, take)| take) as u64;
        let parities: Vec<u32> = rules
            .takes(reach)
            .inspect(|_| budget::tick())
            .filter(|(_, digit)| digit.leaves(2))
            .map(|(take, _)| take as u32 & 1)
            .collect();
        let is_uniform = rules.takes(reach + 2).all(|(take, _)| take <= reach)
            && parities.windows(2).all(|two| two[0] == two[1]);
        NimSequence {
            split_parity: parities.first().copied().filter(|_| is_uniform),
            rules,
            values: vec![0],
            period: None,
            next_review: FIRST_REVIEW,
            bound: 2,
            mask: 0,
            size_weight: 0,
            rare: Vec::new(),
            seen: vec![0; 4],
            pairs: Vec::new(),
        }
    }

    /// The Grundy value of one heap.
    pub fn value(&mut self, heap: u64) -> u64 {
        if self.rules.is_nim() {
            return heap;
        }
        self.extend_to(heap);
        self.values[self
            .period
            .map_or(heap as usize, |period| period.reduce(heap))]
        .into()
    }

    /// The period, if the heaps up to `largest` prove it.
    pub fn period(&mut self, largest: u64) -> Option<Period> {
        let (heaps, take) = self.rules.reach()?;
        self.extend_to(largest);
        self.period = self
            .period
            .or_else(|| Period::proved_by(&self.values, &self.rules));
        self.period.filter(|found| {
            (heaps * (found.preperiod.max(1) + found.period) + take - 1) as u64 <= largest
        })
    }

    fn extend_to(&mut self, heap: u64) {
        while self.period.is_none() && self.values.len() as u64 <= heap {
            if self.values.len() > limits::HEAP {
                budget::halt(Limit::Heap);
            }
            let value = self.next_value();
            if self.is_rare(self.values.len(), value) {
                self.rare.push(self.values.len() as u32);
            }
            self.values.push(value);
            self.bound = self.bound.max((value as usize + 1).next_power_of_two());
            self.seen.resize(2 * self.bound, 0);
            if self.values.len() >= self.next_review {
                self.review();
            }
        }
    }

    /// The parity of the sum of two common heaps that are left from `heap`.
    fn common_sum_parity(&self, heap: usize) -> u32 {
        self.size_weight & (heap as u32 ^ self.split_parity.unwrap_or(0))
    }

    fn is_rare(&self, heap: usize, value: u32) -> bool {
        (value & self.mask).count_ones() & 1 == self.common_sum_parity(heap)
    }

    /// Looks for a period, and picks the mask with the fewest rare heaps by a Walsh–Hadamard transform.
    fn review(&mut self) {
        // The search for a period, and the list of rare heaps, may each take as much room as the values.
        budget::reserve(2 * size_of_val(&self.values[..]));
        self.next_review = self.values.len() + self.values.len() / 4;
        self.period = Period::proved_by(&self.values, &self.rules);
        let mut best = (i64::MAX, 0, 0);
        for size_weight in 0..=u32::from(self.split_parity.is_some()) {
            self.size_weight = size_weight;
            let mut excess = vec![0i64; self.bound];
            for (heap, &value) in self.values.iter().enumerate() {
                excess[value as usize] += 1 - 2 * i64::from(self.common_sum_parity(heap));
            }
            for bit in (0..self.bound.ilog2()).map(|bit| 1 << bit) {
                for low in (0..self.bound).filter(|low| low & bit == 0) {
                    (excess[low], excess[low | bit]) = (
                        excess[low] + excess[low | bit],
                        excess[low] - excess[low | bit],
                    );
                }
            }
            best = excess
                .into_iter()
                .zip(0..)
                .map(|(excess, mask)| (excess, size_weight, mask))
                .fold(best, Ord::min);
        }
        (_, self.size_weight, self.mask) = best;
        self.rare = (1..self.values.len())
            .filter(|&heap| self.is_rare(heap, self.values[heap]))
            .map(|heap| heap as u32)
            .collect();
    }

    fn next_value(&mut self) -> u32 {
        let heap = self.values.len();
        let parity = self.common_sum_parity(heap);
        let NimSequence {
            rules,
            values,
            rare,
            seen,
            pairs,
            mask,
            ..
        } = self;
        let stamp = heap as u32;
        // The totals to split in two, each with its largest smaller part.
        let mut splits = smallvec::SmallVec::<[(usize, usize); 4]>::new();
        for (take, digit) in rules.takes(heap as u64) {
            budget::tick();
            let rest = heap - take as usize;
            if digit.leaves(u32::from(rest > 0)) {
                seen[values[rest] as usize] = stamp;
            }
            if digit.leaves(2) && rest > 1 {
                splits.push((rest, (rest - usize::from(digit.unequal)) / 2));
                let parts = rare
                    .iter()
                    .map(|&part| part as usize)
                    .take_while(|&part| part < rest);
                for part in parts.filter(|part| !digit.unequal || 2 * part != rest) {
                    seen[(values[part] ^ values[rest - part]) as usize] = stamp;
                }
            }
            if digit.leaves(3) {
                triples(values, pairs, rest, digit.unequal, |value| {
                    seen[value as usize] = stamp
                });
            }
        }
        let is_settled =
            |value: u32| splits.is_empty() || (value & *mask).count_ones() & 1 != parity;
        let limit = seen.len() as u32 - 1;
        let ceiling = (0..limit)
            .find(|&value| seen[value as usize] != stamp && is_settled(value))
            .unwrap_or(limit);
        let mut missing = seen[..ceiling as usize]
            .iter()
            .filter(|&&last| last != stamp)
            .count();
        for &(rest, half) in &splits {
            budget::tick_by(half.min(1 << 10) as u32 / 16);
            for part in 1..=half {
                if missing == 0 {
                    return ceiling;
                }
                let value = values[part] ^ values[rest - part];
                missing -= usize::from(
                    (std::mem::replace(&mut seen[value as usize], stamp) != stamp)
                        & (value < ceiling),
                );
            }
        }
        (0..ceiling)
            .find(|&value| seen[value as usize] != stamp)
            .unwrap_or(ceiling)
    }
}

/// Gives `visit` the value of each split of `total` in three.
fn triples(
    values: &[u32],
    pairs: &mut Vec<Vec<u32>>,
    total: usize,
    unequal: bool,
    mut visit: impl FnMut(u32),
) {
    while pairs.len() < total {
        let sum = pairs.len();
        let mut sums: Vec<u32> = (1..=sum / 2)
            .map(|part| values[part] ^ values[sum - part])
            .collect();
        sums.sort_unstable();
        sums.dedup();
        sums.shrink_to_fit();
        pairs.push(sums);
    }
    for first in 1..=total / 3 {
        budget::tick();
        let rest = total - first;
        if unequal {
            (first + 1..rest.div_ceil(2))
                .for_each(|part| visit(values[first] ^ values[part] ^ values[rest - part]));
        } else {
            pairs[rest]
                .iter()
                .for_each(|pair| visit(values[first] ^ pair));
        }
    }
}
