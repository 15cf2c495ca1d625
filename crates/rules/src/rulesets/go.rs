//! Go endgames, by the mathematical rules of Berlekamp and Wolfe: no passing, and a prisoner is worth one move.
//!
//! A ko rule only takes away captures. So the value lies between that of the game in which Left may make none of those in
//! doubt, and that in which Right may make none. If the two agree, no ko matters.

use upstar_values::{Game, Player};

use super::plain::Single;
use crate::bitboard::read_grid;
use crate::logic::{Logic, Plain};
use crate::{Argument, Family, GameValue, Grid, Layout, Misread, Pieces, Ruleset, Solver};

pub static GO: Family = Family {
    path: "grid.Go",
    parameters: &[],
    rules: "An endgame between living stones. Black is Left. There is no passing or suicide, and each prisoner may be handed back as a \
        move, so the value is the score; `Chill` gives the chilled value. A position whose value depends on a ko is refused.",
    syntax: "`X` and `O` are living black and white stones, `x` and `o` are stones that live only if they join those, `.` is empty, and \
        `#` is off the board. Black's lead in prisoners may follow.",
    example: [r#"Go("XXXX|O..X|XXXX")"#, "{1|*}"],
    build: |_| {
        Single {
            is_symmetric: true,
            read,
            check,
            ..Single::new(Go::default(), Pieces::Grid(".xoXO#"))
        }
        .kind()
    },
};

const EMPTY: u8 = 0;
const MORTAL: [u8; 2] = [1, 2];
const LIVING: [u8; 2] = [3, 4];
const OFF_BOARD: u8 = 5;

fn read(pieces: Pieces, arguments: &[Argument]) -> Option<Result<Layout, Misread>> {
    let (board, lead) = match arguments {
        [
            Argument::Text(_) | Argument::Grid(_),
            Argument::Integer(lead @ -1_000_000_000..=1_000_000_000),
        ] => (&arguments[..1], *lead),
        _ => (arguments, 0),
    };
    Some(read_grid(pieces, board)?.map(|grid| Layout::Scored(joined(grid), lead)))
}

fn group(grid: &Grid, stone: usize) -> smallvec::SmallVec<[usize; 16]> {
    grid.flood(stone, &mut vec![false; grid.cells().len()], |cell| {
        cell == grid.cells()[stone]
    })
}

fn touching(grid: &Grid, stones: &[usize], piece: u8) -> usize {
    stones
        .iter()
        .flat_map(|&stone| grid.neighbours(stone))
        .filter(|&place| grid.cells()[place] == piece)
        .count()
}

/// With each stone that is joined to a living one made living.
fn joined(mut grid: Grid) -> Grid {
    for (stone, player) in
        (0..grid.cells().len()).flat_map(|stone| Player::BOTH.map(|player| (stone, player)))
    {
        if grid.cells()[stone] == MORTAL[player] && touching(&grid, &[stone], LIVING[player]) > 0 {
            group(&grid, stone)
                .into_iter()
                .for_each(|place| grid.cells_mut()[place] = LIVING[player]);
        }
    }
    grid
}

fn check(layout: &Layout) -> Result<(), Misread> {
    let grid = &joined(layout.grid().clone());
    let is_smothered = |stone: usize| {
        MORTAL.contains(&grid.cells()[stone]) && touching(grid, &group(grid, stone), EMPTY) == 0
    };
    if (0..grid.cells().len()).any(is_smothered) {
        Err(Misread::new("a group has no liberty"))
    } else {
        Ok(())
    }
}

/// The captures that one player may not make.
#[derive(Clone, Copy)]
struct Restricted {
    player: Option<Player>,
    /// Whether they are all those by a stone that does not live, which every cycle needs; or only those that take a ko.
    is_strict: bool,
}

impl Plain for Restricted {}

impl Ruleset for Restricted {
    type Position = Layout;

    fn options(&self, layout: &Layout, player: Player, visit: &mut impl FnMut(Layout)) {
        let Layout::Scored(grid, lead) = layout else {
            return;
        };
        for point in (0..grid.cells().len()).filter(|&point| grid.cells()[point] == EMPTY) {
            let (mut next, mut taken) = (grid.clone(), 0);
            next.cells_mut()[point] = MORTAL[player];
            for enemy in grid.neighbours(point) {
                let stones =
                    (next.cells()[enemy] == MORTAL[player.opponent()]).then(|| group(&next, enemy));
                for stone in stones
                    .filter(|stones| touching(&next, stones, EMPTY) == 0)
                    .into_iter()
                    .flatten()
                {
                    (next.cells_mut()[stone], taken) = (EMPTY, taken + 1);
                }
            }
            let own = group(&next, point);
            let (lives, liberties) = (
                touching(&next, &own, LIVING[player]) > 0,
                touching(&next, &own, EMPTY),
            );
            let is_in_doubt = if self.is_strict {
                taken > 0
            } else {
                (taken, own.len(), liberties) == (1, 1, 1)
            };
            if lives || liberties > 0 && !(is_in_doubt && self.player == Some(player)) {
                own.iter()
                    .filter(|_| lives)
                    .for_each(|&stone| next.cells_mut()[stone] = LIVING[player]);
                visit(Layout::Scored(next, lead + taken * player.sign()));
            }
        }
        if lead * player.sign() > 0 {
            visit(Layout::Scored(grid.clone(), lead - player.sign()));
        }
    }

    fn split(&self, layout: Layout, visit: &mut impl FnMut(Layout)) {
        let Layout::Scored(grid, lead) = layout else {
            return;
        };
        let (is_open, mut seen) = (|cell: u8| cell < LIVING[0], vec![false; grid.cells().len()]);
        for start in 0..seen.len() {
            if is_open(grid.cells()[start]) && !seen[start] {
                let region = grid.flood(start, &mut seen, is_open);
                let walls = region
                    .iter()
                    .flat_map(|&place| grid.neighbours(place))
                    .filter(|&place| LIVING.contains(&grid.cells()[place]));
                visit(Layout::Scored(
                    grid.cropped(
                        &walls.chain(region.iter().copied()).collect::<Vec<_>>(),
                        OFF_BOARD,
                    ),
                    0,
                ));
            }
        }
        if lead != 0 {
            visit(Layout::Scored(Grid::filled(0, 0, EMPTY), lead));
        }
    }

    fn known(&self, layout: &Layout) -> Option<Game> {
        if let Layout::Scored(grid, lead) = layout {
            grid.cells().is_empty().then(|| Game::integer(*lead))
        } else {
            None
        }
    }
}

/// A solver for each player who is restricted: first loosely, and then strictly.
struct Go([[Solver<Restricted>; 2]; 2]);

impl Default for Go {
    fn default() -> Go {
        Go([false, true].map(|is_strict| {
            Player::each(|player| {
                Solver::new(Restricted {
                    player: Some(player),
                    is_strict,
                })
            })
        }))
    }
}

impl Logic for Go {
    fn options(&self, layout: &Layout, player: Player) -> Vec<Layout> {
        let mut options = Vec::new();
        Restricted {
            player: None,
            is_strict: false,
        }
        .options(layout, player, &mut |option| options.push(option));
        options
    }

    fn parts(&self, layout: &Layout) -> Vec<Layout> {
        self.0[0][0].parts(layout)
    }

    fn value(&self, layout: &Layout) -> Result<GameValue, Misread> {
        let [least, most] = Player::each(|player| {
            self.0
                .iter()
                .find_map(|solvers| solvers[player].short_value(layout))
        });
        let refusal = || {
            Misread::new(
                "the value of this position may depend on a ko, or on a longer cycle of captures, and those are not supported",
            )
        };
        least
            .filter(|_| least == most)
            .map(GameValue::Short)
            .ok_or_else(refusal)
    }

    fn forget(&self) {
        self.0.iter().flatten().for_each(Solver::forget);
    }
}
