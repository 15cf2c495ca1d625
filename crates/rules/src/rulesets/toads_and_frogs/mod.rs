//! Toads and Frogs (*Winning Ways*, chapter 1), and its relatives.
//!
//! Left's toads go right along a strip, and Right's frogs go left. A piece slides one step to an
//! empty cell, or jumps over one enemy onto an empty cell. Nothing is captured. The relatives
//! change how far a piece may slide and what it may jump, or let it step back.

#[cfg(test)]
mod tests;
mod theorems;

use upstar_values::{Game, Player};

use crate::bitboard::{
    Bits, BoardGame, BoardSolvers, EAST, Geometry, Layers, Step, Symmetry, WEST, flood, regions,
};
use crate::family::Argument::{Boolean, Integer};
use crate::family::{Family, Kind, Legend, Look, Meaning, Parameter};
use crate::layout::{Layout, Pieces};
use crate::misread::Misread;

pub static USUAL: Family = Family {
    path: "strip.ToadsAndFrogs",
    parameters: &[],
    rules: "Left's toads go right and Right's frogs go left: one step, or a jump over one enemy, \
        to an empty cell.",
    syntax: "`t` is a toad, `f` is a frog, and `.` is empty.",
    example: [r#"ToadsAndFrogs("t.tff")"#, "^"],
    build: |_| BoardSolvers::build(ToadsAndFrogs::<false>::USUAL),
    kind: Kind::QuickCase(&GENERAL, |_| Ok(jumping(1))),
    legend: Legend::of_letters(&[
        Meaning::left('t', "toad", Look::Lettered),
        Meaning::right('f', "frog", Look::Lettered),
    ]),
    ..Family::PLAIN
};

pub static ELEPHANTS: Family = Family {
    path: "strip.ElephantsAndRhinos",
    rules: "Toads and Frogs without jumps.",
    example: [r#"ElephantsAndRhinos("t.t..f")"#, "2"],
    build: |_| {
        BoardSolvers::build(ToadsAndFrogs::<false> {
            max_jump: 0,
            ..ToadsAndFrogs::USUAL
        })
    },
    kind: Kind::QuickCase(&GENERAL, |_| Ok(jumping(0))),
    ..USUAL
};

pub static BACKSLIDING: Family = Family {
    path: "strip.BackslidingToadsAndFrogs",
    rules: "Toads and Frogs in which a piece may also take one step back.",
    example: [r#"BackslidingToadsAndFrogs("tt.f")"#, "on"],
    build: |_| BoardSolvers::build(ToadsAndFrogs::<true>::USUAL),
    kind: Kind::General,
    ..USUAL
};

pub static GENERAL: Family = Family {
    path: "strip.GenToadsAndFrogs",
    parameters: &[
        ("minSlide", Some(Integer(1))),
        ("maxSlide", Some(Integer(1))),
        ("maxJump", Some(Integer(1))),
        ("allowFriendlyJump", Some(Boolean(false))),
    ],
    rules: "Toads and Frogs with bounds on the length of a slide over empty cells, and on the \
        number of pieces in a row that are jumped.",
    example: [r#"GenToadsAndFrogs(maxSlide => 2)("t..f.")"#, "1/2"],
    build: |given| {
        let min_slide = given[0].size()?;
        let max_slide = given[1].size()?;
        if min_slide == 0 {
            return Err(Misread::new("minSlide must be 1 or more"));
        }
        BoardSolvers::build(ToadsAndFrogs::<false> {
            min_slide,
            max_slide,
            max_jump: given[2].size()?,
            jumps_friends: given[3].choice()?,
        })
    },
    kind: Kind::General,
    listing: Some(listing),
    ..USUAL
};

/// The parameters of the game whose slides are single steps, and whose jumps pass only enemies.
fn jumping(max_jump: i64) -> Vec<Parameter> {
    let arguments = [Integer(1), Integer(1), Integer(max_jump), Boolean(false)];
    arguments.map(Parameter::from).into()
}

/// The moves piece by piece from the left, and for each piece the shorter first.
fn listing(given: &[Parameter], layout: &Layout, player: Player) -> Vec<Layout> {
    let rules = GENERAL.choose(given.to_vec());
    let rules = rules.expect("the parameters were checked");
    let mut options = rules.definition().solver(&[layout]).options(layout, player);
    let before = layout.grid().cells();
    options.sort_by_cached_key(|option| {
        let after = option.grid().cells();
        (0..before.len()).position(|place| before[place] != 0 && after[place] == 0)
    });
    options
}

/// With `BACKSLIDES` a piece may also take one step back.
#[derive(Clone)]
struct ToadsAndFrogs<const BACKSLIDES: bool> {
    min_slide: u64,
    max_slide: u64,
    /// The most pieces in a row that one jump may pass.
    max_jump: u64,
    /// Whether those may be the player's own.
    jumps_friends: bool,
}

impl<const BACKSLIDES: bool> ToadsAndFrogs<BACKSLIDES> {
    const USUAL: Self = ToadsAndFrogs {
        min_slide: 1,
        max_slide: 1,
        max_jump: 1,
        jumps_friends: false,
    };

    /// The pieces that a player may jump.
    #[inline(always)]
    fn jumpable<B: Bits>(&self, mine: B, theirs: B) -> B {
        if self.jumps_friends {
            mine | theirs
        } else {
            theirs
        }
    }

    /// Whether a piece that has no enemy before it can only go one cell forward at a time.
    fn walks(&self) -> bool {
        let passes_friends = self.jumps_friends && self.max_jump > 0;
        self.min_slide == 1 && self.max_slide == 1 && !passes_friends && !BACKSLIDES
    }
}

impl<const BACKSLIDES: bool> BoardGame<3> for ToadsAndFrogs<BACKSLIDES> {
    const PIECES: Pieces = Pieces::Strip(".tf");
    const LAYERS: [char; 3] = ['t', 'f', '.'];
    const MAY_LOOP: bool = BACKSLIDES;
    const SYMMETRY: Symmetry = Symmetry::HEAD_ON;

    #[inline]
    fn moves<F: Geometry>(
        &self,
        frame: &F,
        [toads, frogs, empty]: Layers<F, 3>,
        player: Player,
        visit: &mut impl FnMut(Layers<F, 3>),
    ) {
        let [mine, theirs] = player.orient(toads, frogs);
        let way = [EAST, WEST][player];
        // This makes the moves that end in `cells` after going `distance` along `way`.
        let mut land = |cells: F::Bits, distance: u64, way: Step| {
            for to in cells.cells() {
                let from = if way == EAST {
                    to.down(distance as u32)
                } else {
                    to.up(distance as u32)
                };
                let changed = from | to;
                let [toads, frogs] = player.orient(mine ^ changed, theirs);
                visit([toads, frogs, empty ^ changed]);
            }
        };
        let mut tips = mine;
        for distance in 1..self.max_slide + 1 {
            tips = frame.step(tips, way) & empty;
            if !tips.any() {
                break;
            }
            if distance >= self.min_slide {
                land(tips, distance, way);
            }
        }
        let jumpable = self.jumpable(mine, theirs);
        let mut tips = mine;
        for count in 1..self.max_jump + 1 {
            tips = frame.step(tips, way) & jumpable;
            if !tips.any() {
                break;
            }
            land(frame.step(tips, way) & empty, count + 1, way);
        }
        if BACKSLIDES {
            land(frame.back(mine, way) & empty, 1, way.reversed());
        }
    }

    /// A piece that can never move is never jumped either, so it parts the strip.
    #[inline]
    fn split<F: Geometry>(
        &self,
        frame: &F,
        [toads, frogs, empty]: Layers<F, 3>,
        visit: &mut impl FnMut(F::Bits),
    ) {
        if BACKSLIDES {
            visit(!F::Bits::NONE);
            return;
        }
        // A cell is loose if it is empty, or if its piece could move to a loose cell.
        let freed = |loose: F::Bits, mine: F::Bits, theirs: F::Bits, way: Step| {
            let jumpable = self.jumpable(mine, theirs);
            let mut tips = frame.back(loose, way);
            let mut starts = tips;
            for _ in 0..self.max_jump {
                tips = frame.back(jumpable & tips, way);
                if !tips.any() {
                    break;
                }
                starts = starts | tips;
            }
            mine & starts
        };
        let loose = flood(empty, |loose| {
            freed(loose, toads, frogs, EAST) | freed(loose, frogs, toads, WEST)
        });
        let grow = |region| frame.step(region, EAST) | frame.step(region, WEST);
        for part in regions(loose, loose & !empty, grow) {
            visit(part);
        }
    }

    #[inline]
    fn simplify<F: Geometry>(
        &self,
        _: &F,
        part: Layers<F, 3>,
        visit: &mut impl FnMut(Layers<F, 3>),
    ) {
        if BACKSLIDES {
            visit(part);
        } else if self.max_jump == 0 {
            theorems::herds(part, visit);
        } else if theorems::have_passed(part) {
            theorems::two_sides(part, visit);
        } else if self.max_jump == 1 && self.walks() {
            theorems::without_finished(part, visit);
        } else {
            visit(part);
        }
    }

    /// A herd is played without jumps if the rules have none, or if it has only one kind of piece.
    #[inline]
    fn known<F: Geometry>(&self, _: &F, part: Layers<F, 3>) -> Option<Game> {
        let [toads, frogs, _] = part;
        let has_no_jumps = self.max_jump == 0 || !toads.any() || !frogs.any();
        let is_herd = toads.length() <= frogs.first();
        (self.walks() && is_herd && has_no_jumps).then(|| theorems::herd_value(part))
    }
}
