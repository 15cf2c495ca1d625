//! A ruleset written in Python. The package numbers its positions, so the solver sees only numbers.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use pyo3::exceptions::PyRecursionError;
use pyo3::prelude::*;
use upstar::{Player, Ruleset, Value};

use crate::handle::Handle;
use crate::running::{Limits, on_calling_thread};

/// Rules may ask for values in their turn. That is refused with this much of the caller's stack left.
const SPARE_STACK_BYTES: usize = 96 << 10;

/// A position, and its parts.
type Split = (u64, Vec<u64>);

struct Numbered {
    /// It gives a player's options from a position, each with its parts.
    options: Arc<Py<PyAny>>,
    /// The parts of the positions met so far. Asking for each by itself would cost a change of thread.
    parts: Mutex<HashMap<u64, Vec<u64>>>,
}

impl Numbered {
    fn remember(&self, (position, parts): Split) {
        self.parts
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .insert(position, parts);
    }
}

impl Ruleset for Numbered {
    type Position = u64;

    fn options(&self, &position: &u64, player: Player, visit: &mut impl FnMut(u64)) {
        upstar_values::budget::check();
        let callback = self.options.clone();
        let options: Vec<Split> = on_calling_thread(move |py| {
            callback
                .call1(py, (position, player == Player::Left))?
                .extract(py)
        });
        for (option, parts) in options {
            self.remember((option, parts));
            visit(option);
        }
    }

    fn split(&self, position: u64, visit: &mut impl FnMut(u64)) {
        let parts = self.parts.lock().unwrap_or_else(PoisonError::into_inner)[&position].clone();
        parts.into_iter().for_each(visit);
    }

    fn is_parallel(&self) -> bool {
        false
    }
}

/// The values found so far in one ruleset.
#[pyclass(frozen)]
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

    fn value(&self, py: Python, limits: &Limits, position: Split) -> PyResult<Handle> {
        if stacker::remaining_stack().is_some_and(|bytes| bytes < SPARE_STACK_BYTES) {
            return Err(PyRecursionError::new_err(
                "the rules ask for values too deep within one another",
            ));
        }
        let number = position.0;
        self.0.rules().remember(position);
        limits.run(py, |_| Ok(Handle(Value::from(self.0.value(&number)))))
    }

    fn __traverse__(&self, visit: pyo3::PyVisit) -> Result<(), pyo3::PyTraverseError> {
        visit.call(&*self.0.rules().options)
    }
}
