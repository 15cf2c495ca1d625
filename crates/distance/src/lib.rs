//! How far apart games are: their graphs, alignments of the graphs, and the least cost of one.
//!
//! The distance is from Burke, Fisher and Tennenhouse, *Mind the Gap* (arXiv:2601.10574).
//! This crate is internal to Upstar. Programs should depend on `upstar`, whose interface is stable.

mod alignment;

mod distance;
mod edit_distance;
mod followers;
mod fraction;
mod graph;
mod interval;
mod live;
mod loopy;
mod measure;
mod metric;
mod resolution;
mod solver;
mod step;
mod subject;
mod tally;

pub use alignment::{Edit, EditKind};

pub use distance::Distance;
pub use edit_distance::EditDistance;
pub use followers::{FollowerDifference, Unshared};
pub use fraction::Fraction;
pub use graph::{Edge, Graph};
pub use interval::{Amount, Interval};
pub use live::{LiveDistance, LiveEdit, Place};
pub use loopy::counting::shortest_paths;
pub use loopy::{Agreement, LoopyDistance, SharedTail, Tail, TreeClasses, Unfolding};
pub use measure::{Evidence, Measure, Undefined};
pub use metric::Metric;
pub use resolution::Resolution;
pub use step::Step;
pub use subject::Subject;
