//! Impartial rulesets on heaps and on coordinates whose moves a function lists.
//!
//! An option that lists several parts is their sum, and one that lists none is 0.

use upstar_values::Player;

use super::parts::Parts;
use crate::family::{COORDINATES, Family, Function, HEAP, Legend, Moves, Parameter, or_fail};
use crate::misread::Misread;

pub static HEAP_RULESET: Family = Family {
    path: "heap.HeapRuleset",
    parameters: &[("f", None)],
    rules: "The impartial game in which `f(n)` lists the options of a heap, each as the list of \
        the heaps that it leaves. A class may extend it, and override `HeapOptions(n)` instead.",
    syntax: "The size of each heap.",
    example: ["HeapRuleset(n -> [[k] for k from 0 to n - 2])(9)", "*4"],
    fields: &["heapSize"],
    build: |given| Parts::impartial(HEAP, given, HeapFunction(given[0].function()?)).build(),
    ..Family::PLAIN
};

pub static COORDINATE_RULESET: Family = Family {
    path: "heap.CoordinateRuleset",
    parameters: &[("f", None)],
    rules: "The impartial game in which `f(a, b)` lists the options of (a,b), each as coordinates \
        or a list of them. A class may extend it, and override `CoordinateOptions(c)` instead.",
    syntax: "The two coordinates of each part, from 0.",
    example: [
        "CoordinateRuleset((a, b) -> [(k, k) for k from 0 to a - 1])(3,1)",
        "*3",
    ],
    fields: &["coord"],
    build: |given| {
        let moves = CoordinateFunction(given[0].function()?);
        Parts::impartial(COORDINATES, given, moves).build()
    },
    legend: Legend::of_pairs("pair", &["first", "second"]),
    ..Family::PLAIN
};

/// What `function` lists as the options of `part`.
fn options(function: &Function, part: &[u64]) -> Result<Vec<Parameter>, Misread> {
    let arguments: Vec<Parameter> = part.iter().copied().map(Parameter::of_size).collect();
    match function.call(&arguments)? {
        Parameter::List(options) | Parameter::Set(options) => Ok(options),
        other => Err(other.mismatch("a collection of options")),
    }
}

struct HeapFunction(Function);

impl Moves for HeapFunction {
    fn moves(&self, part: &[u64], _: Player, leave: &mut dyn FnMut(&[u64])) {
        for option in or_fail(options(&self.0, part)) {
            let heaps = match option {
                Parameter::List(_) | Parameter::Set(_) => option.sizes(),
                _ => Err(option.mismatch("an option, which is a list of heaps such as `[3]`")),
            };
            leave(&or_fail(heaps));
        }
    }
}

struct CoordinateFunction(Function);

impl Moves for CoordinateFunction {
    fn moves(&self, part: &[u64], _: Player, leave: &mut dyn FnMut(&[u64])) {
        for option in or_fail(options(&self.0, part)) {
            let mut numbers = Vec::new();
            for part in option.elements().unwrap_or(std::slice::from_ref(&option)) {
                numbers.extend(or_fail(match *part {
                    Parameter::Pair(row @ 0.., column @ 0..) => Ok([row as u64, column as u64]),
                    _ => Err(part.mismatch("coordinates that are 0 or more")),
                }));
            }
            leave(&numbers);
        }
    }
}
