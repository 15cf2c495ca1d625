//! Xiangqi endgames, under the assumptions of Khan, *Integers, Game Trees and some Unknowns*. Red is Left and plays up the board.

use std::ops::Range;

use upstar_values::{Game, Player, budget};

use super::plain::Single;
use crate::logic::{Logic, Plain};
use crate::{Family, GameValue, Grid, Layout, Misread, Pieces, Ruleset, Solver};

pub static PAWNS: Family = Family {
    path: "grid.XiangqiPawns",
    parameters: &[],
    rules: "Kings stay still. A pawn moves or captures one step forward, and once across the river may also capture sideways. Each run \
        of neighbouring files with pawns is a game of its own, which ends at its first capture.",
    syntax: "`r` is a red pawn, which is Left's and goes up; `b` is a black one; `.` is empty. The river is half way down.",
    example: [r#"XiangqiPawns(".|.|.|b|.|r|.|.|.|.")"#, "0"],
    build: |_| Single::new(Solver::new(Pawns), Pieces::Grid(".rb")).kind(),
};

pub static CANNONS: Family = Family {
    path: "grid.XiangqiCannons",
    rules: "Two cannons on a file slide along it, forward or back, and cannot pass. That is Poker-Nim, with the gap as the heap.",
    syntax: "Each file is empty, or has one red cannon `r`, which is Left's, and one black cannon `b`.",
    example: [r#"XiangqiCannons("b.|.b|..|.r|r.")"#, "*2"],
    build: |_| {
        Single {
            check,
            ..Single::new(Cannons, Pieces::Grid(".rb"))
        }
        .kind()
    },
    ..PAWNS
};

const EMPTY: u8 = 0;
const PIECES: [u8; 2] = [1, 2];

fn file(grid: &Grid, column: usize) -> impl Iterator<Item = usize> + use<> {
    (column..grid.cells().len()).step_by(grid.columns())
}

/// The runs of neighbouring files with pieces.
fn subgames(grid: &Grid) -> Vec<Range<usize>> {
    let used: Vec<usize> = (0..grid.columns())
        .filter(|&column| file(grid, column).any(|place| grid.cells()[place] != EMPTY))
        .collect();
    used.chunk_by(|a, b| a + 1 == *b)
        .map(|run| run[0]..run[0] + run.len())
        .collect()
}

struct Pawns;

impl Plain for Pawns {}

impl Ruleset for Pawns {
    type Position = Layout;

    fn options(&self, layout: &Layout, player: Player, visit: &mut impl FnMut(Layout)) {
        let grid = layout.grid();
        for files in subgames(grid) {
            let places = || files.clone().flat_map(|column| file(grid, column));
            for from in places().filter(|&place| grid.cells()[place] == PIECES[player]) {
                budget::tick();
                let (row, column) = grid.coordinates(from);
                let has_crossed = (grid.rows() as i64 - 1 - 2 * row) * player.sign() > 0;
                let ahead = grid.place(row - player.sign(), column);
                let sideways = [-1, 1]
                    .into_iter()
                    .filter(|_| has_crossed)
                    .filter_map(|step| grid.place(row, column + step));
                if ahead
                    .into_iter()
                    .chain(sideways)
                    .any(|to| grid.cells()[to] == PIECES[player.opponent()])
                {
                    let mut next = grid.clone();
                    places().for_each(|place| next.cells_mut()[place] = EMPTY);
                    visit(Layout::Grid(next));
                }
                if let Some(to) = ahead.filter(|&to| grid.cells()[to] == EMPTY) {
                    let mut next = grid.clone();
                    next.cells_mut().swap(from, to);
                    visit(Layout::Grid(next));
                }
            }
        }
    }

    fn split(&self, layout: Layout, visit: &mut impl FnMut(Layout)) {
        let grid = layout.grid();
        for files in subgames(grid) {
            visit(Layout::Grid(
                grid.cropped(
                    &files
                        .flat_map(|column| file(grid, column))
                        .collect::<Vec<_>>(),
                    EMPTY,
                ),
            ));
        }
    }
}

fn cannons(grid: &Grid, column: usize) -> Vec<usize> {
    file(grid, column)
        .filter(|&place| grid.cells()[place] != EMPTY)
        .collect()
}

fn check(layout: &Layout) -> Result<(), Misread> {
    let grid = layout.grid();
    let is_bad = |&column: &usize| match cannons(grid, column)[..] {
        [a, b] => grid.cells()[a] == grid.cells()[b],
        ref others => !others.is_empty(),
    };
    (0..grid.columns()).find(is_bad).map_or(Ok(()), |column| {
        Err(Misread::new(format!(
            "file {} needs one cannon of each colour, or none",
            column + 1
        )))
    })
}

struct Cannons;

impl Logic for Cannons {
    fn options(&self, layout: &Layout, player: Player) -> Vec<Layout> {
        let (grid, mut options) = (layout.grid(), Vec::new());
        for from in (0..grid.cells().len()).filter(|&place| grid.cells()[place] == PIECES[player]) {
            let (row, column) = grid.coordinates(from);
            for way in [-1, 1] {
                for to in (1..).map_while(|distance| {
                    grid.place(row + way * distance, column)
                        .filter(|&to| grid.cells()[to] == EMPTY)
                }) {
                    let mut next = grid.clone();
                    next.cells_mut().swap(from, to);
                    options.push(Layout::Grid(next));
                }
            }
        }
        options
    }

    fn value(&self, layout: &Layout) -> Result<GameValue, Misread> {
        let grid = layout.grid();
        let gap = |column| {
            cannons(grid, column)
                .windows(2)
                .map(|two| ((two[1] - two[0]) / grid.columns() - 1) as u64)
                .sum()
        };
        Ok(GameValue::Short(
            (0..grid.columns()).map(gap).map(Game::nimber).sum(),
        ))
    }
}
