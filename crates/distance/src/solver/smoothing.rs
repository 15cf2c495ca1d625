//! Finding good multipliers for a model, in floats. Nothing here is trusted: certificate.rs checks them.
//!
//! Smoothing the dual by entropy makes each variable's value exp(reduced saving / temperature). Setting
//! one multiplier so that its own constraint holds is then a closed-form step, as in Sinkhorn's
//! algorithm, and repeated sweeps converge to the smoothed optimum. All values are kept as logarithms.

use std::f64::consts::LN_2;

use upstar_values::Budget;

use super::model::Model;
use crate::graph::{group, group_starts, grouped};

/// Each step overshoots by this factor, and each sweep repeats this part of the one before.
/// Both speed convergence; with much more of either the sweeps diverge.
const STRIDE: f64 = 1.07;
const MOMENTUM: f64 = 0.45;

pub(super) struct Smoother {
    /// The links of each constraint.
    starts: Vec<u32>,
    members: Vec<u32>,
    pub row_starts: Vec<u32>,
    /// Reduced savings of the pairs and of the links.
    pub pairs: Vec<f64>,
    links: Vec<f64>,
    /// How many constraints have one link, and how many at most two.
    short: [usize; 2],
    /// The multipliers and reduced savings after the sweep before last.
    earlier: Vec<f64>,
}

#[inline]
fn max(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

/// Cheap stand-ins for functions of exp at one temperature.
#[derive(Clone, Copy)]
pub(super) struct Softness {
    temperature: f64,
    reach: f64,
    curvature: f64,
    slope: f64,
}

impl Softness {
    pub fn new(temperature: f64) -> Softness {
        let reach = 4.0 * LN_2 * temperature;
        Softness {
            temperature,
            reach,
            curvature: 0.25 / reach,
            slope: 0.25 / temperature,
        }
    }

    /// About t·ln(e^(a/t) + e^(b/t)): a parabola with its value and slope where a = b.
    #[inline]
    fn max(self, a: f64, b: f64) -> f64 {
        let overlap = max(self.reach - (a - b).abs(), 0.0);
        max(a, b) + overlap * overlap * self.curvature
    }

    /// About e^(x/t), for x ≤ 0.
    #[inline]
    pub fn exp(self, x: f64) -> f64 {
        max(1.0 + x * self.slope, 0.0).powi(4)
    }
}

impl Smoother {
    pub fn new(model: &Model) -> Smoother {
        let uses = (0..).zip(&model.links).flat_map(|(number, link)| {
            link.constraints()
                .map(move |constraint| (constraint, number))
        });
        let (starts, members) = grouped(model.owners.len(), uses);
        let mut pairs: Vec<f64> = (model.pairs.iter().zip(&model.pair_savings))
            .map(|(&(row, column), &saving)| {
                saving as f64 - model.prices[0][row as usize] - model.prices[1][column as usize]
            })
            .collect();
        model
            .owners
            .iter()
            .zip(&model.shares)
            .for_each(|(&owner, share)| pairs[owner as usize] += share);
        let links = (model.links.iter())
            .map(|link| {
                link.saving as f64
                    - link
                        .constraints()
                        .map(|constraint| model.shares[constraint])
                        .sum::<f64>()
            })
            .collect();
        let row_starts = group_starts(
            model.shape()[0],
            model.pairs.iter().map(|pair| pair.0 as usize),
        );
        let short = [1, 2].map(|most| {
            starts
                .windows(2)
                .take_while(|range| range[1] - range[0] <= most)
                .count()
        });
        Smoother {
            starts,
            members,
            row_starts,
            pairs,
            links,
            short,
            earlier: Vec::new(),
        }
    }

    /// The links of `constraint`.
    #[inline]
    pub fn members(&self, constraint: usize) -> &[u32] {
        &self.members[group(&self.starts, constraint)]
    }

    /// The pair of `row` with the greatest value.
    pub fn likeliest(&self, row: usize) -> usize {
        let places = group(&self.row_starts, row);
        places
            .max_by(|&a, &b| self.pairs[a].total_cmp(&self.pairs[b]))
            .expect("every row has a pair")
    }

    /// Adjusts every multiplier `sweeps` times. Gives `false` if the budget ran out first.
    pub fn settle(
        &mut self,
        model: &mut Model,
        temperature: f64,
        sweeps: u32,
        budget: &Budget,
    ) -> bool {
        let soft = Softness::new(temperature.max(1.0));
        (0..sweeps).all(|_| {
            self.coast(model);
            self.balance_constraints(model, soft);
            self.balance_rows(model, soft);
            self.balance_columns(model, soft);
            budget.expired().is_none()
        })
    }

    fn balance_constraints(&mut self, model: &mut Model, soft: Softness) {
        let [singles, short] = self.short;
        let (single_members, members) = self.members.split_at(singles);
        let (pairs, links) = (&mut self.pairs[..], &mut self.links[..]);
        let mut constraints = model.owners.iter().zip(&mut model.shares);
        let mut balance = |members: &[u32], (&owner, share): (&u32, &mut f64)| {
            let used = members.iter().fold(-*share, |total, &link| {
                soft.max(total, links[link as usize])
            });
            let shift = 0.5 * STRIDE * (used - pairs[owner as usize]);
            *share += shift;
            pairs[owner as usize] += shift;
            members
                .iter()
                .for_each(|&link| links[link as usize] -= shift);
        };
        single_members
            .iter()
            .zip(&mut constraints)
            .for_each(|(&link, constraint)| balance(&[link], constraint));
        for (two, constraint) in members
            .chunks_exact(2)
            .take(short - singles)
            .zip(&mut constraints)
        {
            balance(&[two[0], two[1]], constraint);
        }
        for (range, constraint) in self.starts[short..].windows(2).zip(constraints) {
            balance(
                &self.members[range[0] as usize..range[1] as usize],
                constraint,
            );
        }
    }

    /// Repeats part of the last sweep's change. Reduced savings are linear in the multipliers, so they follow.
    fn coast(&mut self, model: &mut Model) {
        let [rows, columns] = &mut model.prices;
        let parts = [
            &mut model.shares,
            rows,
            columns,
            &mut self.pairs,
            &mut self.links,
        ];
        if self.earlier.is_empty() {
            return parts
                .into_iter()
                .for_each(|part| self.earlier.extend_from_slice(part));
        }
        let mut earlier = &mut self.earlier[..];
        for part in parts {
            let (before, rest) = earlier.split_at_mut(part.len());
            for (now, before) in part.iter_mut().zip(before) {
                (*now, *before) = (*now + MOMENTUM * (*now - *before), *now);
            }
            earlier = rest;
        }
    }

    fn balance_rows(&mut self, model: &mut Model, soft: Softness) {
        for (row, price) in model.prices[0].iter_mut().enumerate() {
            let pairs = &mut self.pairs[group(&self.row_starts, row)];
            let top = pairs.iter().copied().fold(f64::MIN, max);
            let mass: f64 = pairs.iter().map(|&pair| soft.exp(pair - top)).sum();
            let shift = STRIDE * (top + soft.temperature * f64::from((mass as f32).ln()));
            *price += shift;
            pairs.iter_mut().for_each(|pair| *pair -= shift);
        }
    }

    /// A column may stay empty, which is an option whose reduced saving is minus the column's price.
    fn balance_columns(&mut self, model: &mut Model, soft: Softness) {
        let prices = &mut model.prices[1];
        let mut tops: Vec<(f64, f64)> = prices.iter().map(|price| (-price, 0.0)).collect();
        for (&(_, column), &pair) in model.pairs.iter().zip(&self.pairs) {
            tops[column as usize].0 = max(tops[column as usize].0, pair);
        }
        for (&(_, column), &pair) in model.pairs.iter().zip(&self.pairs) {
            let (top, mass) = &mut tops[column as usize];
            *mass += soft.exp(pair - *top);
        }
        for (price, (top, mass)) in prices.iter_mut().zip(&mut tops) {
            *top = STRIDE
                * (*top
                    + soft.temperature
                        * f64::from(((*mass + soft.exp(-*price - *top)) as f32).ln()));
            *price += *top;
        }
        model
            .pairs
            .iter()
            .zip(&mut self.pairs)
            .for_each(|(&(_, column), pair)| *pair -= tops[column as usize].0);
    }
}
