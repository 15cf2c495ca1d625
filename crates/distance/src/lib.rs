//! How far apart games are: their graphs, alignments of the graphs, and the least cost of one.
//!
//! The distance is from Burke, Fisher and Tennenhouse, *Mind the Gap* (arXiv:2601.10574).
//! This crate is internal to Upstar. Programs should depend on `upstar`, whose interface is stable.

mod alignment;
mod approximation;
mod census;
mod distance;
mod followers;
mod fraction;
mod graph;
mod loopy;
mod metric;
mod resolution;
mod sequence;
mod solver;
mod tally;

pub use alignment::{Edit, EditKind};
pub use approximation::Approximation;
pub use census::small_graphs;
pub use distance::Distance;
pub use followers::{FollowerDifference, Unshared};
pub use fraction::Fraction;
pub use graph::{Edge, Graph};
pub use loopy::{Agreement, LoopyDistance, SharedTail, Tail, Unfolding};
pub use metric::Metric;
pub use resolution::Resolution;
pub use sequence::{Fit, Step, Trend, Verdict};
