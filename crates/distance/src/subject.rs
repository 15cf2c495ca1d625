//! A game to be measured, with what its distances have in common.

use std::sync::OnceLock;

use upstar_values::{Game, Loopy};

use crate::Graph;
use crate::followers::Birthdays;

/// A short or loopy game. Keep it to measure many distances from that game, since it remembers its graph.
#[derive(Clone, Debug)]
pub struct Subject {
    value: Result<Game, Loopy>,
    graph: OnceLock<Graph>,
    birthdays: OnceLock<Birthdays>,
}

impl Subject {
    fn new(value: Result<Game, Loopy>) -> Subject {
        Subject {
            value,
            graph: OnceLock::new(),
            birthdays: OnceLock::new(),
        }
    }

    /// The game, unless it was given as a loopy one.
    pub fn as_game(&self) -> Option<Game> {
        self.value.as_ref().ok().copied()
    }

    /// The game as a loopy one, which a short game is too.
    pub fn to_loopy(&self) -> Loopy {
        self.value.clone().map_or_else(|loopy| loopy, Loopy::from)
    }

    /// The short value, which a loopy graph may have too.
    pub(crate) fn short_value(&self) -> Option<Game> {
        self.value
            .as_ref()
            .map_or_else(Loopy::as_short, |&game| Some(game))
    }

    pub(crate) fn graph(&self) -> Option<&Graph> {
        self.short_value()
            .map(|game| self.graph.get_or_init(|| Graph::new(game)))
    }

    pub(crate) fn birthdays(&self) -> Option<&Birthdays> {
        self.short_value().map(|game| {
            self.birthdays
                .get_or_init(|| crate::followers::birthdays(game))
        })
    }
}

impl From<Game> for Subject {
    fn from(game: Game) -> Subject {
        Subject::new(Ok(game))
    }
}

impl From<Loopy> for Subject {
    fn from(game: Loopy) -> Subject {
        Subject::new(Err(game))
    }
}
