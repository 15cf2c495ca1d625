//! The step that many definitions share: f(G) = {f(G^L) | f(G^R)}, with some change to each option.

use rustc_hash::FxHashMap;

use super::{Game, Options};
use crate::budget;
use crate::player::Player;

/// What a recursion has made of each follower so far.
pub(crate) type Images = FxHashMap<Game, Game>;

impl Game {
    /// The game whose options are what `image` makes of this one's.
    pub(crate) fn mapped(
        self,
        known: &mut Images,
        mut image: impl FnMut(&mut Images, Player, Game) -> Game,
    ) -> Game {
        self.flat_mapped(known, |known, player, option| {
            [image(known, player, option)]
        })
    }

    /// Does what [`Game::mapped`] does, where each option may have several images.
    pub(crate) fn flat_mapped<I: IntoIterator<Item = Game>>(
        self,
        known: &mut Images,
        mut images: impl FnMut(&mut Images, Player, Game) -> I,
    ) -> Game {
        if let Some(&game) = known.get(&self) {
            return game;
        }
        let mut options = Options::default();
        for (player, option) in self.moves() {
            for image in budget::deeper(|| images(known, player, option)) {
                options.add(player, image);
            }
        }
        budget::reserve_entry(known);
        let game = options.value();
        known.insert(self, game);
        game
    }
}
