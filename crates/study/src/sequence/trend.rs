//! What finitely many terms suggest about a sequence of games. It is evidence, never proof.

use upstar_distance::{Agreement, Fraction};

use super::Step;

/// Fewer distances than this support no verdict.
const LEAST_STEPS: usize = 4;
/// Distances count as dying away if each is at most this part of the one before, on average.
const SLOWEST_RATE: f64 = 0.95;

/// What a run of distances suggests.
#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    /// The upper bounds fall geometrically, so that their sum would be finite.
    Vanishing,
    /// This lower bound, which holds under every reading of wd, keeps coming back.
    Recurring(Fraction),
    /// There are too few to judge.
    TooFew,
    /// Neither vanishing nor recurring.
    Undecided,
}

/// The verdict on some distances, and how fast they fall.
pub(crate) struct Trend {
    /// The verdict.
    pub verdict: Verdict,
    /// The mean ratio of an upper bound to the one before, over the later ones.
    pub rate: Option<f64>,
}

impl Trend {
    /// Compares the last third of `steps` with the third before, each by its worst, so that repeats do not mislead.
    pub fn of(steps: &[Step]) -> Trend {
        if steps.len() < LEAST_STEPS {
            return Trend {
                verdict: Verdict::TooFew,
                rate: None,
            };
        }
        let width = (steps.len() / 3).max(2);
        let (earlier, later) = steps[steps.len() - 2 * width..].split_at(width);
        let [before, after] = [earlier, later].map(|steps| {
            steps
                .iter()
                .map(|step| &step.upper)
                .max()
                .cloned()
                .unwrap_or_default()
        });
        let [was, is] = [earlier, later].map(|steps| {
            steps
                .iter()
                .map(|step| step.agreement)
                .min()
                .unwrap_or(Agreement::Complete)
        });
        let rate = (!before.is_zero() && !after.is_zero())
            .then(|| ((after.log2() - before.log2()) / width as f64).exp2());
        let verdict =
            if after.is_zero() || is > was && rate.is_some_and(|rate| rate <= SLOWEST_RATE) {
                Verdict::Vanishing
            } else if is == was && is != Agreement::Complete {
                Verdict::Recurring(is.least_distance())
            } else {
                Verdict::Undecided
            };
        Trend { verdict, rate }
    }
}
