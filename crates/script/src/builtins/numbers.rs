//! Built-ins on numbers.

use upstar_values::{Dyadic, budget};

use super::{Topic, table};
use crate::syntax::error::Fault;
use crate::value::builtin::Call;
use crate::value::number::Number;
use crate::value::{Computed, Value};

pub(super) static NUMBERS: Topic = Topic {
    title: "Numbers",
    builtins: table! {
        Values "Abs" ("x")
            "the absolute value",
            "(-5/8).Abs" => "5/8",
            abs;
        Values "Ceiling" ("x")
            "the least integer not below x",
            "(7/3).Ceiling" => "3",
            ceiling;
        Values "Denominator" ("x")
            "the denominator in lowest terms",
            "(10/4).Denominator" => "2",
            denominator;
        Values "Fibonacci" ("n")
            "the nth of 1, 1, 2, 3, 5, ...",
            "Fibonacci(10)" => "55",
            fibonacci;
        Values "Floor" ("x")
            "the greatest integer not above x",
            "(-7/3).Floor" => "-3",
            floor;
        Values "Max" ("x", "y?")
            "the greater of two numbers, or the greatest in a collection",
            "3 Max 8" => "8",
            |a| extreme(a, Ord::max);
        Values "Min" ("x", "y?")
            "the lesser of two numbers, or the least in a collection",
            "Min([4,2,8])" => "2",
            |a| extreme(a, Ord::min);
        Values "Numerator" ("x")
            "the numerator in lowest terms",
            "(10/4).Numerator" => "5",
            numerator;
    },
};

fn ceiling(arguments: &Call) -> Computed {
    Ok(arguments[0].number()?.negated().floor().negated().into())
}

fn floor(arguments: &Call) -> Computed {
    Ok(arguments[0].number()?.floor().into())
}

fn fibonacci(arguments: &Call) -> Computed {
    let index = u64::try_from(arguments[0].integer()?)
        .map_err(|_| arguments[0].mismatch("an index from 0 to 2^64 - 1"))?;
    // F(2k) = F(k)·(2F(k+1) - F(k)), and F(2k+1) = F(k)² + F(k+1)².
    let mut term = Dyadic::ZERO;
    let mut next = Dyadic::ONE;
    for bit in (0..u64::BITS).rev() {
        budget::check();
        let even = &term * &(&(&next + &next) - &term);
        let odd = &(&term * &term) + &(&next * &next);
        if (index >> bit) & 1 == 1 {
            next = &even + &odd;
            term = odd;
        } else {
            term = even;
            next = odd;
        }
    }
    Ok(term.into())
}

pub(super) fn first_and_rest(elements: &[Value]) -> Result<(&Value, &[Value]), Fault> {
    elements
        .split_first()
        .ok_or_else(|| Fault::new("the collection is empty"))
}

/// The number that `pick` prefers among the arguments, or among the elements of the only one.
fn extreme(arguments: &Call, pick: fn(Number, Number) -> Number) -> Computed {
    let candidates = match &arguments[..] {
        [collection] => collection.elements()?,
        numbers => numbers,
    };
    let (first, rest) = first_and_rest(candidates)?;
    let mut best = first.number()?.clone();
    for value in rest {
        best = pick(best, value.number()?.clone());
    }
    Ok(best.into())
}

fn abs(arguments: &Call) -> Computed {
    let number = arguments[0].number()?;
    Ok(number.negated().max(number.clone()).into())
}

fn numerator(arguments: &Call) -> Computed {
    let (numerator, _) = arguments[0].number()?.parts();
    Ok(numerator.into())
}

fn denominator(arguments: &Call) -> Computed {
    let (_, denominator) = arguments[0].number()?.parts();
    Ok(denominator.into())
}
