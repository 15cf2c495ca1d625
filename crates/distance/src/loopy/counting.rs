//! A lower bound that holds for every unfolding, from counting edges.
//!
//! An unfolding has no cycle. So a vertex at depth d on a cycle of length p has different copies at depths
//! at most d, d + p, d + 2p, and so on. Edges are classed as in the bound for short games: by colour, and by
//! whether they are a vertex's first, second, … of that colour. What one graph has in a class beyond the most
//! that the other can have must be edited.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use upstar_values::{Dyadic, Form, Player, budget};

use crate::Fraction;
use crate::tally::Tally;

/// The fewest moves from `start` to each vertex, but at least one to `start` itself.
pub fn shortest_paths(form: &Form, start: u32) -> Vec<Option<u32>> {
    let mut distances = vec![None; form.vertex_count()];
    let mut queue = std::collections::VecDeque::from([(start, 0)]);
    while let Some((vertex, distance)) = queue.pop_front() {
        budget::tick();
        for &option in Player::BOTH
            .iter()
            .flat_map(|&player| form.options(vertex, player))
        {
            if distances[option as usize].is_none() {
                distances[option as usize] = Some(distance + 1);
                queue.push_back((option, distance + 1));
            }
        }
    }
    distances
}

/// The copies of a vertex, other than the source: the first depth, and the step if it is on a cycle.
type Copies = (u32, Option<u32>);

fn copies(form: &Form) -> Vec<(u32, Copies)> {
    let cycle = |vertex: u32| {
        form.short_value(vertex)
            .is_none()
            .then(|| shortest_paths(form, vertex)[vertex as usize])
            .flatten()
    };
    (0..)
        .zip(shortest_paths(form, 0))
        .filter_map(|(vertex, depth)| Some((vertex, (depth?, cycle(vertex)))))
        .collect()
}

pub(super) fn lower_bound(forms: [&Form; 2]) -> Fraction {
    let copies = forms.map(copies);
    let mut total = Fraction::default();
    for player in Player::BOTH {
        let degree = |side: usize, vertex| forms[side].options(vertex, player).len();
        total = total + Fraction::from(&Dyadic::from(degree(0, 0).abs_diff(degree(1, 0)) as i64));
        let mut classes = copies.clone();
        for rank in 0.. {
            (0..2)
                .for_each(|side| classes[side].retain(|&(vertex, _)| degree(side, vertex) > rank));
            if classes.iter().all(Vec::is_empty) {
                break;
            }
            // An unfolding may have any number of copies, but a short game has only its canonical graph.
            for side in
                (0..2).filter(|&side| forms[1 - side].is_ender() || classes[1 - side].is_empty())
            {
                total = total
                    + weight_beyond(
                        classes[side].iter().map(|&(_, copies)| copies),
                        classes[1 - side].len(),
                    );
            }
        }
    }
    total
}

/// The weight of one edge at each copy, without the `count` heaviest.
fn weight_beyond(copies: impl Iterator<Item = Copies>, count: usize) -> Fraction {
    let mut heap: BinaryHeap<Reverse<Copies>> = copies.map(Reverse).collect();
    for _ in 0..count {
        budget::tick();
        let Some(Reverse((depth, step))) = heap.pop() else {
            break;
        };
        heap.extend(step.map(|step| Reverse((depth + step, Some(step)))));
    }
    let mut by_step = std::collections::BTreeMap::<Option<u32>, Tally>::new();
    heap.into_iter()
        .for_each(|Reverse((depth, step))| by_step.entry(step).or_default().add(depth, 1));
    let series = |(step, tally): (Option<u32>, Tally)| match step {
        Some(step) => Fraction::series(&tally.total(), step as usize),
        None => Fraction::from(&tally.total()),
    };
    by_step.into_iter().map(series).sum()
}
