//! Nimstring (*Winning Ways*, chapter 16): Dots-and-Boxes, in which whoever must move with no line
//! left loses.
//!
//! Each box is a coin, and each free line a string. A move that lets the opponent choose between
//! taking all and declining two is *loony*: it loses in any sum, so it is no option. Any other coin
//! that is offered is simply taken.

use upstar_values::Player;

use crate::family::{
    Argument, Family, LayoutSolver, Legend, Look, Meaning, OneSolver, Reading, Surface, read_grid,
    read_layout,
};
use crate::layout::{GROUND, Grid, Layout, Link, Network, Pieces};
use crate::misread::Misread;
use crate::ruleset::{Ruleset, Sign};
use crate::solver::{GameValue, Solver};

pub static NIMSTRING: Family = Family {
    path: "grid.Nimstring",
    parameters: &[],
    rules: "A move draws a line. Whoever completes a box must move again, and loses if no line is \
        left. `Options` are the moves that are not loony, with the boxes that they offer taken; \
        `LoonyMoves` are the others, and `IsLoony` tests a position.",
    syntax: "`+` is a dot, `o` a box, `.` a free line and `#` a drawn one. Two integers give that \
        many rows and columns of boxes.",
    example: [r#"Nimstring("+#+|.o.|+#+")"#, "*"],
    build: |_| {
        OneSolver::new(Nimstring(Solver::new(Coins)), Pieces::Grid(".#+o"))
            .impartial()
            .symmetric()
            .reading(read)
            .checking(check)
            .build()
    },
    legend: LEGEND,
    ..Family::PLAIN
};

pub(super) const LEGEND: Legend = Legend {
    letters: &[
        Meaning::new('.', "free line", Look::Plain),
        Meaning::new('#', "drawn line", Look::Blocked),
        Meaning::new('+', "dot", Look::Plain),
        Meaning::new('o', "box", Look::Plain),
    ],
    surface: Surface::DotsAndLines,
    ..Legend::USUAL
};

const FREE: u8 = 0;
pub(super) const DRAWN: u8 = 1;
const DOT: u8 = 2;
const BOX: u8 = 3;

/// The dot or the box that belongs in a cell, if it is not a line.
fn fixture(grid: &Grid, place: usize) -> Option<u8> {
    let (row, column) = grid.coordinates(place);
    match (row % 2, column % 2) {
        (0, 0) => Some(DOT),
        (1, 1) => Some(BOX),
        _ => None,
    }
}

/// Reads a board, or the numbers of rows and columns of boxes on one with no line drawn.
pub(super) fn read(pieces: Pieces, arguments: &[Argument]) -> Reading<Layout> {
    let &[
        Argument::Integer(rows @ 0..),
        Argument::Integer(columns @ 0..),
    ] = arguments
    else {
        return read_layout(pieces, arguments);
    };
    let size = [rows, columns].map(|boxes| Argument::Integer(boxes.saturating_mul(2) | 1));
    Some(read_grid(pieces, &size)?.map(|mut grid| {
        for place in 0..grid.cells().len() {
            grid.cells_mut()[place] = fixture(&grid, place).unwrap_or(FREE);
        }
        Layout::Grid(grid)
    }))
}

pub(super) fn check(layout: &Layout) -> Result<(), Misread> {
    let grid = layout.grid();
    let fits = |place: usize| match fixture(grid, place) {
        Some(piece) => grid.cells()[place] == piece,
        None => matches!(grid.cells()[place], FREE | DRAWN),
    };
    let has_dots_at_corners = grid.rows() % 2 == 1 && grid.columns() % 2 == 1;
    let rule =
        "dots, lines and boxes must alternate, with dots at the corners, as in `+.+|#o.|+.+`";
    if let Some(place) = (0..grid.cells().len()).find(|&place| !fits(place)) {
        let (row, column) = grid.coordinates(place);
        let square = format!("row {}, column {}", row + 1, column + 1);
        return Err(Misread::new(format!("{rule}; {square} does not")));
    }
    if !has_dots_at_corners {
        return Err(Misread::new(rule));
    }
    Ok(())
}

/// The places of the lines that have not been drawn.
pub(super) fn free_lines(grid: &Grid) -> Vec<usize> {
    (0..grid.cells().len())
        .filter(|&place| grid.cells()[place] == FREE)
        .collect()
}

/// The coins of a board, numbered row by row from 1, with a string for each of its free lines in
/// turn. A line at the edge ties its coin to the ground.
pub(super) fn coins(grid: &Grid) -> Network {
    let boxes_in_row = grid.columns() / 2;
    let coin = |place: usize| {
        let row = place / grid.columns() / 2;
        let column = place % grid.columns() / 2;
        (1 + row * boxes_in_row + column) as u32
    };
    let mut labels = vec![b'.'; 1 + grid.rows() / 2 * boxes_in_row];
    labels[0] = GROUND;
    let mut links = Vec::new();
    for line in free_lines(grid) {
        let boxes = grid
            .neighbours(line)
            .filter(|&place| fixture(grid, place) == Some(BOX));
        let mut ends = [0, 0];
        for (end, place) in ends.iter_mut().zip(boxes) {
            *end = coin(place);
        }
        links.push(Link { ends, colour: b'-' });
    }
    Network { labels, links }
}

/// Takes the coins that hang by one string, and tells `cut` the place of each string. The result is
/// `None` if the position is loony.
fn settled(mut graph: Network, mut cut: impl FnMut(usize)) -> Option<Network> {
    loop {
        let lists = graph.adjacency();
        let strings = |coin: u32| match graph.labels[coin as usize] {
            GROUND => usize::MAX,
            _ => lists[coin as usize].len(),
        };
        // A player who can take `coin` and then `next` may instead cut the string beyond them, and
        // so leave both to the opponent.
        let can_decline = |coin: u32, next: u32| {
            strings(coin) == 1
                && strings(next) == 2
                && lists[next as usize]
                    .iter()
                    .any(|beyond| strings(beyond.vertex) > 1)
        };
        for link in &graph.links {
            let [a, b] = link.ends;
            if can_decline(a, b) || can_decline(b, a) {
                return None;
            }
        }
        let frees_a_coin = |link: &Link| link.ends.iter().any(|&end| strings(end) == 1);
        let Some(place) = graph.links.iter().position(frees_a_coin) else {
            return Some(graph);
        };
        cut(place);
        graph.links.remove(place);
    }
}

/// The board with the boxes on offer taken, or `None` if it is loony.
fn settled_board(grid: &Grid) -> Option<Grid> {
    let mut lines = free_lines(grid);
    let mut next = grid.clone();
    settled(coins(grid), |place| {
        let line = lines.remove(place);
        next.cells_mut()[line] = DRAWN;
    })?;
    Some(next)
}

/// The board after each line that can be drawn, once the coins on offer have been taken.
fn drawn(grid: &Grid) -> Vec<Grid> {
    let Some(grid) = settled_board(grid) else {
        return Vec::new();
    };
    let draw = |line: usize| {
        let mut next = grid.clone();
        next.cells_mut()[line] = DRAWN;
        next
    };
    free_lines(&grid).into_iter().map(draw).collect()
}

/// Nimstring on settled graphs of coins and strings, without the loony moves.
struct Coins;

impl Ruleset for Coins {
    type Position = Layout;

    fn options(&self, layout: &Layout, _: Player, visit: &mut impl FnMut(Layout)) {
        let graph = layout.network();
        for place in 0..graph.links.len() {
            if let Some(option) = settled(graph.without_link(place), |_| {}) {
                visit(Layout::Network(option));
            }
        }
    }

    fn split(&self, layout: Layout, visit: &mut impl FnMut(Layout)) {
        for part in layout.network().components_with_edges() {
            visit(Layout::Network(part));
        }
    }

    fn normalize(&self, layout: Layout) -> (Layout, Sign) {
        layout.network().normalized()
    }

    fn is_impartial(&self) -> bool {
        true
    }

    fn difficulty(&self, part: &Layout) -> i32 {
        part.network().links.len() as i32
    }
}

/// Nimstring on boards, whose values are those of their coins and strings.
struct Nimstring(Solver<Coins>);

impl LayoutSolver for Nimstring {
    fn options(&self, layout: &Layout, _: Player) -> Vec<Layout> {
        drawn(layout.grid())
            .iter()
            .filter_map(settled_board)
            .map(Layout::Grid)
            .collect()
    }

    fn value(&self, layout: &Layout) -> Result<GameValue, Misread> {
        match settled(coins(layout.grid()), |_| {}) {
            Some(graph) => Ok(self.0.value(&Layout::Network(graph))),
            None => Err(Misread::new(
                "this position is loony: whoever moves wins it, in any sum, so it has no value",
            )),
        }
    }

    fn loony(&self, layout: &Layout) -> Option<(bool, Vec<Layout>)> {
        let is_loony = |grid: &Grid| settled_board(grid).is_none();
        let moves = drawn(layout.grid()).into_iter().filter(is_loony);
        Some((is_loony(layout.grid()), moves.map(Layout::Grid).collect()))
    }

    fn forget(&self) {
        self.0.forget();
    }
}
