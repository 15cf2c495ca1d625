//! Two games as one graph, with the edges that are kept, removed and added.
//!
//! An alignment pairs some vertices of the first graph with some of the second, and `merged` makes
//! each pair one vertex. `folding` chooses what to draw of that, and `account` shares the cost out
//! among what is drawn and what is folded. `graph` and `page` then make the marks. This file finds
//! the most that can be read on a page.

mod account;
mod costs;
mod folding;
mod graph;
mod merged;
mod naming;
mod page;
#[cfg(test)]
mod tests;

use upstar_distance::{Evidence, Fraction, Interval, Measure, Part, PeriodicPair};

use self::account::Account;
use self::folding::Folding;
use self::merged::Merged;
use self::naming::Naming;
use super::captions::TEXT_WIDTH;
use crate::picture::{Diagram, Picture, Point};

/// The room for the picture, in points. It leaves a few lines of a usual page for a caption.
const ROOM: Point = [TEXT_WIDTH, 525.0];
/// An alignment of at most this many vertices is not folded, if it has room.
const FEW_VERTICES: usize = 9;
/// The numbers of edits that are tried in turn, until the graph has room.
const EDIT_COUNTS: [usize; 13] = [32, 24, 20, 16, 14, 12, 10, 8, 6, 5, 4, 3, 2];
/// The block of the tails is folded if it has more vertices than this.
const SMALL_BLOCK: usize = 6;

const MOST_EDITS: usize = 600;
const MOST_VERTICES: usize = 1200;
const MOST_EDGES: usize = 10_000;
const TOO_LARGE: &str = "the alignment passes the limit of 1,200 vertices and 10,000 edges for a \
    picture with nothing folded; --edits draws a part of it";

/// How much of an alignment is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Detail {
    /// As many of the costliest edits as can be read on a page. The rest is folded.
    #[default]
    Readable,
    /// This many of the costliest edits, up to 600, and one more where an edge stands for a move
    /// of each player. The rest is folded.
    Edits(usize),
    /// Every vertex and every move.
    Whole,
}

/// The endless tail of a loopy game's unfolding.
struct Tail {
    /// What its edits cost, in all the repeats together.
    cost: Fraction,
    period: u32,
    /// Whether the other tail has some of its moves.
    is_partly_kept: bool,
}

impl Tail {
    fn of(pair: &PeriodicPair, side: usize) -> Option<Tail> {
        let unfolding = &pair.unfoldings()[side];
        (!unfolding.vertices(Part::Block).is_empty()).then(|| Tail {
            cost: pair.tail_cost(side),
            period: unfolding.period(),
            is_partly_kept: !pair.kept_in_tail(side).is_zero(),
        })
    }
}

/// An alignment, with all that its picture needs.
struct Aligned<'a> {
    measure: Measure,
    distance: &'a Interval,
    merged: Merged,
    namings: [Naming<'a>; 2],
    tails: [Option<Tail>; 2],
}

impl<'a> Aligned<'a> {
    fn of(measure: Measure, distance: &'a Interval, evidence: &'a Evidence) -> Option<Aligned<'a>> {
        match evidence {
            Evidence::Aligned(found) => Some(Aligned {
                measure,
                distance,
                merged: Merged::of_short(found),
                namings: [0, 1].map(|side| Naming::of_graph(side, found.graphs()[side])),
                tails: [None, None],
            }),
            Evidence::Unfolded(found) => {
                let pair = &found.witness;
                Some(Aligned {
                    measure,
                    distance,
                    merged: Merged::of_unfolded(pair),
                    namings: [0, 1]
                        .map(|side| Naming::of_unfolding(side, &pair.unfoldings()[side])),
                    tails: [0, 1].map(|side| Tail::of(pair, side)),
                })
            }
            _ => None,
        }
    }

    /// Whether it passes the limits for a picture with nothing folded.
    fn is_too_large(&self) -> bool {
        self.merged.vertices.len() > MOST_VERTICES || self.merged.moves.len() > MOST_EDGES
    }

    fn has_small_block(&self) -> bool {
        let block = self.merged.vertices.iter().filter(|vertex| vertex.repeats);
        block.count() <= SMALL_BLOCK
    }

    /// The first of `edits` that make up `count` of them.
    fn first<'e>(&self, edits: &'e [usize], count: usize) -> &'e [usize] {
        let mut taken = 0;
        let is_needed = |&&edit: &&usize| {
            let is_short = taken < count;
            taken += self.merged.moves[edit].count();
            is_short
        };
        &edits[..edits.iter().take_while(is_needed).count()]
    }

    /// The picture that has what `folding` draws of `edits`, which are all that there are.
    fn picture(&self, folding: &Folding, edits: &[usize]) -> Picture {
        let mut picture = page::draw(self, folding);
        if let Some(notice) = self.notice(folding, edits) {
            picture = picture.with_notice(notice);
        }
        picture.with_sentences(page::distance_sentences(self.measure, self.distance))
    }

    /// The picture with the first `count` of `edits`, which go from the costliest down.
    fn with_edits(&self, edits: &[usize], count: usize) -> Picture {
        let chosen = self.first(edits, count);
        let folding = Folding::around(&self.merged, chosen, self.has_small_block());
        self.picture(&folding, edits)
    }

    /// The picture with the most of `edits` that has room on a page.
    fn readable(&self, edits: &[usize]) -> Picture {
        let is_small = self.merged.vertices.len() <= FEW_VERTICES;
        let whole = is_small.then(|| self.picture(&Folding::whole(&self.merged), edits));
        let mut counts = Vec::from(EDIT_COUNTS);
        counts.dedup_by_key(|&mut count| self.first(edits, count).len());
        let folded = counts.iter().map(|&it| self.with_edits(edits, it));
        let has_room = |picture: &Picture| (0..2).all(|axis| picture.size[axis] <= ROOM[axis]);
        // If a small block leaves no room for the edits, it is folded as a large one is.
        let without_block = counts
            .iter()
            .filter(|_| self.has_small_block())
            .map(|&count| {
                let folding = Folding::around(&self.merged, self.first(edits, count), false);
                self.picture(&folding, edits)
            });
        let mut pictures = whole.into_iter().chain(folded).chain(without_block);
        let found = pictures.find(has_room);
        found.unwrap_or_else(|| {
            let least = Folding::around(&self.merged, self.first(edits, 1), false);
            self.picture(&least, edits)
        })
    }

    /// The diagram with nothing folded, for DOT, unless that passes the limits.
    fn whole_diagram(&self) -> Option<Diagram> {
        if self.is_too_large() {
            return None;
        }
        let folding = Folding::whole(&self.merged);
        Some(graph::diagram(
            self,
            &folding,
            &Account::new(self, &folding),
        ))
    }

    /// What `folding` leaves out of `edits`, and how to see more, unless it draws them all.
    fn notice(&self, folding: &Folding, edits: &[usize]) -> Option<String> {
        let mut drawn = edits.to_vec();
        drawn.retain(|edit| folding.drawn.contains(edit));
        let [drawn, all] = [&drawn[..], edits].map(|edits| self.merged.count(edits));
        let more = match (2 * drawn).clamp(EDIT_COUNTS[0], MOST_EDITS) {
            _ if drawn >= MOST_EDITS && self.is_too_large() => "That is the limit.".to_owned(),
            _ if drawn >= MOST_EDITS => "--whole draws them all.".to_owned(),
            count if count >= all => format!("--edits {all} draws them all."),
            count => format!("--edits {count} draws more."),
        };
        let part = match drawn {
            0 => "No edit is drawn".to_owned(),
            1 => format!("Only the costliest of {all} edits is drawn"),
            _ => format!("Only the {drawn} costliest of {all} edits are drawn"),
        };
        (drawn < all).then(|| format!("{part}. {more}"))
    }
}

impl Picture {
    /// The alignment behind a distance under wd or wd-l1, folded so that it can be read on a page.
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
        Picture::of_alignment_in_detail(measure, distance, evidence, Detail::Readable)
    }

    /// As [`Picture::of_alignment`], with as much `detail` as is asked for.
    pub fn of_alignment_in_detail(
        measure: Measure,
        distance: &Interval,
        evidence: &Evidence,
        detail: Detail,
    ) -> Result<Picture, &'static str> {
        let aligned = Aligned::of(measure, distance, evidence);
        let aligned = aligned.ok_or("an alignment is drawn for wd and wd-l1")?;
        let merged = &aligned.merged;
        let edits = merged.edits_by_cost();
        let picture = match detail {
            Detail::Readable => Picture {
                whole_diagram: aligned.whole_diagram(),
                ..aligned.readable(&edits)
            },
            Detail::Edits(count) => aligned.with_edits(&edits, count.min(MOST_EDITS)),
            Detail::Whole => {
                if aligned.is_too_large() {
                    return Err(TOO_LARGE);
                }
                aligned.picture(&Folding::whole(merged), &edits)
            }
        };
        let title = match distance.exact() {
            Some(exact) => format!("{measure} = {exact}"),
            None => format!(
                "{measure} is at least {} and at most {}",
                distance.lower, distance.upper
            ),
        };
        let [g, h] = aligned.namings.each_ref().map(Naming::game);
        Ok(picture
            .finished(title)
            .headed(format!("{g} aligned with {h}, under {measure}")))
    }
}
