//! The two ways to price an alignment.
//!
//! Definition 3.1 of Burke, Fisher and Tennenhouse, *Mind the Gap*, prices an edit by its depth.
//! wd takes each edge's depth in its own game, as the paper's examples do. wd-l1 also charges a
//! kept edge the difference of its two weights, which restores the triangle inequality.

use std::fmt;
use std::ops::Add;

use crate::exact::Tally;

/// What an alignment of two graphs costs. The distance is the least cost of any alignment.
///
/// ```
/// # mod upstar { pub use upstar_distance::*; pub use upstar_values::*; }
/// use upstar::{Budget, Distance, Game, Graph, Metric};
///
/// let [g, h] = [Game::UP, Game::nimber(2)].map(Graph::new);
/// let wd = Distance::between(&g, &h, Metric::Wd, &Budget::default());
/// let wd_l1 = Distance::between(&g, &h, Metric::WdL1, &Budget::default());
/// assert!(wd.upper() <= wd_l1.lower());
/// assert_eq!(Metric::default().to_string(), "wd");
/// ```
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
    pub(crate) fn saving<T: Copy + PartialOrd + Add<Output = T>>(self, a: T, b: T) -> T {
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
