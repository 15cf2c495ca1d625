//! Xiangqi endgames, under the assumptions of Khan, *Integers, Game Trees and some Unknowns*.
//!
//! Red is Left and plays up the board, and the kings stay still.
//!
//! - A pawn moves or captures one step forward, and once across the river may also capture
//!   sideways. Each run of neighbouring files with pawns is a game of its own, which ends at its
//!   first capture.
//! - Two cannons on a file slide along it, and cannot pass each other. That is Poker-Nim, with the
//!   gap between them as the heap.
//!
//! The game without these assumptions is in `xiangqi_in_full`.

use std::ops::Range;

use upstar_values::{Game, Player, budget};

use crate::family::{Family, LayoutSolver, Legend, Look, Meaning, OneSolver};
use crate::layout::{Grid, Layout, Pieces};
use crate::misread::Misread;
use crate::ruleset::Ruleset;
use crate::solver::{GameValue, Solver};

pub static PAWNS: Family = Family {
    path: "grid.XiangqiPawns",
    parameters: &[],
    rules: "Kings stay still. A pawn moves or captures one step forward, and once across the river \
        may also capture sideways. Each run of neighbouring files with pawns is a game of its own, \
        which ends at its first capture.",
    syntax: "`r` is a red pawn, which is Left's and goes up; `b` is a black one; `.` is empty. The \
        river is half way down.",
    example: [r#"XiangqiPawns(".|.|.|b|.|r|.|.|.|.")"#, "0"],
    build: |_| OneSolver::new(Solver::new(Pawns), Pieces::Grid(".rb")).build(),
    legend: Legend::of_letters(&[
        Meaning::left('r', "Left's pawn", Look::Lettered),
        Meaning::right('b', "Right's pawn", Look::Lettered),
    ]),
    ..Family::PLAIN
};

pub static CANNONS: Family = Family {
    path: "grid.XiangqiCannons",
    rules: "Two cannons on a file slide along it, forward or back, and cannot pass. That is \
        Poker-Nim, with the gap as the heap.",
    syntax: "Each file is empty, or has one red cannon `r`, which is Left's, and one black cannon \
        `b`.",
    example: [r#"XiangqiCannons("b.|.b|..|.r|r.")"#, "*2"],
    build: |_| {
        OneSolver::new(Cannons, Pieces::Grid(".rb"))
            .checking(check)
            .build()
    },
    legend: Legend::of_letters(&[
        Meaning::left('r', "Left's cannon", Look::Lettered),
        Meaning::right('b', "Right's cannon", Look::Lettered),
    ]),
    ..PAWNS
};

const EMPTY: u8 = 0;
const PIECES: [u8; 2] = [1, 2];

/// The places of one file, from the top.
fn file(grid: &Grid, column: usize) -> impl Iterator<Item = usize> + use<> {
    (column..grid.cells().len()).step_by(grid.columns())
}

/// The places of several files, one after another.
fn files(grid: &Grid, columns: Range<usize>) -> impl Iterator<Item = usize> {
    columns.flat_map(|column| file(grid, column))
}

/// The board after the piece at `from` has moved to the empty place `to`.
fn moved(grid: &Grid, from: usize, to: usize) -> Layout {
    let mut next = grid.clone();
    next.cells_mut().swap(from, to);
    Layout::Grid(next)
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

impl Ruleset for Pawns {
    type Position = Layout;

    fn options(&self, layout: &Layout, player: Player, visit: &mut impl FnMut(Layout)) {
        let grid = layout.grid();
        let holds = |place: Option<usize>, piece: u8| {
            place.is_some_and(|place| grid.cells()[place] == piece)
        };
        let enemy = PIECES[player.opponent()];
        for columns in subgames(grid) {
            for from in files(grid, columns.clone()) {
                if grid.cells()[from] != PIECES[player] {
                    continue;
                }
                budget::tick();
                let (row, column) = grid.coordinates(from);
                let has_crossed = (grid.rows() as i64 - 1 - 2 * row) * player.sign() > 0;
                let ahead = grid.place(row - player.sign(), column);
                let has_enemy_beside = || {
                    holds(grid.place(row, column - 1), enemy)
                        || holds(grid.place(row, column + 1), enemy)
                };
                if holds(ahead, enemy) || has_crossed && has_enemy_beside() {
                    // The capture ends the game on these files.
                    let mut next = grid.clone();
                    for place in files(grid, columns.clone()) {
                        next.cells_mut()[place] = EMPTY;
                    }
                    visit(Layout::Grid(next));
                }
                if let Some(to) = ahead
                    && grid.cells()[to] == EMPTY
                {
                    visit(moved(grid, from, to));
                }
            }
        }
    }

    fn split(&self, layout: Layout, visit: &mut impl FnMut(Layout)) {
        let grid = layout.grid();
        for columns in subgames(grid) {
            let places: Vec<usize> = files(grid, columns).collect();
            visit(Layout::Grid(grid.cropped(&places, EMPTY)));
        }
    }
}

/// The places of the cannons on one file, from the top.
fn cannons(grid: &Grid, column: usize) -> Vec<usize> {
    file(grid, column)
        .filter(|&place| grid.cells()[place] != EMPTY)
        .collect()
}

fn check(layout: &Layout) -> Result<(), Misread> {
    let grid = layout.grid();
    for column in 0..grid.columns() {
        match cannons(grid, column)[..] {
            [] => {}
            [upper, lower] if grid.cells()[upper] != grid.cells()[lower] => {}
            _ => {
                return Err(Misread::new(format!(
                    "file {} needs one cannon of each colour, or none",
                    column + 1
                )));
            }
        }
    }
    Ok(())
}

struct Cannons;

impl LayoutSolver for Cannons {
    fn may_loop(&self) -> bool {
        true
    }

    fn options(&self, layout: &Layout, player: Player) -> Vec<Layout> {
        let grid = layout.grid();
        let mut options = Vec::new();
        for from in (0..grid.cells().len()).filter(|&place| grid.cells()[place] == PIECES[player]) {
            let (start, column) = grid.coordinates(from);
            for way in [-1, 1] {
                let mut row = start + way;
                while let Some(to) = grid.place(row, column)
                    && grid.cells()[to] == EMPTY
                {
                    options.push(moved(grid, from, to));
                    row += way;
                }
            }
        }
        options
    }

    fn value(&self, layout: &Layout) -> Result<GameValue, Misread> {
        let grid = layout.grid();
        let mut nim_sum = 0;
        for column in 0..grid.columns() {
            if let [upper, lower] = cannons(grid, column)[..] {
                let gap = (lower - upper) / grid.columns() - 1;
                nim_sum ^= gap as u64;
            }
        }
        Ok(GameValue::Short(Game::nimber(nim_sum)))
    }
}
