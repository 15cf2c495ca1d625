//! Exact sums of edge weights.

use upstar_values::{Dyadic, IBig};

/// How many times each weight (1/2)^depth is counted.
#[derive(Default)]
pub(crate) struct Tally(Vec<i64>);

impl Tally {
    pub fn add(&mut self, depth: u32, count: i64) {
        if self.0.len() <= depth as usize {
            self.0.resize(depth as usize + 1, 0);
        }
        self.0[depth as usize] += count;
    }

    pub fn total(&self) -> Dyadic {
        Dyadic::new(as_binary(&self.0), self.0.len().saturating_sub(1))
    }
}

/// The number with these binary digits, most significant first. Halving keeps the time near linear.
fn as_binary(digits: &[i64]) -> IBig {
    if digits.len() <= 64 {
        return digits
            .iter()
            .fold(0i128, |value, &digit| 2 * value + i128::from(digit))
            .into();
    }
    let (high, low) = digits.split_at(digits.len() / 2);
    (as_binary(high) << low.len()) + as_binary(low)
}
