//! A first alignment, grown from the sources down in linear time.
//!
//! The options of two partners are paired with each other. When there is a choice, those whose
//! trees of play look alike for longest go together.

use std::collections::VecDeque;
use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};
use upstar_values::Player;

use crate::alignment::Alignment;
use crate::graph::{Edge, Graph, Side};

/// How many moves ahead to look when choosing among several options.
const LOOKAHEAD: usize = 6;

/// Pairs more vertices in `alignment`, along edges that are then kept.
pub(super) fn extend(graphs: [&Graph; 2], alignment: Alignment) -> Alignment {
    let [g, h] = graphs;
    let queue = alignment.pairs().collect();
    let mut greedy = Greedy {
        graphs,
        tree_hashes: graphs.map(tree_hashes),
        alignment,
        queue,
    };
    greedy.grow_down();

    // Kept edges need not be connected to the source, so the parents of partners are paired too.
    let pairs: Vec<(u32, u32)> = greedy.alignment.pairs().collect();
    for (u, v) in pairs {
        for player in Player::BOTH {
            greedy.pair_up(g.tails(u, player), h.tails(v, player));
        }
        greedy.grow_down();
    }

    // Any two edges of one colour can still be kept if all their ends are free.
    let mut spare =
        Player::BOTH.map(|player| h.edges().iter().filter(move |edge| edge.player == player));
    for edge in g.edges() {
        if greedy.is_loose(Side::First, edge)
            && let Some(other) =
                spare[edge.player].find(|other| greedy.is_loose(Side::Second, other))
        {
            greedy.join(edge.tail, other.tail);
            greedy.grow_down();
        }
    }
    greedy.alignment
}

/// For each number of moves, a hash of each vertex's tree of play cut off there.
fn tree_hashes(graph: &Graph) -> Vec<Vec<u32>> {
    let mut hashes = vec![vec![0u32; graph.vertex_count()]];
    for moves in 0..LOOKAHEAD {
        let shorter = &hashes[moves];
        let mut longer = vec![0u32; graph.vertex_count()];
        for edge in graph.edges() {
            // The 1 keeps the hash of a move to a leaf from being 0.
            let option = FxBuildHasher.hash_one((shorter[edge.head as usize], edge.player, 1u8));
            let hash = &mut longer[edge.tail as usize];
            *hash = hash.wrapping_add(option as u32);
        }
        hashes.push(longer);
    }
    hashes
}

struct Greedy<'a> {
    graphs: [&'a Graph; 2],
    tree_hashes: [Vec<Vec<u32>>; 2],
    alignment: Alignment,
    /// The pairs whose options have yet to be paired.
    queue: VecDeque<(u32, u32)>,
}

impl Greedy<'_> {
    fn is_free(&self, side: Side, vertex: u32) -> bool {
        self.alignment.is_free(side, vertex)
    }

    fn is_loose(&self, side: Side, edge: &Edge) -> bool {
        self.is_free(side, edge.tail) && self.is_free(side, edge.head)
    }

    fn join(&mut self, u: u32, v: u32) {
        self.alignment.join(u, v);
        self.queue.push_back((u, v));
    }

    fn grow_down(&mut self) {
        let [g, h] = self.graphs;
        while let Some((u, v)) = self.queue.pop_front() {
            for player in Player::BOTH {
                self.pair_up(g.heads(u, player), h.heads(v, player));
            }
        }
    }

    /// Pairs as many of the free vertices as it can, first those that look alike for longest.
    fn pair_up(&mut self, ours: impl Iterator<Item = u32>, theirs: impl Iterator<Item = u32>) {
        let mut ours: Vec<u32> = ours.filter(|&u| self.is_free(Side::First, u)).collect();
        let mut theirs: Vec<u32> = theirs.filter(|&v| self.is_free(Side::Second, v)).collect();
        for moves in (0..=LOOKAHEAD).rev() {
            if ours.is_empty() || theirs.is_empty() {
                return;
            }
            if ours.len() == 1 && theirs.len() == 1 {
                self.join(ours[0], theirs[0]);
                return;
            }
            let mut alike = FxHashMap::<u32, Vec<u32>>::default();
            for &v in theirs.iter().rev() {
                let hash = self.tree_hashes[Side::Second][moves][v as usize];
                alike.entry(hash).or_default().push(v);
            }
            for &u in &ours {
                let hash = self.tree_hashes[Side::First][moves][u as usize];
                if let Some(v) = alike.get_mut(&hash).and_then(Vec::pop) {
                    self.join(u, v);
                }
            }
            ours.retain(|&u| self.is_free(Side::First, u));
            theirs.retain(|&v| self.is_free(Side::Second, v));
        }
    }
}

#[cfg(test)]
mod tests {
    use upstar_values::Game;

    use super::*;

    #[test]
    fn a_nimber_is_found_in_itself_and_a_path_in_a_longer_one() {
        let nimbers = [Game::nimber(5), Game::nimber(5)];
        let integers = [Game::integer(4), Game::integer(9)];
        for games in [nimbers, integers] {
            let [g, h] = &games.map(Graph::new);
            let alignment = extend([g, h], Alignment::new([g, h]));
            assert_eq!(alignment.lost_edges([g, h], Side::First).count(), 0);
        }
    }
}
