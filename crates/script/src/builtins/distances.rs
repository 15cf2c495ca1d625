//! Built-ins on distances, and on the limits of sequences.

use std::time::Duration;

use rayon::prelude::*;
use upstar_distance::{Amount, EditKind, Evidence, Interval, Measure, Step, Subject};
use upstar_study::{Approximation, Fit, Nearest, TimedMeasure, Trend, Verdict};
use upstar_values::{Form, Loopy, Sidling, budget};

use super::impartial::{seconds, shortened};
use super::{Call, Topic, table};
use crate::error::Fault;
use crate::loopy;
use crate::number::Number;
use crate::operators::Computed;
use crate::value::{Datum, Value, shapes};
use crate::{Finds, Goal, Scope, Search};

/// For each of the many distances behind a verdict.
const STEP_TIME: Duration = Duration::from_millis(500);

pub(super) static DISTANCES: Topic = Topic {
    title: "Distances and limits",
    builtins: table! {
        Values "Approximate" ("g", "count?") "evidence on whether short games approach the graph of a loopy game, with the terms that were found", "Approximate(over).Verdict" => r#""approached""#, approximate;
        Values "Distance" ("g", "h", "metric?", "seconds?") "the distance under a metric (\"wd\"): a number if it is proved within the seconds (10), and otherwise its `Bounds`", "Distance(1/8, 1/16)" => "3/16", |a| distance(a).map(Value::from);
        Values "DistanceBounds" ("g", "h", "metric?", "seconds?") "proved bounds on the distance, whether or not they meet", r#"DistanceBounds(0, *2, "ed")"# => "Bounds(Lower => 8, Upper => 8, IsExact => true)", |a| distance(a).map(bounds);
        Anything "DistanceMatrix" ("games", "metric?", "seconds?") "the list of rows of the distances between all the games", "DistanceMatrix([0,1/2])" => "[[0,5/2],[5/2,0]]", matrix;
        Values "Edits" ("g", "h", "metric?", "seconds?") "the edits between two short games, under wd or wd-l1, whose costs add up to the upper bound", "Edits(1, 2)" => r#"[Edit(Kind => "add", Player => Left, From => 1, To => 0, Cost => 1/2)]"#, edits;
        Anything "Limit" ("terms") "evidence, never proof, on whether a list of games converges, and on the loopy game that it approaches", "Limit([1/2^n for n in 1..12]).Limit" => "over", limit;
        Anything "Nearest" ("g", "games", "count?", "metric?", "seconds?") "the games of a list that are nearest g (5), and any that their bounds do not rule out", "Nearest(1/8, BornBy(3), 1)[1].Distance" => "3/8", nearest;
        Values "Search" ("ruleset", "size", "equal?", "nearest?", "count?", "metric?", "seconds?", "pieces?")
        "the smallest positions (5) that equal a game, or those nearest one, or else the hottest; among all up to a size such as 8 or (3,4), or by annealing where they are too many",
        "Search(Konane, (1,5), equal => 1)[1].Position" => r#"Konane.Position("xo.")"#, search;
    Values "Sidle" ("g", "count?", "start?") "the first terms (8) of sidling a loopy game from `start` (`on`)", "Sidle(over, 3, 1)" => "[1/2,1/4,1/8]", sidle;
    },
};

impl Value {
    pub(crate) fn subject(&self) -> Result<Subject, Fault> {
        let game = self.any_game()?;
        game.as_typed_loopy()
            .cloned()
            .map_or_else(|| game.game().map(Subject::from), |game| Ok(game.into()))
    }
}

impl From<Amount> for Value {
    fn from(amount: Amount) -> Value {
        let Amount::Finite(number) = amount else {
            return Number::Infinite(dashu_base::Sign::Positive).into();
        };
        let (numerator, denominator) = number.into_parts();
        Number::ratio(numerator, denominator).into()
    }
}

fn bounds(distance: Interval) -> Value {
    shapes::BOUNDS.of([
        distance.lower.clone().into(),
        distance.upper.clone().into(),
        distance.exact().is_some().into(),
    ])
}

/// A number if it is exact, and otherwise its `Bounds`.
impl From<Interval> for Value {
    fn from(distance: Interval) -> Value {
        distance
            .exact()
            .cloned()
            .map_or_else(|| bounds(distance), Value::from)
    }
}

pub(super) fn fault(cause: impl ToString) -> Fault {
    budget::check();
    Fault::new(cause.to_string())
}

pub(super) fn measure(arguments: &Call, place: usize) -> Result<Measure, Fault> {
    let known = || {
        Measure::ALL
            .iter()
            .map(|measure| measure.name())
            .collect::<Vec<_>>()
            .join(", ")
    };
    arguments.or(place, Measure::Wd, |name| {
        Measure::named(name.text()?).ok_or_else(|| {
            name.mismatch("a metric")
                .hint(format!("the metrics are {}", known()))
        })
    })
}

/// From a metric at `place`, and the seconds after it.
pub(super) fn gauge(arguments: &Call, place: usize) -> Result<TimedMeasure, Fault> {
    Ok(TimedMeasure {
        measure: measure(arguments, place)?,
        budget: budget::current(),
        time: shortened(seconds(arguments, place + 1)?)
            .time_left()
            .unwrap_or(Duration::MAX),
    })
}

fn between(gauge: &TimedMeasure, g: &Subject, h: &Subject) -> Result<Interval, Fault> {
    let distance = gauge
        .run(|budget| gauge.measure.between(g, h, budget))
        .map_err(fault)?;
    budget::check();
    Ok(distance)
}

fn distance(arguments: &Call) -> Result<Interval, Fault> {
    between(
        &gauge(arguments, 2)?,
        &arguments[0].subject()?,
        &arguments[1].subject()?,
    )
}

fn subjects(list: &Value) -> Result<Vec<Subject>, Fault> {
    list.elements()?.iter().map(Value::subject).collect()
}

/// The square table of what `convert` makes of each distance, measured on all threads.
pub(super) fn all_pairs<T: Clone + Send>(
    games: &Value,
    gauge: &TimedMeasure,
    convert: fn(Interval) -> T,
) -> Result<Vec<Vec<T>>, Fault> {
    let games = subjects(games)?;
    budget::reserve(
        games
            .len()
            .saturating_pow(2)
            .saturating_mul(2 * size_of::<T>()),
    );
    let cell = |g, h| {
        gauge
            .budget
            .expired()
            .map_or_else(
                || gauge.run(|budget| gauge.measure.between(g, h, budget)),
                |halt| Err(halt.into()),
            )
            .map(convert)
    };
    let upper = (0..games.len()).into_par_iter().map(|row| {
        games[row..]
            .iter()
            .map(|other| cell(&games[row], other))
            .collect()
    });
    let upper = upper.collect::<Result<Vec<Vec<T>>, _>>().map_err(fault)?;
    budget::check();
    Ok((0..games.len())
        .map(|row| {
            (0..games.len())
                .map(|column| upper[row.min(column)][row.abs_diff(column)].clone())
                .collect()
        })
        .collect())
}

fn matrix(arguments: &Call) -> Computed {
    Ok(
        all_pairs(&arguments[0], &gauge(arguments, 1)?, Value::from)?
            .into_iter()
            .map(Value::list)
            .collect(),
    )
}

fn nearest(arguments: &Call) -> Computed {
    let (games, gauge) = (subjects(&arguments[1])?, gauge(arguments, 3)?);
    if gauge.measure == Measure::Bd {
        return Err(Fault::new("bd grows as games get nearer; use bd-ultra"));
    }
    let found = Nearest::find(
        &arguments[0].subject()?,
        &games,
        (arguments.or(2, 5, Value::count)?.max(1), &Amount::Infinite),
        &gauge,
        |_| {},
    );
    budget::check();
    found.failures.first().map_or(Ok(()), |(place, cause)| {
        Err(fault(format_args!("game {}: {cause}", place + 1)))
    })?;
    let record = |near: upstar_study::Neighbour| {
        shapes::NEIGHBOUR.of([
            (near.place + 1).into(),
            arguments[1].spliced()[near.place].clone(),
            Value::from(near.distance),
        ])
    };
    Ok(found.neighbours.into_iter().map(record).collect())
}

fn edits(arguments: &Call) -> Computed {
    let (g, h) = (arguments[0].game()?.into(), arguments[1].game()?.into());
    let (_, evidence) = measure(arguments, 2)?
        .explain(&g, &h, &shortened(seconds(arguments, 3)?))
        .map_err(fault)?;
    let Evidence::Aligned(distance) = evidence else {
        return Err(Fault::new("`Edits` is for wd and wd-l1")
            .hint("`upstar distance --explain` shows the others"));
    };
    let record = |edit: upstar_distance::Edit| {
        let (kind, side) = match edit.kind {
            EditKind::Add => ("add", 1),
            EditKind::Remove => ("remove", 0),
            _ => ("reweigh", 0),
        };
        let [from, to] =
            [edit.edge.tail, edit.edge.head].map(|end| distance.graphs()[side].game(end).into());
        shapes::EDIT.of([
            kind.into(),
            edit.edge.player.into(),
            from,
            to,
            edit.cost.into(),
        ])
    };
    Ok(distance.edits().map(record).collect())
}

fn graph_as_typed(game: &Loopy) -> Result<&Form, Fault> {
    game.form()
        .ok_or_else(|| fault(upstar_distance::Undefined::NoGraph))
}

fn sidle(arguments: &Call) -> Computed {
    let (game, start) = (
        arguments[0].loopy()?,
        arguments.or(2, Loopy::on(), Value::loopy)?,
    );
    Ok(Sidling::new(graph_as_typed(&game)?, &start)
        .take(arguments.or(1, 8, Value::count)?)
        .collect())
}

fn evidence(verdict: &str, limit: Value, terms: Value, steps: Vec<Step>) -> Value {
    shapes::EVIDENCE.of([
        verdict.into(),
        limit,
        terms,
        steps
            .into_iter()
            .map(|step| Value::from(Interval::new(step.lower, step.upper)))
            .collect(),
    ])
}

fn limit(arguments: &Call) -> Computed {
    let terms = arguments[0]
        .elements()?
        .iter()
        .map(|term| loopy::graph(&term.loopy()?).cloned())
        .collect::<Result<Vec<_>, _>>()?;
    let steps: Vec<Step> = terms
        .windows(2)
        .map(|two| Step::between(&two[0], &two[1], &shortened(STEP_TIME)))
        .collect();
    let (verdict, fit) = match Trend::of(&steps).verdict {
        Verdict::Vanishing => ("converging", Fit::of(&terms)),
        Verdict::Recurring(_) => ("not Cauchy", None),
        Verdict::TooFew | Verdict::Undecided => ("undecided", None),
    };
    Ok(evidence(
        verdict,
        fit.map_or(Value::NOTHING, |fit| Loopy::from(fit.form).into()),
        arguments[0].clone(),
        steps,
    ))
}

fn approximate(arguments: &Call) -> Computed {
    let (game, count) = (
        arguments[0].loopy()?,
        arguments.or(1, 16, Value::count)?.clamp(4, u16::MAX.into()),
    );
    let form = graph_as_typed(&game)?;
    let (verdict, terms) = match Approximation::search(form, count, &Approximation::WIDTHS) {
        Approximation::Obstructed(_) => ("obstructed", Vec::new()),
        Approximation::Unknown(_) => ("unknown", Vec::new()),
        Approximation::Found(terms) => ("unknown", terms),
    };
    let steps: Vec<Step> = terms
        .iter()
        .map(|&term| Step::between(&term.into(), form, &shortened(STEP_TIME)))
        .collect();
    let verdict = if Trend::of(&steps).verdict == Verdict::Vanishing {
        "approached"
    } else {
        verdict
    };
    Ok(evidence(
        verdict,
        arguments[0].clone(),
        terms.into_iter().collect(),
        steps,
    ))
}

fn search(arguments: &Call) -> Computed {
    let size = if let Datum::Point(rows, columns) = arguments[1].0 {
        [rows, columns].map(|side| side.max(0) as usize)
    } else {
        [arguments[1].count()?; 2]
    };
    let goal = match (arguments.optional(2), arguments.optional(3)) {
        (Some(game), None) => Goal::Equal(game.clone()),
        (None, Some(game)) => Goal::Nearest(game.clone(), gauge(arguments, 5)?),
        (None, None) => Goal::Hottest,
        _ => return Err(Fault::new("give `equal` or `nearest`, and not both")),
    };
    let pieces = arguments.or(7, None, |pieces| Ok(Some(pieces.text()?.to_owned())))?;
    let search = Search::plan(
        &arguments[0],
        goal,
        Scope {
            size,
            pieces,
            count: arguments.or(4, 5, Value::count)?.max(1),
            ..Scope::default()
        },
    )?;
    let (mut finds, mut units) = (Finds::default(), 0..search.unit_count());
    while let Some(unit) = units.next().filter(|_| !search.is_settled(&finds)) {
        let found = search.unit(unit)?;
        finds.skipped += found.skipped + found.bounded;
        found
            .best
            .into_iter()
            .for_each(|find| _ = search.offer(&mut finds, find));
    }
    let is_proved =
        finds.skipped == 0 && (search.is_settled(&finds) || search.sizes()[1].is_empty());
    if finds.best.is_empty() && !is_proved {
        return Err(
            Fault::new("nothing was found, but not every position was tried")
                .hint("`upstar search` can try more, with `--exhaustive` or `--runs`"),
        );
    }
    Ok(finds
        .best
        .into_iter()
        .map(|find| shapes::FIND.of([find.position, find.value, find.score, is_proved.into()]))
        .collect())
}
