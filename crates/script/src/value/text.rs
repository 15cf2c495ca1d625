//! Joining strings, within the limit on their length.

use upstar_values::{budget, limits};

use super::{Computed, Datum, Value};
use crate::syntax::error::Fault;

pub(crate) fn check_length(bytes: usize) -> Result<(), Fault> {
    budget::reserve(bytes);
    budget::tick_by((bytes >> 8) as u32);
    if bytes > limits::INPUT_BYTES {
        Err(Fault::new(format!(
            "a string would pass the limit of {} MiB",
            limits::INPUT_BYTES >> 20
        )))
    } else {
        Ok(())
    }
}

pub(crate) fn joined(a: &Value, b: &Value) -> Computed {
    let [ours, theirs] = [a, b].map(|value| {
        value
            .text()
            .map_err(|fault| fault.hint("`ToString` makes a string of any value"))
    });
    let (ours, theirs) = (ours?, theirs?);
    check_length(ours.len() + theirs.len())?;
    let is_string = matches!((&a.0, &b.0), (Datum::Text(_), Datum::Text(_)));
    Ok(Value(if is_string {
        Datum::Text
    } else {
        Datum::Output
    }([ours, theirs].concat().into())))
}
