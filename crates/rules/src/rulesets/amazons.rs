//! Amazons.

use upstar_values::Player;

use crate::bitboard::{
    Bits, BoardGame, Boards, DIAGONAL, Geometry, Layers, STRAIGHT, Symmetry, regions,
};
use crate::{Family, Pieces};

pub static AMAZONS: Family = Family {
    path: "grid.Amazons",
    parameters: &[],
    rules: "An amazon moves as a queen over empty cells, and then shoots the same way. The cell that it hits is burnt.",
    syntax: "`x` is Left's, `o` is Right's, `.` is empty and `#` is burnt.",
    example: [r#"Amazons("x..|o..")"#, "+-{1,{2|0}}"],
    build: |_| Boards::kind(Amazons),
};

#[derive(Clone)]
struct Amazons;

#[inline(always)]
fn reach<F: Geometry>(frame: &F, from: F::Bits, empty: F::Bits) -> F::Bits {
    let along = |steps: [_; 4]| {
        frame.ray(from, steps[0], empty)
            | frame.ray(from, steps[1], empty)
            | frame.ray(from, steps[2], empty)
            | frame.ray(from, steps[3], empty)
    };
    along(STRAIGHT) | along(DIAGONAL)
}

impl BoardGame<3> for Amazons {
    const PIECES: Pieces = Pieces::Grid(".xo#");
    const LAYERS: [char; 3] = ['x', 'o', '.'];
    const SYMMETRY: Symmetry = Symmetry::FULL;
    const SMALL: u32 = 8;

    #[inline]
    fn moves<F: Geometry>(
        &self,
        frame: &F,
        board: Layers<F, 3>,
        player: Player,
        visit: &mut impl FnMut(Layers<F, 3>),
    ) {
        for from in board[player as usize].cells() {
            for to in reach(frame, from, board[2]).cells() {
                let mut moved = board;
                (moved[player as usize], moved[2]) =
                    (board[player as usize] ^ from ^ to, board[2] ^ from ^ to);
                reach(frame, to, moved[2])
                    .cells()
                    .for_each(|burnt| visit([moved[0], moved[1], moved[2] ^ burnt]));
            }
        }
    }

    #[inline]
    fn split<F: Geometry>(
        &self,
        frame: &F,
        [left, right, empty]: Layers<F, 3>,
        visit: &mut impl FnMut(F::Bits),
    ) {
        regions(
            left | right | empty,
            (left | right) & frame.around(empty),
            |region| frame.around(region),
        )
        .for_each(visit);
    }
}
