//! Exact sums of edge weights: Σ count(d)·(1/2)^d over the depths d.

use upstar_values::{Dyadic, IBig};

/// How many times each weight (1/2)^depth is counted.
#[derive(Default)]
pub(crate) struct Tally {
    counts: Vec<i64>,
}

impl Tally {
    /// Counts the weight of `depth` so many more times. The `count` may be negative.
    pub fn add(&mut self, depth: u32, count: i64) {
        let depth = depth as usize;
        if self.counts.len() <= depth {
            self.counts.resize(depth + 1, 0);
        }
        self.counts[depth] += count;
    }

    /// The sum of all that was counted.
    pub fn total(&self) -> Dyadic {
        let deepest = self.counts.len().saturating_sub(1);
        Dyadic::new(as_binary(&self.counts), deepest)
    }
}

/// The number with these binary digits, most significant first. A digit may be any integer.
/// Splitting the digits in half keeps the time near linear.
fn as_binary(digits: &[i64]) -> IBig {
    if digits.len() <= 64 {
        let mut value = 0i128;
        for &digit in digits {
            value = 2 * value + i128::from(digit);
        }
        return value.into();
    }
    let (high, low) = digits.split_at(digits.len() / 2);
    (as_binary(high) << low.len()) + as_binary(low)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_total_is_the_sum_of_the_terms() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut tally = Tally::default();
        let mut sum = Dyadic::ZERO;
        for _ in 0..200 {
            let depth = rng.u32(..300);
            let count = rng.i64(-9..=9);
            tally.add(depth, count);
            sum = &sum + &Dyadic::new(count, depth as usize);
            assert_eq!(tally.total(), sum);
        }
    }
}
