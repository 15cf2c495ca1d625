//! Why no canonical short game can look like a loopy graph for more than a few moves.
//!
//! If Left wins a difference of two vertices outright, she does so within a fixed number of moves. The same
//! play wins in any game whose tree agrees that far, so the comparison holds there too.

use super::Form;
use super::order::Order;
use crate::Player;

/// What keeps a graph from being canonical, whatever is put in place of its deep moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Flaw {
    /// Where it is.
    pub vertex: u32,
    /// Whose option is at fault.
    pub player: Player,
    /// The option.
    pub option: u32,
    /// What is wrong with it.
    pub kind: FlawKind,
}

/// What is wrong with an option.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FlawKind {
    /// This other option is at least as good.
    DominatedBy(u32),
    /// This reply reverses it.
    ReversedBy(u32),
    /// The opponent cannot move from the vertex, which makes it an integer, and no integer has this option.
    NotOfAnInteger,
}

impl Form {
    /// The shallowest flaw, if there is one.
    pub fn flaw(&self) -> Option<Flaw> {
        let order = Order::new(self, self, None);
        let surely_no_better = |player: Player, a: u32, b: u32| {
            let [high, low] = player.orient(b, a);
            order.loses_going_first(low, high)
        };
        let flaw_in = |vertex: u32, player: Player, option: u32| {
            let (options, replies) = (
                self.options(vertex, player),
                self.options(option, player.opponent()),
            );
            let better = options
                .iter()
                .find(|&&other| other != option && surely_no_better(player, option, other));
            let reversing = || {
                replies
                    .iter()
                    .find(|&&reply| surely_no_better(player, reply, vertex))
            };
            let is_no_integer = self.options(vertex, player.opponent()).is_empty()
                && (options.len() > 1 || !replies.is_empty());
            let kind = (better.copied().map(FlawKind::DominatedBy))
                .or_else(|| reversing().copied().map(FlawKind::ReversedBy))
                .or(is_no_integer.then_some(FlawKind::NotOfAnInteger))?;
            Some(Flaw {
                vertex,
                player,
                option,
                kind,
            })
        };
        let vertices =
            (0..self.vertex_count() as u32).filter(|&vertex| self.short_value(vertex).is_none());
        let mut turns = vertices.flat_map(|vertex| Player::BOTH.map(|player| (vertex, player)));
        turns.find_map(|(vertex, player)| {
            self.options(vertex, player)
                .iter()
                .find_map(|&option| flaw_in(vertex, player, option))
        })
    }
}
