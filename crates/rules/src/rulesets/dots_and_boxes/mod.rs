//! Dots-and-Boxes and Strings-and-Coins (*Winning Ways*, chapter 16), played for points.
//!
//! A move cuts a string. Whoever frees a coin takes it, and must move again. Dots-and-Boxes is the
//! case in which each box is a coin, and each free line a string.
//!
//! `reduction` turns a position into a graph of `chains`, which `code` puts in a normal form.
//! `play` has the moves that are searched, and `scores` answers the questions.

mod chains;
mod code;
mod play;
mod reduction;
mod scores;
#[cfg(test)]
mod tests;

pub use scores::{AdvisedMove, NimstringAdvice};
use upstar_values::{Player, budget, limits};

use self::reduction::Strings;
use super::nimstring::{self, DRAWN};
use crate::family::{Family, LayoutSolver, Legend, Look, Meaning, OneSolver, Position};
use crate::layout::{Grid, Layout, Network, Pieces};
use crate::misread::Misread;
use crate::scoring::ScoringMove;
use crate::solver::GameValue;

pub static DOTS_AND_BOXES: Family = Family {
    path: "grid.DotsAndBoxes",
    rules: "A move draws a line. Whoever completes a box scores it, and moves again. It is a \
        scoring game, so a position has a `Score`, `BestMoves` and `NimstringAdvice`, and no \
        value.",
    syntax: "As in `Nimstring`: `+` is a dot, `o` a box, `.` a free line and `#` a drawn one. Two \
        integers give that many rows and columns of boxes.",
    example: ["DotsAndBoxes(2,2)", "2"],
    build: |_| {
        OneSolver::new(Cutting, Pieces::Grid(".#+o"))
            .impartial()
            .symmetric()
            .reading(nimstring::read)
            .checking(check_board)
            .build()
    },
    legend: nimstring::LEGEND,
    ..Family::PLAIN
};

pub static STRINGS_AND_COINS: Family = Family {
    path: "graph.StringsAndCoins",
    rules: "A move cuts a string. Whoever frees a coin scores it, and moves again. It is a scoring \
        game, so a position has a `Score`, `BestMoves` and `NimstringAdvice`, and no value.",
    syntax: "`.` for each coin and `g` for the ground, and then the strings between vertices \
        numbered from 0. In a `Graph` the first vertex is the ground. One integer gives a path of \
        coins, and two give a grid.",
    example: [r#"StringsAndCoins("g... 0-1,1-2,2-3,3-0")"#, "-3"],
    build: |_| {
        OneSolver::new(Cutting, Pieces::Network(".g", "-", false))
            .impartial()
            .checking(check_graph)
            .build()
    },
    legend: Legend::of_letters(&[
        Meaning::new('.', "coin", Look::Plain),
        Meaning::new('-', "string", Look::Plain),
    ]),
    ..Family::PLAIN
};

fn check_board(layout: &Layout) -> Result<(), Misread> {
    nimstring::check(layout)?;
    let grid = layout.grid();
    if grid.rows().min(grid.columns()) == 1 {
        return Err(Misread::new("a board needs at least one box"));
    }
    Ok(())
}

fn check_graph(layout: &Layout) -> Result<(), Misread> {
    let graph = layout.network();
    if graph.links.len().max(graph.labels.len()) > limits::BOARD_CELLS {
        return Err(Misread::new(format!(
            "the graph passes the limit of {} vertices, or of as many strings",
            limits::BOARD_CELLS
        )));
    }
    Ok(())
}

/// The coins and strings of a board or a graph.
fn graph_of(layout: &Layout) -> Network {
    match layout.as_grid() {
        Some(grid) => nimstring::coins(grid),
        None => layout.network().clone(),
    }
}

/// The move that cuts each string in turn.
fn cuts(layout: &Layout) -> Vec<ScoringMove<Layout>> {
    let graph = graph_of(layout);
    let lines = layout.as_grid().map(nimstring::free_lines);
    let strings = Strings::new(&graph);
    let mut moves = Vec::new();
    for string in 0..graph.links.len() {
        budget::tick_by(graph.links.len() as u32);
        let next = match &lines {
            Some(lines) => {
                let mut grid = layout.grid().clone();
                grid.cells_mut()[lines[string]] = DRAWN;
                Layout::Grid(grid)
            }
            None => Layout::Network(graph.without_link(string)),
        };
        let coins = strings.freed_by(string).count() as i32;
        moves.push(ScoringMove::new(next, coins).moving_again(coins > 0));
    }
    moves
}

/// A line by a box beside it, such as `top of (1,2)`.
fn line_name(grid: &Grid, line: usize) -> String {
    let (row, column) = (line / grid.columns(), line % grid.columns());
    let (side, row, column) = if row + 1 == grid.rows() {
        ("bottom", row - 1, column)
    } else if column + 1 == grid.columns() {
        ("right", row, column - 1)
    } else if row % 2 == 0 {
        ("top", row, column)
    } else {
        ("left", row, column)
    };
    format!("{side} of ({},{})", row / 2 + 1, column / 2 + 1)
}

/// Both games, as far as they are like those that have values.
struct Cutting;

impl LayoutSolver for Cutting {
    fn options(&self, layout: &Layout, _: Player) -> Vec<Layout> {
        cuts(layout).into_iter().map(|it| it.position).collect()
    }

    fn value(&self, _: &Layout) -> Result<GameValue, Misread> {
        Err(Misread::no_value_in_scoring_play())
    }

    fn forget(&self) {
        scores::forget();
    }
}

impl Family {
    /// Whether it is played for points, so that its positions have a score and no value.
    pub fn is_scoring(&self) -> bool {
        [DOTS_AND_BOXES.path, STRINGS_AND_COINS.path].contains(&self.path)
    }
}

impl Position {
    /// Its board or graph, unless it is not played for points.
    fn scoring_layout(&self) -> Result<&Layout, Misread> {
        if self.rules().family().is_scoring() {
            return Ok(self.layout());
        }
        let name = self.rules().family().name();
        Err(Misread::new(format!("{name} is not a scoring game")))
    }

    /// In a scoring game, a move for each free line row by row, or for each string in turn.
    pub fn scoring_moves(&self) -> Result<Vec<ScoringMove<Position>>, Misread> {
        let moves = cuts(self.scoring_layout()?).into_iter();
        let position = |layout| self.with_layout(layout);
        Ok(moves.map(|made| made.map(position)).collect())
    }

    /// A name for each of its [`scoring_moves`](Self::scoring_moves): a side of a box, as in
    /// `top of (1,2)`, or a string, as in `0-1`.
    pub fn move_names(&self) -> Result<Vec<String>, Misread> {
        let layout = self.scoring_layout()?;
        Ok(match layout.as_grid() {
            Some(grid) => {
                let lines = nimstring::free_lines(grid).into_iter();
                lines.map(|line| line_name(grid, line)).collect()
            }
            None => layout
                .network()
                .links
                .iter()
                .map(ToString::to_string)
                .collect(),
        })
    }
}
