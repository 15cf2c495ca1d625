//! Joining, repeating and changing strings, within the limit on their length.

use std::sync::Arc;

use upstar_study::tables::Table;
use upstar_values::{budget, limits};

use super::collections::offset;
use super::mutable::Mutable;
use super::{Computed, Datum, Value};
use crate::syntax::error::Fault;

/// The classes of output other than plain text.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Figure {
    Table,
    Grid,
    Strip,
    Empty,
}

/// What a [`Figure`] prints as.
pub(crate) struct FigureText {
    pub text: Arc<str>,
    /// The cells of a table, for LaTeX.
    pub table: Option<Table>,
}

impl Figure {
    /// The output of this class that is only `text`.
    pub fn of_text(self, text: &str) -> Value {
        let text = text.into();
        Value(Datum::Figure(
            self,
            Arc::new(FigureText { text, table: None }),
        ))
    }
}

/// Refuses to make a string of this many bytes if the limit or the budget forbids it.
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

/// The string `text`, `count` times over.
pub(crate) fn repeated(count: &Value, text: &str) -> Computed {
    let count = count.count()?;
    check_length(
        text.len()
            .saturating_mul(count)
            .min(limits::INPUT_BYTES + 1),
    )?;
    Ok(text.repeat(count).as_str().into())
}

/// One text after the other. The result has quotes only if both parts do.
pub(crate) fn joined(a: &Value, b: &Value) -> Computed {
    let [a, b] = [a, b].map(Value::frozen);
    let suggest = |fault: Fault| fault.hint("`ToString` makes a string of any value");
    let first = a.text().map_err(suggest)?;
    let second = b.text().map_err(suggest)?;
    check_length(first.len() + second.len())?;
    let text = [first, second].concat().into();
    match (&a.0, &b.0) {
        (Datum::Text(_), Datum::Text(_)) => Ok(Value(Datum::Text(text))),
        _ => Ok(Value(Datum::Output(text))),
    }
}

/// `text` with the first character of `letter` at `index`.
pub(crate) fn with_character(text: &str, index: &Value, letter: &Value) -> Computed {
    let Some(new) = letter.text()?.chars().next() else {
        return Err(letter.mismatch("a string with a character in it"));
    };
    check_length(text.len() + new.len_utf8())?;
    let mut characters: Vec<char> = text.chars().collect();
    let place = offset(index, characters.len())?;
    characters[place] = new;
    Ok(String::from_iter(characters).as_str().into())
}

impl Value {
    /// Whether it is a string or an output.
    pub(crate) fn is_text(&self) -> bool {
        self.as_text().is_some() || matches!(self.as_mutable(), Some(Mutable::Output(_)))
    }

    pub(crate) fn is_figure(&self, figure: Figure) -> bool {
        matches!(self.0, Datum::Figure(own, _) if own == figure)
    }
}
