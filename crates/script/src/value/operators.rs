//! What the operators do to values.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use dashu_int::IBig;
use upstar_values::{Dyadic, Game, Limit, Loopy, Player, budget, limits};

use super::collections::index;
use super::number::Number;
use super::text::joined;
use super::{Computed, Datum, Value, loopy, positions};
use crate::syntax::error::Fault;
use crate::syntax::token::Relation;
use crate::syntax::tree::{Arrow, Operator, Prefix};

pub(crate) fn prefix(prefix: Prefix, operand: &Value) -> Computed {
    match (prefix, &operand.0) {
        (Prefix::Not, _) => return Ok((!operand.boolean()?).into()),
        (_, Datum::Mutable(_)) => return self::prefix(prefix, &operand.frozen()),
        (Prefix::Minus, Datum::Point(..)) => {
            return binary(Operator::Multiply, &(-1i64).into(), operand);
        }
        (Prefix::Plus, Datum::Point(..)) | (Prefix::Plus | Prefix::Minus, Datum::Misere(_)) => {
            return Ok(operand.clone());
        }
        (Prefix::Plus, _) if operand.is_position() => return Ok(operand.clone()),
        (Prefix::Minus, _) if operand.is_position() => return Ok(positions::negative(operand)),
        (Prefix::Switch, _) if operand.spliced().iter().any(Value::is_position) => {
            return positions::switch(operand.spliced());
        }
        _ => {}
    }
    if operand
        .spliced()
        .iter()
        .any(|game| game.as_typed_loopy().is_some())
    {
        return loopy::prefix(prefix, operand);
    }
    Ok(match (prefix, operand.as_number()) {
        (Prefix::Not, _) => (!operand.boolean()?).into(),
        (Prefix::Plus, Some(_)) => operand.clone(),
        (Prefix::Plus, None) => operand.game()?.into(),
        (Prefix::Minus, Some(number)) => number.negated().into(),
        (Prefix::Minus, None) => (-operand.game()?).into(),
        (Prefix::Switch, _) => {
            let left = operand
                .spliced()
                .iter()
                .map(Value::game)
                .collect::<Result<Vec<_>, _>>()?;
            Game::new(left.iter().copied(), left.iter().map(|&option| -option)).into()
        }
    })
}

pub(crate) fn binary(operator: Operator, a: &Value, b: &Value) -> Computed {
    let operator = if operator == Operator::Suffix {
        Operator::Add
    } else {
        operator
    };
    if (a.as_number().is_none() || b.as_number().is_none())
        && let Some(value) = beyond_values(operator, a, b)?
    {
        return Ok(value);
    }
    if a.as_typed_loopy().or(b.as_typed_loopy()).is_some()
        && let Some(value) = loopy::binary(operator, a, b)?
    {
        return Ok(value);
    }
    let numbers = a.as_number().zip(b.as_number());
    Ok(match (operator, numbers) {
        (Operator::Add | Operator::Suffix, Some((a, b))) => a.plus(b)?.into(),
        (Operator::Add | Operator::Suffix, None) => (a.game()? + b.game()?).into(),
        (Operator::Subtract, Some((a, b))) => a.plus(&b.negated())?.into(),
        (Operator::Subtract, None) => (a.game()? - b.game()?).into(),
        (Operator::AddSwitch, _) => binary(Operator::Add, a, &prefix(Prefix::Switch, b)?)?,
        (Operator::Multiply, Some((a, b))) => a.times(b)?.into(),
        (Operator::Multiply, None) => {
            let (count, game) = if b.as_number().is_some() {
                (b, a)
            } else {
                (a, b)
            };
            let hint = "a game can be multiplied only by an integer; for a number plus a nimber write `1/2+*2`";
            game.game()?
                .times(count.integer().map_err(|fault| fault.hint(hint))?.clone())
                .into()
        }
        (Operator::Divide, _) => a.number()?.over(b.number()?)?.into(),
        (Operator::Remainder, _) => a.number()?.remainder(b.number()?)?.into(),
        (Operator::Power, _) => {
            let base = a
                .number()
                .map_err(|fault| fault.hint("the power of a game is `G.Pow(n)`"))?;
            base.power(b.integer()?)?.into()
        }
        (Operator::OrdinalSum, _) => a.game()?.ordinal_sum(b.game()?).into(),
        (Operator::Sides, _) => loopy::with_sides(a, b)?,
        (Operator::Range, _) => range(a.integer()?, b.integer()?, &IBig::ONE)?,
        (Operator::Index, _) => return Err(a.mismatch("a list, a string, a map or a grid")),
        (Operator::Compare(relation), _) => holds(relation, a, b)?.into(),
    })
}

/// The operators on positions, misère games, strings, coordinates and collections.
fn beyond_values(operator: Operator, a: &Value, b: &Value) -> Result<Option<Value>, Fault> {
    use Datum::{Misere, Output, Point, Text};
    use Operator::{Add, Compare, Index, Multiply, Range, Subtract};
    let point = |row: Option<i64>, column: Option<i64>| {
        row.zip(column)
            .map(|(row, column)| Value(Point(row, column)))
            .ok_or_else(|| Fault::new("coordinates must be below 2^63 in size"))
    };
    Ok(Some(match (operator, &a.0, &b.0) {
        (Index, ..) => index(a, b)?,
        (Add, &Point(r, c), &Point(s, d)) => point(r.checked_add(s), c.checked_add(d))?,
        (Subtract, &Point(r, c), &Point(s, d)) => point(r.checked_sub(s), c.checked_sub(d))?,
        (Multiply, _, &Point(row, column)) => {
            point(row.checked_mul(a.small()?), column.checked_mul(a.small()?))?
        }
        (Multiply, Point(..), _) => binary(Multiply, b, a)?,
        (Add, Text(_) | Output(_), _) | (Add, _, Text(_) | Output(_)) => joined(a, b)?,
        (Range, Datum::List(elements), _) if elements.range().is_some() => {
            let [first, last, _] = elements.range().expect("it is a range");
            range(first, last, b.integer()?)?
        }
        (Add | Subtract, Misere(_), _) | (Add | Subtract, _, Misere(_)) => {
            (a.misere()? + b.misere()?).into()
        }
        (Multiply, _, Misere(game)) => (0..a.count()?)
            .inspect(|_| budget::tick())
            .fold(upstar_values::Misere::heap(0), |sum, _| sum + *game)
            .into(),
        _ if !a.is_position() && !b.is_position() => return Ok(None),
        (Add | Subtract, ..) => positions::sum(a, b, operator == Subtract)?,
        (Operator::AddSwitch, ..) => positions::sum(a, &prefix(Prefix::Switch, b)?, false)?,
        (Operator::OrdinalSum, ..) if a.is_position() => positions::ordinal_sum(a, b)?,
        (Multiply, ..) => {
            if a.is_position() {
                positions::multiple(b, a)
            } else {
                positions::multiple(a, b)
            }?
        }
        (Compare(Relation::Equal | Relation::NotEqual), ..)
            if a.check_game().and(b.check_game()).is_err() =>
        {
            return Ok(None);
        }
        (Compare(_), Datum::Form(_), _) | (Compare(_), _, Datum::Form(_)) => {
            return Err(
                Fault::new("a form that is kept as written cannot be compared")
                    .hint("take its `CanonicalForm` first"),
            );
        }
        _ => binary(operator, &*a.valued()?, &*b.valued()?)?,
    }))
}

fn range(first: &IBig, last: &IBig, step: &IBig) -> Computed {
    if step.is_zero() {
        return Err(Fault::new("the step must not be 0"));
    }
    let length =
        usize::try_from(((last - first + step) / step).max(IBig::ZERO)).unwrap_or(usize::MAX);
    if length > limits::RANGE {
        budget::halt(Limit::Range);
    }
    budget::reserve(length * size_of::<Value>());
    let items = (0..length)
        .inspect(|_| budget::tick())
        .map(|offset| (first + step * offset).into())
        .collect();
    Ok(Value::range(items, [first, last, step].map(IBig::clone)))
}

fn compare(a: &Value, b: &Value) -> Result<Option<Ordering>, Fault> {
    // No stop equals a number that is not dyadic, so the stops settle how a game compares with one.
    let against_stops = |game: Game, number: &Number| {
        let [left, right] =
            Player::BOTH.map(|player| Number::Dyadic(game.stop(player).clone()).cmp(number));
        (left == right).then_some(left)
    };
    Ok(match (a.as_number(), b.as_number()) {
        (Some(a), Some(b)) => Some(a.cmp(b)),
        _ if matches!((&a.0, &b.0), (Datum::Text(_), Datum::Text(_))) => Some(a.sort_order(b)),
        _ if a.as_typed_loopy().or(b.as_typed_loopy()).is_some() => {
            a.loopy()?.partial_cmp(&b.loopy()?)
        }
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
        negative if *negative < IBig::ZERO => {
            Err(size.mismatch("a nimber's size, which is 0 or more"))
        }
        size => Ok(Game::nimber(u64::try_from(size).unwrap_or(u64::MAX)).into()),
    }
}

/// `game` for Left, and its negative for Right.
pub(crate) fn favouring(player: Player, game: Value) -> Computed {
    if player == Player::Left {
        Ok(game)
    } else {
        prefix(Prefix::Minus, &game)
    }
}

pub(crate) fn arrow(arrow: Arrow, argument: &Value) -> Computed {
    match arrow {
        Arrow::Multiple => Ok(Game::UP.times(argument.integer()?.clone()).into()),
        Arrow::Power => pow(Game::UP, argument),
        Arrow::SumOfPowers => pow_to(Game::UP, argument),
    }
}

pub(crate) fn tiny(game: &Value) -> Computed {
    let game = game.valued()?;
    game.as_typed_loopy().map_or_else(
        || Ok(game.game()?.tiny().into()),
        |game| Ok(game.tiny().into()),
    )
}

pub(crate) fn pow(base: Game, exponent: &Value) -> Computed {
    let power = if loopy::is_on(exponent) {
        Loopy::pow_on(base).map(Value::from)
    } else {
        base.pow(exponent.dyadic()?).map(Value::from)
    };
    power.ok_or_else(|| {
        Fault::new("Pow needs a game of the form {0|H} and an exponent of 1 or more")
    })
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
    multiples
        .iter()
        .zip(powers)
        .map(|(&multiple, power)| power.times(multiple))
        .sum()
}

impl Value {
    /// The sum `self + other`.
    #[doc(hidden)]
    pub fn plus(&self, other: &Value) -> Result<Value, Fault> {
        binary(Operator::Add, self, other)
    }

    /// The difference `self - other`.
    #[doc(hidden)]
    pub fn minus(&self, other: &Value) -> Result<Value, Fault> {
        binary(Operator::Subtract, self, other)
    }

    /// The product `self * other`, of two numbers or of an integer and a game.
    #[doc(hidden)]
    pub fn times(&self, other: &Value) -> Result<Value, Fault> {
        binary(Operator::Multiply, self, other)
    }

    /// The quotient of two numbers. A division by 0 gives an infinity.
    #[doc(hidden)]
    pub fn divided_by(&self, other: &Value) -> Result<Value, Fault> {
        binary(Operator::Divide, self, other)
    }

    /// The negative `-self`.
    #[doc(hidden)]
    pub fn negative(&self) -> Result<Value, Fault> {
        prefix(Prefix::Minus, self)
    }

    /// The ordinal sum `self:top`, which keeps the form of a position as its base.
    #[doc(hidden)]
    pub fn ordinal_sum(&self, top: &Value) -> Result<Value, Fault> {
        binary(Operator::OrdinalSum, self, top)
    }

    /// How this game or number compares with another. It is `None` if they are confused.
    #[doc(hidden)]
    pub fn compare(&self, other: &Value) -> Result<Option<Ordering>, Fault> {
        compare(&*self.valued()?, &*other.valued()?)
    }
}
