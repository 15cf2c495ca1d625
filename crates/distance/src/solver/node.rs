//! The work at one node of the search: tighten the bound, drop what it rules out, and split the rest.

use std::sync::Arc;

use upstar_values::{Budget, Dyadic};

use super::anneal::Annealer;
use super::candidates::Pair;
use super::certificate::{Bound, Certificate};
use super::formulate::Residue;
use super::model::Model;
use super::scale::{Scale, UNIT};
use super::smoothing::Smoother;
use super::{branching, greedy};
use crate::alignment::{Alignment, Instance};

const SWEEPS_PER_ROUND: u32 = 10;
const LEAST_ROUNDS: u32 = 3;
const SHARP: f64 = 0.2;
/// Rebuilding the model pays once this part of its pairs is ruled out.
const WORTH_DROPPING: f64 = 0.3;

/// How to lower the temperature. The figures are the best of a search over the benchmark's pairs.
struct Cooling {
    /// The first temperature is this part of the gap for each row, plus this part of a link's mean saving.
    start: [f64; 2],
    factor: f64,
    /// A round that closes less than this part of the gap is the last.
    stall: f64,
}

const FROM_COLD: Cooling = Cooling {
    start: [0.1, 0.05],
    factor: 0.7,
    stall: 0.03,
};
const FROM_PARENT: Cooling = Cooling {
    start: [0.1, 0.015],
    factor: 0.6,
    stall: 0.2,
};

/// The alignments that use only some of a model's pairs.
#[derive(Clone)]
pub(super) struct Node {
    pub model: Arc<Model>,
    alive: Vec<bool>,
    scale: Arc<Scale>,
    /// None of them costs less than this, unless it is no better than the best known.
    pub lower: Dyadic,
    /// The number of splits above it.
    pub level: u32,
    /// Whether the model has multipliers from a parent.
    is_warm: bool,
}

impl Node {
    /// `None` if no alignment fits the residue.
    pub fn formulated(
        instance: Instance,
        residue: Residue,
        lower: Dyadic,
        level: u32,
    ) -> Option<Node> {
        let (model, scale) = residue.model(instance)?;
        let alive = vec![true; model.pairs.len()];
        Some(Node {
            model: Arc::new(model),
            alive,
            scale: Arc::new(scale),
            lower,
            level,
            is_warm: false,
        })
    }
}

/// One node's view of the search. It learns nothing from other threads, so its result is repeatable.
pub(super) struct Visit<'a> {
    pub instance: Instance<'a>,
    pub annealer: &'a Annealer<'a>,
    pub budget: &'a Budget,
    pub best: Dyadic,
    /// The alignment that costs `best`, if this visit found it.
    pub found: Option<Alignment>,
}

/// A node's model once its bound has stopped rising.
struct Tightened {
    model: Model,
    smoother: Smoother,
    temperature: f64,
    lower: Dyadic,
}

impl Visit<'_> {
    /// The nodes to search in place of `node`, or `None` if nothing under it can beat `best`.
    pub fn expand(&mut self, node: &Node) -> Option<Vec<Node>> {
        let Tightened {
            model,
            smoother,
            temperature,
            lower,
        } = self.tighten(node)?;
        if model.pairs.is_empty() {
            self.try_alignment(&model, &node.scale, &[]);
            return None;
        }
        if !node.scale.is_exact && self.budget.expired().is_none() {
            let residue = Residue::new(self.instance, model.all_vertex_pairs(), &self.best)?;
            if residue.scale.is_finer_than(&node.scale) {
                return Some(vec![Node::formulated(
                    self.instance,
                    residue,
                    lower,
                    node.level,
                )?]);
            }
        }
        let chosen = branching::choose(&model, &smoother, temperature);
        let row = model.pairs[chosen].0;
        let without = (0..model.pairs.len())
            .map(|place| place != chosen)
            .collect();
        let with = (0..model.pairs.len())
            .map(|place| place == chosen || model.pairs[place].0 != row)
            .collect();
        let (model, level) = (Arc::new(model), node.level + 1);
        let child = |alive| Node {
            model: model.clone(),
            alive,
            scale: node.scale.clone(),
            lower: lower.clone(),
            level,
            is_warm: true,
        };
        Some(vec![child(without), child(with)])
    }

    fn tighten(&mut self, node: &Node) -> Option<Tightened> {
        let (scale, mut lower) = (&node.scale, node.lower.clone());
        let mut model = node.model.restricted(node.alive.clone(), |_| true)?;
        let mut smoother = Smoother::new(&model);
        let mut allowance = scale.allowance(&self.best);
        let mut gap = (allowance - scale.undecided(&lower) + UNIT).max(UNIT) as f64;
        let cooling = if node.is_warm { FROM_PARENT } else { FROM_COLD };
        let mut temperature = cooling.start[0] * gap / model.shape()[0].max(1) as f64
            + cooling.start[1] * model.mean_saving();
        let mut earlier_cost = f64::NEG_INFINITY;
        for round in 1.. {
            let in_time = smoother.settle(&mut model, temperature, SWEEPS_PER_ROUND, self.budget);
            let certificate = Certificate::new(&model, &smoother);
            let mut bounds = vec![certificate.quick_bound(&model, &smoother)];
            let (cost, rise) = (bounds[0].cost, bounds[0].cost as f64 - earlier_cost);
            (earlier_cost, gap) = (cost as f64, (allowance - cost + UNIT) as f64);
            // While the temperature still blurs the bound, a slow rise means nothing.
            let is_sharp = node.is_warm || temperature * (model.shape()[0] as f64) < SHARP * gap;
            let is_last =
                !in_time || round >= LEAST_ROUNDS && is_sharp && rise < cooling.stall * gap;
            // The exact assignment costs several sweeps, and gains about as much as a round.
            if cost <= allowance
                && in_time
                && (is_last || !node.is_warm && cost > 0 || round > 1 && rise > gap)
            {
                let (bound, chosen) = certificate
                    .best_bound(&model, &smoother, self.budget)
                    .ok()?
                    .unzip();
                if bound.as_ref().is_some_and(|bound| bound.cost <= allowance)
                    && (is_last || !node.is_warm)
                {
                    self.try_alignment(&model, scale, &chosen.unwrap_or_default());
                    allowance = scale.allowance(&self.best);
                }
                bounds.extend(bound);
            }
            let cost = bounds
                .iter()
                .map(|bound| bound.cost)
                .max()
                .filter(|&cost| cost <= allowance)?;
            lower = lower.max(scale.lower_bound(cost));
            let allows = |penalty: &dyn Fn(&Bound) -> i64| {
                bounds
                    .iter()
                    .all(|bound| bound.cost + penalty(bound) <= allowance)
            };
            let alive: Vec<bool> = (0..model.pairs.len())
                .map(|pair| allows(&|bound| bound.penalties[pair]))
                .collect();
            let dropped = alive.iter().filter(|&&alive| !alive).count();
            if in_time && (is_last || dropped as f64 > WORTH_DROPPING * alive.len() as f64) {
                model = model.restricted(alive, |link| {
                    allows(&|bound| certificate.link_penalty(&model, bound, link))
                })?;
                smoother = Smoother::new(&model);
            }
            if is_last || model.pairs.is_empty() {
                break;
            }
            temperature *= cooling.factor;
        }
        Some(Tightened {
            model,
            smoother,
            temperature,
            lower,
        })
    }

    /// Prices the alignment made of the model's fixed pairs and the `chosen` ones, after a short descent.
    fn try_alignment(&mut self, model: &Model, scale: &Scale, chosen: &[u32]) {
        let graphs @ [g, h] = self.instance.graphs;
        let mut alignment = Alignment::new(graphs);
        // The model has no opinion on pairs that are too light for its scale.
        let is_seen =
            |&(u, v): &Pair| scale.is_exact || scale.weight(g.depth(u).min(h.depth(v))) > 0;
        let pairs = chosen
            .iter()
            .map(|&place| model.vertex_pair(place as usize))
            .filter(is_seen);
        model
            .fixed
            .iter()
            .copied()
            .chain(pairs)
            .for_each(|(u, v)| alignment.join(u, v));
        let seed = model.pairs.len() as u64;
        if !scale.is_exact && !chosen.is_empty() {
            Annealer::new(self.instance, &scale.slack(&self.best)).descend(
                &mut alignment,
                seed,
                self.budget,
            );
            alignment = greedy::extend(graphs, self.instance.without_idle_pairs(&alignment));
        } else if !chosen.is_empty() {
            self.annealer.descend(&mut alignment, seed, self.budget);
        }
        let cost = self.instance.cost(&alignment);
        if cost < self.best {
            (self.best, self.found) = (cost, Some(alignment));
        }
    }
}
