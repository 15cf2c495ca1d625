//! Seeded random loopy games for the tests.

use super::{Form, Loopy};
use crate::player::Player;

/// The same `count` graphs of at most four vertices for the same `seed`.
pub(crate) fn games(seed: u64, count: usize) -> Vec<Loopy> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut games = Vec::new();
    for _ in 0..count {
        let moves = |vertex: u32, _: Player| {
            // Vertex 3 has no moves, so that 0 is often a follower.
            let count = if vertex == 3 { 0 } else { rng.usize(..3) };
            (0..count).map(|_| rng.u32(..4)).collect()
        };
        games.push(Form::build(0, |_| None, moves).into());
    }
    games
}

/// The game called `name`.
pub(crate) fn named(name: &str) -> Loopy {
    Loopy::named(name).unwrap()
}
