//! A ruleset written in Python. The package numbers its positions, so the solver sees only numbers.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use pyo3::types::PyIterator;
use upstar::{Picture, Player, Ruleset, Sign, check_declarations};
use upstar_values::budget;

use crate::failure::{Failure, Fallible, check_stack};
use crate::plain::Plain;
use crate::questions::trees::{TreeArguments, shown};
use crate::running::{on_calling_thread, run};

/// The limits are checked whenever a user's iterator has run for this long.
const TIME_BETWEEN_CHECKS: Duration = Duration::from_millis(5);

/// The items that an iterator gave between two checks of the limits.
struct Batch<T> {
    items: Vec<T>,
    /// The iterator, unless it has ended.
    rest: Option<Py<PyIterator>>,
}

pub type Convert<T> = fn(Bound<PyAny>) -> PyResult<T>;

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
pub fn collect<T: Send + 'static>(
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
pub const TOO_DEEP: &str = "the rules ask for values too deep within one another";

/// One item of the stream in which the package describes positions: a role, and a number.
#[derive(FromPyObject)]
struct Entry(u8, u64);

/// The number is that of a position.
const POSITION: u8 = 0;
/// It is a part of the last position.
const PART: u8 = 1;
/// It is the normal form of the last part, and equals it. With any other role it is its negative.
const EQUAL: u8 = 2;

/// What has been said of the positions met so far. Asking for each would cost a change of thread.
#[derive(Default)]
struct Declared {
    parts: HashMap<u64, Vec<u64>>,
    normal_forms: HashMap<u64, (u64, Sign)>,
}

struct Numbered {
    /// This gives the stream of a player's options from a position.
    options: Arc<Py<PyAny>>,
    declared: Mutex<Declared>,
}

impl Numbered {
    fn declared(&self) -> MutexGuard<'_, Declared> {
        self.declared.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The positions in the stream that `begin` gives. What it says of them is remembered.
    fn read(&self, begin: impl FnOnce(Python) -> PyResult<Py<PyAny>> + Send + 'static) -> Vec<u64> {
        let entries: Vec<Entry> = collect(begin, |item| item.extract());
        let mut positions = Vec::new();
        for described in entries.chunk_by(|_, &Entry(role, _)| role != POSITION) {
            budget::tick();
            let mut declared = self.declared();
            budget::reserve_entry(&declared.parts);
            budget::reserve_entry(&declared.normal_forms);
            let mut parts = Vec::new();
            for &Entry(role, number) in &described[1..] {
                let sign = if role == EQUAL {
                    Sign::Plus
                } else {
                    Sign::Minus
                };
                match parts.last() {
                    Some(&part) if role != PART => {
                        declared.normal_forms.insert(part, (number, sign));
                    }
                    _ => parts.push(number),
                }
            }
            let position = described[0].1;
            declared.parts.insert(position, parts);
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
        let parts = self.declared().parts.get(&position).cloned();
        for part in parts.unwrap_or_else(|| vec![position]) {
            visit(part);
        }
    }

    fn normalize(&self, part: u64) -> (u64, Sign) {
        let normal_form = self.declared().normal_forms.get(&part).copied();
        normal_form.unwrap_or((part, Sign::Plus))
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
            declared: Mutex::default(),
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

    /// Tests what is declared of the positions in a stream and of all that they lead to. `show`
    /// gives the text of a position.
    fn check(&self, py: Python, stream: Py<PyAny>, show: Py<PyAny>) -> Fallible<usize> {
        check_stack(TOO_DEEP)?;
        let rules = self.0.rules();
        let show = Arc::new(show);
        let text = |&position: &u64| {
            let show = show.clone();
            on_calling_thread(move |py| show.call1(py, (position,))?.extract::<String>(py))
        };
        run(py, || {
            let starts = rules.read(|_| Ok(stream));
            check_declarations(rules, starts).map_err(|found| Failure::new(found.describe(text)))
        })
    }

    /// The game tree of the one position in a stream. `show` gives the board of a position.
    fn draw_tree(
        &self,
        py: Python,
        stream: Py<PyAny>,
        show: Py<PyAny>,
        arguments: TreeArguments,
    ) -> Fallible<Plain> {
        check_stack(TOO_DEEP)?;
        let options = arguments.options()?;
        let show = Arc::new(show);
        run(py, || {
            let start = self.0.rules().read(|_| Ok(stream))[0];
            let board = |&position: &u64| Ok(shown(&show, position));
            let Ok(picture) = Picture::of_tree(&self.0, start, board, &options);
            Ok(picture.into())
        })
    }

    fn __traverse__(&self, visit: pyo3::PyVisit) -> Result<(), pyo3::PyTraverseError> {
        visit.call(&*self.0.rules().options)
    }
}
