//! A lower bound from counting edges.
//!
//! Class the edges by colour, and by whether they are a vertex's first, second, … of that colour.
//! Two paired vertices keep a k-th edge of one colour only if both have one, and the sources are
//! paired. Within each class nothing beats matching the heaviest edges with the heaviest.

use upstar_values::{Dyadic, Player};

use crate::alignment::Instance;
use crate::exact::Tally;
use crate::graph::{Graph, SOURCE};

pub(super) fn lower_bound(instance: Instance) -> Dyadic {
    let [g, h] = instance.graphs;
    let mut tally = Tally::default();
    for player in Player::BOTH {
        let at_sources = g
            .out_degree(SOURCE, player)
            .abs_diff(h.out_degree(SOURCE, player));
        tally.add(0, at_sources as i64);
        let our_classes = depths_by_rank(g, player);
        let their_classes = depths_by_rank(h, player);
        for rank in 0..our_classes.len().max(their_classes.len()) {
            let ours = our_classes.get(rank).map_or(&[][..], Vec::as_slice);
            let theirs = their_classes.get(rank).map_or(&[][..], Vec::as_slice);
            for (&a, &b) in ours.iter().zip(theirs) {
                instance.metric.charge_kept(&mut tally, a, b);
            }
            let longer = if ours.len() > theirs.len() {
                ours
            } else {
                theirs
            };
            for &depth in &longer[ours.len().min(theirs.len())..] {
                tally.add(depth, 1);
            }
        }
    }
    tally.total()
}

/// For each k, the depths of the vertices below the source that have a k-th edge for `player`.
fn depths_by_rank(graph: &Graph, player: Player) -> Vec<Vec<u32>> {
    let mut classes = Vec::<Vec<u32>>::new();
    for vertex in graph.vertices().skip(1) {
        let degree = graph.out_degree(vertex, player);
        classes.resize_with(degree.max(classes.len()), Vec::new);
        for class in &mut classes[..degree] {
            class.push(graph.depth(vertex));
        }
    }
    classes
}
