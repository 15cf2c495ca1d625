//! Why no canonical short game can look like a loopy graph for more than a few moves.
//!
//! If Left wins a difference of two vertices outright, she does so within a fixed number of moves.
//! The same play wins in any game whose tree agrees that far, so the comparison holds there too. A
//! *flaw* is an option that such a comparison shows to be dominated or reversible, or one that no
//! canonical integer has (*On Numbers and Games*, chapter 10, has the canonical forms).

use super::Form;
use super::difference::Order;
use crate::player::Player;

/// What keeps a graph from being canonical, whatever is put in place of its deep moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Flaw {
    /// The vertex that has the option.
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
    /// The opponent cannot move from the vertex, which makes it an integer, and no integer has this
    /// option.
    NotOfAnInteger,
}

impl Form {
    /// The shallowest flaw, if there is one.
    ///
    /// ```
    /// # use upstar_values as upstar;
    /// use upstar::Loopy;
    /// assert!(Loopy::named("over").unwrap().form().unwrap().flaw().is_none());
    /// assert!(Loopy::named("tis").unwrap().form().unwrap().flaw().is_some());
    /// ```
    pub fn flaw(&self) -> Option<Flaw> {
        let order = Order::new(self, self, None);
        for vertex in self.loopy_vertices() {
            for player in Player::BOTH {
                for &option in self.options(vertex, player) {
                    if let Some(kind) = self.flaw_in(&order, vertex, player, option) {
                        return Some(Flaw {
                            vertex,
                            player,
                            option,
                            kind,
                        });
                    }
                }
            }
        }
        None
    }

    /// What is wrong with `player`'s move from `vertex` to `option`, if anything is.
    fn flaw_in(&self, order: &Order, vertex: u32, player: Player, option: u32) -> Option<FlawKind> {
        let is_surely_no_better = |a: u32, b: u32| {
            let [low, high] = player.orient(a, b);
            order.loses_going_first(low, high)
        };
        let options = self.options(vertex, player);
        for &other in options {
            if other != option && is_surely_no_better(option, other) {
                return Some(FlawKind::DominatedBy(other));
            }
        }
        let replies = self.options(option, player.opponent());
        for &reply in replies {
            if is_surely_no_better(reply, vertex) {
                return Some(FlawKind::ReversedBy(reply));
            }
        }
        let must_be_integer = self.options(vertex, player.opponent()).is_empty();
        if must_be_integer && (options.len() > 1 || !replies.is_empty()) {
            return Some(FlawKind::NotOfAnInteger);
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::super::Loopy;
    use super::super::samples::named;
    use super::*;
    use crate::short::Game;

    #[test]
    fn a_move_to_zero_is_dominated_by_a_move_to_over() {
        let zero = Loopy::from(Game::ZERO);
        let game = Loopy::from_options([&zero, &named("over")], [&zero]);
        let kind = FlawKind::DominatedBy(2);
        let flaw = Flaw {
            vertex: 0,
            player: Player::Left,
            option: 1,
            kind,
        };
        assert_eq!(game.form().unwrap().flaw(), Some(flaw));
    }
}
