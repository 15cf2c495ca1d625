//! Which of two graphs is meant.

use std::ops::{Index, IndexMut};

/// One of the two games that are measured. It indexes an array with an entry for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    /// G, whose edges are removed.
    First,
    /// H, whose edges are added.
    Second,
}

impl Side {
    /// The first, then the second. The public interface numbers them 0 and 1.
    pub const BOTH: [Side; 2] = [Side::First, Side::Second];

    /// The other graph.
    #[inline]
    pub fn other(self) -> Side {
        match self {
            Side::First => Side::Second,
            Side::Second => Side::First,
        }
    }
}

impl<T> Index<Side> for [T; 2] {
    type Output = T;

    #[inline]
    fn index(&self, side: Side) -> &T {
        &self[side as usize]
    }
}

impl<T> IndexMut<Side> for [T; 2] {
    #[inline]
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self[side as usize]
    }
}
