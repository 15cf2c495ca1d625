//! Misère quotients (Plambeck and Siegel, *Misère quotients for impartial games*, 2008).
//!
//! A guess is a finite monoid with a P-portion and an element for each heap. Positions are ordered by their largest
//! heaps first, so that every move leads to an earlier one. `verify` finds the earliest position that the guess gets
//! wrong, and `repair` makes a guess that is right up to and including it. A guess without one is the quotient.

mod expansion;
mod presentation;
mod repair;
mod verify;

use expansion::Expansion;
pub use presentation::Presentation;
use upstar_values::{Budget, Halt, budget};
use verify::Verifier;

use super::{HeapRules, Period};

const DEEPER_LOOKS: usize = 8;

type Element = u32;
/// A position: its heaps, largest first. `Ord` is then the order of positions.
type Heaps = Vec<u32>;

/// The quotient of the positions whose heaps are at most some size.
#[derive(Clone, Debug)]
pub struct Quotient {
    guess: Guess,
    /// Each heap at which the quotient grew, with its order and the number of its P-elements.
    pub growth: Vec<(usize, usize, usize)>,
    /// If there is one, the quotient is proved complete: no larger heap changes it.
    pub period: Option<Period>,
}

/// Element 0 is the identity.
#[derive(Clone, Debug)]
struct Guess {
    products: Vec<Vec<Element>>,
    is_p: Vec<bool>,
    /// The element of each heap, from heap 0.
    heaps: Vec<Element>,
}

/// The heaps that each move leaves, for each heap.
type Moves = [Vec<Heaps>];

impl Guess {
    fn order(&self) -> usize {
        self.is_p.len()
    }

    fn times(&self, a: Element, b: Element) -> Element {
        self.products[a as usize][b as usize]
    }

    fn of(&self, heaps: &[u32]) -> Element {
        heaps.iter().fold(0, |product, &heap| {
            self.times(product, self.heaps[heap as usize])
        })
    }

    /// The quotient with one more heap, which fits no element of this one. Looking a move deeper is quick where it
    /// works at all, so it gets a few rounds; counting heaps also finds new periods.
    fn grown(&self, moves: &Moves, by_moves: bool) -> Option<(Guess, Verifier)> {
        let mut guess = Guess {
            heaps: [&self.heaps[..], &[0]].concat(),
            ..self.clone()
        };
        let mut wrong = vec![self.heaps.len() as u32; 2];
        for round in 0..if by_moves { DEEPER_LOOKS } else { usize::MAX } {
            let wide = if by_moves {
                Expansion::by_moves(&guess, moves, round == 0)?
            } else {
                Expansion::by_counts(&guess, &wrong)
            };
            guess = repair::repair(&wide, moves);
            let mut verifier = Verifier::new(&guess);
            let Some(earliest) = verifier.earliest_error(&guess, moves) else {
                return Some((guess, verifier));
            };
            wrong = earliest;
        }
        None
    }

    /// Each element, with the earliest position that has it.
    fn earliest(&self) -> Vec<(Element, Heaps)> {
        let times =
            |element: usize, heap: usize| self.times(element as Element, self.heaps[heap]) as usize;
        let found = earliest(self.order(), self.heaps.len(), times);
        (0..found.len())
            .map(|place| (found[place].element as Element, position(&found, place)))
            .collect()
    }
}

/// An element, and its earliest position: the one at place `parent`, and a heap that is no smaller than any there.
#[derive(Clone, Copy)]
struct Reached {
    element: usize,
    parent: u32,
    heap: u32,
}

/// The elements that positions reach, in the order of their earliest positions.
fn earliest(
    order: usize,
    heap_count: usize,
    times: impl Fn(usize, usize) -> usize,
) -> Vec<Reached> {
    let (mut found, mut seen) = (
        vec![Reached {
            element: 0,
            parent: 0,
            heap: 0,
        }],
        vec![false; order],
    );
    seen[0] = true;
    for heap in 1..heap_count {
        let mut parent = 0;
        while let Some(from) = found.get(parent) {
            budget::tick();
            let element = times(from.element, heap);
            if !std::mem::replace(&mut seen[element], true) {
                found.push(Reached {
                    element,
                    parent: parent as u32,
                    heap: heap as u32,
                });
            }
            parent += 1;
        }
    }
    found
}

fn position(found: &[Reached], place: usize) -> Heaps {
    let places = std::iter::successors(Some(place), |&place| Some(found[place].parent as usize));
    places
        .take_while(|&place| place > 0)
        .map(|place| found[place].heap)
        .collect()
}

impl Quotient {
    /// Adds heaps up to `largest`, until the quotient is complete or `budget` is spent.
    pub fn new(rules: &HeapRules, largest: u64, budget: &Budget) -> Quotient {
        let guess = Guess {
            products: vec![vec![0]],
            is_p: vec![false],
            heaps: vec![0],
        };
        let mut quotient = Quotient {
            guess,
            growth: Vec::new(),
            period: None,
        };
        if budget.run(|| quotient.grow(rules, largest)) == Err(Halt::Interrupted) {
            budget::halt(Halt::Interrupted);
        }
        quotient
    }

    /// Changes `self` only by whole heaps.
    fn grow(&mut self, rules: &HeapRules, largest: u64) {
        let (mut moves, mut verifier) = (vec![Vec::new()], Verifier::new(&self.guess));
        for heap in (1..=largest).map_while(|heap| u32::try_from(heap).ok()) {
            let mut options = Vec::new();
            rules.moves(heap.into(), |left| {
                options.push(left.iter().rev().map(|&heap| heap as u32).collect())
            });
            moves.push(options);
            if let Some(element) = verifier.fit(&self.guess, &moves) {
                self.guess.heaps.push(element);
            } else {
                let grown = self
                    .guess
                    .grown(&moves, true)
                    .or_else(|| self.guess.grown(&moves, false));
                (self.guess, verifier) = grown.expect("counting goes on until it is right");
                self.growth
                    .push((heap as usize, self.order(), self.p_order()));
            }
            // The theorem for quotients asks for one more heap than that for Grundy values.
            self.period =
                Period::proved_by(&self.guess.heaps[..heap as usize], rules).filter(|period| {
                    self.guess.heaps[period.reduce(heap.into())] == self.guess.heaps[heap as usize]
                });
            if self.period.is_some() {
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

    /// Whether the second player wins these heaps. `None` if one is too large for a partial quotient.
    pub fn is_p_position(&self, heaps: &[u64]) -> Option<bool> {
        let within = |&heap: &u64| {
            let heap = self
                .period
                .map_or(heap, |period| period.reduce(heap) as u64);
            (heap <= self.largest_heap() as u64).then_some(heap as u32)
        };
        Some(
            self.guess.is_p[self
                .guess
                .of(&heaps.iter().map(within).collect::<Option<Heaps>>()?)
                as usize],
        )
    }
}
