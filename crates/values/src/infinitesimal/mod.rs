//! Infinitesimals, and games up to an infinitesimal (Siegel, *Combinatorial Game Theory*, II.4, II.6 and II.7).

mod atomic;
mod magnitude;
mod uptimal;

pub use magnitude::Smallness;
use rustc_hash::FxHashMap;
pub use uptimal::Uptimal;

use crate::Player::{self, Left, Right};
use crate::{Game, budget};

impl Game {
    /// Whether in every follower both players can move or neither can.
    pub fn is_all_small(self) -> bool {
        self.written_followers()
            .into_iter()
            .filter_map(Game::nus)
            .all(|nus| nus.number.is_zero())
    }

    /// Norton's companion: in each follower, a player who wins going second also gets a move to 0.
    #[must_use]
    pub fn companion(self) -> Game {
        self.companion_with(&mut FxHashMap::default())
    }

    fn companion_with(self, known: &mut FxHashMap<Game, Game>) -> Game {
        match (known.get(&self), self.as_nimber()) {
            (Some(&companion), _) => return companion,
            (_, Some(2..)) => return self,
            _ if self.as_number().is_some_and(|number| !number.is_zero()) => return self,
            _ => {}
        }
        let [left, right] = Player::each(|player| {
            let options = self
                .options(player)
                .iter()
                .map(|option| budget::deeper(|| option.companion_with(known)));
            options
                .chain(Game::ZERO.no_better_for(player, self).then_some(Game::ZERO))
                .collect::<Vec<_>>()
        });
        *known.entry(self).or_insert(Game::new(left, right))
    }

    /// The simplest game that differs from this one by an infinitesimal.
    ///
    /// By Calistrate's method: add \* to every move, simplify, and drop \* from each x\*.
    #[must_use]
    pub fn reduced_canonical_form(self) -> Game {
        fn rebuilt(game: Game, extra: Game, known: &mut FxHashMap<Game, Game>) -> Game {
            if game.stop(Left) == game.stop(Right) {
                return game.stop(Left).clone().into();
            }
            game.mapped(known, |known, _, option| {
                rebuilt(option, extra, known) + extra
            })
        }
        [Game::STAR, Game::ZERO]
            .into_iter()
            .fold(self, |game, extra| {
                rebuilt(game, extra, &mut FxHashMap::default())
            })
    }

    /// A bound that every nimber among the followers is below.
    fn remote_size(self) -> u64 {
        let parts = self.written_followers().into_iter().filter_map(Game::nus);
        parts.map(|nus| nus.nimber | 1).max().unwrap_or(0) + 1
    }
}
