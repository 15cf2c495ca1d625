//! How a game simplifies, where to play in a sum, and the values of heaps.

use pyo3::prelude::*;
use pyo3::types::PyString;
use upstar::study::{
    self, BestMove, Component, Explanation, PlayerAdvice, Simplified, Tabular, WinningMove, Working,
};
use upstar::{Game, Session};

use crate::arguments::{self, effort};
use crate::failure::{Failure, Fallible};
use crate::plain::{Plain, record};
use crate::running::run;

fn sides([left, right]: [Vec<Game>; 2]) -> Plain {
    (left, right).into()
}

fn working(working: Working) -> Fallible<Plain> {
    let text = Plain::text(&working);
    let mut steps = Vec::new();
    for Simplified {
        rule,
        reason,
        result,
        ..
    } in working.steps
    {
        let rule = match rule {
            study::Rule::Dominated => "dominated",
            study::Rule::Reversible => "reversible",
            study::Rule::SimplestNumber => "simplest number",
            _ => {
                return Err(Failure::new(
                    "this rule of simplification has no name in Python",
                ));
            }
        };
        steps.push(record!(Simplification {
            rule: rule,
            reason: reason,
            result: sides(result)
        }));
    }
    Ok(record!(Working {
        text: text,
        form: working.form,
        options: sides(working.options),
        steps: steps,
        value: working.value,
    }))
}

fn explanation(explanation: Explanation) -> Fallible<Plain> {
    let text = Plain::text(&explanation);
    let tables = Plain::tables(explanation.clone());
    let forms: Fallible<Vec<Plain>> = explanation.forms.into_iter().map(working).collect();
    let winning_move = |made: WinningMove| {
        record!(WinningMove {
            option: made.option,
            value: made.value
        })
    };
    let [left, right] = explanation.winning_moves;
    Ok(record!(Explanation {
        text: text,
        _tables: tables,
        forms: forms?,
        outcome: Plain::text(explanation.outcome),
        left_wins: Plain::list(left.into_iter().map(winning_move)),
        right_wins: Plain::list(right.into_iter().map(winning_move)),
    }))
}

/// The braces and sums of an expression are taken as they are typed.
#[pyfunction]
pub fn explain(game: &Bound<PyAny>) -> Fallible<Plain> {
    let py = game.py();
    if let Ok(expression) = game.cast::<PyString>() {
        let input = expression.to_str()?;
        return run(py, || {
            explanation(
                Session::default()
                    .explain(input)
                    .map_err(Failure::in_input)?,
            )
        });
    }
    let game = arguments::operand(game)?;
    run(py, || explanation(study::explain(&game)?))
}

fn player_advice(advice: PlayerAdvice) -> Plain {
    let best_move = |made: BestMove| {
        record!(BestMove {
            component: made.component,
            option: made.option,
            result: made.result,
            wins: made.wins,
            stop: made.stop,
        })
    };
    record!(PlayerAdvice {
        text: Plain::text(&advice),
        hottest: advice.hottest,
        thermostrat: advice.thermostrat,
        ambient_temperature: advice.ambient_temperature,
        best: Plain::list(advice.best.into_iter().map(best_move)),
    })
}

#[pyfunction]
pub fn advise(components: &Bound<PyAny>) -> Fallible<Plain> {
    let values = arguments::games(components)?;
    let component = |component: Component| {
        record!(Component {
            value: component.value,
            mean: component.mean,
            temperature: component.temperature
        })
    };
    run(components.py(), || {
        let mut games = Vec::new();
        for value in &values {
            games.push(value.game()?);
        }
        let advice = study::advise(&games);
        Ok(record!(Advice {
            text: Plain::text(&advice),
            _tables: Plain::tables(advice.tables()),
            components: Plain::list(advice.components.into_iter().map(component)),
            left: player_advice(advice.left),
            right: player_advice(advice.right),
        }))
    })
}

#[pyfunction]
pub fn nim_sequence(
    ruleset: &Bound<PyAny>,
    count: &Bound<PyAny>,
    largest: Option<&Bound<PyAny>>,
    seconds: f64,
) -> Fallible<Plain> {
    let rules = arguments::operand(ruleset)?;
    let count = arguments::count(count)? as u64;
    let largest = arguments::optional(largest, arguments::count)?;
    run(ruleset.py(), || {
        let game = rules.heap_game()?;
        let largest = largest.map_or(study::NimSequence::usual_reach(&game), |heap| heap as u64);
        let found = study::nim_sequence(&game, count, largest, &effort(seconds)?)?;
        Ok(record!(NimSequence {
            text: Plain::text(&found),
            _tables: Plain::tables(found.tables()),
            values: found.values,
            checked_to: found.checked_to,
            period: found.period,
            preperiod: found.preperiod,
            arithmetic_period: found.arithmetic_period,
            arithmetic_preperiod: found.arithmetic_preperiod,
            saltus: found.saltus.map(u64::from),
            stopped: found.stopped.map(Plain::text),
        }))
    })
}

#[pyfunction]
pub fn misere_quotient(
    ruleset: &Bound<PyAny>,
    largest: Option<&Bound<PyAny>>,
    seconds: f64,
) -> Fallible<Plain> {
    let rules = arguments::operand(ruleset)?;
    let largest = arguments::optional(largest, arguments::count)?.unwrap_or(usize::MAX) as u64;
    let growth = |(heap, order, p_portion): (usize, usize, usize)| {
        Plain::Tuple(vec![heap.into(), order.into(), p_portion.into()])
    };
    run(ruleset.py(), || {
        let found = study::misere_quotient(&rules.heap_game()?, largest, &effort(seconds)?)?;
        Ok(record!(MisereQuotient {
            text: Plain::text(&found),
            _tables: Plain::tables(found.tables()),
            is_complete: found.is_complete,
            largest_heap: found.largest_heap,
            period: found.period,
            preperiod: found.preperiod,
            order: found.order,
            generators: found.generators,
            relations: found.relations,
            presentation: found.presentation,
            p_portion: found.p_portion,
            heaps: found.heaps,
            growth: Plain::list(found.growth.into_iter().map(growth)),
        }))
    })
}
