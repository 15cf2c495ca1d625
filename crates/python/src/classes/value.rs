//! The base class.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::OnceLock;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use upstar::Style;

use crate::failure::{Failure, Fallible};
use crate::running::run_pure;

/// Anything that the calculator gives and Python has no type for.
#[pyclass(frozen, subclass, module = "upstar")]
#[derive(Default)]
pub struct Value {
    /// This is empty only between `__new__` and `__init__`.
    value: OnceLock<upstar::Value>,
    /// The short game that it is, once an operator has found that out.
    pub(super) short: OnceLock<upstar::Game>,
}

impl Value {
    pub(super) fn of(value: upstar::Value) -> Value {
        Value {
            value: value.into(),
            short: OnceLock::new(),
        }
    }

    pub fn value(&self) -> upstar::Value {
        self.value.get().cloned().unwrap_or_default()
    }

    /// The value, unless a subclass has left out the call of its base's `__init__`.
    pub(super) fn initialized(&self) -> PyResult<&upstar::Value> {
        let missing = || PyTypeError::new_err("a subclass must call `super().__init__`");
        self.value.get().ok_or_else(missing)
    }

    pub(super) fn initialize(&self, value: upstar::Value) -> PyResult<()> {
        self.value
            .set(value)
            .map_err(|_| PyTypeError::new_err("a value cannot be changed"))
    }

    /// Answers a question about the value that changes nothing, under the limits in force.
    pub(super) fn ask<T: Send>(
        &self,
        py: Python,
        question: impl Fn(&upstar::Value) -> Fallible<T> + Sync,
    ) -> Fallible<T> {
        let value = self.initialized()?;
        run_pure(py, || question(value))
    }

    /// Its text in a style, unless that is too long to print.
    pub(super) fn text(&self, py: Python, style: &str) -> Fallible<Option<String>> {
        let style = match style {
            "text" => Style::Text,
            "explicit" => Style::Explicit,
            "unicode" => Style::Unicode,
            "latex" => Style::Latex,
            "listing" => return self.ask(py, |value| Ok(listing(value))),
            _ => {
                return Err(Failure::new(
                    "the styles are text, explicit, unicode, latex and listing",
                ));
            }
        };
        self.ask(py, |value| Ok(value.to_text(style).ok()))
    }
}

/// A loopy game is listed as loopy, even if it equals a short one.
fn listing(value: &upstar::Value) -> Option<String> {
    match value.as_typed_loopy() {
        Some(game) => Some(game.to_listing()),
        None => value.to_listing(),
    }
}

/// This is the same for values that a set takes for one.
pub(super) fn digest(value: &upstar::Value) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

/// The start of a value's text, for a message.
pub(super) fn opening(value: &upstar::Value) -> String {
    value.to_string().chars().take(60).collect()
}

#[pymethods]
impl Value {
    fn __str__(&self, py: Python) -> Fallible<String> {
        self.ask(py, |value| Ok(value.to_string()))
    }

    fn __repr__(slf: &Bound<Self>) -> PyResult<String> {
        slf.str()?.extract()
    }

    fn __eq__(&self, other: &Bound<Value>) -> Fallible<bool> {
        let other_value = other.get().value();
        self.ask(other.py(), |value| Ok(*value == other_value))
    }

    fn __hash__(&self, py: Python) -> Fallible<u64> {
        self.ask(py, |value| Ok(digest(value)))
    }

    fn __reduce__<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        slf.py()
            .import("upstar._values")?
            .call_method1("reduce", (slf,))
    }
}

/// What kind of value it is, such as "game" or "rules".
#[pyfunction]
pub fn kind(value: &Value) -> &'static str {
    value.value().kind()
}

/// The text of any value, unless it is too long to print.
#[pyfunction]
pub fn text(py: Python, value: &Value) -> Fallible<Option<String>> {
    value.text(py, "text")
}
