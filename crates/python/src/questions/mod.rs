//! The questions of `upstar::study`. Each function converts its arguments, calls one, and lays out
//! the answer as the fields of a class in the package. The package has the defaults and the
//! docstrings.

pub mod distances;
pub mod kos;
pub mod limit;
pub mod nim_arithmetic;
pub mod pictures;
pub mod play;
pub mod search;
pub mod sequences;
pub mod trees;
pub mod xiangqi;

use upstar::study::Shard;

use crate::failure::{Failure, Fallible};

/// Part `index` of `count`, where the first is 1.
fn shard((index, count): (u32, u32)) -> Fallible<Shard> {
    Shard::new(index, count)
        .ok_or_else(|| Failure::new(format!("there is no shard {index} of {count}")))
}
