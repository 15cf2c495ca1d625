//! What the operators do to values.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use dashu_int::IBig;
use upstar_values::{Dyadic, Game, Limit, Loopy, Player, budget, limits};

use crate::error::Fault;
use crate::loopy;
use crate::number::Number;
use crate::syntax::{Arrow, Operator, Prefix};
use crate::token::Relation;
use crate::value::Value;

pub(crate) type Computed = Result<Value, Fault>;

pub(crate) fn prefix(prefix: Prefix, operand: &Value) -> Computed {
    if operand.spliced().iter().any(|game| game.as_typed_loopy().is_some()) {
        return loopy::prefix(prefix, operand);
    }
    Ok(match (prefix, operand.as_number()) {
        (Prefix::Not, _) => (!operand.boolean()?).into(),
        (Prefix::Plus, Some(_)) => operand.clone(),
        (Prefix::Plus, None) => operand.game()?.into(),
        (Prefix::Minus, Some(number)) => number.negated().into(),
        (Prefix::Minus, None) => (-operand.game()?).into(),
        (Prefix::Switch, _) => {
            let left = operand.spliced().iter().map(Value::game).collect::<Result<Vec<_>, _>>()?;
            Game::new(left.iter().copied(), left.iter().map(|&option| -option)).into()
        }
    })
}

pub(crate) fn binary(operator: Operator, a: &Value, b: &Value) -> Computed {
    if a.as_typed_loopy().or(b.as_typed_loopy()).is_some()
        && let Some(value) = loopy::binary(operator, a, b)?
    {
        return Ok(value);
    }
    let numbers = a.as_number().zip(b.as_number());
    Ok(match (operator, numbers) {
        (Operator::Add, Some((a, b))) => a.plus(b)?.into(),
        (Operator::Add, None) => (a.game()? + b.game()?).into(),
        (Operator::Subtract, Some((a, b))) => a.plus(&b.negated())?.into(),
        (Operator::Subtract, None) => (a.game()? - b.game()?).into(),
        (Operator::AddSwitch, _) => binary(Operator::Add, a, &prefix(Prefix::Switch, b)?)?,
        (Operator::Multiply, Some((a, b))) => a.times(b)?.into(),
        (Operator::Multiply, None) => {
            let (count, game) = if b.as_number().is_some() { (b, a) } else { (a, b) };
            let hint =
                "a game can be multiplied only by an integer; for a number plus a nimber write `1/2+*2`";
            game.game()?.times(count.integer().map_err(|fault| fault.hint(hint))?.clone()).into()
        }
        (Operator::Divide, _) => a.number()?.over(b.number()?)?.into(),
        (Operator::Remainder, _) => a.number()?.remainder(b.number()?)?.into(),
        (Operator::Power, _) => {
            let base = a.number().map_err(|fault| fault.hint("the power of a game is `G.Pow(n)`"))?;
            base.power(b.integer()?)?.into()
        }
        (Operator::OrdinalSum, _) => a.game()?.ordinal_sum(b.game()?).into(),
        (Operator::Sides, _) => loopy::with_sides(a, b)?,
        (Operator::Range, _) => range(a.integer()?, b.integer()?),
        (Operator::Index, _) => index(a.elements()?, b.integer()?)?,
        (Operator::Compare(relation), _) => holds(relation, a, b)?.into(),
    })
}

fn range(first: &IBig, last: &IBig) -> Value {
    let length = usize::try_from((last - first + 1u8).max(IBig::ZERO)).unwrap_or(usize::MAX);
    if length > limits::RANGE {
        budget::halt(Limit::Range);
    }
    Value::list((0..length).inspect(|_| budget::tick()).map(|offset| (first + offset).into()).collect())
}

fn index(elements: &[Value], place: &IBig) -> Computed {
    let found = usize::try_from(place - 1u8).ok().and_then(|offset| elements.get(offset));
    found.cloned().ok_or_else(|| Fault::new(format!("the index must be from 1 to {}", elements.len())))
}

fn compare(a: &Value, b: &Value) -> Result<Option<Ordering>, Fault> {
    // No stop equals a number that is not dyadic, so the stops settle how a game compares with one.
    let against_stops = |game: Game, number: &Number| {
        let [left, right] = Player::BOTH.map(|player| Number::Dyadic(game.stop(player).clone()).cmp(number));
        (left == right).then_some(left)
    };
    Ok(match (a.as_number(), b.as_number()) {
        (Some(a), Some(b)) => Some(a.cmp(b)),
        _ if a.as_typed_loopy().or(b.as_typed_loopy()).is_some() => a.loopy()?.partial_cmp(&b.loopy()?),
        (None, Some(number)) if b.dyadic().is_err() => against_stops(a.game()?, number),
        (Some(number), None) if a.dyadic().is_err() => {
            against_stops(b.game()?, number).map(Ordering::reverse)
        }
        _ => a.game()?.partial_cmp(&b.game()?),
    })
}

fn holds(relation: Relation, a: &Value, b: &Value) -> Result<bool, Fault> {
    let accepted: &[Option<Ordering>] = match relation {
        Relation::Equal => return Ok(a == b),
        Relation::NotEqual => return Ok(a != b),
        Relation::Less => &[Some(Less)],
        Relation::AtMost => &[Some(Less), Some(Equal)],
        Relation::Greater => &[Some(Greater)],
        Relation::AtLeast => &[Some(Greater), Some(Equal)],
        Relation::Confused => &[None],
        Relation::LessOrConfused => &[Some(Less), None],
        Relation::GreaterOrConfused => &[Some(Greater), None],
    };
    Ok(accepted.contains(&compare(a, b)?))
}

pub(crate) fn nimber(size: &Value) -> Computed {
    match size.integer()? {
        negative if *negative < IBig::ZERO => Err(size.mismatch("a nimber's size, which is 0 or more")),
        size => Ok(Game::nimber(u64::try_from(size).unwrap_or(u64::MAX)).into()),
    }
}

/// `game` for Left, and its negative for Right.
pub(crate) fn favouring(player: Player, game: Value) -> Computed {
    if player == Player::Left { Ok(game) } else { prefix(Prefix::Minus, &game) }
}

pub(crate) fn arrow(arrow: Arrow, argument: &Value) -> Computed {
    match arrow {
        Arrow::Multiple => Ok(Game::UP.times(argument.integer()?.clone()).into()),
        Arrow::Power => pow(Game::UP, argument),
        Arrow::SumOfPowers => pow_to(Game::UP, argument),
    }
}

pub(crate) fn tiny(game: &Value) -> Computed {
    game.as_typed_loopy().map_or_else(|| Ok(game.game()?.tiny().into()), |game| Ok(game.tiny().into()))
}

pub(crate) fn pow(base: Game, exponent: &Value) -> Computed {
    let power = if loopy::is_on(exponent) {
        Loopy::pow_on(base).map(Value::from)
    } else {
        base.pow(exponent.dyadic()?).map(Value::from)
    };
    power.ok_or_else(|| Fault::new("Pow needs a game of the form {0|H} and an exponent of 1 or more"))
}

pub(crate) fn pow_to(base: Game, exponent: &Value) -> Computed {
    let sum = if loopy::is_on(exponent) {
        Loopy::pow_to_on(base).map(Value::from)
    } else {
        base.pow_to(exponent.dyadic()?).map(Value::from)
    };
    sum.ok_or_else(|| {
        Fault::new("PowTo needs a game in which Left can move to 0, and an exponent of 0 or more")
    })
}

/// The sum of the given multiples of ↑, ↑², ↑³, ….
pub(crate) fn uptimal(multiples: &[i64]) -> Game {
    let powers = (1..).filter_map(|exponent| Game::UP.pow(&Dyadic::from(exponent)));
    multiples.iter().zip(powers).map(|(&multiple, power)| power.times(multiple)).sum()
}
