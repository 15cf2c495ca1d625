//! The members of rulesets on graphs, and of their positions.

use super::{Topic, table};
use crate::syntax::symbol::symbol;
use crate::value::builtin::Call;
use crate::value::graph_text::{label_maps, reversed};
use crate::value::{Computed, Datum, Value};

pub(super) static GRAPH_RULESETS: Topic = Topic {
    title: "Rulesets on graphs",
    builtins: table! {
        Anything ".EdgeLabels" ("ruleset")
            "the map or function by which it reads the labels of edges",
            r#"Hackenbush.EdgeLabels["e"].Literal"# => r#""Green""#,
            |a| usual_reading(&a[0], Part::Edge);
        Anything ".EdgeToString" ("ruleset")
            "the map or function by which it writes the labels of edges",
            "Hackenbush.EdgeToString[game.graph.Color.Red]" => r#""r""#,
            |a| usual_writing(a, Part::Edge);
        Anything ".graph" ("position")
            "the graph of a position",
            r#"Snort("-L").graph[2].Label"# => "Left",
            graph;
        Anything ".VertexLabels" ("ruleset")
            "the map or function by which it reads the labels of vertices",
            "Col.VertexLabels" => r#"{"" => Nothing, "L" => Left, "R" => Right}"#,
            |a| usual_reading(&a[0], Part::Vertex);
        Anything ".VertexToString" ("ruleset")
            "the map or function by which it writes the labels of vertices",
            "Col.VertexToString[Right]" => r#""R""#,
            |a| usual_writing(a, Part::Vertex);
    },
};

#[derive(Clone, Copy)]
enum Part {
    Vertex,
    Edge,
}

/// How a ruleset reads labels, unless it is a script's and says otherwise.
fn usual_reading(ruleset: &Value, part: Part) -> Computed {
    if let Some(maps) = ruleset.to_rules()?.as_ref().and_then(label_maps) {
        return Ok(maps[part as usize].clone());
    }
    match &ruleset.0 {
        Datum::Object(object) if object.graph_ruleset().is_some() => {
            Ok(object.inherited_labels()?[part as usize].clone())
        }
        _ => Err(ruleset.mismatch("a ruleset on graphs")),
    }
}

/// The map by which it reads labels, reversed; or `ToString` if it reads them by a function.
fn usual_writing(arguments: &Call, part: Part) -> Computed {
    let mut reading = usual_reading(&arguments[0], part)?;
    if let Datum::Object(object) = &arguments[0].0 {
        let own = object.graph_reading()?;
        reading = match part {
            Part::Vertex => own.vertices,
            Part::Edge => own.edges,
        };
    }
    let writing = reversed(&reading);
    if writing.is_nothing() {
        let library = arguments.world().library;
        return Ok(Value::optional(library.constant(symbol!("ToString"))));
    }
    Ok(writing)
}

fn graph(arguments: &Call) -> Computed {
    let graph = arguments[0].as_position().and_then(Value::graph_of);
    graph.ok_or_else(|| arguments[0].mismatch("a position on an undirected graph"))
}
