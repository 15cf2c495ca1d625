//! Graphs with Left and Right edges, as lists of options, and the walks over them.

use std::hash::Hash;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::budget;
use crate::limits::{self, Limit};
use crate::player::Player;

/// One player's options at one vertex.
pub(super) type Heads = SmallVec<[u32; 4]>;
/// Both players' options at one vertex.
pub(super) type Options = [Heads; 2];

/// The states that a start can reach, numbered breadth first.
pub(super) struct Explored<T> {
    pub states: Vec<T>,
    /// Each state's options, by number and in increasing order.
    pub options: Vec<Options>,
}

pub(super) fn explore<T: Copy + Eq + Hash>(
    start: T,
    mut moves: impl FnMut(T, Player) -> Vec<T>,
) -> Explored<T> {
    let mut states = vec![start];
    let mut numbers = FxHashMap::from_iter([(start, 0)]);
    let mut options = Vec::new();
    let mut edges = 0;
    while let Some(&state) = states.get(options.len()) {
        budget::tick();
        options.push(Player::each(|player| {
            let targets = moves(state, player);
            let mut side = Heads::with_capacity(targets.len());
            for target in targets {
                budget::reserve_entry(&numbers);
                let number = *numbers.entry(target).or_insert(states.len() as u32);
                if number as usize == states.len() {
                    states.push(target);
                }
                side.push(number);
            }
            side.sort_unstable();
            side.dedup();
            edges += side.len();
            side
        }));
        if edges > limits::GRAPH_EDGES {
            budget::halt(Limit::GraphEdges);
        }
    }
    Explored { states, options }
}

/// For each vertex and player, the vertices from which that player can move to it.
pub(super) fn predecessors(options: &[Options]) -> Vec<Options> {
    let mut tails = Vec::new();
    tails.resize_with(options.len(), Options::default);
    for (tail, sides) in (0..).zip(options) {
        for player in Player::BOTH {
            for &head in &sides[player] {
                tails[head as usize][player].push(tail);
            }
        }
    }
    tails
}

/// The nodes from which every path ends, each after all those that it leads to.
///
/// `degrees` counts the edges out of each node, and `tails` gives those into it.
fn well_founded<I: Iterator<Item = usize>>(
    mut degrees: Vec<usize>,
    tails: impl Fn(usize) -> I,
) -> Vec<usize> {
    let mut ended: Vec<usize> = (0..degrees.len())
        .filter(|&node| degrees[node] == 0)
        .collect();
    let mut next = 0;
    while let Some(&node) = ended.get(next) {
        next += 1;
        for tail in tails(node) {
            degrees[tail] -= 1;
            if degrees[tail] == 0 {
                ended.push(tail);
            }
        }
    }
    ended
}

/// The vertices from which every line of play ends, each after its options. Only the moves for
/// which `is_counted(tail, head)` holds are played.
pub(super) fn ending_vertices(
    options: &[Options],
    is_counted: impl Fn(usize, usize) -> bool + Copy,
) -> Vec<usize> {
    let tails = predecessors(options);
    let degree = |tail: usize| {
        let heads = options[tail].iter().flatten();
        heads
            .filter(|&&head| is_counted(tail, head as usize))
            .count()
    };
    let tails_of = |head: usize| {
        let tails = tails[head].iter().flatten().map(|&tail| tail as usize);
        tails.filter(move |&tail| is_counted(tail, head))
    };
    well_founded((0..options.len()).map(degree).collect(), tails_of)
}

/// Whether alternating play ends, from every vertex and whoever starts.
pub(super) fn alternating_play_ends(options: &[Options]) -> bool {
    // A turn is a vertex and a player to move, and its number is 2 × vertex + player.
    let tails = predecessors(options);
    let degrees = options.iter().flatten().map(Heads::len).collect();
    let earlier_turns = |turn: usize| {
        let last_mover = Player::BOTH[turn % 2].opponent();
        let tails = tails[turn / 2][last_mover].iter();
        tails.map(move |&tail| 2 * tail as usize + last_mover as usize)
    };
    well_founded(degrees, earlier_turns).len() == 2 * options.len()
}
