//! `upstar._core`: sessions and values, for the Python package to build on.

mod collections;
mod handle;
mod rules;
mod running;

use std::ffi::OsString;

use pyo3::prelude::*;

/// Runs the command line, and gives its exit status.
#[pyfunction]
fn main(py: Python, words: Vec<OsString>, itself: Vec<OsString>) -> u8 {
    py.detach(|| upstar::command::main(words.into_iter(), &itself))
}

#[pymodule]
mod _core {
    #[pymodule_export]
    use super::collections::{Plan, Subjects};
    #[pymodule_export]
    use super::handle::{Handle, Session};
    #[pymodule_export]
    use super::main;
    #[pymodule_export]
    use super::rules::Solver;
    #[pymodule_export]
    use super::running::{Limits, after_fork};
}
