//! The measures that depend only on which followers two games have, from section 4 of Burke,
//! Fisher and Tennenhouse, *Mind the Gap*.
//!
//! Take the games that are followers of just one of G and H. bs(G, H) is the sum of (1/2)^birthday
//! over them, and bd(G, H) is the least of their birthdays.

use rustc_hash::FxHashMap;
use upstar_values::{Dyadic, Game, budget};

use crate::exact::Tally;
use crate::graph::Side;

/// A follower of just one of two games.
#[derive(Clone, Copy, Debug)]
pub struct Unshared {
    /// This is 0 for a follower of the first game, and 1 for one of the second.
    pub side: usize,
    /// The follower.
    pub game: Game,
    /// Its birthday.
    pub birthday: u32,
}

/// The followers that two games do not share, oldest first.
pub struct FollowerDifference(pub Vec<Unshared>);

impl FollowerDifference {
    /// Expands both games' graphs.
    pub fn between(g: Game, h: Game) -> FollowerDifference {
        FollowerDifference::of([&birthdays(g), &birthdays(h)])
    }

    /// The symmetric difference of two sets of followers.
    pub(crate) fn of(followers: [&Birthdays; 2]) -> FollowerDifference {
        let mut unshared = Vec::new();
        for side in Side::BOTH {
            for (&game, &birthday) in followers[side] {
                if !followers[side.other()].contains_key(&game) {
                    unshared.push(Unshared {
                        side: side as usize,
                        game,
                        birthday,
                    });
                }
            }
        }
        unshared.sort_unstable_by(|a, b| {
            let by_age = a.birthday.cmp(&b.birthday).then(a.side.cmp(&b.side));
            by_age.then_with(|| a.game.print_order(b.game))
        });
        FollowerDifference(unshared)
    }

    /// bs, which is the sum of (1/2)^birthday over them.
    pub fn birthday_sum(&self) -> Dyadic {
        let mut tally = Tally::default();
        for follower in &self.0 {
            tally.add(follower.birthday, 1);
        }
        tally.total()
    }

    /// bd, which is the least birthday among them. Equal games have none.
    pub fn least_birthday(&self) -> Option<u32> {
        self.0.first().map(|follower| follower.birthday)
    }
}

/// The birthday of every follower of a game.
pub(crate) type Birthdays = FxHashMap<Game, u32>;

/// A game is born a day after its youngest option, so it waits on a stack below its options.
pub(crate) fn birthdays(game: Game) -> Birthdays {
    let mut pending = game.followers();
    let mut birthdays = Birthdays::default();
    while let Some(&game) = pending.last() {
        budget::tick();
        budget::reserve_entry(&birthdays);
        let height = pending.len();
        let mut birthday = 0;
        for (_, option) in game.moves() {
            match birthdays.get(&option) {
                Some(&day) => birthday = birthday.max(day + 1),
                None => pending.push(option),
            }
        }
        if pending.len() == height {
            birthdays.insert(game, birthday);
            pending.pop();
        }
    }
    birthdays
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_and_up_share_only_zero() {
        // 1 and * are born on day 1, and 2 and ^ on day 2.
        let difference = FollowerDifference::between(Game::integer(2), Game::UP);
        assert_eq!(difference.birthday_sum(), Dyadic::new(3, 1));
        assert_eq!(difference.least_birthday(), Some(1));
    }

    #[test]
    fn bd_breaks_the_triangle_inequality() {
        let bd = |g, h| FollowerDifference::between(g, h).least_birthday();
        assert_eq!(bd(Game::integer(5), Game::integer(6)), Some(6));
        assert_eq!(bd(Game::integer(5), Game::STAR), Some(1));
        assert_eq!(bd(Game::STAR, Game::integer(6)), Some(1));
    }
}
