//! Distances over many games: all their pairs, and those nearest a target.

mod nearest;
mod pairs;
mod threads;

pub use nearest::{Nearest, Neighbour};
pub use pairs::Pairs;

use std::time::Duration;

use upstar_values::{Budget, Halt};

use upstar_distance::{Measure, Undefined};

/// After a search stops, this much time is left for what it cannot skip, such as unfolding a loopy game.
const GRACE: Duration = Duration::from_secs(20);

/// A measure, and what each of many distances may spend.
#[derive(Clone)]
pub struct TimedMeasure {
    /// The measure.
    pub measure: Measure,
    /// The limits on all the distances together.
    pub budget: Budget,
    /// The time for one distance.
    pub time: Duration,
}

/// Why one pair has no distance.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum Unmeasured {
    /// The measure does not apply.
    #[error(transparent)]
    Undefined(#[from] Undefined),
    /// A limit was met.
    #[error(transparent)]
    Halted(#[from] Halt),
}

impl TimedMeasure {
    /// Runs `work` with the budget for one search.
    pub fn run<T>(
        &self,
        work: impl FnOnce(&Budget) -> Result<T, Undefined>,
    ) -> Result<T, Unmeasured> {
        let [search, whole] = [self.time, self.time.saturating_add(GRACE)]
            .map(|time| self.budget.clone().at_most(time));
        Ok(whole.run(|| work(&search))??)
    }
}
