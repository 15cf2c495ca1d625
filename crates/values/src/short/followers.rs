//! Walks over the followers of a game.

use dashu_int::IBig;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Game;
use crate::limits::{self, Limit};
use crate::{Player, budget};

impl Game {
    /// Left's options, then Right's.
    pub fn moves(self) -> impl Iterator<Item = (Player, Game)> {
        Player::BOTH
            .into_iter()
            .flat_map(move |player| self.options(player).iter().map(move |&game| (player, game)))
    }

    /// The distinct games that play can reach from the canonical form, breadth first from this one.
    pub fn followers(self) -> Vec<Game> {
        let mut followers = vec![self];
        let mut seen = FxHashSet::from_iter([self]);
        let (mut next, mut edges) = (0, 0);
        self.check_expandable();
        while let Some(&game) = followers.get(next) {
            budget::tick();
            budget::reserve_element(&seen);
            next += 1;
            followers.extend(
                game.moves()
                    .inspect(|_| edges += 1)
                    .map(|(_, option)| option)
                    .filter(|&option| seen.insert(option)),
            );
            if edges > limits::GRAPH_EDGES {
                budget::halt(Limit::GraphEdges);
            }
        }
        followers
    }

    /// Halts at once if a single number or nimber among the followers has too many edges to expand.
    pub(crate) fn check_expandable(self) {
        let mut parts = self.written_followers().into_iter().filter_map(Game::nus);
        if parts.any(|nus| nus.edge_count() > limits::GRAPH_EDGES.into()) {
            budget::halt(Limit::GraphEdges);
        }
    }

    /// The followers that are reached without expanding a number + ups + nimber, each after its options.
    pub fn written_followers(self) -> Vec<Game> {
        let mut finished = Vec::new();
        let mut seen = FxHashSet::default();
        let mut stack = vec![(self, false)];
        while let Some((game, options_done)) = stack.pop() {
            budget::tick();
            budget::reserve_element(&seen);
            if options_done {
                finished.push(game);
            } else if seen.insert(game) {
                stack.push((game, true));
                if game.nus().is_none() {
                    let start = stack.len();
                    stack.extend(game.moves().map(|(_, option)| (option, false)));
                    stack[start..].reverse();
                }
            }
        }
        finished
    }

    /// The length of the longest run of moves in the canonical form.
    pub fn birthday(self) -> IBig {
        let mut birthdays = FxHashMap::<Game, IBig>::default();
        for game in self.written_followers() {
            let birthday = match game.nus() {
                Some(nus) => nus.birthday(),
                None => game
                    .moves()
                    .map(|(_, option)| &birthdays[&option] + 1)
                    .max()
                    .unwrap_or_default(),
            };
            birthdays.insert(game, birthday);
        }
        birthdays.remove(&self).unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use crate::{Dyadic, Game, IBig};

    #[test]
    fn closed_forms_agree_with_the_expanded_graph() {
        fn height(game: Game) -> usize {
            game.moves()
                .map(|(_, option)| height(option) + 1)
                .max()
                .unwrap_or(0)
        }
        for eighths in -20..=20 {
            for (ups, nimber) in (-4..=4).flat_map(|ups| (0..5).map(move |nimber| (ups, nimber))) {
                let game = Game::from(Dyadic::new(eighths, 3))
                    + Game::UP.times(ups)
                    + Game::nimber(nimber);
                let edges: usize = game
                    .followers()
                    .iter()
                    .map(|follower| follower.moves().count())
                    .sum();
                assert_eq!(
                    game.nus().unwrap().edge_count(),
                    IBig::from(edges),
                    "{game}"
                );
                assert_eq!(game.birthday(), IBig::from(height(game)), "{game}");
            }
        }
    }
}
