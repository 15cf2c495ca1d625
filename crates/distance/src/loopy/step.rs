//! The distance between two terms of a sequence, or between a term and a limit.
//!
//! It is measured under wd-l1, which is a metric, so that the steps can be added up.

use std::cell::LazyCell;

use upstar_values::{Budget, Form, Loopy};

use super::agreement::Agreement;
use super::distance::{LoopyDistance, forms};
use crate::alignment::Metric;
use crate::exact::Fraction;

/// How far apart two games are.
pub struct Step {
    /// The distance under wd-l1 is at least this.
    pub lower: Fraction,
    /// The distance under wd-l1 is at most this.
    pub upper: Fraction,
    /// How far their trees of play agree.
    pub agreement: Agreement,
}

impl Step {
    /// Measures until `budget` runs out.
    pub fn between(g: &Form, h: &Form, budget: &Budget) -> Step {
        let agreement = LazyCell::new(|| Agreement::between(g, h));
        let LoopyDistance { lower, upper, .. } =
            LoopyDistance::given_agreement(g, h, &agreement, Metric::WdL1, budget);
        Step {
            lower,
            upper,
            agreement: *agreement,
        }
    }

    /// Measures to the nearer of `game`'s graphs. Gives `None` if it has none.
    pub fn to_game(term: &Form, game: &Loopy, budget: &Budget) -> Option<Step> {
        let steps = forms(game)
            .into_iter()
            .map(|form| Step::between(term, form, &budget.part(0.5)));
        steps.reduce(|a, b| Step {
            lower: a.lower.min(b.lower),
            upper: a.upper.min(b.upper),
            agreement: a.agreement.max(b.agreement),
        })
    }
}
