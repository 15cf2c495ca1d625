//! The classes of positions and of the built-in rulesets.

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};
use upstar::rulesets::Family;
use upstar::{Player, Variant};

use super::value::opening;
use super::{Playable, Value};
use crate::arguments::{self, operand};
use crate::failure::{Failure, Fallible};
use crate::plain::Plain;
use crate::running::{run, run_pure};
use crate::scoring;

/// A position of a ruleset, a form as typed, or a sum of them. Two are equal if they look the same.
#[pyclass(frozen, subclass, extends = Playable, module = "upstar")]
pub struct Position;

fn base<'a>(position: &'a Bound<Position>) -> &'a Value {
    position.as_super().as_super().get()
}

/// Left is first in a scoring game, unless a player is given.
fn mover(player: Option<&Bound<PyAny>>) -> Fallible<Player> {
    Ok(arguments::optional(player, arguments::player)?.unwrap_or(Player::Left))
}

#[pymethods]
impl Position {
    /// The arguments are left to `__init__`, so that a subclass may take others.
    #[new]
    #[pyo3(signature = (*_arguments, **_keywords), text_signature = "(expression)")]
    fn new(
        _arguments: &Bound<PyTuple>,
        _keywords: Option<&Bound<PyDict>>,
    ) -> PyClassInitializer<Position> {
        PyClassInitializer::from(Value::default())
            .add_subclass(Playable)
            .add_subclass(Position)
    }

    fn __init__(slf: &Bound<Self>, expression: &Bound<PyAny>) -> PyResult<()> {
        let value = operand(expression)?;
        if !value.is_position() {
            let text = run_pure(slf.py(), || Ok(opening(&value)))?;
            return Err(Failure::new(format!("{text} is not a position")).into());
        }
        base(slf).initialize(value)
    }

    /// Its value.
    #[getter]
    fn value(slf: &Bound<Self>) -> Fallible<Plain> {
        let position = base(slf).value();
        run(slf.py(), || Ok(Plain::Game(position.simplest()?)))
    }

    /// Where the player can move.
    fn options(slf: &Bound<Self>, player: Option<&Bound<PyAny>>) -> Fallible<Plain> {
        let player = arguments::optional(player, arguments::player)?;
        let position = base(slf).value();
        run(slf.py(), || {
            Ok(Plain::playables(&position.listed_options(player)?))
        })
    }

    /// The options by which the player wins, going first. Boards are searched, without their
    /// values.
    fn winning_moves(slf: &Bound<Self>, player: &Bound<PyAny>) -> Fallible<Plain> {
        let player = arguments::player(player)?;
        let position = base(slf).value();
        run(slf.py(), || {
            Ok(Plain::playables(&position.winning_moves(player)?))
        })
    }

    /// In a scoring game, the player's points less the opponent's, going first under best play.
    #[pyo3(signature = (player = None))]
    fn score(slf: &Bound<Self>, player: Option<&Bound<PyAny>>) -> Fallible<Plain> {
        let player = mover(player)?;
        let position = base(slf).value();
        run(slf.py(), || Ok(scoring::integer(position.score(player)?)))
    }

    /// In a scoring game, the moves that reach the score.
    #[pyo3(signature = (player = None))]
    fn best_moves(slf: &Bound<Self>, player: Option<&Bound<PyAny>>) -> Fallible<Plain> {
        let player = mover(player)?;
        let position = base(slf).value();
        run(slf.py(), || {
            let moves = position.best_moves(player)?.into_iter();
            Ok(Plain::list(moves.map(scoring::scoring_move)))
        })
    }

    /// In a scoring game, each move with its score.
    #[pyo3(signature = (player = None))]
    fn move_scores(slf: &Bound<Self>, player: Option<&Bound<PyAny>>) -> Fallible<Plain> {
        let player = mover(player)?;
        let position = base(slf).value();
        run(slf.py(), || {
            let scores = position.move_scores(player)?.into_iter();
            Ok(Plain::list(scores.map(scoring::move_score)))
        })
    }

    fn __add__(slf: &Bound<Self>, other: &Bound<PyAny>) -> Fallible<Plain> {
        let other = operand(other)?;
        base(slf).ask(slf.py(), |position| Ok(position.plus(&other)?.into()))
    }

    fn __radd__(slf: &Bound<Self>, other: &Bound<PyAny>) -> Fallible<Plain> {
        Position::__add__(slf, other)
    }

    fn __sub__(slf: &Bound<Self>, other: &Bound<PyAny>) -> Fallible<Plain> {
        let other = operand(other)?;
        base(slf).ask(slf.py(), |position| Ok(position.minus(&other)?.into()))
    }

    fn __rsub__(slf: &Bound<Self>, other: &Bound<PyAny>) -> Fallible<Plain> {
        let other = operand(other)?;
        base(slf).ask(slf.py(), |position| {
            Ok(position.negative()?.plus(&other)?.into())
        })
    }

    fn __neg__(slf: &Bound<Self>) -> Fallible<Plain> {
        base(slf).ask(slf.py(), |position| {
            Ok(Plain::playable(position.negative()?))
        })
    }

    /// The boards of a sum side by side, with the signs between them.
    fn draw_boards(slf: &Bound<Self>) -> Fallible<Plain> {
        let position = base(slf).value();
        run(slf.py(), || Ok(position.draw_boards()?.into()))
    }

    /// Only a single board is drawn unasked, since a sum would need its value.
    fn _repr_svg_(slf: &Bound<Self>) -> Fallible<Option<String>> {
        let position = base(slf).value();
        run(slf.py(), || match position.board_text() {
            Ok(_) => Ok(Some(position.draw(None)?.to_svg())),
            Err(_) => Ok(None),
        })
    }
}

/// A built-in ruleset. Call it for the position with a board, a size, a graph or heaps.
#[pyclass(frozen, subclass, extends = Value, module = "upstar.rulesets")]
pub struct Rules;

#[pymethods]
impl Rules {
    #[pyo3(signature = (*board))]
    fn __call__(slf: &Bound<Self>, board: &Bound<PyTuple>) -> Fallible<Plain> {
        let board = arguments::each(board, arguments::value)?;
        slf.as_super()
            .get()
            .ask(slf.py(), |rules| Ok(rules.position(board.clone())?.into()))
    }

    /// With every move open to both players.
    #[getter]
    fn impartial_variant(slf: &Bound<Self>) -> Fallible<Plain> {
        variant(slf, Variant::Impartial)
    }

    /// With no move for either player, wherever one of them has none.
    #[getter]
    fn dicotic_variant(slf: &Bound<Self>) -> Fallible<Plain> {
        variant(slf, Variant::Dicotic)
    }

    /// With the players changing sides after each move.
    #[getter]
    fn twisted_variant(slf: &Bound<Self>) -> Fallible<Plain> {
        variant(slf, Variant::Twisted)
    }
}

fn variant(rules: &Bound<Rules>, variant: Variant) -> Fallible<Plain> {
    let base = rules.as_super().get();
    base.ask(rules.py(), |base| Ok(base.variant(variant)?.into()))
}

/// The ruleset of a family, with these parameters.
#[pyfunction]
#[pyo3(signature = (family, *parameters))]
pub fn ruleset(family: &str, parameters: &Bound<PyTuple>) -> Fallible<Plain> {
    let family = Family::named(family).ok_or_else(|| Failure::new("there is no such ruleset"))?;
    let values = arguments::each(parameters, arguments::value)?;
    run_pure(parameters.py(), || {
        Ok(upstar::Value::ruleset(family, values.clone())?.into())
    })
}
