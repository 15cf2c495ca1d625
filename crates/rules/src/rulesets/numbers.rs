//! Games on one or two numbers: Wythoff, Cutcake and partizan subtraction.

use smallvec::{SmallVec, smallvec};
use upstar_values::{Player, budget};

use super::plain::Single;
use crate::logic::Encoded;
use crate::{Family, Layout, Misread, Pieces, Ruleset, Sign, Solver};

pub static WYTHOFF: Family = Family {
    path: "heap.Wythoff",
    parameters: &[],
    rules: "A move takes any number from one of two heaps, or the same number from both.",
    syntax: "The two sizes.",
    example: ["Wythoff(3,4)", "*2"],
    build: |_| {
        Single::new(Solver::new(Numbers::Wythoff), Pieces::Numbers(2))
            .impartial()
            .kind()
    },
};

pub static CUTCAKE: Family = Family {
    path: "heap.Cutcake",
    rules: "Left cuts a cake in two between its columns, and Right between its rows.",
    syntax: "The rows and the columns of each cake.",
    example: ["Cutcake(2,10)", "4"],
    build: |_| Single::new(Solver::new(Numbers::Cutcake), Pieces::Numbers(2)).kind(),
    ..WYTHOFF
};

pub static PARTIZAN_SUBTRACTION: Family = Family {
    path: "heap.PartizanSubtraction",
    parameters: &[("left", None), ("right", None)],
    rules: "A player takes one of that player's own amounts from a heap.",
    syntax: "The size of each heap.",
    example: ["PartizanSubtraction([1,3],[2,3])(2)", "{1|0}"],
    build: |given| match [given[0].sizes()?, given[1].sizes()?] {
        amounts if amounts.concat().contains(&0) => {
            Err(Misread::new("each amount must be 1 or more"))
        }
        amounts => Single::new(
            Solver::new(Numbers::Subtraction(amounts)),
            Pieces::Numbers(1),
        )
        .kind(),
    },
};

enum Numbers {
    Wythoff,
    Cutcake,
    Subtraction([Vec<u64>; 2]),
}

type Sizes = SmallVec<[u64; 2]>;

impl Numbers {
    fn group(&self) -> usize {
        if matches!(self, Numbers::Subtraction(_)) {
            1
        } else {
            2
        }
    }

    fn moves(&self, part: &[u64], player: Player, mut leave: impl FnMut(&[u64])) {
        match (self, part) {
            (Numbers::Subtraction(amounts), &[heap]) => amounts[player]
                .iter()
                .filter_map(|&amount| heap.checked_sub(amount))
                .for_each(|rest| leave(&[rest])),
            (Numbers::Wythoff, &[a, b]) => {
                (0..a).for_each(|rest| leave(&[rest, b]));
                (0..b).for_each(|rest| leave(&[a, rest]));
                (1..=a.min(b)).for_each(|take| leave(&[a - take, b - take]));
            }
            (_, &[rows, columns]) if rows > 0 && player == Player::Left => {
                (1..=columns / 2).for_each(|cut| leave(&[rows, cut, rows, columns - cut]))
            }
            (_, &[rows, columns]) if columns > 0 && player == Player::Right => {
                (1..=rows / 2).for_each(|cut| leave(&[cut, columns, rows - cut, columns]))
            }
            _ => {}
        }
    }
}

impl Ruleset for Numbers {
    type Position = Sizes;

    fn options(&self, sizes: &Sizes, player: Player, visit: &mut impl FnMut(Sizes)) {
        for start in (0..sizes.len()).step_by(self.group()) {
            self.moves(&sizes[start..start + self.group()], player, |left| {
                budget::tick();
                visit(
                    sizes[..start]
                        .iter()
                        .chain(left)
                        .chain(&sizes[start + self.group()..])
                        .copied()
                        .collect(),
                );
            });
        }
    }

    fn split(&self, sizes: Sizes, visit: &mut impl FnMut(Sizes)) {
        sizes
            .chunks(self.group())
            .map(Sizes::from_slice)
            .for_each(visit);
    }

    fn normalize(&self, sizes: Sizes) -> (Sizes, Sign) {
        match sizes[..] {
            [a, b] if a > b => (
                smallvec![b, a],
                if self.is_impartial() {
                    Sign::Plus
                } else {
                    Sign::Minus
                },
            ),
            _ => (sizes, Sign::Plus),
        }
    }

    fn is_impartial(&self) -> bool {
        matches!(self, Numbers::Wythoff)
    }
}

impl Encoded for Numbers {
    const IS_SEARCHED: bool = false;

    fn encode(&self, layout: &Layout) -> Sizes {
        layout.numbers().into()
    }

    fn decode(&self, sizes: Sizes, _: &Layout, _: bool) -> Layout {
        Layout::Numbers(sizes.into_vec())
    }
}
