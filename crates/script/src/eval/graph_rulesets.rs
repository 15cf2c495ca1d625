//! Calling the rulesets on graphs, both those that are built in and those of scripts.

use std::sync::Arc;

use upstar_rules::{Orientation, Parameter, Rules, Shape};
use upstar_study::Scope;

use super::arguments::Arguments;
use super::calls::call;
use super::world::World;
use crate::dialect::Difference;
use crate::syntax::error::Fault;
use crate::syntax::symbol::symbol;
use crate::value::collections::size;
use crate::value::graph_text::{Labelling, label_maps};
use crate::value::graphs::Graph;
use crate::value::object::Object;
use crate::value::{Computed, Datum, Value};

/// The only argument, if there is just one.
fn only(arguments: &Arguments) -> Option<&Value> {
    match (&arguments.given[..], &arguments.named[..]) {
        ([only], []) => Some(only),
        _ => None,
    }
}

/// The position of a built-in ruleset on `graph`.
pub(super) fn position_on(rules: &Rules, graph: &Graph) -> Computed {
    // A label that no ruleset could take is passed as its text, for the rules to ignore or refuse.
    let label = |label: &Value| {
        let known = label.to_answer();
        Ok::<_, Fault>(known.unwrap_or_else(|_| Parameter::Text(label.to_string())))
    };
    Ok(rules.position_on(&graph.relabelled(label, label)?)?.into())
}

/// The position that CGSuite makes of a graph or its text, if the dialect follows CGSuite and
/// `rules` is played on graphs.
pub(super) fn cgsuite_position(
    world: &World,
    rules: &Rules,
    arguments: &Arguments,
) -> Option<Computed> {
    if !world.dialect().follows(Difference::GraphPositions) {
        return None;
    }
    let given = only(arguments).filter(|it| matches!(it.0, Datum::Text(_) | Datum::Graph(_)))?;
    let [vertices, edges] = label_maps(rules)?;
    let labelling = Labelling {
        interpreter: world,
        vertices,
        edges,
    };
    Some(as_cgsuite(rules, given, &labelling))
}

fn as_cgsuite(rules: &Rules, given: &Value, labelling: &Labelling) -> Computed {
    let value = match given.as_text() {
        Some(_) if size(&labelling.vertices)? == 0 => {
            return Err(given.mismatch("a `Graph` whose labels are the weights"));
        }
        Some(text) => labelling.read(text, Orientation::Undirected)?,
        None => given.clone(),
    };
    let graph = value.graph()?;
    // Upstar's Col bars a vertex with a loop, and its general family does not.
    let has_loop = graph.shape.edges().any(|edge| edge.from == edge.to);
    if has_loop && rules.family().name() == "Col" {
        return position_on(&rules.general()?, graph);
    }
    position_on(rules, graph)
}

/// The graph that a script's ruleset reads from the only argument, if that is text.
fn read(ruleset: &Arc<Object>, arguments: &Arguments) -> Option<Computed> {
    let text = only(arguments)?.as_text()?;
    let reading = ruleset.graph_ruleset()?.graph_reading();
    Some(reading.and_then(|reading| reading.read(text, Orientation::Undirected)))
}

/// The same arguments, unless they are one text. That is replaced by the graph that it stands for.
pub(super) fn with_graph_read(
    ruleset: &Arc<Object>,
    arguments: Arguments,
) -> Result<Arguments, Fault> {
    let graph = read(ruleset, &arguments).transpose()?;
    Ok(graph.map_or(arguments, |graph| Arguments::from_iter([graph])))
}

/// The `Eval` that a script's ruleset inherits from `GraphRuleset`.
pub(super) fn inherited_eval(ruleset: &Arc<Object>, arguments: Arguments) -> Computed {
    // A graph that has had to be read goes first to any `Eval` of the ruleset's own.
    if let Some(graph) = read(ruleset, &arguments) {
        return ruleset.eval(Arguments::from_iter([graph?]));
    }
    let name = ruleset.class.name();
    let Some(graph) = only(&arguments) else {
        return Err(Fault::new(format!("`{name}` takes a graph, or its text")));
    };
    graph.undirected_graph()?;
    let Some(position) = ruleset.member(symbol!("Position"), &mut None) else {
        let hint = "it needs `class Position(graph as Graph) extends GraphGame`";
        return Err(Fault::new(format!("`{name}` cannot be called")).hint(hint));
    };
    call(ruleset.class.world(), &position?, arguments)
}

/// The graphs for a search of a script's ruleset, whose labels are those of its maps.
pub(super) fn shapes(ruleset: &Arc<Object>, scope: &Scope) -> Result<Vec<Shape>, Fault> {
    let keys = |labels: &Value| -> Result<Vec<String>, Fault> {
        let Datum::Map([keys, _]) = &labels.0 else {
            return Err(labels.mismatch("a map of the labels, for a search to run through"));
        };
        keys.iter().map(|key| Ok(key.text()?.to_owned())).collect()
    };
    let reading = ruleset.graph_reading()?;
    let keys = [keys(&reading.vertices)?, keys(&reading.edges)?];
    Ok(Shape::graphs(keys, scope.size[1], scope.pieces.as_deref())?)
}
