//! The questions that users ask.

mod approximation;
mod collection;
pub mod files;
mod sequence;
mod small_graphs;

pub use approximation::Approximation;
pub use collection::{Nearest, Neighbour, Pairs, TimedMeasure, Unmeasured};
pub use sequence::{Fit, Trend, Verdict};
pub use small_graphs::small_graphs;
