//! A census of small loopy graphs: which of them do short games approach?

use fastrand::Rng;
use rustc_hash::FxHashSet;
use upstar_values::{Form, Game, Player};

/// The distinct graphs with exactly `size` vertices that reach a cycle, all of whose other moves are to 0.
/// If there are more than `most` ways to write one down, they come from that many seeded draws.
/// Gives whether the list is complete. `size` must be from 1 to 4.
pub fn small_graphs(size: usize, most: u64) -> (Vec<Form>, bool) {
    // A graph is written as one bit for each tail, player and head; head `size` is the sink.
    let ways = 1u64 << (2 * size * (size + 1));
    let mut rng = Rng::with_seed(1);
    let codes = (0..ways.min(most)).map(|code| if ways <= most { code } else { rng.u64(..ways) });
    let mut seen = FxHashSet::default();
    let mut forms = Vec::new();
    for code in codes {
        let has = |tail: usize, player: Player, head: usize| {
            code >> ((2 * tail + player as usize) * (size + 1) + head) & 1 == 1
        };
        let build = |order: &[usize]| {
            let heads = |tail, player| {
                order
                    .iter()
                    .copied()
                    .filter(|&head| has(tail, player, head))
                    .collect()
            };
            Form::build(0, |vertex| (vertex == size).then_some(Game::ZERO), heads)
        };
        // Trying every order of the vertices gives every numbering of the same graph.
        let numberings: Vec<Form> = orders(size + 1).iter().map(|order| build(order)).collect();
        let loopy = (0..numberings[0].vertex_count() as u32)
            .filter(|&vertex| numberings[0].short_value(vertex).is_none());
        if loopy.count() == size && !seen.contains(&numberings[0]) {
            forms.push(numberings[0].clone());
            seen.extend(numberings);
        }
    }
    (forms, ways <= most)
}

fn orders(count: usize) -> Vec<Vec<usize>> {
    (0..count).fold(vec![Vec::new()], |orders, item| {
        let insertions = |order: Vec<usize>| {
            (0..=item).map(move |place| [&order[..place], &[item], &order[place..]].concat())
        };
        orders.into_iter().flat_map(insertions).collect()
    })
}
