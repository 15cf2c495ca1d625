//! Short games in canonical form.

mod cache;
mod canonical;
mod days;
mod followers;
mod mapping;
mod nus;
mod order;
mod ordinal;
mod repeats;
#[cfg(test)]
pub(crate) mod samples;
mod section;
mod sorting;
mod store;
mod sum;

use smallvec::SmallVec;

pub(crate) use cache::{Cache, GameSlot};
pub use mapping::Options;
pub(crate) use nus::Nus;

use crate::{Dyadic, Player};

/// The value of a short game: a handle to its canonical form in a store that all threads share.
///
/// Equal values are equal handles, so `==` and hashing take constant time. The order is partial:
/// `g < h` and `g >= h` are both false when the games are confused.
///
/// An operation that would pass one of Upstar's limits makes [`Budget::run`](crate::Budget::run)
/// return an error, and panics if it is called outside one.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Game(u32);

/// One player's options while a game is being built.
type Side = SmallVec<[Game; 8]>;

impl Game {
    /// 0 = { | }.
    pub const ZERO: Game = Game(0);
    /// \* = {0 | 0}.
    pub const STAR: Game = Game(1);
    /// ↑ = {0 | \*}.
    pub const UP: Game = Game(2);

    /// The integer `n`.
    pub fn integer(n: i64) -> Game {
        Game::from(Dyadic::from(n))
    }

    /// The nimber \*n.
    pub fn nimber(n: u64) -> Game {
        Nus::new(Dyadic::ZERO, 0, n).into()
    }

    /// The options of the canonical form, in the order in which they print.
    #[inline]
    pub fn options(self, player: Player) -> &'static [Game] {
        self.node().options(player)
    }

    /// The number that this game equals, if any.
    pub fn as_number(self) -> Option<&'static Dyadic> {
        self.nus()
            .filter(|nus| nus.is_number())
            .map(|nus| &nus.number)
    }

    /// The integer that this game equals, if any.
    pub fn as_integer(self) -> Option<&'static crate::IBig> {
        self.as_number()
            .filter(|number| number.is_integer())
            .map(Dyadic::numerator)
    }

    /// The n for which this game equals \*n, if any.
    pub fn as_nimber(self) -> Option<u64> {
        self.nus()
            .filter(|nus| nus.number.is_zero() && nus.ups == 0)
            .map(|nus| nus.nimber)
    }

    /// The number at which play stops when `player` starts and both play for the best number.
    pub fn stop(self, player: Player) -> &'static Dyadic {
        self.node().section(player).number()
    }

    /// Whether the game lies strictly between every negative and every positive number.
    pub fn is_infinitesimal(self) -> bool {
        Player::BOTH
            .iter()
            .all(|&player| self.stop(player).is_zero())
    }

    #[inline]
    pub(crate) fn nus(self) -> Option<&'static Nus> {
        self.node().nus()
    }
}

impl From<Dyadic> for Game {
    fn from(number: Dyadic) -> Game {
        Nus::new(number, 0, 0).into()
    }
}
