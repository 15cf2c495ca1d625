//! Built-ins that draw.

use std::io::Write;
use std::path::Path;
use std::time::Duration;

use upstar_distance::{Interval, Measure, Step};
use upstar_draw::{Format, Picture};
use upstar_values::budget;

use super::distances::{all_pairs, fault, gauge, measure};
use super::impartial::{seconds, shortened};
use super::{Call, Topic, table};
use crate::error::Fault;
use crate::loopy;
use crate::operators::Computed;
use crate::symbol::symbol;
use crate::value::{Datum, Value};

const HEAT_MAP_GAMES: usize = 400;
const MAP_GAMES: usize = 2000;

pub(super) static PICTURES: Topic = Topic {
    title: "Pictures",
    builtins: table! {
        Anything "Draw" ("x", "depth?") "a picture of a position, a thermograph or a game's graph. A depth cuts a short game and unfolds a loopy one", "Draw(1/4)" => "<picture of the graph of 1/4>", |a| draw(&a[0], depth(a)?).map(Value::from);
        Values "DrawAlignment" ("g", "h", "metric?", "seconds?") "a picture of the edges that are kept, removed and added", "DrawAlignment(1/8, 1/16)" => "<picture of wd = 3/16>", alignment;
        Anything "DrawDistances" ("terms", "to?") "a log plot of wd-l1 from each term to the next, or to a game", "DrawDistances([1,2,3], on)" => "<picture of wd-l1 from term n to on>", distances;
        Anything "DrawHeatMap" ("games", "names?", "metric?", "seconds?") "a picture of all the distances", "DrawHeatMap(BornBy(1))" => "<picture of a heat map of wd>", |a| collection(a, Measure::Wd, HEAT_MAP_GAMES, Picture::of_heat_map);
        Anything "DrawMap" ("games", "names?", "metric?", "seconds?") "the games as points in the plane, as far apart as wd-l1 says where that can be", "DrawMap(BornBy(1))" => "<picture of a map of games by wd-l1>", |a| collection(a, Measure::WdL1, MAP_GAMES, Picture::of_map);
        Anything "DrawTerms" ("terms", "depth?", "captions?") "the pictures of several games, side by side", "DrawTerms([1/2^n for n in 1..3])" => "<picture of games side by side>", terms;
        Anything "Save" ("picture", "file") "`Nothing`, after writing the picture as .svg, .png, .tikz, .tex or .dot", r#"Draw(^).Save("up.svg")"# => "Nothing", save;
    },
};

impl From<Picture> for Value {
    fn from(picture: Picture) -> Value {
        Value(Datum::Picture(picture.into()))
    }
}

impl Value {
    /// The picture that this is, if it is one.
    pub fn as_picture(&self) -> Option<&Picture> {
        if let Datum::Picture(picture) = &self.0 {
            Some(picture)
        } else {
            None
        }
    }
}

fn depth(arguments: &Call) -> Result<Option<usize>, Fault> {
    arguments.optional(1).map(Value::count).transpose()
}

fn draw(value: &Value, depth: Option<usize>) -> Result<Picture, Fault> {
    let board = if let Datum::Object(object) = &value.0 {
        object
            .field(symbol!("grid"))
            .or_else(|| object.field(symbol!("strip")))
            .zip(Some(object))
    } else {
        None
    };
    Ok(match (&value.0, board) {
        (Datum::Picture(picture), _) => (**picture).clone(),
        (Datum::Thermograph(graph), _) => Picture::of_thermograph(graph),
        (Datum::Position(position), _) => Picture::of_position(position),
        (_, Some((board, object))) => Picture::of_grid(
            board.grid()?,
            &object.char_map()?,
            object
                .outer
                .as_ref()
                .unwrap_or(object)
                .class
                .text()
                .name
                .text(),
        ),
        _ => match value.any_game()? {
            Value(Datum::Loopy(game)) => {
                Picture::of_form(game.form().map_or_else(|| loopy::graph(&game), Ok)?, depth)
            }
            game => Picture::of_game(game.game()?, depth),
        },
    })
}

fn texts(
    list: Option<&Value>,
    count: usize,
    default: impl Fn(usize) -> String,
) -> Result<Vec<String>, Fault> {
    let Some(list) = list else {
        return Ok((0..count).map(default).collect());
    };
    let texts: Vec<String> = list
        .elements()?
        .iter()
        .map(|name| {
            name.as_text()
                .map_or_else(|| name.to_string(), String::from)
        })
        .collect();
    if texts.len() == count {
        Ok(texts)
    } else {
        Err(Fault::new(format!(
            "there are {count} games, and {} names",
            texts.len()
        )))
    }
}

fn terms(arguments: &Call) -> Computed {
    let (terms, depth) = (arguments[0].elements()?, depth(arguments)?);
    let captions = texts(arguments.optional(2), terms.len(), |place| {
        format!("n = {}", place + 1)
    })?;
    Ok(Picture::of_terms(
        terms
            .iter()
            .map(|term| draw(term, depth))
            .collect::<Result<_, _>>()?,
        captions,
    )
    .into())
}

fn alignment(arguments: &Call) -> Computed {
    let (g, h, measure) = (
        arguments[0].subject()?,
        arguments[1].subject()?,
        measure(arguments, 2)?,
    );
    let (distance, evidence) = measure
        .explain(&g, &h, &shortened(seconds(arguments, 3)?))
        .map_err(fault)?;
    Picture::of_alignment(measure, &distance, &evidence)
        .map(Value::from)
        .map_err(fault)
}

fn distances(arguments: &Call) -> Computed {
    let terms = arguments[0]
        .elements()?
        .iter()
        .map(|term| loopy::graph(&term.loopy()?).cloned())
        .collect::<Result<Vec<_>, _>>()?;
    let time = || shortened(Duration::from_millis(500));
    let (steps, caption) = match arguments.optional(1) {
        Some(game) => {
            let limit = game.loopy()?;
            let steps = terms
                .iter()
                .map(|term| Step::to_game(term, &limit, &time()))
                .collect::<Option<Vec<_>>>();
            (
                steps.ok_or_else(|| fault(upstar_distance::Undefined::NoGraph))?,
                format!("wd-l1 from term n to {}", crate::clip(&game.to_string())),
            )
        }
        None => (
            terms
                .windows(2)
                .map(|two| Step::between(&two[0], &two[1], &time()))
                .collect(),
            "wd-l1 from term n to term n + 1".into(),
        ),
    };
    budget::check();
    Ok(Picture::of_distances(
        &steps
            .into_iter()
            .map(|step| [step.lower, step.upper])
            .collect::<Vec<_>>(),
        &caption,
    )
    .into())
}

type Plot = fn(&[String], &[Vec<[f64; 2]>], &str) -> Picture;

fn collection(arguments: &Call, usual: Measure, most: usize, plot: Plot) -> Computed {
    let (games, mut gauge) = (arguments[0].elements()?, gauge(arguments, 2)?);
    gauge.measure = if arguments.optional(2).is_some() {
        gauge.measure
    } else {
        usual
    };
    if !(1..=most).contains(&games.len()) {
        return Err(
            Fault::new(format!("this picture needs from 1 to {most} games"))
                .hint("`upstar matrix` has no such limit"),
        );
    } else if usual.is_metric() && !gauge.measure.is_metric() {
        return Err(Fault::new(format!(
            "a map needs a metric, and {} is not one",
            gauge.measure
        ))
        .hint("use wd-l1"));
    }
    let names = texts(arguments.optional(1), games.len(), |place| {
        games[place].as_position().map_or_else(
            || games[place].to_string(),
            |position| position.board_text(),
        )
    })?;
    let rows = all_pairs(&arguments[0], &gauge, |Interval { lower, upper }| {
        [lower.to_f64(), upper.to_f64()]
    })?;
    Ok(plot(&names, &rows, gauge.measure.name()).into())
}

fn save(arguments: &Call) -> Computed {
    let (picture, path) = (
        arguments[0]
            .as_picture()
            .ok_or_else(|| arguments[0].mismatch("a picture"))?,
        Path::new(arguments[1].text()?),
    );
    let format = Format::of(path).map_err(Fault::new)?;
    if let Some(warning) = picture.warning(format) {
        // If standard error fails there is nobody left to tell.
        _ = writeln!(std::io::stderr(), "warning: {}: {warning}", path.display());
    }
    super::system::write_file(
        arguments,
        path,
        &picture.render(format).map_err(Fault::new)?,
    )
}
