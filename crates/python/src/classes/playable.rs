//! What games and positions share.

use pyo3::prelude::*;
use upstar::Parity;
use upstar::Player::{self, Left, Right};
use upstar::{Pseudonumber, Variant};

use super::Value;
use crate::arguments::{self, operand};
use crate::failure::{Failure, Fallible};
use crate::plain::Plain;
use crate::questions::trees::TreeArguments;
use crate::running::run;

/// What games and positions share. A position answers by its value.
#[pyclass(frozen, subclass, extends = Value, module = "upstar")]
pub struct Playable;

fn ask<T: Into<Plain>>(
    playable: &Bound<Playable>,
    question: impl Fn(&upstar::Value) -> Fallible<T> + Sync,
) -> Fallible<Plain> {
    playable
        .as_super()
        .get()
        .ask(playable.py(), |game| Ok(question(game)?.into()))
}

fn plain_stop(stop: Pseudonumber) -> Plain {
    match stop {
        Pseudonumber::Number(number) => number.into(),
        loopy => Plain::Game(loopy.into()),
    }
}

fn parity_name(parity: Parity) -> &'static str {
    match parity {
        Parity::Even => "even",
        Parity::Odd => "odd",
    }
}

#[pymethods]
impl Playable {
    /// Who wins: "L", "R", "N" (next), "P" (previous), or for a loopy game "D" and the like.
    #[getter]
    fn outcome(slf: &Bound<Self>) -> Fallible<Plain> {
        ask(slf, |game| Ok(Plain::text(game.outcome()?)))
    }

    /// The longest run of moves in the canonical form.
    #[getter]
    fn birthday(slf: &Bound<Self>) -> Fallible<Plain> {
        ask(slf, |game| Ok(game.game()?.birthday()))
    }

    /// The number reached when Left starts. A stopper may reach a game such as `over` instead.
    #[getter]
    fn left_stop(slf: &Bound<Self>) -> Fallible<Plain> {
        ask(slf, |game| Ok(plain_stop(game.stop(Left)?)))
    }

    /// The number reached when Right starts. A stopper may reach a game such as `on` instead.
    #[getter]
    fn right_stop(slf: &Bound<Self>) -> Fallible<Plain> {
        ask(slf, |game| Ok(plain_stop(game.stop(Right)?)))
    }

    /// The number that one copy is worth in a sum of many.
    #[getter]
    fn mean(slf: &Bound<Self>) -> Fallible<Plain> {
        ask(slf, |game| Ok(Plain::Fraction(game.mean()?)))
    }

    /// How urgent a move is: -1 for an integer.
    #[getter]
    fn temperature(slf: &Bound<Self>) -> Fallible<Plain> {
        ask(slf, |game| Ok(Plain::Fraction(game.temperature()?)))
    }

    /// Both walls.
    #[getter]
    fn thermograph(slf: &Bound<Self>) -> Fallible<Plain> {
        ask(slf, |game| Ok(upstar::Value::from(game.thermograph()?)))
    }

    /// How many ups it is worth beside a remote star.
    #[getter]
    fn atomic_weight(slf: &Bound<Self>) -> Fallible<Plain> {
        ask(slf, |game| Ok(Plain::Game(game.atomic_weight()?)))
    }

    /// n, for a game that equals the nimber *n.
    #[getter]
    fn nim_value(slf: &Bound<Self>) -> Fallible<Plain> {
        ask(slf, |game| Ok(game.nim_value()?))
    }

    /// Whether it equals a number.
    #[getter]
    fn is_number(slf: &Bound<Self>) -> Fallible<Plain> {
        ask(slf, |game| Ok(game.is_number()?))
    }

    /// Whether it equals an integer.
    #[getter]
    fn is_integer(slf: &Bound<Self>) -> Fallible<Plain> {
        ask(slf, |game| Ok(game.is_integer()?))
    }

    /// Whether it equals 0, *, *2, ...
    #[getter]
    fn is_nimber(slf: &Bound<Self>) -> Fallible<Plain> {
        ask(slf, |game| Ok(game.is_nimber()?))
    }

    /// Whether it lies between every negative and every positive number.
    #[getter]
    fn is_infinitesimal(slf: &Bound<Self>) -> Fallible<Plain> {
        ask(slf, |game| Ok(game.is_infinitesimal()?))
    }

    /// Whether in every follower both players can move or neither can.
    #[getter]
    fn is_all_small(slf: &Bound<Self>) -> Fallible<Plain> {
        ask(slf, |game| Ok(game.is_all_small()?))
    }

    /// Whether it equals a game in which alternating play ends.
    #[getter]
    fn is_stopper(slf: &Bound<Self>) -> Fallible<Plain> {
        ask(slf, |game| Ok(game.is_stopper()?))
    }

    /// The value when endless play is a win for Left.
    #[getter]
    fn onside(slf: &Bound<Self>) -> Fallible<Plain> {
        ask(slf, |game| Ok(game.loopy()?.side(Left)))
    }

    /// The value when endless play is a win for Right.
    #[getter]
    fn offside(slf: &Bound<Self>) -> Fallible<Plain> {
        ask(slf, |game| Ok(game.loopy()?.side(Right)))
    }

    /// Norton's companion.
    #[getter]
    fn companion(slf: &Bound<Self>) -> Fallible<Plain> {
        ask(slf, |game| Ok(game.game()?.companion()))
    }

    /// The simplest game that differs from it by an infinitesimal.
    #[getter]
    fn reduced_canonical_form(slf: &Bound<Self>) -> Fallible<Plain> {
        ask(slf, |game| Ok(game.game()?.reduced_canonical_form()))
    }

    /// The greatest gains of a move by either player.
    #[getter]
    fn incentives(slf: &Bound<Self>) -> Fallible<Plain> {
        ask(slf, |game| {
            Ok(Plain::playables(&game.incentives(&Player::BOTH)?))
        })
    }

    /// Who wins if the player who cannot move wins. A `Game` has been simplified by normal play;
    /// a `Position` has not.
    #[getter]
    fn misere_outcome(slf: &Bound<Self>) -> Fallible<Plain> {
        ask(slf, |game| Ok(Plain::text(game.misere_outcome()?)))
    }

    /// The genus of an impartial game, such as "4^146".
    #[getter]
    fn genus(slf: &Bound<Self>) -> Fallible<Plain> {
        ask(slf, |game| Ok(Plain::text(game.misere()?.genus())))
    }

    /// Whether it equals 0.
    #[getter]
    fn is_zero(slf: &Bound<Self>) -> Fallible<Plain> {
        ask(slf, |game| Ok(game.is_zero()?))
    }

    /// Whether it equals one of 0, 1, 2, ...
    #[getter]
    fn is_ordinal(slf: &Bound<Self>) -> Fallible<Plain> {
        ask(slf, |game| Ok(game.is_ordinal()?))
    }

    /// Whether it equals its own double.
    #[getter]
    fn is_idempotent(slf: &Bound<Self>) -> Fallible<Plain> {
        ask(slf, |game| Ok(game.is_idempotent()?))
    }

    /// Whether it equals a game that has no cycle.
    #[getter]
    fn is_loopfree(slf: &Bound<Self>) -> Fallible<Plain> {
        ask(slf, |game| Ok(game.is_loopfree()?))
    }

    /// Whether it equals a number, on, off, or a number plus over or under.
    #[getter]
    fn is_pseudonumber(slf: &Bound<Self>) -> Fallible<Plain> {
        ask(slf, |game| Ok(game.is_pseudonumber()?))
    }

    /// Whether it is a number plus an infinitesimal.
    #[getter]
    fn is_numberish(slf: &Bound<Self>) -> Fallible<Plain> {
        ask(slf, |game| Ok(game.is_numberish()?))
    }

    /// Whether it is a number, perhaps plus a tiny or a miny.
    #[getter]
    fn is_number_tiny(slf: &Bound<Self>) -> Fallible<Plain> {
        ask(slf, |game| Ok(game.is_number_tiny()?))
    }

    /// Whether it is a number plus a nimber plus multiples of the powers of up.
    #[getter]
    fn is_uptimal(slf: &Bound<Self>) -> Fallible<Plain> {
        ask(slf, |game| Ok(game.is_uptimal()?))
    }

    /// Whether its only cycles are passes, as typed or in its simplest form.
    #[getter]
    fn is_plumtree(slf: &Bound<Self>) -> Fallible<Plain> {
        ask(slf, |game| Ok(game.is_plumtree()?))
    }

    /// Whether both its sides are stoppers.
    #[getter]
    fn is_stopper_sided(slf: &Bound<Self>) -> Fallible<Plain> {
        ask(slf, |game| Ok(game.is_stopper_sided()?))
    }

    /// Whether the two varieties of this stopper agree at its own degree.
    #[getter]
    fn is_stable(slf: &Bound<Self>) -> Fallible<Plain> {
        ask(slf, |game| Ok(game.is_stable()?))
    }

    /// "even" or "odd" if every run of moves in the canonical form is so, and otherwise `None`.
    #[getter]
    fn parity(slf: &Bound<Self>) -> Fallible<Plain> {
        ask(slf, |game| Ok(game.game()?.parity().map(parity_name)))
    }

    /// "even" or "odd" if every run of moves to a number is so, and otherwise `None`.
    #[getter]
    fn temper(slf: &Bound<Self>) -> Fallible<Plain> {
        ask(slf, |game| Ok(game.game()?.temper().map(parity_name)))
    }

    /// The degree of loopiness of a stopper.
    #[getter]
    fn degree(slf: &Bound<Self>) -> Fallible<Plain> {
        ask(slf, |game| Ok(Plain::Game(game.degree()?)))
    }

    /// The common value of the two varieties of a stable stopper.
    #[getter]
    fn variety(slf: &Bound<Self>) -> Fallible<Plain> {
        ask(slf, |game| Ok(Plain::Game(game.variety()?)))
    }

    /// The pseudonumber at which play in a stopper comes to rest when the player starts.
    fn stop(slf: &Bound<Self>, player: &Bound<PyAny>) -> Fallible<Plain> {
        let player = arguments::player(player)?;
        ask(slf, |game| Ok(Plain::Game(game.stop(player)?.into())))
    }

    /// The stop, with any over or under dropped.
    fn strong_stop(slf: &Bound<Self>, player: &Bound<PyAny>) -> Fallible<Plain> {
        let player = arguments::player(player)?;
        ask(slf, |game| {
            Ok(Plain::Game(game.stop(player)?.strong().into()))
        })
    }

    /// G upsum (-G downsum -d), for an idempotent d.
    fn upsum_variety(slf: &Bound<Self>, idempotent: &Bound<PyAny>) -> Fallible<Plain> {
        let idempotent = operand(idempotent)?;
        ask(slf, |game| {
            Ok(Plain::Game(game.sided_variety(&idempotent, Left)?))
        })
    }

    /// G downsum (-G upsum d), for an idempotent d.
    fn downsum_variety(slf: &Bound<Self>, idempotent: &Bound<PyAny>) -> Fallible<Plain> {
        let idempotent = operand(idempotent)?;
        ask(slf, |game| {
            Ok(Plain::Game(game.sided_variety(&idempotent, Right)?))
        })
    }

    /// The game that gives this one when it is put on top of `base`.
    fn subordinate(slf: &Bound<Self>, base: &Bound<PyAny>) -> Fallible<Plain> {
        let base = operand(base)?;
        ask(slf, |game| Ok(Plain::Game(game.subordinate(&base)?)))
    }

    /// The power of a game {0 | H}, for a pseudonumber that is 1 or more.
    fn pow(slf: &Bound<Self>, exponent: &Bound<PyAny>) -> Fallible<Plain> {
        let exponent = operand(exponent)?;
        ask(slf, |game| Ok(Plain::Game(game.pow(&exponent)?)))
    }

    /// The sum of its powers up to a pseudonumber that is 0 or more.
    fn pow_to(slf: &Bound<Self>, exponent: &Bound<PyAny>) -> Fallible<Plain> {
        let exponent = operand(exponent)?;
        ask(slf, |game| Ok(Plain::Game(game.pow_to(&exponent)?)))
    }

    /// With each move taxed by a number that is -1 or more.
    fn cool(slf: &Bound<Self>, tax: &Bound<PyAny>) -> Fallible<Plain> {
        let tax = operand(tax)?;
        ask(slf, |game| Ok(Plain::Game(game.cool(&tax)?)))
    }

    /// Cooled by its temperature.
    fn freeze(slf: &Bound<Self>) -> Fallible<Plain> {
        ask(slf, |game| Ok(game.game()?.freeze()))
    }

    /// With `reward` added to what each move gains, down to the numbers.
    fn heat(slf: &Bound<Self>, reward: &Bound<PyAny>) -> Fallible<Plain> {
        let reward = operand(reward)?;
        ask(slf, |game| Ok(game.game()?.heat(reward.game()?)))
    }

    /// Heated down to the integers, where n becomes n copies of `unit`.
    fn overheat(slf: &Bound<Self>, unit: &Bound<PyAny>, reward: &Bound<PyAny>) -> Fallible<Plain> {
        let unit = operand(unit)?;
        let reward = operand(reward)?;
        ask(slf, |game| {
            Ok(game.game()?.overheat(unit.game()?, reward.game()?))
        })
    }

    /// With `other` on top of it. A position is taken move by move, and a game in its canonical
    /// form.
    fn ordinal_sum(slf: &Bound<Self>, other: &Bound<PyAny>) -> Fallible<Plain> {
        let other = operand(other)?;
        ask(slf, |game| {
            Ok(Plain::Game(game.ordinal_sum(&other)?.simplest()?))
        })
    }

    /// This many copies of a positive unit.
    fn norton_product(slf: &Bound<Self>, unit: &Bound<PyAny>) -> Fallible<Plain> {
        let unit = operand(unit)?;
        ask(slf, |game| Ok(Plain::Game(game.norton_product(&unit)?)))
    }

    /// Conway's product.
    fn conway_product(slf: &Bound<Self>, other: &Bound<PyAny>) -> Fallible<Plain> {
        let other = operand(other)?;
        ask(slf, |game| {
            Ok(game.literal()?.conway_product(&other.literal()?))
        })
    }

    /// The ordinal product, in which a game times the form {0,1|} is its ordinal sum with itself.
    fn ordinal_product(slf: &Bound<Self>, other: &Bound<PyAny>) -> Fallible<Plain> {
        let other = operand(other)?;
        ask(slf, |game| {
            Ok(Plain::Game(game.ordinal_product(&other)?.simplest()?))
        })
    }

    /// The game in which a player must move in both.
    fn conjunctive_sum(slf: &Bound<Self>, other: &Bound<PyAny>) -> Fallible<Plain> {
        let other = operand(other)?;
        ask(slf, |game| {
            Ok(game.literal()?.conjunctive_sum(&other.literal()?))
        })
    }

    /// The game in which a player moves in one or in both.
    fn selective_sum(slf: &Bound<Self>, other: &Bound<PyAny>) -> Fallible<Plain> {
        let other = operand(other)?;
        ask(slf, |game| {
            Ok(game.literal()?.selective_sum(&other.literal()?))
        })
    }

    /// With every move open to both players.
    #[getter]
    fn impartial_variant(slf: &Bound<Self>) -> Fallible<Plain> {
        ask(slf, |game| Ok(game.variant(Variant::Impartial)?))
    }

    /// With no move for either player, wherever one of them has none.
    #[getter]
    fn dicotic_variant(slf: &Bound<Self>) -> Fallible<Plain> {
        ask(slf, |game| Ok(game.variant(Variant::Dicotic)?))
    }

    /// With the players changing sides after each move.
    #[getter]
    fn twisted_variant(slf: &Bound<Self>) -> Fallible<Plain> {
        ask(slf, |game| Ok(game.variant(Variant::Twisted)?))
    }

    /// A position's board, or a game's graph. A depth cuts a short game and unfolds a loopy one.
    /// A graph that could not be read on a page is cut too, unless it is to be `whole`.
    #[pyo3(signature = (depth = None, *, whole = false))]
    fn draw(slf: &Bound<Self>, depth: Option<&Bound<PyAny>>, whole: bool) -> Fallible<Plain> {
        let depth = arguments::optional(depth, arguments::count)?;
        let game = slf.as_super().get().value();
        run(slf.py(), || match (depth, whole) {
            (Some(_), true) => Err(Failure::new("give `depth` or `whole`, and not both")),
            (None, true) => Ok(game.draw_whole()?.into()),
            (_, false) => Ok(game.draw(depth)?.into()),
        })
    }

    /// The tree of play, with a board and its value at each node, as far as the depth or as fits a
    /// page. Dominated moves are to "show", "dim" or "omit". `share` draws a position once, `nodes`
    /// allows a larger tree, and the values get the seconds.
    #[pyo3(signature = (
        depth = None, *, dominated = None, share = false, values = true, nodes = None, seconds = 5.0
    ))]
    fn draw_tree<'py>(
        slf: &Bound<'py, Self>,
        depth: Option<Bound<'py, PyAny>>,
        dominated: Option<String>,
        share: bool,
        values: bool,
        nodes: Option<Bound<'py, PyAny>>,
        seconds: f64,
    ) -> Fallible<Plain> {
        let options = TreeArguments(depth, dominated, share, values, nodes, seconds).options()?;
        let game = slf.as_super().get().value();
        run(slf.py(), || Ok(game.draw_tree(&options)?.into()))
    }
}
