//! Two games as one graph, with the edges that are kept, removed and added.

use rustc_hash::FxHashMap;
use upstar_distance::{Edge, Edit, EditKind, Evidence, Graph, Interval, Measure};

use crate::Picture;
use crate::diagram::{Arc, Diagram, Node};
use crate::graphs::{label, label_in};
use crate::picture::{Label, PALE, Pen, WHITE};

const MOST_VERTICES: usize = 1200;

fn merged(
    graphs: [&Graph; 2],
    labels: impl Fn(usize, u32) -> Label,
    pairs: Vec<(u32, u32)>,
    edits: Vec<Edit>,
) -> Result<Diagram, &'static str> {
    if graphs[0].vertex_count() + graphs[1].vertex_count() > MOST_VERTICES {
        return Err(
            "the two graphs pass the limit of 1,200 vertices for a picture of their alignment",
        );
    }
    let mut members: Vec<[Option<u32>; 2]> = (0..graphs[0].vertex_count() as u32)
        .map(|vertex| [Some(vertex), None])
        .collect();
    let mut places: FxHashMap<u32, usize> = pairs
        .iter()
        .map(|&(ours, theirs)| (theirs, ours as usize))
        .collect();
    for theirs in 0..graphs[1].vertex_count() as u32 {
        let place = *places.entry(theirs).or_insert(members.len());
        members.resize(members.len().max(place + 1), [None; 2]);
        members[place][1] = Some(theirs);
    }
    let node = |pair: &[Option<u32>; 2]| {
        let [ours, theirs] = [0, 1].map(|side| {
            pair[side].map_or(
                Label {
                    text: "·".into(),
                    latex: Some("\\cdot".into()),
                },
                |vertex| labels(side, vertex),
            )
        });
        let latex = |label: &Label| {
            label
                .latex
                .clone()
                .unwrap_or_else(|| format!("\\mathtt{{{}}}", label.text.replace('…', "...")))
        };
        let both = Label {
            text: format!("{} → {}", ours.text, theirs.text),
            latex: Some(format!("{} \\to {}", latex(&ours), latex(&theirs))),
        };
        Node {
            fill: if pair.contains(&None) { PALE } else { WHITE },
            ..Node::new(if ours.text == theirs.text { ours } else { both })
        }
    };
    let numbers: FxHashMap<(bool, Edge), usize> = edits
        .iter()
        .enumerate()
        .map(|(number, edit)| ((edit.kind == EditKind::Add, edit.edge), number))
        .collect();
    let arc = |(is_second, edge): (bool, Edge)| {
        let (edit, ends) = (
            numbers.get(&(is_second, edge)).copied(),
            [edge.tail, edge.head].map(|end| {
                if is_second {
                    places[&end]
                } else {
                    end as usize
                }
            }),
        );
        let (sign, latex, width) = match edit.map(|number| edits[number].kind) {
            Some(EditKind::Add) => ("+", "+", 2.2),
            Some(EditKind::Remove) => ("−", "-", 2.2),
            _ => ("Δ", "\\Delta", 0.7),
        };
        let cost = edit.map(|number| label(edits[number].cost.clone().into()));
        let note = cost.map(|cost| Label {
            text: format!("{sign}{}", cost.text),
            latex: Some(format!("{latex}{}", cost.latex.unwrap_or_default())),
        });
        (edit.is_some() || !is_second).then(|| Arc {
            note,
            edit,
            ..Arc::new(ends, Pen::of(edge.player, width))
        })
    };
    let edges = graphs
        .into_iter()
        .zip([false, true])
        .flat_map(|(graph, is_second)| graph.edges().iter().map(move |&edge| (is_second, edge)));
    Ok(Diagram {
        nodes: members.iter().map(node).collect(),
        arcs: edges.filter_map(arc).collect(),
        has_arrows: true,
        grows_up: false,
    })
}

impl Picture {
    /// The alignment behind a distance under wd or wd-l1.
    pub fn of_alignment(
        measure: Measure,
        distance: &Interval,
        evidence: &Evidence,
    ) -> Result<Picture, &'static str> {
        let (diagram, tails) = match evidence {
            Evidence::Aligned(found) => {
                let graphs = found.graphs();
                (
                    merged(
                        graphs,
                        |side, vertex| label(graphs[side].game(vertex)),
                        found.alignment().collect(),
                        found.edits().collect(),
                    )?,
                    None,
                )
            }
            Evidence::Unfolded(found) => {
                let sides = found.unfoldings().ok_or(
                    "the two graphs have an unfolding in common, so there is no edit to draw",
                )?;
                let labels =
                    |side: usize, vertex| label_in(sides[side].form(), sides[side].image(vertex));
                let diagram = merged(
                    sides.each_ref().map(|side| side.graph()),
                    labels,
                    found.alignment().collect(),
                    found.edits().collect(),
                )?;
                (
                    diagram,
                    Some(format!(
                        "The endless tails below cost {} and {}.",
                        found.tail_cost(0),
                        found.tail_cost(1)
                    )),
                )
            }
            _ => return Err("an alignment is drawn for wd and wd-l1"),
        };
        let title = match distance.exact() {
            Some(exact) => format!("{measure} = {exact}"),
            None => format!(
                "{measure} is at least {} and at most {}",
                distance.lower, distance.upper
            ),
        };
        let key = [
            "Thick edges are removed (-) or added (+) at that cost.".into(),
            title.chars().take(90).collect(),
        ];
        Ok(tails
            .into_iter()
            .chain(key)
            .fold(diagram.draw(&title), Picture::captioned))
    }
}
