//! The partial order: G ≤ H unless some G^L ≥ H or some H^R ≤ G.

use std::cmp::Ordering;

use super::Game;
use super::cache::{BoolSlot, Cache};
use crate::Outcome;
use crate::Player::{self, Left, Right};

static ORDER: Cache<BoolSlot> = Cache::new();

/// Whether G ≤ H, if the keys of their sections settle it.
#[inline]
pub(super) fn order_by_keys(g: [i64; 2], h: [i64; 2]) -> Option<bool> {
    if g[Left] > h[Left] || g[Right] > h[Right] {
        Some(false)
    } else {
        (g[Left] < h[Right]).then_some(true)
    }
}

impl Game {
    #[inline]
    pub(super) fn at_most(self, other: Game) -> bool {
        self.at_most_at_a_glance(other)
            .unwrap_or_else(|| self.at_most_by_play(other))
    }

    #[inline]
    fn at_most_at_a_glance(self, other: Game) -> Option<bool> {
        if self == other {
            Some(true)
        } else {
            order_by_keys(self.node().keys, other.node().keys)
        }
    }

    fn at_most_by_play(self, other: Game) -> bool {
        let (g, h) = (self.node(), other.node());
        match (g.nus(), h.nus()) {
            (Some(g), Some(h)) => g.at_most(h),
            (Some(nus), _) | (_, Some(nus)) if nus.is_number() => {
                g.section(Left).compare(&h.section(Right)).is_lt()
            }
            _ => {
                // G ≤ H fails if any of these comparisons holds.
                let objections = || {
                    let moves_in_g = g.options(Left).iter().map(|&option| (other, option));
                    moves_in_g.chain(h.options(Right).iter().map(|&option| (option, self)))
                };
                // What the keys settle one move down is quicker to redo than to look up.
                let mut is_settled = true;
                for (low, high) in objections() {
                    match low.at_most_at_a_glance(high) {
                        Some(true) => return false,
                        answer => is_settled &= answer.is_some(),
                    }
                }
                is_settled
                    || ORDER.memo(self, other, || {
                        !objections().any(|(low, high)| low.at_most(high))
                    })
            }
        }
    }

    /// Whether `player` likes this game no more than `other`.
    #[doc(hidden)]
    #[inline]
    pub fn no_better_for(self, player: Player, other: Game) -> bool {
        let [low, high] = player.orient(self, other);
        low.at_most(high)
    }

    /// Who wins with best play.
    pub fn outcome(self) -> Outcome {
        match self.partial_cmp(&Game::ZERO) {
            Some(Ordering::Greater) => Outcome::L,
            Some(Ordering::Less) => Outcome::R,
            Some(Ordering::Equal) => Outcome::P,
            None => Outcome::N,
        }
    }
}

impl PartialOrd for Game {
    fn partial_cmp(&self, other: &Game) -> Option<Ordering> {
        if self == other {
            Some(Ordering::Equal)
        } else if self.at_most(*other) {
            Some(Ordering::Less)
        } else {
            other.at_most(*self).then_some(Ordering::Greater)
        }
    }

    fn le(&self, other: &Game) -> bool {
        self.at_most(*other)
    }

    fn ge(&self, other: &Game) -> bool {
        other.at_most(*self)
    }
}
