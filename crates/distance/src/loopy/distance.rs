//! Bounds on the infimum of wd or wd-l1 over the unfoldings of two graphs.
//!
//! The upper bound is the cost of an alignment of two particular unfoldings: the solver aligns
//! their finite parts, and their tails are added as geometric series. The lower bound comes from
//! counting edges, and from the depth at which the trees of play first differ.

use std::cell::LazyCell;

use upstar_values::{Budget, Form, Loopy};

use super::agreement::Agreement;
use super::candidates::candidates;
use super::counting;
use super::shared_tail::SharedTail;
use super::unfolding::Unfolding;
use crate::alignment::{Alignment, Edit, Instance, Metric};
use crate::exact::Fraction;
use crate::solver;

/// Proved bounds on a distance between games that may be loopy, and a witness for the upper one.
///
/// The lower bound is about unfoldings. The paper allows any graph of equal value, which could be
/// nearer.
pub struct LoopyDistance {
    /// The measure that was used.
    pub metric: Metric,
    /// No two unfoldings are nearer than this.
    pub lower: Fraction,
    /// The cost of the witness.
    pub upper: Fraction,
    /// What the witness keeps of the two tails.
    pub shared_tail: Option<SharedTail>,
    /// There is no witness if the graphs have a common unfolding, so that nothing need be edited.
    witness: Option<Witness>,
}

/// Two unfoldings, and an alignment of their finite parts.
struct Witness {
    unfoldings: [Unfolding; 2],
    alignment: Alignment,
}

/// The graphs that a game's distances range over.
pub(super) fn forms(game: &Loopy) -> Vec<&Form> {
    let mut forms: Vec<&Form> = game.form().into_iter().chain(game.as_stopper()).collect();
    forms.dedup();
    forms
}

/// The problem of aligning the finite parts of two unfoldings.
fn finite_parts(unfoldings: &[Unfolding; 2], metric: Metric) -> Instance<'_> {
    let graphs = unfoldings.each_ref().map(Unfolding::graph);
    Instance { graphs, metric }
}

/// An equal share of the time for each of the `tasks` that are left.
fn share(budget: &Budget, tasks: usize) -> Budget {
    budget.part(1.0 / tasks as f64)
}

impl LoopyDistance {
    /// Measures the distance from `g` to `h`, searching until `budget` runs out.
    /// Gives `None` if one of them has no graph, because it was given by two different sides.
    pub fn between(g: &Loopy, h: &Loopy, metric: Metric, budget: &Budget) -> Option<LoopyDistance> {
        let ours = forms(g);
        let theirs = forms(h);
        let mut pairs_left = ours.len() * theirs.len();
        let mut nearest: Option<LoopyDistance> = None;
        for g in &ours {
            for h in &theirs {
                let found = LoopyDistance::between_forms(g, h, metric, &share(budget, pairs_left));
                pairs_left -= 1;
                nearest = Some(match nearest {
                    Some(earlier) => earlier.least(found),
                    None => found,
                });
            }
        }
        nearest
    }

    /// The bounds on the lesser of two distances. A tie keeps this one's witness.
    fn least(self, other: LoopyDistance) -> LoopyDistance {
        let lower = self.lower.clone().min(other.lower.clone());
        let cheaper = if other.upper < self.upper {
            other
        } else {
            self
        };
        LoopyDistance { lower, ..cheaper }
    }

    /// Measures the distance between two graphs, and not between all the forms of their values.
    pub fn between_forms(g: &Form, h: &Form, metric: Metric, budget: &Budget) -> LoopyDistance {
        let agreement = LazyCell::new(|| Agreement::between(g, h));
        LoopyDistance::given_agreement(g, h, &agreement, metric, budget)
    }

    /// As [`LoopyDistance::between_forms`]. The `agreement` of the two graphs may take quadratic
    /// time, so it is worked out only if it is needed, and the caller may use it again.
    pub(super) fn given_agreement(
        g: &Form,
        h: &Form,
        agreement: &LazyCell<Agreement, impl FnOnce() -> Agreement>,
        metric: Metric,
        budget: &Budget,
    ) -> LoopyDistance {
        let mut lower = counting::lower_bound([g, h]);
        if !g.is_ender() && !h.is_ender() && **agreement == Agreement::Complete {
            return LoopyDistance {
                metric,
                upper: lower.clone(),
                lower,
                shared_tail: None,
                witness: None,
            };
        }
        let are_short = g.is_ender() && h.is_ender();
        let candidates = candidates(g, h);
        let count = candidates.len();
        let mut best: Option<LoopyDistance> = None;
        for (place, unfoldings) in candidates.into_iter().enumerate() {
            let instance = finite_parts(&unfoldings, metric);
            let bounds = solver::solve(instance, &share(budget, count - place));
            if are_short {
                lower = Fraction::from(&bounds.lower);
            }
            let mut alignments = Vec::new();
            // The search does not see the tails, and may spoil a plain pattern that would go on
            // down them.
            if unfoldings
                .iter()
                .all(|unfolding| unfolding.tail().is_some())
            {
                alignments.push(solver::first_alignment(instance.graphs));
            }
            alignments.push(bounds.alignment);
            for alignment in alignments {
                let found = LoopyDistance::witnessed(unfoldings.clone(), alignment, metric);
                if best.as_ref().is_none_or(|best| found.upper < best.upper) {
                    best = Some(found);
                }
            }
            if best.as_ref().is_some_and(|best| best.upper == lower) {
                break;
            }
        }
        let best = best.expect("there is always a candidate");
        if lower < best.upper {
            lower = lower.max(agreement.least_distance());
        }
        LoopyDistance { lower, ..best }
    }

    /// The upper bound that an alignment of the finite parts gives. The lower bound is 0.
    fn witnessed(
        unfoldings: [Unfolding; 2],
        alignment: Alignment,
        metric: Metric,
    ) -> LoopyDistance {
        let finite_cost = finite_parts(&unfoldings, metric).cost(&alignment);
        let mut distance = LoopyDistance {
            metric,
            lower: Fraction::default(),
            upper: Fraction::default(),
            shared_tail: SharedTail::below(&unfoldings, &alignment),
            witness: Some(Witness {
                unfoldings,
                alignment,
            }),
        };
        distance.upper =
            distance.tail_cost(0) + distance.tail_cost(1) + Fraction::from(&finite_cost);
        distance
    }

    /// The weight of the edges that are not kept in the tail of the first game (0) or of the
    /// second (1).
    pub fn tail_cost(&self, side: usize) -> Fraction {
        let Some(tail) = self.unfoldings().and_then(|both| both[side].tail()) else {
            return Fraction::default();
        };
        match &self.shared_tail {
            Some(shared) => tail.weight.clone() - shared.weight.clone(),
            None => tail.weight.clone(),
        }
    }

    /// The distance, if the bounds meet.
    pub fn exact(&self) -> Option<&Fraction> {
        (self.lower == self.upper).then_some(&self.upper)
    }

    /// The two unfoldings. There are none if the graphs have one in common.
    pub fn unfoldings(&self) -> Option<&[Unfolding; 2]> {
        self.witness.as_ref().map(|witness| &witness.unfoldings)
    }

    /// The paired vertices of the unfoldings' finite parts.
    pub fn alignment(&self) -> impl Iterator<Item = (u32, u32)> {
        self.witness
            .iter()
            .flat_map(|witness| witness.alignment.pairs())
    }

    /// The edits in the finite parts. Before them the first tail is removed, and after them the
    /// second is added.
    pub fn edits(&self) -> impl Iterator<Item = Edit> {
        self.witness.iter().flat_map(|witness| {
            finite_parts(&witness.unfoldings, self.metric).edits(&witness.alignment)
        })
    }
}

#[cfg(test)]
mod tests {
    use upstar_values::{Dyadic, Game};

    use super::*;
    use crate::graph::samples::{form, number, on, over};

    fn wd(g: &Form, h: &Form) -> LoopyDistance {
        LoopyDistance::between_forms(g, h, Metric::Wd, &Budget::default())
    }

    #[test]
    fn the_integers_tend_to_on() {
        for n in 1..6 {
            let distance = wd(&Form::from(Game::integer(n)), &on());
            let expected = Fraction::from(&Dyadic::new(2, n as usize));
            assert_eq!(distance.exact(), Some(&expected));
        }
    }

    #[test]
    fn the_powers_of_a_half_tend_to_over() {
        for n in 1..5 {
            let distance = wd(&Form::from(number(1, n)), &over());
            assert_eq!(distance.upper, Fraction::from(&Dyadic::new(3, n)));
        }
    }

    #[test]
    fn graphs_with_a_common_unfolding_are_at_no_distance() {
        let two_cycle = form(&[[&[1], &[]], [&[0], &[]]]);
        assert!(wd(&two_cycle, &on()).upper.is_zero());
    }
}
