//! The group of short games: sums, negatives and multiples.

use std::iter::Sum;
use std::ops::{Add, Neg, Sub};

use dashu_base::{BitTest, Sign};
use dashu_int::IBig;
use rustc_hash::FxHashMap;

use super::cache::{Cache, GameSlot};
use super::canonical::offer;
use super::{Game, Side};
use crate::{Player, budget};

static SUMS: Cache<GameSlot> = Cache::new();
static NEGATIVES: Cache<GameSlot> = Cache::new();

/// A sum of games with more options than this is too dear to do twice.
const WIDE: usize = 12;

impl Add for Game {
    type Output = Game;

    fn add(self, other: Game) -> Game {
        Adder::default().sum(self, other)
    }
}

/// One sum and those below it. Wide ones are remembered here for certain: where each sum needs nearly all
/// the others, a few that evict each other from the shared cache would take exponential time.
#[derive(Default)]
struct Adder {
    wide: FxHashMap<(Game, Game), Game>,
}

impl Adder {
    fn sum(&mut self, g: Game, h: Game) -> Game {
        let (g, h) = if g.0 <= h.0 { (g, h) } else { (h, g) };
        if g == Game::ZERO {
            return h;
        }
        SUMS.memo(g, h, || match (g.nus(), h.nus()) {
            (Some(g), Some(h)) => g.plus(h).into(),
            (Some(nus), _) if nus.is_number() => self.translate(h, g),
            (_, Some(nus)) if nus.is_number() => self.translate(g, h),
            _ if g.moves().count() + h.moves().count() <= WIDE => self.by_options(g, h),
            _ => self.wide.get(&(g, h)).copied().unwrap_or_else(|| {
                let sum = self.by_options(g, h);
                budget::reserve_entry(&self.wide);
                self.wide.insert((g, h), sum);
                sum
            }),
        })
    }

    fn by_options(&mut self, g: Game, h: Game) -> Game {
        // Moves in the game whose stops are further apart tend to dominate, so they are offered first.
        let spread = |game: Game| {
            game.node().keys[Player::Left].saturating_sub(game.node().keys[Player::Right])
        };
        let (hot, cool) = if spread(g) >= spread(h) {
            (g, h)
        } else {
            (h, g)
        };
        Game::from_undominated(Player::each(|player| {
            let mut side = Side::new();
            for (moved, other) in [(hot, cool), (cool, hot)] {
                moved
                    .options(player)
                    .iter()
                    .for_each(|&option| offer(&mut side, player, self.sum(option, other)));
            }
            side
        }))
    }

    /// G + x = {G^L + x | G^R + x} is canonical already, when x is a number and G is not.
    fn translate(&mut self, game: Game, number: Game) -> Game {
        Game::intern(Player::each(|player| {
            game.options(player)
                .iter()
                .map(|&option| self.sum(option, number))
                .collect()
        }))
    }
}

impl Neg for Game {
    type Output = Game;

    fn neg(self) -> Game {
        NEGATIVES.memo(self, self, || match self.nus() {
            Some(nus) => nus.negated().into(),
            None => Game::intern(Player::each(|player| {
                self.options(player.opponent())
                    .iter()
                    .map(|&option| -option)
                    .collect()
            })),
        })
    }
}

impl Sub for Game {
    type Output = Game;

    fn sub(self, other: Game) -> Game {
        if self == other {
            Game::ZERO
        } else {
            self + -other
        }
    }
}

impl Sum for Game {
    fn sum<I: Iterator<Item = Game>>(terms: I) -> Game {
        terms.fold(Game::ZERO, Add::add)
    }
}

impl Game {
    /// The sum of `count` copies of this game, or of its negative if `count` is negative.
    #[must_use]
    pub fn times(self, count: impl Into<IBig>) -> Game {
        let count = count.into();
        if let Some(nus) = self.nus() {
            return nus.times(&count).into();
        }
        let (sign, count) = count.into_parts();
        let unit = if sign == Sign::Negative { -self } else { self };
        (0..count.bit_len()).rev().fold(Game::ZERO, |half, bit| {
            budget::tick();
            if count.bit(bit) {
                half + half + unit
            } else {
                half + half
            }
        })
    }

    /// ±G = {G | -G}.
    #[must_use]
    pub fn switch(self) -> Game {
        Game::new([self], [-self])
    }
}
