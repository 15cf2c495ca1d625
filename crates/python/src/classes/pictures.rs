//! The classes of pictures and of thermographs.

use std::path::{Path, PathBuf};

use pyo3::prelude::*;
use upstar::Format;
use upstar::study::files;

use super::Value;
use crate::arguments;
use crate::failure::{Failure, Fallible};
use crate::plain::Plain;
use crate::running::run;

/// Something drawn. A notebook shows it.
#[pyclass(frozen, subclass, extends = Value, module = "upstar")]
pub struct Picture;

fn drawn(value: &upstar::Value) -> Fallible<&upstar::Picture> {
    let picture = value.as_picture();
    picture.ok_or_else(|| Failure::new("this is not a picture"))
}

/// The contents of a file. It warns of anything that the format cannot show.
fn render(picture: &Bound<Picture>, format: Format) -> Fallible<Vec<u8>> {
    let py = picture.py();
    let value = picture.as_super().get().value();
    let picture = drawn(&value)?;
    if let Some(warning) = picture.warning(format) {
        py.import("warnings")?.call_method1("warn", (warning,))?;
    }
    run(py, || picture.render(format).map_err(Failure::new))
}

#[pymethods]
impl Picture {
    /// What it shows, in words that can stand above it.
    #[getter]
    fn heading(slf: &Bound<Self>) -> Fallible<String> {
        let value = slf.as_super().get().value();
        Ok(drawn(&value)?.heading().to_owned())
    }

    /// What its marks mean, in a sentence for each kind of mark.
    #[getter]
    fn key(slf: &Bound<Self>) -> Fallible<Vec<String>> {
        let value = slf.as_super().get().value();
        Ok(drawn(&value)?.key().to_vec())
    }

    /// What was left out so that it can be read, if anything. Each flag that it names is also an
    /// argument, as `edits=32` is for `--edits 32`.
    #[getter]
    fn cut(slf: &Bound<Self>) -> Fallible<Option<String>> {
        let value = slf.as_super().get().value();
        Ok(drawn(&value)?.cut().map(String::from))
    }

    /// The contents of a file: svg, pdf, png, tikz (a fragment), tex (a document) or dot.
    #[pyo3(signature = (format = "svg"))]
    fn render(slf: &Bound<Self>, format: &str) -> Fallible<Vec<u8>> {
        render(slf, Format::named(format).map_err(Failure::new)?)
    }

    /// Write it in the format that the extension names.
    fn save(slf: &Bound<Self>, path: PathBuf) -> Fallible<()> {
        let bytes = render(slf, Format::of(&path).map_err(Failure::new)?)?;
        run(slf.py(), || {
            let inputs: [&Path; 0] = [];
            files::check_is_no_input(&path, inputs).map_err(Failure::new)?;
            files::replace(&path, |file| file.write_all(&bytes)).map_err(Failure::new)
        })
    }

    fn _repr_svg_(slf: &Bound<Self>) -> Fallible<String> {
        String::from_utf8(render(slf, Format::Svg)?).map_err(Failure::new)
    }
}

/// The two stops of a game as a tax on each move rises from -1.
#[pyclass(frozen, subclass, extends = Value, module = "upstar")]
pub struct Thermograph;

#[pymethods]
impl Thermograph {
    /// The value of the mast.
    #[getter]
    fn mean(slf: &Bound<Self>) -> Fallible<Plain> {
        slf.as_super()
            .get()
            .ask(slf.py(), |graph| Ok(Plain::Fraction(graph.mean()?)))
    }

    /// Where the walls meet.
    #[getter]
    fn temperature(slf: &Bound<Self>) -> Fallible<Plain> {
        slf.as_super()
            .get()
            .ask(slf.py(), |graph| Ok(Plain::Fraction(graph.temperature()?)))
    }

    /// The tax and the stop at each corner, from the foot up.
    fn wall(slf: &Bound<Self>, player: &Bound<PyAny>) -> Fallible<Plain> {
        let player = arguments::player(player)?;
        slf.as_super().get().ask(slf.py(), |graph| {
            Ok(graph.thermograph()?.wall(player).corners().to_vec().into())
        })
    }

    /// Its picture.
    fn draw(slf: &Bound<Self>) -> Fallible<Plain> {
        let graph = slf.as_super().get().value();
        run(slf.py(), || Ok(graph.draw(None)?.into()))
    }

    fn _repr_svg_(slf: &Bound<Self>) -> Fallible<String> {
        let graph = slf.as_super().get().value();
        run(slf.py(), || Ok(graph.draw(None)?.to_svg()))
    }
}
