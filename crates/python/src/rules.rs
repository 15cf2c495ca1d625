//! A ruleset written in Python. The package numbers its positions, so the solver sees only numbers.

use pyo3::prelude::*;
use upstar::{Player, Ruleset, Value};

use crate::handle::Handle;
use crate::running::Limits;

struct Numbered {
    options: Py<PyAny>,
    split: Py<PyAny>,
}

/// The solver has no way to fail, so an exception unwinds through it.
fn numbers(ask: impl FnOnce(Python) -> PyResult<Py<PyAny>>) -> Vec<u64> {
    Python::attach(|py| ask(py)?.extract(py))
        .unwrap_or_else(|error: PyErr| std::panic::resume_unwind(Box::new(error)))
}

impl Ruleset for Numbered {
    type Position = u64;

    fn options(&self, &position: &u64, player: Player, visit: &mut impl FnMut(u64)) {
        upstar_values::budget::check();
        numbers(|py| self.options.call1(py, (position, player == Player::Left))).into_iter().for_each(visit);
    }

    fn split(&self, position: u64, visit: &mut impl FnMut(u64)) {
        numbers(|py| self.split.call1(py, (position,))).into_iter().for_each(visit);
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
    fn new(options: Py<PyAny>, split: Py<PyAny>) -> Solver {
        Solver(upstar::Solver::new(Numbered { options, split }))
    }

    fn value(&self, py: Python, limits: &Limits, position: u64) -> PyResult<Handle> {
        limits.run(py, |_| Ok(Handle(Value::from(self.0.value(&position)))))
    }

    fn __traverse__(&self, visit: pyo3::PyVisit) -> Result<(), pyo3::PyTraverseError> {
        visit.call(&self.0.rules().options).and_then(|()| visit.call(&self.0.rules().split))
    }
}
