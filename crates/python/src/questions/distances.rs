//! Distances, matrices and neighbours. The last two come in parts that a cluster can share out.

use std::io;
use std::path::PathBuf;

use pyo3::prelude::*;
use upstar::study::{
    self, Bounds, Destination, Extras, Matrix, MatrixEvent, MatrixFormat, MatrixSummary,
    MeasuredPair, MeasuredPairs, NamedGames, Nearest, Neighbour, Pairs, Tabular, Wanted,
};
use upstar::{Aim, Amount, BadGap, DrawnDistance, Gap, Interval, Undrawn};
use upstar_values::budget;

use crate::arguments::{self, effort, measure, subjects};
use crate::failure::{Failure, Fallible};
use crate::plain::{Plain, record};
use crate::running::{run, run_counting};

fn parsed_gap(text: &str) -> Fallible<Gap> {
    text.parse().map_err(|cause: BadGap| Failure::new(cause))
}

fn aim(gap: &str, at_most: Option<&Bound<PyAny>>) -> Fallible<Aim> {
    let mut aim = Aim::default().with_gap(parsed_gap(gap)?);
    if let Some(at_most) = at_most {
        let Some(Amount::Finite(threshold)) = arguments::amount(at_most)? else {
            return Err(Failure::new("`at_most` must be finite, and 0 or more"));
        };
        aim = aim.with_threshold(threshold);
    }
    Ok(aim)
}

#[pyfunction]
pub fn distance(
    g: &Bound<PyAny>,
    h: &Bound<PyAny>,
    metric: &str,
    seconds: f64,
    extras: (bool, bool),
    gap: &str,
    at_most: Option<&Bound<PyAny>>,
) -> Fallible<Plain> {
    let py = g.py();
    let g = arguments::game_or_number(g)?;
    let h = arguments::game_or_number(h)?;
    let measure = measure(metric)?;
    let aim = aim(gap, at_most)?;
    let (witness, certificate) = extras;
    let extras = Extras {
        witness,
        certificate,
    };
    run(py, || {
        let effort = effort(seconds)?;
        let by_theorem = g.transfinite_distance(&h, measure, extras, &aim)?;
        let (found, picture) = if let Some(found) = by_theorem {
            (found, None)
        } else if witness {
            let [g, h] = [g.subject()?, h.subject()?];
            let drawn = DrawnDistance::with_extras(&g, &h, measure, extras, &aim, &effort)?;
            (drawn.measurement, drawn.picture.ok())
        } else {
            let [g, h] = [g.subject()?, h.subject()?];
            (
                study::distance_toward(&g, &h, measure, extras, &aim, &effort)?,
                None,
            )
        };
        let games = [g.as_measured(), h.as_measured()];
        let table = MeasuredPairs {
            measures: vec![measure],
            pairs: vec![MeasuredPair::new(games, vec![Ok(found.clone())])],
            omissions: Vec::new(),
        };
        Ok(record!(Distance {
            _tables: Plain::tables(table),
            text: Plain::text(&found),
            lower: found.bounds.lower,
            upper: found.bounds.upper,
            witness: found.witness.map(Plain::Witness),
            certificate: found.certificate,
            answer: found.at_most.map(|at_most| Plain::text(at_most.answer)),
            _picture: picture,
        }))
    })
}

/// The two bounds as floats. Bounds that differ stay apart.
fn floats(distance: Interval) -> [f64; 2] {
    let upper = distance.upper.to_f64();
    match distance.exact() {
        Some(_) => [upper, upper],
        None => [distance.lower.to_f64().min(upper.next_down()), upper],
    }
}

/// The distance from any game to itself.
#[pyfunction]
pub fn matrix_diagonal(metric: &str) -> Fallible<f64> {
    Ok(Matrix::diagonal(measure(metric)?).upper.to_f64())
}

/// The bounds for one shard of the pairs above the diagonal, as little-endian floats.
#[pyfunction]
pub fn matrix_part(
    games: &Bound<PyAny>,
    metric: &str,
    seconds: f64,
    gap: &str,
    shard: (u32, u32),
) -> Fallible<Vec<u8>> {
    let py = games.py();
    let games = arguments::games(games)?;
    let measure = measure(metric)?;
    let gap = parsed_gap(gap)?;
    let pairs = Pairs::all(games.len()).shard(super::shard(shard)?);
    run_counting(py, "pairs", Some(pairs.count()), |progress| {
        let games = subjects(&games)?;
        let bytes = |distance| floats(distance).map(f64::to_le_bytes);
        let count = |done| progress.add(done);
        let effort = effort(seconds)?;
        let cells = study::matrix_part_to_gap(&games, pairs, measure, &gap, &effort, bytes, count)?;
        budget::check();
        Ok(cells.into_flattened().into_flattened())
    })
}

/// A run that a limit stopped is reported as that limit, and not as a fault in its file.
fn summary(written: io::Result<MatrixSummary>) -> Fallible<Plain> {
    budget::check();
    let summary = written.map_err(Failure::new)?;
    Ok(record!(MatrixSummary {
        games: summary.games,
        bounded: summary.bounded,
        failures: summary.failures,
        left_out: summary.left_out,
        notes: summary.notes,
    }))
}

fn destination(
    path: &std::path::Path,
    format: Option<MatrixFormat>,
    has_plain_names: bool,
    inputs: &[PathBuf],
) -> Fallible<Destination> {
    let mut destination = Destination::new(Some(path), format).map_err(Failure::new)?;
    destination.has_plain_names = has_plain_names;
    destination.check_spares(inputs).map_err(Failure::new)?;
    Ok(destination)
}

#[pyfunction]
pub fn write_matrix(
    path: PathBuf,
    games: &Bound<PyAny>,
    names: Option<Vec<String>>,
    metric: &str,
    until: (f64, String),
    shard: Option<(u32, u32)>,
    has_plain_names: bool,
) -> Fallible<Plain> {
    let py = games.py();
    let games = arguments::games(games)?;
    let measure = measure(metric)?;
    let (seconds, gap) = until;
    let gap = parsed_gap(&gap)?;
    let format = shard
        .map(super::shard)
        .transpose()?
        .map(MatrixFormat::Shard);
    let destination = destination(&path, format, has_plain_names, &[])?;
    run_counting(py, "pairs", None, |progress| {
        let mut list = NamedGames::new(subjects(&games)?);
        if let Some(names) = names {
            if names.len() != games.len() {
                return Err(Undrawn::NameCount(games.len(), names.len()).into());
            }
            list.names = names;
        }
        let count = |event| {
            if let MatrixEvent::Begun { done, .. } | MatrixEvent::Measured(done) = event {
                progress.add(done);
            }
        };
        let effort = effort(seconds)?;
        summary(study::write_matrix_to_gap(
            &list,
            measure,
            &gap,
            &destination,
            &mut io::sink(),
            &effort,
            count,
        ))
    })
}

#[pyfunction]
pub fn merge_shards(
    py: Python,
    shards: Vec<PathBuf>,
    path: PathBuf,
    has_plain_names: bool,
) -> Fallible<Plain> {
    let destination = destination(&path, None, has_plain_names, &shards)?;
    run(py, || {
        summary(study::merge(&shards, &destination, &mut io::sink()))
    })
}

fn amount(number: &Bound<PyAny>) -> Fallible<Amount> {
    arguments::amount(number)?.ok_or_else(|| Failure::new("`within` must be 0 or more"))
}

/// Each neighbour's place and distance.
fn neighbours(nearest: Nearest) -> Plain {
    Plain::list(
        nearest
            .neighbours
            .into_iter()
            .map(|near| (near.place, near.distance)),
    )
}

#[pyfunction]
pub fn nearest(
    target: &Bound<PyAny>,
    among: &Bound<PyAny>,
    count: Option<usize>,
    within: Option<&Bound<PyAny>>,
    metric: &str,
    seconds: f64,
    gap: &str,
) -> Fallible<Plain> {
    let py = target.py();
    let target = arguments::game(target)?;
    let among = arguments::games(among)?;
    let wanted = Wanted::new(count, arguments::optional(within, amount)?);
    let measure = measure(metric)?;
    let gap = parsed_gap(gap)?;
    run_counting(py, "games", None, |progress| {
        let target = target.subject()?;
        let among = subjects(&among)?;
        let effort = effort(seconds)?;
        let found =
            study::nearest_to_gap(&target, &among, &wanted, measure, &gap, &effort, || {
                progress.add(1)
            })?;
        budget::check();
        match found.failures.first() {
            Some(failure) => Err(failure.error.clone().into()),
            None => Ok(neighbours(found)),
        }
    })
}

/// The places of the nearest among those that the parts of a list gave, each with its `Distance`.
#[pyfunction]
pub fn nearest_among(
    found: Vec<(usize, Bound<PyAny>)>,
    count: Option<usize>,
    within: Option<&Bound<PyAny>>,
    metric: &str,
) -> Fallible<Vec<usize>> {
    let wanted = Wanted::new(count, arguments::optional(within, amount)?);
    let measure = measure(metric)?;
    let mut candidates = Vec::new();
    for (place, distance) in found {
        let distance = Bounds::new(measure, interval(&distance)?, false);
        candidates.push(Neighbour { place, distance });
    }
    let nearest = Nearest::among(candidates, &wanted);
    Ok(nearest.neighbours.iter().map(|near| near.place).collect())
}

/// The bounds of one of the package's `Distance`s.
fn interval(distance: &Bound<PyAny>) -> Fallible<Interval> {
    distance.py().check_signals()?;
    Ok(Interval {
        lower: amount(&distance.getattr("lower")?)?,
        upper: amount(&distance.getattr("upper")?)?,
    })
}

/// The table of the `games` that are nearest `target`, each with its `Distance`.
#[pyfunction]
pub fn nearest_table(
    target: &Bound<PyAny>,
    games: &Bound<PyAny>,
    distances: Vec<Bound<PyAny>>,
    metric: &str,
) -> Fallible<String> {
    let py = target.py();
    let target = arguments::game(target)?;
    let games = arguments::games(games)?;
    let measure = measure(metric)?;
    let mut found = Nearest::default();
    for (place, (game, distance)) in games.iter().zip(&distances).enumerate() {
        let is_loopy = [game, &target]
            .iter()
            .any(|it| it.as_typed_loopy().is_some());
        let distance = Bounds::new(measure, interval(distance)?, is_loopy);
        found.neighbours.push(Neighbour { place, distance });
    }
    run(py, || {
        let label = |place: usize| games[place].as_measured();
        Ok(found.table(target.as_measured(), measure, label).to_latex())
    })
}
