//! Graphs, their vertices and their edges as values. Vertices count from 1.
//!
//! A script's ruleset makes a graph for each move, so a graph holds each of its labels only once,
//! in a *palette* that it shares with the graphs that are made from it.

use std::cmp::Ordering;
use std::hash::BuildHasher;
use std::sync::{Arc, OnceLock};

use rustc_hash::{FxBuildHasher, FxHashSet};
use upstar_rules::{LabelledEdge, LabelledGraph, Misread, Orientation};
use upstar_values::budget;

use super::collections::place_of;
use super::{Computed, Datum, Elements, Value};
use crate::syntax::error::Fault;

/// An edge whose ends count from 0.
pub(crate) type Edge = LabelledEdge<Value>;

/// Labels in the order of a set, each with its hash.
struct Palette {
    labels: Vec<Value>,
    hashes: Vec<u64>,
}

impl Palette {
    fn of<'a>(labels: impl IntoIterator<Item = &'a Value>) -> Arc<Palette> {
        let distinct: FxHashSet<&Value> = labels.into_iter().collect();
        let mut labels: Vec<Value> = distinct.into_iter().cloned().collect();
        labels.sort_by(Value::sort_order);
        let hashes = labels.iter().map(|label| FxBuildHasher.hash_one(label));
        Arc::new(Palette {
            hashes: hashes.collect(),
            labels,
        })
    }

    fn place(&self, label: &Value) -> Option<u32> {
        let place = place_of(&self.labels, label).ok()?;
        Some(place as u32)
    }

    /// The place of a label that it is known to hold.
    fn known_place(&self, label: &Value) -> u32 {
        self.place(label).expect("the palette was made with it")
    }
}

impl Drop for Palette {
    fn drop(&mut self) {
        budget::with_stack(|| self.labels.clear());
    }
}

/// A graph whose labels are values.
pub(crate) struct Graph {
    /// Its labels are places in the palette.
    pub shape: LabelledGraph<u32>,
    palette: Arc<Palette>,
    hash: OnceLock<u64>,
}

impl Graph {
    pub fn new(graph: &LabelledGraph<Value>) -> Graph {
        let frozen = |label: &Value| label.frozen().into_owned();
        let graph = graph.relabelled(frozen, frozen);
        let edge_labels: Vec<Value> = graph.edges().map(|edge| edge.label).collect();
        let palette = Palette::of(graph.labels().iter().chain(&edge_labels));
        let place = |label: &Value| palette.known_place(label);
        Graph {
            shape: graph.relabelled(place, place),
            palette,
            hash: OnceLock::new(),
        }
    }

    /// The graph of a built-in position, if it is played on an undirected one.
    pub fn of_position(position: &upstar_rules::Position) -> Option<Graph> {
        let graph = position.graph()?;
        Some(Graph::new(
            &graph.relabelled(Value::from_parameter, Value::from_parameter),
        ))
    }

    /// The graph that `make` gives for one label of vertices and one of edges.
    pub fn uniform(
        labels: [Value; 2],
        make: impl FnOnce(u32, u32) -> Result<LabelledGraph<u32>, Misread>,
    ) -> Computed {
        let labels = labels.map(|label| label.frozen().into_owned());
        let palette = Palette::of(&labels);
        let [vertex, edge] = labels.map(|label| palette.known_place(&label));
        Ok(Value::from(Graph {
            shape: make(vertex, edge)?,
            palette,
            hash: OnceLock::new(),
        }))
    }

    /// The graph with another shape, whose labels are places in this one's palette.
    pub fn with_shape(&self, shape: LabelledGraph<u32>) -> Value {
        Value::from(Graph {
            shape,
            palette: self.palette.clone(),
            hash: OnceLock::new(),
        })
    }

    pub fn is_directed(&self) -> bool {
        self.shape.orientation() == Orientation::Directed
    }

    pub fn class_name(&self) -> &'static str {
        if self.is_directed() {
            "DirectedGraph"
        } else {
            "Graph"
        }
    }

    /// Every label that it has, and perhaps some that it has lost.
    pub fn palette(&self) -> &[Value] {
        &self.palette.labels
    }

    /// The label at this place in the palette.
    pub fn label(&self, place: u32) -> &Value {
        &self.palette.labels[place as usize]
    }

    /// The place of `label` in the palette, if it is there.
    pub fn place_of(&self, label: &Value) -> Option<u32> {
        self.palette.place(label)
    }

    pub fn vertex_label(&self, vertex: usize) -> &Value {
        self.label(self.shape.labels()[vertex])
    }

    /// An edge of its shape, with the label itself.
    pub fn edge(&self, edge: LabelledEdge<u32>) -> Edge {
        Edge {
            from: edge.from,
            to: edge.to,
            label: self.label(edge.label).clone(),
        }
    }

    /// The same graph, with what `vertex_label` and `edge_label` make of its labels.
    pub fn relabelled<L, X>(
        &self,
        mut vertex_label: impl FnMut(&Value) -> Result<L, X>,
        mut edge_label: impl FnMut(&Value) -> Result<L, X>,
    ) -> Result<LabelledGraph<L>, X> {
        self.shape.try_relabelled(
            |&place| vertex_label(self.label(place)),
            |&place| edge_label(self.label(place)),
        )
    }

    /// The offset of the vertex with this index.
    pub fn vertex(&self, index: &Value) -> Result<usize, Fault> {
        let count = self.shape.vertex_count();
        offset_among(index, count, "the graph", "vertex")
    }

    /// The offset in the list of `vertex` of the edge with this index.
    pub fn edge_offset(&self, vertex: usize, index: &Value) -> Result<usize, Fault> {
        let count = self.shape.edges_from(vertex).len();
        offset_among(index, count, "the vertex", "edge")
    }

    /// The edge with this index in the list of `vertex`.
    pub fn edge_at(&self, vertex: usize, index: &Value) -> Computed {
        let offset = self.edge_offset(vertex, index)?;
        let edge = self.shape.edges_from(vertex).nth(offset);
        Ok(Value::optional(edge.map(|edge| self.edge(edge))))
    }

    /// The indices of the vertices to which the edges of `vertex` lead.
    pub fn neighbours(&self, vertex: usize) -> Vec<usize> {
        let edges = self.shape.edges_from(vertex);
        edges.map(|edge| edge.to + 1).collect()
    }

    /// Its shape with places in `palette`, which must hold all its labels.
    fn shape_in(&self, palette: &Palette) -> LabelledGraph<u32> {
        let labels = self.palette.labels.iter();
        let places: Vec<u32> = labels.map(|label| palette.known_place(label)).collect();
        let moved = |&place: &u32| places[place as usize];
        self.shape.relabelled(moved, moved)
    }

    /// A copy in which the vertex with each of `indices` has the corresponding one of `labels`.
    pub fn with_vertex_labels(&self, indices: &[Value], labels: &[Value]) -> Computed {
        let frozen = labels.iter().map(|label| label.frozen().into_owned());
        let labels: Vec<Value> = frozen.collect();
        let mut palette = self.palette.clone();
        let mut shape = if labels.iter().all(|label| palette.place(label).is_some()) {
            self.shape.clone()
        } else {
            palette = Palette::of(self.palette.labels.iter().chain(&labels));
            self.shape_in(&palette)
        };
        for (index, label) in indices.iter().zip(&labels) {
            shape.labels_mut()[self.vertex(index)?] = palette.known_place(label);
        }
        Ok(Value::from(Graph {
            shape,
            palette,
            hash: OnceLock::new(),
        }))
    }

    /// A total order. It does not depend on the palettes, since each has its labels in order.
    pub fn sort_order(&self, other: &Graph) -> Ordering {
        let [ours, theirs] = [&self.palette, &other.palette];
        budget::deeper(|| {
            if Arc::ptr_eq(ours, theirs) || ours.labels == theirs.labels {
                return self.shape.cmp(&other.shape);
            }
            let both = Palette::of(ours.labels.iter().chain(&theirs.labels));
            self.shape_in(&both).cmp(&other.shape_in(&both))
        })
    }

    /// Its hash, which is found once.
    pub fn digest(&self) -> u64 {
        *self.hash.get_or_init(|| {
            let hash = |&place: &u32| self.palette.hashes[place as usize];
            FxBuildHasher.hash_one(self.shape.relabelled(hash, hash))
        })
    }

    /// What the vertex at this offset is compared by: its label, and then its edges.
    pub fn vertex_key(&self, vertex: usize) -> Value {
        let edges = self.shape.edges_from(vertex).map(|edge| self.edge(edge));
        Value::list(vec![self.vertex_label(vertex).clone(), edges.collect()])
    }
}

/// The offset of `index` among the `count` parts of a whole.
fn offset_among(index: &Value, count: usize, whole: &str, part: &str) -> Result<usize, Fault> {
    match usize::try_from(index.integer()?) {
        Ok(index) if (1..=count).contains(&index) => Ok(index - 1),
        _ => Err(Fault::new(format!(
            "{whole} has no {part} {}; it has {count}, which count from 1",
            index.quoted()
        ))),
    }
}

impl From<Graph> for Value {
    fn from(graph: Graph) -> Value {
        Value(Datum::Graph(Arc::new(graph)))
    }
}

impl From<Edge> for Value {
    fn from(edge: Edge) -> Value {
        let parts = vec![edge.from.into(), edge.to.into(), edge.label];
        Value(Datum::Edge(Elements::new(parts)))
    }
}

impl Value {
    /// The graph of a built-in position, which every ruleset on graphs takes in either dialect.
    #[doc(hidden)]
    pub fn graph_of(position: &upstar_rules::Position) -> Option<Value> {
        Graph::of_position(position).map(Value::from)
    }

    pub(crate) fn as_graph(&self) -> Option<&Arc<Graph>> {
        if let Datum::Graph(graph) = &self.0 {
            Some(graph)
        } else {
            None
        }
    }

    pub(crate) fn graph(&self) -> Result<&Arc<Graph>, Fault> {
        self.as_graph().ok_or_else(|| self.mismatch("a graph"))
    }

    pub(crate) fn undirected_graph(&self) -> Result<&Arc<Graph>, Fault> {
        let graph = self.as_graph().filter(|graph| !graph.is_directed());
        graph.ok_or_else(|| self.mismatch("a `Graph`"))
    }

    pub(crate) fn edge(&self) -> Result<Edge, Fault> {
        let Datum::Edge(parts) = &self.0 else {
            return Err(self.mismatch("an edge"));
        };
        Ok(Edge {
            from: parts[0].count()?,
            to: parts[1].count()?,
            label: parts[2].clone(),
        })
    }
}
