//! Toads and Frogs, and its relatives.

use upstar_values::Player;

use crate::Argument::{Boolean, Integer};
use crate::bitboard::{
    Bits, BoardGame, Boards, EAST, Geometry, Layers, Symmetry, WEST, flood, regions,
};
use crate::{Family, Misread, Pieces};

pub static USUAL: Family = Family {
    path: "strip.ToadsAndFrogs",
    parameters: &[],
    rules: "Left's toads go right and Right's frogs go left: one step, or a jump over one enemy, to an empty cell.",
    syntax: "`t` is a toad, `f` is a frog, and `.` is empty.",
    example: [r#"ToadsAndFrogs("t.tff")"#, "^"],
    build: |_| Boards::kind(PLAIN),
};

pub static ELEPHANTS: Family = Family {
    path: "strip.ElephantsAndRhinos",
    rules: "Toads and Frogs without jumps.",
    example: [r#"ElephantsAndRhinos("t.t..f")"#, "2"],
    build: |_| Boards::kind(Amphibians { jump: 0, ..PLAIN }),
    ..USUAL
};

pub static BACKSLIDING: Family = Family {
    path: "strip.BackslidingToadsAndFrogs",
    rules: "Toads and Frogs in which a piece may also take one step back.",
    example: [r#"BackslidingToadsAndFrogs("tt.f")"#, "on"],
    build: |_| {
        Boards::kind(Amphibians::<true> {
            slides: PLAIN.slides,
            jump: PLAIN.jump,
            jumps_friends: false,
        })
    },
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
    rules: "Toads and Frogs with bounds on the length of a slide over empty cells, and on the number of pieces in a row that are jumped.",
    example: [r#"GenToadsAndFrogs(maxSlide => 2)("t..f.")"#, "1/2"],
    build: |given| match [given[0].size()?, given[1].size()?] {
        [0, _] => Err(Misread::new("minSlide must be 1 or more")),
        slides => Boards::kind(Amphibians::<false> {
            slides,
            jump: given[2].size()?,
            jumps_friends: given[3].choice()?,
        }),
    },
    ..USUAL
};

#[derive(Clone)]
struct Amphibians<const BACKSLIDES: bool = false> {
    slides: [u64; 2],
    jump: u64,
    jumps_friends: bool,
}

const PLAIN: Amphibians = Amphibians {
    slides: [1, 1],
    jump: 1,
    jumps_friends: false,
};

impl<const BACKSLIDES: bool> BoardGame<3> for Amphibians<BACKSLIDES> {
    const PIECES: Pieces = Pieces::Strip(".tf");
    const LAYERS: [char; 3] = ['t', 'f', '.'];
    const MAY_LOOP: bool = BACKSLIDES;
    const SYMMETRY: Symmetry = Symmetry::HEAD_ON;

    #[inline]
    fn moves<F: Geometry>(
        &self,
        frame: &F,
        board: Layers<F, 3>,
        player: Player,
        visit: &mut impl FnMut(Layers<F, 3>),
    ) {
        let (mine, theirs, empty, way) = (
            board[player as usize],
            board[player.opponent() as usize],
            board[2],
            [EAST, WEST][player],
        );
        let mut land = |cells: F::Bits, distance: u64, is_eastward: bool| {
            for to in cells.cells() {
                let changed = to
                    | if is_eastward {
                        to.down(distance as u32)
                    } else {
                        to.up(distance as u32)
                    };
                let [toads, frogs] = player.orient(mine ^ changed, theirs);
                visit([toads, frogs, empty ^ changed]);
            }
        };
        let runs = |over: F::Bits| {
            (1..).zip(std::iter::successors(
                Some(frame.step(mine, way) & over),
                move |&tips| Some(frame.step(tips, way) & over),
            ))
        };
        for (distance, tips) in
            runs(empty).take_while(|&(distance, tips)| distance <= self.slides[1] && tips.any())
        {
            if distance >= self.slides[0] {
                land(tips, distance, way == EAST);
            }
        }
        let jumped = if self.jumps_friends {
            mine | theirs
        } else {
            theirs
        };
        for (count, tips) in
            runs(jumped).take_while(|&(count, tips)| count <= self.jump && tips.any())
        {
            land(frame.step(tips, way) & empty, count + 1, way == EAST);
        }
        if BACKSLIDES {
            land(frame.back(mine, way) & empty, 1, way != EAST);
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
        if self.jump > 1 || self.jumps_friends || BACKSLIDES {
            return visit(!F::Bits::NONE);
        }
        let freed = |loose: F::Bits, mine: F::Bits, theirs: F::Bits, way| {
            let entered = frame.back(loose, way);
            mine & if self.jump == 0 {
                entered
            } else {
                entered | frame.back(theirs & entered, way)
            }
        };
        let loose = flood(empty, |loose| {
            freed(loose, toads, frogs, EAST) | freed(loose, frogs, toads, WEST)
        });
        regions(loose, loose & !empty, |region| {
            frame.step(region, EAST) | frame.step(region, WEST)
        })
        .for_each(visit);
    }
}
