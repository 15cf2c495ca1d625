//! Seeded random games for the tests.

use super::Game;
use crate::dyadic::Dyadic;

/// A game with at most `depth` levels of braces above a number, ups and a nimber.
fn random_game(rng: &mut fastrand::Rng, depth: u32) -> Game {
    if depth == 0 || rng.u8(..5) == 0 {
        let mut game = Game::UP.times(rng.i64(-4..=4) / 2) + Game::nimber(rng.u64(..3));
        if rng.bool() {
            game = game + Game::from(Dyadic::new(rng.i64(-6..=6), 1));
        }
        return game;
    }
    let mut side = || -> Vec<Game> {
        let count = rng.usize(1..=2);
        (0..count).map(|_| random_game(rng, depth - 1)).collect()
    };
    Game::new(side(), side())
}

/// The same `count` small games for the same `seed`.
pub(crate) fn games(seed: u64, count: usize) -> Vec<Game> {
    let mut rng = fastrand::Rng::with_seed(seed);
    (0..count).map(|_| random_game(&mut rng, 2)).collect()
}

/// The 22 games born by day 2.
pub(crate) fn day_two() -> Vec<Game> {
    Game::born_by(2).unwrap()
}
