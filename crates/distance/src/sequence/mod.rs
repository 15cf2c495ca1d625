//! What finitely many terms suggest about a sequence of games. It is evidence, never proof.

mod fold;

use upstar_values::{Budget, Form, Loopy};

use crate::{Agreement, Fraction, LoopyDistance, Metric};

/// Fewer distances than this support no verdict.
const LEAST_STEPS: usize = 4;
/// Distances count as dying away if each is at most this part of the one before, on average.
const SLOWEST_RATE: f64 = 0.95;

/// How far apart two games are.
pub struct Step {
    /// Bounds under wd-l1, which is a metric, so that distances can be added up.
    pub lower: Fraction,
    /// See `lower`.
    pub upper: Fraction,
    /// How far their trees of play agree.
    pub agreement: Agreement,
}

impl Step {
    /// Measures until `budget` runs out.
    pub fn between(g: &Form, h: &Form, budget: &Budget) -> Step {
        let LoopyDistance { lower, upper, .. } = LoopyDistance::between_forms(g, h, Metric::WdL1, budget);
        Step { lower, upper, agreement: Agreement::between(g, h) }
    }

    /// The same, to the nearer of `game`'s graphs. `None` if it has none.
    pub fn to_game(term: &Form, game: &Loopy, budget: &Budget) -> Option<Step> {
        let steps =
            crate::loopy::forms(game).into_iter().map(|form| Step::between(term, form, &budget.part(0.5)));
        steps.reduce(|a, b| Step {
            lower: a.lower.min(b.lower),
            upper: a.upper.min(b.upper),
            agreement: a.agreement.max(b.agreement),
        })
    }
}

/// What a run of distances suggests.
#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    /// The upper bounds fall geometrically, so that their sum would be finite.
    Vanishing,
    /// This lower bound, which holds under every reading of wd, keeps coming back.
    Recurring(Fraction),
    /// Neither.
    Undecided,
}

/// The verdict on some distances, and how fast they fall.
pub struct Trend {
    /// The verdict.
    pub verdict: Verdict,
    /// The mean ratio of an upper bound to the one before, over the later ones.
    pub rate: Option<f64>,
}

impl Trend {
    /// Compares the last third of `steps` with the third before, each by its worst, so that repeats do not mislead.
    pub fn of(steps: &[Step]) -> Trend {
        if steps.len() < LEAST_STEPS {
            return Trend { verdict: Verdict::Undecided, rate: None };
        }
        let width = (steps.len() / 3).max(2);
        let (earlier, later) = steps[steps.len() - 2 * width..].split_at(width);
        let [before, after] = [earlier, later]
            .map(|steps| steps.iter().map(|step| &step.upper).max().cloned().unwrap_or_default());
        let [was, is] = [earlier, later]
            .map(|steps| steps.iter().map(|step| step.agreement).min().unwrap_or(Agreement::Complete));
        let rate = (!before.is_zero() && !after.is_zero())
            .then(|| ((after.log2() - before.log2()) / width as f64).exp2());
        let verdict = if after.is_zero() || is > was && rate.is_some_and(|rate| rate <= SLOWEST_RATE) {
            Verdict::Vanishing
        } else if is == was && is != Agreement::Complete {
            Verdict::Recurring(is.least_distance())
        } else {
            Verdict::Undecided
        };
        Trend { verdict, rate }
    }
}

/// A graph that was folded from the earlier terms and also fits the later ones.
pub struct Fit {
    /// The graph.
    pub form: Form,
    /// How many of the last terms it was checked against without having been made from them.
    pub checked: usize,
}

impl Fit {
    /// The finite graph that the stable part of `terms` folds into, if one fits. `steps` are between the terms.
    pub fn of(terms: &[Form], steps: &[Step]) -> Option<Fit> {
        // The moves of each term that no later term changes.
        let stable = |place: usize| steps[place..].iter().map(|step| step.agreement).min();
        let last = steps.len().checked_sub(2)?;
        (2 * last / 3..=last).find_map(|place| {
            let form = match stable(place)? {
                Agreement::Complete => terms[place].clone(),
                Agreement::Moves(moves) => fold::fold(&terms[place], moves)?,
            };
            // A later term must bear the graph out further than the term that it was made from.
            let is_tested =
                stable(place) == Some(Agreement::Complete) || stable(steps.len() - 1) > stable(place);
            let fits = (place + 1..steps.len())
                .all(|later| Some(Agreement::between(&form, &terms[later])) >= stable(later));
            (is_tested && fits).then(|| Fit { form, checked: steps.len() - place })
        })
    }
}
