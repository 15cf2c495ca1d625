//! Graphs with labels, and the positions that are played on them.

use upstar_rules::{LabelledGraph, Network, Orientation};
use upstar_values::Player::{Left, Right};
use upstar_values::budget;

use super::captions::counted;
use crate::picture::{Arc, BLACK, COLOURS, Diagram, GREEN, Node, PALE, Pen, Picture, WHITE};

/// The place of each of `count` vertices in a breadth-first search from the first.
fn breadth_first_places(count: usize, edges: &[[usize; 2]]) -> Vec<usize> {
    let mut neighbours = vec![Vec::new(); count];
    for &[from, to] in edges {
        neighbours[from].push(to);
        neighbours[to].push(from);
    }
    let mut places = vec![None; count];
    let mut queue = Vec::new();
    for start in 0..count {
        let mut next = queue.len();
        queue.push(start);
        while let Some(&vertex) = queue.get(next) {
            budget::tick();
            if places[vertex].is_none() {
                places[vertex] = Some(next);
                queue.extend(&neighbours[vertex]);
            }
            next += 1;
        }
    }
    places.into_iter().flatten().collect()
}

/// The ends of `edges` as they are laid out. An undirected edge is laid out as if it pointed away
/// from the first vertex.
pub(super) fn laid_out(
    count: usize,
    mut edges: Vec<[usize; 2]>,
    is_directed: bool,
) -> Vec<[usize; 2]> {
    if !is_directed {
        let places = breadth_first_places(count, &edges);
        for ends in &mut edges {
            ends.sort_by_key(|&end| places[end]);
        }
    }
    edges
}

/// A vertex, which is shaded if it has a label.
fn node(label: String) -> Node {
    if label.is_empty() {
        return Node::new(label.into());
    }
    Node {
        fill: PALE,
        ..Node::new(label.into())
    }
}

/// The pen for an edge that has a colour of Hackenbush, by its letter or its name.
pub(super) fn coloured_pen(label: &str) -> Option<Pen> {
    match label {
        "l" | "Blue" | "Left" => Some(Pen::of(Left, 1.6)),
        "r" | "Red" | "Right" => Some(Pen::of(Right, 1.6)),
        "e" | "Green" => Some(Pen::new(GREEN, 3.0)),
        _ => None,
    }
}

fn pen(label: &str) -> Pen {
    coloured_pen(label).unwrap_or(Pen::new(BLACK, 1.0))
}

/// Draws a graph, with a key to the colours of its edges and the shading of its vertices.
fn drawn(diagram: Diagram, title: String) -> Picture {
    let has_colour = |colour| diagram.arcs.iter().any(|arc| arc.pen.colour == colour);
    let has_fill = |fill| diagram.nodes.iter().any(|node| node.fill == fill);
    let key = [
        (
            has_fill(WHITE),
            "An empty box is a vertex with nothing on it.",
        ),
        (
            has_fill(PALE),
            "A grey box is a vertex, with what is on it.",
        ),
        (has_colour(BLACK), "A black line is an edge."),
        (has_colour(COLOURS[Left]), "A solid blue edge is Left's."),
        (has_colour(COLOURS[Right]), "A dashed red edge is Right's."),
        (has_colour(GREEN), "A thick green edge is either player's."),
    ];
    let heading = format!(
        "{title} with {} and {}",
        counted(diagram.nodes.len(), "vertex", "vertices"),
        counted(diagram.arcs.len(), "edge", "edges")
    );
    diagram.draw(title).headed(heading).keyed(key)
}

/// The graph of a built-in ruleset's position.
pub(super) fn network(graph: &Network, is_directed: bool, title: String) -> Picture {
    let count = graph.labels.len();
    let label = |vertex: usize| match graph.labels[vertex] {
        b'.' => String::new(),
        b'g' => "ground".into(),
        _ => graph.letter_text(vertex).replace(['{', '}'], ""),
    };
    let ends = graph
        .links
        .iter()
        .map(|link| link.ends.map(|end| end as usize));
    let mut arcs = Vec::new();
    for (link, ends) in graph
        .links
        .iter()
        .zip(laid_out(count, ends.collect(), is_directed))
    {
        arcs.push(Arc::new(ends, pen(&char::from(link.colour).to_string())));
    }
    let diagram = Diagram {
        nodes: (0..count).map(label).map(node).collect(),
        arcs,
        has_arrows: is_directed,
        grows_up: graph.labels.first() == Some(&b'g'),
    };
    drawn(diagram, title)
}

impl Picture {
    /// A graph whose labels are texts, which may be empty. An edge labelled `l`, `r` or `e`, or
    /// with a player or a colour, is drawn as in Hackenbush.
    pub fn of_labelled_graph(graph: &LabelledGraph<String>, title: &str) -> Picture {
        let is_directed = graph.orientation() == Orientation::Directed;
        let ends = graph.edges().map(|edge| [edge.from, edge.to]).collect();
        let mut arcs = Vec::new();
        for (edge, ends) in graph
            .edges()
            .zip(laid_out(graph.vertex_count(), ends, is_directed))
        {
            let mut arc = Arc::new(ends, pen(&edge.label));
            if coloured_pen(&edge.label).is_none() && !edge.label.is_empty() {
                arc.note = Some(edge.label.into());
            }
            arcs.push(arc);
        }
        let diagram = Diagram {
            nodes: graph.labels().iter().cloned().map(node).collect(),
            arcs,
            has_arrows: is_directed,
            grows_up: false,
        };
        drawn(diagram, title.to_owned())
    }
}
