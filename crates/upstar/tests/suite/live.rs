//! wd-live: its witnesses replay, and its bounds agree with searches that share no code with it.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap, HashMap, HashSet, VecDeque};
use std::time::Duration;

use fastrand::Rng;
use upstar::{Budget, Dyadic, EditKind, Game, Graph, Player};
use upstar_distance::{LiveDistance, Place};

use crate::support::{game, number, random_game, rows};

fn depth<V: Copy + Eq + std::hash::Hash>(
    edges: &BTreeSet<(V, Player, V)>,
    source: V,
    tail: V,
) -> Option<usize> {
    let (mut queue, mut seen) = (VecDeque::from([(source, 0)]), HashSet::from([source]));
    while let Some((vertex, depth)) = queue.pop_front() {
        if vertex == tail {
            return Some(depth);
        }
        queue.extend(
            edges
                .iter()
                .filter(|edge| edge.0 == vertex && seen.insert(edge.2))
                .map(|edge| (edge.2, depth + 1)),
        );
    }
    None
}

/// The bounds, after the edits have been made one at a time at their prices.
fn bounds(g: Game, h: Game, budget: &Budget) -> [Dyadic; 2] {
    let (g, h) = (Graph::new(g), Graph::new(h));
    let distance = LiveDistance::between(&g, &h, budget);
    let partners: HashMap<u32, u32> = distance.alignment().map(|(u, v)| (v, u)).collect();
    assert_eq!(
        (
            partners[&0],
            partners.values().collect::<HashSet<_>>().len()
        ),
        (0, partners.len())
    );
    let edges = |graph: &Graph, name: &dyn Fn(u32) -> (usize, u32)| -> BTreeSet<_> {
        graph
            .edges()
            .iter()
            .map(|edge| (name(edge.tail), edge.player, name(edge.head)))
            .collect()
    };
    let (mut now, mut total) = (edges(&g, &|u| (0, u)), Dyadic::ZERO);
    for edit in &distance.edits {
        let [tail, head] = edit.ends.map(|end| match end {
            Place::Of(side, vertex) => (side, vertex),
            Place::Temporary(number) => (2, number),
        });
        assert_eq!(
            edit.cost,
            Dyadic::new(
                1,
                depth(&now, (0, 0), tail).expect("the tail is out of reach")
            )
        );
        let edge = (tail, edit.player, head);
        assert!(if edit.kind == EditKind::Add {
            now.insert(edge)
        } else {
            now.remove(&edge)
        });
        total = &total + &edit.cost;
    }
    assert_eq!(
        now,
        edges(&h, &|v| partners.get(&v).map_or((1, v), |&u| (0, u)))
    );
    assert!(distance.lower <= total && total == distance.upper);
    [distance.lower, distance.upper]
}

#[test]
fn the_models_pairs_close_between_its_bounds() {
    for row in rows("distances-day2") {
        let is_open = row["h"] == "*3";
        let budget = Budget::default().with_time(if is_open {
            Duration::from_secs(3)
        } else {
            Duration::MAX
        });
        let [lower, upper] = bounds(game(&row["g"]), game(&row["h"]), &budget);
        assert!(
            number(&row["cut"]) <= lower && upper <= number(&row["live_at_most"]),
            "{row:?}"
        );
        assert!(lower == upper || is_open, "{row:?}: {lower} to {upper}");
    }
}

#[test]
fn deep_neighbours_close() {
    assert_eq!(
        bounds(game("1/2^200"), game("1/2^201"), &Budget::default()),
        [(); 2].map(|()| number("3/2^201"))
    );
}

#[test]
fn witnesses_replay_at_any_size() {
    let mut rng = Rng::with_seed(16);
    for height in [1, 2, 2, 3, 4].into_iter().cycle().take(100) {
        let [g, h] = [(); 2].map(|()| random_game(&mut rng, height));
        bounds(
            g,
            h,
            &Budget::default().with_time(Duration::from_millis(20)),
        );
    }
    // A ladder makes all but the first few edges nearly free.
    let [lower, upper] = bounds(game("*8"), game("0"), &Budget::default());
    assert!(
        number("16") <= lower && upper < number("18 + 1/64"),
        "{lower} to {upper}"
    );
}

/// The least cost, in 64ths, of turning 0 into each graph on four vertices, by trying every edit.
fn costs_from_zero(ceiling: u32) -> HashMap<BTreeSet<(u32, Player, u32)>, u32> {
    let (mut costs, mut queue) = (
        HashMap::new(),
        BinaryHeap::from([Reverse((0, BTreeSet::new()))]),
    );
    while let Some(Reverse((cost, edges))) = queue.pop() {
        if costs.contains_key(&edges) {
            continue;
        }
        for (tail, depth) in (0..4).filter_map(|tail| Some((tail, depth(&edges, 0, tail)?))) {
            for (head, player) in (1..4)
                .filter(|&head| head != tail)
                .flat_map(|head| Player::BOTH.map(|p| (head, p)))
            {
                let next = edges
                    .symmetric_difference(&[(tail, player, head)].into())
                    .copied()
                    .collect();
                queue.extend(
                    (cost + (64 >> depth) <= ceiling)
                        .then_some(Reverse((cost + (64 >> depth), next))),
                );
            }
        }
        costs.insert(edges, cost);
    }
    costs
}

#[test]
fn no_sequence_on_four_vertices_beats_a_lower_bound() {
    let (costs, mut compared) = (costs_from_zero(4 * 64), 0);
    for game in Game::born_by(3).unwrap() {
        let edges = Graph::new(game)
            .edges()
            .iter()
            .map(|edge| (edge.tail, edge.player, edge.head))
            .collect();
        if let Some(&cost) = costs.get(&edges) {
            let [lower, upper] = bounds(Game::ZERO, game, &Budget::default());
            assert!(lower <= upper && upper <= Dyadic::new(cost, 6), "{game}");
            compared += 1;
        }
    }
    assert!(compared > 30, "{compared}");
}
