//! A graph under edit, whose depths are found by a breadth-first search that goes only as far as
//! it is asked to.

use upstar_values::budget;

use crate::alignment::{EditKind, NONE};
use crate::graph::{Edge, SOURCE};

/// A graph under edit. It may have cycles, and parts that the source does not reach.
#[derive(Clone)]
pub(super) struct Draft {
    /// The edges from each vertex.
    edges: Vec<Vec<Edge>>,
    /// The depth of each vertex, or [`NONE`] if the search has not reached it.
    depths: Vec<u32>,
    /// The vertices that have a depth, in breadth-first order.
    reached: Vec<u32>,
    /// The search has followed the edges of this many of the reached vertices.
    expanded: usize,
}

/// Gives the source alone.
impl Default for Draft {
    fn default() -> Draft {
        Draft {
            edges: vec![Vec::new()],
            depths: vec![0],
            reached: vec![SOURCE],
            expanded: 0,
        }
    }
}

impl Draft {
    /// Adds an edge. Once a depth has been asked for, use [`Draft::toggle`] instead.
    pub fn add(&mut self, edge: Edge) {
        budget::tick();
        let size = self.edges.len().max(edge.tail.max(edge.head) as usize + 1);
        self.edges.resize(size, Vec::new());
        self.depths.resize(size, NONE);
        self.edges[edge.tail as usize].push(edge);
    }

    /// Removes `edge` if it is there, and otherwise adds it.
    pub fn toggle(&mut self, edge: Edge) -> EditKind {
        budget::tick();
        self.forget_depths_below(edge.tail);
        if let Some(siblings) = self.edges.get_mut(edge.tail as usize)
            && let Some(place) = siblings.iter().position(|&other| other == edge)
        {
            siblings.swap_remove(place);
            return EditKind::Remove;
        }
        self.add(edge);
        EditKind::Add
    }

    /// An edit changes no depth down to its tail's, so the search resumes from that level.
    fn forget_depths_below(&mut self, tail: u32) {
        let level = self.depths.get(tail as usize).copied().unwrap_or(NONE);
        if level == NONE {
            return;
        }
        let start = self
            .reached
            .partition_point(|&v| self.depths[v as usize] < level);
        let end = self
            .reached
            .partition_point(|&v| self.depths[v as usize] <= level);
        if self.expanded > start {
            for vertex in self.reached.drain(end..) {
                self.depths[vertex as usize] = NONE;
            }
            self.expanded = start;
        }
    }

    /// The depth of `vertex`, or `None` if the source does not reach it.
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

    /// Whether there is a path from the source to `vertex`.
    pub fn reaches(&mut self, vertex: u32) -> bool {
        self.depth(vertex).is_some()
    }

    pub fn sorted_edges(&self) -> Vec<Edge> {
        let mut edges = self.edges.concat();
        edges.sort_unstable();
        edges
    }
}

#[cfg(test)]
mod tests {
    use upstar_values::Player;

    use super::*;

    #[test]
    fn depths_after_edits_are_those_of_a_fresh_search() {
        let mut rng = fastrand::Rng::with_seed(3);
        let mut draft = Draft::default();
        for _ in 0..500 {
            draft.toggle(Edge {
                tail: rng.u32(..6),
                player: Player::Left,
                head: rng.u32(..6),
            });
            let mut fresh = Draft::default();
            for edge in draft.sorted_edges() {
                fresh.add(edge);
            }
            let vertex = rng.u32(..6);
            assert_eq!(draft.depth(vertex), fresh.depth(vertex));
        }
    }
}
