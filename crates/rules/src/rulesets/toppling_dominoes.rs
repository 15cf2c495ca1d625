//! Toppling Dominoes (Albert, Nowakowski and Wolfe, *Lessons in Play*).
//!
//! Each domino in a row is Left's, Right's or either's. A player topples one of theirs to the left
//! or to the right, which removes it and all that stand on that side of it, up to a gap.

use upstar_values::Player;

use crate::bitboard::{
    Bits, BoardGame, BoardSolvers, EAST, Geometry, Layers, Symmetry, WEST, connected, union,
};
use crate::family::{Family, Legend, Look, Meaning};
use crate::layout::Pieces;

pub static TOPPLING_DOMINOES: Family = Family {
    path: "strip.TopplingDominoes",
    parameters: &[],
    rules: "A move topples a domino to the left or to the right, which removes it and all that \
        stand on that side, up to a gap.",
    syntax: "`l` is Left's, `r` is Right's, `e` is either's, and `.` is a gap.",
    example: [r#"TopplingDominoes("lrl")"#, "1/2"],
    build: |_| BoardSolvers::build(TopplingDominoes),
    legend: Legend::of_letters(&[
        Meaning::new('.', "gap", Look::Plain),
        Meaning::left('l', "Left's domino", Look::Lettered),
        Meaning::right('r', "Right's domino", Look::Lettered),
        Meaning::new('e', "either's domino", Look::Lettered),
    ]),
    ..Family::PLAIN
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
        let [left, right, either] = board;
        let mine = [left, right][player];
        for domino in (mine | either).cells() {
            for way in [WEST, EAST] {
                let fallen = domino | frame.ray(domino, way, union(board));
                visit(board.map(|layer| layer & !fallen));
            }
        }
    }

    fn split<F: Geometry>(&self, frame: &F, board: Layers<F, 3>, visit: &mut impl FnMut(F::Bits)) {
        let all = union(board);
        for part in connected(frame, all, all) {
            visit(part);
        }
    }
}
