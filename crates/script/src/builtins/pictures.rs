//! Built-ins that draw.

use std::path::Path;

use upstar_distance::{Measure, Subject};
use upstar_draw::{Detail, DrawnDistance, Format, Picture, Undrawn};
use upstar_study::{Dominated, Effort, TreeOptions};

use super::distances::{effort, loopy_games, measure, subjects};
use super::{Topic, table};
use crate::syntax::error::Fault;
use crate::value::builtin::Call;
use crate::value::{Computed, Value};

pub(super) static PICTURES: Topic = Topic {
    title: "Pictures",
    builtins: table! {
        Anything "Draw" ("x", "depth?")
            "a picture of a position, a thermograph or a game's graph. A depth cuts a short game \
             and unfolds a loopy one, and \"whole\" cuts nothing",
            "Draw(1/4)" => "<picture of the graph of 1/4>",
            draw;
        Values "DrawAlignment" ("g", "h", "metric?", "seconds?", "edits?")
            "a picture of the edges that are kept, removed and added. It draws so many of the \
             costliest edits, or as many as can be read, and folds the rest; \"whole\" folds \
             nothing",
            "DrawAlignment(1/8, 1/16)" => "<picture of wd = 3/16>",
            alignment;
        Anything "DrawBoards" ("position")
            "a picture of the boards of a sum, side by side",
            "DrawBoards(Nim(2) - Nim(3))" =>
                "<picture of the boards of Nim(2) - Nim(3)>",
            |a| a[0].draw_boards().map(Value::from);
        Anything "DrawDistances" ("terms", "to?")
            "a log plot of wd-l1 from each term to the next, or to a game",
            "DrawDistances([1,2,3], on)" => "<picture of wd-l1 from term n to on>",
            distances;
        Anything "DrawHeatMap" ("games", "names?", "metric?", "seconds?")
            "a picture of all the distances",
            "DrawHeatMap(BornBy(1))" => "<picture of a heat map of wd>",
            |a| collection(a, Measure::Wd, Picture::heat_map);
        Anything "DrawMap" ("games", "names?", "metric?", "seconds?")
            "the games as points in the plane, as far apart as wd-l1 says where that can be",
            "DrawMap(BornBy(1))" => "<picture of a map of games by wd-l1>",
            |a| collection(a, Measure::WdL1, Picture::map);
        Anything "DrawTerms" ("terms", "depth?", "captions?")
            "the pictures of several games, side by side",
            "DrawTerms([1/2^n for n in 1..3])" => "<picture of games side by side>",
            terms;
        Forms "DrawTree" ("g", "depth?", "dominated?", "share?", "values?", "nodes?", "seconds?")
            "the tree of play, with a board and its value at each node, as far as the depth or as \
             fits a page. Dominated moves are to \"show\", \"dim\" or \"omit\"; `share` draws a \
             position once; `nodes` allows a larger tree; and the values get the seconds (5)",
            "DrawTree(Nim(2), share => true)" => "<picture of the game tree of Nim(2)>",
            tree;
        Anything "Save" ("picture", "file")
            "`Nothing`, after writing a picture as .svg, .pdf, .png, .tikz, .tex or .dot, or a \
             certificate as JSON",
            r#"Draw(^).Save("up.svg")"# => "Nothing",
            save;
    },
};

fn draw(arguments: &Call) -> Computed {
    let picture = match arguments.optional(1) {
        Some(extent) if is_whole(extent)? => arguments[0].draw_whole()?,
        _ => arguments[0].draw(depth(arguments)?)?,
    };
    Ok(picture.into())
}

/// Whether an argument is the word `"whole"`, which is the only text that it may be.
fn is_whole(extent: &Value) -> Result<bool, Fault> {
    match extent.as_text() {
        Some("whole") => Ok(true),
        Some(_) => Err(extent.mismatch("an integer that is 0 or more, or \"whole\"")),
        None => Ok(false),
    }
}

fn depth(arguments: &Call) -> Result<Option<usize>, Fault> {
    arguments.optional(1).map(Value::count).transpose()
}

fn tree(arguments: &Call) -> Computed {
    let dominated = |name: &Value| Dominated::named(name.text()?).map_err(Fault::new);
    let nodes = |count: &Value| TreeOptions::checked_node_count(count.count()?).map_err(Fault::new);
    // The arguments are taken as they are typed, so a number may still be a sum.
    let number = |place| arguments.optional(place).map(Value::valued).transpose();
    let mut options = TreeOptions::default();
    options.depth = number(1)?.map(|depth| depth.count()).transpose()?;
    options.dominated = arguments.optional(2).map(dominated).transpose()?;
    options.share = arguments.or(3, options.share, Value::boolean)?;
    options.values = arguments.or(4, options.values, Value::boolean)?;
    options.max_nodes = number(5)?.map(|count| nodes(&count)).transpose()?;
    if arguments.optional(6).is_some() {
        options.time = super::impartial::seconds(arguments, 6)?;
    }
    arguments[0].draw_tree(&options).map(Value::from)
}

/// The elements of `list` as text. There must be `count` of them.
fn names(list: &Value, count: usize) -> Result<Vec<String>, Fault> {
    let names: Vec<String> = list
        .elements()?
        .iter()
        .map(super::system::message)
        .collect();
    if names.len() != count {
        return Err(Undrawn::NameCount(count, names.len()).into());
    }
    Ok(names)
}

fn terms(arguments: &Call) -> Computed {
    let depth = depth(arguments)?;
    let terms = arguments[0].elements()?;
    let captions = match arguments.optional(2) {
        Some(list) => Some(names(list, terms.len())?),
        None => None,
    };
    let pictures = terms
        .iter()
        .map(|term| term.draw(depth))
        .collect::<Result<_, _>>()?;
    let picture = match captions {
        Some(captions) => Picture::of_terms(pictures, captions),
        None => Picture::of_sequence(pictures),
    };
    Ok(picture.into())
}

fn alignment(arguments: &Call) -> Computed {
    let g = arguments[0].subject()?;
    let h = arguments[1].subject()?;
    let measure = measure(arguments, 2, Measure::Wd)?;
    let detail = match arguments.optional(4) {
        Some(extent) if is_whole(extent)? => Detail::Whole,
        Some(count) => Detail::Edits(count.count()?),
        None => Detail::Readable,
    };
    let drawn = DrawnDistance::in_detail(&g, &h, measure, detail, &effort(arguments, 3)?)?;
    drawn.picture.map(Value::from).map_err(Fault::new)
}

fn distances(arguments: &Call) -> Computed {
    let terms = loopy_games(&arguments[0])?;
    let to = arguments.optional(1).map(Value::loopy).transpose()?;
    Ok(Picture::of_steps(&terms, to.as_ref(), &Effort::new(Effort::TIME_FOR_STEP))?.into())
}

/// A way to draw many named games by their distances.
type Plot = fn(&[Subject], &[String], Measure, &Effort) -> Result<Picture, Undrawn>;

/// Draws a list of games with `plot`, under the `usual` metric unless another is named.
fn collection(arguments: &Call, usual: Measure, plot: Plot) -> Computed {
    let games = arguments[0].elements()?;
    let measure = measure(arguments, 2, usual)?;
    let names = match arguments.optional(1) {
        Some(list) => names(list, games.len())?,
        None => games.iter().map(Value::caption).collect(),
    };
    let subjects = subjects(&arguments[0])?;
    let effort = effort(arguments, 3)?;
    Ok(plot(&subjects, &names, measure, &effort)?.into())
}

fn save(arguments: &Call) -> Computed {
    if let Some(certificate) = arguments[0].as_certificate() {
        let path = Path::new(arguments[1].text()?);
        let text = certificate.to_json() + "\n";
        return super::system::write_file(arguments, path, text.as_bytes());
    }
    let picture = arguments[0]
        .as_picture()
        .ok_or_else(|| arguments[0].mismatch("a picture or a certificate"))?;
    let path = Path::new(arguments[1].text()?);
    let format = Format::of(path).map_err(Fault::new)?;
    if let Some(warning) = picture.warning(format) {
        super::system::remark(&format!("warning: {}: {warning}", path.display()));
    }
    super::system::write_file(
        arguments,
        path,
        &picture.render(format).map_err(Fault::new)?,
    )
}
