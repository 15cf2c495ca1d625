//! wd-live: Definition 3.1 to the letter, with each edit priced in the graph as it then stands.
//!
//! docs/live.md proves the bounds.

mod alignments;
mod cut;
mod schedule;
mod search;
mod union;

use upstar_values::{Budget, Dyadic, Player, budget};

use crate::alignment::Alignment;
use crate::graph::{are_huge, edge_count};
use crate::{Distance, EditKind, Graph, Metric};
use union::{Move, Union};

/// A vertex during an edit sequence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Place {
    /// A vertex of the first graph (0), or one of the second (1) that has no partner.
    Of(usize, u32),
    /// One that is in neither graph.
    Temporary(u32),
}

/// One edit, at its live price.
#[derive(Clone, Debug)]
pub struct LiveEdit {
    /// Whether the edge is removed or added.
    pub kind: EditKind,
    /// The edge's colour.
    pub player: Player,
    /// Its tail and its head.
    pub ends: [Place; 2],
    /// (1/2)^depth of the tail at that moment.
    pub cost: Dyadic,
}

/// Proved bounds on wd-live, and an edit sequence that costs the upper one.
pub struct LiveDistance<'a> {
    /// The two graphs.
    pub graphs: [&'a Graph; 2],
    /// No sequence costs less.
    pub lower: Dyadic,
    /// What `edits` cost.
    pub upper: Dyadic,
    /// The edits, in order.
    pub edits: Vec<LiveEdit>,
    alignment: Alignment,
}

impl<'a> LiveDistance<'a> {
    /// Works on both bounds until they meet, nothing more can be proved, or `budget` runs out.
    pub fn between(g: &'a Graph, h: &'a Graph, budget: &Budget) -> LiveDistance<'a> {
        LiveBounds::between(g, h, budget).listed()
    }

    /// The source is always at depth 0, so each edge too many or too few there costs 1.
    pub(crate) fn quick_bound([g, h]: [&Graph; 2]) -> Dyadic {
        let surplus = |player| {
            g.out_edges(0, player)
                .len()
                .abs_diff(h.out_edges(0, player).len())
        };
        Dyadic::new(surplus(Player::Left) + surplus(Player::Right), 0)
    }

    /// The vertices of the first graph that end as vertices of the second.
    pub fn alignment(&self) -> impl Iterator<Item = (u32, u32)> {
        self.alignment.pairs()
    }
}

/// Proved bounds on wd-live, before the edits of wd's witness are listed. There may be millions.
pub(crate) struct LiveBounds<'a> {
    pub lower: Dyadic,
    pub upper: Dyadic,
    /// The distance under wd, whose witness replays at the same prices.
    pub wd: Distance<'a>,
    /// The sequence that costs `upper`, if it is cheaper than the witness of wd.
    cheaper: Option<Sequence>,
}

/// An edit sequence, and the alignment in which it ends.
struct Sequence {
    edits: Vec<LiveEdit>,
    alignment: Alignment,
}

impl<'a> LiveBounds<'a> {
    /// Works on both bounds until they meet, nothing more can be proved, or `budget` runs out.
    pub fn between(g: &'a Graph, h: &'a Graph, budget: &Budget) -> LiveBounds<'a> {
        let graphs = [g, h];
        let wd = Distance::between(g, h, Metric::Wd, &budget.part(0.25));
        let mut bounds = LiveBounds {
            lower: LiveDistance::quick_bound(graphs),
            upper: wd.upper().clone(),
            wd,
            cheaper: None,
        };
        if bounds.lower == bounds.upper || (are_huge(graphs) && budget.expired().is_some()) {
            return bounds;
        }
        // Each stage keeps what it has proved when its time runs out.
        let mut pruned = Alignment::new(graphs);
        _ = budget
            .part(0.5)
            .run(|| cut::raise(graphs, &bounds.upper, &mut bounds.lower, &mut pruned));
        _ = budget.run(|| {
            for alignment in [pruned, bounds.wd.pairing().clone()] {
                let union = Union::new(graphs, alignment);
                schedule::candidates(&union, |moves| bounds.offer(&union, moves));
            }
            search::close(&mut bounds);
        });
        bounds
    }

    /// Takes `moves` as the witness if they cost less.
    fn offer(&mut self, union: &Union, moves: &[Move]) {
        if self.lower < self.upper
            && let Some((edits, cost)) = union.replay(moves, &self.upper)
        {
            let alignment = union.alignment.clone();
            self.cheaper = Some(Sequence { edits, alignment });
            self.upper = cost;
        }
    }

    /// Whether `budget` has the time and the memory for [`LiveBounds::listed`].
    pub fn can_be_listed(&self, budget: &Budget) -> bool {
        let graphs = self.wd.graphs();
        if self.cheaper.is_some() || !are_huge(graphs) {
            return true;
        }
        let memory = budget.memory_left().min(budget::current().memory_left());
        budget.expired().is_none() && edge_count(graphs) * size_of::<LiveEdit>() < memory
    }

    /// The same bounds, with every edit of the witness.
    pub fn listed(self) -> LiveDistance<'a> {
        let sequence = self.cheaper.unwrap_or_else(|| Sequence::of(&self.wd));
        LiveDistance {
            graphs: self.wd.graphs(),
            lower: self.lower,
            upper: self.upper,
            edits: sequence.edits,
            alignment: sequence.alignment,
        }
    }
}

impl Sequence {
    /// The witness of wd, whose edits have the same prices when they are made one by one.
    fn of(wd: &Distance) -> Sequence {
        let union = Union::new(wd.graphs(), wd.pairing().clone());
        let mut edits = Vec::new();
        for edit in wd.edits() {
            if edits.len() == edits.capacity() {
                budget::reserve(size_of_val(&edits[..]));
            }
            let side = usize::from(edit.kind == EditKind::Add);
            let ends = [edit.edge.tail, edit.edge.head];
            edits.push(LiveEdit {
                kind: edit.kind,
                player: edit.edge.player,
                ends: ends.map(|end| union.place(union.number(side, end))),
                cost: edit.cost,
            });
        }
        Sequence {
            edits,
            alignment: union.alignment,
        }
    }
}
