//! Two aligned graphs as one, in which each pair is one vertex and each kept move is one edge.
//!
//! A loopy game takes part by its periodic unfolding. That has one copy of its block, whose moves
//! to the next copy are here the edges that close a cycle.

use rustc_hash::{FxHashMap, FxHashSet};
use upstar_distance::{Distance, Edge, Edit, EditKind, Graph, Head, Part, Periodic, PeriodicPair};
use upstar_values::{Dyadic, Player, budget};

/// The vertex that the two sources make.
pub(super) const SOURCE: usize = 0;

/// A vertex of G, a vertex of H, or a pair.
pub(super) struct Vertex {
    /// Its number in the graph of G, and in that of H.
    pub members: [Option<u32>; 2],
    /// Whether it is in the block that repeats for ever.
    pub repeats: bool,
    /// Whether one of its members is in an ending, which is put off ever further.
    pub is_put_off: bool,
}

/// What becomes of a move.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fate {
    Kept,
    Reweighed,
    Removed,
    Added,
}

/// What the edit of one move costs, and its place in the order of the edits.
#[derive(Clone)]
pub(super) struct Price {
    pub cost: Dyadic,
    pub place: usize,
}

/// Where a move goes, whoever makes it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Course {
    pub tail: usize,
    pub head: usize,
    /// Whether the head is in the next copy of the block.
    pub is_to_next: bool,
}

/// A move, or a move of each player that have the same course and the same fate.
pub(super) struct Move {
    pub course: Course,
    /// Who makes it, unless both do.
    pub player: Option<Player>,
    pub fate: Fate,
    /// There is none for a move that is kept for nothing, or that is paid for with its tail.
    pub price: Option<Price>,
}

impl Move {
    /// How many moves it stands for.
    pub fn count(&self) -> usize {
        if self.player.is_some() { 1 } else { 2 }
    }

    /// What the moves that it stands for cost together.
    pub fn cost(&self) -> Dyadic {
        match (&self.price, self.player) {
            (None, _) => Dyadic::ZERO,
            (Some(price), Some(_)) => price.cost.clone(),
            (Some(price), None) => &price.cost + &price.cost,
        }
    }
}

pub(super) struct Merged {
    pub vertices: Vec<Vertex>,
    /// The moves, in the order of their tails.
    pub moves: Vec<Move>,
    /// The move by which a breadth-first search first reaches each vertex but the source, in the
    /// order of that search.
    pub tree: Vec<usize>,
}

/// One of the two graphs.
struct Half {
    /// The part that has each vertex.
    parts: Vec<Part>,
    /// Each edge, with whether it leads to the next copy of the block.
    edges: Vec<(Edge, bool)>,
}

impl Half {
    fn of_graph(graph: &Graph) -> Half {
        Half {
            parts: vec![Part::Stem; graph.vertex_count()],
            edges: graph.edges().iter().map(|&edge| (edge, false)).collect(),
        }
    }

    fn of_unfolding(unfolding: &Periodic) -> Half {
        let vertices = 0..unfolding.vertex_count() as u32;
        let mut edges = Vec::new();
        for tail in vertices.clone() {
            for &(player, head) in &unfolding.vertex(tail).moves {
                match head {
                    Head::To(head) => edges.push((Edge { tail, player, head }, false)),
                    Head::Next(head) => edges.push((Edge { tail, player, head }, true)),
                    Head::Fresh(_) => {}
                }
            }
        }
        let parts = vertices.map(|vertex| unfolding.part(vertex)).collect();
        Half { parts, edges }
    }
}

impl Merged {
    pub fn of_short(distance: &Distance) -> Merged {
        let halves = distance.graphs().map(Half::of_graph);
        Merged::new(&halves, distance.alignment(), distance.edits())
    }

    pub fn of_unfolded(pair: &PeriodicPair) -> Merged {
        let halves = pair.unfoldings().each_ref().map(Half::of_unfolding);
        Merged::new(&halves, pair.pairs(), pair.edits().into_iter())
    }

    fn new(
        halves: &[Half; 2],
        pairs: impl Iterator<Item = (u32, u32)>,
        edits: impl Iterator<Item = Edit>,
    ) -> Merged {
        let vertices = vertices(halves, pairs);
        let moves = bundled(moves(halves, &vertices, edits));
        let tree = breadth_first_tree(vertices.len(), &moves);
        Merged {
            vertices,
            moves,
            tree,
        }
    }

    /// The moves that have a price, from the costliest edit down.
    pub fn edits_by_cost(&self) -> Vec<usize> {
        let cost = |&edit: &usize| self.moves[edit].price.as_ref().map(|price| &price.cost);
        let all = 0..self.moves.len();
        let mut edits: Vec<usize> = all.filter(|edit| cost(edit).is_some()).collect();
        edits.sort_by(|a, b| cost(b).cmp(&cost(a)));
        edits
    }

    /// How many moves these stand for.
    pub fn count(&self, moves: &[usize]) -> usize {
        moves.iter().map(|&it| self.moves[it].count()).sum()
    }

    /// What these cost together. Adding by halves keeps most sums short when the graphs are deep.
    pub fn cost(&self, moves: &[usize]) -> Dyadic {
        budget::tick();
        match moves {
            [] => Dyadic::ZERO,
            &[only] => self.moves[only].cost(),
            _ => {
                let (first, second) = moves.split_at(moves.len() / 2);
                &self.cost(first) + &self.cost(second)
            }
        }
    }
}

/// The vertices of G with their partners, and then the rest of H. An ending costs nothing, so only
/// those of its vertices that have partners are taken.
fn vertices(halves: &[Half; 2], pairs: impl Iterator<Item = (u32, u32)>) -> Vec<Vertex> {
    let partners: FxHashMap<u32, u32> = pairs.collect();
    let taken: FxHashSet<u32> = partners.values().copied().collect();
    let [ours, theirs] = halves.each_ref().map(|half| 0..half.parts.len() as u32);
    let ours = ours.map(|u| [Some(u), partners.get(&u).copied()]);
    let theirs = theirs.filter(|v| !taken.contains(v));
    let mut vertices = Vec::new();
    for members in ours.chain(theirs.map(|v| [None, Some(v)])) {
        budget::tick();
        let parts = [0, 1].map(|side| members[side].map(|it| halves[side].parts[it as usize]));
        if parts.iter().flatten().any(|&part| part != Part::Ending) {
            vertices.push(Vertex {
                members,
                repeats: parts.contains(&Some(Part::Block)),
                is_put_off: parts.contains(&Some(Part::Ending)),
            });
        }
    }
    vertices
}

/// Each move of either graph, and a kept one only once. Of an ending it has only the kept moves.
fn moves(halves: &[Half; 2], vertices: &[Vertex], edits: impl Iterator<Item = Edit>) -> Vec<Move> {
    let mut places = halves.each_ref().map(|half| vec![None; half.parts.len()]);
    for (place, vertex) in vertices.iter().enumerate() {
        for side in [0, 1] {
            if let Some(member) = vertex.members[side] {
                places[side][member as usize] = Some(place);
            }
        }
    }
    let edges_of = |side: usize| {
        let places = &places[side];
        let edges = halves[side].edges.iter();
        edges.filter_map(move |&(edge, is_to_next)| {
            budget::tick();
            let course = Course {
                tail: places[edge.tail as usize]?,
                head: places[edge.head as usize]?,
                is_to_next,
            };
            Some((edge, course))
        })
    };
    let mut prices: [FxHashMap<Edge, Price>; 2] = Default::default();
    for (
        place,
        Edit {
            kind, edge, cost, ..
        },
    ) in edits.enumerate()
    {
        let side = usize::from(kind == EditKind::Add);
        prices[side].insert(edge, Price { cost, place });
    }

    let mut moves = Vec::new();
    for (side, lost) in [Fate::Removed, Fate::Added].into_iter().enumerate() {
        let others: FxHashSet<(Player, Course)> = edges_of(1 - side)
            .map(|(edge, course)| (edge.player, course))
            .collect();
        for (edge, course) in edges_of(side) {
            let price = prices[side].remove(&edge);
            let is_kept = others.contains(&(edge.player, course));
            let fate = match is_kept {
                true if side == 1 => continue,
                true if price.is_some() => Fate::Reweighed,
                true => Fate::Kept,
                false if halves[side].parts[edge.tail as usize] == Part::Ending => continue,
                false => lost,
            };
            moves.push(Move {
                course,
                player: Some(edge.player),
                fate,
                price,
            });
        }
    }
    moves
}

/// Sorts the moves, and makes one of a Left and a Right move that are otherwise alike. Those have
/// the same tail, and so the same cost.
fn bundled(mut moves: Vec<Move>) -> Vec<Move> {
    moves.sort_by_key(|it| (it.course, it.fate));
    moves.dedup_by(|later, earlier| {
        let are_alike = later.course == earlier.course && later.fate == earlier.fate;
        if are_alike {
            earlier.player = None;
        }
        are_alike
    });
    moves
}

fn breadth_first_tree(vertex_count: usize, moves: &[Move]) -> Vec<usize> {
    let mut is_reached = vec![false; vertex_count];
    is_reached[SOURCE] = true;
    let mut queue = vec![SOURCE];
    let mut tree = Vec::new();
    let mut next = 0;
    while let Some(&tail) = queue.get(next) {
        let first = moves.partition_point(|it| it.course.tail < tail);
        let end = moves.partition_point(|it| it.course.tail <= tail);
        for (number, it) in (first..).zip(&moves[first..end]) {
            budget::tick();
            if !std::mem::replace(&mut is_reached[it.course.head], true) {
                queue.push(it.course.head);
                tree.push(number);
            }
        }
        next += 1;
    }
    tree
}
