//! The moves that a player can choose from, with what each is worth.
//!
//! A move wins if the opponent, who moves next, loses. It draws if best play from there never ends.

mod inputs;
mod names;

use std::cmp::Reverse;

use upstar_rules::{Grid, Layout, Position};
use upstar_values::{Dyadic, Game, Halt, Limit, OutOfDomain, Outcome, Player, budget};

use crate::syntax::error::Fault;
use crate::value::Value;
use crate::value::positions::Terms;

/// How many moves are listed from an endless sequence.
const FIRST_MOVES: usize = 8;
/// Of more moves of Nim than this, only those that win are listed.
const MOST_NIM_MOVES: u128 = 100_000;

/// How much is to be found out about a game and its moves. Each costs more than the one before.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Knowledge {
    Moves,
    Winners,
    Values,
}

/// How a move ends for the player who makes it, with best play.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Prospect {
    Loses,
    Draws,
    Wins,
}

/// One move.
#[doc(hidden)]
pub struct Choice {
    /// The game after it.
    pub game: Value,
    /// Its place among the player's options, from 0.
    pub place: usize,
    /// The simplest form of that game, if it is known.
    pub value: Option<Value>,
    pub prospect: Option<Prospect>,
    /// Whether it is known that no other move is better.
    pub is_best: bool,
}

/// The moves that a list leaves out.
#[doc(hidden)]
pub enum Omitted {
    /// There are infinitely many more.
    Endless,
    /// Nimstring leaves out the moves that are loony, which lose in any sum.
    Loony,
    /// The moves in the number of a sum are left out, by the number avoidance theorem.
    InNumber,
    /// There may be any number more, which cannot be listed for this reason.
    Unlisted(String),
}

/// A player's moves. Those that win come first, and then those that draw.
#[doc(hidden)]
pub struct Choices {
    pub listed: Vec<Choice>,
    pub omitted: Option<Omitted>,
}

impl Prospect {
    /// The prospect of `player`, who has moved to a game with this outcome.
    fn of(outcome: Outcome, player: Player) -> Prospect {
        let opponent_wins = match player {
            Player::Left => matches!(outcome, Outcome::R | Outcome::N | Outcome::NCheck),
            Player::Right => matches!(outcome, Outcome::L | Outcome::N | Outcome::NHat),
        };
        if outcome.is_won_going_second(player) {
            Prospect::Wins
        } else if opponent_wins {
            Prospect::Loses
        } else {
            Prospect::Draws
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Prospect::Loses => "loses",
            Prospect::Draws => "draws",
            Prospect::Wins => "wins",
        }
    }
}

impl Choice {
    /// The move by `player` to `game`. What has no answer, as a ko has no value, is left unknown.
    fn judged(game: Value, place: usize, player: Player, knowledge: Knowledge) -> Choice {
        budget::tick();
        let misere = game.as_typed_misere();
        let value = match knowledge {
            Knowledge::Values if misere.is_some() => Some(game.clone()),
            Knowledge::Values => game.simplest_value().ok(),
            _ => None,
        };
        let prospect = match knowledge {
            _ if misere.is_some() => misere.map(|game| Prospect::of(game.outcome(), player)),
            Knowledge::Winners => game.prospect_by_search(player).ok(),
            _ => (value.as_ref())
                .and_then(|value| value.outcome().ok())
                .map(|outcome| Prospect::of(outcome, player)),
        };
        Choice {
            game,
            place,
            value,
            prospect,
            is_best: false,
        }
    }

    /// Of two moves with one prospect, `player` prefers that with the better stop.
    fn merit(&self, player: Player) -> (Option<Prospect>, Option<Dyadic>) {
        let value = self
            .value
            .as_ref()
            .filter(|it| it.as_typed_misere().is_none());
        let short = value.and_then(Value::as_game);
        let for_left = short.map(|game| if player == Player::Left { game } else { -game });
        let stop = for_left.map(|game| game.stop(Player::Right).clone());
        (self.prospect, stop)
    }
}

/// Marks the moves of the greatest merit, unless a move that is not judged may be better.
fn mark_best(choices: &mut [Choice], player: Player) {
    let Some(best) = choices.iter().map(|choice| choice.merit(player)).max() else {
        return;
    };
    let wins = best.0 == Some(Prospect::Wins);
    if !wins && choices.iter().any(|choice| choice.prospect.is_none()) {
        return;
    }
    // Any winning move will do. A player who must lose a short game keeps the best stop.
    let is_short = |choice: &Choice| choice.merit(player).1.is_some();
    let goes_by_stops = !wins && choices.iter().all(is_short);
    for choice in choices {
        choice.is_best = match goes_by_stops {
            true => choice.merit(player) == best,
            false => choice.prospect == best.0,
        };
    }
}

impl Value {
    /// The moves of `player` in this game as it stands.
    #[doc(hidden)]
    pub fn choices(&self, player: Player, knowledge: Knowledge) -> Result<Choices, Fault> {
        self.check_scoring_is_alone()?;
        let (options, omitted) = self.listable_options(player)?;
        let judge = |(place, game)| Choice::judged(game, place, player, knowledge);
        let mut listed: Vec<Choice> = options.into_iter().enumerate().map(judge).collect();
        mark_best(&mut listed, player);
        // Where a ko leaves the winner open, the count says which moves are best.
        if knowledge == Knowledge::Values
            && self.as_position().is_some_and(Position::is_go)
            && !listed.iter().any(|choice| choice.is_best)
            && let Ok(analysis) = self.ko_analysis(None)
        {
            for choice in &mut listed {
                let mut points = analysis.best_moves[player].iter();
                choice.is_best = points.any(|point| self.is_play_at(point, &choice.game));
            }
        }
        // A move that is not judged may be better than one that is known to lose.
        let hope = |choice: &Choice| choice.prospect.unwrap_or(Prospect::Draws);
        listed.sort_by_key(|choice| Reverse(hope(choice)));
        Ok(Choices { listed, omitted })
    }

    /// Whether the move from this board of Go to `option` puts a stone on `point`.
    fn is_play_at(&self, point: &Value, option: &Value) -> bool {
        let (Some(before), Some(after), Ok((row, column))) =
            (names::grid(self), names::grid(option), point.point())
        else {
            return false;
        };
        let cell = |grid: &Grid| Some(grid.cells()[grid.place(row - 1, column - 1)?]);
        cell(before) != cell(after)
    }

    fn listable_options(&self, player: Player) -> Result<(Vec<Value>, Option<Omitted>), Fault> {
        let unlisted = |cause: String| Some(Omitted::Unlisted(cause));
        if self.has_surreal_part() {
            let has_short_part = self
                .surreal_sum()?
                .short_part()
                .is_some_and(|it| it != Game::ZERO);
            return Ok(
                match self.surreal_sum()?.first_options(player, FIRST_MOVES) {
                    Ok(first) => {
                        let options = first.listed.into_iter().map(Value::from).collect();
                        let endless = first.is_endless.then_some(Omitted::Endless);
                        (
                            options,
                            endless.or(has_short_part.then_some(Omitted::InNumber)),
                        )
                    }
                    Err(OutOfDomain::EndlessNormalForm) => (Vec::new(), Some(Omitted::Endless)),
                    Err(cause) => (Vec::new(), unlisted(cause.to_string())),
                },
            );
        }
        self.check_game()?;
        if let Some(winning) = self.as_position().and_then(winning_moves_of_vast_nim) {
            let cause = format!("there are more than {MOST_NIM_MOVES}, so only those that win are");
            return Ok((winning, unlisted(cause)));
        }
        Ok(match within_limits(|| self.options_as_typed(player)) {
            Ok(Ok(options)) => (options, self.hides_loony_moves().then_some(Omitted::Loony)),
            Ok(Err(fault)) => (Vec::new(), unlisted(fault.about("").message().into())),
            Err(limit) => (Vec::new(), unlisted(Halt::Limit(limit).to_string())),
        })
    }

    /// The prospect of `player`, who has moved to this game, without its value where that can be.
    fn prospect_by_search(&self, player: Player) -> Result<Prospect, Fault> {
        Ok(match self.searched(player.opponent())? {
            Some(true) => Prospect::Loses,
            Some(false) => Prospect::Wins,
            None => Prospect::of(self.outcome()?, player),
        })
    }

    /// Whether this is a position in which both players have the same moves.
    #[doc(hidden)]
    pub fn is_impartial_position(&self) -> bool {
        self.is_position() && self.is_impartial()
    }

    /// Whether this is a position of heaps, or of other numbers, which its text shows best.
    #[doc(hidden)]
    pub fn is_on_numbers(&self) -> bool {
        let is_numbers = |position: &Position| matches!(position.layout(), Layout::Numbers(_));
        let terms = Terms::of(self);
        let mut positions = terms.all().filter(|term| term.is_position());
        positions.all(|term| term.as_position().is_some_and(is_numbers))
    }
}

/// What `work` gives, or the limit on size that it would pass. A spent budget still unwinds.
#[doc(hidden)]
pub fn within_limits<T>(work: impl FnOnce() -> T) -> Result<T, Limit> {
    budget::current().run(work).map_err(|halt| match halt {
        Halt::Limit(limit) => limit,
        spent => budget::halt(spent),
    })
}

/// The winning moves of a position of Nim that has too many moves to list.
fn winning_moves_of_vast_nim(position: &Position) -> Option<Vec<Value>> {
    let Layout::Numbers(heaps) = position.layout() else {
        return None;
    };
    if heaps.iter().copied().map(u128::from).sum::<u128>() <= MOST_NIM_MOVES {
        return None;
    }
    let winning = position.winning_nim_moves()?;
    Some(winning.into_iter().map(Value::from).collect())
}

#[cfg(test)]
mod tests;
