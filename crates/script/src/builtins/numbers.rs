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
        Values "Abs" ("x") "the absolute value", "(-5/8).Abs" => "5/8", |a| Ok(a[0].number()?.negated().max(a[0].number()?.clone()).into());
        Values "Ceiling" ("x") "the least integer not below x", "(7/3).Ceiling" => "3", |a| Ok(a[0].number()?.negated().floor().negated().into());
        Values "Denominator" ("x") "the denominator in lowest terms", "(10/4).Denominator" => "2", |a| Ok(a[0].number()?.parts().1.into());
        Values "Fibonacci" ("n") "the nth of 1, 1, 2, 3, 5, ...", "Fibonacci(10)" => "55", fibonacci;
        Values "Floor" ("x") "the greatest integer not above x", "(-7/3).Floor" => "-3", |a| Ok(a[0].number()?.floor().into());
        Values "Max" ("x", "y?") "the greater of two numbers, or the greatest in a collection", "3 Max 8" => "8", |a| extreme(a, Ord::max);
        Values "Min" ("x", "y?") "the lesser of two numbers, or the least in a collection", "Min([4,2,8])" => "2", |a| extreme(a, Ord::min);
        Values "Numerator" ("x") "the numerator in lowest terms", "(10/4).Numerator" => "5", |a| Ok(a[0].number()?.parts().0.into());
    },
};

fn fibonacci(arguments: &Call) -> Computed {
    let index = u64::try_from(arguments[0].integer()?)
        .map_err(|_| arguments[0].mismatch("an index from 0 to 2^64 - 1"))?;
    // F(2k) = F(k)·(2F(k+1) - F(k)), and F(2k+1) = F(k)² + F(k+1)².
    let (mut term, mut next) = (Dyadic::ZERO, Dyadic::ONE);
    for bit in (0..u64::BITS).rev() {
        budget::check();
        let (even, odd) = (
            &term * &(&(&next + &next) - &term),
            &(&term * &term) + &(&next * &next),
        );
        (term, next) = if index >> bit & 1 == 1 {
            (odd.clone(), &even + &odd)
        } else {
            (even, odd)
        };
    }
    Ok(term.into())
}

pub(super) fn first_and_rest(elements: &[Value]) -> Result<(&Value, &[Value]), Fault> {
    elements
        .split_first()
        .ok_or_else(|| Fault::new("the collection is empty"))
}

fn extreme(arguments: &Call, pick: fn(Number, Number) -> Number) -> Computed {
    let (first, rest) = first_and_rest(if let [only] = &arguments[..] {
        only.elements()?
    } else {
        arguments
    })?;
    let next = |best, value: &Value| Ok(pick(best, value.number()?.clone()));
    rest.iter()
        .try_fold(first.number()?.clone(), next)
        .map(Value::from)
}
