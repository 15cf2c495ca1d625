//! Clobber.

use upstar_values::Player;

use crate::bitboard::{Bits, BoardGame, Boards, Geometry, Layers, STRAIGHT, Symmetry, regions};
use crate::{Family, Pieces};

pub static CLOBBER: Family = Family {
    path: "grid.Clobber",
    parameters: &[],
    rules: "A stone moves onto an enemy that shares an edge with it, and removes it.",
    syntax: "`x` is Left's, `o` is Right's, and `.` is empty.",
    example: [r#"Clobber("xxo")"#, "^"],
    build: |_| Boards::kind(Clobber),
};

#[derive(Clone)]
struct Clobber;

impl BoardGame<2> for Clobber {
    const PIECES: Pieces = Pieces::Grid(".xo");
    const LAYERS: [char; 2] = ['x', 'o'];
    const SYMMETRY: Symmetry = Symmetry::FULL;
    const SMALL: u32 = 8;

    #[inline]
    fn moves<F: Geometry>(
        &self,
        frame: &F,
        board: Layers<F, 2>,
        player: Player,
        visit: &mut impl FnMut(Layers<F, 2>),
    ) {
        let (mine, theirs) = (board[player], board[player.opponent()]);
        for step in STRAIGHT {
            for victim in (theirs & frame.step(mine, step)).cells() {
                visit(player.orient(mine ^ victim ^ frame.back(victim, step), theirs ^ victim));
            }
        }
    }

    #[inline]
    fn split<F: Geometry>(
        &self,
        frame: &F,
        [left, right]: Layers<F, 2>,
        visit: &mut impl FnMut(F::Bits),
    ) {
        regions(left | right, left & frame.beside(right), |region| {
            frame.beside(region)
        })
        .for_each(visit);
    }
}
