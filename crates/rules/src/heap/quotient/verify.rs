//! Checking a guess on all positions at once.
//!
//! It is right if no move joins two positions that it calls P, and each other position with a move has one to a P.
//! For the second test a position counts only by its element and by the set of elements beside which it has such a
//! move. A position can be skipped if an earlier one has the same element and a smaller set.

use upstar_values::budget;

use super::{Element, Guess, Heaps, Moves, Reached, position};

/// A set of elements.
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

    /// Those of a sum, from the element and the set of each term.
    pub fn of_sum(
        guess: &Guess,
        (a, ours): (Element, &Contexts),
        (b, theirs): (Element, &Contexts),
    ) -> Contexts {
        let (by_a, by_b) = (&guess.products[a as usize], &guess.products[b as usize]);
        Contexts::new(guess.order(), |z| ours.has(by_b[z]) | theirs.has(by_a[z]))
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

/// The positions that could not be skipped, in order.
pub(super) struct Verifier {
    found: Vec<Reached>,
    contexts: Vec<Contexts>,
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
            .any(|&option| guess.is_p[guess.times(option, z as Element) as usize])
    })
}

impl Verifier {
    pub fn new(guess: &Guess) -> Verifier {
        let mut by_element = vec![Vec::new(); guess.order()];
        by_element[0].push(0);
        let contexts = vec![Contexts::new(guess.order(), |_| false)];
        Verifier {
            found: vec![Reached {
                element: 0,
                parent: 0,
                heap: 0,
            }],
            contexts,
            by_element,
        }
    }

    /// An element that is right for the last heap of `moves`, which `guess` does not have yet.
    pub fn fit(&mut self, guess: &Guess, moves: &Moves) -> Option<Element> {
        let heap = moves.len() - 1;
        if moves[heap].is_empty() {
            return Some(0);
        }
        let (wins, count) = (winning_contexts(guess, moves, heap), self.found.len());
        let elements = 0..guess.order() as Element;
        elements.clone().find(|&element| {
            let joins_two_ps = elements
                .clone()
                .any(|z| wins.has(z) && guess.is_p[guess.times(element, z) as usize]);
            let fits = !joins_two_ps && self.add(guess, heap, element, &wins, None).is_none();
            while !fits && self.found.len() > count {
                self.contexts.pop();
                self.found
                    .pop()
                    .map(|last| self.by_element[last.element].pop());
            }
            fits
        })
    }

    /// The earliest position whose outcome `guess` gets wrong.
    pub fn earliest_error(&mut self, guess: &Guess, moves: &Moves) -> Option<Heaps> {
        let live = || (1..moves.len()).filter(|&heap| !moves[heap].is_empty());
        let (wins, earliest): (Vec<_>, _) = (
            live()
                .map(|heap| winning_contexts(guess, moves, heap))
                .collect(),
            guess.earliest(),
        );
        let two_ps = live().zip(&wins).filter_map(|(heap, wins)| {
            let is_wrong =
                |z: Element| wins.has(z) && guess.is_p[guess.times(guess.heaps[heap], z) as usize];
            let mut heaps = earliest.iter().find(|(z, _)| is_wrong(*z))?.1.clone();
            heaps.insert(
                heaps.partition_point(|&other| other as usize > heap),
                heap as u32,
            );
            Some(heaps)
        });
        let two_ps = two_ps.min();
        let stuck = live().zip(&wins).find_map(|(heap, wins)| {
            self.add(guess, heap, guess.heaps[heap], wins, two_ps.as_ref())
        });
        stuck.or(two_ps)
    }

    /// Adds the positions whose largest heap is `heap`. Gives the first that is called N and has no move to a P,
    /// or `known`, an error of the other kind, if that comes before.
    fn add(
        &mut self,
        guess: &Guess,
        heap: usize,
        element: Element,
        wins: &Contexts,
        known: Option<&Heaps>,
    ) -> Option<Heaps> {
        let by_heap = &guess.products[element as usize];
        let mut parent = 0;
        while let Some(from) = self.found.get(parent) {
            budget::tick_by(guess.order() as u32 / 64);
            let rest = &self.contexts[parent];
            let reached = Reached {
                element: by_heap[from.element] as usize,
                parent: parent as u32,
                heap: heap as u32,
            };
            let heaps = || [vec![heap as u32], position(&self.found, parent)].concat();
            if known.is_some_and(|known| known[0] as usize <= heap && *known <= heaps()) {
                return known.cloned();
            } else if !guess.is_p[reached.element]
                && !rest.has(element)
                && !wins.has(from.element as Element)
            {
                return Some(heaps());
            }
            let contexts =
                Contexts::of_sum(guess, (from.element as Element, rest), (element, wins));
            let rivals = &mut self.by_element[reached.element];
            if !rivals
                .iter()
                .any(|&rival| self.contexts[rival as usize].is_within(&contexts))
            {
                rivals.push(self.found.len() as u32);
                self.found.push(reached);
                self.contexts.push(contexts);
            }
            parent += 1;
        }
        None
    }
}
