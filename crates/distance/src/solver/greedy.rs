//! A first alignment, grown from the sources down in linear time.

use std::collections::VecDeque;
use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};
use upstar_values::Player;

use crate::Graph;
use crate::alignment::Alignment;

/// How many moves ahead to look when choosing among several options.
const LOOKAHEAD: usize = 6;

/// For each number of moves, a hash of each vertex's tree of play cut off there.
fn outlooks(graph: &Graph) -> Vec<Vec<u32>> {
    let next = |shorter: &Vec<u32>| {
        let mut longer = vec![0u32; graph.vertex_count()];
        for edge in graph.edges() {
            let option =
                FxBuildHasher.hash_one((shorter[edge.head as usize], edge.player, 1u8)) as u32;
            longer[edge.tail as usize] = longer[edge.tail as usize].wrapping_add(option);
        }
        Some(longer)
    };
    std::iter::successors(Some(vec![0; graph.vertex_count()]), next)
        .take(LOOKAHEAD + 1)
        .collect()
}

struct Growth<'a> {
    graphs: [&'a Graph; 2],
    outlooks: [Vec<Vec<u32>>; 2],
    alignment: Alignment,
    queue: VecDeque<(u32, u32)>,
}

/// Pairs more vertices in `alignment`, along edges that are then kept.
pub(super) fn extend(graphs: [&Graph; 2], alignment: Alignment) -> Alignment {
    let queue = alignment.pairs().collect();
    let mut growth = Growth {
        graphs,
        outlooks: graphs.map(outlooks),
        alignment,
        queue,
    };
    growth.grow_down();
    // Kept edges need not be connected to the source.
    let [g, h] = graphs;
    for (u, v) in growth.alignment.pairs().collect::<Vec<_>>() {
        Player::BOTH
            .into_iter()
            .for_each(|player| growth.pair_up(g.tails(u, player), h.tails(v, player)));
        growth.grow_down();
    }
    let mut spare =
        Player::BOTH.map(|player| h.edges().iter().filter(move |edge| edge.player == player));
    for edge in g.edges() {
        let is_loose = |side, tail, head| {
            growth.alignment.is_free(side, tail) && growth.alignment.is_free(side, head)
        };
        if is_loose(0, edge.tail, edge.head)
            && let Some(other) =
                spare[edge.player].find(|other| is_loose(1, other.tail, other.head))
        {
            growth.join(edge.tail, other.tail);
            growth.grow_down();
        }
    }
    growth.alignment
}

impl Growth<'_> {
    fn join(&mut self, u: u32, v: u32) {
        self.alignment.join(u, v);
        self.queue.push_back((u, v));
    }

    fn grow_down(&mut self) {
        let [g, h] = self.graphs;
        while let Some((u, v)) = self.queue.pop_front() {
            Player::BOTH
                .into_iter()
                .for_each(|player| self.pair_up(g.heads(u, player), h.heads(v, player)));
        }
    }

    /// Pairs as many of the free vertices as it can, first those that look alike for longest.
    fn pair_up(&mut self, ours: impl Iterator<Item = u32>, theirs: impl Iterator<Item = u32>) {
        let mut ours: Vec<u32> = ours.filter(|&u| self.alignment.is_free(0, u)).collect();
        let mut theirs: Vec<u32> = theirs.filter(|&v| self.alignment.is_free(1, v)).collect();
        for moves in (0..=LOOKAHEAD).rev() {
            match (&ours[..], &theirs[..]) {
                ([], _) | (_, []) => return,
                (&[u], &[v]) => return self.join(u, v),
                _ => {}
            }
            let mut alike = FxHashMap::<u32, Vec<u32>>::default();
            theirs.iter().rev().for_each(|&v| {
                alike
                    .entry(self.outlooks[1][moves][v as usize])
                    .or_default()
                    .push(v)
            });
            ours.retain(|&u| {
                let twin = alike
                    .get_mut(&self.outlooks[0][moves][u as usize])
                    .and_then(Vec::pop);
                twin.inspect(|&v| self.join(u, v)).is_none()
            });
            theirs.retain(|&v| self.alignment.is_free(1, v));
        }
    }
}
