//! The two players, and who wins.
//!
//! In normal play the player who cannot move loses, which gives the four outcomes of a short game
//! (*Winning Ways*, chapter 2). Endless play is a draw, which gives a loopy game five more.

use std::fmt;
use std::ops::{Index, IndexMut};

/// Left (blue, positive) or Right (red, negative).
///
/// ```
/// # use upstar_values as upstar;
/// use upstar::Player;
/// let stones = [3, 5];
/// assert_eq!(stones[Player::Right], 5);
/// ```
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
    ///
    /// ```
    /// # use upstar_values as upstar;
    /// use upstar::Player;
    /// assert_eq!(Player::Left.opponent(), Player::Right);
    /// ```
    #[must_use]
    pub fn opponent(self) -> Player {
        match self {
            Player::Left => Player::Right,
            Player::Right => Player::Left,
        }
    }

    /// 1 for Left and -1 for Right.
    ///
    /// ```
    /// # use upstar_values as upstar;
    /// use upstar::Player;
    /// assert_eq!(Player::BOTH.map(Player::sign), [1, -1]);
    /// ```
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
    ///
    /// ```
    /// # use upstar_values as upstar;
    /// use upstar::Player;
    /// assert_eq!(Player::Right.orient("mine", "theirs"), ["theirs", "mine"]);
    /// ```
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
///
/// ```
/// # use upstar_values as upstar;
/// use upstar::{Game, Outcome};
/// assert_eq!(Game::ZERO.outcome(), Outcome::P);
/// assert_eq!(Game::STAR.outcome(), Outcome::N);
/// ```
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
    ///
    /// ```
    /// # use upstar_values as upstar;
    /// use upstar::{Outcome, Player};
    /// assert!(Outcome::P.is_won_going_second(Player::Left));
    /// assert!(!Outcome::N.is_won_going_second(Player::Left));
    /// ```
    pub fn is_won_going_second(self, player: Player) -> bool {
        match player {
            Player::Left => matches!(self, Outcome::P | Outcome::L | Outcome::PHat),
            Player::Right => matches!(self, Outcome::P | Outcome::R | Outcome::PCheck),
        }
    }

    /// The outcome in which `wins` says whether each player wins going first.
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn without_draws_the_second_player_wins_when_the_first_does_not() {
        for wins in [[false, false], [false, true], [true, false], [true, true]] {
            let outcome = Outcome::of_first_movers(wins);
            for player in Player::BOTH {
                assert_eq!(
                    outcome.is_won_going_second(player),
                    !wins[player.opponent()]
                );
            }
        }
    }
}
