//! Two aligned graphs on one set of vertices, and the replay that checks a sequence of edits from
//! the one to the other.

use upstar_values::{Dyadic, budget};

use super::draft::Draft;
use super::edit::{LiveEdit, Place};
use crate::alignment::{Alignment, EditKind, NONE};
use crate::graph::{Edge, Graph, Side};

/// An edge to remove if it is there, and otherwise to add.
pub(super) type Move = Edge;

/// Edits that turn the first graph into the second.
pub(super) struct Sequence {
    pub edits: Vec<LiveEdit>,
    pub cost: Dyadic,
    /// This pairs the vertices of the first graph with those of the second that they end as.
    pub alignment: Alignment,
}

/// A numbering of the vertices of two graphs in which partners share a number. The first graph's
/// vertices keep their numbers. Then come the second's, and then temporary ones.
pub(super) struct Union<'a> {
    pub graphs: [&'a Graph; 2],
    pub alignment: Alignment,
}

impl<'a> Union<'a> {
    pub fn new(graphs: [&'a Graph; 2], alignment: Alignment) -> Union<'a> {
        Union { graphs, alignment }
    }

    /// The number of a vertex of the graph on `side`.
    pub fn number(&self, side: Side, vertex: u32) -> u32 {
        if side == Side::First {
            return vertex;
        }
        match self.alignment.partner(side, vertex) {
            NONE => self.first_of_second() + vertex,
            partner => partner,
        }
    }

    fn first_of_second(&self) -> u32 {
        self.graphs[Side::First].vertex_count() as u32
    }

    pub fn first_temporary(&self) -> u32 {
        self.first_of_second() + self.graphs[Side::Second].vertex_count() as u32
    }

    /// The vertex that has this number.
    fn place(&self, number: u32) -> Place {
        if number >= self.first_temporary() {
            Place::Temporary(number - self.first_temporary())
        } else if number >= self.first_of_second() {
            Place::Of(Side::Second as usize, number - self.first_of_second())
        } else {
            Place::Of(Side::First as usize, number)
        }
    }

    /// An edge of the graph on `side`, in the numbers of the union.
    pub fn renumbered(&self, side: Side, edge: Edge) -> Edge {
        Edge {
            tail: self.number(side, edge.tail),
            player: edge.player,
            head: self.number(side, edge.head),
        }
    }

    /// The edit of an edge that is given in the numbers of the union.
    pub fn live_edit(&self, kind: EditKind, edge: Edge, cost: Dyadic) -> LiveEdit {
        LiveEdit {
            kind,
            player: edge.player,
            ends: [self.place(edge.tail), self.place(edge.head)],
            cost,
        }
    }

    /// The graph of the edges that both graphs have.
    pub fn kept(&self) -> Draft {
        let mut draft = Draft::default();
        for &edge in self.graphs[Side::First].edges() {
            budget::tick();
            if self.alignment.keeps(self.graphs, Side::First, edge) {
                draft.add(edge);
            }
        }
        draft
    }

    /// The edges that only the graph on `side` has.
    pub fn lost(&self, side: Side) -> Vec<Edge> {
        let mut lost = Vec::new();
        for &edge in self.graphs[side].edges() {
            budget::tick();
            if !self.alignment.keeps(self.graphs, side, edge) {
                lost.push(self.renumbered(side, edge));
            }
        }
        lost
    }

    /// Makes `moves` in the first graph, and prices them. Gives `None` unless they are all legal,
    /// cost less than `limit`, and end at the second graph.
    pub fn replay(&self, moves: &[Move], limit: &Dyadic) -> Option<Sequence> {
        let [g, h] = self.graphs;
        let mut draft = Draft::default();
        for &edge in g.edges() {
            draft.add(edge);
        }
        let mut edits = Vec::new();
        let mut total = Dyadic::ZERO;
        for &edge in moves {
            budget::tick();
            let cost = Dyadic::new(1, draft.depth(edge.tail)? as usize);
            total = &total + &cost;
            if total >= *limit {
                return None;
            }
            let kind = draft.toggle(edge);
            edits.push(self.live_edit(kind, edge, cost));
        }
        let renumbered = |&edge| self.renumbered(Side::Second, edge);
        let mut goal: Vec<Edge> = h.edges().iter().map(renumbered).collect();
        goal.sort_unstable();
        if draft.sorted_edges() != goal {
            return None;
        }
        Some(Sequence {
            edits,
            cost: total,
            alignment: self.alignment.clone(),
        })
    }
}

#[cfg(test)]
mod tests {
    use upstar_values::Game;

    use super::*;

    #[test]
    fn only_a_legal_and_complete_sequence_replays() {
        let [g, h] = [Game::integer(2), Game::ZERO].map(Graph::new);
        let union = Union::new([&g, &h], Alignment::new([&g, &h]));
        let cost = |moves: &[Move], limit: i64| Some(union.replay(moves, &limit.into())?.cost);
        let top = g.edge(0);
        let bottom = g.edge(1);
        assert_eq!(cost(&[bottom, top], 2), Some(Dyadic::new(3, 1)));
        assert_eq!(cost(&[bottom, top], 1), None);
        assert_eq!(cost(&[top, bottom], 2), None);
        assert_eq!(cost(&[top], 2), None);
    }
}
