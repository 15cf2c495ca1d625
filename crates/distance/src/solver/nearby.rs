//! A lower bound for graphs that are too large to relax in full.
//!
//! Only the pairs that a common line of play reaches from the sources are listed. Any other vertex is
//! *elsewhere*, and an edge with both ends elsewhere counts as kept. Every alignment is still described,
//! at no more than its cost, so the relaxation of this smaller model is a lower bound.

use rustc_hash::FxHashSet;
use upstar_values::{Budget, Dyadic, Player};

use super::candidates::{Pair, PairIndex};
use super::certificate::Certificate;
use super::formulate::Builder;
use super::model::Model;
use super::pace::Pace;
use super::scale::Scale;
use super::smoothing::Smoother;
use crate::Graph;
use crate::alignment::{Alignment, Instance, NONE};
use crate::graph::edge_count;

const SWEEPS_PER_ROUND: u32 = 10;
/// The temperature starts at this part of the cost, and is halved this many times.
const FIRST_TEMPERATURE: f64 = 0.03;
const HALVINGS: f64 = 15.0;

/// A bound from a model of about `size` links, and the listed pairs that the model favours.
/// `upper` is the cost of some alignment.
pub(super) fn relax(
    instance: Instance,
    upper: &Dyadic,
    size: usize,
    sweeps: u32,
    budget: &Budget,
) -> Option<(Dyadic, Alignment)> {
    let [g, h] = instance.graphs;
    let scale = Scale::new(Dyadic::ZERO, upper, g.deepest_edge().max(h.deepest_edge()))?;
    let mut model = formulate(instance, &reachable_pairs(instance.graphs, size), &scale)?;
    let mut smoother = Smoother::new(&model);
    let (pace, mut swept) = (Pace::start(budget), 0);
    while let Some(progress) = pace.progress(swept.into(), sweeps.into()) {
        let temperature = scale.undecided(upper) as f64
            * FIRST_TEMPERATURE
            * (-HALVINGS * f64::from(progress)).exp2();
        smoother.settle(&mut model, temperature, SWEEPS_PER_ROUND, budget);
        swept += SWEEPS_PER_ROUND;
    }
    let cost = Certificate::new(&model, &smoother)
        .quick_bound(&model, &smoother)
        .cost;
    let mut alignment = Alignment::new(instance.graphs);
    for row in 0..model.shape()[0] {
        let (u, v) = model.vertex_pair(smoother.likeliest(row));
        if u != NONE && v != NONE && alignment.is_free(1, v) {
            alignment.join(u, v);
        }
    }
    Some((scale.lower_bound(cost), alignment))
}

/// The size of the model however few pairs are listed. It has a link for each edge, and one for
/// each two edges of one colour at the sources.
pub(super) fn least_size([g, h]: [&Graph; 2]) -> usize {
    let at_sources = |player| g.out_edges(0, player).len() * h.out_edges(0, player).len();
    edge_count([g, h]) + at_sources(Player::Left) + at_sources(Player::Right)
}

/// Edges elsewhere are kept two by two, so an amount can be moved from the saving of each edge of one
/// graph to that of each edge of the other. This is the amount, from the first graph's edges of one colour:
/// the weight at which the graph with more of them runs out of partners.
fn toll(graphs: [&Graph; 2], player: Player, scale: &Scale) -> i64 {
    let depths = |graph: &Graph| {
        graph
            .edges()
            .iter()
            .filter(|edge| edge.player == player)
            .map(|edge| graph.depth(edge.tail))
            .collect::<Vec<_>>()
    };
    let [ours, theirs] = graphs.map(depths);
    let surplus = |more: &[u32], fewer: &[u32]| {
        more.get(fewer.len())
            .map_or(0, |&depth| scale.weight(depth))
    };
    surplus(&ours, &theirs) - surplus(&theirs, &ours)
}

/// Breadth first, until the pairs' links and constraints number about `size`. Sorted.
fn reachable_pairs([g, h]: [&Graph; 2], size: usize) -> Vec<Pair> {
    let work = |&(u, v): &Pair| {
        let degrees = |graph: &Graph, vertex, player| {
            [
                graph.out_edges(vertex, player).len(),
                graph.in_edges(vertex, player).len(),
            ]
        };
        let at = |player| {
            degrees(g, u, player)
                .into_iter()
                .zip(degrees(h, v, player))
                .map(|(a, b)| a * b + (a + b) / 8)
        };
        1 + Player::BOTH.into_iter().flat_map(at).sum::<usize>()
    };
    let mut pairs = vec![(0, 0)];
    let mut seen = FxHashSet::default();
    let (mut next, mut room) = (0, size.saturating_sub(work(&(0, 0))));
    while let Some(&(u, v)) = pairs.get(next).filter(|_| room > 0) {
        next += 1;
        for player in Player::BOTH {
            for pair in g
                .heads(u, player)
                .flat_map(|a| h.heads(v, player).map(move |b| (a, b)))
            {
                if work(&pair) <= room && seen.insert(pair) {
                    room -= work(&pair);
                    pairs.push(pair);
                }
            }
        }
    }
    pairs.sort_unstable();
    pairs
}

fn formulate(instance: Instance, listed: &[Pair], scale: &Scale) -> Option<Model> {
    let graphs @ [g, h] = instance.graphs;
    let [n, m] = graphs.map(|graph| graph.vertex_count() as u32);
    // A listed vertex of the first graph goes elsewhere by a column of its own. One of the second graph
    // does so by a row of its own, which otherwise takes a spare column.
    let mut vertices = graphs.map(|graph| graph.vertices().collect::<Vec<_>>());
    let mut spare = |side: usize| {
        vertices[side].push(NONE);
        vertices[side].len() as u32 - 1
    };
    let mut pairs = listed.to_vec();
    pairs.extend((1..n).map(|u| (u, spare(1))));
    pairs.sort_unstable();
    let mut elsewhere = [vec![NONE; n as usize], vec![NONE; m as usize]];
    for v in 1..m {
        let row = spare(0);
        elsewhere[1][v as usize] = pairs.len() as u32;
        pairs.extend([(row, v), (row, spare(1))]);
    }
    for (place, &(u, _)) in (0..).zip(&pairs).filter(|&(_, &(u, v))| u < n && v >= m) {
        elsewhere[0][u as usize] = place;
    }
    let index = PairIndex::Map(pairs.iter().copied().zip(0..).collect());
    let owners = |(u, v): Pair| {
        index.place((u, v)).map_or(
            [elsewhere[0][u as usize], elsewhere[1][v as usize]],
            |place| [place; 2],
        )
    };

    let mut builder = Builder::new(graphs, scale, pairs, vertices);
    let mut link = |i: u32, j: u32| {
        let (ours, theirs) = (g.edge(i), h.edge(j));
        let ([a, b], [c, d]) = (
            owners((ours.tail, theirs.tail)),
            owners((ours.head, theirs.head)),
        );
        if (ours.tail == 0) == (theirs.tail == 0) {
            builder.link(
                scale.saving(instance.metric, g.edge_depth(i), h.edge_depth(j)),
                [i, j],
                [a, b, c, d],
            );
        }
    };
    for (&(u, v), player) in listed
        .iter()
        .flat_map(|pair| Player::BOTH.map(|player| (pair, player)))
    {
        g.out_edges(u, player)
            .for_each(|i| h.out_edges(v, player).for_each(|j| link(i, j)));
        for (i, j) in g
            .in_edges(u, player)
            .iter()
            .flat_map(|&i| h.in_edges(v, player).iter().map(move |&j| (i, j)))
        {
            if index.place((g.edge(i).tail, h.edge(j).tail)).is_none() {
                link(i, j);
            }
        }
    }
    let tolls = Player::BOTH.map(|player| toll(graphs, player, scale));
    for (side, graph) in graphs.into_iter().enumerate() {
        for (number, edge) in (0..).zip(graph.edges()) {
            let weight = scale.weight(graph.depth(edge.tail));
            builder.put_at_stake(side, number);
            let mut owners = [NONE; 4];
            (owners[side], owners[side + 2]) = (
                elsewhere[side][edge.tail as usize],
                elsewhere[side][edge.head as usize],
            );
            if edge.tail != 0 {
                builder.link(
                    weight + [-1, 1][side] * tolls[edge.player],
                    [number; 2],
                    owners,
                );
            }
        }
    }
    builder.finish()
}
