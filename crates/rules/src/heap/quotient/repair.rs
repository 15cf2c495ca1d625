//! Making a better guess from one that is wrong.
//!
//! The monoid is multiplied by a counter for each heap of the wrong position, so that this position is the earliest of
//! its element. Each element then gets the outcome of its earliest position, and those that nothing tells apart merge.

use rustc_hash::FxHashMap;
use upstar_values::{Halt, budget};

use super::{Element, Guess, Moves, earliest, position};

/// An element is `old * states + counters`. A counter goes up to its heap's count and then alternates.
struct Expansion<'a> {
    old: &'a Guess,
    states: usize,
    /// For each heap that is counted, the counters after one more.
    steps: Vec<Option<Vec<u32>>>,
}

impl Expansion<'_> {
    fn times(&self, element: usize, heap: usize) -> usize {
        let (old, counters) = (element / self.states, element % self.states);
        let counters = self.steps[heap].as_ref().map_or(counters, |step| step[counters] as usize);
        self.old.times(self.old.heaps[heap], old as Element) as usize * self.states + counters
    }

    fn beside(&self, element: usize, heaps: &[u32]) -> usize {
        heaps.iter().fold(element, |element, &heap| self.times(element, heap as usize))
    }
}

fn expand<'a>(old: &'a Guess, wrong: &[u32]) -> Expansion<'a> {
    let runs = || wrong.chunk_by(|a, b| a == b);
    let states = runs().fold(1usize, |states, run| states.saturating_mul(run.len() + 2));
    if states.saturating_mul(old.order()) > u32::MAX as usize / 8 {
        budget::halt(Halt::Memory);
    }
    budget::reserve(64 * states * old.order());
    let (mut steps, mut unit) = (vec![None; old.heaps.len()], 1);
    for run in runs() {
        let step = |state: usize| {
            if state / unit % (run.len() + 2) > run.len() { state - unit } else { state + unit }
        };
        steps[run[0] as usize] = Some((0..states).map(|state| step(state) as u32).collect());
        unit *= run.len() + 2;
    }
    Expansion { old, states, steps }
}

pub(super) fn repair(old: &Guess, moves: &Moves, wrong: &[u32]) -> Guess {
    let wide = expand(old, wrong);
    let order = old.order() * wide.states;
    let found = earliest(order, old.heaps.len(), |element, heap| wide.times(element, heap));
    let (mut is_p, mut places) = (vec![false; order], vec![0; order]);
    for (place, reached) in found.iter().enumerate().skip(1) {
        budget::tick();
        let heaps = position(&found, place);
        let wins_in = |index: usize| {
            let rest = wide.beside(wide.beside(0, &heaps[..index]), &heaps[index + 1..]);
            moves[heaps[index] as usize].iter().any(|left| is_p[wide.beside(rest, left)])
        };
        is_p[reached.element] =
            !(0..heaps.len()).filter(|&index| index == 0 || heaps[index] != heaps[index - 1]).any(wins_in);
        places[reached.element] = place;
    }
    let mut generators: Vec<usize> = found[1..].iter().map(|reached| reached.heap as usize).collect();
    generators.dedup();
    let after =
        |heap: usize| found.iter().map(|reached| places[wide.times(reached.element, heap)] as u32).collect();
    let actions: Vec<Vec<u32>> = generators.iter().copied().map(after).collect();
    let (classes, count) =
        merge(found.iter().map(|reached| is_p[reached.element].into()).collect(), &actions);

    let mut firsts = vec![0; count];
    classes.iter().enumerate().rev().for_each(|(place, &class)| firsts[class as usize] = place);
    budget::reserve(4 * count * count);
    let mut products: Vec<Vec<Element>> = vec![(0..count as Element).collect()];
    for &place in &firsts[1..] {
        budget::tick_by(count as u32 / 64);
        let action = &actions[generators.partition_point(|&heap| heap < found[place].heap as usize)];
        let row = &products[classes[found[place].parent as usize] as usize];
        products.push(row.iter().map(|&class| classes[action[firsts[class as usize]] as usize]).collect());
    }
    Guess {
        products,
        is_p: firsts.iter().map(|&place| is_p[found[place].element]).collect(),
        heaps: (0..old.heaps.len()).map(|heap| classes[places[wide.times(0, heap)]]).collect(),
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
                *numbers.entry((*class, classes[next as usize])).or_insert(unused)
            };
            classes = classes.iter().zip(action).map(number).collect();
            count = numbers.len();
        }
        if count == before {
            return (classes, count);
        }
    }
}
