//! Fox and Geese (*Winning Ways*, chapter 20).
//!
//! Left moves a goose one step diagonally towards the first row, and Right moves the fox one step
//! diagonally in any direction, always to an empty cell. Nothing is captured. The fox can go back
//! and forth, so the game is loopy.

use upstar_values::Player;

use super::animals::{Animals, EMPTY, FOX, GOOSE};
use crate::bitboard::{Bits, BoardGame, BoardSolvers, DIAGONAL, Geometry, Layers, Symmetry};
use crate::family::{Argument, Definition, Family, Legend, Look, Meaning, Reading, check_size};
use crate::layout::{Grid, Pieces};
use crate::misread::Misread;

pub static FOX_AND_GEESE: Family = Family {
    path: "grid.FoxAndGeese",
    parameters: &[],
    rules: "Left moves a goose one step diagonally towards row 1, and Right moves the fox one step \
        diagonally any way. A fox that has got past the geese is `off`.",
    syntax: "The set of the geese's (row,column), then the fox's, and then the numbers of rows and \
        of columns unless they are 8. Or a board, where `g` is a goose, `f` the fox, `.` empty and \
        `#` blocked.",
    example: ["FoxAndGeese({(2,6),(3,3),(3,5),(3,7)},(2,8))", "4over"],
    fields: &["geese", "fox"],
    field_values: Some(|layout| Animals::found(layout.grid(), |row| row + 1).fields()),
    build: |_| with_range(1),
    legend: Legend::of_letters(&[
        Meaning::left('g', "goose", Look::Lettered),
        Meaning::right('f', "fox", Look::Lettered),
    ]),
    ..Family::PLAIN
};

/// The game in which the fox may slide as many as `range` cells.
pub(super) fn with_range(range: u32) -> Result<Box<dyn Definition>, Misread> {
    BoardSolvers::build(FoxAndGeese { range })
}

#[derive(Clone)]
struct FoxAndGeese {
    range: u32,
}

/// The board with these animals on it. It has 8 rows and 8 columns unless `size` gives both.
fn placed(geese: &[Argument], fox: &Argument, size: &[Argument]) -> Result<Grid, Misread> {
    let mut grid = match size {
        [rows, columns] => Grid::filled(rows.size()? as usize, columns.size()? as usize, EMPTY),
        _ => Grid::filled(8, 8, EMPTY),
    };
    check_size(&grid)?;
    for goose in geese {
        put(&mut grid, goose, GOOSE)?;
    }
    put(&mut grid, fox, FOX)?;
    Ok(grid)
}

/// Puts `animal` at `coordinates`, which count from 1.
fn put(grid: &mut Grid, coordinates: &Argument, animal: u8) -> Result<(), Misread> {
    if let &Argument::Pair(row @ 1.., column @ 1..) = coordinates
        && let Some(place) = grid.place(row - 1, column - 1)
        && grid.cells()[place] == EMPTY
    {
        grid.cells_mut()[place] = animal;
        return Ok(());
    }
    Err(Misread::new(format!(
        "{coordinates} is not a free cell of the board"
    )))
}

impl BoardGame<3> for FoxAndGeese {
    const PIECES: Pieces = Pieces::Grid(".gf#");
    const LAYERS: [char; 3] = ['g', 'f', '.'];
    const MAY_LOOP: bool = true;
    const SYMMETRY: Symmetry = Symmetry {
        mirrors: false,
        transposed: None,
        colours: &[],
    };

    fn moves<F: Geometry>(
        &self,
        frame: &F,
        [geese, fox, empty]: Layers<F, 3>,
        player: Player,
        visit: &mut impl FnMut(Layers<F, 3>),
    ) {
        if player == Player::Left {
            for &step in &DIAGONAL[..2] {
                for to in (frame.step(geese, step) & empty).cells() {
                    let changed = to | frame.back(to, step);
                    visit([geese ^ changed, fox, empty ^ changed]);
                }
            }
            return;
        }
        for step in DIAGONAL {
            let mut to = fox;
            for _ in 0..self.range {
                to = frame.step(to, step) & empty;
                if !to.any() {
                    break;
                }
                visit([geese, to, empty ^ fox ^ to]);
            }
        }
    }

    /// No goose enters the last row that has one. A fox with two cells there or beyond can pass for
    /// ever, so nothing else counts.
    fn split<F: Geometry>(
        &self,
        frame: &F,
        [geese, fox, empty]: Layers<F, 3>,
        visit: &mut impl FnMut(F::Bits),
    ) {
        let last_row = geese.length().saturating_sub(1) / frame.stride();
        let beyond = !F::Bits::below(last_row * frame.stride());
        let mut reached = F::Bits::NONE;
        for step in DIAGONAL {
            reached = reached | frame.step(fox & beyond, step);
        }
        let refuge = reached & empty & beyond;
        if refuge.any() {
            visit(fox | refuge.lowest());
        } else {
            visit(!F::Bits::NONE);
        }
    }

    fn objection(&self, grid: &Grid) -> Option<&'static str> {
        let foxes = grid.cells().iter().filter(|&&cell| cell == FOX).count();
        (foxes != 1).then_some("the board needs one fox")
    }

    fn read(&self, arguments: &[Argument]) -> Reading<Grid> {
        match arguments {
            [Argument::List(geese), fox, size @ ..] if matches!(size.len(), 0 | 2) => {
                Some(placed(geese, fox, size))
            }
            _ => None,
        }
    }
}
