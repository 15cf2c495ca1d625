//! The tables of a result, which become LaTeX only when that is asked for.

use pyo3::prelude::*;
use pyo3::types::{PyString, PyType};
use upstar::study::Tabular;

use crate::failure::Fallible;
use crate::running::run;

/// What a result keeps for its `to_latex`. Its `str` is the LaTeX, and it is pickled as that.
#[pyclass(frozen, module = "upstar._core")]
pub struct Tables(Box<dyn Tabular + Send + Sync>);

impl Tables {
    pub fn of(result: impl Tabular + Send + Sync + 'static) -> Tables {
        Tables(Box::new(result))
    }
}

#[pymethods]
impl Tables {
    fn __str__(&self, py: Python) -> Fallible<String> {
        run(py, || Ok(self.0.to_latex()))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Fallible<(Bound<'py, PyType>, (String,))> {
        Ok((py.get_type::<PyString>(), (self.__str__(py)?,)))
    }
}
