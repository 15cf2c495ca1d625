//! wd-live: Definition 3.1 to the letter, with each edit priced in the graph as it then stands.
//!
//! docs/live.md proves the bounds.

mod alignments;
mod cut;
mod schedule;
mod search;
mod union;

use upstar_values::{Budget, Dyadic, Player};

use crate::alignment::Alignment;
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
        let graphs = [g, h];
        let mut distance =
            LiveDistance::of(&Distance::between(g, h, Metric::Wd, &budget.part(0.25)));
        if distance.lower == distance.upper {
            return distance;
        }
        // Each stage keeps what it has proved when its time runs out.
        let by_wd = distance.alignment.clone();
        let mut pruned = Alignment::new(graphs);
        _ = budget
            .part(0.5)
            .run(|| cut::raise(graphs, &distance.upper, &mut distance.lower, &mut pruned));
        _ = budget.run(|| {
            for alignment in [pruned, by_wd] {
                let union = Union::new(graphs, alignment);
                schedule::candidates(&union, |moves| distance.offer(&union, moves));
            }
            search::close(&mut distance);
        });
        distance
    }

    /// The witness of wd replays at the same prices.
    fn of(distance: &Distance<'a>) -> LiveDistance<'a> {
        let graphs = distance.graphs();
        let mut alignment = Alignment::new(graphs);
        distance.alignment().for_each(|(u, v)| alignment.join(u, v));
        let union = Union::new(graphs, alignment);
        let edits = distance.edits().map(|edit| {
            let side = usize::from(edit.kind == EditKind::Add);
            let ends =
                [edit.edge.tail, edit.edge.head].map(|end| union.place(union.number(side, end)));
            LiveEdit {
                kind: edit.kind,
                player: edit.edge.player,
                ends,
                cost: edit.cost,
            }
        });
        let (lower, upper) = (LiveDistance::quick_bound(graphs), distance.upper().clone());
        LiveDistance {
            graphs,
            lower,
            upper,
            edits: edits.collect(),
            alignment: union.alignment,
        }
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

    /// Takes `moves` as the witness if they cost less.
    fn offer(&mut self, union: &Union, moves: &[Move]) {
        if self.lower < self.upper
            && let Some((edits, cost)) = union.replay(moves, &self.upper)
        {
            (self.edits, self.upper, self.alignment) = (edits, cost, union.alignment.clone());
        }
    }

    /// The vertices of the first graph that end as vertices of the second.
    pub fn alignment(&self) -> impl Iterator<Item = (u32, u32)> {
        self.alignment.pairs()
    }
}
