//! Making a better guess from one that is wrong.
//!
//! Each element of a larger monoid gets the outcome of its earliest position, and those that
//! nothing tells apart merge.

use rustc_hash::FxHashMap;
use upstar_values::budget;

use super::expansion::Expansion;
use super::guess::{Element, Guess, Moves, position};

/// The guess that `expansion` reduces to.
pub(super) fn repair(expansion: &Expansion, moves: &Moves) -> Guess {
    let is_p = outcomes(expansion, moves);
    let (classes, count) = merge(
        is_p.iter().map(|&is_p| is_p.into()).collect(),
        &expansion.actions,
    );
    let mut firsts = vec![0; count];
    for (element, &class) in classes.iter().enumerate().rev() {
        firsts[class as usize] = element;
    }

    // The first member of a class is its parent times one heap, so its row of the table is its
    // parent's times that heap.
    budget::reserve(4 * count * count);
    let mut products: Vec<Vec<Element>> = vec![(0..count as Element).collect()];
    for &first in &firsts[1..] {
        budget::tick_by(count as u32 / 64);
        let reached = expansion.found[first];
        let action = expansion.action(reached.heap);
        let parent_row = &products[classes[reached.parent as usize] as usize];
        let times_heap = |&class: &Element| classes[action[firsts[class as usize]] as usize];
        products.push(parent_row.iter().map(times_heap).collect());
    }
    Guess {
        products,
        is_p: firsts.iter().map(|&first| is_p[first]).collect(),
        heaps: (0..moves.len() as u32)
            .map(|heap| classes[expansion.action(heap)[0] as usize])
            .collect(),
    }
}

/// For each element, whether its earliest position is not empty and has no move to a P-element.
fn outcomes(expansion: &Expansion, moves: &Moves) -> Vec<bool> {
    let mut is_p = vec![false; expansion.found.len()];
    for element in 1..is_p.len() {
        budget::tick();
        let heaps = position(&expansion.found, element);
        let is_new_size = |&place: &usize| place == 0 || heaps[place] != heaps[place - 1];
        let wins_in = |place: usize| {
            let before = expansion.plus(0, &heaps[..place]);
            let others = expansion.plus(before, &heaps[place + 1..]);
            moves[heaps[place] as usize]
                .iter()
                .any(|rest| is_p[expansion.plus(others, rest) as usize])
        };
        is_p[element] = !(0..heaps.len()).filter(is_new_size).any(wins_in);
    }
    is_p
}

/// The coarsest refinement of `classes` that the actions respect, numbered by first members; and
/// its size.
fn merge(mut classes: Vec<u32>, actions: &[Vec<u32>]) -> (Vec<u32>, usize) {
    let mut count = 1;
    let mut numbers = FxHashMap::default();
    loop {
        let before = count;
        for action in actions {
            budget::check();
            numbers.clear();
            let mut refined = Vec::with_capacity(classes.len());
            for (&class, &image) in classes.iter().zip(action) {
                let unused = numbers.len() as u32;
                let signature = (class, classes[image as usize]);
                refined.push(*numbers.entry(signature).or_insert(unused));
            }
            classes = refined;
            count = numbers.len();
        }
        if count == before {
            return (classes, count);
        }
    }
}
