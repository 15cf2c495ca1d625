//! The measures of section 4 of the paper that depend only on which followers two games have.

use rustc_hash::FxHashMap;
use upstar_values::{Dyadic, Game, budget};

use crate::tally::Tally;

/// A follower of just one of two games.
#[derive(Clone, Copy, Debug)]
pub struct Unshared {
    /// Whose it is: 0 for the first game and 1 for the second.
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
        FollowerDifference::of([g, h].map(birthdays).each_ref())
    }

    pub(crate) fn of(birthdays: [&Birthdays; 2]) -> FollowerDifference {
        let only_in = |side: usize| {
            let own = birthdays[side]
                .iter()
                .filter(move |(game, _)| !birthdays[1 - side].contains_key(game));
            own.map(move |(&game, &birthday)| Unshared {
                side,
                game,
                birthday,
            })
        };
        let mut unshared: Vec<Unshared> = only_in(0).chain(only_in(1)).collect();
        unshared.sort_unstable_by(|a, b| {
            (a.birthday, a.side)
                .cmp(&(b.birthday, b.side))
                .then_with(|| a.game.print_order(b.game))
        });
        FollowerDifference(unshared)
    }

    /// bs: the sum of (1/2)^birthday over them.
    pub fn birthday_sum(&self) -> Dyadic {
        let mut tally = Tally::default();
        self.0
            .iter()
            .for_each(|follower| tally.add(follower.birthday, 1));
        tally.total()
    }

    /// bd: the least birthday among them. Equal games have none.
    pub fn least_birthday(&self) -> Option<u32> {
        self.0.first().map(|follower| follower.birthday)
    }
}

/// Of every follower of a game.
pub(crate) type Birthdays = FxHashMap<Game, u32>;

pub(crate) fn birthdays(game: Game) -> Birthdays {
    let mut pending = game.followers();
    let mut birthdays = Birthdays::default();
    while let Some(&game) = pending.last() {
        budget::tick();
        budget::reserve_entry(&birthdays);
        let waiting = pending.len();
        pending.extend(
            game.moves()
                .map(|(_, option)| option)
                .filter(|option| !birthdays.contains_key(option)),
        );
        if pending.len() == waiting {
            birthdays.insert(
                game,
                game.moves()
                    .map(|(_, option)| birthdays[&option] + 1)
                    .max()
                    .unwrap_or(0),
            );
            pending.pop();
        }
    }
    birthdays
}
