//! The graph of a loopy game (Siegel, *Combinatorial Game Theory*, chapter VI).
//!
//! A loopy game is a finite graph with Left and Right edges, and a vertex at which play starts. It
//! is an *ender* if it has no cycle, a *stopper* if it has no cycle on which the players alternate,
//! and a *plumtree* if its only cycles are passes.

use std::cmp::Ordering;
use std::hash::Hash;

use super::graph::{self, Explored, Heads, Options};
use crate::player::Player;
use crate::short::Game;

/// A finite graph of moves, numbered breadth first from vertex 0, where play starts.
///
/// A vertex that cannot reach a cycle is a short game. Those are in canonical form, each with one
/// vertex.
///
/// ```
/// # use upstar_values as upstar;
/// use upstar::{Form, Game};
/// let form = Form::from(Game::UP);
/// assert_eq!(form.vertex_count(), 3);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Form {
    options: Vec<Options>,
    /// The value of each vertex that cannot reach a cycle.
    short: Vec<Option<Game>>,
}

/// A vertex of a graph that is being built: a vertex of an older graph, or a short game.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Position {
    Loopy(u32),
    Short(Game),
}

impl Position {
    fn as_short(self) -> Option<Game> {
        match self {
            Position::Short(game) => Some(game),
            Position::Loopy(_) => None,
        }
    }

    /// Short games come first, in print order. The other positions keep the order that they had.
    fn numbering_order(&self, other: &Position) -> Ordering {
        match (self, other) {
            (Position::Short(g), Position::Short(h)) => g.print_order(*h),
            (Position::Short(_), Position::Loopy(_)) => Ordering::Less,
            (Position::Loopy(_), Position::Short(_)) => Ordering::Greater,
            (Position::Loopy(_), Position::Loopy(_)) => Ordering::Equal,
        }
    }
}

impl Form {
    /// The part of any graph that `start` can reach. `known` may give a state's value if it is a
    /// short game, and then its moves are not asked for.
    ///
    /// ```
    /// # use upstar_values as upstar;
    /// use upstar::Form;
    /// // Both players can pass, and can do nothing else.
    /// let form = Form::build("here", |_| None, |state, _| vec![state]);
    /// assert_eq!(form.name(), Some("dud"));
    /// ```
    pub fn build<T: Copy + Eq + Hash>(
        start: T,
        known: impl Fn(T) -> Option<Game>,
        mut moves: impl FnMut(T, Player) -> Vec<T>,
    ) -> Form {
        let Explored { states, options } = graph::explore(start, |state, player| {
            if known(state).is_some() {
                Vec::new()
            } else {
                moves(state, player)
            }
        });
        let mut values: Vec<Option<Game>> = states.into_iter().map(known).collect();
        for vertex in graph::ending_vertices(&options, |_, _| true) {
            if values[vertex].is_none() {
                let [left, right] = Player::each(|player| {
                    let side = options[vertex][player].iter();
                    side.filter_map(|&option| values[option as usize])
                });
                values[vertex] = Some(Game::new(left, right));
            }
        }
        Form::with_canonical_parts(&options, &values)
    }

    /// The graph of `options`, with a canonical form in place of each vertex that has a value.
    fn with_canonical_parts(options: &[Options], values: &[Option<Game>]) -> Form {
        let position = |vertex: u32| match values[vertex as usize] {
            Some(game) => Position::Short(game),
            None => Position::Loopy(vertex),
        };
        let explored = graph::explore(position(0), |from, player| match from {
            Position::Short(game) => {
                if game.nus().is_some() {
                    game.check_expandable();
                }
                let side = game.options(player).iter().copied();
                side.map(Position::Short).collect()
            }
            Position::Loopy(vertex) => {
                let heads = options[vertex as usize][player].iter().copied();
                let mut side: Vec<Position> = heads.map(position).collect();
                side.sort_by(Position::numbering_order);
                side
            }
        });
        Form {
            options: explored.options,
            short: explored
                .states
                .into_iter()
                .map(Position::as_short)
                .collect(),
        }
    }

    /// The number of vertices.
    ///
    /// ```
    /// # use upstar_values as upstar;
    /// use upstar::{Form, Game};
    /// assert_eq!(Form::from(Game::STAR).vertex_count(), 2);
    /// ```
    pub fn vertex_count(&self) -> usize {
        self.options.len()
    }

    /// The number of moves.
    ///
    /// ```
    /// # use upstar_values as upstar;
    /// use upstar::{Form, Game};
    /// assert_eq!(Form::from(Game::UP).edge_count(), 4);
    /// ```
    pub fn edge_count(&self) -> usize {
        self.options.iter().flatten().map(Heads::len).sum()
    }

    /// The vertices to which `player` can move from `vertex`, in increasing order.
    ///
    /// ```
    /// # use upstar_values as upstar;
    /// use upstar::{Loopy, Player};
    /// assert_eq!(Loopy::on().form().unwrap().options(0, Player::Left), [0]);
    /// ```
    pub fn options(&self, vertex: u32, player: Player) -> &[u32] {
        &self.options[vertex as usize][player]
    }

    pub(super) fn all_options(&self) -> &[Options] {
        &self.options
    }

    pub(crate) fn vertices(&self) -> std::ops::Range<u32> {
        0..self.vertex_count() as u32
    }

    /// The vertices that can reach a cycle.
    pub(crate) fn loopy_vertices(&self) -> impl Iterator<Item = u32> {
        self.vertices()
            .filter(|&vertex| self.short_value(vertex).is_none())
    }

    /// The value of `vertex`, if it cannot reach a cycle.
    ///
    /// ```
    /// # use upstar_values as upstar;
    /// use upstar::{Game, Loopy};
    /// let over = Loopy::named("over").unwrap();
    /// assert_eq!(over.form().unwrap().short_value(0), None);
    /// assert_eq!(over.form().unwrap().short_value(1), Some(Game::ZERO));
    /// ```
    pub fn short_value(&self, vertex: u32) -> Option<Game> {
        self.short[vertex as usize]
    }

    /// The game that starts at `vertex`.
    ///
    /// ```
    /// # use upstar_values as upstar;
    /// use upstar::Loopy;
    /// let tis = Loopy::named("tis").unwrap();
    /// assert_eq!(tis.form().unwrap().follower(1).name(), Some("tisn"));
    /// ```
    #[must_use]
    pub fn follower(&self, vertex: u32) -> Form {
        let moves = |from, player| self.options(from, player).to_vec();
        Form::build(vertex, |at| self.short_value(at), moves)
    }

    /// Whether play can leave `vertex` and come back to it.
    pub(crate) fn is_on_long_cycle(&self, vertex: u32) -> bool {
        let reached = graph::explore(vertex, |from, player| self.options(from, player).to_vec());
        let mut later_sides = reached.options[1..].iter().flatten();
        later_sides.any(|side| side.contains(&0))
    }

    /// Whether every line of play ends, even if the players do not alternate. On a finite graph
    /// that means that the game is short.
    ///
    /// ```
    /// # use upstar_values as upstar;
    /// use upstar::{Form, Game, Loopy};
    /// assert!(Form::from(Game::UP).is_ender());
    /// assert!(!Loopy::on().form().unwrap().is_ender());
    /// ```
    pub fn is_ender(&self) -> bool {
        self.short[0].is_some()
    }

    /// Whether alternating play ends, from every vertex and whoever starts.
    ///
    /// ```
    /// # use upstar_values as upstar;
    /// use upstar::Loopy;
    /// assert!(Loopy::on().form().unwrap().is_stopper());
    /// assert!(!Loopy::named("tis").unwrap().form().unwrap().is_stopper());
    /// ```
    pub fn is_stopper(&self) -> bool {
        graph::alternating_play_ends(&self.options)
    }

    /// Whether the only cycles are passes.
    ///
    /// ```
    /// # use upstar_values as upstar;
    /// use upstar::Loopy;
    /// assert!(Loopy::named("dud").unwrap().form().unwrap().is_plumtree());
    /// assert!(!Loopy::named("tis").unwrap().form().unwrap().is_plumtree());
    /// ```
    pub fn is_plumtree(&self) -> bool {
        let ending = graph::ending_vertices(&self.options, |tail, head| tail != head);
        ending.len() == self.vertex_count()
    }
}

impl From<Game> for Form {
    fn from(game: Game) -> Form {
        Form::build(game, Some, |_, _| Vec::new())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_graph_with_no_cycle_becomes_its_canonical_form() {
        // Taking one or two from a heap has the Grundy values 0, 1, 2, 0, 1, 2, ….
        let moves = |heap: u64, _| (heap.saturating_sub(2)..heap).collect();
        for heap in 0..9 {
            let form = Form::build(heap, |_| None, moves);
            assert_eq!(form, Form::from(Game::nimber(heap % 3)));
        }
    }
}
