//! ed, the textbook graph edit distance, as a case of wd.
//!
//! Hang every vertex of a graph from a new source. Then all the old edges weigh 1/2, the old source is a
//! vertex like any other, and wd is the difference in the numbers of vertices plus half the edges edited.

use rustc_hash::FxHashMap;
use upstar_values::{Budget, Player};

use crate::alignment::{Alignment, Instance};
use crate::{Edge, Graph, Metric, solver};

/// Proved bounds on ed, and an alignment that costs the upper one.
pub struct EditDistance<'a> {
    /// The two graphs.
    pub graphs: [&'a Graph; 2],
    /// The distance is at least this.
    pub lower: usize,
    /// The number of vertices and edges that the alignment does not keep.
    pub upper: usize,
    alignment: Alignment,
}

fn hung(graph: &Graph) -> Graph {
    Graph::from_moves(graph.vertex_count() + 1, |tail| {
        let hooks = graph
            .vertices()
            .take(if tail == 0 { usize::MAX } else { 0 })
            .map(|head| (Player::Left, head));
        let moves = tail.checked_sub(1).into_iter().flat_map(|tail| {
            Player::BOTH
                .into_iter()
                .flat_map(move |player| graph.heads(tail, player).map(move |head| (player, head)))
        });
        hooks.chain(moves).map(|(player, head)| (player, head + 1))
    })
}

/// Pairs the vertices that are left over, in order, which never costs more.
fn complete(graphs: [&Graph; 2], mut alignment: Alignment) -> Alignment {
    let [ours, theirs] = [0, 1].map(|side| {
        graphs[side]
            .vertices()
            .filter(|&vertex| alignment.is_free(side, vertex))
            .collect::<Vec<_>>()
    });
    ours.into_iter()
        .zip(theirs)
        .for_each(|(u, v)| alignment.join(u, v));
    alignment
}

impl<'a> EditDistance<'a> {
    /// Searches until the bounds meet or `budget` runs out.
    pub fn between(g: &'a Graph, h: &'a Graph, budget: &Budget) -> EditDistance<'a> {
        let graphs = [g, h];
        let hung = graphs.map(hung);
        let instance = Instance {
            graphs: hung.each_ref(),
            metric: Metric::Wd,
        };
        let lift = |pairs: &mut dyn Iterator<Item = (u32, u32)>| {
            let mut alignment = Alignment::new(instance.graphs);
            pairs.for_each(|(u, v)| alignment.join(u + 1, v + 1));
            complete(instance.graphs, alignment)
        };
        // Related games match from the sources down, or in the followers that they share.
        let hints = || {
            let places: FxHashMap<_, u32> = h.vertices().map(|v| (h.game(v), v)).collect();
            vec![
                lift(
                    &mut solver::first_alignment(Instance {
                        graphs,
                        metric: Metric::Wd,
                    })
                    .pairs(),
                ),
                lift(
                    &mut g
                        .vertices()
                        .filter_map(|u| Some((u, *places.get(&g.game(u))?))),
                ),
            ]
        };
        let bounds = solver::solve_from(instance, &hints, budget);
        let mut alignment = Alignment::empty(graphs);
        bounds
            .alignment
            .pairs()
            .skip(1)
            .for_each(|(u, v)| alignment.join(u - 1, v - 1));
        let mut distance = EditDistance {
            graphs,
            lower: 0,
            upper: 0,
            alignment: complete(graphs, alignment),
        };
        distance.upper = (0..2)
            .map(|side| distance.lost_vertices(side).count() + distance.lost_edges(side).count())
            .sum();
        let extra_vertices = g.vertex_count().abs_diff(h.vertex_count());
        let proved = usize::try_from(bounds.lower.floor_scaled(1))
            .unwrap_or(0)
            .saturating_sub(extra_vertices);
        // Each edge that is kept saves 2.
        distance.lower = distance.upper - distance.upper.saturating_sub(proved) / 2 * 2;
        distance
    }

    /// From the numbers of vertices, and of those that have a k-th edge of each colour, out or in.
    pub(crate) fn quick_bound(graphs: [&Graph; 2]) -> usize {
        let mismatch = |degree: &dyn Fn(&Graph, u32) -> usize| {
            let size = graphs[0].vertex_count().max(graphs[1].vertex_count());
            let [ours, theirs] = graphs.map(|graph| {
                let mut degrees: Vec<usize> = graph
                    .vertices()
                    .map(|vertex| degree(graph, vertex))
                    .collect();
                degrees.resize(size, 0);
                degrees.sort_unstable();
                degrees
            });
            ours.into_iter()
                .zip(theirs)
                .map(|(a, b)| a.abs_diff(b))
                .sum::<usize>()
        };
        let edges = Player::BOTH.map(|player| {
            mismatch(&|graph, vertex| graph.out_edges(vertex, player).len()).max(mismatch(
                &|graph, vertex| graph.in_edges(vertex, player).len(),
            ))
        });
        graphs[0].vertex_count().abs_diff(graphs[1].vertex_count()) + edges[0] + edges[1]
    }

    /// The paired vertices, of the first graph and of the second.
    pub fn alignment(&self) -> impl Iterator<Item = (u32, u32)> {
        self.alignment.pairs()
    }

    /// The vertices that are removed from the first graph (`side` 0), or added from the second (1).
    pub fn lost_vertices(&self, side: usize) -> impl Iterator<Item = u32> {
        self.graphs[side]
            .vertices()
            .filter(move |&vertex| self.alignment.is_free(side, vertex))
    }

    /// Likewise the edges.
    pub fn lost_edges(&self, side: usize) -> impl Iterator<Item = Edge> {
        let edges = self.graphs[side].edges().iter().copied();
        edges.filter(move |&edge| {
            self.alignment
                .counterpart(self.graphs, side, edge)
                .is_none()
        })
    }
}
