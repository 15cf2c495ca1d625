//! Better alignments by simulated annealing. Its floats only steer: results are priced exactly elsewhere.

use fastrand::Rng;
use upstar_values::{Budget, Dyadic};

use super::pace::Pace;
use crate::Edge;
use crate::alignment::{Alignment, Instance, NONE};
use crate::graph::are_huge;

const STEPS_PER_CHECK: u64 = 512;
const STEPS_PER_SLOW_CHECK: u64 = 32;
/// Edges this many halvings below the whole cost are left to the exact search.
const VISIBLE_DEPTHS: i32 = 24;

/// At first a move may lose about this many times the weight of the edge that it would keep.
const HEAT: f32 = 1.2;

pub(super) struct Annealer<'a> {
    instance: Instance<'a>,
    /// Of each vertex's edges, in units of about the cost to be lowered, and at most 4.
    weights: [Vec<f32>; 2],
    /// The edges at each vertex of the first graph, and where each vertex's begin.
    incident: Vec<u32>,
    starts: Vec<u32>,
    /// In each graph, the edges that are neither too light to matter nor too heavy to lose.
    visible: [std::ops::Range<usize>; 2],
}

impl<'a> Annealer<'a> {
    /// An annealer for alignments that cost about `cost`.
    pub fn new(instance: Instance<'a>, cost: &Dyadic) -> Annealer<'a> {
        let unit = super::scale::depth_of(cost).max(0);
        let weight = |depth: u32| 2f32.powi((unit - i64::from(depth)).clamp(-100, 2) as i32);
        let g = instance.graphs[0];
        let ends = (0..).zip(g.edges()).flat_map(|(number, edge)| {
            [(edge.tail as usize, number), (edge.head as usize, number)]
        });
        let (starts, incident) = crate::graph::grouped(g.vertex_count(), ends);
        let visible = instance.graphs.map(|graph| {
            let before = |depth| {
                graph
                    .edges()
                    .partition_point(|edge| i64::from(graph.depth(edge.tail)) < depth)
            };
            before(unit - 2)..before(unit + i64::from(VISIBLE_DEPTHS))
        });
        Annealer {
            instance,
            weights: instance.graphs.map(|graph| {
                graph
                    .vertices()
                    .map(|vertex| weight(graph.depth(vertex)))
                    .collect()
            }),
            incident,
            starts,
            visible,
        }
    }

    /// The number of edges that the moves work on.
    pub fn size(&self) -> u64 {
        (self.visible[0].len() + self.visible[1].len()) as u64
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

    /// Makes `steps` trial moves. A move may lose about `heat` times the weight at stake, falling to none.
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
        let mut done = 0.0;
        // One move in a huge graph may look at thousands of edges.
        let is_slow = are_huge(self.instance.graphs);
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
            let Some((u, v, stake)) = self.propose(alignment, &mut rng) else {
                continue;
            };
            let (old_v, old_u) = (alignment.partner(0, u), alignment.partner(1, v));
            let before = self.saving_at(alignment, u, old_u);
            alignment.join(old_u, old_v);
            alignment.join(u, v);
            let change = self.saving_at(alignment, u, old_u) - before;
            let temperature = heat * stake * (1.0 - done);
            if change < 0.0
                && (change < -16.0 * temperature || change <= temperature * rng.f32().ln())
            {
                alignment.join(old_u, v);
                alignment.join(u, old_v);
            }
        }
    }

    /// A new pair that would keep a random edge, given the partner of its other end; and the edge's weight.
    fn propose(&self, alignment: &Alignment, rng: &mut Rng) -> Option<(u32, u32, f32)> {
        let side = usize::from(rng.u64(..self.size()) >= self.visible[0].len() as u64);
        // Edges are in order of weight, and heavy ones deserve more tries.
        let place = (rng.f64().powi(3) * self.visible[side].len() as f64) as usize;
        let (ours, theirs) = (self.instance.graphs[side], self.instance.graphs[1 - side]);
        let edge = ours.edges()[self.visible[side].start + place];
        let downwards = rng.bool();
        let (anchor, moved) = if downwards {
            (edge.tail, edge.head)
        } else {
            (edge.head, edge.tail)
        };
        let target = match alignment.partner(side, anchor) {
            NONE => rng.u32(theirs.vertices()),
            image if downwards => {
                theirs
                    .edge(rng.choice(theirs.out_edges(image, edge.player))?)
                    .head
            }
            image => {
                theirs
                    .edge(*rng.choice(theirs.in_edges(image, edge.player))?)
                    .tail
            }
        };
        let is_new = moved != 0 && target != 0 && alignment.partner(side, moved) != target;
        let stake = self.weights[side][edge.tail as usize];
        is_new.then_some(if side == 0 {
            (moved, target, stake)
        } else {
            (target, moved, stake)
        })
    }

    /// What the kept edges at `u` or at `other`, vertices of the first graph, save.
    #[inline]
    fn saving_at(&self, alignment: &Alignment, u: u32, other: u32) -> f32 {
        let graphs = self.instance.graphs;
        let edges_at = |vertex: u32| {
            self.incident[crate::graph::group(&self.starts, vertex as usize)]
                .iter()
                .map(|&edge| graphs[0].edge(edge))
        };
        let saving = |edge: Edge| match alignment.counterpart(graphs, 0, edge) {
            Some(image) => self.instance.metric.saving(
                self.weights[0][edge.tail as usize],
                self.weights[1][image.tail as usize],
            ),
            None => 0.0,
        };
        let mut total: f32 = edges_at(u).map(saving).sum();
        if other != NONE {
            total += edges_at(other)
                .filter(|edge| edge.tail != u && edge.head != u)
                .map(saving)
                .sum::<f32>();
        }
        total
    }
}
