//! The group of short games: sums, negatives and multiples.

use std::iter::Sum;
use std::ops::{Add, Neg, Sub};

use dashu_base::{BitTest, Sign};
use dashu_int::IBig;

use super::cache::{Cache, GameSlot};
use super::canonical::offer;
use super::{Game, Side};
use crate::{Player, budget};

static SUMS: Cache<GameSlot> = Cache::new();
static NEGATIVES: Cache<GameSlot> = Cache::new();

impl Add for Game {
    type Output = Game;

    fn add(self, other: Game) -> Game {
        let (g, h) = if self.0 <= other.0 { (self, other) } else { (other, self) };
        if g == Game::ZERO {
            return h;
        }
        SUMS.memo(g, h, || match (g.nus(), h.nus()) {
            (Some(g), Some(h)) => g.plus(h).into(),
            (Some(nus), _) if nus.is_number() => h.translated(g),
            (_, Some(nus)) if nus.is_number() => g.translated(h),
            _ => Game::from_undominated(Player::BOTH.map(|player| {
                let mut side = Side::new();
                for (moved, other) in [(g, h), (h, g)] {
                    moved.options(player).iter().for_each(|&option| offer(&mut side, player, option + other));
                }
                side
            })),
        })
    }
}

impl Neg for Game {
    type Output = Game;

    fn neg(self) -> Game {
        NEGATIVES.memo(self, self, || match self.nus() {
            Some(nus) => nus.negated().into(),
            None => Game::intern(
                Player::BOTH
                    .map(|player| self.options(player.opponent()).iter().map(|&option| -option).collect()),
            ),
        })
    }
}

impl Sub for Game {
    type Output = Game;

    fn sub(self, other: Game) -> Game {
        if self == other { Game::ZERO } else { self + -other }
    }
}

impl Sum for Game {
    fn sum<I: Iterator<Item = Game>>(terms: I) -> Game {
        terms.fold(Game::ZERO, Add::add)
    }
}

impl Game {
    /// G + x = {G^L + x | G^R + x} is canonical already, when x is a number and G is not.
    fn translated(self, number: Game) -> Game {
        Game::intern(
            Player::BOTH.map(|player| self.options(player).iter().map(|&option| option + number).collect()),
        )
    }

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
            if count.bit(bit) { half + half + unit } else { half + half }
        })
    }

    /// ±G = {G | -G}.
    #[must_use]
    pub fn switch(self) -> Game {
        Game::new([self], [-self])
    }
}
