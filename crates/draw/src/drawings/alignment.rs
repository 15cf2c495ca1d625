//! Two games as one graph, with the edges that are kept, removed and added.
//!
//! An alignment pairs some vertices of the first graph with some of the second. Each pair is drawn
//! as one vertex.

use rustc_hash::FxHashMap;
use upstar_distance::{Edge, Edit, EditKind, Evidence, Graph, Interval, Measure};

use super::labels::{label, label_in, number_label};
use crate::picture::{Arc, Diagram, Label, Node, PALE, Pen, Picture};

const MOST_VERTICES: usize = 1200;

/// One of the two graphs.
struct Labelled<'a, F> {
    graph: &'a Graph,
    /// This gives the label of a vertex.
    label: F,
}

/// The vertex that stands for one of the first graph, one of the second, or a pair.
fn node(first: Option<Label>, second: Option<Label>) -> Node {
    let is_paired = first.is_some() && second.is_some();
    let [first, second] =
        [first, second].map(|label| label.unwrap_or_else(|| Label::formula("·", "\\cdot")));
    let latex = |label: &Label| match &label.latex {
        Some(latex) => latex.clone(),
        None => format!("\\mathtt{{{}}}", label.text.replace('…', "...")),
    };
    let mut node = if first.text == second.text {
        Node::new(first)
    } else {
        Node::new(Label::formula(
            format!("{} → {}", first.text, second.text),
            format!("{} \\to {}", latex(&first), latex(&second)),
        ))
    };
    if !is_paired {
        node.fill = PALE;
    }
    node
}

/// The edge that shows an edit, with its cost written on it.
fn edited_arc(ends: [usize; 2], edit: &Edit, number: usize) -> Arc {
    let (sign, latex_sign, width) = match edit.kind {
        EditKind::Add => ("+", "+", 2.2),
        EditKind::Remove => ("−", "-", 2.2),
        _ => ("Δ", "\\Delta", 0.7),
    };
    let cost = number_label(&edit.cost);
    let note = Label::formula(
        format!("{sign}{}", cost.text),
        format!("{latex_sign}{}", cost.latex.unwrap_or_default()),
    );
    Arc {
        ends,
        pen: Pen::of(edit.edge.player, width),
        note: Some(note),
        edit: Some(number),
    }
}

/// The vertices and edges of the first graph, and then those of the second that it lacks.
fn merged<F: Fn(u32) -> Label>(
    [first, second]: [Labelled<F>; 2],
    pairs: impl Iterator<Item = (u32, u32)>,
    edits: Vec<Edit>,
) -> Result<Diagram, &'static str> {
    if first.graph.vertex_count() + second.graph.vertex_count() > MOST_VERTICES {
        return Err(
            "the two graphs pass the limit of 1,200 vertices for a picture of their alignment",
        );
    }
    // Each node may have a vertex of the second graph, and each of those has a node.
    let mut partners = vec![None; first.graph.vertex_count()];
    let mut places = FxHashMap::default();
    for (ours, theirs) in pairs {
        partners[ours as usize] = Some(theirs);
        places.insert(theirs, ours as usize);
    }
    for theirs in 0..second.graph.vertex_count() as u32 {
        if *places.entry(theirs).or_insert(partners.len()) == partners.len() {
            partners.push(Some(theirs));
        }
    }
    let mut nodes = Vec::new();
    for (place, partner) in partners.into_iter().enumerate() {
        let is_in_first = place < first.graph.vertex_count();
        let ours = is_in_first.then(|| (first.label)(place as u32));
        nodes.push(node(ours, partner.map(&second.label)));
    }

    let mut changed: FxHashMap<Edge, usize> = FxHashMap::default();
    let mut added: FxHashMap<Edge, usize> = FxHashMap::default();
    for (number, edit) in edits.iter().enumerate() {
        if edit.kind == EditKind::Add {
            added.insert(edit.edge, number);
        } else {
            changed.insert(edit.edge, number);
        }
    }
    let mut arcs = Vec::new();
    for edge in first.graph.edges() {
        let ends = [edge.tail as usize, edge.head as usize];
        arcs.push(match changed.get(edge) {
            Some(&number) => edited_arc(ends, &edits[number], number),
            None => Arc::new(ends, Pen::of(edge.player, 0.7)),
        });
    }
    for edge in second.graph.edges() {
        if let Some(&number) = added.get(edge) {
            let ends = [places[&edge.tail], places[&edge.head]];
            arcs.push(edited_arc(ends, &edits[number], number));
        }
    }
    Ok(Diagram {
        nodes,
        arcs,
        has_arrows: true,
        grows_up: false,
    })
}

impl Picture {
    /// The alignment behind a distance under wd or wd-l1.
    ///
    /// ```
    /// # mod upstar { pub use {upstar_distance::*, upstar_draw::*, upstar_values::*}; }
    /// use upstar::{Budget, Game, Measure, Picture, Subject};
    ///
    /// let [g, h] = [1, 2].map(|size| Subject::from(Game::nimber(size)));
    /// let (distance, evidence) = Measure::Wd.explain(&g, &h, &Budget::default()).unwrap();
    /// let picture = Picture::of_alignment(Measure::Wd, &distance, &evidence).unwrap();
    /// assert!(picture.title().starts_with("wd = "));
    /// ```
    pub fn of_alignment(
        measure: Measure,
        distance: &Interval,
        evidence: &Evidence,
    ) -> Result<Picture, &'static str> {
        let title = match distance.exact() {
            Some(exact) => format!("{measure} = {exact}"),
            None => format!(
                "{measure} is at least {} and at most {}",
                distance.lower, distance.upper
            ),
        };
        let picture = match evidence {
            Evidence::Aligned(found) => {
                let graphs = found.graphs().map(|graph| Labelled {
                    graph,
                    label: move |vertex| label(graph.game(vertex)),
                });
                merged(graphs, found.alignment(), found.edits().collect())?.draw(&title)
            }
            Evidence::Unfolded(found) => {
                let unfoldings = found.unfoldings().ok_or(
                    "the two graphs have an unfolding in common, so there is no edit to draw",
                )?;
                let graphs = unfoldings.each_ref().map(|unfolding| Labelled {
                    graph: unfolding.graph(),
                    label: move |vertex| label_in(unfolding.form(), unfolding.image(vertex)),
                });
                let diagram = merged(graphs, found.alignment(), found.edits().collect())?;
                diagram.draw(&title).captioned(format!(
                    "The endless tails below cost {} and {}.",
                    found.tail_cost(0),
                    found.tail_cost(1)
                ))
            }
            _ => return Err("an alignment is drawn for wd and wd-l1"),
        };
        let short_title: String = title.chars().take(90).collect();
        Ok(picture
            .captioned("Thick edges are removed (-) or added (+) at that cost.")
            .captioned(short_title))
    }
}
