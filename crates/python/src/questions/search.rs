//! The search over positions, in parts that a cluster can share out.

use pyo3::prelude::*;
use upstar::Value;
use upstar::study::{Find, FindKey, Finds, Goal, Scope, Search, SearchEvent, Shard, Tabular};

use crate::arguments::{self, effort, measure};
use crate::failure::{Failure, Fallible};
use crate::plain::{Plain, record};
use crate::running::{run, run_counting};

/// The package's `_Plan`, which says what is sought.
#[derive(FromPyObject)]
pub struct Plan {
    #[pyo3(from_py_with = ruleset)]
    ruleset: Value,
    size: [usize; 2],
    #[pyo3(from_py_with = target)]
    nearest: Option<Value>,
    #[pyo3(from_py_with = target)]
    equal: Option<Value>,
    count: usize,
    metric: String,
    seconds: f64,
    pieces: Option<String>,
    exhaustive: u64,
    runs: u64,
    seed: u64,
}

fn ruleset(object: &Bound<PyAny>) -> PyResult<Value> {
    Ok(arguments::value(object)?)
}

fn target(object: &Bound<PyAny>) -> PyResult<Option<Value>> {
    let value = arguments::value(object)?;
    Ok(if value.is_nothing() {
        None
    } else {
        Some(value)
    })
}

impl Plan {
    fn search(&self) -> Fallible<Search<'_, Value>> {
        let goal = match (&self.nearest, &self.equal) {
            (Some(game), _) => Goal::Nearest(game.subject()?),
            (_, Some(game)) => Goal::Equal(game.subject()?),
            _ => Goal::Hottest,
        };
        let scope = Scope {
            size: self.size,
            pieces: self.pieces.clone(),
            count: self.count,
            exhaustive: self.exhaustive,
            runs: self.runs,
            seed: self.seed,
            measure: measure(&self.metric)?,
            ..Scope::default()
        };
        Ok(Search::new(
            &self.ruleset,
            goal,
            scope,
            &effort(self.seconds)?,
        )?)
    }
}

/// What one shard found. It travels as a `dict`.
#[derive(FromPyObject, IntoPyObject)]
#[pyo3(from_item_all)]
pub struct Part {
    /// The two fields of the [`FindKey`] of each of its best positions.
    keys: Vec<(usize, Vec<u32>)>,
    skipped: u64,
    bounded: u64,
}

#[pyfunction]
pub fn search_part(py: Python, plan: Plan, shard: (u32, u32)) -> Fallible<Part> {
    let shard = super::shard(shard)?;
    run_counting(py, "units", None, |progress| {
        let count = |event: SearchEvent<Value>| {
            if let SearchEvent::UnitDone(_) = event {
                progress.add(1);
            }
            Ok::<(), Failure>(())
        };
        let finds = plan.search()?.run(shard, Finds::default(), count)?;
        let keys = finds.best.into_iter().map(|find| (find.key.0, find.key.1));
        Ok(Part {
            keys: keys.collect(),
            skipped: finds.skipped,
            bounded: finds.bounded,
        })
    })
}

/// The best of what all the shards found.
#[pyfunction]
pub fn conclude_search(py: Python, plan: Plan, parts: Vec<Part>) -> Fallible<Plain> {
    run(py, || {
        let search = plan.search()?;
        let keys = parts.iter().flat_map(|part| part.keys.clone());
        let mut finds = search.recall(keys.map(|(size, digits)| FindKey(size, digits)))?;
        finds.skipped = parts.iter().map(|part| part.skipped).sum();
        finds.bounded = parts.iter().map(|part| part.bounded).sum();
        let result = search.conclude(finds, Shard::WHOLE);

        let mut lines: Vec<String> = result.best.iter().map(Find::to_string).collect();
        lines.push(result.to_string());
        let find = |find: Find<Value>| {
            record!(Find {
                text: Plain::text(&find),
                position: find.position,
                value: Plain::Game(find.value.into()),
                distance: find.distance,
                is_proved_best: result.proved_best,
                temperature: find.temperature,
            })
        };
        Ok(record!(SearchResult {
            text: lines.join("\n"),
            _tables: Plain::tables(result.tables()),
            finds: Plain::list(result.best.into_iter().map(find)),
            is_proved_best: result.proved_best,
            in_full: result.in_full,
            annealed: result.annealed,
            skipped: result.skipped,
            bounded: result.bounded,
        }))
    })
}
