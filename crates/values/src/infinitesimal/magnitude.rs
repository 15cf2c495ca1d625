//! G ≪ H: every sum of copies of the positive game G is less than H.

use dashu_int::IBig;

use crate::Player::{self, Right};
use crate::{Dyadic, Game};

/// Whether one positive game is infinitely smaller than another.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Smallness {
    /// It is, for this reason.
    Proved(&'static str),
    /// This is the least number of copies that is not less.
    Refuted(IBig),
    /// This many copies are less, and nothing more is known.
    HoldsUpTo(IBig),
}

impl Game {
    /// Looks for a proof, and otherwise tries up to `most` copies. `None` unless both games are positive.
    pub fn infinitely_smaller_than(self, other: Game, most: &IBig) -> Option<Smallness> {
        if !(self > Game::ZERO && other > Game::ZERO) {
            return None;
        } else if let Some(reason) = self.reason_for_smallness(other) {
            return Some(Smallness::Proved(reason));
        }
        // Copies of a game with a positive mean pass any game in the end.
        let is_bound_to_fail = !self.mean().is_zero();
        let holds = |count: &IBig| self.times(count.clone()) < other;
        let (mut good, mut bad) = (IBig::ZERO, IBig::ONE);
        while holds(&bad) {
            if bad >= *most && !is_bound_to_fail {
                return Some(Smallness::HoldsUpTo(bad));
            }
            let double = &bad * 2u8;
            good = std::mem::replace(
                &mut bad,
                if is_bound_to_fail {
                    double
                } else {
                    double.min(most.clone())
                },
            );
        }
        while &bad - &good > IBig::ONE {
            let middle = (&good + &bad) / 2u8;
            *(if holds(&middle) { &mut good } else { &mut bad }) = middle.clone();
        }
        Some(Smallness::Refuted(bad))
    }

    fn reason_for_smallness(self, other: Game) -> Option<&'static str> {
        if !self.is_infinitesimal() {
            return None;
        } else if *other.stop(Right) > Dyadic::ZERO {
            return Some("G is infinitesimal, and H is above a positive number");
        } else if self.is_separated_by_tinies(other) {
            return Some("G <= Tiny(a) and Tiny(b) <= H, for numbers a > b > 0");
        } else if self.atomic_weight() == Some(Game::ZERO)
            && other
                .atomic_weight()
                .is_some_and(|weight| weight >= Game::integer(2))
        {
            return Some("the atomic weight of G is 0, and that of H is 2 or more");
        }
        let order = |game: Game| {
            let uptimal = game
                .uptimal_expansion()
                .filter(|uptimal| uptimal.nimber == 0)?;
            uptimal.digits.iter().position(|&digit| digit != 0)
        };
        (order(self)? > order(other)?)
            .then_some("both are uptimals, and G begins at a higher power of up")
    }

    /// Tries numbers just above each stop of a follower.
    fn is_separated_by_tinies(self, other: Game) -> bool {
        let followers = self
            .written_followers()
            .into_iter()
            .chain(other.written_followers());
        let stops: Vec<Dyadic> = followers
            .flat_map(|game| Player::BOTH.map(|player| game.stop(player).abs()))
            .collect();
        let finest = stops.iter().map(Dyadic::exponent).max().unwrap_or(0);
        let tiny =
            |stop: &Dyadic, extra: usize| Game::from(stop + &Dyadic::new(1, finest + extra)).tiny();
        let least = stops.iter().filter(|stop| tiny(stop, 2) <= other).min();
        least.is_some_and(|stop| self <= tiny(stop, 1))
    }
}
