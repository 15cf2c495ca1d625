//! A ruleset written in Python. The package numbers its positions, so the solver sees only numbers.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use pyo3::types::PyIterator;
use upstar::{Player, Ruleset};
use upstar_values::budget;

use crate::failure::{Fallible, check_stack};
use crate::plain::Plain;
use crate::running::{on_calling_thread, run};

/// The limits are checked whenever a user's iterator has run for this long.
const TIME_BETWEEN_CHECKS: Duration = Duration::from_millis(5);

/// The items that an iterator gave between two checks of the limits.
struct Batch<T> {
    items: Vec<T>,
    /// The iterator, unless it has ended.
    rest: Option<Py<PyIterator>>,
}

type Convert<T> = fn(Bound<PyAny>) -> PyResult<T>;

fn next_batch<T>(mut iterator: Bound<PyIterator>, convert: Convert<T>) -> PyResult<Batch<T>> {
    let start = Instant::now();
    let mut items = Vec::new();
    while start.elapsed() < TIME_BETWEEN_CHECKS {
        iterator.py().check_signals()?;
        match iterator.next() {
            Some(item) => items.push(convert(item?)?),
            None => return Ok(Batch { items, rest: None }),
        }
    }
    Ok(Batch {
        items,
        rest: Some(iterator.unbind()),
    })
}

/// All the items of the iterable that `begin` gives. It may have no end, so it is read in batches
/// on the calling thread, and this thread checks the limits between them.
fn collect<T: Send + 'static>(
    begin: impl FnOnce(Python) -> PyResult<Py<PyAny>> + Send + 'static,
    convert: Convert<T>,
) -> Vec<T> {
    let mut batch =
        on_calling_thread(move |py| next_batch(begin(py)?.bind(py).try_iter()?, convert));
    let mut items = Vec::new();
    loop {
        budget::check();
        if items.len() + batch.items.len() > items.capacity() {
            budget::reserve(size_of_val(&items[..]));
        }
        items.append(&mut batch.items);
        let Some(rest) = batch.rest else {
            return items;
        };
        batch = on_calling_thread(move |py| next_batch(rest.into_bound(py), convert));
    }
}

/// The items of an iterable, which is read under the limits in force.
#[pyfunction]
pub fn listed(py: Python, iterable: Py<PyAny>) -> Fallible<Vec<Py<PyAny>>> {
    check_stack(TOO_DEEP)?;
    run(py, || {
        Ok(collect(|_| Ok(iterable), |item| Ok(item.unbind())))
    })
}

/// Rules may ask for values in their turn, but not without end.
const TOO_DEEP: &str = "the rules ask for values too deep within one another";

/// The package describes positions as a stream: each position, and after it each of its parts.
#[derive(FromPyObject)]
struct Entry(bool, u64);

struct Numbered {
    /// This gives the stream of a player's options from a position.
    options: Arc<Py<PyAny>>,
    /// The parts of the positions met so far. Asking for each would cost a change of thread.
    parts: Mutex<HashMap<u64, Vec<u64>>>,
}

impl Numbered {
    fn parts(&self) -> MutexGuard<'_, HashMap<u64, Vec<u64>>> {
        self.parts.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The positions in the stream that `begin` gives. Their parts are remembered.
    fn read(&self, begin: impl FnOnce(Python) -> PyResult<Py<PyAny>> + Send + 'static) -> Vec<u64> {
        let entries: Vec<Entry> = collect(begin, |item| item.extract());
        let mut positions = Vec::new();
        for described in entries.chunk_by(|_, &Entry(is_part, _)| is_part) {
            budget::tick();
            let position = described[0].1;
            let parts = described[1..].iter().map(|&Entry(_, part)| part).collect();
            let mut known = self.parts();
            budget::reserve_entry(&known);
            known.insert(position, parts);
            positions.push(position);
        }
        positions
    }
}

impl Ruleset for Numbered {
    type Position = u64;

    fn options(&self, &position: &u64, player: Player, visit: &mut impl FnMut(u64)) {
        let options = self.options.clone();
        let is_left = player == Player::Left;
        for option in self.read(move |py| options.call1(py, (position, is_left))) {
            budget::tick();
            visit(option);
        }
    }

    fn split(&self, position: u64, visit: &mut impl FnMut(u64)) {
        let parts = self.parts()[&position].clone();
        for part in parts {
            visit(part);
        }
    }

    fn is_parallel(&self) -> bool {
        false
    }
}

/// The values found so far in one ruleset.
#[pyclass(frozen, module = "upstar._core")]
pub struct Solver(upstar::Solver<Numbered>);

#[pymethods]
impl Solver {
    #[new]
    fn new(options: Py<PyAny>) -> Solver {
        Solver(upstar::Solver::new(Numbered {
            options: options.into(),
            parts: Mutex::default(),
        }))
    }

    /// The value of the one position in a stream.
    fn value(&self, py: Python, stream: Py<PyAny>) -> Fallible<Plain> {
        check_stack(TOO_DEEP)?;
        run(py, || {
            let position = self.0.rules().read(|_| Ok(stream))[0];
            Ok(Plain::Game(self.0.value(&position).into()))
        })
    }

    fn __traverse__(&self, visit: pyo3::PyVisit) -> Result<(), pyo3::PyTraverseError> {
        visit.call(&*self.0.rules().options)
    }
}
