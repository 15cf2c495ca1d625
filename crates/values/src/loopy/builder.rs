//! Building a loopy game a vertex at a time, from short games, other loopy games and cycles.

use super::{Form, Loopy};
use crate::player::Player;
use crate::short::Game;

/// An option of a game that is being built.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Vertex(Place);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Place {
    Short(Game),
    /// A vertex that the builder made.
    Own(usize),
    /// A vertex of the included game at the place `game`.
    Included {
        game: usize,
        vertex: u32,
    },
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
        let is_same = |other: &Loopy| other.0.forms == game.0.forms;
        let place = match self.included.iter().position(is_same) {
            Some(place) => place,
            None => {
                self.included.push(game.clone());
                self.included.len() - 1
            }
        };
        Vertex(Place::Included {
            game: place,
            vertex: 0,
        })
    }

    /// Lets `player` move from `tail` to `head`.
    ///
    /// # Panics
    /// It panics unless `tail` came from this builder's [`vertex`](Self::vertex).
    pub fn add_move(&mut self, tail: Vertex, player: Player, head: Vertex) {
        let Place::Own(tail) = tail.0 else {
            panic!("only a builder's own vertices can be given moves")
        };
        self.options[tail][player].push(head);
    }

    /// The game that starts at `start`.
    pub fn finish(&self, start: Vertex) -> Loopy {
        Loopy::built_from(&self.included, |side| self.graph(start, side))
    }

    /// The graph to play on when endless play is a win for `side`.
    fn graph(&self, start: Vertex, side: Player) -> Form {
        let form = |game: usize| &self.included[game].0.forms[side];
        let known = |place| match place {
            Place::Short(game) => Some(game),
            Place::Own(_) => None,
            Place::Included { game, vertex } => form(game).short_value(vertex),
        };
        Form::build(start.0, known, |place, player| match place {
            Place::Short(_) => Vec::new(),
            Place::Own(vertex) => self.options[vertex][player]
                .iter()
                .map(|head| head.0)
                .collect(),
            Place::Included { game, vertex } => {
                let options = form(game).options(vertex, player).iter();
                options
                    .map(|&vertex| Place::Included { game, vertex })
                    .collect()
            }
        })
    }
}

impl Loopy {
    /// The game `{left | right}`.
    ///
    /// ```
    /// # use upstar_values as upstar;
    /// use upstar::Loopy;
    /// let hot = Loopy::from_options([&Loopy::on()], [&-&Loopy::on()]);
    /// assert_eq!(hot.to_string(), "+-on");
    /// ```
    pub fn from_options<'a>(
        left: impl IntoIterator<Item = &'a Loopy>,
        right: impl IntoIterator<Item = &'a Loopy>,
    ) -> Loopy {
        let mut builder = LoopyBuilder::default();
        let start = builder.vertex();
        for option in left {
            let head = builder.include(option);
            builder.add_move(start, Player::Left, head);
        }
        for option in right {
            let head = builder.include(option);
            builder.add_move(start, Player::Right, head);
        }
        builder.finish(start)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_to_zero_against_a_pass_is_over() {
        let mut builder = LoopyBuilder::default();
        let start = builder.vertex();
        builder.add_move(start, Player::Left, Game::ZERO.into());
        builder.add_move(start, Player::Right, start);
        assert_eq!(builder.finish(start).form().unwrap().name(), Some("over"));
    }
}
