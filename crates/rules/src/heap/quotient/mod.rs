//! Misère quotients (Plambeck and Siegel, *Misère quotients for impartial games*, 2008).
//!
//! Two positions G and H are *indistinguishable* if G + X and H + X have the same misère outcome
//! for every position X. The classes form a commutative monoid, the *quotient*, and those that the
//! second player wins are its *P-portion*.
//!
//! A guess is a finite monoid with a P-portion and an element for each heap. Positions are ordered
//! by their largest heaps first, so that every move leads to an earlier one. `verify` finds the
//! earliest position that the guess gets wrong, and `repair` makes a guess that is right up to and
//! including it. A guess without one is the quotient.

mod expansion;
mod guess;
mod presentation;
mod repair;
mod verify;

use expansion::Expansion;
use guess::{Guess, Heaps, Moves};
pub use presentation::Presentation;
use upstar_values::{Budget, Halt, budget};
use verify::Verifier;

use super::{HeapRules, Period};

/// How many times a guess is expanded by moves before counting is tried instead.
const DEEPER_LOOKS: usize = 8;

/// The misère quotient of the positions whose heaps are at most some size.
///
/// ```
/// # mod upstar { pub use {upstar_rules as rulesets, upstar_rules::*, upstar_values::*}; }
/// use upstar::{Budget, rulesets::{HeapRules, Quotient}};
///
/// let rules = HeapRules::parse("0.123").unwrap();
/// let quotient = Quotient::new(&rules, 100, &Budget::default());
/// assert_eq!((quotient.order(), quotient.p_order()), (20, 5));
/// assert_eq!(quotient.period.unwrap().period, 5);
/// ```
#[derive(Clone, Debug)]
pub struct Quotient {
    guess: Guess,
    /// Each heap at which the quotient grew, with its order and the number of its P-elements.
    pub growth: Vec<(usize, usize, usize)>,
    /// If there is a period, the quotient is proved complete: no larger heap changes it.
    pub period: Option<Period>,
}

/// How a wrong guess is made finer before it is repaired.
#[derive(Clone, Copy)]
enum Refinement {
    /// Looking a move deeper is quick where it works at all, so it gets a few rounds.
    ByMoves,
    /// Counting heaps also finds new periods, and goes on until it is right.
    ByCounts,
}

/// The quotient with one more heap than `old` has, which fits no element of it.
fn grown(old: &Guess, moves: &Moves, refinement: Refinement) -> Option<(Guess, Verifier)> {
    let mut guess = old.clone();
    guess.heaps.push(0);
    let mut wrong = vec![old.heaps.len() as u32; 2];
    for round in 0.. {
        let expansion = match refinement {
            Refinement::ByMoves if round == DEEPER_LOOKS => break,
            Refinement::ByMoves => Expansion::by_moves(&guess, moves, round == 0)?,
            Refinement::ByCounts => Expansion::by_counts(&guess, &wrong),
        };
        guess = repair::repair(&expansion, moves);
        let mut verifier = Verifier::new(&guess);
        match verifier.earliest_error(&guess, moves) {
            Some(earliest) => wrong = earliest,
            None => return Some((guess, verifier)),
        }
    }
    None
}

impl Quotient {
    /// Adds heaps up to `largest`, until the quotient is complete or `budget` is spent.
    ///
    /// ```
    /// # mod upstar { pub use {upstar_rules as rulesets, upstar_rules::*, upstar_values::*}; }
    /// use upstar::{Budget, rulesets::{HeapRules, Quotient}};
    ///
    /// let nim = HeapRules::parse("0.[3]").unwrap();
    /// let quotient = Quotient::new(&nim, 4, &Budget::default());
    /// assert_eq!((quotient.order(), quotient.largest_heap()), (10, 4));
    /// ```
    pub fn new(rules: &HeapRules, largest: u64, budget: &Budget) -> Quotient {
        let mut quotient = Quotient {
            guess: Guess::trivial(),
            growth: Vec::new(),
            period: None,
        };
        if budget.run(|| quotient.grow(rules, largest)) == Err(Halt::Interrupted) {
            budget::halt(Halt::Interrupted);
        }
        quotient
    }

    /// Adds one heap after another. It changes `self` only by whole heaps, so a halt leaves a true
    /// quotient.
    fn grow(&mut self, rules: &HeapRules, largest: u64) {
        let mut moves = vec![Vec::new()];
        let mut verifier = Verifier::new(&self.guess);
        for heap in 1..=largest.min(u32::MAX.into()) {
            let mut options = Vec::new();
            rules.moves(heap, |rest| {
                options.push(rest.iter().rev().map(|&heap| heap as u32).collect());
            });
            moves.push(options);
            if let Some(element) = verifier.fit(&self.guess, &moves) {
                self.guess.heaps.push(element);
            } else {
                (self.guess, verifier) = grown(&self.guess, &moves, Refinement::ByMoves)
                    .or_else(|| grown(&self.guess, &moves, Refinement::ByCounts))
                    .expect("counting goes on until it is right");
                self.growth
                    .push((heap as usize, self.order(), self.p_order()));
            }
            // The theorem for quotients asks for one more heap than that for Grundy values.
            let elements = &self.guess.heaps;
            if let Some(period) = Period::proved_by(&elements[..heap as usize], rules)
                && elements[period.reduce(heap)] == elements[heap as usize]
            {
                self.period = Some(period);
                return;
            }
        }
    }

    /// The number of elements.
    pub fn order(&self) -> usize {
        self.guess.order()
    }

    /// The number of elements whose positions the second player wins.
    pub fn p_order(&self) -> usize {
        self.guess.is_p.iter().filter(|&&is_p| is_p).count()
    }

    /// The largest heap that was computed.
    pub fn largest_heap(&self) -> usize {
        self.guess.heaps.len() - 1
    }

    /// Whether the second player wins these heaps, or `None` if one is too large for a partial
    /// quotient.
    ///
    /// ```
    /// # mod upstar { pub use {upstar_rules as rulesets, upstar_rules::*, upstar_values::*}; }
    /// use upstar::{Budget, rulesets::{HeapRules, Quotient}};
    ///
    /// let nim = HeapRules::parse("0.[3]").unwrap();
    /// let quotient = Quotient::new(&nim, 3, &Budget::default());
    /// assert_eq!(quotient.is_p_position(&[1, 2, 3]), Some(true));
    /// assert_eq!(quotient.is_p_position(&[4, 4]), None);
    /// ```
    pub fn is_p_position(&self, heaps: &[u64]) -> Option<bool> {
        let mut reduced = Heaps::new();
        for &heap in heaps {
            let heap = self
                .period
                .map_or(heap, |period| period.reduce(heap) as u64);
            if heap > self.largest_heap() as u64 {
                return None;
            }
            reduced.push(heap as u32);
        }
        Some(self.guess.is_p[self.guess.of(&reduced) as usize])
    }
}

#[cfg(test)]
mod tests {
    use upstar_values::Outcome;

    use super::*;
    use crate::heap::MisereHeaps;

    #[test]
    fn a_quotient_gives_the_outcomes_of_the_canonical_forms() {
        let mut rng = fastrand::Rng::with_seed(1);
        for code in ["0.77", "0.07", "0.123", "0.75", "4!.0"] {
            let rules = HeapRules::parse(code).unwrap();
            let quotient = Quotient::new(&rules, 9, &Budget::default());
            let mut forms = MisereHeaps::default();
            for _ in 0..30 {
                let heaps = [rng.u64(..10), rng.u64(..10), rng.u64(..6)];
                let is_p = forms.value(&rules, &heaps).outcome() == Outcome::P;
                assert_eq!(
                    quotient.is_p_position(&heaps),
                    Some(is_p),
                    "{code} {heaps:?}"
                );
            }
        }
    }
}
