//! The one solver: values of short and loopy positions, and winners without values.

mod crew;
mod loopy;
mod stock;
mod table;
mod value;
mod winner;

pub use crew::positions_solved;
use table::Table;
use upstar_values::{Game, Loopy, Outcome, Player};

use crate::Ruleset;

/// The value of a position.
#[derive(Clone, Debug, PartialEq)]
pub enum GameValue {
    /// It equals a game in which play must end.
    Short(Game),
    /// It does not.
    Loopy(Loopy),
}

impl GameValue {
    /// The short game, if it is one.
    pub fn as_short(&self) -> Option<Game> {
        if let GameValue::Short(game) = self {
            Some(*game)
        } else {
            None
        }
    }

    /// Any value as a loopy one.
    pub fn to_loopy(&self) -> Loopy {
        match self {
            GameValue::Short(game) => (*game).into(),
            GameValue::Loopy(game) => game.clone(),
        }
    }

    /// Who wins.
    pub fn outcome(&self) -> Outcome {
        self.as_short()
            .map_or_else(|| self.to_loopy().outcome(), Game::outcome)
    }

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
        game.as_short()
            .map_or_else(|| GameValue::Loopy(game.reduced()), GameValue::Short)
    }
}

/// A ruleset, with the values that have been found in it.
///
/// Long work uses as many threads as the rayon pool has, and obeys the [`Budget`](upstar_values::Budget) that it is run under.
pub struct Solver<R: Ruleset> {
    rules: R,
    values: Table<R::Position, Game>,
}

impl<R: Ruleset> Solver<R> {
    /// A solver that knows nothing yet.
    pub fn new(rules: R) -> Solver<R> {
        Solver {
            rules,
            values: Table::default(),
        }
    }

    /// The rules.
    pub fn rules(&self) -> &R {
        &self.rules
    }

    /// Frees the values found so far.
    pub fn forget(&self) {
        self.values.clear();
    }

    /// The value of `position`, which is loopy only if play can return to a position.
    pub fn value(&self, position: &R::Position) -> GameValue {
        self.short_value(position)
            .map_or_else(|| loopy::value(self, position), GameValue::Short)
    }

    /// `None` if the solver meets a cycle of moves.
    #[doc(hidden)]
    pub fn short_value(&self, position: &R::Position) -> Option<Game> {
        crew::run(self, |pace| {
            value::Valuer::new(self, pace).sum(position.clone())
        })
    }

    /// Whether `player`, going first, wins the sum of `game` and `terms`, each negated if its flag says so.
    /// `None` if the search meets a cycle of moves.
    #[doc(hidden)]
    pub fn wins_sum(
        &self,
        terms: &[(R::Position, bool)],
        game: Game,
        player: Player,
    ) -> Option<bool> {
        let known = Table::default();
        crew::run(self, |pace| {
            winner::Search::new(self, &known, pace).start(terms, game, player)
        })
    }

    /// Who wins `position`. This searches, and is often far quicker than the value.
    pub fn outcome(&self, position: &R::Position) -> Outcome {
        let terms = [(position.clone(), false)];
        let (known, mut wins) = (Table::default(), [false; 2]);
        for player in Player::BOTH {
            match crew::run(self, |pace| {
                winner::Search::new(self, &known, pace).start(&terms, Game::ZERO, player)
            }) {
                Some(verdict) => wins[player] = verdict,
                None => return self.value(position).outcome(),
            }
        }
        Outcome::of_first_movers(wins)
    }

    /// The options by which `player` wins `position`, going first.
    pub fn winning_moves(&self, position: &R::Position, player: Player) -> Vec<R::Position> {
        let mut options = Vec::new();
        self.rules
            .options(position, player, &mut |option| options.push(option));
        options.retain(|option| {
            let is_answered =
                self.wins_sum(&[(option.clone(), false)], Game::ZERO, player.opponent());
            is_answered.map_or_else(
                || self.value(option).outcome().is_won_going_second(player),
                |wins| !wins,
            )
        });
        options
    }
}
