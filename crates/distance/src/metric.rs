//! The ways to price an alignment.

use std::fmt;

use crate::tally::Tally;

/// What an alignment of two graphs costs. The distance is the least cost of any alignment.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Metric {
    /// Each edge that is removed or added costs its weight in its own game.
    /// This does not obey the triangle inequality.
    #[default]
    Wd,
    /// As `Wd`, and each kept edge costs the difference of its two weights. This is a metric.
    WdL1,
}

impl Metric {
    /// What keeping an edge saves, against removing it at weight `a` and adding it at weight `b`.
    #[inline]
    pub(crate) fn saving<T: Copy + PartialOrd + std::ops::Add<Output = T>>(self, a: T, b: T) -> T {
        match self {
            Metric::Wd => a + b,
            Metric::WdL1 if a < b => a + a,
            Metric::WdL1 => b + b,
        }
    }

    /// Adds the cost of keeping an edge whose depths in the two games are `a` and `b`.
    pub(crate) fn charge_kept(self, tally: &mut Tally, a: u32, b: u32) {
        if self == Metric::WdL1 {
            tally.add(a.min(b), 1);
            tally.add(a.max(b), -1);
        }
    }
}

impl fmt::Display for Metric {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Metric::Wd => "wd",
            Metric::WdL1 => "wd-l1",
        })
    }
}
