//! Two aligned graphs on one set of vertices, and the graph that is being edited from one to the other.

use upstar_values::{Dyadic, budget};

use super::{LiveEdit, Place};
use crate::alignment::{Alignment, NONE};
use crate::{Edge, EditKind, Graph};

/// An edge to remove if it is there, and otherwise to add.
pub(super) type Move = Edge;

/// The first graph's vertices keep their numbers. Then come the second's, and then temporary ones.
pub(super) struct Union<'a> {
    pub graphs: [&'a Graph; 2],
    pub alignment: Alignment,
}

impl<'a> Union<'a> {
    pub fn new(graphs: [&'a Graph; 2], alignment: Alignment) -> Union<'a> {
        Union { graphs, alignment }
    }

    pub fn number(&self, side: usize, vertex: u32) -> u32 {
        match (side, self.alignment.partner(side, vertex)) {
            (0, _) => vertex,
            (_, NONE) => self.graphs[0].vertex_count() as u32 + vertex,
            (_, partner) => partner,
        }
    }

    pub fn first_temporary(&self) -> u32 {
        (self.graphs[0].vertex_count() + self.graphs[1].vertex_count()) as u32
    }

    pub fn place(&self, number: u32) -> Place {
        match (
            number.checked_sub(self.graphs[0].vertex_count() as u32),
            number.checked_sub(self.first_temporary()),
        ) {
            (_, Some(temporary)) => Place::Temporary(temporary),
            (Some(vertex), _) => Place::Of(1, vertex),
            _ => Place::Of(0, number),
        }
    }

    pub fn renumbered(&self, side: usize, edge: Edge) -> Edge {
        Edge {
            tail: self.number(side, edge.tail),
            head: self.number(side, edge.head),
            ..edge
        }
    }

    /// The edges of one graph that the other has too, if `kept`, or lacks.
    pub fn edges(&self, side: usize, kept: bool) -> impl Iterator<Item = Edge> {
        let is_wanted = move |&&edge: &&Edge| {
            budget::tick();
            self.alignment
                .counterpart(self.graphs, side, edge)
                .is_some()
                == kept
        };
        self.graphs[side]
            .edges()
            .iter()
            .filter(is_wanted)
            .map(move |&edge| self.renumbered(side, edge))
    }

    /// Makes `moves` in the first graph. Gives them with their prices, and the total, if that is under `limit`.
    pub fn replay(&self, moves: &[Move], limit: &Dyadic) -> Option<(Vec<LiveEdit>, Dyadic)> {
        let mut draft = Draft::new(self.graphs[0].edges().iter().copied());
        let (mut edits, mut total) = (Vec::new(), Dyadic::ZERO);
        for &edge in moves {
            budget::tick();
            let cost = Dyadic::new(1, draft.depth(edge.tail)? as usize);
            total = Some(&total + &cost).filter(|total| total < limit)?;
            let ends = [edge.tail, edge.head].map(|end| self.place(end));
            edits.push(LiveEdit {
                kind: draft.toggle(edge),
                player: edge.player,
                ends,
                cost,
            });
        }
        let mut goal: Vec<Edge> = self.graphs[1]
            .edges()
            .iter()
            .map(|&edge| self.renumbered(1, edge))
            .collect();
        let mut reached = draft.edges.concat();
        goal.sort_unstable();
        reached.sort_unstable();
        (reached == goal).then_some((edits, total))
    }
}

/// A graph under edit, with the source at vertex 0.
#[derive(Clone)]
pub(super) struct Draft {
    /// By tail.
    edges: Vec<Vec<Edge>>,
    depths: Vec<u32>,
    /// The vertices that have a depth, in breadth-first order, and how many of them have been expanded.
    reached: Vec<u32>,
    expanded: usize,
}

impl Draft {
    pub fn new(edges: impl Iterator<Item = Edge>) -> Draft {
        let mut draft = Draft {
            edges: vec![Vec::new()],
            depths: vec![0],
            reached: vec![0],
            expanded: 0,
        };
        edges.for_each(|edge| draft.add(edge));
        draft
    }

    fn add(&mut self, edge: Edge) {
        budget::tick();
        let size = self.edges.len().max(edge.tail.max(edge.head) as usize + 1);
        self.edges.resize(size, Vec::new());
        self.depths.resize(size, NONE);
        self.edges[edge.tail as usize].push(edge);
    }

    pub fn toggle(&mut self, edge: Edge) -> EditKind {
        budget::tick();
        // An edit changes no depth down to its tail's, so the search resumes from that level.
        if let Some(&level) = self
            .depths
            .get(edge.tail as usize)
            .filter(|&&depth| depth != NONE)
        {
            let [start, end] = [level, level + 1].map(|level| {
                self.reached
                    .partition_point(|&v| self.depths[v as usize] < level)
            });
            if self.expanded > start {
                self.reached
                    .drain(end..)
                    .for_each(|vertex| self.depths[vertex as usize] = NONE);
                self.expanded = start;
            }
        }
        let siblings = self.edges.get(edge.tail as usize);
        match siblings.and_then(|siblings| siblings.iter().position(|&other| other == edge)) {
            Some(place) => {
                self.edges[edge.tail as usize].swap_remove(place);
                EditKind::Remove
            }
            None => {
                self.add(edge);
                EditKind::Add
            }
        }
    }

    /// `None` if the source does not reach `vertex`.
    pub fn depth(&mut self, vertex: u32) -> Option<u32> {
        budget::tick();
        while *self.depths.get(vertex as usize)? == NONE {
            budget::tick();
            let tail = *self.reached.get(self.expanded)? as usize;
            self.expanded += 1;
            for edge in &self.edges[tail] {
                if self.depths[edge.head as usize] == NONE {
                    self.depths[edge.head as usize] = self.depths[tail] + 1;
                    self.reached.push(edge.head);
                }
            }
        }
        Some(self.depths[vertex as usize])
    }
}
