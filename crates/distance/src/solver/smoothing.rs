//! Finding good multipliers for a model, in floats. Nothing here is trusted: certificate.rs checks
//! the multipliers.
//!
//! Smoothing the dual by entropy makes each variable's value exp(reduced saving / temperature).
//! Setting one multiplier so that its own constraint holds is then a closed-form step, as in
//! Sinkhorn's algorithm, and repeated sweeps converge to the smoothed optimum. All values are kept
//! as logarithms.

use std::ops::Range;

use upstar_values::Budget;

use super::model::{Link, Model};
use super::pairs::{COLUMNS, Pair, ROWS};
use super::softness::{Softness, max};
use crate::graph::grouping::{Groups, group, group_starts};

/// Each step overshoots by this factor, and each sweep repeats this part of the one before.
/// Both speed convergence; with much more of either the sweeps diverge.
const STRIDE: f64 = 1.07;
const MOMENTUM: f64 = 0.45;

pub(super) struct Smoother {
    /// The links of each constraint.
    members: Groups,
    /// Where the pairs of each row begin.
    pub row_starts: Vec<u32>,
    /// The reduced saving of each pair.
    pub pairs: Vec<f64>,
    /// The reduced saving of each link.
    links: Vec<f64>,
    /// The first so many constraints have one link, and the next so many have two.
    singles: usize,
    doubles: usize,
    /// The multipliers and reduced savings after the sweep before last, end to end.
    earlier: Vec<f64>,
}

/// The soft maximum of the reduced savings in one column, as it is worked out.
struct ColumnSum {
    /// The greatest of them, and in the end the change in the column's price.
    top: f64,
    /// The sum of their values, relative to the greatest.
    mass: f64,
}

impl Smoother {
    pub fn new(model: &Model) -> Smoother {
        let uses = (0..).zip(&model.links).flat_map(|(number, link)| {
            link.constraints()
                .map(move |constraint| (constraint, number))
        });
        let members = Groups::new(model.owners.len(), uses);
        let with_at_most = |links: u32| {
            let ranges = members.starts.windows(2);
            ranges
                .take_while(|range| range[1] - range[0] <= links)
                .count()
        };
        let singles = with_at_most(1);
        let doubles = with_at_most(2) - singles;

        let less_prices = |(pair, &saving): (&Pair, &i64)| {
            saving as f64
                - model.prices[ROWS][pair.row as usize]
                - model.prices[COLUMNS][pair.column as usize]
        };
        let savings = model.pairs.iter().zip(&model.pair_savings);
        let mut pairs: Vec<f64> = savings.map(less_prices).collect();
        for (&owner, share) in model.owners.iter().zip(&model.shares) {
            pairs[owner as usize] += share;
        }
        let less_shares = |link: &Link| {
            let shares = link
                .constraints()
                .map(|constraint| model.shares[constraint]);
            link.saving as f64 - shares.sum::<f64>()
        };
        let rows = model.pairs.iter().map(|pair| pair.row as usize);
        Smoother {
            members,
            row_starts: group_starts(model.rows(), rows),
            pairs,
            links: model.links.iter().map(less_shares).collect(),
            singles,
            doubles,
            earlier: Vec::new(),
        }
    }

    /// The links of `constraint`.
    #[inline]
    pub fn members(&self, constraint: usize) -> &[u32] {
        self.members.get(constraint)
    }

    /// The places of the pairs of `row`.
    #[inline]
    pub fn row(&self, row: usize) -> Range<usize> {
        group(&self.row_starts, row)
    }

    /// The place of the pair of `row` that has the greatest value.
    pub fn likeliest(&self, row: usize) -> usize {
        self.row(row)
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
        for _ in 0..sweeps {
            self.coast(model);
            self.balance_constraints(model, soft);
            self.balance_rows(model, soft);
            self.balance_columns(model, soft);
            if budget.expired().is_some() {
                return false;
            }
        }
        true
    }

    /// Repeats part of the last sweep's change. Reduced savings are linear in the multipliers, so
    /// they follow.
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
            for part in parts {
                self.earlier.extend_from_slice(part);
            }
            return;
        }
        let mut earlier = &mut self.earlier[..];
        for part in parts {
            let (before, rest) = earlier.split_at_mut(part.len());
            for (now, before) in part.iter_mut().zip(before) {
                let change = *now - *before;
                *before = *now;
                *now += MOMENTUM * change;
            }
            earlier = rest;
        }
    }

    /// Sets each share so that its links, and its slack, together have the value of its owner.
    fn balance_constraints(&mut self, model: &mut Model, soft: Softness) {
        let pairs = &mut self.pairs[..];
        let links = &mut self.links[..];
        let mut balance = |members: &[u32], owner: u32, share: &mut f64| {
            let mut used = -*share;
            for &link in members {
                used = soft.max(used, links[link as usize]);
            }
            let shift = 0.5 * STRIDE * (used - pairs[owner as usize]);
            *share += shift;
            pairs[owner as usize] += shift;
            for &link in members {
                links[link as usize] -= shift;
            }
        };
        // The short constraints have loops of their own, which the compiler unrolls.
        let Groups { starts, items } = &self.members;
        let mut constraints = model.owners.iter().zip(&mut model.shares);
        let (singles, longer) = items.split_at(self.singles);
        for (&link, (&owner, share)) in singles.iter().zip(&mut constraints) {
            balance(&[link], owner, share);
        }
        let (doubles, _) = longer[..2 * self.doubles].as_chunks::<2>();
        for (two, (&owner, share)) in doubles.iter().zip(&mut constraints) {
            balance(two, owner, share);
        }
        let ranges = starts[self.singles + self.doubles..].windows(2);
        for (range, (&owner, share)) in ranges.zip(constraints) {
            balance(&items[range[0] as usize..range[1] as usize], owner, share);
        }
    }

    /// Sets each row's price so that the values of its pairs add up to 1.
    fn balance_rows(&mut self, model: &mut Model, soft: Softness) {
        for (row, price) in model.prices[ROWS].iter_mut().enumerate() {
            let pairs = &mut self.pairs[group(&self.row_starts, row)];
            let top = pairs.iter().copied().fold(f64::MIN, max);
            let mass: f64 = pairs.iter().map(|&pair| soft.exp(pair - top)).sum();
            let shift = STRIDE * (top + soft.ln(mass));
            *price += shift;
            for pair in pairs {
                *pair -= shift;
            }
        }
    }

    /// Sets each column's price likewise. A column may stay empty, which is a choice whose reduced
    /// saving is minus the column's price.
    fn balance_columns(&mut self, model: &mut Model, soft: Softness) {
        let prices = &mut model.prices[COLUMNS];
        let empty = |price: &f64| ColumnSum {
            top: -price,
            mass: 0.0,
        };
        let mut sums: Vec<ColumnSum> = prices.iter().map(empty).collect();
        for (pair, &saving) in model.pairs.iter().zip(&self.pairs) {
            let sum = &mut sums[pair.column as usize];
            sum.top = max(sum.top, saving);
        }
        for (pair, &saving) in model.pairs.iter().zip(&self.pairs) {
            let sum = &mut sums[pair.column as usize];
            sum.mass += soft.exp(saving - sum.top);
        }
        for (price, sum) in prices.iter_mut().zip(&mut sums) {
            let mass = sum.mass + soft.exp(-*price - sum.top);
            sum.top = STRIDE * (sum.top + soft.ln(mass));
            *price += sum.top;
        }
        for (pair, saving) in model.pairs.iter().zip(&mut self.pairs) {
            *saving -= sums[pair.column as usize].top;
        }
    }
}
