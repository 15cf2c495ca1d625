//! From Upstar's results to Python's objects.
//!
//! Work that runs without the interpreter's lock gives a [`Plain`], in which all the printing has
//! been done under the limits. Making its objects then takes time in proportion to its size.

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyInt, PyList, PyTuple, PyType};
use upstar::study::{Bounds, Certificate, Tabular, Witness};
use upstar::{Amount, Dyadic, Form, Fraction, Game, IBig, Loopy, Misere, Picture, Value};
use upstar_values::budget;

use crate::failure::{Failure, check_stack};
use crate::{arguments, classes};

/// A result that is ready to become a Python object.
pub enum Plain {
    /// This becomes the most natural object: `None`, an `int`, a `str`, a `list` and so on.
    Natural(Value),
    /// This becomes a `Game`, even if it is a number.
    Game(Value),
    /// This number becomes a `Fraction`, even if it is an integer. Infinity becomes a `float`.
    Fraction(Value),
    Float(f64),
    List(Vec<Plain>),
    Tuple(Vec<Plain>),
    /// This becomes a `dict` with the fields of `upstar distance --explain`.
    Witness(Witness),
    Tables(classes::Tables),
    /// This becomes an instance of the package's class of that name, made from these keywords.
    Record(&'static str, Vec<(&'static str, Plain)>),
}

/// A [`Plain::Record`], written like a struct.
macro_rules! record {
    ($class:ident { $($field:ident: $value:expr),* $(,)? }) => {
        $crate::plain::Plain::Record(
            stringify!($class),
            vec![$((stringify!($field), $crate::plain::Plain::from($value))),*],
        )
    };
}

pub(crate) use record;

impl Plain {
    pub fn list<T: Into<Plain>>(items: impl IntoIterator<Item = T>) -> Plain {
        let mut list = Vec::new();
        for item in items {
            budget::tick();
            list.push(item.into());
        }
        Plain::List(list)
    }

    /// A position stays one, and anything else becomes a `Game`.
    pub fn playable(value: Value) -> Plain {
        if value.is_position() {
            Plain::Natural(value)
        } else {
            Plain::Game(value)
        }
    }

    /// The elements of a list or a set, as positions and games.
    pub fn playables(collection: &Value) -> Plain {
        let elements = collection.as_elements().unwrap_or_default();
        Plain::list(elements.iter().cloned().map(Plain::playable))
    }

    /// What gives `result` its `to_latex`.
    pub fn tables(result: impl Tabular + Send + Sync + 'static) -> Plain {
        Plain::Tables(classes::Tables::of(result))
    }

    pub fn text(shown: impl ToString) -> Plain {
        shown.to_string().into()
    }
}

/// Each of these types becomes a variant by way of the language's value.
macro_rules! by_value {
    ($variant:ident: $($source:ty),*) => {
        $(impl From<$source> for Plain {
            fn from(source: $source) -> Plain {
                Plain::$variant(source.into())
            }
        })*
    };
}

by_value!(Natural: Value, bool, usize, u64, IBig, &str, Misere, Picture, Certificate);
by_value!(Game: Game, Loopy);
by_value!(Fraction: Dyadic, Amount);

impl From<String> for Plain {
    fn from(text: String) -> Plain {
        text.as_str().into()
    }
}

impl From<f64> for Plain {
    fn from(float: f64) -> Plain {
        Plain::Float(float)
    }
}

impl From<Fraction> for Plain {
    fn from(fraction: Fraction) -> Plain {
        Amount::Finite(fraction).into()
    }
}

impl From<Form> for Plain {
    fn from(graph: Form) -> Plain {
        Loopy::from(graph).into()
    }
}

impl From<Bounds> for Plain {
    fn from(bounds: Bounds) -> Plain {
        record!(Distance {
            text: Plain::text(&bounds),
            _tables: Plain::tables(bounds.clone()),
            lower: bounds.lower,
            upper: bounds.upper
        })
    }
}

impl<T: Into<Plain>> From<Option<T>> for Plain {
    fn from(optional: Option<T>) -> Plain {
        optional.map_or(Plain::Natural(Value::default()), T::into)
    }
}

impl<T: Into<Plain>> From<Vec<T>> for Plain {
    fn from(items: Vec<T>) -> Plain {
        Plain::list(items)
    }
}

impl<A: Into<Plain>, B: Into<Plain>> From<(A, B)> for Plain {
    fn from((first, second): (A, B)) -> Plain {
        Plain::Tuple(vec![first.into(), second.into()])
    }
}

impl<'py> IntoPyObject<'py> for Plain {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        py.check_signals()?;
        match self {
            Plain::Natural(value) => natural(py, value),
            Plain::Game(value) => classes::Game::of(py, value).map(Bound::into_any),
            Plain::Fraction(number) => fraction(py, &number),
            Plain::Float(float) => float.into_bound_py_any(py),
            Plain::List(items) => PyList::new(py, items).map(Bound::into_any),
            Plain::Tuple(items) => PyTuple::new(py, items).map(Bound::into_any),
            Plain::Witness(witness) => Ok(pythonize::pythonize(py, &witness)?),
            Plain::Tables(tables) => tables.into_bound_py_any(py),
            Plain::Record(class, fields) => {
                let keywords = PyDict::new(py);
                for (name, field) in fields {
                    keywords.set_item(name, field)?;
                }
                py.import("upstar")?
                    .getattr(class)?
                    .call((), Some(&keywords))
            }
        }
    }
}

fn integer<'py>(py: Python<'py>, integer: &IBig) -> PyResult<Bound<'py, PyAny>> {
    match i64::try_from(integer) {
        Ok(small) => small.into_bound_py_any(py),
        Err(_) => py.get_type::<PyInt>().call1((format!("{integer:x}"), 16)),
    }
}

fn fraction<'py>(py: Python<'py>, number: &Value) -> PyResult<Bound<'py, PyAny>> {
    static FRACTION: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    let Some((numerator, denominator)) = number.as_ratio() else {
        return Err(Failure::new("this is not a number").into());
    };
    if denominator == IBig::ZERO {
        let sign = if numerator < IBig::ZERO { -1.0 } else { 1.0 };
        return (sign * f64::INFINITY).into_bound_py_any(py);
    }
    let parts = (integer(py, &numerator)?, integer(py, &denominator)?);
    FRACTION.import(py, "fractions", "Fraction")?.call1(parts)
}

/// Sets become lists, and results with named parts become namespaces.
fn natural(py: Python<'_>, value: Value) -> PyResult<Bound<'_, PyAny>> {
    if let Some((numerator, denominator)) = value.as_ratio() {
        return if denominator == IBig::ONE {
            integer(py, &numerator)
        } else {
            fraction(py, &value)
        };
    }
    if let Some(truth) = value.as_bool() {
        return truth.into_bound_py_any(py);
    }
    if let Some(text) = value.as_text() {
        return text.into_bound_py_any(py);
    }
    if let Some(elements) = value.as_elements() {
        check_stack("this collection is nested too deep")?;
        let elements = elements.iter().cloned().map(Plain::Natural);
        return PyList::new(py, elements).map(Bound::into_any);
    }
    if let Some(entries) = value.as_entries() {
        check_stack("this collection is nested too deep")?;
        return if value.kind() == "map" {
            mapping(py, entries)
        } else {
            namespace(py, entries)
        };
    }
    match value.kind() {
        "nothing" => Ok(py.None().into_bound(py)),
        "outcome" => value.to_string().into_bound_py_any(py),
        "player" => arguments::player_class(py)?.call1((value.to_string(),)),
        _ => classes::wrap(py, value),
    }
}

fn mapping(py: Python<'_>, entries: Vec<(Value, Value)>) -> PyResult<Bound<'_, PyAny>> {
    let count = entries.len();
    let mapping = PyDict::new(py);
    for (key, value) in entries {
        mapping.set_item(hashable(py, key)?, Plain::Natural(value))?;
    }
    if mapping.len() < count {
        let cause = "two keys of this map, such as 1 and true, are one key in Python";
        return Err(Failure::new(cause).into());
    }
    Ok(mapping.into_any())
}

/// A list that is a key becomes a tuple.
fn hashable(py: Python<'_>, key: Value) -> PyResult<Bound<'_, PyAny>> {
    let Some(elements) = key.as_elements() else {
        return natural(py, key);
    };
    check_stack("this collection is nested too deep")?;
    let mut parts = Vec::new();
    for element in elements {
        parts.push(hashable(py, element.clone())?);
    }
    PyTuple::new(py, parts).map(Bound::into_any)
}

fn namespace(py: Python<'_>, entries: Vec<(Value, Value)>) -> PyResult<Bound<'_, PyAny>> {
    let fields = PyDict::new(py);
    for (name, value) in entries {
        fields.set_item(
            snake_case(name.as_text().unwrap_or_default()),
            Plain::Natural(value),
        )?;
    }
    py.import("types")?
        .call_method("SimpleNamespace", (), Some(&fields))
}

fn snake_case(name: &str) -> String {
    let mut words = String::new();
    for letter in name.chars() {
        if letter.is_ascii_uppercase() && !words.is_empty() {
            words.push('_');
        }
        words.push(letter.to_ascii_lowercase());
    }
    words
}
