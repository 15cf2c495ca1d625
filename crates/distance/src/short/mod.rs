//! The distances between short games, other than wd-live. docs/mathematics/measures.md compares
//! them.

mod distance;
mod edit_distance;
mod followers;
mod resolution;

pub use distance::Distance;
pub use edit_distance::EditDistance;
pub(crate) use followers::{Birthdays, birthdays};
pub use followers::{FollowerDifference, Unshared};
pub use resolution::Resolution;
