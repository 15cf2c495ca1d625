//! Atomic weight: how many ups an infinitesimal is worth beside a remote star.

use dashu_int::IBig;
use rustc_hash::FxHashMap;

use crate::{Dyadic, Game, Player};

struct Scales {
    remote_star: Game,
    /// What the number 1 weighs.
    unit: Dyadic,
}

impl Scales {
    /// {W(G^L) - 2 | W(G^R) + 2}, unless that is an integer. Then it is 0 if G is confused with a remote star,
    /// and otherwise the best integer, for the player who is ahead, that the other's options allow.
    fn weigh(&self, game: Game, known: &mut FxHashMap<Game, Game>) -> Game {
        if let Some(nus) = game.nus() {
            return (&(&nus.number * &self.unit) + &nus.ups.into()).into();
        } else if let Some(&weight) = known.get(&game) {
            return weight;
        }
        let shifted = |known: &mut _, player: Player, option| {
            self.weigh(option, known) - Game::integer(2 * player.sign())
        };
        let mut weight = game.mapped(known, shifted);
        if weight.as_integer().is_some() {
            let ahead = Player::BOTH
                .into_iter()
                .find(|&player| self.remote_star.no_better_for(player, game));
            weight = ahead.map_or(Game::ZERO, |ahead| {
                let options = game.options(ahead.opponent()).iter();
                let limits = options.map(|&option| {
                    last_integer_before(shifted(known, ahead.opponent(), option).for_player(ahead))
                });
                Game::from(Dyadic::from(limits.min().unwrap_or_default())).for_player(ahead)
            });
            known.insert(game, weight);
        }
        weight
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
    /// The game W for which this one is W·↑, as far as a remote star can tell. Every all-small game has one.
    pub fn atomic_weight(self) -> Option<Game> {
        if !self.is_infinitesimal() {
            return None;
        }
        // A number outweighs any count of ups that the rest of the game can reach.
        let followers = self.written_followers();
        let parts = || followers.iter().filter_map(|game| game.nus());
        let reach = IBig::from(parts().map(|nus| nus.ups.unsigned_abs()).max().unwrap_or(0))
            + followers.len();
        let unit = (reach * 8u8) << parts().map(|nus| nus.number.exponent()).max().unwrap_or(0);
        let scales = Scales {
            remote_star: Game::nimber(self.remote_size()),
            unit: unit.into(),
        };
        let weight = scales.weigh(self, &mut FxHashMap::default());
        if self.is_all_small() {
            return Some(weight);
        }
        // The calculus is a theorem only for all-small games, so the definition checks it.
        let error = self - weight.norton_product(Game::UP)?;
        let margin = Game::UP + Game::nimber(error.remote_size());
        (-margin < error && error < margin).then_some(weight)
    }
}
