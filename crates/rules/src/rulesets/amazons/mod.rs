//! Amazons, invented by Walter Zamkauskas in 1988.
//!
//! A move has two steps. One of the player's amazons moves as a chess queen does, over empty cells.
//! It then shoots an arrow in the same way, and the cell where that lands is burnt for good.

mod line;

use upstar_values::{Game, Player, budget};

use super::gen_clobber::COMPASS;
use crate::bitboard::{
    Bits, BoardGame, BoardSolvers, DIAGONAL, Geometry, Layers, STRAIGHT, Symmetry, regions,
};
use crate::family::{Family, Legend, Look, Meaning};
use crate::layout::{Grid, Layout, Pieces};

pub static AMAZONS: Family = Family {
    path: "grid.Amazons",
    parameters: &[],
    rules: "An amazon moves as a queen over empty cells, and then shoots the same way. The cell \
        that it hits is burnt.",
    syntax: "`x` is Left's, `o` is Right's, `.` is empty and `#` is burnt.",
    example: [r#"Amazons("x..|o..")"#, "+-{1,{2|0}}"],
    build: |_| BoardSolvers::build(Amazons),
    listing: Some(|_, layout, player| listing(layout.grid(), player)),
    legend: Legend::of_letters(&[
        Meaning::left('x', "Left's amazon", Look::Lettered),
        Meaning::right('o', "Right's amazon", Look::Lettered),
        Meaning::new('#', "burnt", Look::Blocked),
    ]),
    ..Family::PLAIN
};

/// The moves amazon by amazon. Steps and shots go clockwise from north, and the nearer first.
fn listing(grid: &Grid, player: Player) -> Vec<Layout> {
    const EMPTY: u8 = 0;
    const BURNT: u8 = 3;
    let reach = |grid: &Grid, from: usize| {
        let (row, column) = grid.coordinates(from);
        let mut places = Vec::new();
        for (down, right) in COMPASS {
            let line = (1..).map_while(|n| grid.place(row + n * down, column + n * right));
            places.extend(line.take_while(|&place| grid.cells()[place] == EMPTY));
        }
        places
    };
    let amazon = [1, 2][player];
    let mut options = Vec::new();
    for from in (0..grid.cells().len()).filter(|&place| grid.cells()[place] == amazon) {
        for to in reach(grid, from) {
            let mut moved = grid.clone();
            moved.cells_mut().swap(from, to);
            for target in reach(&moved, to) {
                budget::tick();
                let mut option = moved.clone();
                option.cells_mut()[target] = BURNT;
                options.push(Layout::Grid(option));
            }
        }
    }
    options
}

#[derive(Clone)]
struct Amazons;

/// The cells that a queen at `from` can reach over `empty` ones.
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
        [left, right, empty]: Layers<F, 3>,
        player: Player,
        visit: &mut impl FnMut(Layers<F, 3>),
    ) {
        let [mine, theirs] = player.orient(left, right);
        for from in mine.cells() {
            for to in reach(frame, from, empty).cells() {
                let [left, right] = player.orient(mine ^ from ^ to, theirs);
                let empty = empty ^ from ^ to;
                for burnt in reach(frame, to, empty).cells() {
                    visit([left, right, empty ^ burnt]);
                }
            }
        }
    }

    /// Burnt cells wall the parts off. One in which no amazon can move is 0, and is left out.
    #[inline]
    fn split<F: Geometry>(
        &self,
        frame: &F,
        [left, right, empty]: Layers<F, 3>,
        visit: &mut impl FnMut(F::Bits),
    ) {
        let mobile = (left | right) & frame.around(empty);
        for part in regions(left | right | empty, mobile, |region| frame.around(region)) {
            visit(part);
        }
    }

    #[inline]
    fn known<F: Geometry>(&self, frame: &F, part: Layers<F, 3>) -> Option<Game> {
        line::value(frame, part)
    }
}
