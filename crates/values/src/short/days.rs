//! The games born by a given day.

use rustc_hash::FxHashSet;

use super::Game;
use crate::limits;

impl Game {
    /// All games born by `day`, oldest first. `None` past day 3: day 4 has more than 10^28.
    pub fn born_by(day: u32) -> Option<Vec<Game>> {
        (day <= limits::LISTED_DAYS)
            .then(|| (0..day).fold(vec![Game::ZERO], |older, _| next_day(older)))
    }

    /// The paper's G^n, which compares with every game born by `day` as this one does. `None` past day 3.
    pub fn at_resolution(self, day: u32) -> Option<Game> {
        let games = Game::born_by(day)?;
        let [left, right] = crate::Player::BOTH.map(|player| {
            games
                .iter()
                .copied()
                .filter(move |&game| !self.no_better_for(player, game))
        });
        Some(Game::new(left, right))
    }
}

/// Each side of a canonical form is an antichain of older games.
fn next_day(mut games: Vec<Game>) -> Vec<Game> {
    let mut antichains = vec![Vec::<Game>::new()];
    for &game in &games {
        let fitting = antichains
            .iter()
            .filter(|chain| chain.iter().all(|other| other.partial_cmp(&game).is_none()));
        let longer: Vec<_> = fitting
            .map(|chain| [&chain[..], &[game]].concat())
            .collect();
        antichains.extend(longer);
    }
    let older = games.len();
    let mut seen = FxHashSet::from_iter(games.iter().copied());
    for left in &antichains {
        let born = antichains
            .iter()
            .map(|right| Game::new(left.iter().copied(), right.iter().copied()));
        games.extend(born.filter(|&game| seen.insert(game)));
    }
    games[older..].sort_unstable_by(|a, b| a.print_order(*b));
    games
}
