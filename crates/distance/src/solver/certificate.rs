//! From multipliers to a proved bound, in integers.
//!
//! Give each constraint a share ≥ 0, so that the shares of each link's constraints cover its saving.
//! Then an alignment saves no more than the sum, over its pairs, of their own savings and their
//! constraints' shares. That leaves an assignment problem, which any prices ≥ 0 on the columns bound.

use upstar_values::Budget;

use super::assignment::{self, Assignment, Infeasible};
use super::model::Model;
use super::smoothing::Smoother;
use crate::graph::group;

/// Multipliers are cut to this, so that no sum overflows whatever the floats did.
const GREATEST_MULTIPLIER: f64 = (1u64 << 41) as f64;

fn rounded(multiplier: f64) -> i64 {
    multiplier.clamp(0.0, GREATEST_MULTIPLIER) as i64
}

/// What each pair and link can save at most.
pub(super) struct Certificate {
    /// For each pair, its own saving and its constraints' shares.
    worths: Vec<i64>,
    /// By how much the shares of each link exceed its saving.
    surpluses: Vec<i64>,
}

/// A lower bound on the undecided cost, and how much each pair would add to it.
pub(super) struct Bound {
    pub cost: i64,
    pub penalties: Vec<i64>,
}

impl Certificate {
    pub fn new(model: &Model, smoother: &Smoother) -> Certificate {
        let shares: Vec<i64> = model.shares.iter().copied().map(rounded).collect();
        let share = |constraint: u32| shares.get(constraint as usize).copied().unwrap_or(0);
        let mut surpluses: Vec<i64> = model
            .links
            .iter()
            .map(|link| link.constraints.into_iter().map(share).sum::<i64>() - link.saving)
            .collect();
        let mut worths = model.pair_savings.clone();
        // Each share becomes the least that covers its links. Later changes keep them covered.
        for (constraint, (&owner, &share)) in model.owners.iter().zip(&shares).enumerate() {
            let members = smoother.members(constraint);
            let spare = members
                .iter()
                .fold(share, |spare, &link| spare.min(surpluses[link as usize]));
            members
                .iter()
                .for_each(|&link| surpluses[link as usize] -= spare);
            worths[owner as usize] += share - spare;
        }
        Certificate { worths, surpluses }
    }

    /// The bound from the smoother's own prices. They are central, so they give the largest penalties.
    pub fn quick_bound(&self, model: &Model, smoother: &Smoother) -> Bound {
        self.bound(
            model,
            smoother,
            &model.prices[1]
                .iter()
                .copied()
                .map(rounded)
                .collect::<Vec<_>>(),
        )
    }

    /// The best bound, and the pair that each row takes in the best assignment; `None` if time ran out.
    pub fn best_bound(
        &self,
        model: &Model,
        smoother: &Smoother,
        budget: &Budget,
    ) -> Result<Option<(Bound, Vec<u32>)>, Infeasible> {
        let solved = assignment::solve(
            &smoother.row_starts,
            &model.pairs,
            &self.worths,
            model.shape()[1],
            budget,
        )?;
        Ok(solved
            .map(|Assignment { chosen, prices }| (self.bound(model, smoother, &prices), chosen)))
    }

    fn bound(&self, model: &Model, smoother: &Smoother, prices: &[i64]) -> Bound {
        let mut penalties: Vec<i64> = model
            .pairs
            .iter()
            .zip(&self.worths)
            .map(|(&(_, column), worth)| worth - prices[column as usize])
            .collect();
        let mut saving: i128 = prices.iter().map(|&price| i128::from(price)).sum();
        for row in 0..model.shape()[0] {
            let nets = &mut penalties[group(&smoother.row_starts, row)];
            let best = nets.iter().copied().max().unwrap_or(0);
            nets.iter_mut().for_each(|net| *net = best - *net);
            saving += i128::from(best);
        }
        let most = i128::from(i64::MAX / 4);
        Bound {
            cost: (i128::from(model.base) - saving).clamp(-most, most) as i64,
            penalties,
        }
    }

    /// How much using link `number` would add to `bound`.
    pub fn link_penalty(&self, model: &Model, bound: &Bound, number: usize) -> i64 {
        let [tail, _, head, _] = model.links[number].constraints;
        let penalty = |constraint: u32| {
            model
                .owners
                .get(constraint as usize)
                .map_or(0, |&pair| bound.penalties[pair as usize])
        };
        self.surpluses[number] + penalty(tail) + penalty(head)
    }
}
