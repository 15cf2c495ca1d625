//! How a follower is written in a witness: by its value, or by a name.

use upstar_values::Game;

use super::Follower;
use crate::tables::{Phrase, phrase};
use crate::text;

/// What a follower goes by.
#[derive(Clone, Copy, Debug)]
pub(super) enum Spelling {
    Value(Game),
    /// A letter and a number, as in `g5`.
    Name(char, u32),
    /// The follower of that name in the next repeat of a tail.
    NextRepeat(char, u32),
    /// An unfolding that shares nothing.
    Fresh,
}

/// A follower that goes by a name, with Left's options and Right's.
#[derive(Clone, Debug)]
pub(super) struct NamedFollower {
    pub follower: Follower,
    pub options: [Vec<Follower>; 2],
}

impl NamedFollower {
    /// Its name, and its options in braces.
    pub fn texts(&self) -> (String, String) {
        let [left, right] = self.options.each_ref().map(|it| text::joined(it, ","));
        (self.follower.to_string(), format!("{{{left}|{right}}}"))
    }
}

impl Follower {
    /// A follower that goes by `letter` and `number`. Its value is `game`, if it has one.
    pub(super) fn named(letter: char, number: u32, game: Option<Game>) -> Follower {
        Follower {
            label: format!("{letter}{number}").into(),
            spelling: Spelling::Name(letter, number),
            side: None,
            game,
        }
    }

    /// A follower that goes by its value, whose text is `label`.
    pub(super) fn valued(game: Game, label: String) -> Follower {
        Follower {
            label: label.into(),
            spelling: Spelling::Value(game),
            side: None,
            game: Some(game),
        }
    }

    /// An option that is an unfolding which shares nothing.
    pub(super) fn fresh() -> Follower {
        Follower {
            label: "...".into(),
            spelling: Spelling::Fresh,
            side: None,
            game: None,
        }
    }

    /// The same follower in the next repeat of a tail.
    pub(super) fn in_next_repeat(&self) -> Follower {
        let spelling = match self.spelling {
            Spelling::Name(letter, number) => Spelling::NextRepeat(letter, number),
            other => other,
        };
        Follower {
            label: format!("{self}'").into(),
            spelling,
            ..self.clone()
        }
    }

    /// The same follower, said to be of the game called `side`.
    pub(super) fn of_side(self, side: char) -> Follower {
        Follower {
            label: format!("{side}:{self}").into(),
            side: Some(side),
            ..self
        }
    }
}

impl From<&Follower> for Phrase {
    fn from(follower: &Follower) -> Phrase {
        let formula = |latex: String| Phrase::formula(&*follower.label, latex);
        let spelled = match follower.spelling {
            Spelling::Value(game) => game.into(),
            Spelling::Name(letter, number) => formula(format!("{letter}_{{{number}}}")),
            Spelling::NextRepeat(letter, number) => formula(format!("{letter}'_{{{number}}}")),
            Spelling::Fresh => formula(r"\dots".into()),
        };
        match follower.side {
            Some(side) => phrase![spelled, Phrase::with_formulas(&format!(" of ${side}$"))],
            None => spelled,
        }
    }
}
