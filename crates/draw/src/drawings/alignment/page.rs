//! The whole picture of an alignment: its graph, the graphs of the loopy games, and beneath them
//! the sums, the names, the key and the distance.

use upstar_distance::{Interval, Measure};
use upstar_values::Player;

use super::account::{Account, Shown};
use super::costs::amount_label;
use super::folding::{Folding, Place};
use super::naming::Naming;
use super::{Aligned, graph};
use crate::drawings::captions::{TEXT_WIDTH, counted, joined, words};
use crate::drawings::names::Table;
use crate::picture::{Arc, Diagram, Label, Node, Pen, Picture};

/// A loopy game of at most this many vertices is drawn beside its unfolding.
const SMALL_FORM: usize = 6;
const SPACE_ABOVE_TEXT: f64 = 5.0;

/// All of the picture but the distance.
pub(super) fn draw(aligned: &Aligned, folding: &Folding) -> Picture {
    let account = Account::new(aligned, folding);
    let mut picture = graph::diagram(aligned, folding, &account).draw_within(TEXT_WIDTH, "");
    picture = graph::with_key(picture, aligned, folding);
    picture = with_loopy_graphs(picture, &aligned.namings);
    picture.size[1] += SPACE_ABOVE_TEXT;
    for (step, entry) in account.entries.iter().enumerate() {
        if let Shown::Beneath(line) = &entry.shown {
            let first_mark = picture.marks.len();
            picture = picture.with_paragraph(line.clone());
            for mark in &mut picture.marks[first_mark..] {
                mark.edit = Some(step);
            }
        }
    }
    if let Some(rest) = folding.folds.get(&Place::Rest)
        && rest.edits.is_empty()
    {
        let vertices = counted(rest.vertices.len(), "vertex", "vertices");
        picture = picture.with_paragraph(words(&format!("Not drawn: {vertices}, with no edit.")));
    }
    picture = with_names(picture, aligned, folding);
    picture = graph::with_remarks(picture, aligned, folding);
    picture.steps = account.steps();
    picture
}

/// The graph of a loopy game as it was given, with its cycles.
fn loopy_graph(naming: &Naming) -> Option<Picture> {
    let form = naming.loopy_form()?;
    if form.vertex_count() > SMALL_FORM {
        return None;
    }
    let mut arcs = Vec::new();
    for tail in 0..form.vertex_count() {
        for player in Player::BOTH {
            for &head in form.options(tail as u32, player) {
                arcs.push(Arc::new([tail, head as usize], Pen::of(player, 1.0)));
            }
        }
    }
    let diagram = Diagram {
        nodes: naming.originals().iter().cloned().map(Node::new).collect(),
        arcs,
        has_arrows: true,
        ..Diagram::default()
    };
    let game = naming.capital();
    let picture = diagram.draw("").captioned(Label::formula(game, game));
    Some(picture.explained(format!(
        "The graph marked {game} is that game itself, with its cycles."
    )))
}

/// The small loopy graphs go beside the alignment if there is room, and otherwise beneath it.
fn with_loopy_graphs(graph: Picture, namings: &[Naming; 2]) -> Picture {
    let mut pictures = vec![graph];
    pictures.extend(namings.iter().filter_map(loopy_graph));
    Picture::rows(pictures, TEXT_WIDTH, "")
}

/// The picture with what its names stand for beneath it.
fn with_names(mut picture: Picture, aligned: &Aligned, folding: &Folding) -> Picture {
    let mut table = Table::default();
    let mut copies = Vec::new();
    let mut put_off = Vec::new();
    for (side, naming) in aligned.namings.iter().enumerate() {
        let mut members = Vec::new();
        for (vertex, place) in aligned.merged.vertices.iter().zip(&folding.places) {
            if let (Place::Shown(_), Some(member)) = (place, vertex.members[side]) {
                members.push(member);
                if naming.is_put_off(member) {
                    put_off.push(naming.name(member));
                }
            }
        }
        members.sort_unstable();
        naming.define(&members, &mut table);
        copies.extend(naming.copies(&members));
    }
    if !copies.is_empty() {
        picture = picture.with_sentences(copies).explained(
            "A loopy game is unfolded, and the copies of its vertices have names such as h2.",
        );
    }
    if !put_off.is_empty() {
        let start = words("Put off ever further down, at no cost in the limit:");
        picture = picture.with_paragraph([start, put_off].concat());
    }
    table.beneath(picture)
}

/// The sentences that give the distance, or its bounds.
pub(super) fn distance_sentences(measure: Measure, distance: &Interval) -> Vec<Vec<Label>> {
    let [lower, upper] = [&distance.lower, &distance.upper].map(amount_label);
    if distance.exact().is_some() {
        let subject = match upper.text.starts_with('≈') {
            true => words(measure.name()),
            false => words(&format!("{measure} =")),
        };
        return vec![[subject, vec![upper]].concat()];
    }
    let upper = joined(&[upper, ".".into()], "", "");
    let bounds = [
        words(&format!("{measure} is at least")),
        vec![lower],
        words("and at most"),
        vec![upper],
    ];
    vec![
        bounds.concat(),
        words("The costs add up to that upper bound."),
    ]
}
