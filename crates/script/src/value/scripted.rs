//! The rulesets that scripts define, and quoted forms, on the same solver as the built-in ones.

use std::panic::{self, AssertUnwindSafe};

use upstar_rules::{Ruleset, Sign, Solver};
use upstar_values::{Game, Player};

use super::positions::{Terms, negative};
use super::{Computed, Datum, Value};
use crate::syntax::error::Fault;

/// The ruleset whose positions are values, and whose moves are their options.
pub(crate) struct Scripted;

/// The solver has no way to fail, so a script's error unwinds through it.
fn or_unwind<T>(result: Result<T, Fault>) -> T {
    result.unwrap_or_else(|fault| panic::resume_unwind(Box::new(fault)))
}

/// The value of a position of a script's game, or of a quoted form.
pub(crate) fn value(position: &Value) -> Computed {
    let solve = || match &position.0 {
        Datum::Object(object) => object.class.interpreter.solve(position),
        _ => Solver::new(Scripted).value(position),
    };
    match panic::catch_unwind(AssertUnwindSafe(solve)) {
        Ok(value) => Ok(value.into()),
        Err(payload) => match payload.downcast::<Fault>() {
            Ok(fault) => Err(*fault),
            Err(other) => panic::resume_unwind(other),
        },
    }
}

impl Ruleset for Scripted {
    type Position = Value;

    fn options(&self, position: &Value, player: Player, visit: &mut impl FnMut(Value)) {
        for option in or_unwind(position.options(player)) {
            visit(option);
        }
    }

    fn split(&self, position: Value, visit: &mut impl FnMut(Value)) {
        for (term, is_subtracted) in Terms::of(&position).signed() {
            let parts = match term.0 {
                Datum::Object(_) => or_unwind(term.parts()),
                _ => vec![term.clone()],
            };
            for part in parts {
                visit(if is_subtracted { negative(&part) } else { part });
            }
        }
    }

    fn normalize(&self, position: Value) -> (Value, Sign) {
        if let Some(only) = Terms::of(&position).as_negative() {
            (only.clone(), Sign::Minus)
        } else {
            (position, Sign::Plus)
        }
    }

    fn known(&self, part: &Value) -> Option<Game> {
        match &part.0 {
            Datum::Position(position) => {
                or_unwind(position.value().map_err(Fault::from)).as_short()
            }
            Datum::Ordinal(_) => or_unwind(part.valued()).as_game(),
            Datum::Misere(_) => Some(or_unwind(part.game())),
            _ => part.as_game(),
        }
    }

    /// A script may count, print or draw random numbers, and must do so in one order.
    fn is_parallel(&self) -> bool {
        false
    }
}
