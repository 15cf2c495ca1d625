//! Making a better guess from one that is wrong.
//!
//! Each element of a larger monoid gets the outcome of its earliest position, and those that nothing tells apart merge.

use rustc_hash::FxHashMap;
use upstar_values::budget;

use super::expansion::Expansion;
use super::{Element, Guess, Moves, position};

pub(super) fn repair(wide: &Expansion, moves: &Moves) -> Guess {
    let found = &wide.found;
    let beside = |place: u32, heaps: &[u32]| {
        heaps
            .iter()
            .fold(place, |place, &heap| wide.action(heap)[place as usize])
    };
    let mut is_p = vec![false; found.len()];
    for place in 1..found.len() {
        budget::tick();
        let heaps = position(found, place);
        let wins_in = |index: usize| {
            let rest = beside(beside(0, &heaps[..index]), &heaps[index + 1..]);
            moves[heaps[index] as usize]
                .iter()
                .any(|left| is_p[beside(rest, left) as usize])
        };
        is_p[place] = !(0..heaps.len())
            .filter(|&index| index == 0 || heaps[index] != heaps[index - 1])
            .any(wins_in);
    }
    let (classes, count) = merge(
        is_p.iter().map(|&is_p| is_p.into()).collect(),
        &wide.actions,
    );

    let mut firsts = vec![0; count];
    classes
        .iter()
        .enumerate()
        .rev()
        .for_each(|(place, &class)| firsts[class as usize] = place);
    budget::reserve(4 * count * count);
    let mut products: Vec<Vec<Element>> = vec![(0..count as Element).collect()];
    for &place in &firsts[1..] {
        budget::tick_by(count as u32 / 64);
        let (action, row) = (
            wide.action(found[place].heap),
            &products[classes[found[place].parent as usize] as usize],
        );
        products.push(
            row.iter()
                .map(|&class| classes[action[firsts[class as usize]] as usize])
                .collect(),
        );
    }
    let heaps = (0..moves.len() as u32)
        .map(|heap| classes[wide.action(heap)[0] as usize])
        .collect();
    Guess {
        products,
        is_p: firsts.iter().map(|&place| is_p[place]).collect(),
        heaps,
    }
}

/// The coarsest refinement of `classes` that the actions respect, numbered by first members; and its size.
fn merge(mut classes: Vec<u32>, actions: &[Vec<u32>]) -> (Vec<u32>, usize) {
    let (mut count, mut numbers) = (1, FxHashMap::default());
    loop {
        let before = count;
        for action in actions {
            budget::check();
            numbers.clear();
            let number = |(class, &next): (&u32, &u32)| {
                let unused = numbers.len() as u32;
                *numbers
                    .entry((*class, classes[next as usize]))
                    .or_insert(unused)
            };
            classes = classes.iter().zip(action).map(number).collect();
            count = numbers.len();
        }
        if count == before {
            return (classes, count);
        }
    }
}
