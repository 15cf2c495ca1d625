//! A measured distance, with its witness.

use std::fmt;

use upstar_values::{Budget, Dyadic};

use crate::alignment::{Alignment, Instance};
use crate::{Edit, Graph, Metric, solver};

/// Proved bounds on the distance between two graphs, and an alignment that costs the upper one.
#[derive(Clone)]
pub struct Distance<'a> {
    instance: Instance<'a>,
    lower: Dyadic,
    upper: Dyadic,
    alignment: Alignment,
}

impl<'a> Distance<'a> {
    /// Measures the distance from `g` to `h`, on all the threads of the current rayon pool.
    ///
    /// The bounds meet unless `budget` runs out or the graphs are too large to search.
    pub fn between(g: &'a Graph, h: &'a Graph, metric: Metric, budget: &Budget) -> Distance<'a> {
        let instance = Instance {
            graphs: [g, h],
            metric,
        };
        let solver::Bounds {
            lower,
            upper,
            alignment,
        } = solver::solve(instance, budget);
        Distance {
            instance,
            lower,
            upper,
            alignment,
        }
    }

    /// The measure that was used.
    pub fn metric(&self) -> Metric {
        self.instance.metric
    }

    /// The two graphs.
    pub fn graphs(&self) -> [&'a Graph; 2] {
        self.instance.graphs
    }

    /// The distance is at least this.
    pub fn lower(&self) -> &Dyadic {
        &self.lower
    }

    /// The distance is at most this.
    pub fn upper(&self) -> &Dyadic {
        &self.upper
    }

    /// The distance, if the bounds meet.
    pub fn exact(&self) -> Option<&Dyadic> {
        (self.lower == self.upper).then_some(&self.upper)
    }

    /// The paired vertices, of the first graph and of the second. The sources come first.
    pub fn alignment(&self) -> impl Iterator<Item = (u32, u32)> {
        self.alignment.pairs()
    }

    /// The alignment that costs the upper bound.
    pub(crate) fn pairing(&self) -> &Alignment {
        &self.alignment
    }

    /// The edits that turn the first graph into the second, in the order in which to make them.
    /// Their costs add up to the upper bound.
    pub fn edits(&self) -> impl Iterator<Item = Edit> {
        self.instance.edits(&self.alignment)
    }
}

/// `3/16`, or `between 1/8 and 3/16` if the bounds do not meet.
impl fmt::Display for Distance<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.exact() {
            Some(distance) => write!(f, "{distance}"),
            None => write!(f, "between {} and {}", self.lower, self.upper),
        }
    }
}

impl fmt::Debug for Distance<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {self}", self.metric())
    }
}
