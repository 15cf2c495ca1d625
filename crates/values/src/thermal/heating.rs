//! Heating, overheating and incentives (*Winning Ways*, chapters 6 and 8).
//!
//! Each operator here is f(G) = {f(G^L) + r | f(G^R) - r}, taken over some rewards r. They differ
//! in the rewards and in where the recursion ends:
//!
//! | Operator | Rewards | End |
//! |---|---|---|
//! | Heating by t | t | f(x) = x for a number x |
//! | Overheating from s to t | t | f(n) = n·s for an integer n |
//! | Norton's product with U | U + each incentive of U | f(n) = n·U for an integer n |
//!
//! The incentives of G are each G^L - G and each G - G^R.

use crate::player::Player;
use crate::short::{Game, Images};

impl Game {
    /// Adds `t` to what each move gains, down to the numbers.
    ///
    /// ```
    /// # use upstar_values as upstar;
    /// use upstar::Game;
    /// assert_eq!(Game::STAR.heat(Game::integer(2)), Game::integer(2).switch());
    /// ```
    #[must_use]
    pub fn heat(self, t: Game) -> Game {
        let at_numbers = |game: Game| game.as_number().is_some().then_some(game);
        self.rewarded(&[t], &at_numbers, &mut Images::default())
    }

    /// Adds `t` to what each move gains, down to the integers, where n becomes n copies of `s`.
    ///
    /// ```
    /// # use upstar_values as upstar;
    /// use upstar::{Dyadic, Game};
    /// let half = Game::from(Dyadic::new(1, 1));
    /// assert_eq!(half.overheat(Game::integer(1), Game::integer(2)).to_string(), "{2|-1}");
    /// ```
    #[must_use]
    pub fn overheat(self, s: Game, t: Game) -> Game {
        let at_integers = |game: Game| Some(s.times(game.as_integer()?.clone()));
        self.rewarded(&[t], &at_integers, &mut Images::default())
    }

    /// The Norton product: this many copies of `unit`. It is `None` unless the unit is positive.
    ///
    /// ```
    /// # use upstar_values as upstar;
    /// use upstar::{Dyadic, Game};
    /// let half_up = Game::from(Dyadic::new(1, 1)).norton_product(Game::UP).unwrap();
    /// assert_eq!(half_up + half_up, Game::UP);
    /// ```
    pub fn norton_product(self, unit: Game) -> Option<Game> {
        let is_positive = unit > Game::ZERO;
        if !is_positive {
            return None;
        }
        let at_integers = |game: Game| Some(unit.times(game.as_integer()?.clone()));
        if let Some(multiple) = at_integers(self) {
            return Some(multiple);
        }
        let mut rewards = Vec::new();
        for incentive in unit.incentives(&Player::BOTH) {
            rewards.push(unit + incentive);
        }
        Some(self.rewarded(&rewards, &at_integers, &mut Images::default()))
    }

    /// f(G) = {f(G^L) + r | f(G^R) - r} over the `rewards` r, except where `end` gives f.
    fn rewarded(
        self,
        rewards: &[Game],
        end: &dyn Fn(Game) -> Option<Game>,
        known: &mut Images,
    ) -> Game {
        if let Some(game) = end(self) {
            return game;
        }
        self.flat_mapped(known, |known, player, option| {
            let image = option.rewarded(rewards, end, known);
            rewards
                .iter()
                .map(move |reward| image + reward.for_player(player))
        })
    }

    /// What the moves of `players` gain for the mover, without those that gain less than another.
    ///
    /// ```
    /// # use upstar_values as upstar;
    /// use upstar::{Game, Player};
    /// assert_eq!(Game::integer(3).incentives(&Player::BOTH), [Game::integer(-1)]);
    /// ```
    pub fn incentives(self, players: &[Player]) -> Vec<Game> {
        let moves = self.moves().filter(|(player, _)| players.contains(player));
        let gains = moves.map(|(player, option)| (option - self).for_player(player));
        Game::undominated(Player::Left, gains)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::short::samples;

    #[test]
    fn the_norton_product_is_additive() {
        let times_up = |game: Game| game.norton_product(Game::UP).unwrap();
        for two in samples::day_two().windows(2) {
            assert_eq!(
                times_up(two[0] + two[1]),
                times_up(two[0]) + times_up(two[1])
            );
        }
        assert_eq!(Game::UP.norton_product(Game::STAR), None);
    }

    #[test]
    fn cooling_undoes_the_heating_of_an_all_small_game() {
        for game in samples::day_two() {
            if game.is_all_small() {
                assert_eq!(game.heat(Game::integer(2)).cool(&2.into()), Some(game));
            }
        }
    }
}
