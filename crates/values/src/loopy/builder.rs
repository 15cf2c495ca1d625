//! Building a loopy game a vertex at a time, from short games, other loopy games and cycles.

use std::sync::Arc;

use super::{Form, Loopy};
use crate::{Game, Player};

/// An option of a game that is being built.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Vertex(Place);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Place {
    Short(Game),
    Own(usize),
    /// A vertex of an included game.
    Included(usize, u32),
}

impl From<Game> for Vertex {
    fn from(game: Game) -> Vertex {
        Vertex(Place::Short(game))
    }
}

impl Vertex {
    /// The short game that this was made from, if it was.
    pub fn as_short(self) -> Option<Game> {
        if let Place::Short(game) = self.0 {
            Some(game)
        } else {
            None
        }
    }
}

/// Vertices and their options, which may form cycles.
#[derive(Default)]
pub struct LoopyBuilder {
    options: Vec<[Vec<Vertex>; 2]>,
    included: Vec<Loopy>,
}

impl LoopyBuilder {
    /// A new vertex with no options yet.
    pub fn vertex(&mut self) -> Vertex {
        self.options.push(Default::default());
        Vertex(Place::Own(self.options.len() - 1))
    }

    /// A vertex that plays as `game`. A game that is included twice is shared.
    pub fn include(&mut self, game: &Loopy) -> Vertex {
        let place = self
            .included
            .iter()
            .position(|other| other.0.forms == game.0.forms)
            .unwrap_or_else(|| {
                self.included.push(game.clone());
                self.included.len() - 1
            });
        Vertex(Place::Included(place, 0))
    }

    /// Lets `player` move from `tail` to `head`.
    ///
    /// # Panics
    /// Unless `tail` came from this builder's [`vertex`](Self::vertex).
    pub fn add_move(&mut self, tail: Vertex, player: Player, head: Vertex) {
        let Place::Own(tail) = tail.0 else {
            panic!("only a builder's own vertices can be given moves")
        };
        self.options[tail][player].push(head);
    }

    /// The game that starts at `start`.
    pub fn finish(&self, start: Vertex) -> Loopy {
        let for_side = |side: Player| {
            let form = |game: usize| &self.included[game].0.forms[side];
            let known = |vertex: Vertex| match vertex.0 {
                Place::Included(game, vertex) => form(game).short_value(vertex),
                _ => vertex.as_short(),
            };
            Arc::new(Form::build(start, known, |vertex, player| match vertex.0 {
                Place::Short(_) => Vec::new(),
                Place::Own(vertex) => self.options[vertex][player].clone(),
                Place::Included(game, vertex) => form(game)
                    .options(vertex, player)
                    .iter()
                    .map(|&option| Vertex(Place::Included(game, option)))
                    .collect(),
            }))
        };
        let onside = for_side(Player::Left);
        let is_one_graph = self.included.iter().all(|game| game.form().is_some());
        Loopy::new([
            onside.clone(),
            if is_one_graph {
                onside
            } else {
                for_side(Player::Right)
            },
        ])
    }
}

impl Loopy {
    /// `{left | right}`.
    pub fn from_options<'a>(
        left: impl IntoIterator<Item = &'a Loopy>,
        right: impl IntoIterator<Item = &'a Loopy>,
    ) -> Loopy {
        let mut builder = LoopyBuilder::default();
        let start = builder.vertex();
        for (player, option) in left
            .into_iter()
            .map(|g| (Player::Left, g))
            .chain(right.into_iter().map(|g| (Player::Right, g)))
        {
            let option = builder.include(option);
            builder.add_move(start, player, option);
        }
        builder.finish(start)
    }
}
