//! The value of a position, which is short or loopy.

use upstar_values::{Game, Loopy, Outcome};

/// The value of a position.
///
/// ```
/// # mod upstar { pub use {upstar_rules as rulesets, upstar_rules::*, upstar_values::*}; }
/// use upstar::{Game, GameValue, Loopy};
///
/// assert_eq!(GameValue::from(Loopy::from(Game::ZERO)), GameValue::Short(Game::ZERO));
/// assert!(matches!(GameValue::from(Loopy::on()), GameValue::Loopy(_)));
/// ```
#[derive(Clone, Debug, PartialEq)]
pub enum GameValue {
    /// It equals a game in which play must end.
    Short(Game),
    /// It equals no such game.
    Loopy(Loopy),
}

impl GameValue {
    /// The short game, if it is one.
    ///
    /// ```
    /// # mod upstar { pub use {upstar_rules as rulesets, upstar_rules::*, upstar_values::*}; }
    /// use upstar::{Game, GameValue, Loopy};
    ///
    /// assert_eq!(GameValue::Short(Game::ZERO).as_short(), Some(Game::ZERO));
    /// assert_eq!(GameValue::Loopy(Loopy::on()).as_short(), None);
    /// ```
    pub fn as_short(&self) -> Option<Game> {
        match self {
            GameValue::Short(game) => Some(*game),
            GameValue::Loopy(_) => None,
        }
    }

    /// Any value as a loopy one.
    ///
    /// ```
    /// # mod upstar { pub use {upstar_rules as rulesets, upstar_rules::*, upstar_values::*}; }
    /// use upstar::{Game, GameValue, Loopy};
    ///
    /// assert!(GameValue::Short(Game::integer(9)).to_loopy() < Loopy::on());
    /// ```
    pub fn to_loopy(&self) -> Loopy {
        match self {
            GameValue::Short(game) => (*game).into(),
            GameValue::Loopy(game) => game.clone(),
        }
    }

    /// Who wins.
    ///
    /// ```
    /// # mod upstar { pub use {upstar_rules as rulesets, upstar_rules::*, upstar_values::*}; }
    /// use upstar::{GameValue, Loopy, Outcome};
    ///
    /// assert_eq!(GameValue::Loopy(Loopy::on()).outcome(), Outcome::L);
    /// ```
    pub fn outcome(&self) -> Outcome {
        match self {
            GameValue::Short(game) => game.outcome(),
            GameValue::Loopy(game) => game.outcome(),
        }
    }

    /// The disjunctive sum.
    pub(crate) fn plus(&self, other: &GameValue) -> GameValue {
        match (self, other) {
            (GameValue::Short(g), GameValue::Short(h)) => GameValue::Short(*g + *h),
            (GameValue::Short(Game::ZERO), only) | (only, GameValue::Short(Game::ZERO)) => {
                only.clone()
            }
            _ => (&self.to_loopy() + &other.to_loopy()).into(),
        }
    }
}

impl From<Loopy> for GameValue {
    fn from(game: Loopy) -> GameValue {
        match game.as_short() {
            Some(short) => GameValue::Short(short),
            None => GameValue::Loopy(game.reduced()),
        }
    }
}
