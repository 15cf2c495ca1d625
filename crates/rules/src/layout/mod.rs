//! Positions as plain data, which can be read, printed and drawn without knowing their rules.

mod grid;
mod network;
mod network_text;

pub use grid::Grid;
pub(crate) use network::GROUND;
pub use network::{Link, Network};

/// What is on the table.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Layout {
    /// A board or a strip.
    Grid(Grid),
    /// A board, and Left's lead in prisoners.
    Scored(Grid, i64),
    /// A graph.
    Network(Network),
    /// The sizes of heaps, or of the sides of rectangles.
    Numbers(Vec<u64>),
}

impl Layout {
    /// The board or strip, if it has one.
    pub fn as_grid(&self) -> Option<&Grid> {
        if let Layout::Grid(grid) | Layout::Scored(grid, _) = self {
            Some(grid)
        } else {
            None
        }
    }

    pub(crate) fn grid(&self) -> &Grid {
        self.as_grid().expect("a ruleset has one kind of layout")
    }

    pub(crate) fn network(&self) -> &Network {
        if let Layout::Network(network) = self {
            network
        } else {
            unreachable!("a ruleset has one kind of layout")
        }
    }

    pub(crate) fn numbers(&self) -> &[u64] {
        if let Layout::Numbers(numbers) = self {
            numbers
        } else {
            unreachable!("a ruleset has one kind of layout")
        }
    }
}
