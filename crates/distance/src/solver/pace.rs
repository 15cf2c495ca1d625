//! Keeping a cooling schedule within its deadline.

use std::time::Duration;

use upstar_values::Budget;

/// How far along a run is: by its own steps, or by the clock if that is close to the deadline.
pub(super) struct Pace<'a> {
    budget: &'a Budget,
    time: Option<Duration>,
}

impl Pace<'_> {
    pub fn start(budget: &Budget) -> Pace<'_> {
        Pace {
            budget,
            time: budget.time_left(),
        }
    }

    /// From 0 to 1, or `None` when the run must end. The clock has no say in the first tenth of the time.
    pub fn progress(&self, step: u64, steps: u64) -> Option<f32> {
        let used = self
            .time
            .zip(self.budget.time_left())
            .map_or(0.0, |(all, left)| 1.0 - left.div_duration_f32(all));
        let progress = (step as f32 / steps as f32).max((used - 0.1) / 0.85);
        (progress < 1.0 && self.budget.expired().is_none()).then_some(progress)
    }
}
