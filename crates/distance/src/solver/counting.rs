//! A lower bound from counting edges.

use upstar_values::{Dyadic, Player};

use crate::Graph;
use crate::alignment::Instance;
use crate::tally::Tally;

/// Two paired vertices keep a k-th edge of one colour only if both have one, and the sources are paired.
/// Within each such class of edges nothing beats matching the heaviest with the heaviest.
pub(super) fn lower_bound(instance: Instance) -> Dyadic {
    let mut tally = Tally::default();
    for player in Player::BOTH {
        let [ours, theirs] = instance
            .graphs
            .map(|graph| graph.out_edges(0, player).len());
        tally.add(0, ours.abs_diff(theirs) as i64);
        let classes = instance.graphs.map(|graph| depths_by_rank(graph, player));
        for rank in 0..classes[0].len().max(classes[1].len()) {
            let [ours, theirs] =
                [0, 1].map(|side| classes[side].get(rank).map_or(&[][..], Vec::as_slice));
            ours.iter()
                .zip(theirs)
                .for_each(|(&a, &b)| instance.metric.charge_kept(&mut tally, a, b));
            let matched = ours.len().min(theirs.len());
            ours[matched..]
                .iter()
                .chain(&theirs[matched..])
                .for_each(|&depth| tally.add(depth, 1));
        }
    }
    tally.total()
}

/// For each k, the depths of the vertices below the source that have a k-th edge for `player`.
fn depths_by_rank(graph: &Graph, player: Player) -> Vec<Vec<u32>> {
    let mut classes = Vec::<Vec<u32>>::new();
    for vertex in graph.vertices().skip(1) {
        let degree = graph.out_edges(vertex, player).len();
        classes.resize_with(degree.max(classes.len()), Vec::new);
        classes[..degree]
            .iter_mut()
            .for_each(|class| class.push(graph.depth(vertex)));
    }
    classes
}
