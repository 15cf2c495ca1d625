//! Followers and birthdays (*On Numbers and Games*, chapter 7).
//!
//! The followers of G are G and the followers of its options. Its birthday is the least number
//! that is greater than the birthdays of all the options of its canonical form.

use dashu_int::IBig;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Game;
use crate::budget;
use crate::limits::{self, Limit};
use crate::player::Player;

/// A step of a depth-first walk.
enum Visit {
    Enter(Game),
    /// All the game's options are done.
    Leave(Game),
}

impl Game {
    /// Each move with its player: first Left's, then Right's.
    ///
    /// ```
    /// # use upstar_values as upstar;
    /// use upstar::{Game, Player};
    /// let moves: Vec<_> = Game::UP.moves().collect();
    /// assert_eq!(moves, [(Player::Left, Game::ZERO), (Player::Right, Game::STAR)]);
    /// ```
    pub fn moves(self) -> impl Iterator<Item = (Player, Game)> {
        Player::BOTH
            .into_iter()
            .flat_map(move |player| self.options(player).iter().map(move |&game| (player, game)))
    }

    /// The distinct games that play can reach from the canonical form, in breadth-first order.
    ///
    /// ```
    /// # use upstar_values as upstar;
    /// use upstar::Game;
    /// assert_eq!(Game::UP.followers(), [Game::UP, Game::ZERO, Game::STAR]);
    /// ```
    pub fn followers(self) -> Vec<Game> {
        let mut followers = vec![self];
        let mut seen = FxHashSet::from_iter([self]);
        let mut next = 0;
        let mut edges = 0;
        self.check_expandable();
        while let Some(&game) = followers.get(next) {
            budget::tick();
            budget::reserve_element(&seen);
            next += 1;
            for (_, option) in game.moves() {
                edges += 1;
                if seen.insert(option) {
                    followers.push(option);
                }
            }
            if edges > limits::GRAPH_EDGES {
                budget::halt(Limit::GraphEdges);
            }
        }
        followers
    }

    /// Halts at once if one number + ups + nimber among the followers has too many edges to expand.
    pub(crate) fn check_expandable(self) {
        for game in self.written_followers() {
            if let Some(nus) = game.nus()
                && nus.edge_count() > limits::GRAPH_EDGES.into()
            {
                budget::halt(Limit::GraphEdges);
            }
        }
    }

    /// The followers that are reached without expanding a number + ups + nimber. Each comes after
    /// its options.
    ///
    /// ```
    /// # use upstar_values as upstar;
    /// use upstar::Game;
    /// let game = Game::new([Game::integer(9)], [Game::UP]);
    /// assert_eq!(game.written_followers(), [Game::integer(9), Game::UP, game]);
    /// ```
    pub fn written_followers(self) -> Vec<Game> {
        let mut finished = Vec::new();
        let mut seen = FxHashSet::default();
        let mut stack = vec![Visit::Enter(self)];
        while let Some(visit) = stack.pop() {
            budget::tick();
            budget::reserve_element(&seen);
            match visit {
                Visit::Leave(game) => finished.push(game),
                Visit::Enter(game) => {
                    if !seen.insert(game) {
                        continue;
                    }
                    stack.push(Visit::Leave(game));
                    if game.nus().is_none() {
                        // The options are reversed, so that the first is entered first.
                        let start = stack.len();
                        stack.extend(game.moves().map(|(_, option)| Visit::Enter(option)));
                        stack[start..].reverse();
                    }
                }
            }
        }
        finished
    }

    /// The length of the longest run of moves in the canonical form.
    ///
    /// ```
    /// # use upstar_values as upstar;
    /// use upstar::{Game, IBig};
    /// assert_eq!(Game::UP.birthday(), IBig::from(2));
    /// ```
    pub fn birthday(self) -> IBig {
        let mut birthdays = FxHashMap::<Game, IBig>::default();
        for game in self.written_followers() {
            let birthday = match game.nus() {
                Some(nus) => nus.birthday(),
                None => {
                    let days = game.moves().map(|(_, option)| &birthdays[&option] + 1);
                    days.max().unwrap_or_default()
                }
            };
            birthdays.insert(game, birthday);
        }
        birthdays.remove(&self).unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::super::{Nus, samples};
    use super::*;
    use crate::dyadic::Dyadic;

    fn height(game: Game) -> usize {
        let heights = game.moves().map(|(_, option)| height(option) + 1);
        heights.max().unwrap_or(0)
    }

    #[test]
    fn closed_forms_agree_with_the_expanded_graph() {
        for eighths in -20..=20 {
            for ups in -4..=4 {
                for nimber in 0..5 {
                    let nus = Nus::new(Dyadic::new(eighths, 3), ups, nimber);
                    let game = Game::from(nus.clone());
                    let edges = game.followers().into_iter().flat_map(Game::moves).count();
                    assert_eq!(nus.edge_count(), IBig::from(edges), "{game}");
                    assert_eq!(game.birthday(), IBig::from(height(game)), "{game}");
                }
            }
        }
    }

    #[test]
    fn a_birthday_is_the_height_of_the_tree() {
        for game in samples::games(8, 100) {
            assert_eq!(game.birthday(), IBig::from(height(game)), "{game}");
        }
    }
}
