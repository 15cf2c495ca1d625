//! Building a game from the options of another.

use rustc_hash::FxHashMap;

use super::canonical::offer;
use super::{Game, Side};
use crate::{Player, budget};

/// What a recursion has made of each follower so far.
type Known = FxHashMap<Game, Game>;

impl Game {
    /// The game whose options are what `image` makes of this one's.
    pub(crate) fn mapped(
        self,
        known: &mut Known,
        mut image: impl FnMut(&mut Known, Player, Game) -> Game,
    ) -> Game {
        self.flat_mapped(known, |known, player, option| {
            [image(known, player, option)]
        })
    }

    pub(crate) fn flat_mapped<I: IntoIterator<Item = Game>>(
        self,
        known: &mut Known,
        mut images: impl FnMut(&mut Known, Player, Game) -> I,
    ) -> Game {
        if let Some(&game) = known.get(&self) {
            return game;
        }
        let mut options = Options::default();
        for (player, option) in self.moves() {
            budget::deeper(|| images(known, player, option))
                .into_iter()
                .for_each(|image| options.add(player, image));
        }
        budget::reserve_entry(known);
        *known.entry(self).or_insert(options.value())
    }

    /// This game for Left, and its negative for Right.
    #[doc(hidden)]
    #[inline]
    pub fn for_player(self, player: Player) -> Game {
        if player == Player::Left { self } else { -self }
    }

    /// The games that `player` likes no other better than, in print order.
    #[doc(hidden)]
    pub fn undominated(player: Player, games: impl IntoIterator<Item = Game>) -> Vec<Game> {
        let mut side = Side::new();
        games
            .into_iter()
            .for_each(|game| offer(&mut side, player, game));
        side.sort_unstable_by(|a, b| a.print_order(*b));
        side.into_vec()
    }
}

/// The options of a game, gathered one at a time.
#[derive(Default)]
pub struct Options([Side; 2]);

impl Options {
    /// Adds one, unless it is dominated.
    #[inline]
    pub fn add(&mut self, player: Player, option: Game) {
        if !self.0[player].contains(&option) {
            offer(&mut self.0[player], player, option);
        }
    }

    /// Those of `player` that are kept so far.
    pub fn of(&self, player: Player) -> &[Game] {
        &self.0[player]
    }

    /// The value of the game.
    pub fn value(self) -> Game {
        Game::from_undominated(self.0)
    }
}
