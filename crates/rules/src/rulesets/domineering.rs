//! Domineering, and Cram, in which either player may place a domino either way.

use upstar_values::Player;

use crate::bitboard::{
    Bits, BoardGame, Boards, EAST, Geometry, Layers, SOUTH, Step, Symmetry, regions,
};
use crate::{Family, Pieces, Sign};

pub static DOMINEERING: Family = Family {
    path: "grid.Domineering",
    parameters: &[],
    rules: "A move covers two empty cells with a domino: Left's is vertical, and Right's horizontal.",
    syntax: "`.` is empty and `#` is filled.",
    example: [r#"Domineering("..|..")"#, "+-1"],
    build: |_| Boards::kind(Dominoes::<false>),
};

pub static CRAM: Family = Family {
    path: "grid.Cram",
    parameters: &[],
    rules: "A move covers two empty cells with a domino, either way.",
    syntax: DOMINEERING.syntax,
    example: ["Cram(3,6)", "*4"],
    build: |_| Boards::kind(Dominoes::<true>),
};

#[derive(Clone)]
struct Dominoes<const IS_CRAM: bool>;

const WAYS: [Step; 2] = [SOUTH, EAST];

/// The most dominoes that fit in `cells` along `way`.
#[inline(always)]
fn packed<F: Geometry>(frame: &F, mut cells: F::Bits, way: Step) -> i32 {
    let mut starts = F::Bits::NONE;
    loop {
        let fitting = cells & frame.back(cells, way);
        if !fitting.any() {
            return starts.count() as i32;
        }
        let first = fitting & !frame.step(fitting, way);
        (starts, cells) = (starts | first, cells & !(first | frame.step(first, way)));
    }
}

/// For each player, the moves that the other cannot spoil, and the most that could be made.
#[inline(always)]
fn safe_and_possible<F: Geometry>(frame: &F, empty: F::Bits) -> [[i32; 2]; 2] {
    Player::each(|player| {
        let across = WAYS[player.opponent()];
        let sheltered = empty & !frame.step(empty, across) & !frame.back(empty, across);
        [
            packed(frame, sheltered, WAYS[player]),
            packed(frame, empty, WAYS[player]),
        ]
    })
}

impl<const IS_CRAM: bool> BoardGame<1> for Dominoes<IS_CRAM> {
    const PIECES: Pieces = Pieces::Grid(".#");
    const LAYERS: [char; 1] = ['.'];
    const SYMMETRY: Symmetry = Symmetry {
        transposed: Some(if IS_CRAM { Sign::Plus } else { Sign::Minus }),
        ..Symmetry::CROSSWISE
    };
    const IS_IMPARTIAL: bool = IS_CRAM;
    const SMALL: u32 = 14;

    #[inline]
    fn moves<F: Geometry>(
        &self,
        frame: &F,
        [empty]: Layers<F, 1>,
        player: Player,
        visit: &mut impl FnMut(Layers<F, 1>),
    ) {
        for way in Player::BOTH
            .into_iter()
            .filter(|&owner| IS_CRAM || owner == player)
            .map(|owner| WAYS[owner])
        {
            (empty & frame.back(empty, way))
                .cells()
                .for_each(|cell| visit([empty ^ cell ^ frame.step(cell, way)]));
        }
    }

    #[inline]
    fn split<F: Geometry>(
        &self,
        frame: &F,
        [empty]: Layers<F, 1>,
        visit: &mut impl FnMut(F::Bits),
    ) {
        regions(empty, empty & frame.beside(empty), |region| {
            frame.beside(region)
        })
        .for_each(visit);
    }

    #[inline]
    fn bounds<F: Geometry>(&self, frame: &F, [empty]: Layers<F, 1>) -> Option<[i32; 2]> {
        let [left, right] = (!IS_CRAM).then(|| safe_and_possible(frame, empty))?;
        Some([left[0] - right[1], left[1] - right[0]])
    }

    #[inline]
    fn promise<F: Geometry>(&self, frame: &F, [empty]: Layers<F, 1>) -> (i32, i32) {
        let [down, across] =
            Player::each(|player| (empty & frame.back(empty, WAYS[player])).count() as i32);
        if IS_CRAM {
            return (0, down + across);
        }
        let [left, right] = safe_and_possible(frame, empty);
        (
            8 * (left[0] + left[1] - right[0] - right[1]) + (down - across),
            0,
        )
    }
}
