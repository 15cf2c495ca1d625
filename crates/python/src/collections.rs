//! Distances, matrices, neighbours and searches, in pieces that a cluster can share out.

use std::sync::atomic::Ordering::Relaxed;

use pyo3::prelude::*;
use pyo3::types::PyBytes;
use rayon::prelude::*;
use upstar::study::{
    self, Effort, FindKey, Finds, Goal, Scope, Search, SearchEvent, Shard, Unanswered, Wanted,
};
use upstar::{Amount, DrawnDistance, Fault, Fraction, Measure, Subject, Value};
use upstar_values::budget;

use crate::handle::Handle;
use crate::running::{Limits, duration, failure, halted, script_error};

fn gauge(metric: &str, seconds: f64) -> PyResult<(Measure, Effort)> {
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
    Ok((measure, Effort::new(duration(seconds)?)))
}

fn unmeasured(cause: Unanswered) -> PyErr {
    if let Unanswered::Halted(halt) = cause {
        halted(halt)
    } else {
        failure(cause)
    }
}

fn faulted(fault: Fault) -> PyErr {
    script_error(&fault.about(""), false)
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
            let (measure, effort) = gauge(metric, seconds)?;
            let [g, h] = [&self.0[0], &self.0[1]];
            let (measurement, picture) = if explain {
                let drawn =
                    DrawnDistance::between(g, h, measure, true, &effort).map_err(unmeasured)?;
                (drawn.measurement, drawn.picture.ok())
            } else {
                (
                    study::distance(g, h, measure, false, &effort).map_err(unmeasured)?,
                    None,
                )
            };
            let witness = measurement
                .witness
                .as_ref()
                .map(serde_json::to_string)
                .transpose()
                .map_err(failure)?;
            Ok((
                amount(&measurement.bounds.lower),
                amount(&measurement.bounds.upper),
                witness,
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
            let (measure, effort) = gauge(metric, seconds)?;
            let row = |&row: &usize| {
                let mut bytes = Vec::with_capacity(16 * (self.0.len() - row));
                for other in &self.0[row..] {
                    let distance = study::distance(&self.0[row], other, measure, false, &effort)
                        .map_err(unmeasured)?
                        .bounds;
                    let upper = distance.upper.to_f64();
                    let lower = if distance.is_exact {
                        upper
                    } else {
                        distance.lower.to_f64().min(upper.next_down())
                    };
                    bytes.extend([lower, upper].into_iter().flat_map(f64::to_le_bytes));
                    if lower != upper || bytes.len() % 1024 == 0 {
                        effort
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
            let (measure, effort) = gauge(&gauging.0, gauging.1)?;
            let wanted = Wanted { count, within };
            let found = study::nearest(
                &target.subject()?,
                &self.0,
                &wanted,
                measure,
                &effort,
                || _ = done.fetch_add(1, Relaxed),
            )
            .map_err(unmeasured)?;
            budget::check();
            found
                .failures
                .first()
                .map_or(Ok(()), |failed| Err(unmeasured(failed.error.clone())))?;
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
    fn search(&self) -> PyResult<Search<'_, Value>> {
        let goal = match &self.targets {
            [Some(game), _] => Goal::Nearest(game.0.subject().map_err(faulted)?),
            [_, Some(game)] => Goal::Equal(game.0.subject().map_err(faulted)?),
            _ => Goal::Hottest,
        };
        let (measure, effort) = gauge(&self.gauging.0, self.gauging.1)?;
        let [exhaustive, runs, seed] = self.effort;
        let scope = Scope {
            size: self.size,
            pieces: self.pieces.clone(),
            count: self.count.max(1),
            exhaustive,
            runs,
            seed,
            measure,
            ..Scope::default()
        };
        Search::new(&self.ruleset.0, goal, scope, &effort).map_err(faulted)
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
            let shard = Shard::new(shard as u32 + 1, shards as u32)
                .ok_or_else(|| failure("there is no such shard"))?;
            let count = |event: SearchEvent<Value>| {
                if let SearchEvent::UnitDone(_) = event {
                    done.fetch_add(1, Relaxed);
                }
                Ok(())
            };
            let finds = self
                .search()?
                .run(shard, Finds::default(), count)
                .map_err(faulted)?;
            let keys = finds.best.into_iter().map(|find| (find.key.0, find.key.1));
            Ok((keys.collect(), finds.skipped + finds.bounded))
        })
    }

    /// The best of `keys`, each as its position, value and score; and whether annealing had no part in that.
    fn merge(&self, py: Python, limits: &Limits, keys: Vec<Key>) -> PyResult<(Handle, bool)> {
        limits.run(py, |_| {
            let search = self.search()?;
            let finds = search
                .recall(keys.into_iter().map(|(size, digits)| FindKey(size, digits)))
                .map_err(faulted)?;
            let result = search.conclude(finds, Shard::WHOLE);
            let row = |find: study::Find<Value>| {
                let score = match (find.distance, find.temperature) {
                    (Some(distance), _) => distance.interval().into(),
                    (_, Some(temperature)) => temperature.into(),
                    _ => Value::default(),
                };
                Value::list(vec![find.position, find.value.into(), score])
            };
            Ok((
                Handle(result.best.into_iter().map(row).collect()),
                result.annealed.is_empty(),
            ))
        })
    }
}
