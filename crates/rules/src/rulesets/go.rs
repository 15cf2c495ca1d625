//! Go endgames, by the rules of Berlekamp and Wolfe (*Mathematical Go*, 1994).
//!
//! A move puts a stone on an empty point, and captures each enemy group that is left with no
//! liberty; or it hands back a prisoner. There is no passing or suicide. Some stones are *living*,
//! and so is any that joins them: they are never captured.
//!
//! A ko rule only takes away captures. So the value lies between that of the game in which Left may
//! make none of those in doubt, and that in which Right may make none. If the two agree, no ko
//! matters.

use smallvec::SmallVec;
use upstar_values::{Game, Player};

use crate::family::{
    Argument, Family, LayoutSolver, Legend, Look, Meaning, OneSolver, Reading, Surface, read_grid,
};
use crate::layout::{Grid, Layout, Pieces};
use crate::misread::Misread;
use crate::ruleset::Ruleset;
use crate::solver::{GameValue, Solver};

pub static GO: Family = Family {
    path: "grid.Go",
    parameters: &[],
    rules: "An endgame between living stones. Black is Left. There is no passing or suicide, and \
        each prisoner may be handed back as a move, so the value is the score; `Chill` gives the \
        chilled value. The two eyes of a group that lives by them alone do not score. A position \
        that depends on a ko has no value, and `Ko` gives its count.",
    syntax: "`X` and `O` are living black and white stones, `x` and `o` are stones that live only \
        if they join those, `.` is empty, and `#` is off the board. Black's lead in prisoners may \
        follow.",
    example: [r#"Go("XXXX|O..X|XXXX")"#, "{1|*}"],
    build: |_| {
        OneSolver::new(Go::new(), Pieces::Grid(".xoXO#"))
            .symmetric()
            .reading(read)
            .checking(check)
            .build()
    },
    legend: Legend {
        letters: &[
            Meaning::left('x', "black stone", Look::Lettered),
            Meaning::right('o', "white stone", Look::Lettered),
            Meaning::left('X', "living black stone", Look::Coloured),
            Meaning::right('O', "living white stone", Look::Coloured),
            Meaning::new('#', "off the board", Look::Blocked),
        ],
        surface: Surface::Go,
        extras: &["Black's lead in prisoners"],
        ..Legend::USUAL
    },
    ..Family::PLAIN
};

const EMPTY: u8 = 0;
const MORTAL: [u8; 2] = [1, 2];
const LIVING: [u8; 2] = [3, 4];
const OFF_BOARD: u8 = 5;
const MOST_LEAD: i64 = 1_000_000_000;

/// Reads a board, which Black's lead in prisoners may follow.
fn read(pieces: Pieces, arguments: &[Argument]) -> Reading<Layout> {
    let mut board = arguments;
    let mut lead = 0;
    if let [
        Argument::Text(_) | Argument::Grid(_),
        Argument::Integer(given),
    ] = arguments
        && (-MOST_LEAD..=MOST_LEAD).contains(given)
    {
        board = &arguments[..1];
        lead = *given;
    }
    Some(read_grid(pieces, board)?.map(|grid| Layout::Scored(joined(grid), lead)))
}

/// The stones that are connected to this one and are like it.
fn group(grid: &Grid, stone: usize) -> SmallVec<[usize; 16]> {
    grid.flood(stone, &mut vec![false; grid.cells().len()], |cell| {
        cell == grid.cells()[stone]
    })
}

/// How many times one of `stones` is next to a point that holds `piece`.
fn touching(grid: &Grid, stones: &[usize], piece: u8) -> usize {
    stones
        .iter()
        .flat_map(|&stone| grid.neighbours(stone))
        .filter(|&place| grid.cells()[place] == piece)
        .count()
}

fn fill(grid: &mut Grid, points: &[usize], piece: u8) {
    for &point in points {
        grid.cells_mut()[point] = piece;
    }
}

/// The board with each stone that is joined to a living one made living.
fn joined(mut grid: Grid) -> Grid {
    for stone in 0..grid.cells().len() {
        for player in Player::BOTH {
            if grid.cells()[stone] == MORTAL[player]
                && touching(&grid, &[stone], LIVING[player]) > 0
            {
                let stones = group(&grid, stone);
                fill(&mut grid, &stones, LIVING[player]);
            }
        }
    }
    grid
}

fn check(layout: &Layout) -> Result<(), Misread> {
    let grid = joined(layout.grid().clone());
    for (stone, piece) in grid.cells().iter().enumerate() {
        if MORTAL.contains(piece) && touching(&grid, &group(&grid, stone), EMPTY) == 0 {
            let (row, column) = grid.coordinates(stone);
            return Err(Misread::new(format!(
                "a group has no liberty: the one with a stone in row {}, column {}",
                row + 1,
                column + 1
            )));
        }
    }
    Ok(())
}

/// Removes the groups of `victim` that are next to `point` and have no liberty, and counts their
/// stones.
fn capture(grid: &mut Grid, point: usize, victim: Player) -> i64 {
    let mut taken = 0;
    let neighbours: SmallVec<[usize; 4]> = grid.neighbours(point).collect();
    for neighbour in neighbours {
        if grid.cells()[neighbour] == MORTAL[victim] {
            let stones = group(grid, neighbour);
            if touching(grid, &stones, EMPTY) == 0 {
                fill(grid, &stones, EMPTY);
                taken += stones.len() as i64;
            }
        }
    }
    taken
}

/// A stone that has been played.
pub(super) struct Play {
    pub point: usize,
    /// The board after any captures.
    pub board: Grid,
    pub prisoners: i64,
    /// Whether the opponent could take the stone back, and so restore the board.
    takes_ko: bool,
}

impl Play {
    fn stone(&self) -> u8 {
        self.board.cells()[self.point]
    }
}

/// The stones that `player` can play, if no ko is banned.
pub(super) fn plays(grid: &Grid, player: Player) -> impl Iterator<Item = Play> {
    let empty = (0..grid.cells().len()).filter(|&point| grid.cells()[point] == EMPTY);
    empty.filter_map(move |point| {
        let mut board = grid.clone();
        board.cells_mut()[point] = MORTAL[player];
        let prisoners = capture(&mut board, point, player.opponent());
        let own = group(&board, point);
        let mut takes_ko = false;
        if touching(&board, &own, LIVING[player]) > 0 {
            fill(&mut board, &own, LIVING[player]);
        } else {
            let liberties = touching(&board, &own, EMPTY);
            if liberties == 0 {
                return None;
            }
            takes_ko = prisoners == 1 && own.len() == 1 && liberties == 1;
        }
        Some(Play {
            point,
            board,
            prisoners,
            takes_ko,
        })
    })
}

/// A part of the board that living stones wall off.
pub(super) struct Region {
    /// The part with its walls, and nothing else.
    pub board: Grid,
    /// The row and the column at which `board` starts in the whole.
    pub corner: (i64, i64),
}

pub(super) fn regions(grid: &Grid) -> Vec<Region> {
    let is_open = |cell: u8| cell == EMPTY || MORTAL.contains(&cell);
    let mut seen = vec![false; grid.cells().len()];
    let mut regions = Vec::new();
    for start in 0..seen.len() {
        if is_open(grid.cells()[start]) && !seen[start] {
            let open = grid.flood(start, &mut seen, is_open);
            let mut with_walls = open.to_vec();
            for place in open.iter().flat_map(|&place| grid.neighbours(place)) {
                if LIVING.contains(&grid.cells()[place]) {
                    with_walls.push(place);
                }
            }
            let mut corner = grid.coordinates(start);
            for (row, column) in with_walls.iter().map(|&place| grid.coordinates(place)) {
                corner = (corner.0.min(row), corner.1.min(column));
            }
            let board = grid.cropped(&with_walls, OFF_BOARD);
            regions.push(Region { board, corner });
        }
    }
    regions
}

/// The captures that are in doubt. Each is made by a stone that does not live.
#[derive(Clone, Copy)]
enum Doubtful {
    /// Only those that take a ko are in doubt.
    Kos,
    /// All are in doubt, since every cycle needs one.
    All,
}

/// Go in which one player, if any, may make no capture that is in doubt.
struct Restricted {
    player: Option<Player>,
    doubtful: Doubtful,
}

impl Ruleset for Restricted {
    type Position = Layout;

    fn options(&self, layout: &Layout, player: Player, visit: &mut impl FnMut(Layout)) {
        let Layout::Scored(grid, lead) = layout else {
            return;
        };
        for play in plays(grid, player) {
            let is_in_doubt = match self.doubtful {
                Doubtful::Kos => play.takes_ko,
                Doubtful::All => play.prisoners > 0 && MORTAL.contains(&play.stone()),
            };
            if !is_in_doubt || self.player != Some(player) {
                let lead = lead + play.prisoners * player.sign();
                visit(Layout::Scored(play.board, lead));
            }
        }
        if lead * player.sign() > 0 {
            visit(Layout::Scored(grid.clone(), lead - player.sign()));
        }
    }

    /// Living stones wall the parts off, and the prisoners are a part of their own.
    fn split(&self, layout: Layout, visit: &mut impl FnMut(Layout)) {
        let Layout::Scored(grid, lead) = layout else {
            return;
        };
        for region in regions(&grid) {
            visit(Layout::Scored(region.board, 0));
        }
        if lead != 0 {
            visit(Layout::Scored(Grid::filled(0, 0, EMPTY), lead));
        }
    }

    fn known(&self, layout: &Layout) -> Option<Game> {
        match layout {
            Layout::Scored(grid, lead) if grid.cells().is_empty() => Some(Game::integer(*lead)),
            _ => None,
        }
    }
}

/// The solvers of the games in which Left, and in which Right, is restricted.
struct Go {
    without_kos: [Solver<Restricted>; 2],
    without_doubts: [Solver<Restricted>; 2],
}

impl Go {
    fn new() -> Go {
        let solvers = |doubtful| {
            Player::each(|player| {
                Solver::new(Restricted {
                    player: Some(player),
                    doubtful,
                })
            })
        };
        Go {
            without_kos: solvers(Doubtful::Kos),
            without_doubts: solvers(Doubtful::All),
        }
    }

    /// The value when `player` may take no ko; or, if that still leaves a cycle, may make no
    /// capture that is in doubt.
    fn bound(&self, layout: &Layout, player: Player) -> Option<Game> {
        self.without_kos[player]
            .short_value(layout)
            .or_else(|| self.without_doubts[player].short_value(layout))
    }
}

impl LayoutSolver for Go {
    fn may_loop(&self) -> bool {
        true
    }

    fn options(&self, layout: &Layout, player: Player) -> Vec<Layout> {
        let unrestricted = Restricted {
            player: None,
            doubtful: Doubtful::Kos,
        };
        let mut options = Vec::new();
        unrestricted.options(layout, player, &mut |option| options.push(option));
        options
    }

    fn parts(&self, layout: &Layout) -> Vec<Layout> {
        self.without_kos[Player::Left].parts(layout)
    }

    fn value(&self, layout: &Layout) -> Result<GameValue, Misread> {
        match Player::each(|player| self.bound(layout, player)) {
            [Some(least), Some(most)] if least == most => Ok(GameValue::Short(least)),
            _ => Err(Misread::new(
                "the value of this position may depend on a ko, or on a longer cycle of captures; \
                 `Ko` gives the count and the temperature of a position with kos",
            )),
        }
    }

    fn forget(&self) {
        for solver in self.without_kos.iter().chain(&self.without_doubts) {
            solver.forget();
        }
    }
}
