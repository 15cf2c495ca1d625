//! A graph with its labels and pens, before it is laid out.

use serde::{Deserialize, Serialize};

use super::{Colour, Label, Pen, WHITE};

/// A vertex, which is drawn as a box.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Node {
    pub label: Label,
    /// Whether it has moves that are not drawn.
    pub is_cut: bool,
    pub fill: Colour,
}

impl Node {
    pub fn new(label: Label) -> Node {
        Node {
            label,
            is_cut: false,
            fill: WHITE,
        }
    }
}

/// An edge.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Arc {
    /// The places among the nodes of its tail and its head.
    pub ends: [usize; 2],
    pub pen: Pen,
    /// What is written on it.
    pub note: Option<Label>,
    /// The number of the edit that it shows, if any.
    pub edit: Option<usize>,
}

impl Arc {
    pub fn new(ends: [usize; 2], pen: Pen) -> Arc {
        Arc {
            ends,
            pen,
            note: None,
            edit: None,
        }
    }
}

/// A graph to draw. Vertex 0 is at the top, or with `grows_up` at the foot.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Diagram {
    pub nodes: Vec<Node>,
    pub arcs: Vec<Arc>,
    pub has_arrows: bool,
    pub grows_up: bool,
}

#[cfg(test)]
impl Diagram {
    /// A graph of `count` blank vertices, with these edges.
    pub fn of_edges(count: usize, edges: &[[usize; 2]]) -> Diagram {
        let arc = |&ends| Arc::new(ends, Pen::new(super::BLACK, 1.0));
        Diagram {
            nodes: vec![Node::new("".into()); count],
            arcs: edges.iter().map(arc).collect(),
            ..Diagram::default()
        }
    }
}
