//! Between graphs and their text, by the maps or functions that a script gives for the labels.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use upstar_draw::Picture;
use upstar_rules::{LabelledGraph, Orientation, Parameter, Rules};
use upstar_values::{Style, TooLong, budget};

use super::collections::place_of;
use super::graphs::Graph;
use super::object::{Interpreter, Object};
use super::{Computed, Datum, Value};
use crate::dialect::Dialect;
use crate::syntax::error::Fault;
use crate::syntax::symbol::{Symbol, symbol};

/// A map or a function for the vertices of a graph, and one for its edges. For reading they go from
/// text to labels, and for writing from labels to text. `Nothing` stands for the usual one.
pub(crate) struct Labelling<'a> {
    pub interpreter: &'a dyn Interpreter,
    pub vertices: Value,
    pub edges: Value,
}

/// The usual map from text to labels, `{"" => Nothing}`.
pub(crate) fn no_labels() -> Value {
    Value::map(vec![("".into(), Value::NOTHING)])
}

/// How a built-in ruleset on graphs reads labels: a map for its vertices, and one for its edges.
pub(crate) fn label_maps(rules: &Rules) -> Option<[Value; 2]> {
    Some(rules.graph_keys()?.map(|keys| {
        let entry = |(key, label): (String, Parameter)| {
            (key.as_str().into(), Value::from_parameter(&label))
        };
        Value::map(keys.into_iter().map(entry).collect())
    }))
}

/// A label as it prints, but a string without quotes, and `Nothing` as nothing.
fn label_text(label: &Value, dialect: Dialect) -> Result<String, TooLong> {
    match label.as_text() {
        Some(text) => Ok(text.to_owned()),
        None if label.is_nothing() => Ok(String::new()),
        None => label.to_text_in(Style::Text, dialect),
    }
}

impl Labelling<'_> {
    /// What a map or a function gives for `key`. A map may give nothing.
    pub fn image(&self, mapping: &Value, key: Value) -> Result<Option<Value>, Fault> {
        match &mapping.frozen().0 {
            Datum::Map([keys, values]) => {
                Ok(place_of(keys, &key).ok().map(|place| values[place].clone()))
            }
            _ => self.interpreter.apply(mapping, key).map(Some),
        }
    }

    pub fn read(&self, text: &str, orientation: Orientation) -> Computed {
        let label = |mapping: &Value, token: &str| {
            if mapping.is_nothing() {
                Ok(token.is_empty().then_some(Value::NOTHING))
            } else {
                self.image(mapping, token.into())
            }
        };
        let graph = LabelledGraph::parse(
            text,
            orientation,
            |token| label(&self.vertices, token),
            |token| label(&self.edges, token),
        )?;
        Ok(Graph::new(&graph).into())
    }

    /// The text of each label of `graph`. One that a map lacks is written as it prints.
    pub fn keys(&self, graph: &Graph) -> Result<Keys, Fault> {
        let text = |mapping: &Value, label: &Value| {
            let mut image = None;
            if !mapping.is_nothing() {
                image = self.image(mapping, label.clone())?;
            }
            label_text(image.as_ref().unwrap_or(label), self.interpreter.dialect())
                .map_err(|too_long| Fault::new(too_long.to_string()))
        };
        Keys::of(graph, &|label| text(&self.vertices, label), &|label| {
            text(&self.edges, label)
        })
    }

    pub fn write(&self, graph: &Graph) -> Result<String, Fault> {
        Ok(self.keys(graph)?.text(graph))
    }
}

/// The text of each label of a graph, by its place in the palette.
pub(crate) struct Keys {
    pub vertices: BTreeMap<u32, String>,
    pub edges: BTreeMap<u32, String>,
}

impl Keys {
    fn of<X>(
        graph: &Graph,
        vertex_text: &dyn Fn(&Value) -> Result<String, X>,
        edge_text: &dyn Fn(&Value) -> Result<String, X>,
    ) -> Result<Keys, X> {
        let texts = |places: BTreeSet<u32>, text: &dyn Fn(&Value) -> Result<String, X>| {
            let entry = |place| Ok((place, budget::deeper(|| text(graph.label(place)))?));
            places.into_iter().map(entry).collect::<Result<_, X>>()
        };
        let vertex_places = graph.shape.labels().iter().copied();
        let edge_places = graph.shape.edges().map(|edge| edge.label);
        Ok(Keys {
            vertices: texts(vertex_places.collect(), vertex_text)?,
            edges: texts(edge_places.collect(), edge_text)?,
        })
    }

    /// The labels of `graph` as they print.
    pub fn printed(graph: &Graph, dialect: Dialect) -> Result<Keys, TooLong> {
        let text = |label: &Value| label_text(label, dialect);
        Keys::of(graph, &text, &text)
    }

    /// The text of the graph whose keys these are.
    pub fn text(&self, graph: &Graph) -> String {
        graph.shape.to_text(
            |place| self.vertices[place].clone(),
            |place| self.edges[place].clone(),
        )
    }

    /// The graph whose keys these are, with them as its labels.
    pub fn written(&self, graph: &Graph) -> upstar_rules::LabelledGraph<String> {
        graph.shape.relabelled(
            |place| self.vertices[place].clone(),
            |place| self.edges[place].clone(),
        )
    }

    /// A picture of the graph whose keys these are.
    pub fn picture(&self, graph: &Graph, title: &str) -> Picture {
        Picture::of_labelled_graph(&self.written(graph), title)
    }
}

/// The way of writing labels that undoes a way of reading them: a map reversed, and otherwise the
/// usual one. Of two keys with one label the first is written.
pub(crate) fn reversed(reading: &Value) -> Value {
    let Datum::Map([keys, labels]) = &reading.frozen().0 else {
        return Value::NOTHING;
    };
    let entries = labels.iter().cloned().zip(keys.iter().cloned());
    Value::map(entries.rev().collect())
}

impl Object {
    /// The nearest of itself and the objects around it that is a `GraphRuleset`.
    pub fn graph_ruleset(self: &Arc<Object>) -> Option<&Arc<Object>> {
        let mut objects = self.outwards();
        objects.find(|object| object.class.has_base("GraphRuleset"))
    }

    /// Its graph, if it is a `GraphGame`.
    pub fn graph(&self) -> Option<&Arc<Graph>> {
        let graph = self.field(symbol!("graph"))?.as_graph();
        graph.filter(|_| self.class.has_base("GraphGame"))
    }

    /// Whether it is a ruleset that says how labels are read.
    pub fn has_own_labels(&self) -> bool {
        let names = [symbol!("VertexLabels"), symbol!("EdgeLabels")];
        names.iter().any(|&name| self.class.methods(name).is_some())
    }

    /// What its ruleset's own method `name` gives, if there is one.
    fn ask_ruleset(self: &Arc<Object>, name: Symbol) -> Option<Computed> {
        self.graph_ruleset()?.ask(name, None)
    }

    /// The maps for the labels of vertices and of edges that its ruleset's built-in parent has.
    pub fn inherited_labels(self: &Arc<Object>) -> Result<[Value; 2], Fault> {
        let ruleset = self.graph_ruleset().unwrap_or(self);
        let rules = Value(Datum::Object(ruleset.clone())).to_rules()?;
        let maps = rules.as_ref().and_then(label_maps);
        Ok(maps.unwrap_or_else(|| [no_labels(), no_labels()]))
    }

    /// How its ruleset reads labels.
    pub fn graph_reading(self: &Arc<Object>) -> Result<Labelling<'_>, Fault> {
        let [vertices, edges] = self.inherited_labels()?;
        let own = |name, inherited| self.ask_ruleset(name).unwrap_or(Ok(inherited));
        Ok(Labelling {
            interpreter: &*self.class.interpreter,
            vertices: own(symbol!("VertexLabels"), vertices)?,
            edges: own(symbol!("EdgeLabels"), edges)?,
        })
    }

    /// How its ruleset writes labels.
    pub fn graph_writing(self: &Arc<Object>) -> Result<Labelling<'_>, Fault> {
        let reading = self.graph_reading()?;
        let own = |name, reading| {
            self.ask_ruleset(name)
                .unwrap_or_else(|| Ok(reversed(reading)))
        };
        Ok(Labelling {
            interpreter: reading.interpreter,
            vertices: own(symbol!("VertexToString"), &reading.vertices)?,
            edges: own(symbol!("EdgeToString"), &reading.edges)?,
        })
    }
}
