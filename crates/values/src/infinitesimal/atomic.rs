//! Atomic weight: how many ups an infinitesimal is worth beside a remote star (Siegel,
//! *Combinatorial Game Theory*, section II.7).
//!
//! The atomic weight of an all-small game is W(G) = {W(G^L) - 2 | W(G^R) + 2}, unless that is an
//! integer. In that case W(G) is
//!
//! - 0, if G is confused with a remote star;
//! - the greatest integer that is less than or confused with every W(G^R) + 2, if G is greater;
//! - the least integer that is greater than or confused with every W(G^L) - 2, if G is less.

use dashu_int::IBig;

use crate::dyadic::Dyadic;
use crate::player::Player;
use crate::short::{Game, Images};

/// The atomic weight calculus, for the followers of one game.
struct Calculus {
    remote_star: Game,
    /// The weight that is given to the number 1, in a game that is not all-small.
    weight_of_one: Dyadic,
}

impl Calculus {
    fn for_game(game: Game) -> Calculus {
        let followers = game.written_followers();
        let mut most_ups = 0;
        let mut finest = 0;
        for nus in followers.iter().filter_map(|follower| follower.nus()) {
            most_ups = most_ups.max(nus.ups.unsigned_abs());
            finest = finest.max(nus.number.exponent());
        }
        // Even the least number outweighs any count of ups that the rest of the game can reach.
        let reach = IBig::from(most_ups) + followers.len();
        Calculus {
            remote_star: Game::nimber(game.remote_size()),
            weight_of_one: Dyadic::from((reach * 8u8) << finest),
        }
    }

    fn weight(&self, game: Game, known: &mut Images) -> Game {
        if let Some(nus) = game.nus() {
            let of_number = &nus.number * &self.weight_of_one;
            return Game::from(&of_number + &nus.ups.into());
        }
        if let Some(&weight) = known.get(&game) {
            return weight;
        }
        let weight = game.mapped(known, |known, player, option| {
            self.shifted_weight(player, option, known)
        });
        if weight.as_integer().is_none() {
            return weight;
        }
        let weight = self.integer_weight(game, known);
        known.insert(game, weight);
        weight
    }

    /// W(G^L) - 2 for an option of Left's, and W(G^R) + 2 for one of Right's.
    fn shifted_weight(&self, player: Player, option: Game, known: &mut Images) -> Game {
        self.weight(option, known) - Game::integer(2 * player.sign())
    }

    /// The weight in the exceptional case, where the formula gives an integer.
    fn integer_weight(&self, game: Game, known: &mut Images) -> Game {
        let beats_star = |&player: &Player| self.remote_star.no_better_for(player, game);
        let Some(ahead) = Player::BOTH.into_iter().find(beats_star) else {
            return Game::ZERO;
        };
        let behind = ahead.opponent();
        let bounds = game.options(behind).iter().map(|&option| {
            let shifted = self.shifted_weight(behind, option, known);
            last_integer_before(shifted.for_player(ahead))
        });
        let size = Dyadic::from(bounds.min().unwrap_or_default());
        Game::from(size).for_player(ahead)
    }
}

/// The greatest integer that is less than `game` or confused with it.
fn last_integer_before(game: Game) -> IBig {
    let floor = game.stop(Player::Left).floor();
    if Game::from(Dyadic::from(floor.clone())) >= game {
        floor - 1
    } else {
        floor
    }
}

impl Game {
    /// The game W for which this one is W·↑, as far as a remote star can tell. Every all-small
    /// game has one.
    ///
    /// ```
    /// # use upstar_values as upstar;
    /// use upstar::Game;
    /// assert_eq!((Game::UP.times(3) + Game::STAR).atomic_weight(), Some(Game::integer(3)));
    /// assert_eq!(Game::integer(1).atomic_weight(), None);
    /// ```
    pub fn atomic_weight(self) -> Option<Game> {
        if !self.is_infinitesimal() {
            return None;
        }
        let weight = Calculus::for_game(self).weight(self, &mut Images::default());
        if self.is_all_small() {
            return Some(weight);
        }
        // The calculus is a theorem only for all-small games, so the definition checks it.
        let error = self - weight.norton_product(Game::UP)?;
        let margin = Game::UP + Game::nimber(error.remote_size());
        (-margin < error && error < margin).then_some(weight)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::short::samples;

    #[test]
    fn g_ups_weigh_g() {
        for game in samples::day_two() {
            assert_eq!(
                game.norton_product(Game::UP).unwrap().atomic_weight(),
                Some(game)
            );
        }
    }

    #[test]
    fn weights_add_and_two_ahead_wins() {
        let mut games = samples::games(17, 200);
        games.retain(|game| game.is_all_small());
        let weight = |game: Game| game.atomic_weight().unwrap();
        for two in games.windows(2) {
            let sum = two[0] + two[1];
            assert_eq!(weight(sum), weight(two[0]) + weight(two[1]));
            if weight(sum) >= Game::integer(2) {
                assert!(sum > Game::ZERO);
            }
        }
    }
}
