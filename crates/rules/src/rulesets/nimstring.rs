//! Nimstring (*Winning Ways*, chapter 16): Dots-and-Boxes, in which whoever must move with no line left loses.
//!
//! Each box is a coin, and each free line a string. A move that lets the opponent choose between taking all and declining
//! two is *loony*: it loses in any sum, so it is no option. Any other coin that is offered is simply taken.

use upstar_values::Player;

use super::plain::Single;
use crate::bitboard::read_grid;
use crate::layout::GROUND;
use crate::logic::{Logic, Plain};
use crate::{
    Argument, Family, GameValue, Grid, Layout, Link, Misread, Network, Pieces, Ruleset, Sign,
    Solver,
};

pub static NIMSTRING: Family = Family {
    path: "grid.Nimstring",
    parameters: &[],
    rules: "A move draws a line. Whoever completes a box must move again, and loses if no line is left. `Options` are the moves that are \
        not loony, with the boxes that they offer taken; `LoonyMoves` are the others, and `IsLoony` tests a position.",
    syntax: "`+` is a dot, `o` a box, `.` a free line and `#` a drawn one. Two integers give that many rows and columns of boxes.",
    example: [r#"Nimstring("+#+|.o.|+#+")"#, "*"],
    build: |_| {
        Single {
            is_symmetric: true,
            read,
            check,
            ..Single::new(Nimstring(Solver::new(Coins)), Pieces::Grid(".#+o"))
        }
        .impartial()
        .kind()
    },
};

const FREE: u8 = 0;
const DRAWN: u8 = 1;

/// The dot or the box that belongs in a cell, if it is not a line.
fn fixture(grid: &Grid, place: usize) -> Option<u8> {
    let (row, column) = grid.coordinates(place);
    (row % 2 == column % 2).then_some(2 + (row % 2) as u8)
}

fn read(pieces: Pieces, arguments: &[Argument]) -> Option<Result<Layout, Misread>> {
    let &[
        Argument::Integer(rows @ 0..),
        Argument::Integer(columns @ 0..),
    ] = arguments
    else {
        return Some(read_grid(pieces, arguments)?.map(Layout::Grid));
    };
    let empty = read_grid(
        pieces,
        &[rows, columns].map(|boxes| Argument::Integer(boxes.saturating_mul(2) | 1)),
    )?;
    Some(empty.map(|mut grid| {
        (0..grid.cells().len())
            .for_each(|place| grid.cells_mut()[place] = fixture(&grid, place).unwrap_or(FREE));
        Layout::Grid(grid)
    }))
}

fn check(layout: &Layout) -> Result<(), Misread> {
    let grid = layout.grid();
    let fits = |place: usize| {
        fixture(grid, place).map_or(grid.cells()[place] <= DRAWN, |piece| {
            grid.cells()[place] == piece
        })
    };
    let is_board =
        grid.rows() % 2 == 1 && grid.columns() % 2 == 1 && (0..grid.cells().len()).all(fits);
    if is_board {
        Ok(())
    } else {
        Err(Misread::new(
            "dots, lines and boxes must alternate, with dots at the corners, as in `+.+|#o.|+.+`",
        ))
    }
}

/// The coins and strings of a board, and the cell of each string.
fn coins(grid: &Grid) -> (Network, Vec<usize>) {
    let cells: Vec<usize> = (0..grid.cells().len())
        .filter(|&place| grid.cells()[place] == FREE)
        .collect();
    let string = |&line: &usize| {
        let number = |place: usize| {
            (place / grid.columns() / 2 * (grid.columns() / 2) + place % grid.columns() / 2 + 1)
                as u32
        };
        let mut boxes = grid
            .neighbours(line)
            .filter(|&place| fixture(grid, place) == Some(3))
            .map(number);
        Link {
            ends: [boxes.next().unwrap_or(0), boxes.next().unwrap_or(0)],
            colour: b'-',
        }
    };
    let labels = [
        vec![GROUND],
        vec![b'.'; (grid.rows() / 2) * (grid.columns() / 2)],
    ]
    .concat();
    (
        Network {
            labels,
            links: cells.iter().map(string).collect(),
        },
        cells,
    )
}

/// Takes the coins that hang by one string, and tells `cut` the place of each string. `None` if the position is loony.
fn settled(mut graph: Network, mut cut: impl FnMut(usize)) -> Option<Network> {
    loop {
        let lists = graph.adjacency();
        let count = |coin: u32| {
            if graph.labels[coin as usize] == GROUND {
                usize::MAX
            } else {
                lists[coin as usize].len()
            }
        };
        let can_decline = |[coin, next]: [u32; 2]| {
            count(coin) == 1
                && count(next) == 2
                && lists[next as usize].iter().any(|end| count(end.0) > 1)
        };
        if graph
            .links
            .iter()
            .any(|&Link { ends: [a, b], .. }| can_decline([a, b]) || can_decline([b, a]))
        {
            return None;
        }
        let Some(place) = graph
            .links
            .iter()
            .position(|link| link.ends.iter().any(|&end| count(end) == 1))
        else {
            return Some(graph);
        };
        cut(place);
        graph.links.remove(place);
    }
}

fn settled_board(grid: &Grid) -> Option<Grid> {
    let ((graph, mut cells), mut grid) = (coins(grid), grid.clone());
    settled(graph, |place| grid.cells_mut()[cells.remove(place)] = DRAWN)?;
    Some(grid)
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
    coins(&grid).1.into_iter().map(draw).collect()
}

struct Coins;

impl Plain for Coins {}

impl Ruleset for Coins {
    type Position = Layout;

    fn options(&self, layout: &Layout, _: Player, visit: &mut impl FnMut(Layout)) {
        let graph = layout.network();
        (0..graph.links.len())
            .filter_map(|place| settled(graph.without_link(place), |_| {}))
            .map(Layout::Network)
            .for_each(visit);
    }

    fn split(&self, layout: Layout, visit: &mut impl FnMut(Layout)) {
        layout
            .network()
            .components()
            .into_iter()
            .filter(|part| !part.links.is_empty())
            .map(Layout::Network)
            .for_each(visit);
    }

    fn normalize(&self, layout: Layout) -> (Layout, Sign) {
        layout.network().normalized()
    }

    fn is_impartial(&self) -> bool {
        true
    }
}

struct Nimstring(Solver<Coins>);

impl Logic for Nimstring {
    fn options(&self, layout: &Layout, _: Player) -> Vec<Layout> {
        drawn(layout.grid())
            .iter()
            .filter_map(settled_board)
            .map(Layout::Grid)
            .collect()
    }

    fn value(&self, layout: &Layout) -> Result<GameValue, Misread> {
        let loony = || {
            Misread::new(
                "this position is loony: whoever moves wins it, in any sum, so it has no value",
            )
        };
        Ok(self.0.value(&Layout::Network(
            settled(coins(layout.grid()).0, |_| {}).ok_or_else(loony)?,
        )))
    }

    fn loony(&self, layout: &Layout) -> Option<(bool, Vec<Layout>)> {
        let moves = drawn(layout.grid())
            .into_iter()
            .filter(|next| settled_board(next).is_none());
        Some((
            settled_board(layout.grid()).is_none(),
            moves.map(Layout::Grid).collect(),
        ))
    }

    fn forget(&self) {
        self.0.forget();
    }
}
