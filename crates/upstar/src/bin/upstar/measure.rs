//! One distance between games that may be short or loopy.

use upstar::{Budget, Distance, Game, Graph, Loopy, Metric, Session};
use upstar_distance::{Fraction, LoopyDistance};

use crate::report::{Bounds, Failure};
use crate::witness::Witness;

/// A game that is ready to be measured.
pub enum Subject {
    Short(Graph),
    Loopy(Loopy),
}

impl Subject {
    /// Evaluates the input called `name`, which begins on `line` of its source.
    pub fn read(session: &mut Session, input: &str, name: &str, line: usize) -> Result<Subject, Failure> {
        let value = session.any_game(input).map_err(|error| Failure::of_input(&error, name, line))?;
        let short = || Subject::Short(Graph::new(value.as_game().expect("it is a game")));
        Ok(value.as_typed_loopy().cloned().map_or_else(short, Subject::Loopy))
    }

    fn as_loopy(&self) -> Loopy {
        match self {
            Subject::Short(graph) => graph.game(0).into(),
            Subject::Loopy(game) => game.clone(),
        }
    }
}

/// Evaluates an input for a `measure` that loopy games do not have.
pub fn short_game(
    session: &mut Session,
    input: &str,
    name: &str,
    line: usize,
    measure: &str,
) -> Result<Game, Failure> {
    let value = session.any_game(input).map_err(|error| Failure::of_input(&error, name, line))?;
    value.as_game().ok_or_else(|| {
        Failure::new(format!("{measure} is defined only for short games, and this one is loopy"))
    })
}

pub fn no_graph() -> Failure {
    Failure::new(
        "this game is known only by its two sides, as `g & h` or a large sum is, and has no graph; type one with labels, such as `a{{|a}|}`"
            .into(),
    )
}

pub fn loopy(g: &Loopy, h: &Loopy, metric: Metric, budget: &Budget) -> Result<LoopyDistance, Failure> {
    LoopyDistance::between(g, h, metric, budget).ok_or_else(no_graph)
}

/// Searches until `budget` runs out, and makes the witness if it is `wanted`.
pub fn distance(
    games: [&Subject; 2],
    metric: Metric,
    wanted: bool,
    budget: &Budget,
) -> Result<(Bounds, Option<Witness>), Failure> {
    if let [Subject::Short(g), Subject::Short(h)] = games {
        let distance = Distance::between(g, h, metric, budget);
        let [lower, upper] = [distance.lower(), distance.upper()].map(Fraction::from);
        let bounds = Bounds { metric, lower, upper, is_loopy: false, stopped: budget.expired() };
        return Ok((bounds, wanted.then(|| Witness::of_short(&distance))));
    }
    let distance = loopy(&games[0].as_loopy(), &games[1].as_loopy(), metric, budget)?;
    Ok((Bounds::of(&distance), wanted.then(|| Witness::of_loopy(&distance))))
}
