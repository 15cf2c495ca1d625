//! The one table of built-ins. Each is both a member, `G.Birthday`, and a function, `Birthday(G)`.

use dashu_base::Sign;
use dashu_int::IBig;
use upstar_values::Player::{Left, Right};
use upstar_values::{Game, Outcome, limits};

use crate::error::Fault;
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

/// Every built-in: of games, of numbers, then of collections.
#[rustfmt::skip]
pub static BUILTINS: &[Builtin] = &[
    builtin("Birthday", &["g"], "the longest run of moves in the canonical form", |a| Ok(a[0].game()?.birthday().into())),
    builtin("BornBy", &["day"], "the list of games born by day 0, 1, 2 or 3", born_by),
    builtin("CanonicalForm", &["g"], "the simplest equal game", |a| Ok(a[0].game()?.into())),
    builtin("FollowerCount", &["g"], "the number of followers", |a| Ok(count(a[0].game()?.followers().len()))),
    builtin("Followers", &["g"], "the set of games that play can reach, with g", |a| Ok(set(a[0].game()?.followers()))),
    builtin("GameValue", &["g"], "the same as `CanonicalForm`", |a| Ok(a[0].game()?.into())),
    builtin("IsInfinitesimal", &["g"], "whether both stops are 0", |a| is(&a[0], |n| *n == IBig::ZERO.into(), Game::is_infinitesimal)),
    builtin("IsInteger", &["g"], "whether g is an integer", |a| is(&a[0], |n| n.parts().1.is_one(), |_| false)),
    builtin("IsNimber", &["g"], "whether g is 0, `*`, `*2`, ...", |a| is(&a[0], |n| *n == IBig::ZERO.into(), |g| g.as_nimber().is_some())),
    builtin("IsNumber", &["g"], "whether g is a number", |a| is(&a[0], |n| !matches!(n, Number::Infinite(_)), |_| false)),
    builtin("LeftOptions", &["g"], "the set of Left's options", |a| Ok(set(a[0].game()?.options(Left).iter().copied()))),
    builtin("LeftStop", &["g"], "the number reached when Left starts", |a| Ok(a[0].game()?.stop(Left).clone().into())),
    builtin("Miny", &["g"], "the negative of `Tiny(g)`", |a| Ok(a[0].game()?.miny().into())),
    builtin("NimValue", &["g"], "n, for the nimber `*n`", nim_value),
    builtin("Options", &["g", "player?"], "the set of one player's options, or of both players'", options),
    builtin("OrdinalSum", &["g", "h"], "`g:h`", |a| operators::binary(Operator::OrdinalSum, &a[0], &a[1])),
    builtin("OutcomeClass", &["g"], "who wins: `L`, `R`, `N` (next) or `P` (previous)", |a| Ok(Value(Datum::Outcome(a[0].game()?.outcome())))),
    builtin("Pow", &["g", "x"], "g to the power x; `^.Pow(2)` is `^<2>`", |a| Ok(operators::pow(a[0].game()?, &a[1])?.into())),
    builtin("PowTo", &["g", "x"], "the sum of g's powers up to x; `^.PowTo(2)` is `^[2]`", |a| Ok(operators::pow_to(a[0].game()?, &a[1])?.into())),
    builtin("RightOptions", &["g"], "the set of Right's options", |a| Ok(set(a[0].game()?.options(Right).iter().copied()))),
    builtin("RightStop", &["g"], "the number reached when Right starts", |a| Ok(a[0].game()?.stop(Right).clone().into())),
    builtin("Tiny", &["g"], "the infinitesimal in which Right threatens -g", |a| Ok(a[0].game()?.tiny().into())),

    builtin("Abs", &["x"], "the absolute value", |a| Ok(a[0].number()?.negated().max(a[0].number()?.clone()).into())),
    builtin("Ceiling", &["x"], "the least integer not below x", |a| Ok(a[0].number()?.negated().floor().negated().into())),
    builtin("Denominator", &["x"], "the denominator in lowest terms", |a| Ok(a[0].number()?.parts().1.into())),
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
        _ => return None,
    }))
}

fn count(count: usize) -> Value {
    IBig::from(count).into()
}

fn set(games: impl IntoIterator<Item = Game>) -> Value {
    Value::set(games.into_iter().map(Value::from).collect())
}

fn is(value: &Value, of_number: fn(&Number) -> bool, of_other_game: fn(Game) -> bool) -> Computed {
    Ok(match value.as_number() {
        Some(number) => of_number(number).into(),
        None => of_other_game(value.game()?).into(),
    })
}

fn born_by(arguments: &[Value]) -> Computed {
    let games = u32::try_from(arguments[0].integer()?).ok().and_then(Game::born_by).ok_or_else(|| {
        let fault = Fault::new(format!("the day must be from 0 to the limit of {}", limits::LISTED_DAYS));
        fault.hint("more than 10^28 games are born by day 4")
    })?;
    Ok(Value::list(games.into_iter().map(Value::from).collect()))
}

fn nim_value(arguments: &[Value]) -> Computed {
    let size = arguments[0].game()?.as_nimber().ok_or_else(|| arguments[0].mismatch("a nimber"))?;
    Ok(IBig::from(size).into())
}

fn options(arguments: &[Value]) -> Computed {
    let wanted = arguments.get(1).map(Value::player).transpose()?;
    let moves =
        arguments[0].game()?.moves().filter(|&(player, _)| wanted.is_none_or(|wanted| wanted == player));
    Ok(set(moves.map(|(_, option)| option)))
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
