//! Games on grids and strips, held as one set of bits for each kind of piece.

mod bits;
mod frame;
mod symmetry;

use std::sync::{Arc, Mutex};

pub(crate) use bits::Bits;
use bits::Wide;
use frame::Frame;
pub(crate) use frame::{DIAGONAL, EAST, Geometry, SOUTH, STRAIGHT, Step, WEST, flood, regions};
use rustc_hash::FxHashMap;
pub(crate) use symmetry::Symmetry;
use upstar_values::{Player, limits};

use crate::family::Kind;
use crate::logic::{Encoded, Logic};
use crate::{Argument, Grid, Layout, Misread, Pieces, Ruleset, Sign, Solver, lock};

/// A board of a game with `N` layers.
pub(crate) type Layers<F, const N: usize> = [<F as Geometry>::Bits; N];

/// The rules of a game on a grid. The methods mean what those of [`Ruleset`] do.
pub(crate) trait BoardGame<const N: usize>: Clone + Send + Sync + 'static {
    const PIECES: Pieces;
    /// The piece of each layer. A cell with any other is as good as off the board.
    const LAYERS: [char; N];
    const SYMMETRY: Symmetry;
    const IS_IMPARTIAL: bool = false;
    const MAY_LOOP: bool = false;
    /// A search for the winner replaces a part of at most this many cells by its value.
    const SMALL: u32 = 12;

    fn moves<F: Geometry>(
        &self,
        frame: &F,
        board: Layers<F, N>,
        player: Player,
        visit: &mut impl FnMut(Layers<F, N>),
    );

    /// Gives `visit` the cells of each part.
    fn split<F: Geometry>(
        &self,
        _frame: &F,
        _board: Layers<F, N>,
        visit: &mut impl FnMut(F::Bits),
    ) {
        visit(!F::Bits::NONE);
    }

    fn bounds<F: Geometry>(&self, _frame: &F, _board: Layers<F, N>) -> Option<[i32; 2]> {
        None
    }

    /// By default, the difference in the numbers of moves, and their total.
    fn promise<F: Geometry>(&self, frame: &F, board: Layers<F, N>) -> (i32, i32) {
        let [left, right] = Player::each(|player| {
            let mut count = 0;
            self.moves(frame, board, player, &mut |_| count += 1);
            count
        });
        (4 * (left - right), left + right)
    }

    /// Why this cannot be a position.
    fn objection(&self, _grid: &Grid) -> Option<&'static str> {
        None
    }

    /// A board from arguments other than text, a grid or a size.
    fn read(&self, _arguments: &[Argument]) -> Option<Result<Grid, Misread>> {
        None
    }
}

struct Framed<G, F, const N: usize> {
    game: G,
    frame: F,
}

impl<G: BoardGame<N>, F: Geometry, const N: usize> Ruleset for Framed<G, F, N> {
    type Position = Board<F::Bits, N>;

    #[inline]
    fn options(
        &self,
        board: &Self::Position,
        player: Player,
        visit: &mut impl FnMut(Self::Position),
    ) {
        self.game
            .moves(&self.frame, board.0, player, &mut |option| {
                visit(Board(option))
            });
    }

    #[inline]
    fn split(&self, board: Self::Position, visit: &mut impl FnMut(Self::Position)) {
        self.game.split(&self.frame, board.0, &mut |cells| {
            let mut part = board;
            part.0.iter_mut().for_each(|layer| *layer = *layer & cells);
            visit(part);
        });
    }

    #[inline]
    fn normalize(&self, board: Self::Position) -> (Self::Position, Sign) {
        let (layers, sign) = symmetry::normalize(&self.frame, G::SYMMETRY, board.0);
        (Board(layers), sign)
    }

    fn is_impartial(&self) -> bool {
        G::IS_IMPARTIAL
    }

    fn must_end(&self) -> bool {
        !G::MAY_LOOP
    }

    #[inline]
    fn is_small(&self, board: &Self::Position) -> bool {
        board
            .0
            .iter()
            .fold(F::Bits::NONE, |all, &layer| all | layer)
            .count()
            <= G::SMALL
    }

    #[inline]
    fn bounds(&self, board: &Self::Position) -> Option<[i32; 2]> {
        self.game.bounds(&self.frame, board.0)
    }

    #[inline]
    fn promise(&self, board: &Self::Position) -> (i32, i32) {
        self.game.promise(&self.frame, board.0)
    }
}

/// An array would hash its length, and its words as bytes.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Board<B, const N: usize>([B; N]);

impl<B: Bits, const N: usize> std::hash::Hash for Board<B, N> {
    #[inline]
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.0.iter().for_each(|layer| layer.hash(state));
    }
}

impl<G: BoardGame<N>, F: Geometry, const N: usize> Framed<G, F, N> {
    /// Each cell of `grid`, by its place there and as a set.
    fn cells(&self, grid: &Grid) -> impl Iterator<Item = (usize, F::Bits)> + use<G, F, N> {
        let (columns, stride) = (grid.columns(), self.frame.stride());
        (0..grid.rows()).flat_map(move |row| {
            (0..columns).map(move |column| {
                (
                    row * columns + column,
                    F::Bits::cell(row as u32 * stride + column as u32),
                )
            })
        })
    }

    fn pieces() -> [u8; N] {
        G::LAYERS.map(|layer| {
            G::PIECES
                .letters()
                .bytes()
                .position(|piece| piece == layer as u8)
                .expect("each layer is a piece") as u8
        })
    }
}

impl<G: BoardGame<N>, F: Geometry, const N: usize> Encoded for Framed<G, F, N> {
    const IS_SEARCHED: bool = F::Bits::WIDTH <= 256;
    const MAY_LOOP: bool = G::MAY_LOOP;

    fn encode(&self, layout: &Layout) -> Self::Position {
        let grid = layout.grid();
        let layer = |piece| {
            self.cells(grid)
                .filter(|cell| grid.cells()[cell.0] == piece)
                .fold(F::Bits::NONE, |all, cell| all | cell.1)
        };
        Board(Self::pieces().map(layer))
    }

    fn decode(&self, board: Self::Position, whole: &Layout, is_part: bool) -> Layout {
        let (mut grid, pieces, mut present) = (whole.grid().clone(), Self::pieces(), Vec::new());
        let wall = (0..)
            .find(|piece| !pieces.contains(piece))
            .expect("there are few pieces");
        for (place, cell) in self.cells(whole.grid()) {
            let layer = board.0.iter().position(|&layer| (layer & cell).any());
            grid.cells_mut()[place] = layer.map_or(wall, |layer| pieces[layer]);
            present.extend(layer.map(|_| place));
        }
        Layout::Grid(if is_part {
            grid.cropped(&present, wall)
        } else {
            grid
        })
    }
}

/// A board game, with a solver for each frame that has been needed.
pub(crate) struct Boards<G, const N: usize> {
    game: G,
    /// By the width of the set of bits, and the stride.
    solvers: Mutex<FxHashMap<(u32, u32), Arc<dyn Logic>>>,
}

impl<G: BoardGame<N>, const N: usize> Boards<G, N> {
    pub fn kind(game: G) -> Result<Box<dyn Kind>, Misread> {
        Ok(Box::new(Boards {
            game,
            solvers: Mutex::default(),
        }))
    }

    fn solver<B: Bits, const SQUARE: bool>(&self, stride: u32) -> Arc<dyn Logic> {
        Arc::new(Solver::new(Framed {
            game: self.game.clone(),
            frame: Frame::<B, SQUARE>::new(stride),
        }))
    }
}

/// The board that text, a grid or a size gives. A strip has one row, even if it has no cell.
pub(crate) fn read_grid(pieces: Pieces, arguments: &[Argument]) -> Option<Result<Grid, Misread>> {
    let is_strip = matches!(pieces, Pieces::Strip(_));
    let empty = |rows: &Argument, columns: &Argument| {
        Ok(Grid::filled(
            rows.size()? as usize,
            columns.size()? as usize,
            0,
        ))
    };
    let grid = match arguments {
        [Argument::Text(text)] => Grid::parse(text, pieces.letters()),
        [Argument::Grid(grid)] => Ok(grid.clone()),
        [length @ Argument::Integer(_)] if is_strip => empty(&Argument::Integer(1), length),
        [rows @ Argument::Integer(_), columns @ Argument::Integer(_)] => empty(rows, columns),
        _ => return None,
    };
    Some(grid.and_then(|grid| {
        match grid {
            _ if grid.cells().is_empty() => Ok(Grid::filled(is_strip.into(), 0, 0)),
            _ if is_strip && grid.rows() > 1 => Err(Misread::new("a strip has one row")),

            _ if grid
                .cells()
                .iter()
                .any(|&cell| usize::from(cell) >= pieces.letters().len()) =>
            {
                Err(Misread::new(format!(
                    "each cell must be from 0 to {}",
                    pieces.letters().len() - 1
                )))
            }
            _ => check_size(&grid).map(|()| grid),
        }
    }))
}

/// Refuses a board that the widest set of bits cannot hold.
pub(crate) fn check_size(grid: &Grid) -> Result<(), Misread> {
    if grid.cells().len() > limits::BOARD_CELLS {
        return Err(Misread::new(format!(
            "the board passes the limit of {} cells",
            limits::BOARD_CELLS
        )));
    }
    Ok(())
}

impl<G: BoardGame<N>, const N: usize> Kind for Boards<G, N> {
    fn pieces(&self) -> Pieces {
        G::PIECES
    }

    fn read(&self, arguments: &[Argument]) -> Option<Result<Layout, Misread>> {
        Some(
            self.game
                .read(arguments)
                .or_else(|| read_grid(G::PIECES, arguments))?
                .map(Layout::Grid),
        )
    }

    fn check(&self, layout: &Layout) -> Result<(), Misread> {
        self.game
            .objection(layout.grid())
            .map_or(Ok(()), |cause| Err(Misread::new(cause)))
    }

    fn logic(&self, layouts: &[&Layout]) -> Arc<dyn Logic> {
        let most = |size: fn(&Grid) -> usize| {
            layouts
                .iter()
                .map(|layout| size(layout.grid()) as u32)
                .max()
                .unwrap_or(0)
                .max(1)
        };
        let (rows, columns) = (most(Grid::rows), most(Grid::columns));
        let width = [64, 256]
            .into_iter()
            .find(|&width| rows * columns <= width)
            .unwrap_or(limits::BOARD_CELLS as u32);
        // Boards of about one size share a frame, and so what is known of their parts.
        let is_square = rows <= 8 && columns <= 8 && !matches!(G::PIECES, Pieces::Strip(_));
        let stride = if is_square {
            8
        } else {
            (width / rows.next_power_of_two()).max(columns)
        };
        let new = || match width {
            64 if is_square => self.solver::<u64, true>(stride),
            64 => self.solver::<u64, false>(stride),
            256 => self.solver::<Wide<4>, false>(stride),
            _ => self.solver::<Wide<{ limits::BOARD_CELLS / 64 }>, false>(stride),
        };
        lock(&self.solvers)
            .entry((width, stride))
            .or_insert_with(new)
            .clone()
    }

    fn is_impartial(&self) -> bool {
        G::IS_IMPARTIAL
    }

    fn reflections(&self) -> Vec<[bool; 3]> {
        if G::SYMMETRY.mirrors {
            crate::family::reflections(G::SYMMETRY.transposed == Some(Sign::Plus))
        } else {
            Vec::new()
        }
    }

    fn forget(&self) {
        lock(&self.solvers).clear();
    }
}
