//! How far apart games are: their graphs, alignments of the graphs, and the least cost of one.
//!
//! The distance is from Burke, Fisher and Tennenhouse, *Mind the Gap* (arXiv:2601.10574).
//! This crate is internal to Upstar. Programs should depend on `upstar`, whose interface is stable.

mod alignment;
mod distance;
mod graph;
mod metric;
mod solver;
mod tally;

pub use alignment::{Edit, EditKind};
pub use distance::Distance;
pub use graph::{Edge, Graph};
pub use metric::Metric;
