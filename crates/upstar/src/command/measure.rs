//! Games that are ready to be measured, and distances to loopy ones.

use crate::{Budget, Loopy, Metric, Session, Subject, Undefined};
use upstar_distance::LoopyDistance;

use crate::command::report::Failure;

/// Evaluates the input called `name`, which begins on `line` of its source.
pub fn subject(
    session: &mut Session,
    input: &str,
    name: &str,
    line: usize,
) -> Result<Subject, Failure> {
    let value = session
        .any_game(input)
        .map_err(|error| Failure::of_input(&error, name, line))?;
    Ok(value.as_typed_loopy().cloned().map_or_else(
        || value.as_game().expect("it is a game").into(),
        Subject::from,
    ))
}

pub fn no_graph() -> Failure {
    Undefined::NoGraph.into()
}

pub fn loopy(
    g: &Loopy,
    h: &Loopy,
    metric: Metric,
    budget: &Budget,
) -> Result<LoopyDistance, Failure> {
    LoopyDistance::between(g, h, metric, budget).ok_or_else(no_graph)
}
