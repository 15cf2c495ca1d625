//! The classes that hold a value of the language. Their doc comments are their docstrings.

mod certificate;
mod game;
mod misere;
mod pictures;
mod playable;
mod position;
mod tables;
mod transfinite;
mod value;

pub use certificate::Certificate;
pub use game::{Game, born_by};
pub use misere::Misere;
pub use pictures::{Picture, Thermograph};
pub use playable::Playable;
pub use position::{Position, Rules, ruleset};
use pyo3::prelude::*;
pub use tables::Tables;
pub use transfinite::{Surreal, SurrealSum, TransfiniteNimber};
pub use value::{Value, kind, text};

/// An instance of the class for this kind of value.
pub fn wrap(py: Python<'_>, value: upstar::Value) -> PyResult<Bound<'_, PyAny>> {
    let kind = value.kind();
    let is_misere = value.as_typed_misere().is_some();
    let base = PyClassInitializer::from(Value::of(value));
    Ok(match kind {
        "game" => Bound::new(py, base.add_subclass(Playable).add_subclass(Game))?.into_any(),
        "position" => {
            Bound::new(py, base.add_subclass(Playable).add_subclass(Position))?.into_any()
        }
        "picture" => Bound::new(py, base.add_subclass(Picture))?.into_any(),
        "certificate" => Bound::new(py, base.add_subclass(Certificate))?.into_any(),
        "thermograph" => Bound::new(py, base.add_subclass(Thermograph))?.into_any(),
        "rules" => Bound::new(py, base.add_subclass(Rules))?.into_any(),
        "surreal" => Bound::new(py, base.add_subclass(Surreal))?.into_any(),
        "sum" => Bound::new(py, base.add_subclass(SurrealSum))?.into_any(),
        "nimber" => Bound::new(py, base.add_subclass(TransfiniteNimber))?.into_any(),
        _ if is_misere => Bound::new(py, base.add_subclass(Misere))?.into_any(),
        _ => Bound::new(py, base)?.into_any(),
    })
}
