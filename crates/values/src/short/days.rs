//! The games born by a given day (Siegel, *Combinatorial Game Theory*, section III.1).
//!
//! Only 0 is born by day 0. A game is born by day n + 1 if it has a form whose options are all
//! born by day n.

use rustc_hash::FxHashSet;

use super::Game;
use crate::limits;
use crate::player::Player;

impl Game {
    /// All games born by `day`, oldest first. It is `None` past day 3, since day 4 has more than
    /// 10^28.
    ///
    /// ```
    /// # use upstar_values as upstar;
    /// use upstar::Game;
    /// assert_eq!(Game::born_by(2).unwrap().len(), 22);
    /// ```
    pub fn born_by(day: u32) -> Option<Vec<Game>> {
        if day > limits::LISTED_DAYS {
            return None;
        }
        let mut games = vec![Game::ZERO];
        for _ in 0..day {
            games = next_day(games);
        }
        Some(games)
    }

    /// The paper's G^n, which compares with every game born by `day` as this one does. It is
    /// `None` past day 3.
    ///
    /// ```
    /// # use upstar_values as upstar;
    /// use upstar::Game;
    /// assert_eq!(Game::integer(100).at_resolution(1), Some(Game::integer(2)));
    /// ```
    pub fn at_resolution(self, day: u32) -> Option<Game> {
        let games = Game::born_by(day)?;
        // Left's options are the games that are less than this one or confused with it.
        let [left, right] = Player::each(|player| {
            let games = games.iter().copied();
            games.filter(move |&game| !self.no_better_for(player, game))
        });
        Some(Game::new(left, right))
    }
}

/// The sets of `games` in which every two are confused.
fn antichains(games: &[Game]) -> Vec<Vec<Game>> {
    let mut antichains = vec![Vec::<Game>::new()];
    for &game in games {
        let mut longer = Vec::new();
        for antichain in &antichains {
            if antichain
                .iter()
                .all(|other| other.partial_cmp(&game).is_none())
            {
                longer.push([&antichain[..], &[game]].concat());
            }
        }
        antichains.extend(longer);
    }
    antichains
}

/// Adds the games of one more day. Each side of a canonical form is an antichain of older games.
fn next_day(mut games: Vec<Game>) -> Vec<Game> {
    let antichains = antichains(&games);
    let older = games.len();
    let mut seen = FxHashSet::from_iter(games.iter().copied());
    for left in &antichains {
        for right in &antichains {
            let game = Game::new(left.iter().copied(), right.iter().copied());
            if seen.insert(game) {
                games.push(game);
            }
        }
    }
    games[older..].sort_unstable_by(|a, b| a.print_order(*b));
    games
}

#[cfg(test)]
mod tests {
    use super::super::samples;
    use super::*;

    #[test]
    fn the_days_have_the_known_sizes() {
        let sizes = [0, 1, 2, 3, 4].map(|day| Game::born_by(day).map(|games| games.len()));
        assert_eq!(sizes, [Some(1), Some(4), Some(22), Some(1474), None]);
    }

    #[test]
    fn no_game_of_the_day_tells_a_game_from_its_resolution() {
        for game in samples::games(9, 30) {
            let coarse = game.at_resolution(2).unwrap();
            for old in samples::day_two() {
                assert_eq!(
                    coarse.partial_cmp(&old),
                    game.partial_cmp(&old),
                    "{game}, {old}"
                );
            }
        }
    }
}
