//! The partial order of short games (*On Numbers and Games*, chapter 7).
//!
//! G ≤ H unless some G^L ≥ H or some H^R ≤ G.

use std::cmp::Ordering;

use super::Game;
use super::cache::Cache;
use super::slots::BoolSlot;
use crate::player::Outcome;
use crate::player::Player::{self, Left, Right};

static ORDER: Cache<BoolSlot> = Cache::new();

/// [`Game::known_at_most`] does no arithmetic on numbers of more bits than this.
const MOST_QUICK_BITS: usize = 1024;
/// [`Game::known_at_most`] looks through no more options than this.
const MOST_QUICK_OPTIONS: usize = 256;

/// Whether G ≤ H, if the keys of their sections settle it.
#[inline]
pub(super) fn order_by_keys(g: [i64; 2], h: [i64; 2]) -> Option<bool> {
    if g[Left] > h[Left] || g[Right] > h[Right] {
        Some(false)
    } else if g[Left] < h[Right] {
        Some(true)
    } else {
        None
    }
}

/// Whether G ≤ H, if the handles or the keys settle it.
#[inline]
fn order_at_a_glance(g: Game, h: Game) -> Option<bool> {
    if g == h {
        Some(true)
    } else {
        order_by_keys(g.node().keys, h.node().keys)
    }
}

/// Whether G ≤ H, if both are a number + ups + nimber or one is a number.
#[inline]
fn order_in_closed_form(g: Game, h: Game) -> Option<bool> {
    let g = g.node();
    let h = h.node();
    match (g.nus(), h.nus()) {
        (Some(g), Some(h)) => Some(g.at_most(h)),
        (Some(nus), _) | (_, Some(nus)) if nus.is_number() => {
            Some(g.section(Left).compare(&h.section(Right)).is_lt())
        }
        _ => None,
    }
}

/// Whether G ≤ H, if a glance at each G^L and each H^R settles it.
#[inline]
fn order_one_move_down(g: Game, g_left: &[Game], h: Game, h_right: &[Game]) -> Option<bool> {
    let by_left = g_left.iter().map(|&option| order_at_a_glance(h, option));
    let by_right = h_right.iter().map(|&option| order_at_a_glance(option, g));
    let mut answer = Some(true);
    for refutes in by_left.chain(by_right) {
        match refutes {
            Some(true) => return Some(false),
            Some(false) => {}
            None => answer = None,
        }
    }
    answer
}

impl Game {
    #[inline]
    pub(super) fn at_most(self, other: Game) -> bool {
        match order_at_a_glance(self, other) {
            Some(answer) => answer,
            None => self.at_most_by_play(other),
        }
    }

    fn at_most_by_play(self, other: Game) -> bool {
        if let Some(answer) = order_in_closed_form(self, other) {
            return answer;
        }
        let g_left = self.options(Left);
        let h_right = other.options(Right);
        // What the keys settle one move down is quicker to redo than to look up.
        if let Some(answer) = order_one_move_down(self, g_left, other, h_right) {
            return answer;
        }
        ORDER.memo(self, other, || {
            !g_left.iter().any(|&option| other.at_most(option))
                && !h_right.iter().any(|&option| option.at_most(self))
        })
    }

    /// Whether this game is at most `other`, if that can be had without work. This never
    /// recurses, ticks or halts.
    #[doc(hidden)]
    pub fn known_at_most(self, other: Game) -> Option<bool> {
        if let Some(answer) = order_at_a_glance(self, other) {
            return Some(answer);
        }
        if self.stop(Left).bits().max(other.stop(Right).bits()) <= MOST_QUICK_BITS
            && let Some(answer) = order_in_closed_form(self, other)
        {
            return Some(answer);
        }
        if let Some(answer) = ORDER.get(self, other) {
            return Some(answer);
        }
        let g_left = self.node().known_options(Left)?;
        let h_right = other.node().known_options(Right)?;
        if g_left.len() + h_right.len() > MOST_QUICK_OPTIONS {
            return None;
        }
        order_one_move_down(self, g_left, other, h_right)
    }

    /// Whether `player` likes this game no more than `other`.
    #[doc(hidden)]
    #[inline]
    pub fn no_better_for(self, player: Player, other: Game) -> bool {
        let [low, high] = player.orient(self, other);
        low.at_most(high)
    }

    /// Who wins with best play.
    ///
    /// ```
    /// # use upstar_values as upstar;
    /// use upstar::{Game, Outcome};
    /// assert_eq!(Game::UP.outcome(), Outcome::L);
    /// assert_eq!((Game::UP + Game::STAR).outcome(), Outcome::N);
    /// ```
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
        } else if other.at_most(*self) {
            Some(Ordering::Greater)
        } else {
            None
        }
    }

    fn le(&self, other: &Game) -> bool {
        self.at_most(*other)
    }

    fn ge(&self, other: &Game) -> bool {
        other.at_most(*self)
    }
}

#[cfg(test)]
mod tests {
    use super::super::samples;
    use super::*;

    fn by_definition(g: Game, h: Game) -> bool {
        !g.options(Left).iter().any(|&left| by_definition(h, left))
            && !h
                .options(Right)
                .iter()
                .any(|&right| by_definition(right, g))
    }

    #[test]
    fn the_order_is_that_of_the_definition() {
        let games = [samples::day_two(), samples::games(3, 30)].concat();
        for &g in &games {
            for &h in &games {
                assert_eq!(g <= h, by_definition(g, h), "{g} <= {h}");
            }
        }
    }

    #[test]
    fn comparisons_are_known_once_they_are_computed() {
        let games = samples::games(4, 50);
        let mut misses = 0;
        for &g in &games {
            for &h in &games {
                let early = g.known_at_most(h);
                let answer = g <= h;
                let late = g.known_at_most(h);
                assert!([early, late].iter().flatten().all(|&known| known == answer));
                misses += usize::from(late.is_none());
            }
        }
        // Other tests share the cache, and may evict an entry.
        assert!(misses <= 10, "{misses}");
    }

    #[test]
    fn asking_what_is_known_does_not_expand_a_nimber() {
        let vast = Game::nimber(1 << 40);
        assert_eq!(vast.known_at_most(Game::UP), Some(true));
        assert_eq!(vast.known_at_most(Game::integer(1).tiny()), None);
    }
}
