//! Checking a guess on all positions at once.
//!
//! It is right if no move joins two positions that it calls P, and each other position with a move
//! has one to a P. For the second test a position counts only by its element and by the set of
//! elements beside which it has such a move. A position can be skipped if an earlier one has the
//! same element and a smaller set.

use upstar_values::budget;

use super::guess::{Element, Guess, Heaps, Moves, Reached, position};

/// A set of elements, each of which stands for the rest of a sum.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Contexts(Box<[u64]>);

impl Contexts {
    fn new(order: usize, has: impl Fn(usize) -> bool) -> Contexts {
        let word = |start: usize| {
            (start..order.min(start + 64))
                .fold(0, |word, z| word | u64::from(has(z)) << (z - start))
        };
        Contexts((0..order).step_by(64).map(word).collect())
    }

    /// The elements beside which a sum has a winning move, from the element and that set of each
    /// term.
    pub fn of_sum(
        guess: &Guess,
        a: Element,
        a_wins: &Contexts,
        b: Element,
        b_wins: &Contexts,
    ) -> Contexts {
        let times_a = &guess.products[a as usize];
        let times_b = &guess.products[b as usize];
        Contexts::new(guess.order(), |z| {
            a_wins.has(times_b[z]) | b_wins.has(times_a[z])
        })
    }

    fn has(&self, element: Element) -> bool {
        self.0[element as usize / 64] >> (element % 64) & 1 == 1
    }

    fn is_within(&self, other: &Contexts) -> bool {
        self.0
            .iter()
            .zip(&other.0)
            .all(|(ours, theirs)| ours & !theirs == 0)
    }
}

/// The state of a check, which can go on when a heap is added.
pub(super) struct Verifier {
    /// The positions that could not be skipped, in order.
    found: Vec<Reached>,
    /// For each of those, the elements beside which it has a move to a P-element.
    contexts: Vec<Contexts>,
    /// For each element, the places of those that have it.
    by_element: Vec<Vec<u32>>,
}

/// The elements beside which `heap` has a move to a P-element.
pub(super) fn winning_contexts(guess: &Guess, moves: &Moves, heap: usize) -> Contexts {
    let mut options: Vec<Element> = moves[heap].iter().map(|left| guess.of(left)).collect();
    options.sort_unstable();
    options.dedup();
    Contexts::new(guess.order(), |z| {
        options
            .iter()
            .any(|&option| guess.is_product_p(option, z as Element))
    })
}

impl Verifier {
    pub fn new(guess: &Guess) -> Verifier {
        let mut by_element = vec![Vec::new(); guess.order()];
        by_element[0].push(0);
        Verifier {
            found: vec![Reached::EMPTY],
            contexts: vec![Contexts::new(guess.order(), |_| false)],
            by_element,
        }
    }

    /// An element that is right for the last heap of `moves`, which `guess` does not have yet.
    pub fn fit(&mut self, guess: &Guess, moves: &Moves) -> Option<Element> {
        let heap = moves.len() - 1;
        if moves[heap].is_empty() {
            return Some(0);
        }
        let wins = winning_contexts(guess, moves, heap);
        let count = self.found.len();
        let order = guess.order() as Element;
        for element in 0..order {
            let joins_two_ps = (0..order).any(|z| wins.has(z) && guess.is_product_p(element, z));
            if !joins_two_ps && self.add(guess, heap, element, &wins, None).is_none() {
                return Some(element);
            }
            self.truncate(count);
        }
        None
    }

    /// Forgets all but the first `count` positions.
    fn truncate(&mut self, count: usize) {
        self.contexts.truncate(count);
        for reached in self.found.drain(count..) {
            self.by_element[reached.element as usize].pop();
        }
    }

    /// The earliest position whose outcome `guess` gets wrong.
    pub fn earliest_error(&mut self, guess: &Guess, moves: &Moves) -> Option<Heaps> {
        let live: Vec<usize> = (1..moves.len())
            .filter(|&heap| !moves[heap].is_empty())
            .collect();
        let wins: Vec<Contexts> = live
            .iter()
            .map(|&heap| winning_contexts(guess, moves, heap))
            .collect();
        let earliest = guess.earliest();

        // The first kind of error is a position that is called P and has a move to a P.
        let mut two_ps: Option<Heaps> = None;
        for (&heap, wins) in live.iter().zip(&wins) {
            let is_wrong = |z: Element| wins.has(z) && guess.is_product_p(guess.heaps[heap], z);
            if let Some((_, rest)) = earliest.iter().find(|(z, _)| is_wrong(*z)) {
                let mut heaps = rest.clone();
                let place = heaps.partition_point(|&other| other as usize > heap);
                heaps.insert(place, heap as u32);
                if two_ps.as_ref().is_none_or(|other| heaps < *other) {
                    two_ps = Some(heaps);
                }
            }
        }

        // The second is a position that is called N and has none.
        for (&heap, wins) in live.iter().zip(&wins) {
            if let Some(error) = self.add(guess, heap, guess.heaps[heap], wins, two_ps.as_ref()) {
                return Some(error);
            }
        }
        two_ps
    }

    /// Adds the positions whose largest heap is `heap`. It gives the first that is called N and has
    /// no move to a P; or `known`, an error of the other kind, if that comes before.
    fn add(
        &mut self,
        guess: &Guess,
        heap: usize,
        element: Element,
        wins: &Contexts,
        known: Option<&Heaps>,
    ) -> Option<Heaps> {
        let heap = heap as u32;
        let times_heap = &guess.products[element as usize];
        let mut parent = 0;
        while let Some(rest) = self.found.get(parent) {
            budget::tick_by(guess.order() as u32 / 64);
            let rest_wins = &self.contexts[parent];
            let product = times_heap[rest.element as usize];
            let heaps = || [vec![heap], position(&self.found, parent)].concat();
            if known.is_some_and(|known| known[0] <= heap && *known <= heaps()) {
                return known.cloned();
            }
            if !guess.is_p[product as usize] && !rest_wins.has(element) && !wins.has(rest.element) {
                return Some(heaps());
            }
            let contexts = Contexts::of_sum(guess, rest.element, rest_wins, element, wins);
            let rivals = &mut self.by_element[product as usize];
            let is_skipped = rivals
                .iter()
                .any(|&rival| self.contexts[rival as usize].is_within(&contexts));
            if !is_skipped {
                rivals.push(self.found.len() as u32);
                self.found.push(Reached {
                    element: product,
                    parent: parent as u32,
                    heap,
                });
                self.contexts.push(contexts);
            }
            parent += 1;
        }
        None
    }
}
