//! What the vertices of one graph are called in a witness.

use upstar_distance::{Edge, Graph, Head, Part, Periodic};
use upstar_values::{Dyadic, Game, Player, Style, Writer, budget};

use super::spelling::NamedFollower;
use super::{Action, Edit, Edited, Follower};

/// A follower whose text is longer than this is given a name.
const LABEL_BYTES: usize = 60;

#[derive(Default)]
pub(super) struct Labels {
    followers: Vec<Follower>,
    /// The followers that go by names.
    pub names: Vec<NamedFollower>,
}

/// A vertex goes by the value that `value` gives it, or else by `letter` and its number.
fn followers(count: usize, letter: char, value: impl Fn(u32) -> Option<Game>) -> Vec<Follower> {
    let mut writer = Writer::new(Style::Text);
    let mut followers = Vec::new();
    for vertex in 0..count as u32 {
        budget::tick();
        let game = value(vertex);
        let text = game.and_then(|game| writer.write(game, LABEL_BYTES).ok());
        followers.push(match game.zip(text) {
            Some((game, text)) => Follower::valued(game, text),
            None => Follower::named(letter, vertex, game),
        });
    }
    followers
}

impl Labels {
    /// A vertex goes by the value that `value` gives it, or else by `letter` and its number.
    pub fn new(graph: &Graph, letter: char, value: impl Fn(u32) -> Option<Game>) -> Labels {
        let followers = followers(graph.vertex_count(), letter, value);
        let mut names = Vec::new();
        for moves in graph.edges().chunk_by(|a, b| a.tail == b.tail) {
            budget::tick();
            let follower = &followers[moves[0].tail as usize];
            if follower.label.starts_with(letter) {
                let options = Player::BOTH.map(|player| {
                    let edges = moves.iter().filter(|edge| edge.player == player);
                    edges
                        .map(|edge| followers[edge.head as usize].clone())
                        .collect()
                });
                let follower = follower.clone();
                names.push(NamedFollower { follower, options });
            }
        }
        Labels { followers, names }
    }

    /// A short follower goes by its value only if the unfolding has no other copy of it.
    pub fn of_unfolding(unfolding: &Periodic, letter: char) -> Labels {
        let count = unfolding.vertex_count();
        let mut copies = vec![0; unfolding.form().vertex_count()];
        for vertex in 0..count as u32 {
            copies[unfolding.vertex(vertex).label as usize] += 1;
        }
        let followers = followers(count, letter, |vertex| {
            let label = unfolding.vertex(vertex).label;
            let is_alone = copies[label as usize] == 1 && unfolding.part(vertex) == Part::Stem;
            unfolding.form().short_value(label).filter(|_| is_alone)
        });
        let name = |&(_, head): &(Player, Head)| match head {
            Head::To(head) => followers[head as usize].clone(),
            Head::Next(head) => followers[head as usize].in_next_repeat(),
            Head::Fresh(_) => Follower::fresh(),
        };
        let mut names = Vec::new();
        for (vertex, follower) in (0..).zip(&followers) {
            budget::tick();
            if follower.label.starts_with(letter) {
                let options = Player::BOTH.map(|player| {
                    let moves = unfolding.vertex(vertex).moves.iter();
                    moves.filter(|it| it.0 == player).map(name).collect()
                });
                let follower = follower.clone();
                names.push(NamedFollower { follower, options });
            }
        }
        Labels { followers, names }
    }

    pub fn follower(&self, vertex: u32) -> Follower {
        self.followers[vertex as usize].clone()
    }

    pub fn edit_of_edge(&self, action: Action, edge: Edge, cost: Dyadic) -> Edit {
        budget::tick();
        let from = self.follower(edge.tail);
        let to = self.follower(edge.head);
        Edit {
            action,
            edited: Edited::Move {
                player: edge.player,
                from,
                to,
            },
            cost,
        }
    }

    pub fn edit_of_vertex(&self, action: Action, vertex: u32) -> Edit {
        Edit {
            action,
            edited: Edited::Vertex {
                vertex: self.follower(vertex),
            },
            cost: Dyadic::ONE,
        }
    }
}
