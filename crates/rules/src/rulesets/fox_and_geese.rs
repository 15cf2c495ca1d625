//! Fox and Geese.

use upstar_values::Player;

use crate::bitboard::{Bits, BoardGame, Boards, DIAGONAL, Geometry, Layers, Symmetry, check_size};
use crate::{Argument, Family, Grid, Misread, Pieces};

pub static FOX_AND_GEESE: Family = Family {
    path: "grid.FoxAndGeese",
    parameters: &[],
    rules: "Left moves a goose one step diagonally towards row 1, and Right moves the fox one step diagonally any way. A fox that \
        has got past the geese is `off`.",
    syntax: "The set of the geese's (row,column), then the fox's, and then the numbers of rows and of columns unless they are 8. Or a \
        board, where `g` is a goose, `f` the fox, `.` empty and `#` blocked.",
    example: ["FoxAndGeese({(2,6),(3,3),(3,5),(3,7)},(2,8))", "4over"],
    build: |_| Boards::kind(FoxAndGeese),
};

#[derive(Clone)]
struct FoxAndGeese;

fn placed(geese: &[Argument], fox: &Argument, size: &[Argument]) -> Result<Grid, Misread> {
    let side = |place: usize| {
        size.get(place)
            .map_or(Ok(8), Argument::size)
            .map(|side| side as usize)
    };
    let mut grid = Grid::filled(side(0)?, side(1)?, 0);
    check_size(&grid)?;
    for (animal, piece) in geese.iter().map(|goose| (goose, 1)).chain([(fox, 2)]) {
        let place = if let &Argument::Pair(row @ 1.., column @ 1..) = animal {
            grid.place(row - 1, column - 1)
        } else {
            None
        };
        let place = place.filter(|&place| grid.cells()[place] == 0);
        grid.cells_mut()[place
            .ok_or_else(|| Misread::new(format!("{animal} is not a free cell of the board")))?] =
            piece;
    }
    Ok(grid)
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
        board: Layers<F, 3>,
        player: Player,
        visit: &mut impl FnMut(Layers<F, 3>),
    ) {
        for &step in &DIAGONAL[..[2, 4][player]] {
            for to in (frame.step(board[player as usize], step) & board[2]).cells() {
                let (mut next, changed) = (board, to | frame.back(to, step));
                (next[player as usize], next[2]) =
                    (next[player as usize] ^ changed, next[2] ^ changed);
                visit(next);
            }
        }
    }

    /// No goose enters the last row that has one. A fox with two cells there or beyond can pass for ever, so nothing else counts.
    fn split<F: Geometry>(
        &self,
        frame: &F,
        [geese, fox, empty]: Layers<F, 3>,
        visit: &mut impl FnMut(F::Bits),
    ) {
        let beyond =
            !F::Bits::below(geese.length().saturating_sub(1) / frame.stride() * frame.stride());
        let refuge = DIAGONAL.into_iter().fold(F::Bits::NONE, |cells, step| {
            cells | frame.step(fox & beyond, step)
        }) & empty
            & beyond;
        visit(if refuge.any() {
            fox | refuge.lowest()
        } else {
            !F::Bits::NONE
        });
    }

    fn objection(&self, grid: &Grid) -> Option<&'static str> {
        (grid.cells().iter().filter(|&&cell| cell == 2).count() != 1)
            .then_some("the board needs one fox")
    }

    fn read(&self, arguments: &[Argument]) -> Option<Result<Grid, Misread>> {
        let [Argument::List(geese), fox, size @ ..] = arguments else {
            return None;
        };
        matches!(size.len(), 0 | 2).then(|| placed(geese, fox, size))
    }
}
