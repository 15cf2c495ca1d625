//! The graphs of short and loopy games, whole, cut down or unfolded.
//!
//! The graph of a game has a vertex for each follower, and an edge of a player's colour for each
//! move.

use std::cell::OnceCell;
use std::hash::Hash;

use rustc_hash::FxHashMap;
use upstar_values::{Form, Game, Player, budget};

use super::labels::{STOPS_MARK, label, label_in};
use crate::picture::{Arc, Diagram, Label, Node, Pen, Picture};

/// Without a depth, a graph with more vertices than this is cut down to about `USEFUL`.
const WHOLE: usize = 600;
const USEFUL: usize = 60;
/// With a depth, it stops at this many all the same.
const MOST: usize = 3000;

/// A position that a breadth-first search has met.
struct Follower<T> {
    position: T,
    /// The fewest moves that reach it.
    level: usize,
    /// Whether any of its moves was left out.
    is_cut: bool,
}

/// The part of a graph that is drawn.
struct Explored<T> {
    followers: Vec<Follower<T>>,
    arcs: Vec<Arc>,
}

/// A vertex of a loopy graph, or one of its copies in an unfolding.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Occurrence {
    vertex: u32,
    /// This tells the copies of a loopy vertex apart. It is 0 for a vertex that has none.
    level: usize,
}

/// The positions within `depth` moves of `start`, up to `most` of them.
fn explore<T: Copy + Eq + Hash>(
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
                Some(&to) if level < depth && arcs.len() < 8 * most => {
                    arcs.push(Arc::new([from, to], Pen::of(player, 1.0)))
                }
                _ => followers[from].is_cut = true,
            }
        }
        from += 1;
    }
    Explored { followers, arcs }
}

/// The whole graph if it is small enough, and otherwise its first few levels.
fn whole_or_cut_down<T: Copy + Eq + Hash>(
    start: T,
    moves: &impl Fn(T) -> Vec<(Player, T)>,
) -> Explored<T> {
    let whole = explore(start, usize::MAX, WHOLE, moves);
    if !whole.followers.iter().any(|follower| follower.is_cut) {
        return whole;
    }
    let depth = match whole.followers.get(USEFUL) {
        Some(first_left_out) => first_left_out.level.max(2) - 1,
        None => 1,
    };
    explore(start, depth, USEFUL, moves)
}

fn draw<T: Copy + Eq + Hash>(
    start: T,
    depth: Option<usize>,
    moves: impl Fn(T) -> Vec<(Player, T)>,
    label: impl Fn(T) -> Label,
) -> Picture {
    let Explored { followers, arcs } = match depth {
        Some(depth) => explore(start, depth, MOST, &moves),
        None => whole_or_cut_down(start, &moves),
    };
    let node = |follower: &Follower<T>| Node {
        is_cut: follower.is_cut,
        ..Node::new(label(follower.position))
    };
    let nodes: Vec<Node> = followers.iter().map(node).collect();
    let has_cut = nodes.iter().any(|node| node.is_cut);
    let has_stops = nodes
        .iter()
        .any(|node| node.label.text.starts_with(STOPS_MARK));
    let title = format!("the graph of {}", nodes[0].label.text);
    let diagram = Diagram {
        nodes,
        arcs,
        has_arrows: true,
        grows_up: false,
    };
    let mut picture = diagram
        .draw(title)
        .explained("Left's moves are blue and solid, and Right's are red and dashed.");
    if has_cut {
        picture = picture.captioned("A dashed box has more moves.");
    }
    if has_stops {
        picture = picture.captioned("~ gives the stops of a long value.");
    }
    picture
}

impl Picture {
    /// The graph of a canonical form, as far as `depth` moves. Without a depth, a large one is cut
    /// down.
    ///
    /// ```
    /// # mod upstar { pub use {upstar_distance::*, upstar_draw::*, upstar_values::*}; }
    /// use upstar::{Game, Picture};
    ///
    /// let picture = Picture::of_game(Game::integer(5), Some(2));
    /// assert!(picture.to_svg().contains("A dashed box has more moves."));
    /// ```
    pub fn of_game(game: Game, depth: Option<usize>) -> Picture {
        draw(game, depth, |game| game.moves().collect(), label)
    }

    /// A loopy graph with its cycles; or with a depth, its unfolding that far.
    ///
    /// ```
    /// # mod upstar { pub use {upstar_distance::*, upstar_draw::*, upstar_values::*}; }
    /// use upstar::{Loopy, Picture};
    ///
    /// let picture = Picture::of_form(Loopy::on().form().unwrap(), None);
    /// assert_eq!(picture.title(), "the graph of on");
    /// ```
    pub fn of_form(form: &Form, depth: Option<usize>) -> Picture {
        let moves = |tail: Occurrence| {
            let mut moves = Vec::new();
            for player in Player::BOTH {
                for &vertex in form.options(tail.vertex, player) {
                    let is_copied = depth.is_some() && form.short_value(vertex).is_none();
                    let level = if is_copied { tail.level + 1 } else { 0 };
                    moves.push((player, Occurrence { vertex, level }));
                }
            }
            moves
        };
        let labels: Vec<OnceCell<Label>> = vec![OnceCell::new(); form.vertex_count()];
        let label = |Occurrence { vertex, .. }| {
            labels[vertex as usize]
                .get_or_init(|| label_in(form, vertex))
                .clone()
        };
        let start = Occurrence {
            vertex: 0,
            level: 0,
        };
        draw(start, depth, moves, label)
    }

    /// Pictures side by side, each with a caption.
    ///
    /// ```
    /// # mod upstar { pub use {upstar_distance::*, upstar_draw::*, upstar_values::*}; }
    /// use upstar::{Game, Picture};
    ///
    /// let terms = [1, 2].map(|size| Picture::of_game(Game::nimber(size), None));
    /// let row = Picture::of_terms(terms.into(), vec!["first".into(), "second".into()]);
    /// assert!(row.to_svg().contains("second"));
    /// ```
    pub fn of_terms(terms: Vec<Picture>, captions: Vec<String>) -> Picture {
        let captioned = terms
            .into_iter()
            .zip(captions)
            .map(|(term, caption)| term.captioned(caption));
        Picture::row(captioned.collect(), "games side by side")
    }
}
