//! Better alignments by simulated annealing.
//!
//! A move makes two vertices partners, and pairs their former partners with each other. The floats
//! here only steer: the results are priced exactly elsewhere.

use std::ops::Range;

use fastrand::Rng;
use upstar_values::{Budget, Dyadic};

use super::pace::Pace;
use crate::alignment::{Alignment, Instance, NONE};
use crate::exact::depth_of;
use crate::graph::grouping::Groups;
use crate::graph::{Edge, SOURCE, Side, are_huge};

const STEPS_PER_CHECK: u64 = 512;
/// One move in a huge graph may look at thousands of edges, so the budget is checked more often.
const STEPS_PER_SLOW_CHECK: u64 = 32;
/// Edges this many halvings below the whole cost are left to the exact search.
const VISIBLE_DEPTHS: i64 = 24;
/// At first a move may lose about this many times the weight of the edge that it would keep.
const HEAT: f32 = 1.2;

pub(super) struct Annealer<'a> {
    instance: Instance<'a>,
    /// The weight of each vertex's edges, in units of about the cost to be lowered, and at most 4.
    weights: [Vec<f32>; 2],
    /// The numbers of the edges at each vertex of the first graph.
    incident: Groups,
    /// In each graph, the edges that are neither too light to matter nor too heavy to lose.
    visible: [Range<usize>; 2],
}

/// A move that would pair `u`, of the first graph, with `v`.
struct Proposal {
    u: u32,
    v: u32,
    /// The weight of the edge that the move would keep.
    stake: f32,
}

impl<'a> Annealer<'a> {
    /// An annealer for alignments that cost about `cost`.
    pub fn new(instance: Instance<'a>, cost: &Dyadic) -> Annealer<'a> {
        let unit_depth = depth_of(cost).max(0);
        let weight = |depth: u32| 2f32.powi((unit_depth - i64::from(depth)).clamp(-100, 2) as i32);
        let weights = instance.graphs.map(|graph| {
            graph
                .vertices()
                .map(|vertex| weight(graph.depth(vertex)))
                .collect()
        });
        let g = instance.graphs[Side::First];
        let ends = (0..).zip(g.edges()).flat_map(|(number, edge)| {
            [(edge.tail as usize, number), (edge.head as usize, number)]
        });
        let visible = instance.graphs.map(|graph| {
            graph.edges_above(unit_depth - 2)..graph.edges_above(unit_depth + VISIBLE_DEPTHS)
        });
        Annealer {
            instance,
            weights,
            incident: Groups::new(g.vertex_count(), ends),
            visible,
        }
    }

    /// The number of edges that the moves work on.
    pub fn size(&self) -> u64 {
        (self.visible[Side::First].len() + self.visible[Side::Second].len()) as u64
    }

    /// Tries a few moves for each edge, and takes those that lose nothing.
    pub fn descend(&self, alignment: &mut Alignment, seed: u64, budget: &Budget) {
        self.improve(alignment, 2 * self.size(), 0.0, seed, budget);
    }

    /// Tries `steps` moves, at first taking some that lose.
    pub fn anneal(&self, start: &Alignment, steps: u64, seed: u64, budget: &Budget) -> Alignment {
        let mut alignment = start.clone();
        self.improve(&mut alignment, steps, HEAT, seed, budget);
        alignment
    }

    /// Makes `steps` trial moves. At first a move may lose about `heat` times the weight at stake,
    /// and at the end nothing.
    fn improve(
        &self,
        alignment: &mut Alignment,
        steps: u64,
        heat: f32,
        seed: u64,
        budget: &Budget,
    ) {
        if self.size() == 0 {
            return;
        }
        let mut rng = Rng::with_seed(seed);
        let pace = Pace::start(budget);
        let is_slow = are_huge(self.instance.graphs);
        let mut done = 0.0;
        for step in 0..steps {
            if is_slow && step % STEPS_PER_SLOW_CHECK == 0 && budget.expired().is_some() {
                break;
            }
            if step % STEPS_PER_CHECK == 0 {
                let Some(progress) = pace.progress(step, steps) else {
                    break;
                };
                done = progress;
            }
            let Some(Proposal { u, v, stake }) = self.propose(alignment, &mut rng) else {
                continue;
            };
            let old_v = alignment.partner(Side::First, u);
            let old_u = alignment.partner(Side::Second, v);
            let before = self.saving_at(alignment, u, old_u);
            alignment.join(old_u, old_v);
            alignment.join(u, v);
            let change = self.saving_at(alignment, u, old_u) - before;
            // By the Metropolis rule a loss is taken with probability e^(change/temperature).
            let temperature = heat * stake * (1.0 - done);
            let is_refused = change < 0.0
                && (change < -16.0 * temperature || change <= temperature * rng.f32().ln());
            if is_refused {
                alignment.join(old_u, v);
                alignment.join(u, old_v);
            }
        }
    }

    /// A new pair that would keep a random edge, given the partner of the edge's other end.
    fn propose(&self, alignment: &Alignment, rng: &mut Rng) -> Option<Proposal> {
        let side = if rng.u64(..self.size()) < self.visible[Side::First].len() as u64 {
            Side::First
        } else {
            Side::Second
        };
        let ours = self.instance.graphs[side];
        let theirs = self.instance.graphs[side.other()];
        // Edges are in order of weight, and heavy ones deserve more tries.
        let place = (rng.f64().powi(3) * self.visible[side].len() as f64) as usize;
        let edge = ours.edges()[self.visible[side].start + place];
        let downwards = rng.bool();
        let anchor = if downwards { edge.tail } else { edge.head };
        let moved = if downwards { edge.head } else { edge.tail };
        let image = alignment.partner(side, anchor);
        let target = if image == NONE {
            rng.u32(theirs.vertices())
        } else if downwards {
            let number = rng.choice(theirs.out_edges(image, edge.player))?;
            theirs.edge(number).head
        } else {
            let number = *rng.choice(theirs.in_edges(image, edge.player))?;
            theirs.edge(number).tail
        };
        if moved == SOURCE || target == SOURCE || alignment.partner(side, moved) == target {
            return None;
        }
        let [u, v] = match side {
            Side::First => [moved, target],
            Side::Second => [target, moved],
        };
        let stake = self.weights[side][edge.tail as usize];
        Some(Proposal { u, v, stake })
    }

    /// What is saved by the kept edges at `u` or at `other`, which are vertices of the first graph.
    #[inline]
    fn saving_at(&self, alignment: &Alignment, u: u32, other: u32) -> f32 {
        let graphs = self.instance.graphs;
        let edges_at = |vertex: u32| {
            let numbers = self.incident.get(vertex as usize).iter();
            numbers.map(|&number| graphs[Side::First].edge(number))
        };
        let saving = |edge: Edge| match alignment.counterpart(graphs, Side::First, edge) {
            Some(image) => self.instance.metric.saving(
                self.weights[Side::First][edge.tail as usize],
                self.weights[Side::Second][image.tail as usize],
            ),
            None => 0.0,
        };
        let mut total: f32 = edges_at(u).map(saving).sum();
        if other != NONE {
            let not_at_u = edges_at(other).filter(|edge| edge.tail != u && edge.head != u);
            total += not_at_u.map(saving).sum::<f32>();
        }
        total
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::alignment::Metric;
    use crate::graph::samples::random_pairs;

    #[test]
    fn a_descent_never_raises_the_cost() {
        for graphs in &random_pairs(30, 12) {
            let instance = Instance {
                graphs: graphs.each_ref(),
                metric: Metric::Wd,
            };
            let mut alignment = Alignment::new(instance.graphs);
            let annealer = Annealer::new(instance, &Dyadic::from(1));
            for seed in 0..4 {
                let before = instance.cost(&alignment);
                annealer.descend(&mut alignment, seed, &Budget::default());
                assert!(instance.cost(&alignment) <= before);
            }
        }
    }
}
