//! The steps of an edit sequence, at their live prices.

use upstar_values::{Dyadic, Player};

use crate::alignment::EditKind;

/// A vertex during an edit sequence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Place {
    /// A vertex of the first graph (0), or one of the second (1) that has no partner.
    Of(usize, u32),
    /// A vertex that is in neither graph.
    Temporary(u32),
}

/// One edit, at its live price.
#[derive(Clone, Debug)]
pub struct LiveEdit {
    /// Whether the edge is removed or added.
    pub kind: EditKind,
    /// The edge's colour.
    pub player: Player,
    /// Its tail and its head.
    pub ends: [Place; 2],
    /// (1/2)^depth of the tail at that moment.
    pub cost: Dyadic,
}
