//! The rulesets that scripts define, and quoted forms, on the same solver as the built-in ones.

use std::panic::{self, AssertUnwindSafe};

use upstar_rules::{Ruleset, Sign, Solver};
use upstar_values::{Game, Player};

use super::positions::{negative, terms};
use super::{Computed, Datum, Value};
use crate::syntax::error::Fault;

pub(crate) struct Scripted;

/// The solver has no way to fail, so a script's error unwinds through it.
fn or_unwind<T>(result: Result<T, Fault>) -> T {
    result.unwrap_or_else(|fault| panic::resume_unwind(Box::new(fault)))
}

pub(crate) fn value(position: &Value) -> Computed {
    let solve = || match &position.0 {
        Datum::Object(object) => object.class.interpreter.solve(position),
        _ => Solver::new(Scripted).value(position),
    };
    let worth = panic::catch_unwind(AssertUnwindSafe(solve));
    worth.map(Value::from).map_err(|payload| {
        *payload
            .downcast::<Fault>()
            .unwrap_or_else(|other| panic::resume_unwind(other))
    })
}

impl Ruleset for Scripted {
    type Position = Value;

    fn options(&self, position: &Value, player: Player, visit: &mut impl FnMut(Value)) {
        or_unwind(position.options(player))
            .into_iter()
            .for_each(visit);
    }

    fn split(&self, position: Value, visit: &mut impl FnMut(Value)) {
        for (side, is_negated) in terms(&position).into_iter().zip([false, true]) {
            for term in side {
                let parts = if matches!(term.0, Datum::Object(_)) {
                    or_unwind(term.parts())
                } else {
                    vec![term.clone()]
                };
                parts
                    .into_iter()
                    .for_each(|part| visit(if is_negated { negative(&part) } else { part }));
            }
        }
    }

    fn normalize(&self, position: Value) -> (Value, Sign) {
        if let [[], [only]] = terms(&position) {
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
