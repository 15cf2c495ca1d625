//! What a question may spend.

use std::time::Duration;

use upstar_distance::Undefined;
use upstar_values::{Budget, Halt, Interrupt, budget};

use crate::Unanswered;

/// After a search stops, this much time is left for what it cannot skip, such as its witness.
const GRACE: Duration = Duration::from_secs(20);

/// The limits on one question, and on each of the distances behind its answer.
///
/// ```
/// # mod upstar { pub mod study { pub use upstar_study::*; }
/// #     pub use {upstar_distance::*, upstar_values::*}; }
/// use upstar::study::{Effort, Unanswered, distance};
/// use upstar::{Budget, Game, Halt, Interrupt, Measure, Subject};
///
/// let cancel = Interrupt::default();
/// let mut effort = Effort::default();
/// effort.budget = Budget::default().with_interrupt(cancel.clone());
/// cancel.raise();
/// let [g, h] = [Game::ZERO, Game::STAR].map(Subject::from);
/// let answer = distance(&g, &h, Measure::Wd, false, &effort);
/// assert_eq!(answer.unwrap_err(), Unanswered::Halted(Halt::Interrupted));
/// ```
#[derive(Clone, Debug)]
pub struct Effort {
    /// When this is spent or interrupted, the question ends without an answer.
    pub budget: Budget,
    /// After this long on one distance, its proved bounds are taken.
    pub time: Duration,
    /// Once this is raised, each search for a distance gives its bounds at once. A search
    /// listens to one interrupt, so with this set it notices that of `budget` only when it ends.
    pub hurry: Option<Interrupt>,
}

/// It allows 10 seconds for each distance.
impl Default for Effort {
    fn default() -> Effort {
        Effort::new(Duration::from_secs(10))
    }
}

impl Effort {
    /// Bounds need the games, so even under a shorter time limit they get this long to be computed.
    pub const LEAST_TIME_FOR_GAMES: Duration = Duration::from_secs(10);
    /// This is the usual time for each of the many distances behind a verdict on a sequence.
    pub const TIME_FOR_STEP: Duration = Duration::from_millis(500);

    /// It allows `time` for each distance, within the budget that this thread runs under.
    ///
    /// ```
    /// # mod upstar { pub mod study { pub use upstar_study::*; } }
    /// use std::time::Duration;
    /// use upstar::study::Effort;
    ///
    /// let effort = Effort::new(Duration::from_secs(60));
    /// assert_eq!(effort.time.as_secs(), 60);
    /// ```
    pub fn new(time: Duration) -> Effort {
        Effort {
            budget: budget::current(),
            time,
            hurry: None,
        }
    }

    /// The budget for one search. It ends a little before the whole does, to leave time for the
    /// rest.
    ///
    /// ```
    /// # mod upstar { pub mod study { pub use upstar_study::*; }
    /// #     pub use {upstar_distance::*, upstar_values::*}; }
    /// use std::time::Duration;
    /// use upstar::study::Effort;
    /// use upstar::Halt;
    ///
    /// let effort = Effort::new(Duration::ZERO);
    /// assert_eq!(effort.for_search().expired(), Some(Halt::Time));
    /// ```
    pub fn for_search(&self) -> Budget {
        let search = self.budget.part(0.9).at_most(self.time);
        match &self.hurry {
            Some(hurry) => search.with_interrupt(hurry.clone()),
            None => search,
        }
    }

    /// The budget for computing one game that is to be measured.
    ///
    /// ```
    /// # mod upstar { pub mod study { pub use upstar_study::*; }
    /// #     pub use {upstar_distance::*, upstar_values::*}; }
    /// use std::time::Duration;
    /// use upstar::study::Effort;
    /// use upstar::Game;
    ///
    /// let effort = Effort::new(Duration::ZERO);
    /// assert_eq!(effort.for_game().run(|| Game::STAR + Game::STAR), Ok(Game::ZERO));
    /// ```
    pub fn for_game(&self) -> Budget {
        self.budget
            .clone()
            .at_most(self.time.max(Effort::LEAST_TIME_FOR_GAMES))
    }

    /// Measures one distance. `work` gets the budget for its search, which stops by itself.
    pub(crate) fn measure<T>(
        &self,
        work: impl FnOnce(&Budget) -> Result<T, Undefined>,
    ) -> Result<T, Unanswered> {
        self.check()?;
        let search = self.for_search();
        let whole = self.budget.clone().at_most(self.time.saturating_add(GRACE));
        let measured = whole.run(|| work(&search))??;
        self.check_not_cancelled()?;
        Ok(measured)
    }

    /// Runs one step of a question, such as making a term and measuring it a few times.
    ///
    /// ```
    /// # mod upstar { pub mod study { pub use upstar_study::*; }
    /// #     pub use {upstar_distance::*, upstar_values::*}; }
    /// use upstar::study::{Effort, Unanswered};
    /// use upstar::Game;
    ///
    /// let sum = Effort::default().step(|| Ok::<_, Unanswered>(Game::STAR + Game::STAR))?;
    /// assert_eq!(sum, Game::ZERO);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn step<T, E: From<Unanswered>>(
        &self,
        work: impl FnOnce() -> Result<T, E>,
    ) -> Result<T, E> {
        self.check()?;
        let for_distances = self.time.saturating_mul(4);
        let time = for_distances.saturating_add(Effort::LEAST_TIME_FOR_GAMES);
        let result = self.budget.clone().at_most(time).run(work);
        let value = result.map_err(Unanswered::Halted)??;
        self.check_not_cancelled()?;
        Ok(value)
    }

    /// Runs `work` under the whole budget, unless that is already spent.
    pub(crate) fn run<T>(&self, work: impl FnOnce() -> T) -> Result<T, Unanswered> {
        self.check()?;
        let value = self.budget.run(work)?;
        self.check_not_cancelled()?;
        Ok(value)
    }

    /// A search that is cancelled gives its bounds so far, which must not pass for the answer.
    pub(crate) fn check_not_cancelled(&self) -> Result<(), Unanswered> {
        match self.budget.expired() {
            Some(Halt::Interrupted) => Err(Halt::Interrupted.into()),
            _ => Ok(()),
        }
    }

    /// Fails if the whole question has run out of time, or has been cancelled.
    pub(crate) fn check(&self) -> Result<(), Unanswered> {
        match self.budget.expired() {
            Some(halt) => Err(halt.into()),
            None => Ok(()),
        }
    }
}

#[cfg(test)]
impl Effort {
    /// An effort that the interrupt cancels.
    pub(crate) fn cancellable() -> (Effort, Interrupt) {
        let cancel = Interrupt::default();
        let budget = Budget::default().with_interrupt(cancel.clone());
        (
            Effort {
                budget,
                ..Effort::default()
            },
            cancel,
        )
    }

    /// An effort whose searches all give their first bounds.
    pub(crate) fn hurried() -> Effort {
        let hurry = Interrupt::default();
        hurry.raise();
        Effort {
            hurry: Some(hurry),
            ..Effort::default()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn work_that_is_cancelled_on_its_way_has_no_answer() {
        let cancelled = Err(Unanswered::Halted(Halt::Interrupted));
        let (effort, cancel) = Effort::cancellable();
        assert_eq!(effort.run(|| cancel.raise()), cancelled);
        cancel.clear();
        let search = |_: &Budget| {
            cancel.raise();
            Ok(())
        };
        assert_eq!(effort.measure(search), cancelled);
        cancel.clear();
        let step = || {
            cancel.raise();
            Ok(())
        };
        assert_eq!(effort.step(step), cancelled);
    }

    #[test]
    fn hurrying_ends_only_the_search() {
        let measured = Effort::hurried().measure(|search| Ok(search.expired()));
        assert_eq!(measured, Ok(Some(Halt::Interrupted)));
    }
}
