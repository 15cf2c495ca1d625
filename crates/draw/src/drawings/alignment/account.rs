//! The account of an alignment: a step for each edit that is drawn, and for each fold, rest and
//! tail that costs something. The steps share out all the edits, so they add up to its cost.

use std::collections::BTreeMap;

use upstar_distance::Fraction;

use super::costs::cost_label;
use super::folding::{Fold, Folding, Place};
use super::merged::{Fate, Merged, Move};
use super::{Aligned, naming};
use crate::drawings::captions::{counted, joined, words};
use crate::picture::{Label, Step};

/// These name the folds. G and H are the games.
const FOLD_LETTERS: &[u8] = b"ABCDEFJKMNPQSTUVWXYZ";

/// The cost of a fold goes beneath the graph if it has more letters than this.
const NOTE_LETTERS: usize = 10;

/// What a step pays for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Item {
    /// The edit of this move.
    Move(usize),
    /// The edits that are summed up in this place.
    Fold(Place),
    /// The endless tail of G (0) or of H (1).
    Tail(usize),
}

/// Where the cost of a step is written.
pub(super) enum Shown {
    /// It is the note on an edge, or on the arrow into a fold.
    OnEdge(Label),
    /// It is in these words, beneath the graph.
    Beneath(Vec<Label>),
}

pub(super) struct Entry {
    pub item: Item,
    text: String,
    cost: Fraction,
    pub shown: Shown,
}

pub(super) struct Account {
    /// The label of each box.
    pub labels: BTreeMap<Place, Label>,
    /// The tail of G is removed first, and that of H is added last. The edits that are drawn keep
    /// their order, and the sums follow them.
    pub entries: Vec<Entry>,
}

impl Account {
    pub fn new(aligned: &Aligned, folding: &Folding) -> Account {
        let merged = &aligned.merged;
        let boxes = folding.boxes(merged);
        let mut account = Account {
            labels: labels(aligned, folding, &boxes),
            entries: Vec::new(),
        };
        account.enter_tail(aligned, folding, 0);
        let drawn = folding.drawn.iter();
        let priced = drawn.filter_map(|&it| Some((merged.moves[it].price.as_ref()?.place, it)));
        for number in priced.collect::<BTreeMap<usize, usize>>().into_values() {
            account.enter_move(folding, number, &merged.moves[number]);
        }
        for place in boxes.into_iter().chain([Place::Rest]) {
            if let Some(fold) = folding.folds.get(&place)
                && !fold.edits.is_empty()
            {
                match place {
                    Place::Rest => account.enter_rest(merged, fold),
                    _ => account.enter_fold(merged, place, fold),
                }
            }
        }
        account.enter_tail(aligned, folding, 1);
        account
    }

    /// The number of the step that pays for `item`, if any does.
    pub fn step_of(&self, item: Item) -> Option<usize> {
        self.entries.iter().position(|entry| entry.item == item)
    }

    /// The note on the edge that shows `item`, if its cost is written there.
    pub fn note(&self, item: Item) -> Option<Label> {
        match &self.entries[self.step_of(item)?].shown {
            Shown::OnEdge(note) => Some(note.clone()),
            Shown::Beneath(_) => None,
        }
    }

    pub fn steps(&self) -> Vec<Step> {
        let mut total = Fraction::default();
        let mut steps = Vec::new();
        for entry in &self.entries {
            total = total + entry.cost.clone();
            steps.push(Step {
                text: entry.text.clone(),
                cost: entry.cost.to_string(),
                total: total.to_string(),
            });
        }
        steps
    }

    fn quoted(&self, place: Place) -> String {
        format!("“{}”", self.labels[&place].text)
    }

    fn enter_move(&mut self, folding: &Folding, number: usize, edit: &Move) {
        let moves = match edit.player {
            Some(player) => format!("{player}'s move"),
            None => "both players' moves".to_owned(),
        };
        let verb = match edit.fate {
            Fate::Removed => "Remove",
            Fate::Added => "Add",
            Fate::Kept | Fate::Reweighed => "Change the weight of",
        };
        let [tail, head] = folding.ends(edit.course).map(|end| self.quoted(end));
        let cost = Fraction::from(&edit.cost());
        self.entries.push(Entry {
            item: Item::Move(number),
            text: format!("{verb} {moves} from {tail} to {head}."),
            shown: Shown::OnEdge(signed(Some(edit.fate), &cost)),
            cost,
        });
    }

    fn enter_fold(&mut self, merged: &Merged, place: Place, fold: &Fold) {
        let count = merged.count(&fold.edits);
        let cost = Fraction::from(&merged.cost(&fold.edits));
        let fate = fold.fate(merged);
        let deed = match fate {
            Some(Fate::Removed) => format!("Remove {}", counted(count, "move", "moves")),
            Some(Fate::Added) => format!("Add {}", counted(count, "move", "moves")),
            _ => format!("Make {}", counted(count, "edit", "edits")),
        };
        let name = self.quoted(place);
        let note = signed(fate, &cost);
        let shown = if note.text.chars().count() <= NOTE_LETTERS {
            Shown::OnEdge(note)
        } else {
            let letter = self.labels[&place].text.split(':').next().unwrap_or("");
            priced(&format!("The edits in {letter} cost"), &cost)
        };
        self.entries.push(Entry {
            item: Item::Fold(place),
            text: format!("{deed} in the folded part {name}."),
            cost,
            shown,
        });
    }

    fn enter_rest(&mut self, merged: &Merged, rest: &Fold) {
        let count = merged.count(&rest.edits);
        let edits = counted(count, "edit", "edits");
        let others = counted(count, "other edit", "other edits");
        let cost = Fraction::from(&merged.cost(&rest.edits));
        let line = match rest.vertices.len() {
            0 => format!("Not drawn: {edits}, costing"),
            size => {
                let vertices = counted(size, "vertex", "vertices");
                format!("Not drawn: {vertices}; {edits}, costing")
            }
        };
        self.entries.push(Entry {
            item: Item::Fold(Place::Rest),
            text: format!("Make {others}, which the picture only sums up."),
            shown: priced(&line, &cost),
            cost,
        });
    }

    fn enter_tail(&mut self, aligned: &Aligned, folding: &Folding, side: usize) {
        let Some(tail) = &aligned.tails[side] else {
            return;
        };
        let vertices = aligned.merged.vertices.iter().zip(&folding.places);
        let block = vertices.filter(|(vertex, _)| vertex.repeats && vertex.members[side].is_some());
        let mut boxes: Vec<String> = block.map(|(_, &place)| self.quoted(place)).collect();
        boxes.dedup();
        let verb = match boxes.len() {
            1 => "repeats",
            _ => "repeat",
        };
        let [deed, doing] = match (tail.is_partly_kept, side) {
            _ if tail.cost.is_zero() => ["Keep", "Keeping"],
            (true, _) => ["Edit", "Editing"],
            (false, 0) => ["Remove", "Removing"],
            (false, _) => ["Add", "Adding"],
        };
        let name = format!("the endless tail of {}", aligned.namings[side].capital());
        let period = counted(tail.period as usize, "move", "moves");
        self.entries.push(Entry {
            item: Item::Tail(side),
            text: format!(
                "{deed} {name}, in which {} {verb} for ever, each time {period} further down.",
                boxes.join(", ")
            ),
            cost: tail.cost.clone(),
            shown: priced(&format!("{doing} {name} costs"), &tail.cost),
        });
    }
}

/// A cost after the sign of its `fate`. That of edits of several kinds is the sign of a sum.
fn signed(fate: Option<Fate>, cost: &Fraction) -> Label {
    let sign = match fate {
        Some(Fate::Added) => Label::formula("+", "+"),
        Some(Fate::Removed) => Label::formula("−", "-"),
        Some(Fate::Kept | Fate::Reweighed) => Label::formula("Δ", "\\Delta\\,"),
        None => Label::formula("Σ", "\\Sigma\\,"),
    };
    joined(&[sign, cost_label(cost)], "", "")
}

/// A sentence beneath the graph that ends in a cost.
fn priced(start: &str, cost: &Fraction) -> Shown {
    let mut sentence = words(start);
    sentence.push(joined(&[cost_label(cost), ".".into()], "", ""));
    Shown::Beneath(sentence)
}

/// A fold has a letter, the number of its vertices, and what becomes of them.
fn labels(aligned: &Aligned, folding: &Folding, boxes: &[Place]) -> BTreeMap<Place, Label> {
    let merged = &aligned.merged;
    let mut labels = BTreeMap::new();
    let mut earlier_folds = 0;
    for &place in boxes {
        if let Place::Shown(vertex) = place {
            let label = naming::label(&aligned.namings, &merged.vertices[vertex]);
            labels.insert(place, label);
            continue;
        }
        let fold = &folding.folds[&place];
        let fate = match fold.fate(merged) {
            _ if place == Place::Tail => "repeating",
            Some(Fate::Kept) => "kept",
            Some(Fate::Removed) => "removed",
            Some(Fate::Added) => "added",
            _ => "more",
        };
        let letter = char::from(FOLD_LETTERS[earlier_folds % FOLD_LETTERS.len()]);
        let name = match earlier_folds / FOLD_LETTERS.len() {
            0 => letter.to_string(),
            round => format!("{letter}{round}"),
        };
        earlier_folds += 1;
        let size = fold.vertices.len();
        labels.insert(place, format!("{name}: {size} {fate}").into());
    }
    labels
}
