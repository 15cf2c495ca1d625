//! Unfoldings: graphs without cycles that map onto a loopy graph, option for option.
//!
//! The *layered* unfolding has one copy of each loopy vertex for each number of moves that reaches it, and one
//! of each short follower. A *shaped* one first borrows the vertices of a guide, for as long as they fit.

use rustc_hash::{FxHashMap, FxHashSet};
use upstar_values::{Form, Limit, Player, budget, limits};

use super::TreeClasses;
use crate::tally::Tally;
use crate::{Fraction, Graph};

/// How many moves ahead to look when matching a guide's options with the graph's.
const LOOKAHEAD: usize = 6;

/// A finite part, cut off at some depth, and the periodic tail below it.
#[derive(Clone)]
pub struct Unfolding {
    form: Form,
    graph: Graph,
    /// What each vertex is, and the vertex of `form` that it is a copy of.
    images: Vec<(Replica, u32)>,
    tail: Option<Tail>,
}

/// The layers of an unfolding from `depth` down. Their edges lead to the next layer or to short followers.
#[derive(Clone, Debug)]
pub struct Tail {
    /// The depth of the finite part's last layer, whose vertices have no edges there.
    pub depth: u32,
    /// How many layers come before they start to repeat.
    pub lead: usize,
    /// How many layers repeat.
    pub period: usize,
    /// The total weight of the edges.
    pub weight: Fraction,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Replica {
    /// A vertex of the guide.
    Borrowed(u32),
    /// A loopy vertex after this many moves.
    Layered(u32, u32),
    Short(u32),
}

struct Growth<'a> {
    form: &'a Form,
    guide: Option<(&'a Unfolding, Vec<Vec<Vec<u32>>>)>,
    /// Each vertex, its image and its depth, breadth first.
    vertices: Vec<(Replica, u32, u32)>,
    numbers: FxHashMap<Replica, u32>,
}

impl Unfolding {
    /// An unfolding whose finite part reaches at least to `depth`.
    pub(crate) fn new(form: &Form, guide: Option<&Unfolding>, depth: u32) -> Unfolding {
        let source = if guide.is_some() {
            Replica::Borrowed(0)
        } else {
            plain_copy(form, 0, 0)
        };
        let guide = guide.map(|guide| (guide, trees(form, &guide.form)));
        let mut growth = Growth {
            form,
            guide,
            vertices: vec![(source, 0, 0)],
            numbers: FxHashMap::from_iter([(source, 0)]),
        };
        let (mut moves, mut edges) = (Vec::<Vec<(Player, u32)>>::new(), 0);
        let (mut layered, mut tail) = (FxHashSet::default(), None);
        let mut borrowed_left = growth.guide.is_some();
        while moves.len() < growth.vertices.len() {
            let level = growth.vertices[moves.len()..].to_vec();
            let loopy: Vec<u32> = level
                .iter()
                .filter(|vertex| matches!(vertex.0, Replica::Layered(..)))
                .map(|vertex| vertex.1)
                .collect();
            borrowed_left &= level
                .iter()
                .any(|vertex| matches!(vertex.0, Replica::Borrowed(_)));
            // Once no loopy vertex is new, no deeper layer gives a short follower a shorter path.
            let is_last = level[0].2 >= depth
                && !borrowed_left
                && !loopy.is_empty()
                && loopy.iter().all(|vertex| layered.contains(vertex));
            layered.extend(loopy.iter().copied());
            if is_last {
                tail = Some(Tail::below(form, loopy, level[0].2));
            }
            for vertex in level {
                budget::tick();
                let is_cut = is_last && matches!(vertex.0, Replica::Layered(..));
                moves.push(if is_cut {
                    Vec::new()
                } else {
                    growth.moves(vertex)
                });
                edges += moves.last().map_or(0, Vec::len);
                if edges > limits::GRAPH_EDGES {
                    budget::halt(Limit::GraphEdges);
                }
            }
        }
        let graph = Graph::from_moves(moves.len(), |tail| moves[tail as usize].iter().copied());
        Unfolding {
            form: form.clone(),
            graph,
            images: growth
                .vertices
                .iter()
                .map(|vertex| (vertex.0, vertex.1))
                .collect(),
            tail,
        }
    }

    /// The graph that is unfolded.
    pub fn form(&self) -> &Form {
        &self.form
    }

    /// The finite part. Its vertices have no games: see [`image`](Self::image).
    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    /// The vertex of the form that `vertex` is a copy of.
    pub fn image(&self, vertex: u32) -> u32 {
        self.images[vertex as usize].1
    }

    /// Whether `vertex` is the copy of a short follower that all layers share.
    pub fn is_shared(&self, vertex: u32) -> bool {
        matches!(self.images[vertex as usize].0, Replica::Short(_))
    }

    /// Whether `vertex` is in the first layer of the tail.
    pub fn is_cut(&self, vertex: u32) -> bool {
        matches!((self.images[vertex as usize].0, &self.tail), (Replica::Layered(_, depth), Some(tail)) if depth == tail.depth)
    }

    /// The rest. A short game has none.
    pub fn tail(&self) -> Option<&Tail> {
        self.tail.as_ref()
    }
}

fn plain_copy(form: &Form, vertex: u32, depth: u32) -> Replica {
    if form.short_value(vertex).is_some() {
        Replica::Short(vertex)
    } else {
        Replica::Layered(vertex, depth)
    }
}

/// The classes of both graphs' vertices, for each number of moves up to the lookahead.
fn trees(form: &Form, guide: &Form) -> Vec<Vec<Vec<u32>>> {
    let forms = [form, guide];
    let mut trees = TreeClasses::new(&forms);
    (0..LOOKAHEAD)
        .map(|_| (trees.refine(), trees.classes.clone()).1)
        .collect()
}

impl Growth<'_> {
    fn number(&mut self, copy: Replica, image: u32, depth: u32) -> u32 {
        *self.numbers.entry(copy).or_insert_with(|| {
            self.vertices.push((copy, image, depth));
            self.vertices.len() as u32 - 1
        })
    }

    /// One edge for each option of the vertex's image.
    fn moves(&mut self, (copy, image, depth): (Replica, u32, u32)) -> Vec<(Player, u32)> {
        let mut moves = Vec::new();
        for player in Player::BOTH {
            let mut options = self.form.options(image, player).to_vec();
            for (option, head) in self.borrowings(copy, image, player) {
                let is_unused = |number: &u32| !moves.contains(&(player, *number));
                let fits = self
                    .numbers
                    .get(&Replica::Borrowed(head))
                    .is_none_or(|number| {
                        self.vertices[*number as usize].1 == option && is_unused(number)
                    });
                if let Some(place) = options
                    .iter()
                    .position(|&other| other == option)
                    .filter(|_| fits)
                {
                    options.remove(place);
                    moves.push((
                        player,
                        self.number(Replica::Borrowed(head), option, depth + 1),
                    ));
                }
            }
            for option in options {
                moves.push((
                    player,
                    self.number(plain_copy(self.form, option, depth + 1), option, depth + 1),
                ));
            }
        }
        moves
    }

    /// Each option with each head in the guide that might play it, those that look most alike first.
    fn borrowings(&self, copy: Replica, image: u32, player: Player) -> Vec<(u32, u32)> {
        let (Replica::Borrowed(tail), Some((guide, trees))) = (copy, &self.guide) else {
            return Vec::new();
        };
        let options = self.form.options(image, player).iter();
        let mut pairs: Vec<_> = options
            .flat_map(|&option| {
                guide
                    .graph
                    .heads(tail, player)
                    .map(move |head| (option, head))
            })
            .collect();
        pairs.sort_by_cached_key(|&(option, head)| {
            trees
                .iter()
                .filter(|classes| {
                    classes[0][option as usize] != classes[1][guide.image(head) as usize]
                })
                .count()
        });
        pairs
    }
}

impl Tail {
    /// The layers from `first`, at `depth`, on.
    fn below(form: &Form, first: Vec<u32>, depth: u32) -> Tail {
        let Cycle { counts, lead, .. } = Cycle::from(first, |layer| {
            let options = layer
                .iter()
                .flat_map(|&vertex| Player::BOTH.map(|player| form.options(vertex, player)))
                .flatten();
            (
                options
                    .clone()
                    .copied()
                    .filter(|&option| form.short_value(option).is_none())
                    .collect(),
                options.count(),
            )
        });
        Tail {
            depth,
            lead,
            period: counts.len() - lead,
            weight: series(&counts, lead, depth),
        }
    }
}

/// Layers, each a set that the one before decides. There are finitely many such sets, so they repeat.
pub(super) struct Cycle<T> {
    pub layers: Vec<Vec<T>>,
    /// A number of edges for each layer.
    pub counts: Vec<usize>,
    /// The layer that follows the last.
    pub lead: usize,
}

impl<T: Clone + Ord + std::hash::Hash> Cycle<T> {
    /// `step` gives the next layer, and this one's count.
    pub fn from(mut layer: Vec<T>, step: impl Fn(&[T]) -> (Vec<T>, usize)) -> Cycle<T> {
        let (mut places, mut layers, mut counts) = (FxHashMap::default(), Vec::new(), Vec::new());
        let mut size = 0;
        loop {
            layer.sort_unstable();
            layer.dedup();
            if let Some(lead) = places.insert(layer.clone(), layers.len()) {
                return Cycle {
                    layers,
                    counts,
                    lead,
                };
            }
            budget::check();
            size += layer.len();
            if size > limits::GRAPH_EDGES {
                budget::halt(Limit::GraphEdges);
            }
            let (next, count) = step(&layer);
            layers.push(std::mem::replace(&mut layer, next));
            counts.push(count);
        }
    }
}

/// The weight of so many edges in each layer from `depth` down, when those from `lead` on repeat.
pub(super) fn series(counts: &[usize], lead: usize, depth: u32) -> Fraction {
    let weight = |layers: std::ops::Range<usize>| {
        let mut tally = Tally::default();
        layers.for_each(|layer| tally.add(depth + layer as u32, counts[layer] as i64));
        tally.total()
    };
    Fraction::from(&weight(0..lead))
        + Fraction::series(&weight(lead..counts.len()), counts.len() - lead)
}
