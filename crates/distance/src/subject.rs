//! A game to be measured, with what its distances have in common.

use std::sync::OnceLock;

use upstar_values::{Game, Loopy};

use crate::graph::Graph;
use crate::short::{Birthdays, birthdays};

/// A short or loopy game. Keep it to measure many distances from that game, since it remembers
/// its graph.
///
/// ```
/// # mod upstar { pub use upstar_distance::*; pub use upstar_values::*; }
/// use upstar::{Budget, Game, Measure, Subject};
///
/// let zero = Subject::from(Game::ZERO);
/// for (n, expected) in [(1, "1"), (2, "3/2"), (3, "7/4")] {
///     let other = Subject::from(Game::integer(n));
///     let distance = Measure::Wd.between(&zero, &other, &Budget::default()).unwrap();
///     assert_eq!(distance.to_string(), expected);
/// }
/// ```
#[derive(Clone, Debug)]
pub struct Subject {
    given: Given,
    graph: OnceLock<Graph>,
    birthdays: OnceLock<Birthdays>,
}

/// The game as it was given. A loopy graph may still have a short value.
#[derive(Clone, Debug)]
enum Given {
    Short(Game),
    Loopy(Loopy),
}

impl Subject {
    fn new(given: Given) -> Subject {
        Subject {
            given,
            graph: OnceLock::new(),
            birthdays: OnceLock::new(),
        }
    }

    /// The game, unless it was given as a loopy one.
    ///
    /// ```
    /// # mod upstar { pub use upstar_distance::*; pub use upstar_values::*; }
    /// use upstar::{Game, Loopy, Subject};
    ///
    /// assert_eq!(Subject::from(Game::UP).as_game(), Some(Game::UP));
    /// assert_eq!(Subject::from(Loopy::from(Game::UP)).as_game(), None);
    /// ```
    pub fn as_game(&self) -> Option<Game> {
        match self.given {
            Given::Short(game) => Some(game),
            Given::Loopy(_) => None,
        }
    }

    /// The game as a loopy one, which a short game is too.
    ///
    /// ```
    /// # mod upstar { pub use upstar_distance::*; pub use upstar_values::*; }
    /// use upstar::{Game, Subject};
    ///
    /// assert_eq!(Subject::from(Game::UP).to_loopy().as_short(), Some(Game::UP));
    /// ```
    pub fn to_loopy(&self) -> Loopy {
        match &self.given {
            Given::Short(game) => Loopy::from(*game),
            Given::Loopy(game) => game.clone(),
        }
    }

    /// The short value, which a loopy graph may have too.
    pub(crate) fn short_value(&self) -> Option<Game> {
        match &self.given {
            Given::Short(game) => Some(*game),
            Given::Loopy(game) => game.as_short(),
        }
    }

    /// The graph of the short value.
    pub(crate) fn graph(&self) -> Option<&Graph> {
        let game = self.short_value()?;
        Some(self.graph.get_or_init(|| Graph::new(game)))
    }

    /// The birthdays of the followers of the short value.
    pub(crate) fn birthdays(&self) -> Option<&Birthdays> {
        let game = self.short_value()?;
        Some(self.birthdays.get_or_init(|| birthdays(game)))
    }
}

impl From<Game> for Subject {
    fn from(game: Game) -> Subject {
        Subject::new(Given::Short(game))
    }
}

impl From<Loopy> for Subject {
    fn from(game: Loopy) -> Subject {
        Subject::new(Given::Loopy(game))
    }
}
