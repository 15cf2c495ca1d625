//! Fission.
//!
//! A move removes a stone, and puts one in each of the two cells on either side of it, which must
//! be empty. Left uses the cells above and below, and Right those to the left and the right.

use upstar_values::Player;

use crate::bitboard::{
    Bits, BoardGame, BoardSolvers, EAST, Geometry, Layers, SOUTH, Symmetry, connected,
};
use crate::family::{Family, Legend, Look, Meaning};
use crate::layout::Pieces;

pub static FISSION: Family = Family {
    path: "grid.Fission",
    parameters: &[],
    rules: "A stone splits into the two empty cells on either side of it: above and below for \
        Left, and left and right for Right.",
    syntax: "`x` is a stone, `.` is empty and `#` is blocked.",
    example: [r#"Fission("..#.|.x..|..x.")"#, "{0|-2}"],
    build: |_| BoardSolvers::build(Fission),
    legend: Legend::of_letters(&[Meaning::new('x', "stone", Look::Coloured)]),
    ..Family::PLAIN
};

#[derive(Clone)]
struct Fission;

impl BoardGame<2> for Fission {
    const PIECES: Pieces = Pieces::Grid(".x#");
    const LAYERS: [char; 2] = ['x', '.'];
    const SYMMETRY: Symmetry = Symmetry::CROSSWISE;

    fn moves<F: Geometry>(
        &self,
        frame: &F,
        [stones, empty]: Layers<F, 2>,
        player: Player,
        visit: &mut impl FnMut(Layers<F, 2>),
    ) {
        let way = [SOUTH, EAST][player];
        for stone in (stones & frame.step(empty, way) & frame.back(empty, way)).cells() {
            let changed = stone | frame.step(stone, way) | frame.back(stone, way);
            visit([stones ^ changed, empty ^ changed]);
        }
    }

    fn split<F: Geometry>(
        &self,
        frame: &F,
        [stones, empty]: Layers<F, 2>,
        visit: &mut impl FnMut(F::Bits),
    ) {
        for part in connected(frame, stones | empty, stones) {
            visit(part);
        }
    }
}
