//! Distances, matrices, neighbours and searches, in pieces that a cluster can share out.

use std::sync::atomic::Ordering::Relaxed;

use pyo3::prelude::*;
use pyo3::types::PyBytes;
use rayon::prelude::*;
use upstar::{Amount, Fraction, Measure, Picture, Subject, Value};
use upstar_script::{Finds, Goal, Scope, Search};
use upstar_study::{Nearest, TimedMeasure, Unmeasured};
use upstar_values::budget;

use crate::handle::Handle;
use crate::running::{Limits, duration, failure, halted, script_error};

fn gauge(metric: &str, seconds: f64) -> PyResult<TimedMeasure> {
    let names = || {
        Measure::ALL
            .iter()
            .map(|measure| measure.name())
            .collect::<Vec<_>>()
            .join(", ")
    };
    let measure = Measure::named(metric).ok_or_else(|| {
        failure(format!(
            "unknown metric {metric:?}; the metrics are {}",
            names()
        ))
    })?;
    Ok(TimedMeasure {
        measure,
        budget: budget::current(),
        time: duration(seconds)?,
    })
}

fn unmeasured(cause: Unmeasured) -> PyErr {
    if let Unmeasured::Halted(halt) = cause {
        halted(halt)
    } else {
        failure(cause)
    }
}

fn amount(amount: &Amount) -> Handle {
    Handle(amount.clone().into())
}

/// Games that are ready to be measured.
#[pyclass(frozen)]
pub struct Subjects(Vec<Subject>);

#[pymethods]
impl Subjects {
    #[new]
    fn new(games: Vec<Handle>) -> PyResult<Subjects> {
        games
            .iter()
            .map(Handle::subject)
            .collect::<PyResult<_>>()
            .map(Subjects)
    }

    /// Between the first two: the bounds, and if asked the witness as JSON and any picture of it.
    fn distance(
        &self,
        py: Python,
        limits: &Limits,
        metric: &str,
        seconds: f64,
        explain: bool,
    ) -> PyResult<(Handle, Handle, Option<String>, Option<Handle>)> {
        limits.run(py, |_| {
            let gauge = gauge(metric, seconds)?;
            let (distance, evidence) = gauge
                .measure
                .explain(
                    &self.0[0],
                    &self.0[1],
                    &gauge.budget.part(0.9).at_most(gauge.time),
                )
                .map_err(failure)?;
            let picture = explain
                .then(|| Picture::of_alignment(gauge.measure, &distance, &evidence).ok())
                .flatten();
            Ok((
                amount(&distance.lower),
                amount(&distance.upper),
                explain.then(|| upstar::command::witness(&evidence)),
                picture.map(|picture| Handle(picture.into())),
            ))
        })
    }

    /// For each of `rows` and each game from it on, the two bounds as floats. Bounds that differ stay apart.
    fn rows<'py>(
        &self,
        py: Python<'py>,
        limits: &Limits,
        metric: &str,
        seconds: f64,
        rows: Vec<usize>,
    ) -> PyResult<Bound<'py, PyBytes>> {
        let bytes = limits.run(py, |done| {
            let gauge = gauge(metric, seconds)?;
            let row = |&row: &usize| {
                let mut bytes = Vec::with_capacity(16 * (self.0.len() - row));
                for other in &self.0[row..] {
                    let distance = gauge
                        .run(|budget| gauge.measure.between(&self.0[row], other, budget))
                        .map_err(unmeasured)?;
                    let upper = distance.upper.to_f64();
                    let lower = if distance.exact().is_some() {
                        upper
                    } else {
                        distance.lower.to_f64().min(upper.next_down())
                    };
                    bytes.extend([lower, upper].into_iter().flat_map(f64::to_le_bytes));
                    if lower != upper || bytes.len() % 1024 == 0 {
                        gauge
                            .budget
                            .expired()
                            .map_or(Ok(()), |halt| Err(halted(halt)))?;
                    }
                }
                done.fetch_add((self.0.len() - row) as u64, Relaxed);
                Ok(bytes)
            };
            rows.par_iter()
                .with_max_len(1)
                .map(row)
                .collect::<PyResult<Vec<_>>>()
                .inspect(|_| budget::check())
        });
        Ok(PyBytes::new(py, &bytes?.concat()))
    }

    /// The places and the bounds of those nearest `target`.
    fn nearest(
        &self,
        py: Python,
        limits: &Limits,
        target: &Handle,
        gauging: (String, f64),
        count: usize,
        within: Option<&str>,
    ) -> PyResult<Vec<(usize, Handle, Handle)>> {
        let within = within
            .map_or(Some(Amount::Infinite), |text| {
                Fraction::parse(text).map(Amount::Finite)
            })
            .ok_or_else(|| failure("`within` must be 0 or more"))?;
        limits.run(py, |done| {
            let gauge = Some(gauge(&gauging.0, gauging.1)?)
                .filter(|gauge| gauge.measure != Measure::Bd)
                .ok_or_else(|| failure("bd grows as games get nearer; use bd-ultra"))?;
            let found = Nearest::find(
                &target.subject()?,
                &self.0,
                (count, &within),
                &gauge,
                |settled| _ = done.fetch_add(settled, Relaxed),
            );
            budget::check();
            found
                .failures
                .first()
                .map_or(Ok(()), |failed| Err(unmeasured(failed.1)))?;
            Ok(found
                .neighbours
                .iter()
                .map(|near| {
                    (
                        near.place,
                        amount(&near.distance.lower),
                        amount(&near.distance.upper),
                    )
                })
                .collect())
        })
    }
}

type Key = (usize, Vec<u32>);

/// One search over positions.
#[pyclass(frozen)]
pub struct Plan {
    ruleset: Handle,
    size: [usize; 2],
    /// The game to be near, and the game to equal.
    targets: [Option<Handle>; 2],
    gauging: (String, f64),
    count: usize,
    pieces: Option<String>,
    /// The most positions to search in full, the runs of annealing, and their seed.
    effort: [u64; 3],
}

impl Plan {
    fn search(&self) -> PyResult<Search> {
        let goal = match self.targets.clone() {
            [Some(game), _] => Goal::Nearest(game.0, gauge(&self.gauging.0, self.gauging.1)?),
            [_, Some(game)] => Goal::Equal(game.0),
            _ => Goal::Hottest,
        };
        let [most, runs, seed] = self.effort;
        let scope = Scope {
            size: self.size,
            pieces: self.pieces.clone(),
            count: self.count.max(1),
            most,
            runs,
            seed,
            ..Scope::default()
        };
        Search::new(&self.ruleset.0, goal, scope).map_err(|error| script_error(&error, false))
    }
}

#[pymethods]
impl Plan {
    #[new]
    fn new(
        ruleset: Handle,
        size: [usize; 2],
        targets: [Option<Handle>; 2],
        gauging: (String, f64),
        count: usize,
        pieces: Option<String>,
        effort: [u64; 3],
    ) -> Plan {
        Plan {
            ruleset,
            size,
            targets,
            gauging,
            count,
            pieces,
            effort,
        }
    }

    /// The keys of the best in one of `shards`, and how many positions were not judged for certain.
    fn shard(
        &self,
        py: Python,
        limits: &Limits,
        shard: usize,
        shards: usize,
    ) -> PyResult<(Vec<Key>, u64)> {
        limits.run(py, |done| {
            let (search, mut finds, limits) = (self.search()?, Finds::default(), budget::current());
            let units: Vec<usize> = (shard..search.unit_count()).step_by(shards).collect();
            let run = |&unit: &usize| {
                limits
                    .run(|| search.run(unit))
                    .map_err(halted)?
                    .map_err(|error| script_error(&error, false))
            };
            for batch in units.chunks(if search.is_parallel() {
                4 * rayon::current_num_threads()
            } else {
                1
            }) {
                for found in batch.par_iter().map(run).collect::<PyResult<Vec<_>>>()? {
                    finds.skipped += found.skipped + found.bounded;
                    found
                        .best
                        .into_iter()
                        .for_each(|find| _ = search.offer(&mut finds, find));
                }
                done.fetch_add(batch.len() as u64, Relaxed);
                if search.is_settled(&finds) {
                    break;
                }
            }
            Ok((
                finds.best.into_iter().map(|find| find.key).collect(),
                finds.skipped,
            ))
        })
    }

    /// The best of `keys`, each as its position, value and score; and whether annealing had no part in that.
    fn merge(&self, py: Python, limits: &Limits, keys: Vec<Key>) -> PyResult<(Handle, bool)> {
        limits.run(py, |_| {
            let (search, mut finds) = (self.search()?, Finds::default());
            for key in keys {
                search.offer(
                    &mut finds,
                    search
                        .recall(key)
                        .ok_or_else(|| failure("a position that was found now meets a limit"))?,
                );
            }
            let is_whole = search.is_settled(&finds) || search.sizes()[1].is_empty();
            Ok((
                Handle(
                    finds
                        .best
                        .into_iter()
                        .map(|find| Value::list(vec![find.position, find.value, find.score]))
                        .collect(),
                ),
                is_whole,
            ))
        })
    }
}
