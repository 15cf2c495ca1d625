//! The part of a game's graph that is within some moves of its start.

use std::hash::Hash;

use rustc_hash::FxHashMap;
use upstar_values::{Player, budget};

use crate::picture::{Arc, Diagram, Label, Node, Pen};

/// A search stops at this many edges for each vertex that it may have.
const EDGES_FOR_VERTEX: usize = 8;

/// A position that a breadth-first search has met.
pub(super) struct Follower<T> {
    pub position: T,
    /// The fewest moves that reach it.
    pub level: usize,
    /// Whether any of its moves was left out.
    pub is_cut: bool,
}

/// The part of a graph that is drawn.
pub(super) struct Explored<T> {
    pub followers: Vec<Follower<T>>,
    pub arcs: Vec<Arc>,
}

impl<T> Explored<T> {
    /// Whether a move was left out, of a follower that is fewer than `depth` moves down.
    pub fn is_cut_above(&self, depth: usize) -> bool {
        let mut followers = self.followers.iter();
        followers.any(|follower| follower.is_cut && follower.level < depth)
    }

    pub fn is_cut(&self) -> bool {
        self.is_cut_above(usize::MAX)
    }

    /// How many layers its edges would cross, all together.
    pub fn layers_crossed(&self) -> usize {
        let diagram = Diagram {
            nodes: vec![Node::new(Label::default()); self.followers.len()],
            arcs: self.arcs.clone(),
            ..Diagram::default()
        };
        diagram.layers_crossed()
    }
}

/// The positions within `depth` moves of `start`, up to `most` of them.
pub(super) fn explore<T: Copy + Eq + Hash>(
    start: T,
    depth: usize,
    most: usize,
    moves: &impl Fn(T) -> Vec<(Player, T)>,
) -> Explored<T> {
    let mut followers = vec![Follower {
        position: start,
        level: 0,
        is_cut: false,
    }];
    let mut numbers = FxHashMap::from_iter([(start, 0)]);
    let mut arcs = Vec::new();
    let mut from = 0;
    while let Some(&Follower {
        position, level, ..
    }) = followers.get(from)
    {
        for (player, option) in moves(position) {
            budget::tick();
            if level < depth && followers.len() < most && !numbers.contains_key(&option) {
                numbers.insert(option, followers.len());
                followers.push(Follower {
                    position: option,
                    level: level + 1,
                    is_cut: false,
                });
            }
            match numbers.get(&option) {
                Some(&to) if level < depth && arcs.len() < EDGES_FOR_VERTEX * most => {
                    arcs.push(Arc::new([from, to], Pen::of(player, 1.0)))
                }
                _ => followers[from].is_cut = true,
            }
        }
        from += 1;
    }
    Explored { followers, arcs }
}
