//! Scoring games: those written in Python, whose positions the package numbers, and Nimstring's
//! advice on the built-in ones.

use std::sync::Arc;

use pyo3::prelude::*;
use upstar::rulesets::AdvisedMove;
use upstar::{
    EndlessPlay, MoveScore, Picture, Player, ScoringMove, ScoringRuleset, ScoringSolver, Value,
};

use crate::arguments;
use crate::failure::{Failure, Fallible, check_stack};
use crate::plain::{Plain, record};
use crate::questions::trees::{TreeArguments, shown};
use crate::rules::{TOO_DEEP, collect};
use crate::running::{on_calling_thread, run};

/// The number of a position, and that of its normal form.
#[derive(Clone, Copy, PartialEq, Eq, Hash, FromPyObject)]
struct Numbers(u64, u64);

/// The package's object that numbers the positions of some rules.
struct Numbered {
    table: Arc<Py<PyAny>>,
    is_impartial: bool,
}

impl ScoringRuleset for Numbered {
    type Position = Numbers;

    fn moves(
        &self,
        &Numbers(number, _): &Numbers,
        player: Player,
    ) -> impl Iterator<Item = ScoringMove<Numbers>> {
        let table = self.table.clone();
        let is_left = player == Player::Left;
        let read = |item: Bound<PyAny>| {
            let (position, points, again) = item.extract()?;
            Ok(ScoringMove::new(position, points).moving_again(again))
        };
        collect(
            move |py| table.call_method1(py, "moves", (number, is_left)),
            read,
        )
        .into_iter()
    }

    fn final_points(&self, &Numbers(number, _): &Numbers, player: Player) -> i32 {
        let table = self.table.clone();
        let arguments = (number, player == Player::Left);
        on_calling_thread(move |py| {
            table
                .call_method1(py, "final_points", arguments)?
                .extract(py)
        })
    }

    fn normalize(&self, Numbers(_, normal): Numbers) -> Numbers {
        Numbers(normal, normal)
    }

    fn is_impartial(&self) -> bool {
        self.is_impartial
    }
}

/// What a solver answers about the position at which `table` starts.
fn solved(
    table: &Bound<PyAny>,
    player: &Bound<PyAny>,
    question: fn(&mut ScoringSolver<Numbered>, &Numbers, Player) -> Answered,
) -> Fallible<Plain> {
    let player = arguments::player(player)?;
    asked(table, |mut solver, start| {
        question(&mut solver, &start, player)
    })
}

/// What `question` makes of a new solver for `table`, and of the position at which that starts.
fn asked(
    table: &Bound<PyAny>,
    question: impl FnOnce(ScoringSolver<Numbered>, Numbers) -> Answered + Send,
) -> Fallible<Plain> {
    check_stack(TOO_DEEP)?;
    let start: Numbers = table.getattr("start")?.extract()?;
    let rules = Numbered {
        table: Arc::new(table.clone().unbind()),
        is_impartial: table.getattr("is_impartial")?.extract()?,
    };
    let work = || Ok(question(ScoringSolver::new(rules), start));
    run(table.py(), work)?.or_else(|endless| {
        let position = table.call_method1("text", (endless.position.0,))?;
        Err(Failure::new(format!(
            "play can return to {position}, and a scoring game must end"
        )))
    })
}

type Answered = Result<Plain, EndlessPlay<Numbers>>;

pub fn integer(number: impl Into<i64>) -> Plain {
    Value::from(number.into()).into()
}

/// A move, with a position or its number.
pub fn scoring_move<P: Into<Plain>>(made: ScoringMove<P>) -> Plain {
    record!(ScoringMove {
        position: made.position.into(),
        points: integer(made.points),
        moves_again: made.moves_again,
    })
}

pub fn move_score<P: Into<Plain>>(scored: MoveScore<P>) -> Plain {
    (scoring_move(scored.made), integer(scored.score)).into()
}

#[pyfunction]
pub fn own_score(table: &Bound<PyAny>, player: &Bound<PyAny>) -> Fallible<Plain> {
    solved(table, player, |solver, start, player| {
        solver.score(start, player).map(integer)
    })
}

#[pyfunction]
pub fn own_best_moves(table: &Bound<PyAny>, player: &Bound<PyAny>) -> Fallible<Plain> {
    solved(table, player, |solver, start, player| {
        let moves = solver.best_moves(start, player)?.into_iter();
        Ok(Plain::list(moves.map(|it| scoring_move(it.map(|to| to.0)))))
    })
}

#[pyfunction]
pub fn own_move_scores(table: &Bound<PyAny>, player: &Bound<PyAny>) -> Fallible<Plain> {
    solved(table, player, |solver, start, player| {
        let scores = solver.move_scores(start, player)?.into_iter();
        Ok(Plain::list(scores.map(|it| move_score(it.map(|to| to.0)))))
    })
}

#[pyfunction]
pub fn own_scoring_tree(
    table: &Bound<PyAny>,
    show: Py<PyAny>,
    arguments: TreeArguments,
) -> Fallible<Plain> {
    let options = arguments.options()?;
    let show = Arc::new(show);
    asked(table, |solver, start| {
        let board = |position: &Numbers| Ok(shown(&show, position.0));
        Picture::of_tree(solver, start, board, &options).map(Plain::from)
    })
}

#[pyfunction]
pub fn nimstring_advice(position: &Bound<PyAny>) -> Fallible<Plain> {
    let value = arguments::operand(position)?;
    run(position.py(), || {
        let position = value.coins_position()?;
        let advice = position.nimstring_advice().map_err(upstar::Fault::from)?;
        let advised = |it: &AdvisedMove| {
            record!(AdvisedMove {
                name: it.name.as_str(),
                move: scoring_move(it.made.clone().map(Value::from)),
                score: integer(it.score),
                is_best: it.is_best,
                wins_nimstring: it.wins_nimstring,
                is_misleading: it.is_misleading(),
            })
        };
        Ok(record!(NimstringAdvice {
            score: integer(advice.score),
            wins_nimstring: advice.wins_nimstring,
            moves: Plain::list(advice.moves.iter().map(advised)),
            picture: Picture::of_scores(position, &advice),
        }))
    })
}
