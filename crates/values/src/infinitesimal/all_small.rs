//! All-small games, remote stars and companions (Siegel, *Combinatorial Game Theory*, II.4 and
//! II.7).
//!
//! A game is all-small if in every follower both players can move or neither can. A nimber is
//! *remote* for a game if it equals no follower of the game.

use crate::budget;
use crate::player::Player;
use crate::short::{Game, Images};

impl Game {
    /// Whether in every follower both players can move or neither can.
    ///
    /// ```
    /// # use upstar_values as upstar;
    /// use upstar::Game;
    /// assert!(Game::UP.is_all_small());
    /// assert!(!Game::integer(1).tiny().is_all_small());
    /// ```
    pub fn is_all_small(self) -> bool {
        let mut parts = self.written_followers().into_iter().filter_map(Game::nus);
        parts.all(|nus| nus.number.is_zero())
    }

    /// Norton's companion: in each follower, a player who wins going second also gets a move to 0.
    ///
    /// ```
    /// # use upstar_values as upstar;
    /// use upstar::Game;
    /// assert_eq!(Game::ZERO.companion(), Game::STAR);
    /// assert_eq!(Game::UP.companion(), Game::UP + Game::STAR);
    /// ```
    #[must_use]
    pub fn companion(self) -> Game {
        self.companion_with(&mut Images::default())
    }

    fn companion_with(self, known: &mut Images) -> Game {
        if let Some(&companion) = known.get(&self) {
            return companion;
        }
        let is_large_nimber = self.as_nimber().is_some_and(|size| size >= 2);
        let is_nonzero_number = self.as_number().is_some_and(|number| !number.is_zero());
        if is_large_nimber || is_nonzero_number {
            return self;
        }
        let [left, right] = Player::each(|player| {
            let mut side = Vec::new();
            for option in self.options(player) {
                side.push(budget::deeper(|| option.companion_with(known)));
            }
            if Game::ZERO.no_better_for(player, self) {
                side.push(Game::ZERO);
            }
            side
        });
        let companion = Game::new(left, right);
        known.insert(self, companion);
        companion
    }

    /// The size of a remote star: every nimber among the followers is below it.
    pub(super) fn remote_size(self) -> u64 {
        let parts = self.written_followers().into_iter().filter_map(Game::nus);
        parts.map(|nus| nus.nimber | 1).max().unwrap_or(0) + 1
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::short::samples;

    #[test]
    fn all_small_games_and_remote_stars_meet_their_definitions() {
        for game in samples::games(15, 200) {
            let followers = game.followers();
            let is_balanced = |follower: &Game| {
                let [left, right] = Player::each(|player| follower.options(player).is_empty());
                left == right
            };
            assert_eq!(
                game.is_all_small(),
                followers.iter().all(is_balanced),
                "{game}"
            );
            assert!(
                !followers.contains(&Game::nimber(game.remote_size())),
                "{game}"
            );
        }
    }
}
