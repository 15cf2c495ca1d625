//! Weights as machine integers, although they may run from 1 to 2^-1000 and beyond.
//!
//! Only the cost that is still undecided matters, and it must stay under the *slack*, which is the
//! best known cost less what is settled. So weights far above the slack are capped, and those far
//! below it are rounded down to 0. Both only lower a cost, so a lower bound at any scale is a true
//! one.

use upstar_values::{Dyadic, IBig};

use crate::alignment::Metric;
use crate::exact::{ceil_scaled, depth_of};

/// The slack is about 2^this units. With [`FRACTION_BITS`] and 2^23 edges, sums fit an `i64`.
/// The unit tests use a narrow window, so that small graphs are rescaled too.
const WINDOW_BITS: i64 = if cfg!(test) { 4 } else { 26 };
/// Multipliers are multiples of 2^-this of a unit.
const FRACTION_BITS: usize = 10;
pub(super) const UNIT: i64 = 1 << FRACTION_BITS;

#[derive(Clone)]
pub(super) struct Scale {
    /// The cost that every alignment under consideration pays.
    settled: Dyadic,
    /// A unit is the weight of this depth.
    unit_depth: u32,
    /// Weights of this depth or less are capped.
    cap_depth: u32,
    /// Whether no undecided weight was rounded down.
    pub is_exact: bool,
    /// Any alignment that beats the best does so by this many units.
    pub stride: u8,
}

impl Scale {
    /// The scale for undecided edges down to depth `deepest`, or `None` if `settled` leaves no
    /// slack.
    pub fn new(settled: Dyadic, best: &Dyadic, deepest: u32) -> Option<Scale> {
        if *best <= settled {
            return None;
        }
        let slack_depth = depth_of(&(best - &settled));
        let unit_depth = (slack_depth + WINDOW_BITS).clamp(0, deepest.into());
        let cap_depth = (slack_depth - 2).clamp(0, unit_depth);
        Some(Scale {
            settled,
            unit_depth: unit_depth as u32,
            cap_depth: cap_depth as u32,
            is_exact: unit_depth == deepest.into(),
            stride: 1,
        })
    }

    /// Whether this scale sees much lighter edges than `other`, or all of them.
    pub fn is_finer_than(&self, other: &Scale) -> bool {
        (self.is_exact && !other.is_exact)
            || self.unit_depth >= other.unit_depth + WINDOW_BITS as u32 / 4
    }

    /// The weight of an edge at `depth`, in fractions of a unit.
    pub fn weight(&self, depth: u32) -> i64 {
        match self.unit_depth.checked_sub(depth.max(self.cap_depth)) {
            Some(bits) => 1 << (bits as usize + FRACTION_BITS),
            None => 0,
        }
    }

    /// An upper bound on what keeping an edge saves, if its depths are `a` and `b`.
    pub fn saving(&self, metric: Metric, a: u32, b: u32) -> i64 {
        // Under wd-l1 unequal depths cost at least half the greater weight, even if both weights
        // are capped.
        let least_charge = if metric == Metric::WdL1 && a != b {
            self.weight(a.min(b) + 1)
        } else {
            0
        };
        let ours = self.weight(a);
        let theirs = self.weight(b);
        let rounding = if a.max(b) > self.unit_depth { UNIT } else { 0 };
        (metric.saving(ours, theirs) + rounding).min(ours + theirs - least_charge)
    }

    /// The greatest undecided cost, in fractions of a unit, that would beat `best`.
    pub fn allowance(&self, best: &Dyadic) -> i64 {
        let units = ceil_scaled(&self.slack(best), self.unit_depth as usize) - self.stride;
        i64::try_from(units.max(IBig::NEG_ONE) << FRACTION_BITS).unwrap_or(i64::MAX / 2)
    }

    /// The part of `best` that is not settled.
    pub fn slack(&self, best: &Dyadic) -> Dyadic {
        best - &self.settled
    }

    /// The part of `cost` that is not settled, in fractions of a unit, rounded down.
    pub fn undecided(&self, cost: &Dyadic) -> i64 {
        let fractions = self
            .slack(cost)
            .floor_scaled(self.unit_depth as usize + FRACTION_BITS);
        i64::try_from(fractions).unwrap_or(0).max(0)
    }

    /// The whole cost that a bound on the undecided cost proves. Undecided costs are whole units,
    /// so the bound is rounded up.
    pub fn lower_bound(&self, undecided: i64) -> Dyadic {
        let units = -(-undecided.max(0) >> FRACTION_BITS);
        &self.settled + &Dyadic::new(units, self.unit_depth as usize)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scaling_never_raises_a_weight_and_keeps_those_near_the_slack() {
        let scale = Scale::new(Dyadic::ZERO, &Dyadic::new(1, 1000), 2000).unwrap();
        for depth in 990..1040 {
            let scaled = scale.lower_bound(scale.weight(depth));
            let weight = Dyadic::new(1, depth as usize);
            assert!(scaled <= weight);
            assert!(scaled == weight || !(998..=1004).contains(&depth));
        }
    }

    #[test]
    fn there_is_no_scale_without_slack() {
        assert!(Scale::new(Dyadic::from(1), &Dyadic::from(1), 5).is_none());
    }
}
