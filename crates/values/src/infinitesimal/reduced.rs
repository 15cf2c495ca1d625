//! Reduced canonical forms (Siegel, *Combinatorial Game Theory*, section II.6).
//!
//! The reduced canonical form of G is the simplest game that differs from G by an infinitesimal.
//! Calistrate's method finds it: add \* to every move, simplify, and drop \* from each x\*.

use crate::player::Player::{Left, Right};
use crate::short::{Game, Images};

/// Adds `extra` to every move. A follower that is infinitesimally close to a number becomes it.
fn rebuilt(game: Game, extra: Game, known: &mut Images) -> Game {
    if game.stop(Left) == game.stop(Right) {
        return game.stop(Left).clone().into();
    }
    game.mapped(known, |known, _, option| {
        rebuilt(option, extra, known) + extra
    })
}

impl Game {
    /// The simplest game that differs from this one by an infinitesimal.
    ///
    /// ```
    /// # use upstar_values as upstar;
    /// use upstar::Game;
    /// let switch = Game::integer(1).switch();
    /// assert_eq!((switch + Game::UP).reduced_canonical_form(), switch);
    /// ```
    #[must_use]
    pub fn reduced_canonical_form(self) -> Game {
        let starred = rebuilt(self, Game::STAR, &mut Images::default());
        rebuilt(starred, Game::ZERO, &mut Images::default())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::short::samples;

    #[test]
    fn the_reduced_form_forgets_exactly_the_infinitesimals() {
        for game in samples::games(16, 100) {
            let reduced = game.reduced_canonical_form();
            assert!((game - reduced).is_infinitesimal(), "{game}");
            assert_eq!(
                (game + Game::UP).reduced_canonical_form(),
                reduced,
                "{game}"
            );
        }
    }
}
