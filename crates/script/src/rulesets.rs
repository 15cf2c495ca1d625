//! Calling the built-in rulesets.

use std::sync::Arc;

use upstar_rules::{Argument, Family, Grid, Pieces, Rules};
use upstar_values::budget;

use crate::error::Fault;
use crate::eval::Arguments;
use crate::operators::Computed;
use crate::value::{Datum, Value};

fn argument(value: &Value) -> Result<Argument, Fault> {
    let value = value.frozen();
    Ok(match &value.0 {
        Datum::Boolean(choice) => Argument::Boolean(*choice),
        Datum::Text(text) => Argument::Text(text.to_string()),
        Datum::Grid(grid) | Datum::Strip(grid) => Argument::Grid((**grid).clone()),
        Datum::Point(row, column) => Argument::Pair(*row, *column),
        Datum::List(items) | Datum::Set(items) => Argument::List(
            items
                .iter()
                .map(|item| budget::deeper(|| argument(item)))
                .collect::<Result<_, _>>()?,
        ),
        Datum::Number(_) => Argument::Integer(value.small()?),
        _ => return Err(value.mismatch("a board, a size or a list")),
    })
}

pub(crate) fn choose(family: &'static Family, arguments: Arguments) -> Computed {
    let given = arguments.placed(family.parameters.iter().map(|parameter| parameter.0))?;
    let choice = |(given, (name, default)): (Option<Value>, &(&str, Option<Argument>))| {
        let missing = || {
            Fault::new(format!("`{name}` has no value"))
                .hint(format!("write it as in `{}`", family.example[0]))
        };
        given.map_or_else(
            || default.clone().ok_or_else(missing),
            |value| argument(&value),
        )
    };
    Ok(Value(Datum::Rules(
        family.with(
            given
                .into_iter()
                .zip(family.parameters)
                .map(choice)
                .collect::<Result<_, _>>()?,
        )?,
    )))
}

pub(crate) fn position(rules: &Rules, arguments: Arguments) -> Computed {
    if let Some((name, _)) = arguments.named.first() {
        return Err(
            Fault::new(format!("a position has no parameter `{}`", name.text()))
                .hint(rules.family().syntax),
        );
    }
    Ok(rules
        .position(
            &arguments
                .given
                .iter()
                .map(argument)
                .collect::<Result<Vec<_>, _>>()?,
        )?
        .into())
}

/// The board that a user's grid or strip ruleset is called with.
pub(crate) fn board(
    shape: Pieces,
    given: &[Value],
    char_map: impl FnOnce() -> Result<Arc<str>, Fault>,
) -> Computed {
    let is_strip = matches!(shape, Pieces::Strip(_));
    let grid = match given {
        [Value(Datum::Text(text))] => Grid::parse(text, &char_map()?)?,
        [length @ Value(Datum::Number(_))] if is_strip => Grid::filled(1, length.count()?, 0),
        [board] => board.grid()?.clone(),
        [rows, columns] => Grid::filled(rows.count()?, columns.count()?, 0),
        _ => return Err(Fault::new("expected a board: a string, a grid or its size")),
    };
    if is_strip {
        Value::strip(grid)
    } else {
        Ok(Value(Datum::Grid(Arc::new(grid))))
    }
}

impl Value {
    /// The ruleset of `family` with these parameters.
    #[doc(hidden)]
    pub fn ruleset(family: &'static Family, parameters: Vec<Value>) -> Result<Value, Fault> {
        choose(family, parameters.into_iter().collect())
    }

    /// The position of this built-in ruleset that has the given board, size, graph or heaps.
    #[doc(hidden)]
    pub fn position(&self, board: Vec<Value>) -> Result<Value, Fault> {
        let rules = self.as_rules().ok_or_else(|| self.mismatch("a ruleset"))?;
        position(rules, board.into_iter().collect())
    }
}
