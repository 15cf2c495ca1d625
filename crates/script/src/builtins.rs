//! The one table of built-ins. Each is both a member, `G.Birthday`, and a function, `Birthday(G)`.

use dashu_base::Sign;
use dashu_int::IBig;
use upstar_values::Player::{Left, Right};
use upstar_values::{Dyadic, Game, Loopy, Outcome, Player, budget, limits};

use crate::error::Fault;
use crate::loopy;
use crate::number::Number;
use crate::operators::{self, Computed};
use crate::syntax::Operator;
use crate::value::{Datum, Value};

/// A function that the language provides.
pub struct Builtin {
    /// Its name, which is CGSuite's where CGSuite has it.
    pub name: &'static str,
    /// Its parameters. The first is the receiver, and one that ends in `?` may be left out.
    pub parameters: &'static [&'static str],
    /// What it gives, in a few words.
    pub about: &'static str,
    run: fn(&[Value]) -> Computed,
}

const fn builtin(
    name: &'static str,
    parameters: &'static [&'static str],
    about: &'static str,
    run: fn(&[Value]) -> Computed,
) -> Builtin {
    Builtin { name, parameters, about, run }
}

/// Every built-in: of games, of loopy games, of numbers, then of collections.
#[rustfmt::skip]
pub static BUILTINS: &[Builtin] = &[
    builtin("AtResolution", &["g", "day"], "the paper's G^n, for day 0, 1, 2 or 3", |a| Ok(listed_day(&a[1], |day| a[0].game().map(|g| g.at_resolution(day)).transpose())??.into())),
    builtin("Birthday", &["g"], "the longest run of moves in the canonical form", |a| Ok(a[0].game()?.birthday().into())),
    builtin("BornBy", &["day"], "the list of games born by day 0, 1, 2 or 3", born_by),
    builtin("CanonicalForm", &["g"], "the simplest equal game", simplest),
    builtin("FollowerCount", &["g"], "the number of followers", |a| Ok(count(followers(a)?.spliced().len()))),
    builtin("Followers", &["g"], "the set of games that play can reach, with g", followers),
    builtin("GameValue", &["g"], "the same as `CanonicalForm`", simplest),
    builtin("IsInfinitesimal", &["g"], "whether both stops are 0", |a| is(&a[0], |n| *n == IBig::ZERO.into(), Game::is_infinitesimal)),
    builtin("IsInteger", &["g"], "whether g is an integer", |a| is_kind(&a[0], |n| n.parts().1.is_one(), |_| false)),
    builtin("IsNimber", &["g"], "whether g is 0, `*`, `*2`, ...", |a| is_kind(&a[0], |n| *n == IBig::ZERO.into(), |g| g.as_nimber().is_some())),
    builtin("IsNumber", &["g"], "whether g is a number", |a| is_kind(&a[0], |n| !matches!(n, Number::Infinite(_)), |_| false)),
    builtin("LeftOptions", &["g"], "the set of Left's options", |a| options(&a[0], Some(Left))),
    builtin("LeftStop", &["g"], "the number reached when Left starts", |a| Ok(a[0].game()?.stop(Left).clone().into())),
    builtin("Miny", &["g"], "the negative of `Tiny(g)`", |a| operators::favouring(Right, operators::tiny(&a[0])?)),
    builtin("NimValue", &["g"], "n, for the nimber `*n`", nim_value),
    builtin("Options", &["g", "player?"], "the set of one player's options, or of both players'", |a| options(&a[0], a.get(1).map(Value::player).transpose()?)),
    builtin("OrdinalSum", &["g", "h"], "`g:h`", |a| operators::binary(Operator::OrdinalSum, &a[0], &a[1])),
    builtin("OutcomeClass", &["g"], "who wins: `L`, `R`, `N` (next), `P` (previous), or a class with draws", outcome),
    builtin("Pow", &["g", "x"], "g to the power x; `^.Pow(2)` is `^<2>`", |a| operators::pow(a[0].game()?, &a[1])),
    builtin("PowTo", &["g", "x"], "the sum of g's powers up to x; `^.PowTo(2)` is `^[2]`", |a| operators::pow_to(a[0].game()?, &a[1])),
    builtin("RightOptions", &["g"], "the set of Right's options", |a| options(&a[0], Some(Right))),
    builtin("RightStop", &["g"], "the number reached when Right starts", |a| Ok(a[0].game()?.stop(Right).clone().into())),
    builtin("Tiny", &["g"], "the infinitesimal in which Right threatens -g", |a| operators::tiny(&a[0])),

    builtin("Degree", &["g"], "a stopper's degree of loopiness, the upsum of g and -g", loopy::degree),
    builtin("Downsum", &["g", "h"], "the offside of the sum", |a| loopy::sided_sum(a, Right)),
    builtin("IsEnder", &["g"], "whether g equals a game in which all play ends, which is a short one", |a| loopy::test(&a[0], |g| Some(g.as_short().is_some()))),
    builtin("IsPlumtree", &["g"], "whether the only cycles are passes, as typed or in simplest form", |a| loopy::test(&a[0], loopy::is_plumtree)),
    builtin("IsStopper", &["g"], "whether g equals a game in which alternating play ends", |a| loopy::test(&a[0], loopy::is_stopper)),
    builtin("IsStopperSided", &["g"], "whether both sides are stoppers", |a| loopy::test(&a[0], Loopy::is_stopper_sided)),
    builtin("Offside", &["g"], "the value when endless play is a win for Right", |a| loopy::side(a, Right)),
    builtin("Onside", &["g"], "the value when endless play is a win for Left", |a| loopy::side(a, Left)),
    builtin("Upsum", &["g", "h"], "the onside of the sum", |a| loopy::sided_sum(a, Left)),

    builtin("Abs", &["x"], "the absolute value", |a| Ok(a[0].number()?.negated().max(a[0].number()?.clone()).into())),
    builtin("Ceiling", &["x"], "the least integer not below x", |a| Ok(a[0].number()?.negated().floor().negated().into())),
    builtin("Denominator", &["x"], "the denominator in lowest terms", |a| Ok(a[0].number()?.parts().1.into())),
    builtin("Fibonacci", &["n"], "the nth of 1, 1, 2, 3, 5, ...", fibonacci),
    builtin("Floor", &["x"], "the greatest integer not above x", |a| Ok(a[0].number()?.floor().into())),
    builtin("Max", &["x", "y?"], "the greater of two numbers, or the greatest in a collection", |a| extreme(a, Ord::max)),
    builtin("Min", &["x", "y?"], "the lesser of two numbers, or the least in a collection", |a| extreme(a, Ord::min)),
    builtin("Numerator", &["x"], "the numerator in lowest terms", |a| Ok(a[0].number()?.parts().0.into())),

    builtin("Contains", &["c", "x"], "whether x is an element", |a| Ok(a[0].elements()?.contains(&a[1]).into())),
    builtin("IsEmpty", &["c"], "whether there is no element", |a| Ok(a[0].elements()?.is_empty().into())),
    builtin("Size", &["c"], "the number of elements", |a| Ok(count(a[0].elements()?.len()))),
    builtin("Sum", &["c"], "the sum of the elements", sum),
    builtin("ToList", &["c"], "the elements as a list", |a| Ok(Value::list(a[0].elements()?.to_vec()))),
    builtin("ToSet", &["c"], "the elements as a set", |a| Ok(Value::set(a[0].elements()?.to_vec()))),
];

impl Builtin {
    pub(crate) fn named(name: &str) -> Option<&'static Builtin> {
        BUILTINS.iter().find(|builtin| builtin.name == name)
    }

    /// How it is called, such as `Pow(g, x)`.
    pub fn signature(&self) -> String {
        format!("{}({})", self.name, self.parameters.join(", "))
    }

    pub(crate) fn call(&self, arguments: &[Value]) -> Computed {
        let required = self.parameters.iter().filter(|parameter| !parameter.ends_with('?')).count();
        if !(required..=self.parameters.len()).contains(&arguments.len()) {
            let fault = Fault::new(format!("wrong number of arguments for `{}`", self.name));
            return Err(fault.hint(format!("`{}` gives {}", self.signature(), self.about)));
        }
        (self.run)(arguments)
    }
}

/// The value of a name that needs no assignment.
pub(crate) fn constant(name: &str) -> Option<Value> {
    Some(Value(match name {
        "Nothing" => Datum::Nothing,
        "inf" => Datum::Number(Number::Infinite(Sign::Positive)),
        "Left" => Datum::Player(Left),
        "Right" => Datum::Player(Right),
        "L" => Datum::Outcome(Outcome::L),
        "N" => Datum::Outcome(Outcome::N),
        "P" => Datum::Outcome(Outcome::P),
        "R" => Datum::Outcome(Outcome::R),
        "D" => Datum::Outcome(Outcome::D),
        "NHat" => Datum::Outcome(Outcome::NHat),
        "PHat" => Datum::Outcome(Outcome::PHat),
        "NCheck" => Datum::Outcome(Outcome::NCheck),
        "PCheck" => Datum::Outcome(Outcome::PCheck),
        _ => return loopy::named(name),
    }))
}

fn count(count: usize) -> Value {
    IBig::from(count).into()
}

fn set(games: impl IntoIterator<Item = Game>) -> Value {
    Value::set(games.into_iter().map(Value::from).collect())
}

fn is(value: &Value, of_number: fn(&Number) -> bool, of_other_game: fn(Game) -> bool) -> Computed {
    let short = value.as_game().map(Value::from);
    Ok(match short.as_ref().unwrap_or(value).as_number() {
        Some(number) => of_number(number).into(),
        None => of_other_game(value.game()?).into(),
    })
}

/// As [`is`], for kinds of short game, which no truly loopy game belongs to.
fn is_kind(value: &Value, of_number: fn(&Number) -> bool, of_other_game: fn(Game) -> bool) -> Computed {
    if value.as_typed_loopy().is_some_and(|game| game.as_short().is_none()) {
        Ok(false.into())
    } else {
        is(value, of_number, of_other_game)
    }
}

/// What `of_day` gives, which is nothing for a day whose games cannot be listed.
fn listed_day<T>(day: &Value, of_day: impl FnOnce(u32) -> Option<T>) -> Result<T, Fault> {
    u32::try_from(day.integer()?).ok().and_then(of_day).ok_or_else(|| {
        let fault = Fault::new(format!("the day must be from 0 to the limit of {}", limits::LISTED_DAYS));
        fault.hint("more than 10^28 games are born by day 4")
    })
}

fn born_by(arguments: &[Value]) -> Computed {
    let games = listed_day(&arguments[0], Game::born_by)?;
    Ok(Value::list(games.into_iter().map(Value::from).collect()))
}

fn nim_value(arguments: &[Value]) -> Computed {
    let size = arguments[0].game()?.as_nimber().ok_or_else(|| arguments[0].mismatch("a nimber"))?;
    Ok(IBig::from(size).into())
}

fn options(value: &Value, wanted: Option<Player>) -> Computed {
    let players = Player::BOTH.into_iter().filter(|&player| wanted.is_none_or(|wanted| wanted == player));
    let Some(form) = value.as_typed_loopy().map(loopy::graph).transpose()? else {
        let game = value.game()?;
        return Ok(set(players.flat_map(|player| game.options(player)).copied()));
    };
    Ok(loopy::followers(form, players.flat_map(|player| form.options(0, player)).copied()))
}

fn followers(arguments: &[Value]) -> Computed {
    match arguments[0].as_typed_loopy().map(loopy::graph).transpose()? {
        Some(form) => Ok(loopy::followers(form, 0..form.vertex_count() as u32)),
        None => Ok(set(arguments[0].game()?.followers())),
    }
}

fn simplest(arguments: &[Value]) -> Computed {
    arguments[0]
        .as_typed_loopy()
        .map_or_else(|| arguments[0].game().map(Value::from), |game| Ok(game.reduced().into()))
}

fn outcome(arguments: &[Value]) -> Computed {
    let outcome = arguments[0]
        .as_typed_loopy()
        .map_or_else(|| arguments[0].game().map(Game::outcome), |game| Ok(game.outcome()));
    Ok(Value(Datum::Outcome(outcome?)))
}

fn fibonacci(arguments: &[Value]) -> Computed {
    let index = u64::try_from(arguments[0].integer()?)
        .map_err(|_| arguments[0].mismatch("an index from 0 to 2^64 - 1"))?;
    // F(2k) = F(k)·(2F(k+1) - F(k)), and F(2k+1) = F(k)² + F(k+1)².
    let (mut term, mut next) = (Dyadic::ZERO, Dyadic::ONE);
    for bit in (0..u64::BITS).rev() {
        budget::check();
        let (even, odd) = (&term * &(&(&next + &next) - &term), &(&term * &term) + &(&next * &next));
        (term, next) = if index >> bit & 1 == 1 { (odd.clone(), &even + &odd) } else { (even, odd) };
    }
    Ok(term.into())
}

fn first_and_rest(elements: &[Value]) -> Result<(&Value, &[Value]), Fault> {
    elements.split_first().ok_or_else(|| Fault::new("the collection is empty"))
}

fn extreme(arguments: &[Value], pick: fn(Number, Number) -> Number) -> Computed {
    let (first, rest) = first_and_rest(if let [only] = arguments { only.elements()? } else { arguments })?;
    let next = |best, value: &Value| Ok(pick(best, value.number()?.clone()));
    rest.iter().try_fold(first.number()?.clone(), next).map(Value::from)
}

fn sum(arguments: &[Value]) -> Computed {
    let (first, rest) = first_and_rest(arguments[0].elements()?)?;
    let first = operators::prefix(crate::syntax::Prefix::Plus, first)?;
    rest.iter().try_fold(first, |total, term| operators::binary(Operator::Add, &total, term))
}
