//! Keeping a cooling schedule within its deadline.

use std::time::Duration;

use upstar_values::Budget;

/// This tells how far along a run is, by its own steps or, near the deadline, by the clock.
pub(super) struct Pace<'a> {
    budget: &'a Budget,
    /// The time that was left at the start.
    time: Option<Duration>,
}

impl Pace<'_> {
    pub fn start(budget: &Budget) -> Pace<'_> {
        Pace {
            budget,
            time: budget.time_left(),
        }
    }

    /// Gives a number from 0 to 1, or `None` when the run must end. The clock has no say in the
    /// first tenth of the time.
    pub fn progress(&self, step: u64, steps: u64) -> Option<f32> {
        let used = match (self.time, self.budget.time_left()) {
            (Some(all), Some(left)) => 1.0 - left.div_duration_f32(all),
            _ => 0.0,
        };
        let progress = (step as f32 / steps as f32).max((used - 0.1) / 0.85);
        (progress < 1.0 && self.budget.expired().is_none()).then_some(progress)
    }
}
