//! The graph of a loopy game.

use std::hash::Hash;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::limits::{self, Limit};
use crate::{Game, Player, budget};

/// Each player's options, as vertices.
pub(super) type Options = [Heads; 2];
pub(super) type Heads = SmallVec<[u32; 4]>;

/// A finite graph of moves, numbered breadth first from vertex 0, where play starts.
///
/// A vertex that cannot reach a cycle is a short game. Those are in canonical form, each with one vertex.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Form {
    options: Vec<Options>,
    short: Vec<Option<Game>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Position {
    Loopy(u32),
    Short(Game),
}

/// The states that `start` can reach, breadth first, and their options by number.
fn explore<T: Copy + Eq + Hash>(
    start: T,
    mut moves: impl FnMut(T, Player) -> Vec<T>,
) -> (Vec<T>, Vec<Options>) {
    let (mut states, mut numbers) = (vec![start], FxHashMap::from_iter([(start, 0)]));
    let (mut options, mut edges) = (Vec::new(), 0);
    while let Some(&state) = states.get(options.len()) {
        budget::tick();
        options.push(Player::BOTH.map(|player| {
            let mut number = |option| {
                budget::reserve_entry(&numbers);
                *numbers.entry(option).or_insert_with(|| {
                    states.push(option);
                    states.len() as u32 - 1
                })
            };
            let mut side: Heads = moves(state, player).into_iter().map(&mut number).collect();
            side.sort_unstable();
            side.dedup();
            edges += side.len();
            side
        }));
        if edges > limits::GRAPH_EDGES {
            budget::halt(Limit::GraphEdges);
        }
    }
    (states, options)
}

/// For each player and vertex, the vertices from which that player can move to it.
pub(super) fn predecessors(options: &[Options]) -> Vec<Options> {
    let mut tails = options
        .iter()
        .map(|_| Options::default())
        .collect::<Vec<_>>();
    for (tail, sides) in (0..).zip(options) {
        for player in Player::BOTH {
            sides[player]
                .iter()
                .for_each(|&head| tails[head as usize][player].push(tail));
        }
    }
    tails
}

/// The nodes from which every path ends, each after all those that it leads to.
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
            ended.extend((degrees[tail] == 0).then_some(tail));
        }
    }
    ended
}

/// The vertices from which every line of play ends, when moves that are not `counted` are left out.
fn ending_vertices(options: &[Options], counted: impl Fn(usize, usize) -> bool) -> Vec<usize> {
    let tails = predecessors(options);
    let degree = |tail: usize| {
        options[tail]
            .iter()
            .flatten()
            .filter(|&&head| counted(tail, head as usize))
            .count()
    };
    let counted = &counted;
    let tails_of = |head: usize| {
        tails[head]
            .iter()
            .flatten()
            .map(|&tail| tail as usize)
            .filter(move |&tail| counted(tail, head))
    };
    well_founded((0..options.len()).map(degree).collect(), tails_of)
}

impl Form {
    /// The part of any graph that `start` can reach. `known` may give a state's value if it is a short game,
    /// and then its moves are not asked for.
    pub fn build<T: Copy + Eq + Hash>(
        start: T,
        known: impl Fn(T) -> Option<Game>,
        mut moves: impl FnMut(T, Player) -> Vec<T>,
    ) -> Form {
        let (states, options) = explore(start, |state, player| {
            if known(state).is_some() {
                Vec::new()
            } else {
                moves(state, player)
            }
        });
        let mut values: Vec<Option<Game>> = states.into_iter().map(known).collect();
        for vertex in ending_vertices(&options, |_, _| true) {
            let [left, right] = options[vertex]
                .each_ref()
                .map(|side| side.iter().filter_map(|&option| values[option as usize]));
            values[vertex] = Some(values[vertex].unwrap_or_else(|| Game::new(left, right)));
        }
        let position =
            |vertex: u32| values[vertex as usize].map_or(Position::Loopy(vertex), Position::Short);
        let (positions, options) = explore(position(0), |from, player| match from {
            Position::Short(game) => {
                game.nus().into_iter().for_each(|_| game.check_expandable());
                game.options(player)
                    .iter()
                    .copied()
                    .map(Position::Short)
                    .collect()
            }
            Position::Loopy(vertex) => {
                let mut side: Vec<Position> = options[vertex as usize][player]
                    .iter()
                    .copied()
                    .map(position)
                    .collect();
                side.sort_by(|a, b| match (a, b) {
                    (Position::Short(a), Position::Short(b)) => a.print_order(*b),
                    _ => matches!(a, Position::Loopy(_)).cmp(&matches!(b, Position::Loopy(_))),
                });
                side
            }
        });
        let short = positions
            .into_iter()
            .map(|at| {
                if let Position::Short(game) = at {
                    Some(game)
                } else {
                    None
                }
            })
            .collect();
        Form { options, short }
    }

    /// The number of vertices.
    pub fn vertex_count(&self) -> usize {
        self.options.len()
    }

    /// The number of moves.
    pub fn edge_count(&self) -> usize {
        self.options.iter().flatten().map(Heads::len).sum()
    }

    /// The vertices to which `player` can move from `vertex`, in increasing order.
    pub fn options(&self, vertex: u32, player: Player) -> &[u32] {
        &self.options[vertex as usize][player]
    }

    pub(super) fn all_options(&self) -> &[Options] {
        &self.options
    }

    /// The value of `vertex`, if it cannot reach a cycle.
    pub fn short_value(&self, vertex: u32) -> Option<Game> {
        self.short[vertex as usize]
    }

    /// The game that starts at `vertex`.
    #[must_use]
    pub fn follower(&self, vertex: u32) -> Form {
        Form::build(
            vertex,
            |at| self.short_value(at),
            |at, player| self.options(at, player).to_vec(),
        )
    }

    /// Whether every line of play ends, even if the players do not alternate. On a finite graph that means short.
    pub fn is_ender(&self) -> bool {
        self.short[0].is_some()
    }

    /// Whether alternating play ends, from every vertex and whoever starts.
    pub fn is_stopper(&self) -> bool {
        let tails = predecessors(&self.options);
        let turns = self.options.iter().flatten().map(Heads::len).collect();
        let earlier_turns = |turn: usize| {
            tails[turn / 2][1 - turn % 2]
                .iter()
                .map(move |&tail| 2 * tail as usize + 1 - turn % 2)
        };
        well_founded(turns, earlier_turns).len() == 2 * self.vertex_count()
    }

    /// Whether the only cycles are passes.
    pub fn is_plumtree(&self) -> bool {
        ending_vertices(&self.options, |tail, head| tail != head).len() == self.vertex_count()
    }

    pub(super) fn negated(&self) -> Form {
        let known = |vertex| self.short_value(vertex).map(|game| -game);
        Form::build(0, known, |vertex, player| {
            self.options(vertex, player.opponent()).to_vec()
        })
    }

    pub(super) fn plus(&self, other: &Form) -> Form {
        let known = |(u, v)| Some(self.short_value(u)? + other.short_value(v)?);
        Form::build((0, 0), known, |(u, v), player| {
            let in_self = self.options(u, player).iter().map(|&option| (option, v));
            in_self
                .chain(other.options(v, player).iter().map(|&option| (u, option)))
                .collect()
        })
    }

    /// The ordinal sum of the form that has the options `base`, with this graph on top.
    pub(super) fn atop(&self, base: &[Vec<Game>; 2]) -> Form {
        let known = |position| match position {
            Position::Short(game) => Some(game),
            Position::Loopy(vertex) => self.short_value(vertex).map(|top| top.atop(base)),
        };
        Form::build(Position::Loopy(0), known, |position, player| {
            let Position::Loopy(vertex) = position else {
                return Vec::new();
            };
            let in_base = base[player].iter().copied().map(Position::Short);
            in_base
                .chain(
                    self.options(vertex, player)
                        .iter()
                        .copied()
                        .map(Position::Loopy),
                )
                .collect()
        })
    }
}

impl From<Game> for Form {
    fn from(game: Game) -> Form {
        Form::build(game, Some, |_, _| Vec::new())
    }
}
