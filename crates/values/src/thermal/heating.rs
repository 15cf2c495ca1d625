//! Heating, overheating and incentives.

use rustc_hash::FxHashMap;

use crate::{Game, Player};

impl Game {
    /// Adds `t` to what each move gains, down to the numbers.
    #[must_use]
    pub fn heat(self, t: Game) -> Game {
        self.rewarded(
            &[t],
            &|game| game.as_number().map(|_| game),
            &mut FxHashMap::default(),
        )
    }

    /// Adds `t` to what each move gains, down to the integers, where n becomes n copies of `s`.
    #[must_use]
    pub fn overheat(self, s: Game, t: Game) -> Game {
        self.rewarded(
            &[t],
            &|game| game.as_integer().map(|n| s.times(n.clone())),
            &mut FxHashMap::default(),
        )
    }

    /// The Norton product: this many copies of `unit`. `None` unless the unit is positive.
    pub fn norton_product(self, unit: Game) -> Option<Game> {
        (unit > Game::ZERO).then(|| {
            let rewards = || {
                unit.incentives(&Player::BOTH)
                    .into_iter()
                    .map(|incentive| unit + incentive)
                    .collect()
            };
            let rewards: Vec<Game> = if self.as_integer().is_some() {
                Vec::new()
            } else {
                rewards()
            };
            self.rewarded(
                &rewards,
                &|game| game.as_integer().map(|n| unit.times(n.clone())),
                &mut FxHashMap::default(),
            )
        })
    }

    /// f(G) = {f(G^L) + r | f(G^R) - r} over the `rewards` r, except where `base` gives f.
    fn rewarded(
        self,
        rewards: &[Game],
        base: &dyn Fn(Game) -> Option<Game>,
        known: &mut FxHashMap<Game, Game>,
    ) -> Game {
        base(self).unwrap_or_else(|| {
            self.flat_mapped(known, |known, player, option| {
                let option = option.rewarded(rewards, base, known);
                rewards
                    .iter()
                    .map(move |reward| option + reward.for_player(player))
            })
        })
    }

    /// What the moves of `players` gain for the mover, without those that gain less than another.
    pub fn incentives(self, players: &[Player]) -> Vec<Game> {
        let gains = self.moves().filter(|(player, _)| players.contains(player));
        Game::undominated(
            Player::Left,
            gains.map(|(player, option)| (option - self).for_player(player)),
        )
    }
}
