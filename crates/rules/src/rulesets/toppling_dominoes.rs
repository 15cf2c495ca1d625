//! Toppling Dominoes.

use upstar_values::Player;

use crate::bitboard::{Bits, BoardGame, Boards, EAST, Geometry, Layers, Symmetry, WEST, regions};
use crate::{Family, Pieces};

pub static TOPPLING_DOMINOES: Family = Family {
    path: "strip.TopplingDominoes",
    parameters: &[],
    rules: "A move topples a domino to the left or to the right, which removes it and all that stand on that side, up to a gap.",
    syntax: "`l` is Left's, `r` is Right's, `e` is either's, and `.` is a gap.",
    example: [r#"TopplingDominoes("lrl")"#, "1/2"],
    build: |_| Boards::kind(TopplingDominoes),
};

#[derive(Clone)]
struct TopplingDominoes;

impl BoardGame<3> for TopplingDominoes {
    const PIECES: Pieces = Pieces::Strip(".lre");
    const LAYERS: [char; 3] = ['l', 'r', 'e'];
    const SYMMETRY: Symmetry = Symmetry {
        transposed: None,
        ..Symmetry::FULL
    };

    fn moves<F: Geometry>(
        &self,
        frame: &F,
        board: Layers<F, 3>,
        player: Player,
        visit: &mut impl FnMut(Layers<F, 3>),
    ) {
        for domino in (board[player as usize] | board[2]).cells() {
            for way in [WEST, EAST] {
                let fallen = domino | frame.ray(domino, way, board[0] | board[1] | board[2]);
                visit(board.map(|layer| layer & !fallen));
            }
        }
    }

    fn split<F: Geometry>(&self, frame: &F, board: Layers<F, 3>, visit: &mut impl FnMut(F::Bits)) {
        let all = board[0] | board[1] | board[2];
        regions(all, all, |region| frame.beside(region)).for_each(visit);
    }
}
