//! The boxes and edges of a folded alignment, and the key to them.

use std::collections::BTreeMap;

use super::Aligned;
use super::account::{Account, Item};
use super::folding::{Folding, Place};
use super::merged::{Fate, Merged, Move, Vertex};
use crate::drawings::captions::words;
use crate::drawings::game_graph::{DASHED, MOVES};
use crate::picture::{
    Arc, Colour, Diagram, FOLDED, GREEN, GREY, Label, Node, PALE, Pen, Picture, REPEATING, WHITE,
};

const THIN: f64 = 0.6;
const THICK: f64 = 1.8;
const LINE: Pen = Pen::new(GREY, 1.0);

pub(super) fn diagram(aligned: &Aligned, folding: &Folding, account: &Account) -> Diagram {
    let merged = &aligned.merged;
    let boxes = folding.boxes(merged);
    let cut = folding.cut_vertices(merged);
    let mut nodes = Vec::new();
    for &place in &boxes {
        let mut node = Node::new(account.labels[&place].clone());
        match place {
            Place::Shown(vertex) => {
                node.fill = fill(&merged.vertices[vertex]);
                node.is_cut = cut.contains(&vertex) || merged.vertices[vertex].is_put_off;
            }
            Place::Tail => node.fill = REPEATING,
            Place::Below(_) | Place::Rest => node.fill = FOLDED,
        }
        nodes.push(node);
    }

    let numbers: BTreeMap<Place, usize> = boxes.into_iter().zip(0..).collect();
    let numbered = |ends: [Place; 2]| ends.map(|end| numbers[&end]);
    let mut arcs = Vec::new();
    for &number in &folding.drawn {
        let it = &merged.moves[number];
        let item = match it.fate {
            _ if it.price.is_some() => Some(Item::Move(number)),
            Fate::Removed => Some(Item::Tail(0)),
            Fate::Added => Some(Item::Tail(1)),
            Fate::Kept | Fate::Reweighed => None,
        };
        arcs.push(Arc {
            note: match says_next(it) {
                true => Some(next_note(it.fate)),
                false => account.note(Item::Move(number)),
            },
            edit: item.and_then(|item| account.step_of(item)),
            ..Arc::new(numbered(folding.ends(it.course)), pen(it))
        });
    }
    for &ends in &folding.lines {
        arcs.push(Arc {
            note: account.note(Item::Fold(ends[1])),
            edit: account.step_of(Item::Fold(ends[1])),
            ..Arc::new(numbered(ends), LINE)
        });
    }
    Diagram {
        nodes,
        arcs,
        has_arrows: true,
        ..Diagram::default()
    }
}

fn fill(vertex: &Vertex) -> Colour {
    if vertex.repeats {
        REPEATING
    } else if vertex.members.contains(&None) {
        PALE
    } else {
        WHITE
    }
}

fn pen(it: &Move) -> Pen {
    let width = match it.fate {
        Fate::Kept | Fate::Reweighed => THIN,
        Fate::Removed | Fate::Added => THICK,
    };
    match it.player {
        Some(player) => Pen::of(player, width),
        None => Pen::new(GREEN, width),
    }
}

/// Whether an edge says that it goes to the next repeat. Any loop does, and so need not say so.
fn says_next(it: &Move) -> bool {
    it.course.is_to_next && it.course.tail != it.course.head
}

/// The note on such an edge. It has the sign of its `fate`, and its cost is in that of its tail.
fn next_note(fate: Fate) -> Label {
    match fate {
        Fate::Removed => Label::formula("−next", r"-\mbox{next}"),
        Fate::Added => Label::formula("+next", r"+\mbox{next}"),
        Fate::Kept | Fate::Reweighed => "next".into(),
    }
}

/// The vertices that have boxes of their own.
fn shown<'a>(merged: &'a Merged, folding: &'a Folding) -> impl Iterator<Item = &'a Vertex> {
    let placed = merged.vertices.iter().zip(&folding.places);
    placed.filter_map(|(vertex, place)| matches!(place, Place::Shown(_)).then_some(vertex))
}

/// The picture with a sentence in its key for each kind of mark that a reader could guess.
pub(super) fn with_key(picture: Picture, aligned: &Aligned, folding: &Folding) -> Picture {
    let merged = &aligned.merged;
    let moves = || folding.drawn.iter().map(|&it| &merged.moves[it]);
    picture.keyed([
        (
            true,
            "A box with an arrow in it pairs a follower of G with a follower of H. A value that \
             is paired with itself is written once.",
        ),
        (
            shown(merged, folding).any(|it| fill(it) == PALE),
            "A grey box has no partner, and has a dot in its place.",
        ),
        (moves().any(|it| it.player.is_some()), MOVES),
        (
            moves().any(|it| it.fate == Fate::Kept),
            "Thin edges are kept.",
        ),
        (
            folding.folds.keys().any(|&place| place != Place::Rest),
            "A box such as “A: 9 kept” is a folded part. It has the number of its vertices, and \
             says so if they are all kept, removed or added.",
        ),
        (
            !folding.lines.is_empty(),
            "A grey arrow stands for one or more moves that are not drawn one by one.",
        ),
    ])
}

/// The picture with a sentence beneath it, and in its key, for each other kind of mark.
pub(super) fn with_remarks(picture: Picture, aligned: &Aligned, folding: &Folding) -> Picture {
    let merged = &aligned.merged;
    let moves = || folding.drawn.iter().map(|&it| &merged.moves[it]);
    let has_fate = |fate| moves().any(|it| it.fate == fate);
    let mut folds = folding.folds.iter();
    let has_sums = folds.any(|(&place, fold)| place != Place::Rest && !fold.edits.is_empty());
    let has_put_off = shown(merged, folding).any(|it| it.is_put_off);
    let remarks = [
        (
            has_sums,
            "A blue box is folded, and its edits are summed up.",
        ),
        (
            has_fate(Fate::Removed) || has_fate(Fate::Added),
            "Thick edges are removed (−) or added (+) at that cost.",
        ),
        (
            has_fate(Fate::Reweighed),
            "A thin edge with a cost is kept, at another weight.",
        ),
        (
            moves().any(|it| it.player.is_none()),
            "A green edge is a move for each player.",
        ),
        (
            merged.vertices.iter().any(|it| it.repeats),
            "A yellow box repeats for ever, round its cycle.",
        ),
        (
            moves().any(says_next),
            "An edge marked “next” leads into the next repeat.",
        ),
        (
            has_put_off || !folding.cut_vertices(merged).is_empty(),
            DASHED,
        ),
    ];
    let sentences = remarks.into_iter().filter(|&(applies, _)| applies);
    let sentences = sentences.map(|(_, sentence)| words(sentence)).collect();
    picture.keyed(remarks).with_sentences(sentences)
}
