//! Games of memory (Larsson, Rubinstein-Salzedo and Siegel, *Memgames*, 2019), among them the
//! take-away games (Schwenk, *Take-away games*, 1970).
//!
//! In (n,k) there is a heap of n, from which the last move took k. A move takes some j that k
//! allows, and leaves (n - j, j).

mod rising;
mod take_away;
#[cfg(test)]
mod tests;

use std::sync::Mutex;

use upstar_values::{Player, budget, limits};

use super::by_function::COORDINATE_RULESET;
use super::parts::Parts;
use crate::family::{
    COORDINATES, Definition, Family, Function, Kind, Legend, Moves, Parameter, or_fail,
};
use crate::lock::extend;
use crate::misread::Misread;
use rising::SmallTakes;
use take_away::{Ratio, Thresholds};

pub static GEN_MEM: Family = Family {
    path: "heap.GenMem",
    parameters: &[("predicate", None)],
    rules: "If the last move took k from the heap, the next may take any j with `predicate(k, j)`.",
    syntax: "The size of the heap, and what the last move took.",
    example: ["GenMem((k, j) -> j != k)(7,5)", "*4"],
    parent: Some(&COORDINATE_RULESET),
    build: |given| build(given, Method::Search),
    legend: Legend::of_pairs("heap", &["size", "last taken"]),
    ..COORDINATE_RULESET
};

pub static MEM: Family = Family {
    path: "heap.Mem",
    parameters: &[],
    rules: "A move takes at least as many from the heap as the last one did.",
    example: ["Mem(6,1)", "*4"],
    kind: Kind::QuickCase(&GEN_MEM, |_| Ok(at_least_as_many())),
    build: |_| build(&at_least_as_many(), Method::Rising(Mutex::default())),
    ..GEN_MEM
};

pub static TAKE_AWAY: Family = Family {
    path: "heap.TakeAway",
    parameters: &[("limit", None)],
    rules: "If the last move took k from the heap, the next takes at most `limit` times k, or at \
        most `limit(k)` if that is a function.",
    example: ["TakeAway(3/2)(6,4)", "*3"],
    kind: Kind::QuickCase(&GEN_MEM, |given| take_away(&given[0])),
    build: |given| build_take_away(&given[0]),
    ..GEN_MEM
};

pub static FIBONACCI_NIM: Family = Family {
    path: "heap.FibonacciNim",
    rules: "A move takes at most twice as many from the heap as the last one did.",
    example: ["FibonacciNim(5,5)", "*4"],
    kind: Kind::QuickCase(&GEN_MEM, |_| take_away(&Parameter::Integer(2))),
    build: |_| build_take_away(&Parameter::Integer(2)),
    ..MEM
};

/// The function `(k, j) -> text`, which `allows` computes from the parameters `given`.
fn predicate(
    text: &str,
    given: &[Parameter],
    allows: impl Fn(i64, i64) -> Result<bool, Misread> + Send + Sync + 'static,
) -> Parameter {
    let text = format!("(k, j) -> {text}");
    Parameter::Function(Function::on_integers(text, given, move |[k, j]| {
        allows(k, j).map(Parameter::Boolean)
    }))
}

/// The parameters of Mem.
fn at_least_as_many() -> Vec<Parameter> {
    vec![predicate("j >= k", &[], |k, j| Ok(j >= k))]
}

/// The parameters of the take-away game with this limit.
fn take_away(limit: &Parameter) -> Result<Vec<Parameter>, Misread> {
    let (numerator, denominator) = match *limit {
        Parameter::Integer(integer) => (integer, 1),
        Parameter::Fraction(numerator, denominator) => (numerator, denominator),
        Parameter::Function(ref function) => {
            let function = function.clone();
            let allows =
                move |k, j| Ok(function.call(&[Parameter::Integer(k)])?.versus(j)?.is_ge());
            let text = format!("j <= ({limit})(k)");
            return Ok(vec![predicate(&text, std::slice::from_ref(limit), allows)]);
        }
        _ => return Err(limit.mismatch("a finite number or a function")),
    };
    let times = |a: i64, b: i64| i128::from(a) * i128::from(b);
    let allows = move |k, j| Ok(times(j, denominator) <= times(k, numerator));
    Ok(vec![predicate(&format!("j <= {limit} * k"), &[], allows)])
}

/// The game with these parameters of the general family.
fn build(given: &[Parameter], method: Method) -> Result<Box<dyn Definition>, Misread> {
    let allows = given[0].function()?;
    Parts::impartial(COORDINATES, given, Mem { allows, method }).build()
}

fn build_take_away(limit: &Parameter) -> Result<Box<dyn Definition>, Misread> {
    let (numerator, denominator) = match *limit {
        Parameter::Integer(integer) => (integer, 1),
        Parameter::Fraction(numerator, denominator) => (numerator, denominator),
        _ => return build(&take_away(limit)?, Method::Search),
    };
    // Under a smaller limit the moves dwindle, and few heaps are reached.
    let method = if numerator >= denominator && denominator > 0 {
        let ratio = Ratio {
            numerator: numerator.unsigned_abs(),
            denominator: denominator.unsigned_abs(),
        };
        Method::TakeAway(ratio, Mutex::default())
    } else {
        Method::Search
    };
    build(&take_away(limit)?, method)
}

struct Mem {
    allows: Function,
    method: Method,
}

/// How the values are found.
enum Method {
    Search,
    Rising(Mutex<SmallTakes>),
    TakeAway(Ratio, Mutex<Thresholds>),
}

/// A heap up to which a table must reach.
fn within_limit(heap: u64) -> u32 {
    if heap > limits::HEAP as u64 {
        let cause = format!("the heap passes the limit of {}", limits::HEAP);
        return or_fail(Err(Misread::new(cause)));
    }
    heap as u32
}

impl Moves for Mem {
    fn moves(&self, part: &[u64], _: Player, leave: &mut dyn FnMut(&[u64])) {
        let &[heap, last] = part else {
            return;
        };
        for take in 1..=heap {
            budget::tick();
            let answer = or_fail(self.allows.call(&[last, take].map(Parameter::of_size)));
            if or_fail(answer.choice()) {
                leave(&[heap - take, take]);
            }
        }
    }

    fn known(&self, part: &[u64]) -> Option<u64> {
        let &[heap, last] = part else {
            return None;
        };
        match &self.method {
            Method::Search => None,
            Method::Rising(table) => {
                // Every move takes at least one.
                let last = last.max(1);
                rising::by_quotient(heap, last).or_else(|| {
                    let heap = within_limit(heap);
                    Some(extend(table, |table| table.value(heap, last)))
                })
            }
            // No move is allowed after one that took nothing.
            Method::TakeAway(..) if last == 0 => Some(0),
            Method::TakeAway(ratio, table) => {
                let heap = within_limit(heap);
                Some(extend(table, |table| table.value(*ratio, heap, last)))
            }
        }
    }
}
