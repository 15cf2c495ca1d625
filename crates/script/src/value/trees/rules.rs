//! How any value is played in a tree.

use std::sync::Arc;

use rustc_hash::FxHashSet;
use upstar_rules::ScoringMove;
use upstar_study::{TreeRules, Valuation};
use upstar_values::{Form, Outcome, Player, budget};

use crate::syntax::error::Fault;
use crate::value::positions::Terms;
use crate::value::{Datum, Value};

/// A game as a position of a tree. The language takes loopy games of one value to be equal, but
/// their moves differ, so their graphs are compared too.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Played {
    pub game: Value,
    graphs: Vec<Option<Form>>,
}

impl Played {
    pub fn new(game: Value) -> Played {
        let mut graphs = Vec::new();
        let mut seen = FxHashSet::default();
        let mut waiting = vec![&game];
        while let Some(next) = waiting.pop() {
            budget::tick();
            match &next.0 {
                Datum::Loopy(loopy) => graphs.push(loopy.form().cloned()),
                // Forms share their followers, which are visited once.
                Datum::Form(sides) if !seen.insert(sides.each_ref().map(Arc::as_ptr)) => {}
                _ => waiting.extend(next.inner_games()),
            }
        }
        Played { game, graphs }
    }
}

/// The rules by which every value is played.
pub(super) struct Play {
    pub may_be_impartial: bool,
}

/// The language reports a spent budget as a fault. This lets it unwind to the tree, which then goes
/// on without that answer.
fn unwinding_halts<T>(result: Result<T, Fault>) -> Result<T, Fault> {
    match result.as_ref().err().and_then(Fault::halt) {
        Some(halt) => budget::halt(halt),
        None => result,
    }
}

impl TreeRules for Play {
    type Position = Played;
    type Error = Fault;

    fn moves(&mut self, from: &Played, player: Player) -> Result<Vec<ScoringMove<Played>>, Fault> {
        let game = &from.game;
        if game.is_scoring() {
            let moves = unwinding_halts(game.scoring_moves(player))?.into_iter();
            return Ok(moves.map(|made| made.map(Played::new)).collect());
        }
        let options = unwinding_halts(match game.as_position() {
            Some(position) => match position.try_options(player) {
                Ok(options) => Ok(options.into_iter().map(Value::from).collect()),
                Err(misread) => Err(misread.into()),
            },
            None => game.options_as_typed(player),
        })?;
        Ok(options
            .into_iter()
            .map(|to| ScoringMove::new(Played::new(to), 0))
            .collect())
    }

    fn valuation(&mut self, Played { game, .. }: &Played) -> Result<Valuation, Fault> {
        match unwinding_halts(game.valuation()) {
            // A mistake in a script is an error, and only built-in rules may lack a value.
            Err(fault) if !fault.is_in_script() && !game.has_scripted_part() => {
                let cause = fault.about("").message().to_owned();
                // What follows the first clause is advice for other questions.
                let reason = cause.split("; ").next().unwrap_or_default().to_owned();
                Ok(Valuation::Missing(reason))
            }
            found => found,
        }
    }

    fn outcome(&mut self, Played { game, .. }: &Played) -> Option<Outcome> {
        game.outcome_of_xiangqi().ok()?
    }

    fn parts_that_may_loop(&mut self, whole: &Played) -> Result<Vec<Played>, Fault> {
        let mut parts = Vec::new();
        for term in Terms::of(&whole.game).all().filter(|term| term.may_loop()) {
            match term.0 {
                Datum::Object(_) => parts.extend(unwinding_halts(term.parts())?),
                _ => parts.push(term.clone()),
            }
        }
        parts.retain(Value::may_loop);
        Ok(parts.into_iter().map(Played::new).collect())
    }

    fn may_be_impartial(&self) -> bool {
        self.may_be_impartial
    }
}

impl Value {
    fn valuation(&self) -> Result<Valuation, Fault> {
        if self.is_scoring() {
            let scores = [self.score(Player::Left)?, self.score(Player::Right)?];
            return Ok(Valuation::Scores(scores));
        }
        if self.as_typed_misere().is_some() {
            return Ok(Valuation::Unvalued);
        }
        Ok(Valuation::Game(self.game_value()?))
    }

    /// The games of which a compound, a variant or a form is made.
    pub(super) fn inner_games(&self) -> Vec<&Value> {
        match &self.0 {
            Datum::Form([first, second]) | Datum::Compound([first, second]) => {
                first.iter().chain(second.iter()).collect()
            }
            Datum::Ordinal(parts) | Datum::Combined(_, parts) | Datum::Variant(_, parts) => {
                parts.iter().collect()
            }
            _ => Vec::new(),
        }
    }

    /// Whether its kind leaves open that play returns to a position.
    fn may_loop(&self) -> bool {
        self.has_part(|part| match &part.0 {
            Datum::Position(position) => position.may_loop(),
            Datum::Object(_) => !part.is_scoring(),
            Datum::Loopy(_) | Datum::Form(_) => true,
            _ => false,
        })
    }
}
