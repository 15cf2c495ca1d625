//! Pictures of several games.

use pyo3::prelude::*;
use upstar::study::Effort;
use upstar::{Detail, DrawnDistance, Measure, Picture, Subject, Undrawn, Value};

use crate::arguments::{self, loopy_games, subjects};
use crate::failure::{Failure, Fallible};
use crate::plain::Plain;
use crate::running::run;

/// The pictures of some games or positions, side by side.
#[pyfunction]
pub fn draw_sequence(terms: &Bound<PyAny>, depth: Option<&Bound<PyAny>>) -> Fallible<Plain> {
    let values = arguments::each(terms, arguments::operand)?;
    let depth = arguments::optional(depth, arguments::count)?;
    run(terms.py(), || {
        let mut pictures = Vec::new();
        for term in &values {
            pictures.push(term.draw(depth)?);
        }
        Ok(Picture::of_sequence(pictures).into())
    })
}

#[pyfunction]
pub fn draw_alignment(
    g: &Bound<PyAny>,
    h: &Bound<PyAny>,
    metric: &str,
    seconds: f64,
    edits: Option<&Bound<PyAny>>,
    whole: bool,
) -> Fallible<Plain> {
    let py = g.py();
    let g = arguments::game(g)?;
    let h = arguments::game(h)?;
    let measure = arguments::measure(metric)?;
    let detail = match (arguments::optional(edits, arguments::count)?, whole) {
        (Some(_), true) => return Err(Failure::new("give `edits` or `whole`, and not both")),
        (Some(count), false) => Detail::Edits(count),
        (None, true) => Detail::Whole,
        (None, false) => Detail::Readable,
    };
    run(py, || {
        let effort = arguments::effort(seconds)?;
        let [g, h] = [g.subject()?, h.subject()?];
        let drawn = DrawnDistance::in_detail(&g, &h, measure, detail, &effort)?;
        Ok(drawn.picture.map_err(Failure::new)?.into())
    })
}

#[pyfunction]
pub fn draw_steps(terms: &Bound<PyAny>, to: Option<&Bound<PyAny>>) -> Fallible<Plain> {
    let values = arguments::games(terms)?;
    let to = arguments::optional(to, arguments::game)?;
    run(terms.py(), || {
        let to = to.as_ref().map(Value::loopy).transpose()?;
        let effort = Effort::new(Effort::TIME_FOR_STEP);
        Ok(Picture::of_steps(&loopy_games(&values)?, to.as_ref(), &effort)?.into())
    })
}

#[pyfunction]
pub fn draw_paper(py: Python, depth: Option<&Bound<PyAny>>) -> Fallible<Plain> {
    let depth = arguments::optional(depth, arguments::count)?;
    run(py, || Ok(Picture::of_paper(depth)?.into()))
}

type Plot = fn(&[Subject], &[String], Measure, &Effort) -> Result<Picture, Undrawn>;

/// Without names, each game goes by its text.
fn draw_collection(
    plot: Plot,
    games: &Bound<PyAny>,
    names: Option<&Bound<PyAny>>,
    metric: &str,
) -> Fallible<Plain> {
    let values = arguments::games(games)?;
    let names = arguments::optional(names, arguments::value)?;
    let measure = arguments::measure(metric)?;
    run(games.py(), || {
        let names = match &names {
            Some(list) => list
                .as_elements()
                .ok_or_else(|| list.mismatch("a list or a set"))?,
            None => &values,
        };
        if names.len() != values.len() {
            return Err(Undrawn::NameCount(values.len(), names.len()).into());
        }
        let text = |name: &Value| {
            name.as_text()
                .map_or_else(|| name.to_string(), String::from)
        };
        let names: Vec<String> = names.iter().map(text).collect();
        Ok(plot(&subjects(&values)?, &names, measure, &Effort::default())?.into())
    })
}

#[pyfunction]
pub fn draw_heat_map(
    games: &Bound<PyAny>,
    names: Option<&Bound<PyAny>>,
    metric: &str,
) -> Fallible<Plain> {
    draw_collection(Picture::heat_map, games, names, metric)
}

#[pyfunction]
pub fn draw_map(
    games: &Bound<PyAny>,
    names: Option<&Bound<PyAny>>,
    metric: &str,
) -> Fallible<Plain> {
    draw_collection(Picture::map, games, names, metric)
}
