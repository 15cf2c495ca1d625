//! Orders of magnitude among positive games (Siegel, *Combinatorial Game Theory*, section II.4).
//!
//! G ≪ H means that every sum of copies of G is less than H.

use dashu_int::IBig;

use crate::dyadic::Dyadic;
use crate::player::Player::{self, Right};
use crate::short::Game;

/// Whether one positive game is infinitely smaller than another.
///
/// ```
/// # use upstar_values as upstar;
/// use upstar::{Game, IBig, Smallness};
/// let answer = Game::UP.infinitely_smaller_than(Game::UP.times(3), &IBig::from(100));
/// assert_eq!(answer, Some(Smallness::Refuted(IBig::from(3))));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Smallness {
    /// It is, for this reason.
    Proved(&'static str),
    /// This is the least number of copies that is not less.
    Refuted(IBig),
    /// This many copies are less, and nothing more is known.
    HoldsUpTo(IBig),
}

impl Game {
    /// Whether every sum of copies of this game is less than `other`. It looks for a proof, and
    /// otherwise tries up to `most` copies. It is `None` unless both games are positive.
    ///
    /// ```
    /// # use upstar_values as upstar;
    /// use upstar::{Game, IBig, Smallness};
    /// let answer = Game::UP.infinitely_smaller_than(Game::integer(1), &IBig::from(100));
    /// assert!(matches!(answer, Some(Smallness::Proved(_))));
    /// ```
    pub fn infinitely_smaller_than(self, other: Game, most: &IBig) -> Option<Smallness> {
        if !(self > Game::ZERO && other > Game::ZERO) {
            return None;
        }
        if let Some(reason) = self.reason_for_smallness(other) {
            return Some(Smallness::Proved(reason));
        }
        // Copies of a game with a positive mean pass any game in the end.
        let is_bound_to_fail = !self.mean().is_zero();
        let is_less = |count: &IBig| self.times(count.clone()) < other;

        // Doubling finds a count that is not less, and bisection then finds the least.
        let mut low = IBig::ZERO;
        let mut high = IBig::ONE;
        while is_less(&high) {
            if high >= *most && !is_bound_to_fail {
                return Some(Smallness::HoldsUpTo(high));
            }
            low = high;
            high = &low * 2u8;
            if !is_bound_to_fail {
                high = high.min(most.clone());
            }
        }
        while &high - &low > IBig::ONE {
            let middle = (&low + &high) / 2u8;
            if is_less(&middle) {
                low = middle;
            } else {
                high = middle;
            }
        }
        Some(Smallness::Refuted(high))
    }

    fn reason_for_smallness(self, other: Game) -> Option<&'static str> {
        if !self.is_infinitesimal() {
            return None;
        }
        if *other.stop(Right) > Dyadic::ZERO {
            return Some("G is infinitesimal, and H is above a positive number");
        }
        if self.is_separated_by_tinies(other) {
            return Some("G <= Tiny(a) and Tiny(b) <= H, for numbers a > b > 0");
        }
        if self.atomic_weight() == Some(Game::ZERO)
            && other
                .atomic_weight()
                .is_some_and(|weight| weight >= Game::integer(2))
        {
            return Some("the atomic weight of G is 0, and that of H is 2 or more");
        }
        if self.first_uptimal_place()? > other.first_uptimal_place()? {
            return Some("both are uptimals, and G begins at a higher power of up");
        }
        None
    }

    /// The place of the first digit that is not 0, if this is an uptimal with no nimber.
    fn first_uptimal_place(self) -> Option<usize> {
        let uptimal = self.uptimal_expansion()?;
        if uptimal.nimber != 0 {
            return None;
        }
        uptimal.digits.iter().position(|&digit| digit != 0)
    }

    /// Whether G ≤ Tiny(a) and Tiny(b) ≤ H, for some a > b just above a stop of a follower.
    fn is_separated_by_tinies(self, other: Game) -> bool {
        let mut stops = Vec::new();
        for game in [self, other] {
            for follower in game.written_followers() {
                stops.extend(Player::each(|player| follower.stop(player).abs()));
            }
        }
        let finest = stops.iter().map(Dyadic::exponent).max().unwrap_or(0);
        let a_above = |stop: &Dyadic| Game::from(stop + &Dyadic::new(1, finest + 1));
        let b_above = |stop: &Dyadic| Game::from(stop + &Dyadic::new(1, finest + 2));
        let least = stops
            .iter()
            .filter(|stop| b_above(stop).tiny() <= other)
            .min();
        least.is_some_and(|stop| self <= a_above(stop).tiny())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_game_of_the_hierarchy_is_infinitely_smaller_than_the_next() {
        let up_to_the = |exponent: i64| Game::UP.pow(&exponent.into()).unwrap();
        let tiny = |size| Game::integer(size).tiny();
        let games = [
            tiny(2),
            tiny(1),
            up_to_the(3),
            up_to_the(2),
            Game::UP,
            Game::integer(1),
        ];
        let most = IBig::from(5);
        for two in games.windows(2) {
            let forwards = two[0].infinitely_smaller_than(two[1], &most);
            assert!(matches!(
                forwards,
                Some(Smallness::Proved(_) | Smallness::HoldsUpTo(_))
            ));
            let backwards = two[1].infinitely_smaller_than(two[0], &most);
            assert_eq!(backwards, Some(Smallness::Refuted(IBig::ONE)));
        }
    }

    #[test]
    fn copies_of_a_number_are_counted_past_the_bound() {
        let answer = Game::integer(3).infinitely_smaller_than(Game::integer(100), &IBig::ONE);
        assert_eq!(answer, Some(Smallness::Refuted(IBig::from(34))));
    }
}
