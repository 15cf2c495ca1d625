//! Games for the unit tests.

use fastrand::Rng;
use upstar_values::{Dyadic, Form, Game, Player};

use super::Graph;

/// The number `numerator`/2^`exponent`.
pub(crate) fn number(numerator: i64, exponent: usize) -> Game {
    Game::from(Dyadic::new(numerator, exponent))
}

/// A game that has small numbers and nimbers after at most `height` moves.
pub(crate) fn random_game(rng: &mut Rng, height: u32) -> Game {
    if height == 0 || rng.u8(..5) == 0 {
        return number(rng.i64(-3..=3), rng.usize(..2)) + Game::nimber(rng.u64(..5) / 3);
    }
    let mut options = || -> Vec<Game> {
        let count = rng.usize(1..=2);
        (0..count).map(|_| random_game(rng, height - 1)).collect()
    };
    Game::new(options(), options())
}

/// The graphs of `count` pairs of random games, each with at most `most_vertices` vertices.
pub(crate) fn random_pairs(count: usize, most_vertices: usize) -> Vec<[Graph; 2]> {
    let mut rng = Rng::with_seed(5);
    let mut graph = || loop {
        let graph = Graph::new(random_game(&mut rng, 2));
        if graph.vertex_count() <= most_vertices {
            return graph;
        }
    };
    (0..count).map(|_| [graph(), graph()]).collect()
}

/// The 22 games that are born by day 2.
pub(crate) fn born_by_day_two() -> Vec<Game> {
    let day_one = [Game::ZERO, Game::STAR, Game::integer(1), Game::integer(-1)];
    let subset = |bits: usize| -> Vec<Game> {
        let places = (0..4).filter(|place| bits >> place & 1 == 1);
        places.map(|place| day_one[place]).collect()
    };
    let mut games = Vec::new();
    for left in 0..16 {
        for right in 0..16 {
            let game = Game::new(subset(left), subset(right));
            if !games.contains(&game) {
                games.push(game);
            }
        }
    }
    games
}

/// The loopy graph whose vertex v has the Left and Right options `options[v]`.
pub(crate) fn form(options: &[[&[usize]; 2]]) -> Form {
    Form::build(
        0,
        |_| None,
        |vertex: usize, player: Player| options[vertex][player].to_vec(),
    )
}

/// ON = {ON | }.
pub(crate) fn on() -> Form {
    form(&[[&[0], &[]]])
}

/// OVER = {0 | OVER}.
pub(crate) fn over() -> Form {
    form(&[[&[1], &[0]], [&[], &[]]])
}
