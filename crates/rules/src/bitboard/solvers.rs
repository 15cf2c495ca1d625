//! Choosing the narrowest frame that holds a board, and keeping a solver for each.

use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;
use upstar_values::limits;

use super::bits::Wide;
use super::frame::Frame;
use super::framed::Framed;
use super::{Bits, BoardGame};
use crate::family::{Argument, Definition, LayoutSolver, Reading, read_grid};
use crate::layout::{Layout, Pieces, Reflection};
use crate::lock::lock;
use crate::misread::Misread;
use crate::ruleset::Sign;
use crate::solver::Solver;

/// The definition of a board game, with a solver for each frame that has been needed.
pub(crate) struct BoardSolvers<G, const N: usize> {
    game: G,
    solvers: Mutex<FxHashMap<FrameSize, Arc<dyn LayoutSolver>>>,
}

#[derive(PartialEq, Eq, Hash)]
struct FrameSize {
    /// The number of bits in a layer.
    width: u32,
    stride: u32,
}

impl<G: BoardGame<N>, const N: usize> BoardSolvers<G, N> {
    /// The definition of `game`, as a family's `build` gives it.
    pub fn build(game: G) -> Result<Box<dyn Definition>, Misread> {
        Ok(Box::new(BoardSolvers {
            game,
            solvers: Mutex::default(),
        }))
    }

    fn new_solver<B: Bits, const SQUARE: bool>(&self, stride: u32) -> Arc<dyn LayoutSolver> {
        Arc::new(Solver::new(Framed {
            game: self.game.clone(),
            frame: Frame::<B, SQUARE>::new(stride),
        }))
    }
}

impl<G: BoardGame<N>, const N: usize> Definition for BoardSolvers<G, N> {
    fn pieces(&self) -> Pieces {
        G::PIECES
    }

    fn read(&self, arguments: &[Argument]) -> Reading<Layout> {
        let grid = self
            .game
            .read(arguments)
            .or_else(|| read_grid(G::PIECES, arguments))?;
        Some(grid.map(Layout::Grid))
    }

    fn check(&self, layout: &Layout) -> Result<(), Misread> {
        match self.game.objection(layout.grid()) {
            Some(cause) => Err(Misread::new(cause)),
            None => Ok(()),
        }
    }

    fn solver(&self, layouts: &[&Layout]) -> Arc<dyn LayoutSolver> {
        let mut rows = 1u32;
        let mut columns = 1u32;
        for layout in layouts {
            rows = rows.max(layout.grid().rows() as u32);
            columns = columns.max(layout.grid().columns() as u32);
        }
        let width = match rows * columns {
            ..=64 => 64,
            65..=256 => 256,
            _ => limits::BOARD_CELLS as u32,
        };
        // Boards of about one size share a frame, and so what is known of their parts.
        let is_square = rows <= 8 && columns <= 8 && !matches!(G::PIECES, Pieces::Strip(_));
        let stride = if is_square {
            8
        } else {
            (width / rows.next_power_of_two()).max(columns)
        };
        let new_solver = || match width {
            64 if is_square => self.new_solver::<u64, true>(stride),
            64 => self.new_solver::<u64, false>(stride),
            256 => self.new_solver::<Wide<4>, false>(stride),
            _ => self.new_solver::<Wide<{ limits::BOARD_CELLS / 64 }>, false>(stride),
        };
        lock(&self.solvers)
            .entry(FrameSize { width, stride })
            .or_insert_with(new_solver)
            .clone()
    }

    fn is_impartial(&self) -> bool {
        G::IS_IMPARTIAL
    }

    fn reflections(&self) -> Vec<Reflection> {
        if G::SYMMETRY.mirrors {
            Reflection::all(G::SYMMETRY.transposed == Some(Sign::Plus))
        } else {
            Vec::new()
        }
    }

    fn forget(&self) {
        lock(&self.solvers).clear();
    }
}
