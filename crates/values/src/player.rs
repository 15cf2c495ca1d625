//! The two players, and who wins.

use std::fmt;
use std::ops::{Index, IndexMut};

/// Left (blue, positive) or Right (red, negative).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Player {
    /// The player who prefers greater games.
    Left,
    /// The player who prefers smaller games.
    Right,
}

impl Player {
    /// Left, then Right.
    pub const BOTH: [Player; 2] = [Player::Left, Player::Right];

    /// The other player.
    #[must_use]
    pub fn opponent(self) -> Player {
        match self {
            Player::Left => Player::Right,
            Player::Right => Player::Left,
        }
    }

    /// 1 for Left and -1 for Right.
    pub fn sign(self) -> i64 {
        match self {
            Player::Left => 1,
            Player::Right => -1,
        }
    }

    /// What `make` gives for Left and for Right. It inlines where `BOTH.map` does not.
    #[doc(hidden)]
    #[inline(always)]
    pub fn each<T>(mut make: impl FnMut(Player) -> T) -> [T; 2] {
        [make(Player::Left), make(Player::Right)]
    }

    /// Puts this player's thing and the opponent's in the order Left, Right.
    pub fn orient<T>(self, mine: T, theirs: T) -> [T; 2] {
        match self {
            Player::Left => [mine, theirs],
            Player::Right => [theirs, mine],
        }
    }
}

impl<T> Index<Player> for [T; 2] {
    type Output = T;

    fn index(&self, player: Player) -> &T {
        &self[player as usize]
    }
}

impl<T> IndexMut<Player> for [T; 2] {
    fn index_mut(&mut self, player: Player) -> &mut T {
        &mut self[player as usize]
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["Left", "Right"][*self])
    }
}

/// Who wins with best play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Outcome {
    /// Left wins, whoever starts.
    L,
    /// The next player wins.
    N,
    /// The previous player wins.
    P,
    /// Right wins, whoever starts.
    R,
    /// A draw, whoever starts.
    D,
    /// Left wins going first, and otherwise it is a draw.
    NHat,
    /// Left wins going second, and otherwise it is a draw.
    PHat,
    /// Right wins going first, and otherwise it is a draw.
    NCheck,
    /// Right wins going second, and otherwise it is a draw.
    PCheck,
}

impl Outcome {
    /// Whether `player` wins when the other starts.
    pub fn is_won_going_second(self, player: Player) -> bool {
        self == Outcome::P
            || self == [Outcome::L, Outcome::R][player]
            || self == [Outcome::PHat, Outcome::PCheck][player]
    }

    /// From whether each player wins going first.
    #[doc(hidden)]
    pub fn of_first_movers(wins: [bool; 2]) -> Outcome {
        match wins {
            [true, true] => Outcome::N,
            [true, false] => Outcome::L,
            [false, true] => Outcome::R,
            [false, false] => Outcome::P,
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}
