//! Exact arithmetic on the weights (1/2)^depth, and on their finite and periodic sums.

mod fraction;
mod tally;
mod weight;

pub use fraction::Fraction;
pub(crate) use tally::Tally;
pub(crate) use weight::{ceil_scaled, depth_of};
