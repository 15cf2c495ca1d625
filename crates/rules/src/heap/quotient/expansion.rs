//! Monoids that are finer than a guess, in which the position that it gets wrong is the earliest of its element.

use std::collections::BTreeMap;
use std::hash::Hash;

use rustc_hash::FxHashMap;
use upstar_values::budget;

use super::verify::{Contexts, winning_contexts};
use super::{Element, Guess, Moves, Reached, position};

/// How many times larger than the guess an expansion by moves may be.
const MOST_GROWTH: usize = 40;
const MOST_ELEMENTS: usize = 8000;

/// Elements are numbered in the order of their earliest positions.
pub(super) struct Expansion {
    pub found: Vec<Reached>,
    /// What one more heap makes of each element, for each kind of heap.
    pub actions: Vec<Vec<u32>>,
    kinds: Vec<usize>,
}

/// A count that alternates from `index` on.
fn counted(count: usize, index: usize) -> usize {
    if count > index { index } else { count + 1 }
}

impl Expansion {
    pub fn action(&self, heap: u32) -> &[u32] {
        &self.actions[self.kinds[heap as usize]]
    }

    /// The monoid that `heaps` generate. `None` past `most` elements.
    fn generate<T: Clone + Eq + Hash, H: Eq + Hash>(
        identity: T,
        heaps: &[H],
        most: usize,
        times: impl Fn(&T, &H) -> T,
    ) -> Option<Expansion> {
        let (mut numbers, mut elements) = (
            FxHashMap::from_iter([(identity.clone(), 0)]),
            vec![identity],
        );
        let mut wide = Expansion {
            found: vec![Reached {
                element: 0,
                parent: 0,
                heap: 0,
            }],
            actions: Vec::new(),
            kinds: Vec::new(),
        };
        let mut kinds = FxHashMap::default();
        for (heap, kind) in (0..).zip(heaps) {
            wide.kinds
                .push(*kinds.entry(kind).or_insert(wide.actions.len()));
            if wide.kinds[heap as usize] < wide.actions.len() {
                continue;
            }
            let (mut action, start) = (Vec::new(), elements.len());
            while let Some(element) = elements
                .get(action.len())
                .filter(|_| elements.len() <= most)
            {
                budget::tick_by(8);
                let (product, parent) = (times(element, kind), action.len() as u32);
                action.push(*numbers.entry(product).or_insert_with_key(|product| {
                    wide.found.push(Reached {
                        element: elements.len(),
                        parent,
                        heap,
                    });
                    elements.push(product.clone());
                    elements.len() as u32 - 1
                }));
            }
            if elements.len() > most {
                return None;
            }
            // The heaps commute, so the earlier ones act on a new element as on its parent.
            for earlier in &mut wide.actions {
                wide.found[start..]
                    .iter()
                    .for_each(|new| earlier.push(action[earlier[new.parent as usize] as usize]));
            }
            wide.actions.push(action);
        }
        Some(wide)
    }

    /// Tells positions apart by where they have a winning move, which looks one move deeper than `guess` does, and
    /// counts the largest heap. `None` if that takes too many elements.
    pub fn by_moves(guess: &Guess, moves: &Moves, counts_last: bool) -> Option<Expansion> {
        let heap = |heap: usize| {
            (
                guess.heaps[heap],
                winning_contexts(guess, moves, heap),
                counts_last && heap + 1 == moves.len(),
            )
        };
        let heaps: Vec<_> = (0..moves.len()).map(heap).collect();
        let times = |(ours, rest, count): &(Element, Contexts, usize),
                     (theirs, wins, is_counted): &(Element, Contexts, bool)| {
            (
                guess.times(*ours, *theirs),
                Contexts::of_sum(guess, (*ours, rest), (*theirs, wins)),
                if *is_counted {
                    counted(*count, 1)
                } else {
                    *count
                },
            )
        };
        Expansion::generate(
            (0, heaps[0].1.clone(), 0),
            &heaps,
            (MOST_GROWTH * guess.order()).min(MOST_ELEMENTS),
            times,
        )
    }

    /// Counts some of the heaps of `wrong`, and no further than it must: needless elements make for poor guesses.
    pub fn by_counts(guess: &Guess, wrong: &[u32]) -> Expansion {
        let mut indices = BTreeMap::new();
        loop {
            let counter = |heap: u32| {
                indices
                    .iter()
                    .enumerate()
                    .find(|(_, entry)| *entry.0 == heap)
                    .map(|(place, (_, &index))| (place, index))
            };
            let heaps: Vec<_> = (0..)
                .zip(&guess.heaps)
                .map(|(heap, &element)| (element, counter(heap)))
                .collect();
            let times =
                |(ours, counts): &(Element, smallvec::SmallVec<[u16; 8]>),
                 (theirs, counter): &(Element, Option<(usize, usize)>)| {
                    let mut counts = counts.clone();
                    counter.iter().for_each(|&(place, index)| {
                        counts[place] = counted(counts[place].into(), index) as u16
                    });
                    (guess.times(*ours, *theirs), counts)
                };
            let wide = Expansion::generate(
                (0, smallvec::smallvec![0; indices.len()]),
                &heaps,
                usize::MAX,
                times,
            )
            .expect("there is no limit");
            let rival = position(
                &wide.found,
                wrong
                    .iter()
                    .fold(0, |place, &heap| wide.action(heap)[place] as usize),
            );
            let Some(place) =
                (0..wrong.len()).find(|&place| rival.get(place) != Some(&wrong[place]))
            else {
                return wide;
            };
            indices.insert(
                wrong[place],
                rival.iter().filter(|&&heap| heap == wrong[place]).count() + 1,
            );
        }
    }
}
