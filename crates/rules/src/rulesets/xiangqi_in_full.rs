//! Xiangqi with all its pieces and rules, as a built-in ruleset. The rules are in `crate::xiangqi`,
//! and this file takes its boards to and from grids.

use upstar_values::Player;

use crate::family::{
    Argument, Family, LayoutSolver, Legend, Look, Meaning, OneSolver, Position, Reading, Surface,
};
use crate::layout::{Grid, Layout, Pieces};
use crate::misread::Misread;
use crate::solver::GameValue;
use crate::xiangqi::{self, Board};

pub static XIANGQI: Family = Family {
    path: "grid.Xiangqi",
    rules: "Chinese chess. Red is Left, and either player may start. A player without a legal move \
        loses, in check or not. Endless play is a draw: the tournament rules on perpetual check \
        and chase are not applied. A general that is left in check may be taken, which clears the \
        board. `OutcomeClass` and `BestPlay` solve an ending by retrograde analysis.",
    syntax: "A FEN, with or without the fields after the board. Red's general, advisor, elephant, \
        horse, chariot, cannon and soldier are `K A B N R C P`, and Black's are in lower case. \
        Bars may stand for slashes, and `.` for an empty point.",
    example: [r#"Xiangqi("3k5/9/9/9/9/9/9/9/9/4K4")"#, "dud"],
    build: |_| {
        OneSolver::new(Xiangqi, Pieces::Grid(LETTERS))
            .reading(read)
            .checking(|layout| board(layout).map(drop))
            .build()
    },
    legend: Legend {
        letters: &[
            Meaning::left('K', "red general", Look::Lettered),
            Meaning::left('A', "red advisor", Look::Lettered),
            Meaning::left('B', "red elephant", Look::Lettered),
            Meaning::left('N', "red horse", Look::Lettered),
            Meaning::left('R', "red chariot", Look::Lettered),
            Meaning::left('C', "red cannon", Look::Lettered),
            Meaning::left('P', "red soldier", Look::Lettered),
            Meaning::right('k', "black general", Look::Lettered),
            Meaning::right('a', "black advisor", Look::Lettered),
            Meaning::right('b', "black elephant", Look::Lettered),
            Meaning::right('n', "black horse", Look::Lettered),
            Meaning::right('r', "black chariot", Look::Lettered),
            Meaning::right('c', "black cannon", Look::Lettered),
            Meaning::right('p', "black soldier", Look::Lettered),
        ],
        surface: Surface::Xiangqi,
        ..Legend::USUAL
    },
    ..Family::PLAIN
};

const LETTERS: &str = ".KABNRCPkabnrcp";

fn layout(board: &Board) -> Layout {
    let mut grid = Grid::filled(10, 9, 0);
    for (cell, letter) in grid.cells_mut().iter_mut().zip(board.letters()) {
        *cell = LETTERS.find(letter).expect("every piece is listed") as u8;
    }
    Layout::Grid(grid)
}

fn board(layout: &Layout) -> Result<Board, Misread> {
    let text = layout.grid().to_text(LETTERS);
    let text = text.ok_or_else(|| Misread::new("each cell must be from 0 to 14"))?;
    text.parse()
}

fn read(_: Pieces, arguments: &[Argument]) -> Reading<Layout> {
    match arguments {
        [Argument::Text(text)] => Some(text.parse().map(|board| layout(&board))),
        [Argument::Grid(grid)] => Some(Ok(Layout::Grid(grid.clone()))),
        _ => None,
    }
}

struct Xiangqi;

impl LayoutSolver for Xiangqi {
    fn may_loop(&self) -> bool {
        true
    }

    fn options(&self, from: &Layout, player: Player) -> Vec<Layout> {
        let board = board(from).expect("a position has been checked");
        let moves = board.moves(player);
        moves.iter().map(|(_, next)| layout(next)).collect()
    }

    fn value(&self, layout: &Layout) -> Result<GameValue, Misread> {
        board(layout)?.value()
    }

    fn forget(&self) {
        xiangqi::forget();
    }
}

impl Position {
    /// Its board, if it is a position of `Xiangqi`.
    pub fn as_xiangqi(&self) -> Option<Board> {
        if self.rules().family().path != XIANGQI.path {
            return None;
        }
        board(self.layout()).ok()
    }
}

impl From<Board> for Position {
    fn from(board: Board) -> Position {
        let rules = XIANGQI.with(Vec::new()).expect("it has no parameters");
        let position = rules.position(&[Argument::Text(board.to_string())]);
        position.expect("a board reads back")
    }
}
