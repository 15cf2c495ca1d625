//! Choosing what to draw of an alignment, and folding the rest into a few boxes.
//!
//! The source and the ends of the chosen edits are shown. Each other vertex goes into the *fold*
//! below the last shown vertex on a shortest path to it. A fold is drawn if it leads on to
//! something that is drawn, or is among the largest, and what is left is only counted. So every
//! edit is drawn, or is in one fold, or is in the rest.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use upstar_values::budget;

use super::merged::{Course, Fate, Merged, SOURCE};

/// At most this many folds that lead to nothing are drawn.
const LAST_FOLDS: usize = 3;
/// With more kept moves than this for each shown vertex, only those of shortest paths are drawn.
const KEPT_FOR_VERTEX: usize = 2;

/// Where a vertex of the alignment is in the picture.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Place {
    /// It has a box of its own. The number is its own.
    Shown(usize),
    /// It is in the fold below this vertex.
    Below(usize),
    /// It is in the box that stands for the whole block of the tails.
    Tail,
    /// It is only counted.
    Rest,
}

/// Some vertices and edits that are not drawn one by one.
#[derive(Default)]
pub(super) struct Fold {
    pub vertices: Vec<usize>,
    pub edits: Vec<usize>,
}

impl Fold {
    /// What becomes of all its vertices and moves, if that is one thing.
    pub fn fate(&self, merged: &Merged) -> Option<Fate> {
        let all_are_in = |graphs: [bool; 2]| {
            let mut members = self.vertices.iter().map(|&it| merged.vertices[it].members);
            members.all(|members| members.map(|it| it.is_some()) == graphs)
        };
        if all_are_in([true, false]) {
            Some(Fate::Removed)
        } else if all_are_in([false, true]) {
            Some(Fate::Added)
        } else if all_are_in([true, true]) && self.edits.is_empty() {
            Some(Fate::Kept)
        } else {
            None
        }
    }
}

pub(super) struct Folding {
    /// The place of each vertex.
    pub places: Vec<Place>,
    /// What is in each place but the shown ones.
    pub folds: BTreeMap<Place, Fold>,
    /// The moves that are drawn one by one.
    pub drawn: BTreeSet<usize>,
    /// The tail and the head of each line that stands for one or more other moves.
    pub lines: BTreeSet<[Place; 2]>,
}

impl Folding {
    /// Everything is drawn.
    pub fn whole(merged: &Merged) -> Folding {
        Folding {
            places: (0..merged.vertices.len()).map(Place::Shown).collect(),
            folds: BTreeMap::new(),
            drawn: (0..merged.moves.len()).collect(),
            lines: BTreeSet::new(),
        }
    }

    /// Draws `edits` one by one, and the block of the tails too if `shows_block`.
    pub fn around(merged: &Merged, edits: &[usize], shows_block: bool) -> Folding {
        let mut folding = Folding {
            places: places(merged, edits, shows_block),
            folds: BTreeMap::new(),
            drawn: edits.iter().copied().collect(),
            lines: BTreeSet::new(),
        };
        folding.fill_folds(merged);
        folding.thin_folds(merged);
        folding.fill_folds(merged);
        folding.draw_free_moves(merged);
        folding.draw_lines(merged);
        folding
    }

    pub fn ends(&self, course: Course) -> [Place; 2] {
        [self.places[course.tail], self.places[course.head]]
    }

    /// The places that have boxes, from the source on.
    pub fn boxes(&self, merged: &Merged) -> Vec<Place> {
        let heads = merged.tree.iter().map(|&it| merged.moves[it].course.head);
        let mut seen = BTreeSet::from([Place::Rest]);
        let places = [SOURCE].into_iter().chain(heads).map(|it| self.places[it]);
        places.filter(|&place| seen.insert(place)).collect()
    }

    /// The shown vertices that have a move for which nothing is drawn.
    pub fn cut_vertices(&self, merged: &Merged) -> BTreeSet<usize> {
        let mut cut = BTreeSet::new();
        for (number, it) in merged.moves.iter().enumerate() {
            let ends = self.ends(it.course);
            if let Place::Shown(tail) = ends[0]
                && !self.drawn.contains(&number)
                && !self.lines.contains(&ends)
            {
                cut.insert(tail);
            }
        }
        cut
    }

    /// An edit that is not drawn goes with the fold of its tail, or else with that of its head.
    fn fill_folds(&mut self, merged: &Merged) {
        self.folds.clear();
        for (vertex, &place) in self.places.iter().enumerate() {
            if !matches!(place, Place::Shown(_)) {
                self.folds.entry(place).or_default().vertices.push(vertex);
            }
        }
        for (number, it) in merged.moves.iter().enumerate() {
            budget::tick();
            if it.price.is_some() && !self.drawn.contains(&number) {
                let place = match self.ends(it.course) {
                    [fold @ Place::Below(_), _] | [Place::Shown(_), fold @ Place::Below(_)] => fold,
                    _ => Place::Rest,
                };
                self.folds.entry(place).or_default().edits.push(number);
            }
        }
    }

    /// Moves the smallest folds that lead to nothing into the rest. A fold that is just one vertex
    /// would save no room, so that vertex is shown.
    fn thin_folds(&mut self, merged: &Merged) {
        let tree = merged.tree.iter();
        let crossings = tree.map(|&it| self.ends(merged.moves[it].course));
        let leading: BTreeSet<Place> = crossings
            .filter(|[from, to]| from != to)
            .map(|[from, _]| from)
            .collect();
        let folds = self.folds.iter();
        let folds = folds.filter(|(place, _)| matches!(place, Place::Below(_)));
        let (mut staying, mut last): (Vec<_>, Vec<_>) =
            folds.partition(|(place, _)| leading.contains(place));
        last.sort_by_key(|(_, fold)| Reverse(fold.vertices.len()));
        // Where edits are left out, the room goes to them and not to small folds.
        let hidden: usize = self.folds.values().map(|fold| fold.vertices.len()).sum();
        let is_cut = self.folds.values().any(|fold| !fold.edits.is_empty());
        let is_small = |fold: &Fold| fold.vertices.len() < 2.max(hidden / LAST_FOLDS);
        let mut dropped: Vec<_> = last
            .extract_if(.., |(_, it)| is_cut && is_small(it))
            .collect();
        dropped.extend(last.drain(LAST_FOLDS.min(last.len())..));
        for (_, fold) in dropped {
            for &vertex in &fold.vertices {
                self.places[vertex] = Place::Rest;
            }
        }
        staying.extend(last);
        for (_, fold) in staying {
            if let ([only], []) = (&fold.vertices[..], &fold.edits[..]) {
                self.places[*only] = Place::Shown(*only);
            }
        }
    }

    /// Draws the moves between shown vertices that have no price of their own.
    fn draw_free_moves(&mut self, merged: &Merged) {
        let is_shown = |place: &Place| matches!(place, Place::Shown(_));
        let is_free = |number: usize| {
            let it = &merged.moves[number];
            it.price.is_none() && self.ends(it.course).iter().all(is_shown)
        };
        let repeats = |&number: &usize| merged.vertices[merged.moves[number].course.tail].repeats;
        let free = (0..merged.moves.len()).filter(|&number| is_free(number));
        let (in_block, mut kept): (Vec<usize>, Vec<usize>) = free.partition(repeats);
        if kept.len() > KEPT_FOR_VERTEX * self.places.iter().filter(|it| is_shown(it)).count() {
            kept = merged.tree.clone();
            kept.retain(|&number| is_free(number));
        }
        self.drawn.extend(in_block.into_iter().chain(kept));
    }

    /// Draws a line for each move of a shortest path that joins two boxes and is not drawn itself.
    /// A vertex that a drawn move reaches needs none from another vertex.
    fn draw_lines(&mut self, merged: &Merged) {
        let drawn = self
            .drawn
            .iter()
            .map(|&it| self.ends(merged.moves[it].course));
        let reached: BTreeSet<Place> = drawn
            .filter(|[from, to]| from != to)
            .map(|[_, to]| to)
            .collect();
        for &number in &merged.tree {
            let [from, to] = self.ends(merged.moves[number].course);
            let is_needless = matches!(from, Place::Shown(_)) && reached.contains(&to);
            if from != to && to != Place::Rest && !is_needless {
                self.lines.insert([from, to]);
            }
        }
        if self.folds.contains_key(&Place::Tail) {
            self.lines.insert([Place::Tail; 2]);
        }
    }
}

/// The place of each vertex, before any fold is given up.
fn places(merged: &Merged, edits: &[usize], shows_block: bool) -> Vec<Place> {
    let mut places = vec![Place::Rest; merged.vertices.len()];
    places[SOURCE] = Place::Shown(SOURCE);
    let edits = edits.iter().map(|&edit| &merged.moves[edit]);
    let in_block = merged.moves.iter();
    let in_block = in_block.filter(|it| shows_block && merged.vertices[it.course.tail].repeats);
    for it in edits.chain(in_block) {
        for end in [it.course.tail, it.course.head] {
            places[end] = Place::Shown(end);
        }
    }
    // The folds that follow a folded block hang from the first of its vertices.
    let mut first_of_block = None;
    for &number in &merged.tree {
        budget::tick();
        let Course { tail, head, .. } = merged.moves[number].course;
        if merged.vertices[head].repeats {
            first_of_block.get_or_insert(head);
            places[head] = match shows_block {
                true => Place::Shown(head),
                false => Place::Tail,
            };
        } else if places[head] == Place::Rest {
            places[head] = match places[tail] {
                Place::Shown(_) => Place::Below(tail),
                Place::Tail => Place::Below(first_of_block.unwrap_or(tail)),
                fold => fold,
            };
        }
    }
    places
}
