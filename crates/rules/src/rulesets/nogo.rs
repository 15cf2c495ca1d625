//! NoGo.

use upstar_values::Player;

use crate::bitboard::{Bits, BoardGame, Boards, Geometry, Layers, Symmetry, flood, regions};
use crate::{Family, Grid, Pieces};

pub static NOGO: Family = Family {
    path: "grid.NoGo",
    parameters: &[],
    rules: "A move places a stone. Every group of either colour must be left with a liberty, as in Go.",
    syntax: "`x` is Left's, `o` is Right's, `.` is empty and `#` is blocked.",
    example: [r#"NoGo("x...")"#, "+-1"],
    build: |_| Boards::kind(NoGo),
};

#[derive(Clone)]
struct NoGo;

impl BoardGame<3> for NoGo {
    const PIECES: Pieces = Pieces::Grid(".xo#");
    const LAYERS: [char; 3] = ['x', 'o', '.'];
    const SYMMETRY: Symmetry = Symmetry::FULL;

    fn moves<F: Geometry>(
        &self,
        frame: &F,
        board: Layers<F, 3>,
        player: Player,
        visit: &mut impl FnMut(Layers<F, 3>),
    ) {
        for cell in board[2].cells() {
            let mut next = [board[0], board[1], board[2] ^ cell];
            next[player as usize] = next[player as usize] | cell;
            let breathes = |stones| {
                flood(stones & frame.beside(next[2]), |group| {
                    frame.beside(group) & stones
                }) == stones
            };
            if breathes(next[0]) && breathes(next[1]) {
                visit(next);
            }
        }
    }

    /// Groups of opposite colours affect each other only through liberties.
    fn split<F: Geometry>(
        &self,
        frame: &F,
        [left, right, empty]: Layers<F, 3>,
        visit: &mut impl FnMut(F::Bits),
    ) {
        let grow = |region: F::Bits| {
            frame.beside(region & !right) & !right | frame.beside(region & !left) & !left
        };
        regions(left | right | empty, empty, grow).for_each(visit);
    }

    fn objection(&self, grid: &Grid) -> Option<&'static str> {
        let (cells, mut seen) = (grid.cells(), vec![false; grid.cells().len()]);
        let is_smothered = |start: usize| {
            let is_new = matches!(cells[start], 1 | 2) && !seen[start];
            is_new
                && grid
                    .flood(start, &mut seen, |cell| cell == cells[start])
                    .iter()
                    .all(|&stone| grid.neighbours(stone).all(|place| cells[place] != 0))
        };
        (0..cells.len())
            .any(is_smothered)
            .then_some("a group has no liberty")
    }
}
